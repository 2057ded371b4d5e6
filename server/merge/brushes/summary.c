#include "server/merge/brushes/summary.h"

#include "shared/base/hash.h"
#include "shared/map/compile/map_reader.h"

#define STEPS_PER_LENGTH 4
#define STEPS_PER_NORMAL 64
#define TEXELS_PER_REPEAT 128

/// It rounds at a number that no whole number of a pose's steps is near.
static uint64_t hash_rounded(uint64_t hash, double steps)
{
    return ng_hash(hash, (uint64_t)(int64_t)floor(ng_clamp(steps, -1e15, 1e15) + 15.0 / 32));
}

static uint64_t hash_vector(uint64_t hash, ng_dvec vector, double steps_per_unit)
{
    for (int i = 0; i < 3; i++)
        hash = hash_rounded(hash, vector.axis[i] * steps_per_unit);
    return hash;
}

/// Sums, since editors reorder faces.
static void add_side(ng_brush_summary *summary, ng_plane plane, ng_text texture)
{
    const uint64_t direction = hash_vector(0, plane.normal, STEPS_PER_NORMAL);
    summary->shape += hash_rounded(direction, ng_plane_height(plane, summary->bounds.low) * STEPS_PER_LENGTH);
    summary->textures += ng_hash(direction, ng_text_hash(texture));
}

static ng_brush_summary summarise_faces(const ng_body *body, const ng_brush_faces *faces)
{
    ng_brush_summary summary = {.bounds = ng_body_bounds(body)};
    for (uint32_t i = 0; i < body->hull->side_count && i < faces->count; i++)
        add_side(&summary, ng_body_plane(body, i), faces->items[i].style.texture);
    return summary;
}

static ng_brush_summary summarise_patch(const ng_map *map, const ng_solid_edit *edit)
{
    const ng_dvec *points = &map->points.items[edit->patch->first_point];
    const size_t count = (size_t)edit->patch->rows * edit->patch->columns;
    ng_brush_summary summary = {ng_bounds_empty(), .textures = ng_text_hash(edit->patch->texture)};
    for (size_t i = 0; i < count; i++)
        summary.bounds = ng_bounds_including(summary.bounds, ng_affine_point(&edit->motion, points[i]));
    for (size_t i = 0; i < count; i++)
        summary.shape =
            hash_vector(summary.shape, ng_sub(ng_affine_point(&edit->motion, points[i]), summary.bounds.low),
                        STEPS_PER_LENGTH);
    return summary;
}

/// A displacement goes by the brush that it is on.
static ng_brush_summary summarise_curved(const ng_map_version *version, const ng_prop *brush)
{
    ng_solid_edit edit = ng_version_solid(version, brush);
    ng_brush_summary summary = {0};
    if (edit.patch != NULL)
        summary = summarise_patch(version->map, &edit);
    else if (edit.hull != NULL)
        summary = summarise_faces(&(ng_body){.hull = edit.hull}, &edit.now);
    summary.shape = ng_hash(summary.shape, edit.patch != NULL);
    summary.is_curved = true;
    ng_solid_edit_free(&edit);
    return summary;
}

/// Most of a map is summarised here, so it reads no text.
static ng_brush_summary summarise_solid(const ng_level *level, uint32_t solid, const ng_body *body)
{
    const ng_map *map = ng_level_kept_map(level, solid > level->map_solid_count);
    ng_brush_summary summary = {.bounds = ng_body_bounds(body)};
    for (uint32_t i = 0; i < body->hull->side_count; i++)
        add_side(&summary, ng_body_plane(body, i), map->faces.items[body->hull->sides[i].tag].texture);
    return summary;
}

static ng_brush_summary summarise_flat(const ng_map_version *version, const ng_prop *brush)
{
    const ng_brush_shape shape = ng_brush_shape_make(version->level, version->blobs, brush);
    if (ng_brush_hull_count(&shape) == 0)
        return (ng_brush_summary){0};
    const ng_body body = ng_brush_body(version->level, &shape, 0);
    if (shape.own == NULL)
        return summarise_solid(version->level, brush->entity, &body);
    ng_brush_faces faces = {0};
    ng_brush_read(version->level, version->blobs, brush, &faces);
    const ng_brush_summary summary = summarise_faces(&body, &faces);
    free(faces.items);
    free(shape.own);
    return summary;
}

ng_brush_summary ng_brush_summarise(const ng_map_version *version, const ng_prop *brush)
{
    ng_brush_summary summary =
        (ng_brush_is_curved(version->level, brush) ? summarise_curved : summarise_flat)(version, brush);
    summary.place = hash_vector(0, summary.bounds.low, STEPS_PER_LENGTH);
    return summary;
}

static uint64_t hash_alignment(const ng_brush_face *face, ng_dvec near)
{
    const ng_alignment *alignment = &face->style.alignment;
    const ng_plane plane = ng_plane_through(face->points);
    const ng_dvec foot = ng_along(near, plane.normal, -ng_plane_height(plane, near));
    const double texels = face->style.form == NG_ALIGNMENT_IN_REPEATS ? TEXELS_PER_REPEAT : 1;
    uint64_t hash = hash_vector(0, plane.normal, STEPS_PER_NORMAL);
    for (int i = 0; i < 2; i++) {
        hash = hash_rounded(hash, ng_alignment_coordinate(alignment, i, foot) * texels);
        hash = hash_vector(hash, ng_cross(alignment->axes[i], plane.normal),
                           STEPS_PER_NORMAL * texels / alignment->scales[i]);
    }
    return hash;
}

void ng_brush_summarise_alignment(const ng_map_version *version, const ng_prop *brush,
                                  ng_brush_summary *summary)
{
    ng_brush_faces faces = {0};
    ng_brush_read(version->level, version->blobs, brush, &faces);
    NG_EACH (const ng_brush_face, face, faces)
        summary->alignment += hash_alignment(face, summary->bounds.low);
    free(faces.items);
}

uint64_t ng_keys_summarise(ng_keys keys)
{
    uint64_t sum = 0;
    NG_EACH (const ng_map_key, key, keys)
        if (key->value.start != NULL && !NG_TEXT_ANY(ng_text_is, key->name, "origin", "id", "mapversion"))
            sum += ng_hash_bytes(ng_text_hash(key->name), key->value.start, key->value.length);
    return sum;
}

const ng_map_brush *ng_version_brush(const ng_map_version *version, uint32_t solid)
{
    const uint32_t number = ng_level_solid(version->level, solid)->entity;
    if (number - 1 >= version->level->keys.map_entity_count)
        return NULL;
    const ng_map_entity *entity = &version->map->entities.items[number - 1];
    const uint32_t index = solid - ng_solid_number(entity, 0);
    return index < entity->brushes.count ? &version->map->brushes.items[entity->brushes.first + index] : NULL;
}
