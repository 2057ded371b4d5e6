#include "tools/lagsim/replay.h"

#include "client/script/report.h"
#include "shared/record/replay.h"

#include <inttypes.h>

static json_t *difference_json(const ng_replay *replay)
{
    const ng_divergence *divergence = &replay->divergence;
    const ng_difference *found = &divergence->difference;
    if (found->field == NULL)
        return json_null();
    return json_pack("{sI ss ss si si}", "command", (json_int_t)divergence->command, "entity",
                     divergence->entity, "field", found->field, "recorded", found->recorded, "replayed",
                     found->replayed);
}

static json_t *heard_json(const ng_replay *replay, const ng_replayed_player *player)
{
    json_t *heard = json_array();
    NG_EACH (const ng_line_range, visit, player->visits)
        for (size_t i = visit->first; i < visit->end && i < replay->chat.count; i++)
            ng_report_add_heard(heard, &replay->chat.items[i].from, replay->chat.items[i].text);
    return heard;
}

static void print_json(const ng_replay *replay, bool has_converged)
{
    json_t *players = json_array();
    for (size_t i = 0; i < replay->players.count; i++) {
        const ng_replayed_player *player = ng_table_at(&replay->players, i);
        json_array_append_new(players,
                              json_pack("{ss sI so}", "name", player->name.text, "commands",
                                        (json_int_t)player->commands, "heard", heard_json(replay, player)));
    }
    ng_json_print(json_pack("{sb sI si ss sf sI so so so so}", "converged", has_converged, "rules",
                            (json_int_t)replay->rules, "current_rules", NG_RULES_VERSION, "world_hash",
                            ng_report_hash(replay->world).text, "seconds", (double)replay->elapsed_ms / 1000,
                            "commands", (json_int_t)replay->commands, "difference", difference_json(replay),
                            "players", players, "props", ng_report_props(replay->world), "brush_entities",
                            ng_report_brush_entities(replay->world)));
}

static void print_other_rules(const ng_replay *replay)
{
    printf("Made under version %u of the rules, so it was played by its recorded results.\n", replay->rules);
    if (replay->divergence.command != 0)
        printf("Under today's rules, version %d, %s.\n", NG_RULES_VERSION,
               replay->divergence.description.message);
    else
        printf("Today's rules, version %d, give the same.\n", NG_RULES_VERSION);
}

static void print_table(const ng_replay *replay)
{
    const size_t props = ng_world_prop_count(replay->world);
    if (replay->rules != NG_RULES_VERSION)
        print_other_rules(replay);
    printf("Replayed as recorded, %.2f s: %zu prop%s, world hash %s\n\ncommands  player\n",
           (double)replay->elapsed_ms / 1000, props, ng_plural(props), ng_report_hash(replay->world).text);
    for (size_t i = 0; i < replay->players.count; i++) {
        const ng_replayed_player *player = ng_table_at(&replay->players, i);
        printf("%8" PRIu64 "  %s\n", player->commands, player->name.text);
    }
}

bool ng_replay_and_report(const char *path, bool json, ng_export_target export, ng_error *error)
{
    ng_replay replay;
    const bool is_same = ng_replay_load(&replay, path, error);
    if (json && (is_same || (replay.divergence.command != 0 && replay.rules == NG_RULES_VERSION)))
        print_json(&replay, is_same);
    else if (is_same)
        print_table(&replay);
    const bool has_world = is_same || (replay.is_cut_short && replay.commands > 0);
    const bool is_exported = has_world && export.path != NULL && ng_export_save(replay.world, export, error);
    if (is_exported && !is_same)
        fprintf(stderr, "warning: %s has the world as far as the recording goes\n", export.path);
    const bool passed = is_same && (export.path == NULL || is_exported);
    ng_replay_free(&replay);
    return passed;
}
