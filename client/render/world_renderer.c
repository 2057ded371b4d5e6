#include "client/render/world_renderer.h"

#include "client/render/asset_order.h"
#include "client/render/brush_draw.h"
#include "client/render/gizmos/headings.h"
#include "shared/math/glm.h"
#include "shared/os/clock.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/place/ghost.h"

#define USUAL_GRID 16.0
#define THUMBNAIL_DISTANCE 1e5 // for the fetcher: after what is in view, and before what is not
#define ORDER_PERIOD (NG_SECOND / 2)

bool ng_world_renderer_init(ng_world_renderer *renderer, ng_error *error)
{
    renderer->outlines = NG_TABLE_OF(uint32_t);
    renderer->models = ng_prop_models_make(&renderer->assets);
    return ng_surfaces_init(&renderer->surfaces, error) && ng_shadows_init(&renderer->shadows, error);
}

void ng_world_renderer_forget_level(ng_world_renderer *renderer)
{
    ng_level_meshes_free(&renderer->meshes);
    ng_prop_models_free(&renderer->models);
    ng_loaded_assets_free(&renderer->assets);
    renderer->liquids.count = renderer->skies.count = renderer->culling.has_holes.count = 0;
    renderer->arrivals = 0;
    renderer->ordered_at = 0;
    renderer->level = NULL;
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

static ng_instance instance_at(const ng_frame *frame, ng_shown_pose pose)
{
    return (ng_instance){ng_narrow(ng_sub(pose.position, frame->camera.eye)), pose.rotation, .opacity = 1,
                         .growth = ng_narrow(pose.growth)};
}

static void draw_batch(ng_world_renderer *renderer, const ng_frame *frame, float opacity, bool is_backdrop)
{
    ng_instance instance = instance_at(frame, (ng_shown_pose){.rotation = glms_quat_identity()});
    instance.opacity = opacity;
    const double snap = (double)frame->controls.input.tool.snap.distance / NG_STEPS_PER_UNIT;
    ng_surfaces_begin(&renderer->surfaces, &frame->camera, snap > 0 ? snap : USUAL_GRID);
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

static void draw_instances(ng_world_renderer *renderer, ng_instanced_mesh *piece)
{
    ng_mesh_draw(&renderer->meshes.textures, &renderer->surfaces, piece->mesh, piece->instances.items,
                 piece->instances.count);
    piece->instances.count = 0;
}

static void draw_queued(ng_world_renderer *renderer)
{
    NG_EACH (ng_instanced_mesh, piece, renderer->meshes.pieces)
        draw_instances(renderer, piece);
    ng_loaded_assets_draw(&renderer->assets, &renderer->surfaces);
}

static void outline(ng_world_renderer *renderer, ng_ids ids, uint32_t colour)
{
    for (size_t i = 0; i < ids.count; i++)
        *(uint32_t *)ng_table_put(&renderer->outlines, ng_id_key(ids.items[i])) = colour;
}

/// Many players together may have selected far more props than are in view.
static bool may_show_selection(const ng_world_renderer *renderer, const ng_frame *frame,
                               const ng_player *player)
{
    const ng_widget *widget = ng_world_widget(frame->world, player->number);
    const ng_occlusion *occlusion = &renderer->culling.occlusion;
    return widget != NULL && (ng_is_holding(player) || ng_occlusion_shows(occlusion, widget->bounds) ||
                              ng_shadows_may_show(occlusion, widget->bounds));
}

static void queue_players(ng_world_renderer *renderer, const ng_frame *frame)
{
    ng_table_clear(&renderer->outlines);
    for (size_t i = 0; i < frame->world->players.count; i++) {
        const ng_player *player = ng_world_player_at(frame->world, i);
        if (may_show_selection(renderer, frame, player))
            outline(renderer, ng_selection_of(frame->world, player->number),
                    ng_player_colour(player->number));
        ng_avatar avatar;
        if (ng_scene_avatar(frame->scene, player->number, &avatar) &&
            ng_distance(avatar.head.position, frame->camera.eye) > NG_NEAREST_AVATAR) {
            ng_instance instance = instance_at(frame, avatar.head);
            instance.tint = ng_rgba(ng_player_colour(player->number), 0.7);
            NG_PUSH(renderer->meshes.avatar.instances, instance);
        }
    }
    outline(renderer, ng_selection_of(frame->world, frame->self->number),
            ng_player_colour(frame->self->number));
    if (ng_marquee_is_drawn(&frame->self->status)) {
        ng_found_props found;
        ng_find_in_marquee(frame->world, frame->self, &found);
        outline(renderer, (ng_ids){found.ids, found.count}, NG_ACCENT);
    }
}

/// A piece that stays with its prop keeps the shown pose, which is finer than a stored one.
static ng_shown_pose piece_pose(const ng_kind *kind, const ng_prop *prop, ng_shown_pose pose, size_t hull)
{
    if (kind->ops->hull_pose == NULL)
        return pose;
    const ng_prop shown = ng_shown_as_prop(pose, *prop);
    const ng_pose moved = ng_kind_hull_pose(kind, &shown, hull);
    return ng_pose_equal(moved, shown.pose) ? pose : ng_shown_from(moved);
}

/// `look` has the colours and the opacity.
static void queue_hulls(ng_world_renderer *renderer, const ng_frame *frame, const ng_prop *prop,
                        ng_shown_pose pose, ng_instance look)
{
    const ng_kind *kind = ng_prop_kind(renderer->level, prop);
    ng_instanced_mesh *piece =
        &renderer->meshes.pieces.items[renderer->meshes.first_pieces.items[prop->kind]];
    for (size_t hull = 0; hull < kind->hulls.count; hull = ng_kind_piece_end(kind, hull), piece++) {
        ng_instance instance =
            instance_at(frame, ng_heading_box_pose(kind, piece_pose(kind, prop, pose, hull)));
        instance.tint = look.tint;
        instance.outline = look.outline;
        instance.opacity = look.opacity;
        NG_PUSH(piece->instances, instance);
    }
}

/// A model has no edges to outline, so it takes on a little of that colour.
static void queue_shape(ng_world_renderer *renderer, const ng_frame *frame, const ng_prop *prop,
                        ng_shown_pose pose, ng_instance look)
{
    const ng_placed_model model =
        ng_prop_models_place(&renderer->models, frame->world, prop, pose, frame->camera.eye);
    if (model.asset == NULL) {
        queue_hulls(renderer, frame, prop, pose, look);
        return;
    }
    ng_instance instance = instance_at(frame, model.pose);
    instance.tint = look.tint.alpha > 0 ? look.tint
                                        : (ng_colour){look.outline.red, look.outline.green, look.outline.blue,
                                                      look.outline.alpha / 4};
    instance.opacity = look.opacity;
    ng_loaded_assets_queue(&renderer->assets, model.number, instance);
}

/// Culling has allowed every prop the overhang of the largest model.
static bool shows(ng_world_renderer *renderer, const ng_frame *frame, const ng_prop *prop, ng_shown_pose pose)
{
    if (renderer->culling.overhang == 0)
        return true;
    const ng_placed_model model =
        ng_prop_models_place(&renderer->models, frame->world, prop, pose, frame->camera.eye);
    return ng_occlusion_shows(&renderer->culling.occlusion,
                              model.asset != NULL ? ng_placed_model_bounds(&model)
                                                  : ng_shown_bounds(renderer->level, pose, prop));
}

static ng_instance look_of(const ng_world_renderer *renderer, const ng_frame *frame, const ng_prop *prop)
{
    const uint32_t *selected = ng_table_find(&renderer->outlines, ng_id_key(prop->id));
    ng_instance look = {.opacity = 1};
    if (prop->holder != 0 && prop->holder != frame->self->number)
        look.outline = ng_rgba(ng_player_colour(prop->holder), 1);
    else if (selected != NULL)
        look.outline = ng_rgba(*selected, 1);
    if (frame->hover.handle == NG_HANDLE_NONE && ng_id_equal(frame->hover.prop, prop->id))
        look.tint = ng_rgba(0xFFFFFF, 0.22);
    return look;
}

static void queue_prop(ng_world_renderer *renderer, const ng_frame *frame, const ng_prop *prop)
{
    const ng_shown_pose pose = ng_scene_prop_pose(frame->scene, prop);
    if (shows(renderer, frame, prop, pose))
        queue_shape(renderer, frame, prop, pose, look_of(renderer, frame, prop));
}

/// An entity that is drawn as a model shows the edges of its box while it is selected or held.
static void queue_box_edges(ng_world_renderer *renderer, const ng_frame *frame, const ng_prop *prop)
{
    const ng_colour outline = look_of(renderer, frame, prop).outline;
    if (outline.alpha > 0 && ng_kind_is_entity(ng_prop_kind(renderer->level, prop)) &&
        ng_loaded_model(&renderer->assets,
                        ng_prop_models_choose(&renderer->models, frame->world, prop).asset) != NULL)
        queue_hulls(renderer, frame, prop, ng_scene_prop_pose(frame->scene, prop),
                    (ng_instance){.outline = outline});
}

static void queue_shadow(ng_world_renderer *renderer, const ng_frame *frame, const ng_prop *prop)
{
    // Most of a map's entities are lights, whose shadows would only be clutter.
    if (!ng_kind_is_entity(ng_prop_kind(renderer->level, prop)) ||
        ng_table_find(&renderer->outlines, ng_id_key(prop->id)) != NULL)
        ng_shadows_add(&renderer->shadows, frame->world, &renderer->culling.occlusion, prop,
                       ng_scene_prop_pose(frame->scene, prop), 1);
}

/// A carried prop is drawn as its holder's ghost instead.
static bool is_carried(const ng_frame *frame, const ng_prop *prop)
{
    return prop->holder != 0 && ng_is_carrying(ng_world_player(frame->world, prop->holder));
}

static void queue_ghost(ng_world_renderer *renderer, const ng_frame *frame, const ng_player *player)
{
    if (!ng_has_ghost(player))
        return;
    const ng_prop prop = ng_ghost_prop(frame->world, player, player->status.ghost);
    const bool is_own = player->number == frame->self->number;
    const uint32_t colour = ng_player_colour(player->number);
    if (ng_is_carrying(player)) // a faint copy shows where cancelling would put it
        queue_shape(renderer, frame, &prop, ng_shown_from_prop(*ng_world_prop(frame->world, prop.id)),
                    (ng_instance){.outline = ng_rgba(colour, 0.35), .opacity = 0.12F});
    ng_avatar avatar = {.has_ghost = frame->shows_cursor, .ghost = ng_shown_from_prop(prop)};
    if ((!is_own && !ng_scene_avatar(frame->scene, player->number, &avatar)) || !avatar.has_ghost)
        return;
    const bool fits = player->status.ghost.verdict == NG_PLACED;
    queue_shape(renderer, frame, &prop, avatar.ghost,
                (ng_instance){.tint = fits ? ng_rgba(colour, is_own ? 0.2 : 0.75) : ng_rgba(NG_BAD, 1),
                              .outline = ng_rgba(fits ? colour : NG_BAD, 0.9),
                              .opacity = is_own ? 0.6F : 0.4F});
    if (fits && frame->camera.zoom == 0)
        ng_shadows_add(&renderer->shadows, frame->world, &renderer->culling.occlusion, &prop, avatar.ghost,
                       0.5);
}

typedef struct outline_context {
    ng_world_renderer *renderer;
    const ng_frame *frame;
} outline_context;

static void queue_server_outline(void *context, const ng_prop *prop)
{
    const outline_context *o = context;
    if (ng_prop_is_of_brushes(prop))
        return;
    queue_shape(
        o->renderer, o->frame, prop, ng_shown_from_prop(*prop),
        (ng_instance){.tint = ng_rgba(0xFFFFFF, 1), .outline = ng_rgba(0xFFFFFF, 1), .opacity = 0.12F});
}

static void draw_opaque(ng_world_renderer *renderer, const ng_frame *frame)
{
    queue_players(renderer, frame);
    NG_EACH (const ng_prop *, prop, renderer->culling.props)
        if (!is_carried(frame, *prop))
            queue_prop(renderer, frame, *prop);
    NG_EACH (const ng_prop *, prop, renderer->culling.casters)
        if (!is_carried(frame, *prop))
            queue_shadow(renderer, frame, *prop);
    ng_surfaces_begin(&renderer->surfaces, &frame->camera, 0);
    draw_queued(renderer);
    draw_instances(renderer, &renderer->meshes.avatar);
    draw_solids(renderer, frame);
    draw_skies(renderer, frame);
}

static void fade(ng_instances *ghosts)
{
    NG_EACH (ng_instance, ghost, *ghosts) {
        ghost->opacity /= 5;
        ghost->outline.alpha /= 4;
    }
}

/// A ghost that is hidden, as a refused one often is, still shows faintly through what hides it.
static void draw_ghosts(ng_world_renderer *renderer, const ng_frame *frame)
{
    ng_surfaces_begin(&renderer->surfaces, &frame->camera, 0);
    NG_EACH (ng_instanced_mesh, piece, renderer->meshes.pieces) {
        ng_mesh_draw(&renderer->meshes.textures, &renderer->surfaces, piece->mesh, piece->instances.items,
                     piece->instances.count);
        fade(&piece->instances);
    }
    NG_EACH (const ng_asset_number, number, renderer->assets.queued) {
        ng_loaded_model_draw(&renderer->assets, *number, &renderer->surfaces);
        fade(&renderer->assets.assets.items[*number - 1].instances);
    }
    glDepthFunc(GL_GREATER);
    draw_queued(renderer);
    glDepthFunc(GL_LEQUAL);
}

/// What is hidden of one's own selection shows faintly through what hides it. Culling has left it out.
static void draw_hidden_selection(ng_world_renderer *renderer, const ng_frame *frame)
{
    const ng_ids selection = ng_selection_of(frame->world, frame->self->number);
    if (selection.count == 0 || ng_is_carrying(frame->self))
        return;
    const uint32_t colour = ng_player_colour(frame->self->number);
    const ng_instance look = {
        .tint = ng_rgba(colour, 0.6), .outline = ng_rgba(colour, 0.6), .opacity = 0.16F};
    const ng_brush_draw brushes = brush_draw_of(renderer, frame);
    ng_surfaces_begin(&renderer->surfaces, &frame->camera, 0);
    glDepthFunc(GL_GREATER);
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *prop = ng_world_prop(frame->world, selection.items[i]);
        if (ng_prop_is_brush_entity(prop))
            ng_brush_draw_as(&brushes, prop, look);
        else
            queue_shape(renderer, frame, prop, ng_scene_prop_pose(frame->scene, prop), look);
    }
    draw_queued(renderer);
    glDepthFunc(GL_LEQUAL);
}

static void begin_opaque(void)
{
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
}

void ng_world_renderer_draw_thumbnail(ng_world_renderer *renderer, const ng_world *world, int32_t kind,
                                      double zoom)
{
    // Every kind is shrunk or grown to one size, and turned so that its front is in the light.
    const double radius = 4;
    const ng_asset_number number =
        ng_prop_models_choose(&renderer->models, world,
                              &(ng_prop){.kind = kind, .pose.rotation = NG_NO_ROTATION})
            .asset;
    const ng_loaded_asset *model = ng_loaded_model(&renderer->assets, number);
    const ng_bounds bounds = model != NULL ? model->bounds : renderer->level->kinds.items[kind].bounds;
    if (model == NULL && renderer->assets.fetcher != NULL)
        ng_asset_fetcher_note_distance(renderer->assets.fetcher, number, THUMBNAIL_DISTANCE);
    const float scale = (float)(radius / ng_length(ng_bounds_half(bounds)));
    const ng_camera camera = ng_camera_make((ng_point){0}, ng_view_from(58, -24), 1, 1);
    const ng_rotation facing = ng_view_rotation(ng_view_from(270, 0));
    const ng_basis turn = ng_rotation_basis(facing);
    const ng_dvec centre = ng_scale(camera.basis.axis[0], radius * zoom / NG_CAMERA_SLOPE);
    const ng_instance instance = {
        ng_narrow(ng_along(centre, ng_to_world(&turn, ng_bounds_centre(bounds)), -scale)),
        ng_rotation_quaternion(facing), .opacity = 1, .growth = ng_vec3(scale - 1, scale - 1, scale - 1)};
    begin_opaque();
    ng_surfaces_begin(&renderer->surfaces, &camera, 0);
    const size_t *first = &renderer->meshes.first_pieces.items[kind];
    for (size_t piece = first[0]; piece < first[1] && model == NULL; piece++)
        ng_mesh_draw(&renderer->meshes.textures, &renderer->surfaces,
                     renderer->meshes.pieces.items[piece].mesh, &instance, 1);
    if (model != NULL)
        ng_loaded_assets_queue(&renderer->assets, number, instance);
    ng_loaded_assets_draw(&renderer->assets, &renderer->surfaces);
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
    draw_opaque(renderer, frame);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (size_t i = 0; i < frame->world->players.count; i++)
        queue_ghost(renderer, frame, ng_world_player_at(frame->world, i));
    NG_EACH (const ng_prop *, prop, renderer->culling.props)
        if (renderer->culling.overhang > 0 && !is_carried(frame, *prop))
            queue_box_edges(renderer, frame, *prop);
    ng_server_view_compare(frame->server_view, frame->scene, queue_server_outline,
                           &(outline_context){renderer, frame});
    if (renderer->shadows.queued.count > 0) {
        ng_window_copy_depth(window);
        ng_shadows_draw(&renderer->shadows, &frame->camera, window->frame_depth);
    }
    draw_liquids(renderer, frame);
    draw_ghosts(renderer, frame);
    draw_hidden_selection(renderer, frame);
}
