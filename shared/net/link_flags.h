// The flags that the editor, the bot and the simulator share.
#pragma once

#include "shared/net/link.h"
#include "shared/os/program.h"

/// `table` points into the struct, so it must stay where it is.
typedef struct ng_link_flags {
    ng_link_faults given; // negative where the flag is absent
    const char *preset;
    bool no_predict;
    ng_flag table[7];
} ng_link_flags;

void ng_link_flags_init(ng_link_flags *flags);

/// The preset, with the other flags on top. Exits if there is no such preset.
ng_link_faults ng_link_flags_resolve(const ng_link_flags *flags, const ng_program *program);

/// A preset's name; or else "no faults" or "custom".
const char *ng_link_faults_name(ng_link_faults faults);

/// Steps through the presets, and then back to `first` if that is not one of them.
ng_link_faults ng_link_faults_next(ng_link_faults faults, ng_link_faults first);
