// Replays a recording and prints the world's hash. It needs only libc, so it runs on any CPU.
#include "shared/record/replay.h"

#include <inttypes.h>

int main(int argc, char **argv)
{
    ng_replay replay = {0};
    ng_error error = {"name one recording"};
    const bool is_same = argc == 2 && ng_replay_load(&replay, argv[1], &error) &&
                         (replay.rules == NG_RULES_VERSION ||
                          ng_fail(&error, "%s has other rules, so its commands prove nothing", argv[1]));
    if (is_same)
        printf("%016" PRIx64 "\n", replay.world->hash);
    else
        fprintf(stderr, "%s\n", error.message);
    ng_replay_free(&replay);
    return is_same ? 0 : 1;
}
