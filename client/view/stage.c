#include "client/view/stage.h"

bool ng_stage_init(ng_stage *stage, ng_error *error)
{
    stage->outlines = NG_TABLE_OF(uint32_t);
    return ng_surfaces_init(&stage->surfaces, error) && ng_shadows_init(&stage->shadows, error);
}

void ng_stage_free(ng_stage *stage)
{
    NG_EACH (ng_model, kind, stage->kinds)
        free(kind->instances.items);
    free(stage->kinds.items);
    free(stage->avatar.instances.items);
    ng_table_free(&stage->outlines);
    ng_shadows_free(&stage->shadows);
}

/// A camera, whose hood widens in the direction of view.
static void add_avatar(ng_mesh *mesh, ng_surface_vertices *vertices)
{
    const ng_bounds parts[] = {{ng_dv(-14, -4, -4.5), ng_dv(-3, 4, 4.5)},
                               {ng_dv(-3, -2.5, -2), ng_dv(2, 2.5, 2)}};
    for (size_t part = 0; part < NG_COUNT(parts); part++) {
        ng_box_hull box;
        ng_box_hull_init(&box, parts[part]);
        for (ng_side *side = box.sides; side < box.sides + NG_COUNT(box.sides); side++) {
            side->colour = part == 0 ? 0xFFFFFF : 0x202020;
            if (part == 1 && side->plane.normal.x == 0)
                side->plane = (ng_plane){ng_normalize(ng_add(side->plane.normal, ng_dv(-0.4, 0, 0))), 3};
        }
        ng_hull *hull = ng_hull_create(box.sides, NG_COUNT(box.sides));
        ng_mesh_add_hull(mesh, vertices, hull);
        free(hull);
    }
}

static void add_brushes(ng_mesh *mesh, ng_surface_vertices *vertices, const ng_level *level, ng_matter matter)
{
    NG_EACH (const ng_brush, brush, level->brushes)
        if (brush->matter == matter)
            ng_mesh_add_hull(mesh, vertices, brush->hull);
}

static void load_level(ng_stage *stage, const ng_level *level)
{
    ng_surface_vertices vertices = {0};
    add_brushes(&stage->solids, &vertices, level, NG_MATTER_SOLID);
    add_brushes(&stage->liquids, &vertices, level, NG_MATTER_LIQUID);
    add_avatar(&stage->avatar.mesh, &vertices);
    NG_EACH (const ng_kind, kind, level->kinds) {
        ng_model model = {0};
        NG_EACH (ng_hull *const, hull, kind->hulls)
            ng_mesh_add_hull(&model.mesh, &vertices, *hull);
        NG_PUSH(stage->kinds, model);
    }
    ng_surfaces_upload(&stage->surfaces, &vertices);
    free(vertices.items);
    stage->level = level;
}

static ng_instance instance_at(const ng_frame *frame, ng_shown_pose pose)
{
    return (ng_instance){ng_narrow(ng_sub(pose.position, frame->camera.eye)), pose.rotation, .opacity = 1};
}

static void draw_brushes(const ng_stage *stage, const ng_frame *frame, ng_mesh mesh, float opacity)
{
    ng_instance instance = instance_at(frame, (ng_shown_pose){.rotation = glms_quat_identity()});
    instance.opacity = opacity;
    ng_surfaces_begin(&stage->surfaces, &frame->camera, true);
    ng_surfaces_draw(&stage->surfaces, mesh, &instance, 1);
}

static void draw_model(const ng_stage *stage, ng_model *model)
{
    ng_surfaces_draw(&stage->surfaces, model->mesh, model->instances.items, model->instances.count);
    model->instances.count = 0;
}

static void queue_players(ng_stage *stage, const ng_frame *frame)
{
    ng_table_clear(&stage->outlines);
    for (size_t i = 0; i < frame->world->players.count; i++) {
        const ng_player *player = ng_world_player_at(frame->world, i);
        *(uint32_t *)ng_table_put(&stage->outlines, ng_id_key(player->selection)) =
            ng_player_colour(player->number);
        ng_avatar avatar;
        if (ng_scene_avatar(frame->scene, player->number, &avatar) &&
            ng_distance(avatar.head.position, frame->camera.eye) > NG_NEAREST_AVATAR) {
            ng_instance instance = instance_at(frame, avatar.head);
            instance.tint = ng_rgba(ng_player_colour(player->number), 0.7);
            NG_PUSH(stage->avatar.instances, instance);
        }
    }
    *(uint32_t *)ng_table_put(&stage->outlines, ng_id_key(frame->self->selection)) = 0xFFFFFF;
}

static void queue_prop(ng_stage *stage, const ng_frame *frame, const ng_prop *prop)
{
    const ng_shown_pose pose = ng_scene_prop_pose(frame->scene, prop);
    ng_instance instance = instance_at(frame, pose);
    const bool held_by_other = prop->holder != 0 && prop->holder != frame->self->number;
    const uint32_t *outline = ng_table_find(&stage->outlines, ng_id_key(prop->id));
    if (outline != NULL)
        instance.outline = ng_rgba(held_by_other ? ng_player_colour(prop->holder) : *outline, 1);
    if (frame->hover.handle == NG_HANDLE_NONE && ng_id_equal(frame->hover.prop, prop->id))
        instance.tint = ng_rgba(0xFFFFFF, 0.22);
    NG_PUSH(stage->kinds.items[prop->kind].instances, instance);
    ng_shadows_add(&stage->shadows, stage->level, &frame->camera,
                   stage->level->kinds.items[prop->kind].bounds, pose, 1);
}

static void queue_ghost(ng_stage *stage, const ng_frame *frame, const ng_player *player)
{
    const ng_status *status = &player->status;
    const bool is_own = player->number == frame->self->number;
    ng_avatar avatar = {
        .has_ghost = frame->shows_cursor && status->stance.tool.mode == NG_TOOL_PLACE,
        .ghost = ng_shown_from((ng_pose){status->ghost.position, ng_tool_rotation(status->stance.tool)})};
    if ((!is_own && !ng_scene_avatar(frame->scene, player->number, &avatar)) || !avatar.has_ghost)
        return;
    const bool fits = status->ghost.verdict == NG_PLACED;
    const uint32_t colour = is_own ? 0xFFFFFF : ng_player_colour(player->number);
    ng_instance instance = instance_at(frame, avatar.ghost);
    instance.tint = fits ? ng_rgba(colour, is_own ? 0.2 : 0.75) : ng_rgba(NG_BAD, 1);
    instance.outline = ng_rgba(fits ? colour : NG_BAD, 0.9);
    instance.opacity = is_own ? 0.6F : 0.4F;
    const int32_t kind = status->stance.tool.kind;
    NG_PUSH(stage->kinds.items[kind].instances, instance);
    if (fits)
        ng_shadows_add(&stage->shadows, stage->level, &frame->camera, stage->level->kinds.items[kind].bounds,
                       avatar.ghost, 0.5);
}

static void draw_opaque(ng_stage *stage, const ng_frame *frame)
{
    queue_players(stage, frame);
    for (size_t i = 0; i < frame->world->props.count; i++)
        queue_prop(stage, frame, ng_world_prop_at(frame->world, i));
    ng_surfaces_begin(&stage->surfaces, &frame->camera, false);
    NG_EACH (ng_model, kind, stage->kinds)
        draw_model(stage, kind);
    draw_model(stage, &stage->avatar);
    draw_brushes(stage, frame, stage->solids, 1);
}

/// A ghost that is hidden, as a refused one often is, still shows faintly through what hides it.
static void draw_ghosts(ng_stage *stage, const ng_frame *frame)
{
    ng_surfaces_begin(&stage->surfaces, &frame->camera, false);
    NG_EACH (ng_model, kind, stage->kinds) {
        ng_surfaces_draw(&stage->surfaces, kind->mesh, kind->instances.items, kind->instances.count);
        NG_EACH (ng_instance, ghost, kind->instances) {
            ghost->opacity /= 5;
            ghost->outline.alpha /= 4;
        }
        glDepthFunc(GL_GREATER);
        draw_model(stage, kind);
        glDepthFunc(GL_LEQUAL);
    }
}

void ng_stage_clear(void)
{
    const ng_colour haze = ng_rgba(NG_HAZE, 1);
    glClearColor((float)haze.red / 255, (float)haze.green / 255, (float)haze.blue / 255, 1);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void ng_stage_draw(ng_stage *stage, const ng_window *window, const ng_frame *frame)
{
    if (stage->level == NULL)
        load_level(stage, frame->world->level);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LEQUAL);
    draw_opaque(stage, frame);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (size_t i = 0; i < frame->world->players.count; i++)
        queue_ghost(stage, frame, ng_world_player_at(frame->world, i));
    if (stage->shadows.queued.count > 0) {
        ng_window_copy_depth(window);
        ng_shadows_draw(&stage->shadows, &frame->camera, window->frame_depth);
    }
    draw_brushes(stage, frame, stage->liquids, 0.6F);
    draw_ghosts(stage, frame);
}
