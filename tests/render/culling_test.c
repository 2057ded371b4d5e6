// What the editor leaves undrawn, against rays through the pixels.
#include "client/render/culling.h"
#include "client/view/declutter.h"
#include "shared/map/scatter.h"
#include "shared/sim/world/collision.h"
#include "shared/sim/world/filter.h"
#include "tests/support/levels.h"
#include "tests/support/rig.h"

SUITE(culling);

#define WIDTH 124
#define HEIGHT 70

typedef struct test_scene {
    ng_level *level;
    ng_world *world;
    ng_scene scene;
    ng_culling culling;
} test_scene;

static test_scene scene_of(ng_map_builder *map)
{
    test_scene s = {finish_level(map)};
    s.world = ng_world_create(s.level);
    s.scene = ng_scene_make(s.world, 1);
    return s;
}

static void scene_free(test_scene *s)
{
    ng_culling_free(&s->culling);
    ng_scene_free(&s->scene);
    ng_world_destroy(s->world);
    ng_level_destroy(s->level);
}

static ng_camera camera_at(ng_dvec eye, ng_dvec direction)
{
    return ng_camera_make(ng_point_from(eye), ng_view_towards(direction), WIDTH, HEIGHT);
}

static bool is_listed(const ng_prop_refs *list, ng_id id)
{
    NG_EACH (const ng_prop *, prop, *list)
        if (ng_id_equal((*prop)->id, id))
            return true;
    return false;
}

static bool is_on_listed_brush(const test_scene *s, ng_ray ray, double distance)
{
    NG_EACH (const ng_near_wall, brush, s->culling.walls)
        if (ng_body_trace(&(ng_body){.hull = s->level->brushes.items[brush->index].hull}, ray) == distance)
            return true;
    return false;
}

/// Props hide nothing from the culling, so the first along each ray is only a sample of those to draw.
static void check_pixels(const test_scene *s, const ng_camera *camera)
{
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            const ng_ray ray = {camera->eye,
                                ng_camera_direction(camera, (ng_screen_point){x + 0.5, y + 0.5})};
            const double wall = ng_level_trace(s->level, ray, 1e6, true);
            const ng_id seen = ng_world_trace_props(s->world, ray, wall, true).nearest;
            CHECK(!ng_id_is_set(seen) || is_listed(&s->culling.props, seen), "a prop is missing at %d %d", x,
                  y);
            CHECK(wall == 1e6 || is_on_listed_brush(s, ray, wall), "a brush is missing at %d %d", x, y);
        }
}

static void scatter_props(test_scene *s, uint32_t count, ng_random *random)
{
    ng_scatter scatter = ng_scatter_begin(s->level);
    scatter.bounds = ng_bounds_around(ng_dv(0, 0, 100), ng_dv(1500, 1500, 300));
    for (uint32_t serial = 1; serial <= count; serial++) {
        ng_prop prop = ng_scatter_next(&scatter);
        prop.id = (ng_id){0, serial};
        if (serial % 8 == 0)
            prop.pose.growth = ng_growth_from(ng_add(ng_dv(2, 2, 2), random_vector(random, 1.9)));
        prop.travel = ng_control_limits(s->level, &prop).most;
        ng_world_put_prop(s->world, prop);
    }
}

Test(culling, nothing_that_a_pixel_sees_is_left_out_and_most_else_is)
{
    ng_random random = {.seed = 1};
    ng_map_builder map = floor_map();
    for (int i = 0; i < 150; i++) {
        const ng_dvec corner = ng_stretch(random_vector(&random, 1400), ng_dv(1, 1, 0));
        const ng_dvec size = ng_add(ng_dv(160, 160, 300), random_vector(&random, 150));
        if (i % 2 == 0)
            ng_map_builder_add_box(&map, corner, ng_add(corner, size), "wall");
        else
            ng_map_builder_add_wall(&map, corner, ng_add(corner, size), 8, "wall");
    }
    test_scene s = scene_of(&map);
    scatter_props(&s, 3000, &random);
    size_t listed_indoors = 0;
    const int trials = 24;
    for (int trial = 0; trial < trials; trial++) {
        const bool is_outside = trial % 8 == 0; // where there are enough in view for a sweep
        const ng_dvec eye = ng_add(ng_stretch(random_vector(&random, 1200), ng_dv(1, 1, 0.1)),
                                   ng_dv(0, 0, is_outside ? 2000 : 110));
        const ng_camera camera = camera_at(eye, ng_sub(random_vector(&random, 300), eye));
        ng_culling_update(&s.culling, &s.scene, &camera);
        check_pixels(&s, &camera);
        listed_indoors += is_outside ? 0 : s.culling.props.count;
    }
    cr_assert_lt(listed_indoors / trials, 400);
    scene_free(&s);
}

/// Whether a crate is listed that lies behind a wall of two brushes, `gap` apart.
static bool shows_behind_wall(double gap, ng_dvec eye)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(100, -900, 0), ng_dv(116, 0, 900), "wall");
    ng_map_builder_add_box(&map, ng_dv(100, gap, 0), ng_dv(116, 900, 900), "wall");
    test_scene s = scene_of(&map);
    ng_world_put_prop(s.world, (ng_prop){FIRST_PROP,
                                         ng_level_find_kind(s.level, ng_text_of("crate")),
                                         {ng_point_from(ng_dv(400, 0, 100)), NG_NO_ROTATION}});
    const ng_camera camera = camera_at(eye, ng_dv(1, 0.1, 0.05));
    ng_culling_update(&s.culling, &s.scene, &camera);
    const bool shows = is_listed(&s.culling.props, FIRST_PROP);
    scene_free(&s);
    return shows;
}

Test(culling, a_seam_hides_but_a_slit_does_not_nor_a_wall_that_is_not_drawn)
{
    cr_assert_not(shows_behind_wall(0, ng_dv(0, 1, 100)));
    cr_assert(shows_behind_wall(2, ng_dv(0, 1, 100)));
    cr_assert(shows_behind_wall(0, ng_dv(104, 50, 100)));  // from inside it
    cr_assert(shows_behind_wall(0, ng_dv(99.5, 50, 100))); // and through the near plane
}

Test(culling, a_prop_far_above_the_view_still_casts_its_shadow)
{
    ng_map_builder map = floor_map();
    test_scene s = scene_of(&map);
    ng_world_put_prop(s.world, (ng_prop){FIRST_PROP, 0, {ng_point_from(ng_dv(100, 0, 480)), NG_NO_ROTATION}});
    const ng_camera camera = camera_at(ng_dv(0, 0, 60), ng_dv(100, 0, -60));
    ng_culling_update(&s.culling, &s.scene, &camera);
    cr_assert(s.culling.props.count == 0 && s.culling.casters.count == 1);
    scene_free(&s);
}

Test(culling, a_moving_prop_is_found_where_it_is_drawn_by_its_holder_and_by_others)
{
    rig r = rig_start((rig_desc){ONE_CRATE "player a\n" SELECT_CRATE
                                           "grab move-x\ndrag 150 0 0 6\nrelease\nwait 40\nplayer b",
                                 {.rtt_ms = 200}});
    ng_culling culling = {0};
    while (rig_step(&r))
        for (size_t player = 0; player < 2; player++) {
            const ng_dvec eye = ng_add(rig_drawn(&r, player, FIRST_PROP), ng_dv(0, -30, 0));
            const ng_camera camera = ng_camera_make(ng_point_from(eye), ng_view_from(90, 0), 16, 64);
            ng_culling_update(&culling, ng_client_scene(rig_actor(&r, player)->client), &camera);
            CHECK(culling.props.count == 1 && culling.casters.count == 1, "at %g s", rig_seconds(&r));
        }
    assert_near(rig_drawn(&r, 1, FIRST_PROP), ng_dv(150, 0, 16), 1);
    ng_culling_free(&culling);
    rig_free(&r);
}

/// A crate lies behind the wall until that has been dragged aside, and again once a copy of it is put back.
Test(culling, a_wall_hides_only_from_where_it_is_drawn)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(100, -200, 0), ng_dv(116, 200, 200), "wall");
    rig r =
        rig_start((rig_desc){"prop crate 200 0 16\nplayer a\ntool brush\ngoto -300 -100 150\naim 100 150 50\n"
                             "click\ngrab move-y\ndrag 0 -400 0 1\nwait 5\nrelease\nwait 5\n"
                             "duplicate\ngrab move-y\ndrag 0 400 0 1\nwait 5\nrelease\nwait 5",
                             .level = finish_level(&map)});
    const ng_camera camera = camera_at(ng_dv(0, 0, 60), ng_dv(1, 0, 0));
    ng_culling culling = {0};
    ng_buffer story = {0};
    for (char last = 0; rig_step(&r);) {
        ng_culling_update(&culling, ng_client_scene(rig_actor(&r, 0)->client), &camera);
        const char now = "hsHS"[is_listed(&culling.props, FIRST_PROP) + 2 * culling.dragged.displaced.count];
        if (now != last)
            ng_buffer_add(&story, (ng_text){&now, 1});
        last = now;
    }
    cr_assert_str_eq(story.items, "hSsSh"); // hidden or shown, and in capitals during a drag
    free(story.items);
    ng_culling_free(&culling);
    rig_free(&r);
}

Test(culling, a_hidden_brush_is_left_out_and_hides_nothing_though_it_is_edited)
{
    ng_map_builder map = floor_map();
    ng_map_builder_add_box(&map, ng_dv(100, -900, 0), ng_dv(116, 900, 900), "wall");
    test_scene s = scene_of(&map);
    ng_prop wall = ng_level_solid(s.level, s.level->map_solid_count)->original;
    wall.pose.position.x += 50 * NG_STEPS_PER_UNIT;
    ng_world_put_prop(s.world, wall);
    ng_world_put_prop(s.world, (ng_prop){FIRST_PROP, 0, {ng_point_from(ng_dv(400, 0, 100)), NG_NO_ROTATION}});
    const ng_camera camera = camera_at(ng_dv(0, 0, 100), ng_dv(1, 0, 0));
    ng_filter *filter = ng_filter_create();
    for (size_t hides = 0; hides < 2; hides++) {
        ng_filter_put(filter, (ng_ids){&wall.id, 1}, NG_HIDDEN, hides);
        s.scene.world = ng_filter_apply(filter, s.world);
        ng_culling_update(&s.culling, &s.scene, &camera);
        cr_assert(s.culling.brushes.count == 1 - hides && s.culling.props.count == hides);
    }
    ng_filter_destroy(filter);
    scene_free(&s);
}

Test(culling, many_players_names_never_overlap_and_the_nearest_is_kept)
{
    ng_random random = {.seed = 1};
    ng_labels labels = {0};
    for (uint32_t player = 256; player > 0; player--) {
        const ng_dvec at = random_vector(&random, 200);
        NG_PUSH(labels, (ng_label){{at.x, at.y, 60, 22}, player, player});
    }
    ng_declutter(&labels);
    cr_assert(labels.count == NG_MOST_LABELS && labels.items[0].player == 1);
    NG_EACH (const ng_label, label, labels)
        for (const ng_label *other = labels.items; other < label; other++)
            CHECK(fabs(label->rect.left - other->rect.left) >= 60 ||
                      fabs(label->rect.top - other->rect.top) >= 22,
                  "%u overlaps %u", label->player, other->player);
    free(labels.items);
}
