#include "client/render/prop_draw.h"

#include "client/render/gizmos/headings.h"
#include "shared/math/glm.h"
#include "shared/sim/edit/marquee.h"
#include "shared/sim/parents/hierarchy.h"
#include "shared/sim/place/ghost.h"

#define THUMBNAIL_DISTANCE 1e5 // for the fetcher: after what is in view, and before what is not

static ng_instance instance_at(const ng_frame *frame, ng_shown_pose pose)
{
    return (ng_instance){ng_narrow(ng_sub(pose.position, frame->camera.eye)), pose.rotation, .opacity = 1,
                         .growth = ng_narrow(pose.growth)};
}

static void draw_instances(const ng_prop_draw *draw, ng_instanced_mesh *piece)
{
    ng_mesh_draw(&draw->meshes->textures, draw->surfaces, piece->mesh, piece->instances.items,
                 piece->instances.count);
    piece->instances.count = 0;
}

static void draw_queued(const ng_prop_draw *draw)
{
    NG_EACH (ng_instanced_mesh, piece, draw->meshes->pieces)
        draw_instances(draw, piece);
    ng_loaded_assets_draw(draw->assets, draw->surfaces);
}

static void outline(const ng_prop_draw *draw, ng_ids ids, uint32_t colour)
{
    for (size_t i = 0; i < ids.count; i++)
        *(uint32_t *)ng_table_put(draw->outlines, ng_id_key(ids.items[i])) = colour;
}

/// Many players together may have selected far more props than are in view.
static bool may_show_selection(const ng_prop_draw *draw, const ng_frame *frame, const ng_player *player)
{
    const ng_widget *widget = ng_world_widget(frame->world, player->number);
    const ng_occlusion *occlusion = &draw->culling->occlusion;
    return widget != NULL && (ng_is_holding(player) || ng_occlusion_shows(occlusion, widget->bounds) ||
                              (widget->has_brushes && ng_occlusion_has_in_view(occlusion, widget->bounds)) ||
                              ng_shadows_may_show(occlusion, widget->bounds));
}

/// Only the heading of a head, which never rolls.
static versors upright(versors head)
{
    return glms_quat_normalize((versors){{0, 0, head.z, head.w}});
}

static void queue_players(const ng_prop_draw *draw, const ng_frame *frame)
{
    ng_table_clear(draw->outlines);
    for (size_t i = 0; i < frame->world->players.count; i++) {
        const ng_player *player = ng_world_player_at(frame->world, i);
        if (may_show_selection(draw, frame, player))
            outline(draw, ng_selection_with_members(frame->world, player->number),
                    ng_player_colour(player->number));
        ng_avatar avatar;
        if (ng_scene_avatar(frame->scene, player->number, &avatar) &&
            ng_distance(avatar.head.position, frame->camera.eye) > NG_NEAREST_AVATAR) {
            ng_instance instance = instance_at(frame, avatar.head);
            instance.tint = ng_rgba(ng_player_colour(player->number), 0.7);
            NG_PUSH(draw->meshes->avatar.instances, instance);
            instance.rotation = upright(avatar.head.rotation);
            if (ng_is_walking(&player->status))
                NG_PUSH(draw->meshes->walker.instances, instance);
        }
    }
    outline(draw, ng_selection_with_members(frame->world, frame->self->number),
            ng_player_colour(frame->self->number));
    if (ng_marquee_is_drawn(&frame->self->status)) {
        ng_found_props found;
        ng_find_in_marquee(frame->world, frame->self, &found);
        outline(draw, (ng_ids){found.ids, found.count}, NG_ACCENT);
    }
}

/// A piece that stays with its prop keeps the shown pose, which is finer than a stored one.
static ng_shown_pose piece_pose(const ng_kind *kind, const ng_prop *prop, ng_shown_pose pose,
                                const ng_bone_frames *bones, size_t hull)
{
    if (kind->ops->hull_pose == NULL && bones == NULL)
        return pose;
    const ng_prop shown = ng_shown_as_prop(pose, *prop);
    const ng_pose moved = bones != NULL ? ng_posed_hull_pose(kind, bones, shown.pose, hull)
                                        : kind->ops->hull_pose(kind, &shown, hull);
    return ng_pose_equal(moved, shown.pose) ? pose : ng_shown_from(moved);
}

/// `look` has the colours and the opacity. `bones` is NULL unless it is posed.
static void queue_hulls(const ng_prop_draw *draw, const ng_frame *frame, const ng_prop *prop,
                        ng_shown_pose pose, const ng_bone_frames *bones, ng_instance look)
{
    const ng_kind *kind = ng_prop_kind(draw->level, prop);
    ng_instanced_mesh *piece = &draw->meshes->pieces.items[draw->meshes->first_pieces.items[prop->kind]];
    for (size_t hull = 0; hull < kind->hulls.count; hull = ng_kind_piece_end(kind, hull), piece++) {
        ng_instance instance =
            instance_at(frame, ng_heading_box_pose(kind, piece_pose(kind, prop, pose, bones, hull)));
        instance.tint = look.tint;
        instance.outline = look.outline;
        instance.opacity = look.opacity;
        NG_PUSH(piece->instances, instance);
    }
}

/// A model has no edges to outline, so it takes on a little of that colour.
static void queue_posed_shape(const ng_prop_draw *draw, const ng_frame *frame, const ng_prop *prop,
                              ng_shown_pose pose, const ng_bone_frames *bones, ng_instance look)
{
    const ng_placed_model model =
        ng_prop_models_place(draw->models, frame->world, prop, pose, frame->camera.eye);
    if (model.asset == NULL) {
        queue_hulls(draw, frame, prop, pose, bones, look);
        return;
    }
    ng_instance instance = instance_at(frame, model.pose);
    instance.tint = look.tint.alpha > 0 ? look.tint
                                        : (ng_colour){look.outline.red, look.outline.green, look.outline.blue,
                                                      look.outline.alpha / 4};
    instance.opacity = look.opacity;
    if (bones != NULL)
        ng_loaded_assets_queue_posed(draw->assets, model.number, instance,
                                     ng_prop_kind(draw->level, prop)->skeleton, bones);
    else
        ng_loaded_assets_queue(draw->assets, model.number, instance);
}

static bool is_posed(const ng_frame *frame, const ng_prop *prop)
{
    const ng_world *world = frame->world;
    return ng_prop_kind(world->level, prop)->skeleton != NULL &&
           (ng_prop_is_posed(world->level, &world->blobs, prop) ||
            ng_scene_is_posing(frame->scene, prop->id));
}

static void queue_shape(const ng_prop_draw *draw, const ng_frame *frame, const ng_prop *prop,
                        ng_shown_pose pose, ng_instance look)
{
    ng_bone_frames bones;
    const bool has_bones = is_posed(frame, prop);
    if (has_bones)
        ng_scene_bone_frames(frame->scene, prop, &bones);
    queue_posed_shape(draw, frame, prop, pose, has_bones ? &bones : NULL, look);
}

/// Culling has allowed every prop the overhang of the largest model.
static bool shows(const ng_prop_draw *draw, const ng_frame *frame, const ng_prop *prop, ng_shown_pose pose)
{
    if (draw->culling->overhang == 0 || is_posed(frame, prop))
        return true;
    const ng_placed_model model =
        ng_prop_models_place(draw->models, frame->world, prop, pose, frame->camera.eye);
    return ng_occlusion_shows(&draw->culling->occlusion,
                              model.asset != NULL
                                  ? ng_placed_model_bounds(&model)
                                  : ng_shown_bounds(draw->level, &frame->world->blobs, pose, prop));
}

static ng_instance look_of(const ng_prop_draw *draw, const ng_frame *frame, const ng_prop *prop)
{
    const uint32_t *selected = ng_table_find(draw->outlines, ng_id_key(prop->id));
    ng_instance look = {.opacity = 1};
    if (prop->holder != 0 && prop->holder != frame->self->number)
        look.outline = ng_rgba(ng_player_colour(prop->holder), 1);
    else if (selected != NULL)
        look.outline = ng_rgba(*selected, 1);
    if (frame->hover.handle == NG_HANDLE_NONE && ng_id_equal(frame->hover.prop, prop->id))
        look.tint = ng_rgba(0xFFFFFF, 0.22);
    return look;
}

static void queue_prop(const ng_prop_draw *draw, const ng_frame *frame, const ng_prop *prop)
{
    const ng_shown_pose pose = ng_scene_prop_pose(frame->scene, prop);
    if (shows(draw, frame, prop, pose))
        queue_shape(draw, frame, prop, pose, look_of(draw, frame, prop));
}

/// An entity that is drawn as a model shows the edges of its box while it is selected or held.
static void queue_box_edges(const ng_prop_draw *draw, const ng_frame *frame, const ng_prop *prop)
{
    const ng_colour outline = look_of(draw, frame, prop).outline;
    if (outline.alpha > 0 && ng_kind_is_entity(ng_prop_kind(draw->level, prop)) &&
        ng_loaded_model(draw->assets, ng_prop_models_choose(draw->models, frame->world, prop).asset) != NULL)
        queue_hulls(draw, frame, prop, ng_scene_prop_pose(frame->scene, prop), NULL,
                    (ng_instance){.outline = outline});
}

static void queue_shadow(const ng_prop_draw *draw, const ng_frame *frame, const ng_prop *prop)
{
    // Most of a map's entities are lights, whose shadows would only be clutter.
    if (!ng_kind_is_entity(ng_prop_kind(draw->level, prop)) ||
        ng_table_find(draw->outlines, ng_id_key(prop->id)) != NULL)
        ng_shadows_add(draw->shadows, frame->world, &draw->culling->occlusion, prop,
                       ng_scene_prop_pose(frame->scene, prop), 1);
}

/// A carried prop is drawn as its holder's ghost instead.
static bool is_carried(const ng_frame *frame, const ng_prop *prop)
{
    return prop->holder != 0 && ng_is_carrying(ng_world_player(frame->world, prop->holder));
}

static void queue_carried_children(const ng_prop_draw *draw, const ng_frame *frame, ng_prop ghost,
                                   ng_instance look)
{
    const ng_ids subtree = ng_world_subtree(frame->world, &ghost.id);
    for (size_t i = 0; i < subtree.count; i++) {
        if (ng_id_equal(subtree.items[i], ghost.id))
            continue;
        const ng_prop child =
            ng_world_follow_ancestor(frame->world, &ghost, ng_world_prop(frame->world, subtree.items[i]));
        queue_shape(draw, frame, &child, ng_shown_from_prop(child), look);
    }
}

static void queue_ghost(const ng_prop_draw *draw, const ng_frame *frame, const ng_player *player)
{
    if (!ng_has_ghost(player))
        return;
    const ng_prop prop = ng_ghost_prop(frame->world, player, player->status.ghost);
    const bool is_own = player->number == frame->self->number;
    const uint32_t colour = ng_player_colour(player->number);
    if (ng_is_carrying(player)) // a faint copy shows where cancelling would put it
        queue_shape(draw, frame, &prop, ng_shown_from_prop(*ng_world_prop(frame->world, prop.id)),
                    (ng_instance){.outline = ng_rgba(colour, 0.35), .opacity = 0.12F});
    ng_avatar avatar = {.has_ghost = frame->shows_cursor, .ghost = ng_shown_from_prop(prop)};
    if ((!is_own && !ng_scene_avatar(frame->scene, player->number, &avatar)) || !avatar.has_ghost)
        return;
    const bool fits = player->status.ghost.verdict == NG_PLACED;
    const ng_instance look = {.tint = fits ? ng_rgba(colour, is_own ? 0.2 : 0.75) : ng_rgba(NG_BAD, 1),
                              .outline = ng_rgba(fits ? colour : NG_BAD, 0.9),
                              .opacity = is_own ? 0.6F : 0.4F};
    queue_shape(draw, frame, &prop, avatar.ghost, look);
    queue_carried_children(draw, frame, ng_shown_as_prop(avatar.ghost, prop), look);
    if (fits && frame->camera.zoom == 0)
        ng_shadows_add(draw->shadows, frame->world, &draw->culling->occlusion, &prop, avatar.ghost, 0.5);
}

typedef struct outline_context {
    const ng_prop_draw *draw;
    const ng_frame *frame;
} outline_context;

static void queue_server_outline(void *context, const ng_prop *prop)
{
    const outline_context *o = context;
    if (ng_prop_is_of_brushes(prop))
        return;
    ng_bone_frames bones;
    const bool has_bones = ng_prop_kind(o->draw->level, prop)->skeleton != NULL;
    if (has_bones)
        ng_prop_bone_frames(o->draw->level, &o->frame->server_view->blobs, prop, &bones);
    queue_posed_shape(
        o->draw, o->frame, prop, ng_shown_from_prop(*prop), has_bones ? &bones : NULL,
        (ng_instance){.tint = ng_rgba(0xFFFFFF, 1), .outline = ng_rgba(0xFFFFFF, 1), .opacity = 0.12F});
}

void ng_prop_draw_opaque(const ng_prop_draw *draw, const ng_frame *frame)
{
    queue_players(draw, frame);
    NG_EACH (const ng_prop *, prop, draw->culling->props)
        if (!is_carried(frame, *prop))
            queue_prop(draw, frame, *prop);
    NG_EACH (const ng_prop *, prop, draw->culling->casters)
        if (!is_carried(frame, *prop))
            queue_shadow(draw, frame, *prop);
    ng_surfaces_begin(draw->surfaces, &frame->camera, 0);
    draw_queued(draw);
    draw_instances(draw, &draw->meshes->avatar);
    draw_instances(draw, &draw->meshes->walker);
}

static void fade(ng_instances *ghosts)
{
    NG_EACH (ng_instance, ghost, *ghosts) {
        ghost->opacity /= 5;
        ghost->outline.alpha /= 4;
    }
}

/// A ghost that is hidden, as a refused one often is, still shows faintly through what hides it.
static void draw_ghosts(const ng_prop_draw *draw, const ng_frame *frame)
{
    ng_surfaces_begin(draw->surfaces, &frame->camera, 0);
    NG_EACH (ng_instanced_mesh, piece, draw->meshes->pieces) {
        ng_mesh_draw(&draw->meshes->textures, draw->surfaces, piece->mesh, piece->instances.items,
                     piece->instances.count);
        fade(&piece->instances);
    }
    NG_EACH (const ng_asset_number, number, draw->assets->queued) {
        ng_loaded_model_draw(draw->assets, *number, draw->surfaces);
        fade(&draw->assets->assets.items[*number - 1].instances);
    }
    glDepthFunc(GL_GREATER);
    draw_queued(draw);
    glDepthFunc(GL_LEQUAL);
}

/// What is hidden of one's own selection shows faintly through what hides it. Culling has left it out.
static void draw_hidden_selection(const ng_prop_draw *draw, const ng_frame *frame)
{
    const ng_ids selection = ng_selection_of(frame->world, frame->self->number);
    if (selection.count == 0 || ng_is_carrying(frame->self))
        return;
    const uint32_t colour = ng_player_colour(frame->self->number);
    const ng_instance look = {
        .tint = ng_rgba(colour, 0.6), .outline = ng_rgba(colour, 0.6), .opacity = 0.16F};
    ng_surfaces_begin(draw->surfaces, &frame->camera, 0);
    glDepthFunc(GL_GREATER);
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *prop = ng_world_prop(frame->world, selection.items[i]);
        if (!ng_prop_is_of_brushes(prop))
            queue_shape(draw, frame, prop, ng_scene_prop_pose(frame->scene, prop), look);
    }
    draw_queued(draw);
    glDepthFunc(GL_LEQUAL);
}

void ng_prop_draw_queue_ghosts(const ng_prop_draw *draw, const ng_frame *frame)
{
    for (size_t i = 0; i < frame->world->players.count; i++)
        queue_ghost(draw, frame, ng_world_player_at(frame->world, i));
    NG_EACH (const ng_prop *, prop, draw->culling->props)
        if (draw->culling->overhang > 0 && !is_carried(frame, *prop))
            queue_box_edges(draw, frame, *prop);
    ng_server_view_compare(frame->server_view, frame->scene, queue_server_outline,
                           &(outline_context){draw, frame});
}

void ng_prop_draw_see_through(const ng_prop_draw *draw, const ng_frame *frame)
{
    draw_ghosts(draw, frame);
    draw_hidden_selection(draw, frame);
}

void ng_prop_draw_thumbnail(const ng_prop_draw *draw, const ng_world *world, int32_t kind, double zoom)
{
    // Every kind is shrunk or grown to one size, and turned so that its front is in the light.
    const double radius = 4;
    const ng_asset_number number =
        ng_prop_models_choose(draw->models, world, &(ng_prop){.kind = kind, .pose.rotation = NG_NO_ROTATION})
            .asset;
    const ng_loaded_asset *model = ng_loaded_model(draw->assets, number);
    const ng_bounds bounds = model != NULL ? model->bounds : draw->level->kinds.items[kind].bounds;
    if (model == NULL && draw->assets->fetcher != NULL)
        ng_asset_fetcher_note_distance(draw->assets->fetcher, number, THUMBNAIL_DISTANCE);
    const float scale = (float)(radius / ng_length(ng_bounds_half(bounds)));
    const ng_camera camera = ng_camera_make((ng_point){0}, ng_view_from(58, -24), 1, 1);
    const ng_rotation facing = ng_view_rotation(ng_view_from(270, 0));
    const ng_basis turn = ng_rotation_basis(facing);
    const ng_dvec centre = ng_scale(camera.basis.axis[0], radius * zoom / NG_CAMERA_SLOPE);
    const ng_instance instance = {
        ng_narrow(ng_along(centre, ng_to_world(&turn, ng_bounds_centre(bounds)), -scale)),
        ng_rotation_quaternion(facing), .opacity = 1, .growth = ng_vec3(scale - 1, scale - 1, scale - 1)};
    ng_surfaces_begin(draw->surfaces, &camera, 0);
    const size_t *first = &draw->meshes->first_pieces.items[kind];
    for (size_t piece = first[0]; piece < first[1] && model == NULL; piece++)
        ng_mesh_draw(&draw->meshes->textures, draw->surfaces, draw->meshes->pieces.items[piece].mesh,
                     &instance, 1);
    if (model != NULL)
        ng_loaded_assets_queue(draw->assets, number, instance);
    ng_loaded_assets_draw(draw->assets, draw->surfaces);
}
