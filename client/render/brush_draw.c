#include "client/render/brush_draw.h"

#include "client/render/canvas/depth.h"
#include "shared/math/glm.h"
#include "shared/sim/keys/entity_list.h"

#define TOOL_OPACITY 0.2F
#define HIGHLIGHTED_TOOL_OPACITY 0.42F

/// In steps of the depth buffer: enough to be in front of any face in the same plane, whatever its rank.
#define TOOL_NUDGE (NG_RANK_NUDGE / 2 * (1 << 24) + 8)

typedef enum tool {
    CLIP,
    TRIGGER,
    OTHER_TOOL,
    TOOL_COUNT
} tool;

static const uint32_t tool_colours[TOOL_COUNT] = {0xC060D8, 0xF29A2E, 0x9FB4C0};

static bool is_hovered(const ng_frame *frame, ng_id id)
{
    return frame->hover.handle == NG_HANDLE_NONE && ng_id_equal(frame->hover.prop, id);
}

static bool is_highlighted(const ng_brush_draw *draw, ng_id id)
{
    return is_hovered(draw->frame, id) || ng_table_find(draw->outlines, ng_id_key(id)) != NULL;
}

static bool is_static(const ng_brush_draw *draw, ng_id id)
{
    const ng_world *world = draw->frame->world;
    return ng_level_original(world->level, id) != NULL && !ng_world_masks(world, id.serial) &&
           !is_highlighted(draw, id) && !ng_scene_is_smoothing(draw->frame->scene, id);
}

bool ng_brush_draw_is_static(const ng_brush_draw *draw, const ng_brush *brush)
{
    return !ng_world_masks(draw->frame->world, brush->solid);
}

static ng_instance instance_of(const ng_brush_draw *draw, const ng_prop *prop)
{
    const ng_frame *frame = draw->frame;
    const ng_shown_pose pose = ng_scene_prop_pose(frame->scene, prop);
    const uint32_t *selected = ng_table_find(draw->outlines, ng_id_key(prop->id));
    const ng_basis turn = ng_rotation_basis(ng_rotation_from(pose.rotation));
    const ng_dvec in_map =
        ng_point_vector(ng_level_shape(frame->world->level, prop->entity)->original->pose.position);
    const ng_dvec origin = ng_sub(pose.position, ng_to_world(&turn, in_map));
    ng_instance instance = {ng_narrow(ng_sub(origin, frame->camera.eye)),
                            ng_rotation_quaternion(ng_rotation_from(pose.rotation)), .opacity = 1};
    if (prop->holder != 0 || selected != NULL)
        instance.outline = ng_rgba(prop->holder != 0 ? ng_player_colour(prop->holder) : *selected, 1);
    if (is_hovered(frame, prop->id))
        instance.tint = ng_rgba(0xFFFFFF, 0.22);
    return instance;
}

static const ng_shape_meshes *meshes_of(const ng_brush_draw *draw, const ng_prop *prop)
{
    return &draw->meshes->shapes.items[prop->entity - 1];
}

void ng_brush_draw_opaque(const ng_brush_draw *draw)
{
    ng_face_textures *textures = &draw->meshes->textures;
    ng_surfaces_begin(draw->surfaces, &draw->frame->camera, 0);
    NG_EACH (const ng_prop *const, prop, draw->culling->brush_entities) {
        const ng_shape_meshes *meshes = meshes_of(draw, *prop);
        const ng_mesh illusions =
            ng_mesh_has_images(textures, meshes->illusions) ? meshes->illusions : (ng_mesh){0};
        if (is_static(draw, (*prop)->id)) {
            ng_mesh_batch(textures, illusions);
            continue;
        }
        const ng_instance instance = instance_of(draw, *prop);
        ng_mesh_draw(textures, draw->surfaces, meshes->solids, &instance, 1);
        ng_mesh_draw(textures, draw->surfaces, illusions, &instance, 1);
    }
}

static ng_instance as_tool(ng_instance instance, uint32_t colour, bool is_highlighted)
{
    instance.tint = ng_rgba(colour, 1);
    instance.outline =
        instance.outline.alpha > 0 ? instance.outline : ng_rgba(colour, is_highlighted ? 1 : 0.55);
    instance.opacity = is_highlighted ? HIGHLIGHTED_TOOL_OPACITY : TOOL_OPACITY;
    return instance;
}

/// Those of the entity's brushes that are drawn in that tool's colour.
static ng_mesh tool_mesh(const ng_brush_draw *draw, const ng_prop *prop, tool which)
{
    const ng_world *world = draw->frame->world;
    const ng_shape_meshes *meshes = meshes_of(draw, prop);
    if (which == CLIP)
        return meshes->clips;
    if (meshes->triggers.run_count == 0 || ng_mesh_has_images(&draw->meshes->textures, meshes->illusions))
        return (ng_mesh){0};
    const bool is_trigger = ng_text_starts_with(ng_prop_class(world->level, &world->blobs, prop), "trigger");
    return is_trigger == (which == TRIGGER) ? meshes->triggers : (ng_mesh){0};
}

static void draw_entity(const ng_brush_draw *draw, const ng_prop *prop)
{
    ng_instance instance = instance_of(draw, prop);
    instance.opacity = NG_LIQUID_OPACITY;
    ng_mesh_draw(&draw->meshes->textures, draw->surfaces, meshes_of(draw, prop)->liquids, &instance, 1);
    const bool is_lit = is_highlighted(draw, prop->id);
    for (tool which = 0; which < TOOL_COUNT && (is_lit || !draw->frame->state->hides_tool_brushes); which++) {
        const ng_instance look = as_tool(instance, tool_colours[which], is_lit);
        ng_mesh_draw_plain(draw->surfaces, tool_mesh(draw, prop, which), &look, 1);
    }
}

/// All that are where the map has them, in one call.
static void draw_static_tools(const ng_brush_draw *draw, tool which)
{
    ng_face_textures *textures = &draw->meshes->textures;
    for (size_t i = 0; i < draw->culling->clips.count && which == CLIP; i++)
        ng_mesh_batch_plain(textures, draw->meshes->clips.items[draw->culling->clips.items[i]]);
    NG_EACH (const ng_prop *const, prop, draw->culling->brush_entities) {
        const ng_mesh mesh = tool_mesh(draw, *prop, which);
        if (mesh.run_count > 0 && is_static(draw, (*prop)->id))
            ng_mesh_batch_plain(textures, mesh);
    }
    const ng_instance in_map = {ng_narrow(ng_scale(draw->frame->camera.eye, -1)),
                                .rotation = glms_quat_identity()};
    const ng_instance look = as_tool(in_map, tool_colours[which], false);
    ng_mesh_draw_batches(textures, draw->surfaces, &look, false);
}

void ng_brush_draw_see_through(const ng_brush_draw *draw)
{
    ng_surfaces_begin(draw->surfaces, &draw->frame->camera, 0);
    glEnable(GL_POLYGON_OFFSET_FILL); // they are often flush with a wall
    glPolygonOffset(-1, (float)-TOOL_NUDGE);
    for (tool which = 0; which < TOOL_COUNT && !draw->frame->state->hides_tool_brushes; which++)
        draw_static_tools(draw, which);
    NG_EACH (const ng_prop *const, prop, draw->culling->brush_entities)
        if (!is_static(draw, (*prop)->id))
            draw_entity(draw, *prop);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

void ng_brush_draw_as(const ng_brush_draw *draw, const ng_prop *prop, ng_instance look)
{
    const ng_shape_meshes *meshes = meshes_of(draw, prop);
    const ng_mesh all[] = {meshes->solids, meshes->liquids, meshes->clips, meshes->triggers};
    ng_instance instance = instance_of(draw, prop);
    instance.tint = look.tint;
    instance.outline = look.outline;
    instance.opacity = look.opacity;
    for (size_t i = 0; i < NG_COUNT(all); i++)
        ng_mesh_draw_plain(draw->surfaces, all[i], &instance, 1);
}
