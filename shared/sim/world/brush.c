#include "shared/sim/world/brush.h"

#include "shared/brush/faces_codec.h"
#include "shared/brush/reshape.h"
#include "shared/math/validate.h"

#include <stdlib.h>

#define FACES ng_text_of("faces")
#define MATTER ng_text_of("matter")
#define TURN ng_text_of("turn")

#define LONGEST_TURN 128 // bytes

/// Of a curved brush: its solid's points are turned, and then put at its position plus the offset.
typedef struct turn {
    ng_basis axes;
    ng_dvec offset;
} turn;

static bool stream_brush_turn(ng_stream *s, turn *t)
{
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            ng_stream_exact(s, &t->axes.axis[i].axis[j]);
        ng_stream_exact(s, &t->offset.axis[i]);
    }
    return ng_stream_finish(s) && ng_basis_is_valid(&t->axes);
}

static bool read_turn(ng_text bytes, turn *t)
{
    ng_stream s = ng_stream_reader((const uint8_t *)bytes.start, bytes.length);
    *t = (turn){0};
    return bytes.start != NULL && stream_brush_turn(&s, t);
}

/// Round the origin. NULL unless every face is a side of it.
static ng_hull *hull_of(ng_text bytes)
{
    ng_brush_faces faces = {0};
    ng_hull *hull = ng_faces_decode(bytes, ng_dv(0, 0, 0), &faces) ? ng_faces_hull(&faces) : NULL;
    if (hull != NULL && hull->side_count != faces.count) {
        ng_free(hull);
        hull = NULL;
    }
    ng_free(faces.items);
    return hull;
}

bool ng_is_brush_part(ng_blob_part part)
{
    turn unused;
    if (ng_blob_values_equal(part.name, MATTER))
        return part.value.length == 1 && (uint8_t)part.value.start[0] <= NG_MATTER_TRIGGER;
    if (ng_blob_values_equal(part.name, TURN))
        return read_turn(part.value, &unused);
    ng_hull *hull = ng_blob_values_equal(part.name, FACES) ? hull_of(part.value) : NULL;
    const bool is_solid = hull != NULL;
    ng_free(hull);
    return is_solid;
}

/// From where its solid is in the map.
static ng_dvec shift_of(const ng_level *level, const ng_prop *brush)
{
    return ng_sub(ng_point_vector(brush->pose.position),
                  ng_point_vector(ng_level_solid(level, brush->entity)->original.pose.position));
}

ng_matter ng_brush_matter(const ng_level *level, const ng_blobs *blobs, const ng_prop *brush)
{
    const ng_text matter = ng_blob_find(ng_blobs_get(blobs, brush->data), MATTER);
    return matter.length == 1 ? (ng_matter)matter.start[0] : ng_level_solid(level, brush->entity)->matter;
}

bool ng_brushes_have_same_shape(const ng_blobs *blobs, const ng_prop *a, const ng_prop *b)
{
    const ng_blob data[] = {ng_blobs_get(blobs, a->data), ng_blobs_get(blobs, b->data)};
    return a->entity == b->entity &&
           ng_blob_values_equal(ng_blob_find(data[0], FACES), ng_blob_find(data[1], FACES)) &&
           ng_blob_values_equal(ng_blob_find(data[0], TURN), ng_blob_find(data[1], TURN));
}

ng_brush_shape ng_brush_shape_make(const ng_level *level, const ng_blobs *blobs, const ng_prop *brush)
{
    const ng_map_solid *solid = ng_level_solid(level, brush->entity);
    ng_brush_shape shape = {NULL, solid->hulls, solid->matter, .origin = shift_of(level, brush)};
    if (brush->data == 0)
        return shape;
    const ng_blob data = ng_blobs_get(blobs, brush->data);
    const ng_text faces = ng_blob_find(data, FACES);
    turn t;
    shape.matter = ng_brush_matter(level, blobs, brush);
    if (faces.start != NULL && !solid->is_curved) {
        shape.own = hull_of(faces);
        shape.hulls.count = 0;
        shape.origin = ng_point_vector(brush->pose.position);
    } else if (solid->is_curved && read_turn(ng_blob_find(data, TURN), &t)) {
        shape.is_turned = true;
        shape.turn = t.axes;
        shape.origin = ng_add(ng_point_vector(brush->pose.position), t.offset);
    }
    return shape;
}

ng_bounds ng_brush_shape_bounds(const ng_level *level, const ng_brush_shape *shape)
{
    ng_bounds bounds = ng_bounds_empty();
    for (uint32_t i = 0; i < ng_brush_hull_count(shape); i++) {
        const ng_body body = ng_brush_body(level, shape, i);
        bounds = ng_bounds_union(bounds, ng_body_bounds(&body));
    }
    return bounds.low.x <= bounds.high.x ? bounds : (ng_bounds){shape->origin, shape->origin};
}

double ng_brush_shape_trace(const ng_level *level, const ng_brush_shape *shape, ng_ray ray, bool look_out)
{
    double nearest = HUGE_VAL;
    for (uint32_t i = 0; i < ng_brush_hull_count(shape); i++) {
        const ng_body body = ng_brush_body(level, shape, i);
        const double entry = ng_body_trace(&body, ray);
        if (entry >= 0 || !look_out)
            nearest = ng_min(nearest, ng_max(entry, 0));
    }
    return nearest;
}

bool ng_brush_read(const ng_level *level, const ng_blobs *blobs, const ng_prop *brush, ng_brush_faces *faces)
{
    const ng_map_solid *solid = ng_level_solid(level, brush->entity);
    const ng_text bytes = ng_blob_find(ng_blobs_get(blobs, brush->data), FACES);
    faces->count = 0;
    if (solid->is_curved || (bytes.start == NULL && solid->hulls.count == 0))
        return false;
    if (bytes.start != NULL)
        return ng_faces_decode(bytes, ng_point_vector(brush->pose.position), faces);
    level->reader->read_faces(level, brush->entity, faces);
    const ng_dvec shift = shift_of(level, brush);
    NG_EACH (ng_brush_face, face, *faces) {
        for (int i = 0; i < 3; i++)
            face->points[i] = ng_add(face->points[i], shift);
        face->style.alignment = ng_alignment_about(face->style.alignment, ng_scale(shift, -1));
    }
    return true;
}

static bool is_inside_world(ng_bounds bounds)
{
    return ng_inside_world(bounds.low) && ng_inside_world(bounds.high);
}

/// It is judged by its bytes, since those are what everyone builds it from.
static ng_refusal store_faces(ng_blobs *blobs, ng_prop *brush, const ng_brush_faces *faces, ng_point position)
{
    ng_bytes bytes = {0};
    ng_faces_encode(faces, ng_point_vector(position), &bytes);
    const ng_text value = {(const char *)bytes.items, bytes.count};
    ng_hull *hull = hull_of(value);
    ng_refusal refusal = NG_REFUSED_NOTHING;
    if (!ng_hull_is_sound(hull))
        refusal = NG_REFUSED_BRUSH_FLAT;
    else if (!is_inside_world(ng_bounds_moved(hull->bounds, ng_point_vector(position))))
        refusal = NG_REFUSED_BRUSH_PAST_EDGE;
    else if (!ng_blobs_set(blobs, &brush->data, (ng_blob_part){FACES, value}))
        refusal = NG_REFUSED_BRUSH_FACES;
    else
        brush->pose.position = position;
    ng_free(hull);
    ng_free(bytes.items);
    return refusal;
}

ng_refusal ng_brush_restyle(ng_blobs *blobs, ng_prop *brush, const ng_brush_faces *faces)
{
    return store_faces(blobs, brush, faces, brush->pose.position);
}

ng_refusal ng_brush_reshape(ng_blobs *blobs, ng_prop *brush, const ng_brush_faces *faces)
{
    ng_hull *hull = ng_faces_hull(faces);
    if (hull == NULL)
        return NG_REFUSED_BRUSH_FLAT;
    const ng_point middle = ng_point_from(ng_whole_units(ng_tidy_point(ng_bounds_centre(hull->bounds))));
    ng_free(hull);
    return store_faces(blobs, brush, faces, middle);
}

static ng_point moved_position(const ng_prop *brush, const ng_affine *affine)
{
    const ng_dvec position = ng_tidy_point(ng_affine_point(affine, ng_point_vector(brush->pose.position)));
    return ng_point_from(ng_affine_only_moves(affine) ? position : ng_whole_units(position));
}

static ng_refusal turn_whole(const ng_level *level, ng_blobs *blobs, ng_prop *brush, const ng_affine *affine)
{
    ng_brush_shape shape = ng_brush_shape_make(level, blobs, brush);
    const ng_point position = moved_position(brush, affine);
    for (int i = 0; i < 3; i++)
        shape.turn.axis[i] = ng_tidy_point(
            ng_to_world(&affine->linear, shape.is_turned ? shape.turn.axis[i] : ng_unit_axis(i)));
    shape.is_turned = true;
    shape.origin = ng_affine_point(affine, shape.origin);
    turn t = {shape.turn, ng_tidy_point(ng_sub(shape.origin, ng_point_vector(position)))};
    uint8_t bytes[LONGEST_TURN];
    ng_stream s = ng_stream_writer(bytes, sizeof(bytes));
    if (!stream_brush_turn(&s, &t))
        return NG_REFUSED_BRUSH_CURVED;
    if (!is_inside_world(ng_brush_shape_bounds(level, &shape)))
        return NG_REFUSED_BRUSH_PAST_EDGE;
    if (!ng_blobs_set(blobs, &brush->data, (ng_blob_part){TURN, {(const char *)bytes, ng_stream_size(&s)}}))
        return NG_REFUSED_INVALID_EDIT;
    brush->pose.position = position;
    return NG_REFUSED_NOTHING;
}

static ng_refusal move(const ng_level *level, const ng_blobs *blobs, ng_prop *brush, const ng_affine *affine)
{
    const ng_brush_shape shape = ng_brush_shape_make(level, blobs, brush);
    const ng_bounds bounds = ng_brush_shape_bounds(level, &shape);
    ng_free(shape.own);
    // One that the map has past the edge may come back in.
    if (is_inside_world(bounds) &&
        !is_inside_world(ng_bounds_moved(bounds, ng_sub(affine->to, affine->from))))
        return NG_REFUSED_BRUSH_PAST_EDGE;
    brush->pose.position = moved_position(brush, affine);
    return NG_REFUSED_NOTHING;
}

ng_refusal ng_brush_transform(const ng_level *level, ng_blobs *blobs, ng_prop *brush, const ng_affine *affine,
                              bool locks)
{
    const bool is_curved = ng_brush_is_curved(level, brush);
    if (ng_affine_only_moves(affine) && (locks || is_curved))
        return move(level, blobs, brush, affine);
    if (is_curved)
        return turn_whole(level, blobs, brush, affine);
    ng_brush_faces faces = {0};
    const ng_refusal refusal = ng_brush_read(level, blobs, brush, &faces) &&
                                       ng_faces_transform(level->texturing, &faces, affine, locks)
                                   ? store_faces(blobs, brush, &faces, moved_position(brush, affine))
                                   : NG_REFUSED_BRUSH_FLAT;
    ng_free(faces.items);
    return refusal;
}

ng_refusal ng_brush_set_matter(const ng_level *level, ng_blobs *blobs, ng_prop *brush, ng_matter matter)
{
    const char stored = (char)matter;
    const bool is_as_in_map = matter == ng_level_solid(level, brush->entity)->matter;
    return ng_blobs_set(blobs, &brush->data, (ng_blob_part){MATTER, {is_as_in_map ? NULL : &stored, 1}})
               ? NG_REFUSED_NOTHING
               : NG_REFUSED_BRUSH_FACES;
}

ng_refusal ng_brush_update_matter(const ng_level *level, ng_blobs *blobs, ng_prop *brush, ng_keys entity)
{
    ng_brush_faces faces = {0};
    ng_brush_read(level, blobs, brush, &faces);
    const ng_matter matter = level->reader->matter_of(level, entity, &faces);
    ng_free(faces.items);
    return ng_brush_set_matter(level, blobs, brush, matter);
}
