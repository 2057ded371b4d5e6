#include "shared/net/link_flags.h"

#define PRESET_NAMES "lan, broadband, mobile, intercontinental or awful"

static const struct {
    const char *name;
    ng_link_faults faults;
} presets[] = {
    {"lan", {2, 1, 0, 0}},         {"broadband", {30, 5, 0.5, 0}},
    {"mobile", {100, 40, 3, 0.5}}, {"intercontinental", {200, 20, 5, 0}},
    {"awful", {500, 100, 25, 5}},
};

void ng_link_flags_init(ng_link_flags *flags)
{
    ng_link_faults *given = &flags->given;
    *flags = (ng_link_flags){
        .given = {-1, -1, -1, -1},
        .table =
            {
                {"--rtt", "MS", "add this round trip, half each way", .number = &given->rtt_ms,
                 .most = NG_LONGEST_DELAY_MS},
                {"--jitter", "MS", "delay each datagram by a further 0 to MS", .number = &given->jitter_ms,
                 .most = NG_LONGEST_DELAY_MS},
                {"--loss", "PERCENT", "drop this share of datagrams, each way",
                 .number = &given->loss_percent, .most = 100},
                {"--duplicate", "PERCENT", "send this share twice, each way",
                 .number = &given->duplicate_percent, .most = 100},
                {"--link", "PRESET", PRESET_NAMES, .text = &flags->preset},
                {"--no-predict", NULL, "draw only what the server has confirmed", .on = &flags->no_predict},
            },
    };
}

static ng_link_faults find_preset(const char *name, const ng_program *program)
{
    for (size_t i = 0; i < NG_COUNT(presets); i++)
        if (ng_text_is(ng_text_of(name), presets[i].name))
            return presets[i].faults;
    ng_program_misused(program, "--link takes " PRESET_NAMES ", not '%s'",
                       ng_text_excerpt(ng_text_of(name)).text);
}

static double given_or(double given, double fallback)
{
    return given >= 0 ? given : fallback;
}

ng_link_faults ng_link_flags_resolve(const ng_link_flags *flags, const ng_program *program)
{
    const ng_link_faults base =
        flags->preset != NULL ? find_preset(flags->preset, program) : (ng_link_faults){0};
    return (ng_link_faults){given_or(flags->given.rtt_ms, base.rtt_ms),
                            given_or(flags->given.jitter_ms, base.jitter_ms),
                            given_or(flags->given.loss_percent, base.loss_percent),
                            given_or(flags->given.duplicate_percent, base.duplicate_percent)};
}

static bool same_faults(ng_link_faults a, ng_link_faults b)
{
    return a.rtt_ms == b.rtt_ms && a.jitter_ms == b.jitter_ms && a.loss_percent == b.loss_percent &&
           a.duplicate_percent == b.duplicate_percent;
}

/// The count of presets, if it is none of them.
static size_t preset_index(ng_link_faults faults)
{
    size_t index = 0;
    while (index < NG_COUNT(presets) && !same_faults(presets[index].faults, faults))
        index++;
    return index;
}

const char *ng_link_faults_name(ng_link_faults faults)
{
    if (preset_index(faults) < NG_COUNT(presets))
        return presets[preset_index(faults)].name;
    return same_faults(faults, (ng_link_faults){0}) ? "no faults" : "custom";
}

ng_link_faults ng_link_faults_next(ng_link_faults faults, ng_link_faults first)
{
    const size_t next = preset_index(faults) + 1;
    if (next == NG_COUNT(presets) && preset_index(first) == NG_COUNT(presets))
        return first;
    return presets[next < NG_COUNT(presets) ? next : 0].faults;
}
