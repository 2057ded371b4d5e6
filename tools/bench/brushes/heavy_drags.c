#include "tools/bench/brushes/heavy_drags.h"

#include "shared/brush/primitives.h"
#include "shared/sim/events/handles.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/world/world_brushes.h"
#include "tools/bench/bench.h"
#include "tools/bench/brushes/brush_mouse.h"

#include <stdio.h>

#define REPLAYS 5
#define TILES_ACROSS 10

/// New brushes are made here, above any map.
#define SITE ng_dv(0, 0, 20000)

typedef struct heavy_drag {
    const char *name;
    /// Selects, and puts the cursor on a handle. Returns how it moves in each tick.
    ng_dvec (*prepare)(ng_brush_mouse *mouse);
    bool is_stopped;
} heavy_drag;

static void add_and_select(ng_world *world, ng_primitive_shape shape, ng_dvec corner, ng_dvec size)
{
    const ng_primitive primitive = {
        shape, {corner, ng_add(corner, size)}, 2, NG_MOST_CYLINDER_SIDES, ng_text_of("stone")};
    ng_prop brush = {
        {0, (uint32_t)world->props.count + 1}, NG_SINGLE_BRUSH_KIND, .pose.rotation = NG_NO_ROTATION};
    ng_brush_faces faces = {0};
    ng_blobs blobs = {0};
    if (ng_primitive_faces(world->level->texturing, &primitive, &faces) &&
        ng_brush_reshape(&blobs, &brush, &faces) == NG_REFUSED_NOTHING &&
        ng_world_put_prop_from(world, brush, &blobs))
        ng_selection_change(world, NG_BENCH_PLAYER, NG_CHOICE_ADD, (ng_ids){&brush.id, 1});
    ng_blobs_free(&blobs);
    free(faces.items);
}

static ng_dvec turn_many(ng_brush_mouse *mouse)
{
    ng_world *world = mouse->predictor.world;
    ng_id_array ids = {0};
    NG_EACH (const ng_map_solid, solid, world->level->map_solids)
        if (ids.count < NG_MAX_SELECTION && ng_level_original(world->level, solid->original.id) != NULL)
            NG_PUSH(ids, solid->original.id);
    ng_selection_change(world, NG_BENCH_PLAYER, NG_CHOICE_REPLACE, (ng_ids){ids.items, ids.count});
    free(ids.items);
    const ng_gizmo_frame frame = ng_world_widget(world, NG_BENCH_PLAYER)->gizmo_frame;
    const ng_dvec pivot = ng_point_vector(frame.pivot);
    const ng_command command =
        ng_bench_player_command(&mouse->predictor, (ng_tool){0}, pivot, (ng_action){0});
    const ng_point eye = ng_bench_player_self(&mouse->predictor)->status.eye;
    const double size = ng_handle_gaze(NG_HANDLE_ROTATE_Z, frame, eye, &command.input).size;
    mouse->handles = NG_HANDLES_ROTATE;
    mouse->point = ng_along(pivot, ng_normalize(ng_dv(1, 1, 0)), size);
    return ng_scale(ng_dv(-1, 1, 0), size / 200);
}

static ng_dvec take_corner(ng_brush_mouse *mouse)
{
    ng_world *world = mouse->predictor.world;
    add_and_select(world, NG_PRIMITIVE_CYLINDER, SITE, ng_dv(512, 512, 64));
    mouse->handles = NG_HANDLES_CORNERS;
    const ng_brush_shape shape =
        ng_world_brush_shape(world, ng_world_prop(world, ng_world_widget(world, NG_BENCH_PLAYER)->lead));
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < body.hull->vertex_count; i++) {
        const ng_dvec corner = ng_body_point(&body, body.hull->vertices[i]);
        mouse->point = corner.x - corner.z < least ? corner : mouse->point;
        least = ng_min(least, corner.x - corner.z);
    }
    return ng_dv(0, 0, 0.5);
}

static ng_dvec press_flat(ng_brush_mouse *mouse)
{
    add_and_select(mouse->predictor.world, NG_PRIMITIVE_CYLINDER, SITE, ng_dv(512, 512, 8));
    mouse->handles = NG_HANDLES_FACES;
    mouse->point = ng_add(SITE, ng_dv(64, 256, 8));
    return ng_dv(0, 0, -4);
}

static ng_dvec raise_tiles(ng_brush_mouse *mouse)
{
    for (int row = 0; row < TILES_ACROSS; row++)
        for (int column = 0; column < TILES_ACROSS; column++)
            add_and_select(mouse->predictor.world, NG_PRIMITIVE_BOX,
                           ng_add(SITE, ng_dv(32 * column, 32 * row, 0)), ng_dv(32, 32, 8));
    mouse->handles = NG_HANDLES_FACES;
    mouse->point = ng_add(SITE, ng_dv(16, 240, 8));
    return ng_dv(0, 0, 0.5);
}

static bool measure(const heavy_drag *drag, ng_brush_mouse *mouse, ng_error *error)
{
    ng_predictor *predictor = &mouse->predictor;
    const ng_dvec step = drag->prepare(mouse);
    const uint64_t before = predictor->world->hash;
    double start = ng_bench_work();
    ng_brush_mouse_drag(mouse, step, NG_BENCH_COMMANDS - 2);
    const double first = ng_bench_work() - start;
    const ng_refusal told = ng_bench_player_self(predictor)->status.notice.reason;
    if (predictor->world->hash == before ||
        told != (drag->is_stopped ? NG_REFUSED_STOPPED_AT_SHAPE : NG_REFUSED_NOTHING))
        return ng_fail(error, "%s did not go as it should", drag->name);
    double best = HUGE_VAL;
    for (int i = 0; i < REPLAYS; i++) {
        start = ng_bench_work();
        if (!ng_bench_player_replay(predictor))
            return ng_fail(error, "the replay of %s came out differently", drag->name);
        best = ng_min(best, ng_bench_work() - start);
    }
    printf("%-42s %d commands in %6.2f ms, replayed in %6.2f\n", drag->name, NG_BENCH_COMMANDS, first * 1e3,
           best * 1e3);
    return true;
}

bool ng_bench_heavy_drags(const ng_level *level, ng_error *error)
{
    static const heavy_drag drags[] = {
        {"turning 1,000 of the map's brushes", turn_many, false},
        {"a corner of a 32-sided cylinder", take_corner, false},
        {"its top, held against its limit", press_flat, true},
        {"the tops of 100 boxes", raise_tiles, false},
    };
    bool is_done = true;
    for (size_t i = 0; is_done && i < NG_COUNT(drags); i++) {
        ng_brush_mouse mouse = ng_brush_mouse_make(level, ng_add(SITE, ng_dv(-256, 200, 192)));
        is_done = measure(&drags[i], &mouse, error);
        ng_predictor_free(&mouse.predictor);
    }
    return is_done;
}
