#include "server/histories.h"

typedef struct absent_member {
    uint64_t turn;
    uint32_t player, changes;
} absent_member;

static void run_part(ng_replicator *replicator, const ng_history_part *part)
{
    if (ng_history_part_fits(ng_replicator_world(replicator), part))
        ng_replicator_act(replicator, (ng_action){NG_ACTION_HISTORY, .history = part});
}

static bool is_of_same_step(const ng_saved_change *a, const ng_saved_change *b)
{
    return a->player == b->player && a->step == b->step;
}

void ng_histories_load(ng_replicator *replicator, const ng_saved_histories *saved, const ng_blobs *blobs)
{
    NG_EACH (const ng_saved_history, history, saved->players)
        run_part(replicator, &(ng_history_part){history->player, .numbers = history->steps});
    ng_history_changes step = {0};
    NG_EACH (const ng_saved_change, next, saved->changes) {
        NG_PUSH(step,
                (ng_history_change){next->change, {next->editors[0], next->editors[1]}, next->part_editors});
        if (next + 1 < saved->changes.items + saved->changes.count && is_of_same_step(next, next + 1))
            continue;
        run_part(replicator, &(ng_history_part){next->player, .step = next->step, .changes = step.items,
                                                .count = step.count, .blobs = blobs});
        step.count = 0;
    }
    free(step.items);
}

static void forget(ng_replicator *replicator, uint32_t player)
{
    run_part(replicator, &(ng_history_part){.player = player});
}

static int compare_turns(const void *a, const void *b)
{
    const uint64_t turns[] = {((const absent_member *)a)->turn, ((const absent_member *)b)->turn};
    return (turns[0] > turns[1]) - (turns[0] < turns[1]);
}

void ng_histories_trim(ng_replicator *replicator, const ng_roster *roster)
{
    const ng_world *world = ng_replicator_world(replicator);
    NG_ARRAY(absent_member) absent = {0};
    size_t changes = 0;
    // Backwards, since forgetting one moves the last.
    for (size_t i = world->histories.count; i-- > 0;) {
        const uint32_t player = (uint32_t)world->histories.keys[i];
        const ng_member *member = ng_roster_member(roster, player);
        if (member == NULL) {
            forget(replicator, player);
        } else if (ng_world_player(world, player) == NULL) {
            NG_PUSH(absent, (absent_member){member->turn, player, ng_world_history(world, player).changes});
            changes += absent.items[absent.count - 1].changes;
        }
    }
    if (changes > NG_MOST_ABSENT_CHANGES)
        NG_SORT(absent, compare_turns);
    for (size_t i = 0; i < absent.count && changes > NG_MOST_ABSENT_CHANGES; i++) {
        changes -= absent.items[i].changes;
        forget(replicator, absent.items[i].player);
    }
    free(absent.items);
}
