#include "client/render/brush_draw.h"

#include "client/render/canvas/depth.h"
#include "shared/math/glm.h"
#include "shared/sim/keys/entity_list.h"

#define LIQUID_OPACITY 0.6F
#define TOOL_OPACITY 0.2F

/// In steps of the depth buffer: enough to be in front of any face in the same plane, whatever its rank.
#define TOOL_NUDGE (NG_RANK_NUDGE / 2 * (1 << 24) + 8)

/// Quake's five numbers cannot hold a sheared texture, which a turn or a scaling may call for. Up to this
/// many brushes show what they will get instead.
#define MOST_REFITTED 64

static bool carries_textures(const ng_shown_drag *shown)
{
    const ng_brush_drag *drag = &shown->drag;
    return drag->type == NG_GRAB_WHOLE && drag->locks &&
           (shown->world->level->texturing.syntax != NG_TEXTURES_CLASSIC ||
            shown->held.count > MOST_REFITTED || ng_affine_only_moves(&drag->affine));
}

ng_placed_brush ng_brush_draw_place(const ng_brush_draw *draw, ng_shown_brush brush)
{
    const ng_affine *drag =
        brush.drag != NULL && carries_textures(brush.drag) ? &brush.drag->drag.affine : NULL;
    brush.drag = drag != NULL ? NULL : brush.drag;
    return (ng_placed_brush){ng_level_meshes_brush(draw->meshes, &brush), drag};
}

/// A drag turns, or else stretches along the world's axes.
static ng_instance instance_for(const ng_camera *camera, const ng_affine *drag, ng_instance look)
{
    const ng_affine affine = drag != NULL ? *drag : ng_affine_move(ng_dv(0, 0, 0));
    mat3s turn;
    for (int i = 0; i < 3; i++) {
        turn.col[i] = ng_narrow(ng_normalize(affine.linear.axis[i]));
        look.growth.raw[i] = (float)(ng_length(affine.linear.axis[i]) - 1);
    }
    glm_mat3_quat(turn.raw, look.rotation.raw);
    look.from_eye = ng_narrow(ng_sub(ng_affine_point(&affine, ng_dv(0, 0, 0)), camera->eye));
    return look;
}

void ng_brush_draw_all(const ng_brush_draw *draw, const ng_placed_brushes *brushes, ng_instance look,
                       ng_mesh_style style)
{
    ng_face_textures *textures = &draw->meshes->textures;
    NG_EACH (const ng_placed_brush, brush, *brushes) {
        (style == NG_MESH_PLAIN ? ng_mesh_batch_plain : ng_mesh_batch)(textures, brush->made.mesh);
        if (brush + 1 < brushes->items + brushes->count && brush[1].drag == brush->drag)
            continue;
        const ng_instance instance = instance_for(&draw->frame->camera, brush->drag, look);
        ng_mesh_draw_batches(textures, draw->surfaces, &instance, style == NG_MESH_BACKDROP);
    }
}

/// Empty for a brush of the world.
static ng_text class_of(const ng_world *world, const ng_prop *brush)
{
    const ng_prop *entity = ng_world_entity_of(world, brush);
    return entity != NULL ? ng_prop_class(world->level, &world->blobs, entity) : ng_text_of("");
}

static ng_brush_pass pass_of_trigger(const ng_brush_draw *draw, const ng_prop *brush, ng_mesh mesh)
{
    const ng_text name = class_of(draw->frame->world, brush);
    if (ng_text_contains(name, "illusionary") && ng_mesh_has_images(&draw->meshes->textures, mesh))
        return NG_PASS_OPAQUE;
    return ng_text_starts_with(name, "trigger") ? NG_PASS_TRIGGER : NG_PASS_OTHER_TOOL;
}

/// A sky with no image, like any other invisible barrier, shows only to the brush tool, which can pick it.
static void queue_clip(const ng_brush_draw *draw, const ng_prop *brush, ng_placed_brush placed)
{
    const ng_frame *frame = draw->frame;
    const bool shows_sky = ng_mesh_has_images(&draw->meshes->textures, placed.made.mesh);
    const bool is_sky = placed.made.mesh.run_count > 0;
    if (shows_sky && frame->camera.zoom == 0)
        NG_PUSH(draw->passes[NG_PASS_SKY], placed);
    if (placed.made.has_clip_texture || (!is_sky && ng_world_entity_of(frame->world, brush) != NULL))
        NG_PUSH(draw->passes[NG_PASS_CLIP], placed);
    else if (!shows_sky && frame->controls.input.tool.mode == NG_TOOL_BRUSH)
        NG_PUSH(draw->passes[NG_PASS_OTHER_TOOL], placed);
}

static void queue_brush(const ng_brush_draw *draw, ng_shown_brush brush)
{
    const ng_placed_brush placed = ng_brush_draw_place(draw, brush);
    if (placed.made.matter == NG_MATTER_SOLID) {
        NG_PUSH(draw->passes[NG_PASS_OPAQUE], placed);
    } else if (placed.made.matter == NG_MATTER_LIQUID) {
        NG_PUSH(draw->passes[NG_PASS_LIQUID], placed);
    } else if (placed.made.matter == NG_MATTER_TRIGGER) {
        const ng_brush_pass pass = pass_of_trigger(draw, brush.prop, placed.made.mesh);
        NG_PUSH(draw->passes[pass], placed);
    } else {
        queue_clip(draw, brush.prop, placed);
    }
}

static void queue_brushes(const ng_brush_draw *draw)
{
    for (ng_brush_pass pass = 0; pass < NG_PASS_COUNT; pass++)
        draw->passes[pass].count = 0;
    NG_EACH (const ng_near_wall, wall, draw->culling->walls)
        NG_PUSH(draw->passes[NG_PASS_OPAQUE],
                (ng_placed_brush){.made.mesh = draw->meshes->walls.items[wall->index]});
    NG_EACH (const ng_shown_brush, brush, draw->culling->brushes)
        queue_brush(draw, *brush);
    NG_EACH (const ng_shown_brush, piece, draw->culling->dragged.extrusions)
        if (ng_brush_drag_is_outward(&piece->drag->drag)) // or else it is a part of its brush
            queue_brush(draw, *piece);
}

static void begin_with_grid(const ng_brush_draw *draw)
{
    ng_surfaces_begin(draw->surfaces, &draw->frame->camera, draw->grid);
    draw->surfaces->marks_brushes = draw->frame->controls.input.tool.mode == NG_TOOL_BRUSH;
}

/// Sky brushes hide nothing, so that a map can be looked into from outside.
void ng_brush_draw_opaque(const ng_brush_draw *draw)
{
    queue_brushes(draw);
    begin_with_grid(draw);
    ng_brush_draw_all(draw, &draw->passes[NG_PASS_OPAQUE], (ng_instance){.opacity = 1}, NG_MESH_TEXTURED);
    ng_brush_draw_all(draw, &draw->passes[NG_PASS_SKY], (ng_instance){.opacity = 1}, NG_MESH_BACKDROP);
}

void ng_bring_forward(bool is_on)
{
    (is_on ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, (float)-TOOL_NUDGE);
}

void ng_brush_draw_see_through(const ng_brush_draw *draw)
{
    static const uint32_t colours[NG_PASS_COUNT] = {
        [NG_PASS_CLIP] = 0xC060D8, [NG_PASS_TRIGGER] = 0xF29A2E, [NG_PASS_OTHER_TOOL] = 0x9FB4C0};
    begin_with_grid(draw);
    ng_brush_draw_all(draw, &draw->passes[NG_PASS_LIQUID], (ng_instance){.opacity = LIQUID_OPACITY},
                      NG_MESH_TEXTURED);
    if (draw->frame->state->hides_tool_brushes)
        return;
    ng_surfaces_begin(draw->surfaces, &draw->frame->camera, 0);
    ng_bring_forward(true); // they are often flush with a wall
    for (ng_brush_pass pass = NG_PASS_CLIP; pass < NG_PASS_COUNT; pass++) {
        const ng_instance look = {.tint = ng_rgba(colours[pass], 1),
                                  .outline = ng_rgba(colours[pass], 0.55),
                                  .opacity = TOOL_OPACITY};
        ng_brush_draw_all(draw, &draw->passes[pass], look, NG_MESH_PLAIN);
    }
    ng_bring_forward(false);
}
