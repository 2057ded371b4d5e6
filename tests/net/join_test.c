// Joining a large world.
#include "client/net/map_cache.h"
#include "shared/map/level_codec.h"
#include "shared/map/scatter.h"
#include "shared/os/file.h"
#include "shared/session/replicate/baseline.h"
#include "shared/sim/edit/step.h"
#include "tests/support/hosts.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

#include <glob.h>

HOSTING_SUITE(join);

#define RESIDENT ONE_CRATE "player ana\n" SELECT_CRATE "repeat 999\ngrab move-x\ndrag 9 0 0 4\nrelease\nend\n"

static void change_at_random(ng_world *world, ng_scatter *scatter, ng_baseline *baseline,
                             ng_step_result *result)
{
    const ng_id id = {0, 1 + random_below(&scatter->random, 60000)};
    ng_prop prop = ng_scatter_next(scatter);
    prop.id = id;
    if (random_below(&scatter->random, 3) > 0 && baseline != NULL)
        prop = (ng_prop){id, NG_NO_KIND};
    ng_step_with_result(world, 0, &(ng_command){.action = ng_spawn_action(&prop)}, result);
    ng_baseline_follow(baseline, result);
}

Test(join, a_baseline_that_is_written_while_the_world_changes_ends_as_the_world_is)
{
    ng_level *level = floor_level();
    ng_world *worlds[] = {ng_world_create(level), ng_world_create(level)};
    ng_scatter scatter = ng_scatter_begin(level);
    ng_step_result result = {0};
    while (worlds[0]->props.count < 35000)
        change_at_random(worlds[0], &scatter, NULL, &result);
    ng_baseline *newest = NULL;
    ng_baseline *baseline = ng_baseline_share(&newest, worlds[0], 0);
    int slices = 0;
    for (; !baseline->is_whole; slices++) {
        for (int i = 0; i < 4000; i++)
            change_at_random(worlds[0], &scatter, baseline, &result);
        ng_baseline_advance(baseline, worlds[0], 77);
    }
    ng_events events = {0};
    cr_assert(slices > 2 && ng_events_read(&events, baseline->bytes.items, baseline->bytes.count));
    NG_EACH (const ng_event, event, events)
        CHECK(ng_world_apply(worlds[1], event), "an event cannot happen");
    cr_assert(worlds[1]->hash == worlds[0]->hash && worlds[1]->props.count == worlds[0]->props.count);

    cr_assert_eq(ng_baseline_share(&newest, worlds[0], 1000), baseline, "a second joiner shares it");
    ng_baseline *later = ng_baseline_share(&newest, worlds[0], 1000000);
    cr_assert_neq(later, baseline, "but not once much has happened");
    ng_baseline_release(&newest, baseline);
    ng_baseline_release(&newest, baseline);
    ng_baseline_release(&newest, later);
    cr_assert_null(newest);
    ng_events_free(&events);
    ng_step_result_free(&result);
    ng_world_destroy(worlds[0]);
    ng_world_destroy(worlds[1]);
    ng_level_destroy(level);
}

/// With a comment that zlib can do little with: half a megabyte, as a large map is.
static ng_level *heavy_level(void)
{
    ng_map_builder map = floor_map();
    for (ng_random random = {1}; random.drawn < 50000;)
        ng_buffer_print(&map, "// %llx\n", (unsigned long long)ng_random_bits(&random));
    return finish_level(&map);
}

typedef struct arrival {
    double seconds;
    uint64_t bytes;
    int progress_steps;
} arrival;

static arrival arrive(rig *r, ng_connection_desc connection)
{
    const ng_address_text address = ng_address_format(ng_server_address(r->sim->server));
    const ng_time start = r->sim->now;
    connection.address = address.text;
    ng_client *client = ng_client_create(&(ng_client_desc){connection}, start);
    arrival a = {0};
    for (double shown = 0; ng_client_state_of(client) < NG_CLIENT_PLAYING;) {
        rig_step(r);
        ng_client_receive(client, r->sim->now);
        ng_client_present(client);
        a.progress_steps += ng_client_statistics(client).progress > shown;
        shown = ng_client_statistics(client).progress;
        CHECK(rig_stats(r, 0).unconfirmed <= 8, "the resident has to wait");
    }
    cr_assert(ng_client_statistics(client).in_sync, "%s", ng_client_error(client)->message);
    a.seconds = ng_time_to_seconds(r->sim->now - start);
    a.bytes = ng_client_statistics(client).bytes_down;
    ng_client_destroy(client);
    return a;
}

Test(join, a_hundred_thousand_props_come_in_twice_the_links_time_and_disturb_nobody)
{
    rig r = rig_start((rig_desc){RESIDENT, .level = heavy_level()});
    ng_server_scatter(r.sim->server, 100000);
    while (rig_world(&r, 0)->props.count < 100001 || rig_stats(&r, 0).unconfirmed > 4)
        rig_step(&r);
    const uint64_t mispredictions = rig_stats(&r, 0).mispredictions;
    const ng_bytes props = ng_world_write_events(rig_server_world(&r));
    const ng_bytes level = ng_level_encode(r.level);
    const double needed =
        (double)(props.count + level.count) * (NG_SEGMENT_SIZE + NG_DATAGRAM_OVERHEAD) / NG_SEGMENT_SIZE;
    const arrival a =
        arrive(&r, (ng_connection_desc){.faults = {100, .loss_percent = 1, .cap_kbits = 20000}});
    cr_assert_lt(a.seconds, 2 * needed * 8 / 20e6, "%f s for %.0f bytes", a.seconds, needed);
    cr_assert_lt(a.bytes, 1.05 * needed);
    free(level.items);
    cr_assert_gt(a.progress_steps, 20);
    cr_assert_eq(rig_stats(&r, 0).mispredictions, mispredictions);
    free(props.items);
    rig_free(&r);
}

static size_t find_cached(glob_t *found)
{
    return glob("netgizmo/maps/*", 0, NULL, found) == 0 ? found->gl_pathc : 0;
}

Test(join, a_map_that_has_been_seen_is_not_fetched_again_unless_its_copy_is_damaged)
{
    rig r = rig_start((rig_desc){RESIDENT, .level = heavy_level()});
    const ng_connection_desc caching = {.faults = {100}, .caches_maps = true};
    const uint64_t whole = arrive(&r, caching).bytes;
    cr_assert_lt(arrive(&r, caching).bytes, whole / 10);
    glob_t found;
    cr_assert_eq(find_cached(&found), 1);
    FILE *copy = fopen(found.gl_pathv[0], "r+");
    fputs("damage", copy);
    fclose(copy);
    globfree(&found);
    cr_assert_gt(arrive(&r, caching).bytes, whole * 9 / 10);
    cr_assert_lt(arrive(&r, caching).bytes, whole / 10);
    rig_free(&r);
}

Test(join, a_rejoin_after_a_restart_uses_the_map_in_memory)
{
    rig r =
        rig_start((rig_desc){"player ana\nwait 9\nrestart 30\nwait 600\n", {100}, .level = heavy_level()});
    const uint64_t first = rig_stats(&r, 0).bytes_down;
    rig_hush(&r);
    rig_finish(&r);
    cr_assert(rig_stats(&r, 0).rejoins == 1 && rig_stats(&r, 0).bytes_down < first * 11 / 10);
    cr_assert_not(ng_file_exists("netgizmo/maps"));
    rig_free(&r);
}

Test(join, the_cache_keeps_sixteen_maps)
{
    static uint8_t bytes[40000];
    ng_map_cache cache = {.uses_disk = true};
    for (bytes[0] = 0; bytes[0] < 20; bytes[0]++)
        ng_map_cache_keep(&cache, bytes, sizeof(bytes));
    ng_map_cache_free(&cache);
    glob_t found;
    cr_assert_eq(find_cached(&found), 16);
    globfree(&found);
}
