#include "shared/export/glb_faces.h"

#include "shared/export/glb_nodes.h"
#include "shared/map/compile/map_reader.h"
#include "shared/map/parse/face_style.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/world/world_brushes.h"

#define LIQUID_ALPHA 153

/// A hull on its way into a mesh.
typedef struct placed_hull {
    const ng_hull *hull;
    ng_affine place; // from the hull to the mesh
    ng_matter matter;
    bool is_sheet; // a triangle of a patch or a displacement, which is its first side
    uint16_t joint;
} placed_hull;

ng_glb_faces ng_glb_faces_make(const ng_world *world, ng_glb_meshes *meshes)
{
    const ng_level *level = world->level;
    ng_map map = *ng_level_kept_map(level, false);
    map.keys = level->keys.keys;
    return (ng_glb_faces){world, meshes, ng_face_looks_make(&map),
                          ng_face_looks_make(ng_level_kept_map(level, true)),
                          ng_materials_make(ng_level_kept_map(level, false))};
}

void ng_glb_faces_free(ng_glb_faces *faces)
{
    ng_face_looks_free(&faces->of_map);
    ng_face_looks_free(&faces->of_carried);
    ng_materials_free(&faces->materials);
}

/// As in the editor, a sky shows only if it has its image.
static bool is_shown(ng_glb_faces *faces, ng_matter matter, const ng_face_look *look, ng_text texture)
{
    if (look->is_sky)
        return ng_glb_texture_named(&faces->meshes->materials, texture).index != NG_GLB_NONE;
    if (matter != NG_MATTER_SOLID && matter != NG_MATTER_LIQUID)
        return false;
    const ng_map_face by_name = {.texture = texture};
    if (ng_faces_substance(&faces->materials, &by_name, 1) == NG_SUBSTANCE_LIQUID)
        return !ng_text_ends_with(texture, "skip");
    return look->is_visible ||
           (matter == NG_MATTER_LIQUID && ng_face_is_visible(&faces->materials, &by_name));
}

static ng_glb_look look_of(const placed_hull *placed, ng_text name, ng_glb_texture texture, uint32_t tint)
{
    const uint32_t colour = texture.index != NG_GLB_NONE ? 0xFFFFFF : tint;
    const bool is_liquid = placed->matter == NG_MATTER_LIQUID;
    return (ng_glb_look){name.length > 0 ? name : ng_text_of("plain"),
                         texture.index,
                         {(uint8_t)(colour >> 16), (uint8_t)(colour >> 8), (uint8_t)colour,
                          is_liquid ? LIQUID_ALPHA : UINT8_MAX},
                         is_liquid ? NG_ALPHA_BLENDED : texture.alpha_mode,
                         placed->is_sheet};
}

static void add_fan(ng_glb_primitive *primitive, uint32_t corner_count, bool is_mirrored)
{
    const uint32_t first = (uint32_t)primitive->vertices.count - corner_count;
    for (uint32_t i = 2; i < corner_count; i++) {
        NG_PUSH(primitive->corners, first);
        NG_PUSH(primitive->corners, first + i - !is_mirrored);
        NG_PUSH(primitive->corners, first + i - is_mirrored);
    }
}

/// The look is in the hull's coordinates.
static void add_face(ng_glb_faces *faces, const placed_hull *placed, uint32_t index, ng_face_look look,
                     ng_text name, uint32_t tint)
{
    const ng_face face = placed->hull->faces[index];
    const ng_dvec normal = placed->hull->sides[index].plane.normal;
    if (face.corner_count < 3 || !is_shown(faces, placed->matter, &look, name))
        return;
    if (look.form == NG_ALIGNMENT_UNREADABLE || !ng_alignment_is_sound(&look.alignment))
        look =
            (ng_face_look){.form = NG_ALIGNMENT_IN_TEXELS,
                           .alignment = ng_alignment_from_classic((const double[]){0, 0, 0, 1, 1}, normal)};
    const ng_glb_texture texture = ng_glb_texture_named(&faces->meshes->materials, name);
    const ng_glb_look material = look_of(placed, name, texture, tint);
    const double size[] = {texture.width, texture.height};
    ng_glb_primitive *primitive = ng_glb_primitive_for(faces->meshes, &material, false);
    for (uint32_t i = 0; i < face.corner_count; i++) {
        const ng_dvec corner = ng_hull_corner(placed->hull, face, i);
        ng_glb_vertex vertex = ng_glb_vertex_at(ng_affine_point(&placed->place, corner),
                                                ng_gradient_in_world(&placed->place.linear, normal));
        for (int axis = 0; axis < 2 && primitive->has_uvs; axis++)
            vertex.uv[axis] = (float)(ng_alignment_coordinate(&look.alignment, axis, corner) /
                                      (look.form == NG_ALIGNMENT_IN_TEXELS ? size[axis] : 1));
        vertex.joints[0] = placed->joint;
        vertex.weights[0] = 1;
        NG_PUSH(primitive->vertices, vertex);
    }
    add_fan(primitive, face.corner_count, ng_basis_volume(&placed->place.linear) < 0);
}

static ng_text texture_of(char *const *textures, const ng_face_look *look)
{
    return ng_text_of(look->texture != 0 ? textures[look->texture - 1] : "");
}

static void add_map_hull(ng_glb_faces *faces, const placed_hull *placed, const ng_face_looks *looks)
{
    for (uint32_t i = 0; i < (placed->is_sheet ? 1 : placed->hull->side_count); i++) {
        const ng_side *side = &placed->hull->sides[i];
        const ng_face_look look = ng_face_looks_get(looks, side->tag);
        add_face(faces, placed, i, look, texture_of(looks->textures.items, &look), side->colour);
    }
}

/// For a brush with faces of its own, whose hull is at `origin` in the world.
static void add_edited_hull(ng_glb_faces *faces, const placed_hull *placed, const ng_prop *brush,
                            ng_dvec origin)
{
    ng_brush_faces own = {0};
    ng_brush_read(faces->world->level, &faces->world->blobs, brush, &own);
    for (uint32_t i = 0; i < own.count; i++) {
        const ng_face_style *style = &own.items[i].style;
        const ng_map_face written = ng_face_of_style(style);
        const ng_face_look look = {0, style->form, ng_alignment_about(style->alignment, origin),
                                   ng_face_is_visible(&faces->materials, &written),
                                   ng_face_is_sky(&faces->materials, &written)};
        add_face(faces, placed, i, look, style->texture,
                 ng_texture_colour(&faces->materials, style->texture));
    }
    free(own.items);
}

/// A wall that can be walked through looks like any other.
static ng_matter apparent_matter(const ng_world *world, const ng_prop *brush, ng_matter matter)
{
    const ng_prop *entity = ng_world_entity_of(world, brush);
    return matter == NG_MATTER_TRIGGER && entity != NULL &&
                   ng_text_contains(ng_prop_class(world->level, &world->blobs, entity), "illusionary")
               ? NG_MATTER_SOLID
               : matter;
}

void ng_glb_add_brush(ng_glb_faces *faces, const ng_prop *brush, const ng_affine *frame)
{
    const ng_level *level = faces->world->level;
    const ng_brush_shape shape = ng_world_brush_shape(faces->world, brush);
    const ng_affine in_world = {shape.is_turned ? shape.turn : ng_basis_identity(), .to = shape.origin};
    const bool is_carried = ng_level_solid(level, brush->entity)->entity > level->keys.map_entity_count;
    placed_hull placed = {.place = ng_glb_relative(frame, &in_world),
                          .matter = apparent_matter(faces->world, brush, shape.matter),
                          .is_sheet = shape.own == NULL && ng_brush_is_curved(level, brush)};
    for (uint32_t i = 0; i < ng_brush_hull_count(&shape) && placed.matter != NG_MATTER_TRIGGER; i++) {
        placed.hull = ng_brush_body(level, &shape, i).hull;
        if (shape.own != NULL)
            add_edited_hull(faces, &placed, brush, shape.origin);
        else
            add_map_hull(faces, &placed, is_carried ? &faces->of_carried : &faces->of_map);
    }
}

void ng_glb_add_kind_hull(ng_glb_faces *faces, const ng_hull *hull, ng_dvec origin, uint16_t joint)
{
    const ng_level *level = faces->world->level;
    const placed_hull placed = {hull, ng_affine_move(ng_scale(origin, -1)), .joint = joint};
    for (uint32_t i = 0; i < hull->side_count; i++) {
        ng_face_look look = ng_level_kind_face(level, hull->sides[i].tag);
        const ng_text texture = texture_of(level->textures.items, &look);
        look.is_visible = ng_face_is_visible(&faces->materials, &(ng_map_face){.texture = texture});
        add_face(faces, &placed, i, look, texture, hull->sides[i].colour);
    }
}
