#include "shared/base/save_state.h"

#include "shared/base/exact_float.h"

const char *ng_save_trouble_text(ng_save_state state)
{
    static const char *const texts[NG_SAVE_STATE_COUNT] = {
        [NG_SAVE_DISK_FULL] = "the server's disk is full",
        [NG_SAVE_READ_ONLY] =
            "the server's world file is read-only, or has been moved, deleted or overwritten",
        [NG_SAVE_FAILED] = "the server cannot write its world file",
    };
    return texts[state];
}
