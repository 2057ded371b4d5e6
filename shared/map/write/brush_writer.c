#include "shared/map/write/brush_writer.h"

#include "shared/brush/face_points.h"
#include "shared/map/compile/textures.h"
#include "shared/map/parse/materials.h"
#include "shared/map/write/entity_space.h"
#include "shared/map/write/face_writer.h"

#include <string.h>

#define ORIGIN_BRUSH_HALF_SIZE 4

typedef struct brush_output {
    ng_map_writer *writer;
    const ng_brush_desc *desc;
    bool is_origin;
} brush_output;

/// A prefab's texture moves, turns and stretches with its prop.
static ng_alignment placed_alignment(ng_alignment alignment, const ng_body *body)
{
    for (int i = 0; i < 2; i++) {
        const ng_dvec axis = ng_body_turn(body, ng_unstretch(alignment.axes[i], ng_body_scale(body)));
        const double stretch = ng_length(axis) > 0 ? ng_length(alignment.axes[i]) / ng_length(axis) : 1;
        alignment.axes[i] = ng_scale(axis, stretch);
        alignment.scales[i] *= stretch;
    }
    return ng_alignment_about(alignment, ng_scale(body->origin, -1));
}

/// As its prefab has it, or else aligned to the world.
static ng_face_style own_style(const ng_map_writer *writer, const ng_placed_brush *brush, uint32_t side)
{
    const ng_dvec normal = ng_body_plane(brush->body, side).normal;
    const ng_face_look own = ng_level_kind_face(writer->level, brush->body->hull->sides[side].tag);
    ng_face_style style = writer->usual;
    if (own.texture > 0) {
        style.texture = ng_text_of(writer->level->textures.items[own.texture - 1]);
        style.is_quoted = ng_texture_needs_quotes(style.texture);
    }
    ng_style_align_to_world((ng_texturing){writer->game, ng_usual_face_syntax(writer).textures}, &style,
                            normal, brush->entity_origin);
    if (own.form == style.form)
        style.alignment = placed_alignment(own.alignment, brush->body);
    return style;
}

/// By its direction, since editors save a brush's faces in an order of their own.
static const ng_map_face *original_face(const brush_output *w, uint32_t side)
{
    const ng_map_face *faces = ng_map_faces(w->writer->map, w->desc->original);
    const ng_plane plane = ng_body_plane(w->desc->before.body, side);
    const ng_dvec centre = ng_face_centre(w->desc->before.body, side);
    const ng_map_face *best = NULL;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < w->desc->original->faces.count; i++) {
        const double misfit = ng_distance(faces[i].plane.normal, plane.normal) +
                              fabs(ng_plane_height(faces[i].plane, centre)) / 1000;
        if (misfit < least) {
            best = &faces[i];
            least = misfit;
        }
    }
    return best;
}

static ng_face_frame frame_of(const ng_body *body, uint32_t side)
{
    return (ng_face_frame){*body->basis, ng_face_centre(body, side)};
}

/// A face that is still as it was exported is aligned as a new one is. On any other, the texture is locked.
static void carry_style_over(const brush_output *w, const ng_map_face *original, uint32_t side,
                             ng_face_style *style)
{
    const ng_placed_brush *before = &w->desc->before;
    const ng_face_style found = ng_face_style_read(w->writer->map, original, before->entity_origin);
    const ng_face_style exported = own_style(w->writer, before, side);
    const ng_face_style fresh = *style;
    if (w->writer->dialect != w->writer->map->dialect) { // the numbers would mean something else
        style->texture = found.texture;
        style->is_quoted = ng_texture_needs_quotes(found.texture);
        return;
    }
    *style = found;
    if (found.form != fresh.form ||
        (ng_text_hash(found.texture) == ng_text_hash(exported.texture) &&
         ng_alignments_agree(&found.alignment, &exported.alignment, original->plane.normal,
                             ng_face_centre(before->body, side)))) {
        style->alignment = fresh.alignment;
        return;
    }
    const ng_face_frame from = frame_of(before->body, side);
    const ng_face_frame to = frame_of(w->desc->now.body, side);
    style->alignment = ng_alignment_moved(&found.alignment, &from, &to);
}

static void add_content_flag(const ng_map_writer *writer, ng_face_style *style, uint32_t flag)
{
    if (writer->game != NG_GAME_QUAKE_2 && writer->game != NG_GAME_QUAKE_3)
        return;
    for (; style->trailing_count < 3; style->trailing_count++)
        style->trailing[style->trailing_count] = 0;
    style->trailing[0] = (double)((int64_t)style->trailing[0] | flag);
}

static ng_face_style style_of(const brush_output *w, uint32_t side, const ng_map_face *original)
{
    ng_face_style style = own_style(w->writer, &w->desc->now, side);
    if (original != NULL && ng_is_writable_texture(original->texture))
        carry_style_over(w, original, side, &style);
    if (w->is_origin) {
        style.texture = ng_text_of(w->writer->game == NG_GAME_QUAKE_2 ? "e1u1/origin" : "origin");
        style.is_quoted = false;
    }
    if (w->is_origin || w->desc->is_detail)
        add_content_flag(w->writer, &style, w->is_origin ? NG_CONTENTS_ORIGIN : NG_CONTENTS_DETAIL);
    return style;
}

/// `own` is the original's, or 0.
static uint32_t take_id(const brush_output *w, uint32_t own)
{
    if (w->writer->dialect != NG_VMF)
        return 0;
    return w->desc->keeps_ids && own != 0 ? own : ++w->writer->last_id;
}

static ng_written_face face_of(const brush_output *w, uint32_t side)
{
    const ng_placed_brush *now = &w->desc->now;
    const ng_map_face *original = w->desc->original != NULL ? original_face(w, side) : NULL;
    const ng_affine space = ng_affine_move(now->entity_origin);
    const ng_face_points at = ng_choose_face_points(now->body, side);
    const ng_dvec centre = ng_face_centre(now->body, side);
    ng_brush_face face = {.style = style_of(w, side, original)};
    memcpy(face.points, at.points, sizeof(face.points));
    return (ng_written_face){
        ng_face_in_space(&space, face),
        ng_point_in_space(&space, ng_along(centre, at.plane.normal, -ng_plane_height(at.plane, centre))),
        take_id(w, original != NULL ? original->id : 0)};
}

static void add_brush(const brush_output *w, ng_buffer *out)
{
    const uint32_t id = take_id(w, w->desc->original != NULL ? w->desc->original->id : 0);
    const uint32_t count = w->desc->now.body->hull->side_count;
    ng_written_face *faces = ng_alloc(count, sizeof(*faces));
    for (uint32_t side = 0; side < count; side++)
        faces[side] = face_of(w, side);
    ng_write_faces(w->writer, out, faces, count, id);
    free(faces);
}

void ng_write_brush(ng_map_writer *writer, ng_buffer *out, const ng_brush_desc *desc)
{
    add_brush(&(brush_output){writer, desc, .is_origin = false}, out);
}

void ng_write_origin_brush(ng_map_writer *writer, ng_buffer *out, ng_dvec centre)
{
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(centre, ng_scale(ng_dv(1, 1, 1), ORIGIN_BRUSH_HALF_SIZE)));
    ng_hull *hull = ng_hull_create(box.sides, NG_COUNT(box.sides));
    if (hull != NULL)
        add_brush(&(brush_output){writer, &(ng_brush_desc){.now.body = &(ng_body){.hull = hull}},
                                  .is_origin = true},
                  out);
    free(hull);
}
