#include "client/render/world_renderer.h"

#include "client/render/asset_order.h"
#include "client/render/brush_draw.h"
#include "client/render/prop_draw.h"
#include "shared/math/glm.h"
#include "shared/os/clock.h"

#define USUAL_GRID 16.0
#define ORDER_PERIOD (NG_SECOND / 2)

bool ng_world_renderer_init(ng_world_renderer *renderer, ng_error *error)
{
    renderer->outlines = NG_TABLE_OF(uint32_t);
    renderer->models = ng_prop_models_make(&renderer->assets);
    return ng_surfaces_init(&renderer->surfaces, error) && ng_shadows_init(&renderer->shadows, error) &&
           ng_ground_grid_init(&renderer->ground_grid, error);
}

void ng_world_renderer_forget_meshes(ng_world_renderer *renderer)
{
    ng_level_meshes_free(&renderer->meshes);
    ng_prop_models_free(&renderer->models);
    renderer->liquids.count = renderer->skies.count = renderer->culling.has_holes.count = 0;
    renderer->arrivals = 0;
    renderer->ordered_at = 0;
    renderer->level = NULL;
}

void ng_world_renderer_forget_level(ng_world_renderer *renderer)
{
    ng_world_renderer_forget_meshes(renderer);
    ng_loaded_assets_free(&renderer->assets);
}

void ng_world_renderer_free(ng_world_renderer *renderer)
{
    ng_world_renderer_forget_level(renderer);
    free(renderer->liquids.items);
    free(renderer->skies.items);
    ng_culling_free(&renderer->culling);
    ng_table_free(&renderer->outlines);
    ng_shadows_free(&renderer->shadows);
}

static void load_level(ng_world_renderer *renderer, const ng_level *level)
{
    renderer->meshes = ng_level_meshes_load(level, &renderer->surfaces, &renderer->assets);
    for (size_t i = 0; i < level->brushes.count; i++)
        if (level->brushes.items[i].matter == NG_MATTER_LIQUID)
            NG_PUSH(renderer->liquids, i);
    for (size_t i = 0; i < level->clips.count; i++)
        if (renderer->meshes.skies.items[i].run_count > 0)
            NG_PUSH(renderer->skies, i);
    renderer->level = level;
}

static void take_assets(ng_world_renderer *renderer)
{
    ng_loaded_assets_update(&renderer->assets, &renderer->surfaces);
    ng_prop_models_update(&renderer->models);
    renderer->culling.overhang = renderer->models.overhang;
    if (renderer->arrivals == renderer->assets.arrivals)
        return;
    renderer->arrivals = renderer->assets.arrivals;
    ng_face_textures_update(&renderer->meshes.textures, &renderer->assets);
    renderer->culling.has_holes.count = 0;
    NG_EACH (const ng_mesh, mesh, renderer->meshes.brushes)
        NG_PUSH(renderer->culling.has_holes, ng_mesh_has_holes(&renderer->meshes.textures, *mesh));
}

static void order_assets(ng_world_renderer *renderer, const ng_frame *frame)
{
    if (renderer->assets.fetcher == NULL)
        return;
    const bool is_done = ng_asset_progress_is_done(ng_asset_fetcher_progress(renderer->assets.fetcher));
    if (renderer->ordered_at == 0 || (!is_done && ng_clock_now() - renderer->ordered_at > ORDER_PERIOD)) {
        renderer->ordered_at = ng_clock_now();
        ng_order_assets(&renderer->meshes, &renderer->models, &renderer->culling, frame);
    }
}

static double grid_step(const ng_frame *frame)
{
    const double snap = (double)frame->controls.input.tool.snap.distance / NG_STEPS_PER_UNIT;
    return snap > 0 ? snap : USUAL_GRID;
}

static void draw_batch(ng_world_renderer *renderer, const ng_frame *frame, float opacity, bool is_backdrop)
{
    const ng_instance instance = {ng_narrow(ng_scale(frame->camera.eye, -1)), glms_quat_identity(),
                                  .opacity = opacity};
    ng_surfaces_begin(&renderer->surfaces, &frame->camera, grid_step(frame));
    ng_mesh_draw_batches(&renderer->meshes.textures, &renderer->surfaces, &instance, is_backdrop);
}

static ng_brush_draw brush_draw_of(ng_world_renderer *renderer, const ng_frame *frame)
{
    return (ng_brush_draw){frame, &renderer->surfaces, &renderer->meshes, &renderer->culling,
                           &renderer->outlines};
}

static void draw_solids(ng_world_renderer *renderer, const ng_frame *frame)
{
    const ng_brush_draw draw = brush_draw_of(renderer, frame);
    ng_brush_draw_opaque(&draw);
    NG_EACH (const ng_near_brush, brush, renderer->culling.brushes)
        if (ng_brush_draw_is_static(&draw, &renderer->level->brushes.items[brush->index]))
            ng_mesh_batch(&renderer->meshes.textures, renderer->meshes.brushes.items[brush->index]);
    draw_batch(renderer, frame, 1, false);
}

/// Sky brushes hide nothing, so that a map can be looked into from outside.
static void draw_skies(ng_world_renderer *renderer, const ng_frame *frame)
{
    ng_face_textures *textures = &renderer->meshes.textures;
    if (frame->camera.zoom > 0)
        return;
    NG_EACH (const size_t, index, renderer->skies) {
        const ng_mesh sky = renderer->meshes.skies.items[*index];
        if (ng_mesh_has_images(textures, sky))
            ng_mesh_batch(textures, sky);
    }
    draw_batch(renderer, frame, 1, true);
}

static void draw_liquids(ng_world_renderer *renderer, const ng_frame *frame)
{
    const ng_brush_draw draw = brush_draw_of(renderer, frame);
    NG_EACH (const size_t, index, renderer->liquids)
        if (ng_brush_draw_is_static(&draw, &renderer->level->brushes.items[*index]) &&
            ng_occlusion_shows(&renderer->culling.occlusion,
                               renderer->level->brushes.items[*index].hull->bounds))
            ng_mesh_batch(&renderer->meshes.textures, renderer->meshes.brushes.items[*index]);
    draw_batch(renderer, frame, NG_LIQUID_OPACITY, false);
    ng_brush_draw_see_through(&draw);
}

static void begin_opaque(void)
{
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
}

static ng_prop_draw prop_draw_of(ng_world_renderer *renderer)
{
    return (ng_prop_draw){renderer->level,   &renderer->surfaces, &renderer->meshes,  &renderer->assets,
                          &renderer->models, &renderer->shadows,  &renderer->culling, &renderer->outlines};
}

void ng_world_renderer_draw_thumbnail(ng_world_renderer *renderer, const ng_world *world, int32_t kind,
                                      double zoom)
{
    const ng_prop_draw props = prop_draw_of(renderer);
    begin_opaque();
    ng_prop_draw_thumbnail(&props, world, kind, zoom);
}

void ng_world_renderer_clear(void)
{
    const ng_colour haze = ng_rgba(NG_HAZE, 1);
    glClearColor((float)haze.red / 255, (float)haze.green / 255, (float)haze.blue / 255, 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void ng_world_renderer_draw(ng_world_renderer *renderer, const ng_window *window, const ng_frame *frame)
{
    if (renderer->level == NULL)
        load_level(renderer, frame->world->level);
    take_assets(renderer);
    ng_surfaces_set_smooth(&renderer->surfaces, frame->state->has_smooth_textures);
    ng_scene filtered = *frame->scene;
    filtered.world = frame->world;
    ng_culling_update(&renderer->culling, &filtered, &frame->camera);
    order_assets(renderer, frame);
    begin_opaque();
    if (frame->camera.zoom > 0) // a prop that the cut goes through shows its inside
        glDisable(GL_CULL_FACE);
    const ng_prop_draw props = prop_draw_of(renderer);
    ng_prop_draw_opaque(&props, frame);
    draw_solids(renderer, frame);
    draw_skies(renderer, frame);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (renderer->level->brushes.count == 0)
        ng_ground_grid_draw(&renderer->ground_grid, &frame->camera, grid_step(frame));
    ng_prop_draw_queue_ghosts(&props, frame);
    if (renderer->shadows.queued.count > 0) {
        ng_window_copy_depth(window);
        ng_shadows_draw(&renderer->shadows, &frame->camera, window->frame_depth);
    }
    draw_liquids(renderer, frame);
    ng_prop_draw_see_through(&props, frame);
}
