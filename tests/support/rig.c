#include "tests/support/rig.h"

#include "tests/support/levels.h"

rig rig_start(rig_desc desc)
{
    ng_error error;
    rig r = {desc.level != NULL ? desc.level : floor_level(),
             ng_scenario_parse("test", desc.scenario, &error), NULL};
    CHECK(r.scenario != NULL, "%s", error.message);
    r.sim = ng_simulation_create(&(ng_simulation_desc){r.scenario, r.level, desc.link, desc.no_predict,
                                                       desc.seed, stderr, .recorder = desc.recorder,
                                                       .seconds_to_wrap = desc.seconds_to_wrap,
                                                       .assets = desc.assets},
                                 &error);
    CHECK(r.sim != NULL, "%s", error.message);
    while (r.sim->runner->phase == NG_RUNNER_JOINING)
        rig_step(&r);
    return r;
}

void rig_free(rig *r)
{
    ng_simulation_destroy(r->sim);
    ng_scenario_destroy(r->scenario);
    ng_level_destroy(r->level);
}

void rig_hush(rig *r)
{
    NG_EACH (ng_actor, actor, r->sim->runner->actors)
        actor->scripted_player.log = NULL;
}

bool rig_step(rig *r)
{
    ng_simulation_step(r->sim);
    CHECK(r->sim->runner->phase != NG_RUNNER_FAILED, "%s", r->sim->runner->error.message);
    return r->sim->runner->phase != NG_RUNNER_DONE;
}

void rig_finish(rig *r)
{
    ng_simulation_run(r->sim);
    ng_error error = {""};
    cr_assert(ng_simulation_verdict(r->sim, &error) && ng_scenario_runner_is_in_sync(r->sim->runner), "%s",
              error.message);
}

rig rig_play_on(ng_level *level, const char *scenario)
{
    rig r = rig_start((rig_desc){scenario, {200, 20, 5, 0}, .level = level});
    rig_finish(&r);
    for (size_t i = 0; i < r.sim->runner->actors.count; i++) {
        const ng_client_stats stats = rig_stats(&r, i);
        CHECK(stats.mispredictions == 0, "player %zu mispredicted %s in:\n%s", i, stats.last_misprediction,
              scenario);
        CHECK(stats.response_ticks == 0 && rig_actor(&r, i)->scripted_player.warnings == 0,
              "player %zu in:\n%s", i, scenario);
    }
    return r;
}

rig rig_play(const char *scenario)
{
    return rig_play_on(NULL, scenario);
}

void rig_check(const char *scenario)
{
    cr_assert_not_null(strstr(scenario, "expect "));
    rig r = rig_play(scenario);
    rig_free(&r);
}

const char *rig_told(const rig *r, size_t player)
{
    return rig_actor(r, player)->scripted_player.last_notice.text;
}

ng_actor *rig_actor(const rig *r, size_t player)
{
    return &r->sim->runner->actors.items[player];
}

ng_client_stats rig_stats(const rig *r, size_t player)
{
    return ng_client_statistics(rig_actor(r, player)->client);
}

const ng_world *rig_server_world(const rig *r)
{
    return ng_server_world(r->sim->server);
}

const ng_world *rig_world(const rig *r, size_t player)
{
    return ng_client_scene(rig_actor(r, player)->client)->world;
}

static const ng_prop *existing(const ng_world *world, ng_id id)
{
    const ng_prop *prop = ng_world_prop(world, id);
    if (prop == NULL) {
        cr_assert_fail("there is no prop %u:%u", id.creator, id.serial);
        abort();
    }
    return prop;
}

ng_dvec rig_drawn(const rig *r, size_t player, ng_id prop)
{
    return ng_scene_prop_pose(ng_client_scene(rig_actor(r, player)->client),
                              existing(rig_world(r, player), prop))
        .position;
}

ng_prop rig_server_prop(const rig *r, ng_id prop)
{
    return *existing(rig_server_world(r), prop);
}

ng_pose rig_server_pose(const rig *r, ng_id prop)
{
    return rig_server_prop(r, prop).pose;
}

ng_dvec rig_position(const rig *r, ng_id prop)
{
    return ng_point_vector(rig_server_pose(r, prop).position);
}

ng_dvec rig_axis(const rig *r, ng_id prop, int axis)
{
    return ng_rotation_basis(rig_server_pose(r, prop).rotation).axis[axis];
}

double rig_seconds(const rig *r)
{
    return ng_time_to_seconds(r->sim->now - r->sim->runner->started_at);
}
