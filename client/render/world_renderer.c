#include "client/render/world_renderer.h"

#include "client/render/asset_order.h"
#include "client/render/brush_highlights.h"
#include "client/render/prop_draw.h"
#include "shared/os/clock.h"

#define USUAL_GRID 16.0
#define ORDER_PERIOD (NG_SECOND / 2)

/// Ordering the assets takes as long as the world is large, which the few that an edit calls for are not
/// worth.
#define FEW_ASSETS 4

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
    ng_culling_free(&renderer->culling);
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
    for (ng_brush_pass pass = 0; pass < NG_PASS_COUNT; pass++)
        free(renderer->brushes[pass].items);
    ng_table_free(&renderer->outlines);
    ng_shadows_free(&renderer->shadows);
}

static bool has_holes(void *context, const ng_world *world, const ng_near_wall *wall)
{
    ng_level_meshes *meshes = context;
    const ng_mesh mesh =
        wall->edited != NULL
            ? ng_level_meshes_brush(meshes, &(ng_shown_brush){world, .prop = wall->edited}).mesh
            : meshes->walls.items[wall->index];
    return ng_mesh_has_holes(&meshes->textures, mesh);
}

static void load_level(ng_world_renderer *renderer, const ng_level *level)
{
    ng_level_meshes_load(&renderer->meshes, level, &renderer->surfaces, &renderer->assets);
    renderer->culling.holes = (ng_hole_finder){has_holes, &renderer->meshes};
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
}

static void order_assets(ng_world_renderer *renderer, const ng_frame *frame)
{
    if (renderer->assets.fetcher == NULL)
        return;
    const ng_asset_progress progress = ng_asset_fetcher_progress(renderer->assets.fetcher);
    const bool awaits_many = progress.wanted > progress.arrived + progress.missing + FEW_ASSETS;
    if (renderer->ordered_at == 0 || (awaits_many && ng_clock_now() - renderer->ordered_at > ORDER_PERIOD)) {
        renderer->ordered_at = ng_clock_now();
        ng_order_assets(&renderer->meshes, &renderer->models, &renderer->culling, frame);
    }
}

static double grid_step(const ng_frame *frame)
{
    const double snap = (double)frame->controls.input.tool.snap.distance / NG_STEPS_PER_UNIT;
    return snap > 0 ? snap : USUAL_GRID;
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
    const ng_brush_draw brushes = {
        frame,           &renderer->surfaces, &renderer->meshes, &renderer->culling, renderer->brushes,
        grid_step(frame)};
    ng_brush_draw_opaque(&brushes);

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
    ng_brush_draw_see_through(&brushes);
    ng_brush_highlights_draw(&brushes, &renderer->outlines);
    ng_prop_draw_see_through(&props, frame);
    ng_edited_meshes_end_frame(&renderer->meshes.edited, frame->world);
}
