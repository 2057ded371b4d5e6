#include "shared/transport/link_flags.h"

void ng_link_flags_init(ng_link_flags *flags)
{
    *flags = (ng_link_flags){
        .table = {
            {"--no-predict", NULL, "draw only what the server has confirmed", .on = &flags->no_predict},
            {"--link", "PRESET", NG_PRESET_NAMES, .text = &flags->preset},
        }};
    for (size_t i = 0; i < NG_FAULT_COUNT; i++) {
        const ng_fault *fault = &ng_faults[i];
        double *value = ng_fault_value(&flags->given, fault);
        *value = -1;
        flags->table[2 + i] =
            (ng_flag){fault->flag, fault->unit, fault->help, .number = value, .most = fault->most};
    }
}

ng_link_faults ng_link_flags_resolve(const ng_link_flags *flags, const ng_program *program)
{
    ng_link_faults faults = {0};
    if (flags->preset != NULL && !ng_link_faults_find_preset(ng_text_of(flags->preset), &faults))
        ng_program_misused(program, "--link takes " NG_PRESET_NAMES ", not '%s'",
                           ng_text_excerpt(ng_text_of(flags->preset)).text);
    ng_link_faults given = flags->given;
    for (const ng_fault *fault = ng_faults; fault < ng_faults + NG_FAULT_COUNT; fault++)
        if (*ng_fault_value(&given, fault) >= 0)
            *ng_fault_value(&faults, fault) = *ng_fault_value(&given, fault);
    return faults;
}

bool ng_link_flags_are_given(const ng_link_flags *flags)
{
    for (const ng_flag *flag = flags->table; flag->name != NULL; flag++)
        if (flag->number != NULL && *flag->number >= 0)
            return true;
    return flags->preset != NULL || flags->no_predict;
}
