// The flags that the editor, the bot and the simulator share.
#pragma once

#include "shared/net/channel/faults.h"
#include "shared/os/program.h"

/// `table` points into the struct, so it must stay where it is.
typedef struct ng_link_flags {
    ng_link_faults given; // negative where the flag is absent
    const char *preset;
    bool no_predict;
    ng_flag table[NG_FAULT_COUNT + 3];
} ng_link_flags;

void ng_link_flags_init(ng_link_flags *flags);

/// The preset, with the other flags on top. Exits if there is no such preset.
ng_link_faults ng_link_flags_resolve(const ng_link_flags *flags, const ng_program *program);

bool ng_link_flags_are_given(const ng_link_flags *flags);
