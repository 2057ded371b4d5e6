// The session with no transport under it.
#include "tests/support/memory_game.h"

SUITE(in_memory);

#define BAD_LINK \
    ((ng_link_faults){.rtt_ms = 200, .jitter_ms = 40, .loss_percent = 20, .duplicate_percent = 5})

/// Selects the prop at `x`, and drags its arrow 64 units along X.
static void drag(participant *p, double x)
{
    const int grip = game_grab(p, x);
    for (int moved = 2; moved <= 64; moved += 2)
        game_aim(p, NG_TOOL_SELECT, x, grip + moved);
    game_act(p, NG_ACTION_RELEASE);
}

static double x_of(const ng_world *world, ng_id id)
{
    const ng_prop *prop = ng_world_prop(world, id);
    cr_assert_not_null(prop);
    return ng_point_vector(prop->pose.position).x;
}

/// Two players edit, and a third joins meanwhile. Returns the hash of the world that all three end with.
static uint64_t play(ng_link_faults faults, uint64_t seed)
{
    game *g = game_start();
    participant *ana = game_join(g, "ana", faults, seed);
    participant *ben = game_join(g, "ben", faults, seed);
    game_place(ana, 0);
    game_place(ben, 400);
    drag(ana, 0);
    game_act(ana, NG_ACTION_DUPLICATE);
    game_join(g, "cy", faults, seed);
    drag(ben, 400);
    game_act(ben, NG_ACTION_DELETE);
    game_act(ben, NG_ACTION_UNDO);
    game_act(ben, NG_ACTION_UNDO);
    game_run_for(g, 5 * NG_SECOND);

    const ng_world *world = ng_replicator_world(g->replicator);
    cr_assert_eq(world->props.count, 3);
    cr_assert_float_eq(x_of(world, (ng_id){1, 1}), 64, 1);
    cr_assert_float_eq(x_of(world, (ng_id){2, 1}), 400, 1);
    const uint64_t hash = world->hash;
    uint64_t lost = 0;
    for (participant *p = g->players; p < g->players + g->count; p++) {
        const ng_client_stats stats = ng_client_session_statistics(p->session);
        cr_assert(stats.mispredictions == 0 && stats.unconfirmed == 0 && stats.in_sync);
        cr_assert_eq(game_shown_world(p)->hash, hash);
        lost += stats.snapshots.sent - stats.snapshots.arrived;
    }
    cr_assert_eq(lost > 0, faults.loss_percent > 0);
    cr_assert_eq(ng_replicator_statistics(g->replicator).log_bytes, 0);
    game_stop(g);
    return hash;
}

Test(in_memory, a_lossy_link_gives_the_world_of_a_perfect_one_with_no_correction)
{
    const uint64_t perfect = play((ng_link_faults){0}, 0);
    for (uint64_t seed = 1; seed <= 8; seed++)
        cr_assert_eq(play(BAD_LINK, seed), perfect, "seed %d", (int)seed);
}

static ng_save_state save_state_of(const participant *p)
{
    return ng_client_session_statistics(p->session).save_state;
}

Test(in_memory, each_client_is_told_whether_its_own_edits_are_saved)
{
    game *g = game_start();
    participant *ana = game_join(g, "ana", BAD_LINK, 1);
    participant *ben = game_join(g, "ben", BAD_LINK, 1);
    game_place(ana, 0);
    game_run_for(g, 2 * NG_SECOND);
    g->saving = (ng_save_status){NG_SAVE_UNDER_WAY, g->revision};
    game_place(ben, 400);
    game_run_for(g, 2 * NG_SECOND);
    cr_assert(save_state_of(ana) == NG_SAVE_OWN_DONE && save_state_of(ben) == NG_SAVE_UNDER_WAY);
    g->saving = (ng_save_status){NG_SAVE_DONE, g->revision};
    game_run_for(g, 2 * NG_SECOND);
    cr_assert(save_state_of(ana) == NG_SAVE_DONE && save_state_of(ben) == NG_SAVE_DONE);
    game_stop(g);
}
