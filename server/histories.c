#include "server/histories.h"

#include "server/commands.h"

typedef struct absentee {
    uint64_t turn;
    uint32_t player, changes;
} absentee;

static void run_part(ng_server *server, const ng_history_part *part)
{
    if (ng_history_part_fits(server->world, part))
        ng_server_run(server, 0, &(ng_command){.action = {NG_ACTION_HISTORY, .history = part}});
}

static bool is_of_same_step(const ng_saved_change *a, const ng_saved_change *b)
{
    return a->player == b->player && a->step == b->step;
}

void ng_histories_load(ng_server *server, const ng_saved_histories *saved)
{
    NG_EACH (const ng_saved_history, history, saved->players)
        run_part(server, &(ng_history_part){history->player, .numbers = history->steps});
    ng_signed_changes step = {0};
    NG_EACH (const ng_saved_change, next, saved->changes) {
        NG_PUSH(step, (ng_signed_change){next->change, .editors = {next->editors[0], next->editors[1]}});
        if (next + 1 < saved->changes.items + saved->changes.count && is_of_same_step(next, next + 1))
            continue;
        run_part(server, &(ng_history_part){next->player, .step = next->step, .changes = step.items,
                                            .count = step.count});
        step.count = 0;
    }
    free(step.items);
}

static void forget(ng_server *server, uint32_t player)
{
    run_part(server, &(ng_history_part){.player = player});
}

static int compare_turns(const void *a, const void *b)
{
    const uint64_t turns[] = {((const absentee *)a)->turn, ((const absentee *)b)->turn};
    return (turns[0] > turns[1]) - (turns[0] < turns[1]);
}

void ng_histories_trim(ng_server *server)
{
    NG_ARRAY(absentee) absent = {0};
    size_t changes = 0;
    // Backwards, since forgetting one moves the last.
    for (size_t i = server->world->histories.count; i-- > 0;) {
        const uint32_t player = (uint32_t)server->world->histories.keys[i];
        const ng_member *member = ng_table_find(&server->members, player);
        if (member == NULL) {
            forget(server, player);
        } else if (ng_world_player(server->world, player) == NULL) {
            NG_PUSH(absent,
                    (absentee){member->turn, player, ng_world_history(server->world, player).changes});
            changes += absent.items[absent.count - 1].changes;
        }
    }
    if (changes > NG_MOST_ABSENT_CHANGES)
        NG_SORT(absent, compare_turns);
    for (size_t i = 0; i < absent.count && changes > NG_MOST_ABSENT_CHANGES; i++) {
        changes -= absent.items[i].changes;
        forget(server, absent.items[i].player);
    }
    free(absent.items);
}
