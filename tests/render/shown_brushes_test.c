// The shapes in which brushes are drawn during a drag, by its holder and by another player.
#include "client/render/meshes/shown_brushes.h"
#include "shared/session/predict/server_view.h"
#include "tests/support/rig.h"

SUITE(shown_brushes);

/// A block of 64 by 64 by 32 on the floor, selected.
#define BLOCK "player Ann\ntool brush\ngoto -150 -200 160\naim 0 0 0\ndraw 64 64 0 32\n"
#define WATCHED "wait 30\nplayer Bob\n"

static const ng_scene *scene_of(const rig *r, size_t player)
{
    return ng_client_scene(rig_actor(r, player)->client);
}

/// Empty until the player has the block.
static ng_bounds shown_bounds(const rig *r, size_t player)
{
    const ng_scene *scene = scene_of(r, player);
    if (!ng_world_has(scene->world, FIRST_PLACED))
        return ng_bounds_empty();
    ng_dragged_brushes dragged = {0};
    ng_dragged_brushes_update(&dragged, scene, scene->world);
    const ng_shown_brush brush =
        ng_brush_as_shown(&dragged, scene->world, ng_world_prop(scene->world, FIRST_PLACED));
    ng_shown_shape shape = ng_shown_shape_make(&brush);
    const ng_bounds bounds = ng_shown_shape_bounds(scene->world->level, &shape);
    ng_shown_shape_free(&shape);
    ng_dragged_brushes_free(&dragged);
    return bounds;
}

/// Each drag raises the block's top from 32 to 92 in 30 ticks. Updates come every other tick at best, so
/// with no playback it would rise by 4 or more at once.
Test(shown_brushes, anothers_drag_rises_smoothly_through_its_release)
{
    static const struct {
        const char *scenario;
        double bottom;
    } drags[] = {{BLOCK "aim 20 20 32\ngrab face\ndrag 0 0 60 30\nrelease\n" WATCHED, 0},
                 {BLOCK "aim 0 0 32\ngrab corner\ndrag 0 0 60 30\nrelease\n" WATCHED, 0},
                 {BLOCK "grab move-z\ndrag 0 0 60 30\nrelease\n" WATCHED, 60}};
    for (size_t i = 0; i < NG_COUNT(drags); i++) {
        rig r = rig_start((rig_desc){drags[i].scenario, {.rtt_ms = 200}});
        double top = 32;
        while (rig_step(&r)) {
            const ng_bounds now = shown_bounds(&r, 1);
            if (now.high.z < now.low.z)
                continue;
            CHECK(now.high.z > top - 1e-6 && now.high.z < top + 2, "drag %zu: %g after %g", i, now.high.z,
                  top);
            CHECK(fabs(now.low.z - (drags[i].bottom > 0 ? now.high.z - 32 : 0)) < 1e-6, "%g", now.low.z);
            top = now.high.z;
        }
        cr_assert_float_eq(top, 92, 0.1);
        cr_assert_float_eq(shown_bounds(&r, 1).low.z, drags[i].bottom, 0.1);
        rig_free(&r);
    }
}

Test(shown_brushes, an_undo_overtakes_the_playback)
{
    rig r = rig_start(
        (rig_desc){BLOCK "aim 20 20 32\ngrab face\ndrag 0 0 60 9\nrelease\nundo\n" WATCHED, {.rtt_ms = 200}});
    bool has_risen = false;
    while (rig_step(&r)) {
        const ng_world *world = rig_world(&r, 1);
        const ng_prop *block = ng_world_prop(world, FIRST_PLACED);
        if (block != NULL && block->holder == 0 && ng_world_prop_bounds(world, block).high.z == 32)
            CHECK(shown_bounds(&r, 1).high.z == 32, "at %g s", rig_seconds(&r));
        has_risen = has_risen || shown_bounds(&r, 1).high.z > 40;
    }
    cr_assert(has_risen);
    rig_free(&r);
}

static void assert_same_look(const ng_brush_face *a, const ng_brush_face *b)
{
    cr_assert(ng_planes_agree(ng_plane_through(a->points), ng_plane_through(b->points)));
    for (int i = 0; i < 6; i++)
        cr_assert_float_eq(ng_alignment_coordinate(&a->style.alignment, i % 2, b->points[i / 2]),
                           ng_alignment_coordinate(&b->style.alignment, i % 2, b->points[i / 2]), 1e-4);
}

Test(shown_brushes, a_turn_shows_the_textures_that_its_release_gives)
{
#define TURN "grab rotate-x\nturn 30 3\nwait 3\nrelease\n"
    const char *const scenarios[] = {BLOCK TURN, BLOCK "texture-lock off\n" TURN};
    for (size_t i = 0; i < NG_COUNT(scenarios); i++) {
        rig r = rig_start((rig_desc){scenarios[i]});
        ng_dragged_brushes dragged = {0};
        ng_shown_shape last = {0};
        while (rig_step(&r)) {
            ng_dragged_brushes_update(&dragged, scene_of(&r, 0), rig_world(&r, 0));
            const ng_shown_brush *brush = ng_dragged_brushes_find(&dragged, FIRST_PLACED);
            if (brush == NULL)
                continue;
            ng_shown_shape_free(&last);
            last = ng_shown_shape_make(brush);
            ng_shown_shape_read_faces(&last, brush);
        }
        const ng_world *world = rig_server_world(&r);
        ng_brush_faces faces = {0};
        ng_brush_read(world->level, &world->blobs, ng_world_prop(world, FIRST_PLACED), &faces);
        cr_assert(last.faces.count == 6 && faces.count == 6 && last.made == NULL);
        for (size_t face = 0; face < faces.count; face++)
            assert_same_look(&last.faces.items[face], &faces.items[face]);
        free(faces.items);
        ng_shown_shape_free(&last);
        ng_dragged_brushes_free(&dragged);
        rig_free(&r);
    }
}

typedef struct outline {
    const ng_scene *scene;
    const ng_server_view *view;
    double top; // 0 if there is none
} outline;

static void note_top(void *context, const ng_prop *brush)
{
    outline *o = context;
    ng_shown_shape shape =
        ng_shown_shape_make(&(ng_shown_brush){o->scene->world, brush, NULL, &o->view->blobs});
    o->top = ng_shown_shape_bounds(o->scene->world->level, &shape).high.z;
    ng_shown_shape_free(&shape);
}

Test(shown_brushes, the_servers_outline_trails_a_face_and_goes_once_it_has_caught_up)
{
    rig r = rig_start(
        (rig_desc){BLOCK "aim 20 20 32\ngrab face\ndrag 0 0 60 30\nwait 60\nrelease\n", {.rtt_ms = 200}});
    ng_client_session *session = ng_client_session_of(rig_actor(&r, 0)->client);
    ng_client_session_set_mode(session, (ng_prediction_mode){true, true});
    bool has_trailed = false;
    while (rig_step(&r)) {
        outline o = {scene_of(&r, 0), ng_client_session_server_view(session)};
        ng_server_view_compare(o.view, o.scene, note_top, &o);
        CHECK(o.top == 0 || o.top < shown_bounds(&r, 0).high.z, "at %g s", rig_seconds(&r));
        has_trailed = has_trailed || o.top > 60;
    }
    cr_assert(has_trailed);
    rig_free(&r);
}
