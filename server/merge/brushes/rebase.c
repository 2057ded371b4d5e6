#include "server/merge/brushes/rebase.h"

#include "shared/base/hash.h"
#include "shared/brush/face_points.h"

/// The cosine of the angle within which two faces are taken for one.
#define SAME_FACING 0.9999

static ng_basis turn_of(const ng_brush_shape *shape)
{
    return shape->is_turned ? shape->turn : ng_basis_identity();
}

/// What takes one state of a curved brush to another.
static ng_affine motion_between(const ng_map_version *from, const ng_prop *a, const ng_prop *b)
{
    const ng_brush_shape shapes[] = {ng_brush_shape_make(from->level, from->blobs, a),
                                     ng_brush_shape_make(from->level, from->blobs, b)};
    const ng_basis turns[] = {turn_of(&shapes[0]), turn_of(&shapes[1])};
    ng_affine motion = {.from = shapes[0].origin, .to = shapes[1].origin};
    for (int i = 0; i < 3; i++)
        motion.linear.axis[i] =
            ng_tidy_point(ng_to_world(&turns[1], ng_to_local(&turns[0], ng_unit_axis(i))));
    return motion;
}

/// The number of the face that points that way; or 0.
static uint32_t source_facing(const ng_brush_faces *faces, const ng_brush_face *face)
{
    const ng_dvec normal = ng_plane_through(face->points).normal;
    uint32_t found = 0;
    double nearest = SAME_FACING;
    NG_EACH (const ng_brush_face, other, *faces) {
        const double facing = ng_dot(ng_plane_through(other->points).normal, normal);
        found = facing > nearest ? other->source : found;
        nearest = ng_max(nearest, facing);
    }
    return found;
}

/// The face may have been turned since its solid was taken, so it is looked for as it was then.
static const ng_brush_face *face_at_origin(const ng_brush_faces *at_origin, const ng_brush_face *face)
{
    NG_EACH (const ng_brush_face, other, *at_origin)
        if (face->source != 0 && other->source == face->source)
            return other;
    return face;
}

/// No two faces get the same source.
static void renumber_sources(const ng_brush_history *history, const ng_tracked_brush *source,
                             ng_brush_faces *faces)
{
    ng_brush_faces at_origin = {0};
    ng_brush_faces in_map = {0};
    bool is_taken[NG_HULL_MAX_SIDES + 1] = {false};
    if (source != NULL) {
        ng_brush_read(history->from.level, history->from.blobs, &source->origin->prop, &at_origin);
        ng_brush_read(history->to.level, NULL, history->solids[source->match].original, &in_map);
    }
    NG_EACH (ng_brush_face, face, *faces) {
        const uint32_t number = source_facing(&in_map, face_at_origin(&at_origin, face));
        face->source = is_taken[number] ? 0 : number;
        is_taken[number] = true;
    }
    free(at_origin.items);
    free(in_map.items);
}

static void convert_faces(ng_texturing rules, ng_brush_faces *faces)
{
    ng_hull *hull = ng_faces_trim(faces);
    for (uint32_t i = 0; hull != NULL && i < faces->count; i++)
        ng_face_convert(rules, &faces->items[i], ng_face_centre(&(ng_body){.hull = hull}, i));
    free(hull);
}

/// 0 if no brush can have them.
static ng_blob_id store_faces(const ng_brush_history *history, const ng_tracked_brush *source,
                              const ng_prop *old)
{
    ng_brush_faces faces = {0};
    ng_prop stored = {.pose = old->pose};
    ng_brush_read(history->from.level, history->from.blobs, old, &faces);
    if (history->from.map->dialect != history->to.map->dialect) // which changes nothing that both can store
        convert_faces(history->to.level->texturing, &faces);
    renumber_sources(history, source, &faces);
    ng_brush_restyle(history->to.blobs, &stored, &faces);
    free(faces.items);
    return stored.data;
}

static bool give_shape(const ng_brush_history *history, ng_table *known, const ng_tracked_brush *source,
                       const ng_prop *old, ng_prop *brush)
{
    const ng_map_version *to = &history->to;
    const ng_prop *origin = source != NULL ? &source->origin->prop : NULL;
    if (source != NULL && source->is_same && ng_brushes_have_same_shape(to->blobs, old, origin)) {
        brush->pose.position = ng_point_from(
            ng_add(ng_point_vector(history->solids[source->match].original->pose.position),
                   ng_sub(ng_point_vector(old->pose.position), ng_point_vector(origin->pose.position))));
        return true;
    }
    if (!ng_brush_is_curved(history->from.level, old)) {
        ng_blob_id *data =
            ng_table_put(known, ng_hash(ng_hash(ng_hash(0, old->data), old->entity), brush->entity));
        brush->data = *data = *data != 0 ? *data : store_faces(history, source, old);
        return brush->data != 0;
    }
    if (source == NULL)
        return false;
    const ng_affine motion = motion_between(&history->from, origin, old);
    brush->pose = history->solids[source->match].original->pose;
    return ng_brush_transform(to->level, to->blobs, brush, &motion, true) == NG_REFUSED_NOTHING;
}

bool ng_brush_rebase(const ng_brush_history *history, ng_table *known, const ng_tracked_brush *source,
                     ng_prop *brush)
{
    const ng_map_version *to = &history->to;
    ng_prop rebased = *brush;
    rebased.entity = source != NULL ? source->match : 0;
    rebased.data = 0;
    if (!give_shape(history, known, source, brush, &rebased) ||
        ng_brush_set_matter(to->level, to->blobs, &rebased,
                            ng_brush_matter(history->from.level, to->blobs, brush)) != NG_REFUSED_NOTHING)
        return false;
    *brush = rebased;
    return true;
}
