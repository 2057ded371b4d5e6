// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for nftw()
#define _XOPEN_SOURCE 700

#include "tools/bench/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool ng_scratch_enter(ng_scratch *scratch, ng_error *error)
{
    ng_scratch made = {"/tmp/netgizmo-bench-XXXXXX"};
    if (mkdtemp(made.path) == NULL || chdir(made.path) != 0)
        return ng_fail(error, "cannot make a folder in /tmp: %s", strerror(errno));
    *scratch = made;
    setenv("XDG_CACHE_HOME", made.path, true);
    return true;
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *place)
{
    (void)facts, (void)type, (void)place;
    return remove(path);
}

void ng_scratch_remove(const ng_scratch *scratch)
{
    if (scratch->path[0] != '\0')
        nftw(scratch->path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}
