#include "shared/map/write/brush_writer.h"

#include "shared/brush/face_points.h"
#include "shared/map/compile/textures.h"
#include "shared/map/parse/materials.h"

#define POINT_DECIMALS 8
#define POINT_STEPS 1e8 // in a unit, with that many decimals
#define NORMAL_DECIMALS 12
#define AXIS_DECIMALS 8
#define TEXEL_DECIMALS 4
#define SCALE_DECIMALS 6
#define MATRIX_DECIMALS 10
#define USUAL_REPEATS_PER_UNIT (1.0 / 128)
#define ORIGIN_BRUSH_HALF_SIZE 4

typedef struct brush_output {
    ng_map_writer *writer;
    ng_buffer *out;
    const ng_brush_desc *desc;
    bool is_origin;
} brush_output;

typedef struct face {
    ng_face_points at;
    ng_dvec centre;
    ng_face_style style;
    uint32_t id; // 0 for a new one
} face;

static void add(const brush_output *w, const char *text)
{
    ng_buffer_add(w->out, ng_text_of(text));
}

static void add_line(const brush_output *w, const char *text)
{
    add(w, w->writer->line_end);
    add(w, text);
}

static void add_numbers(const brush_output *w, const double *numbers, size_t count, int decimals,
                        const char *after)
{
    ng_buffer_add_numbers(w->out, numbers, count, decimals);
    add(w, after);
}

static void add_axis(const brush_output *w, const ng_alignment *alignment, int i, const char *after)
{
    add_numbers(w, alignment->axes[i].axis, 3, AXIS_DECIMALS, " ");
    add_numbers(w, &alignment->offsets[i], 1, TEXEL_DECIMALS, after);
}

static void add_id(const brush_output *w, const char *indent, uint32_t id)
{
    add_line(w, indent);
    ng_buffer_print(w->out, "\"id\" \"%u\"", id != 0 ? id : ++w->writer->last_id);
}

static void add_side_number(const brush_output *w, const char *key, double number)
{
    add_line(w, "\t\t\t\"");
    ng_buffer_print(w->out, "%s\" \"", key);
    add_numbers(w, &number, 1, TEXEL_DECIMALS, "\"");
}

static void add_vmf_side(const brush_output *w, const face *f)
{
    const ng_face_style *style = &f->style;
    add_line(w, "\t\tside");
    add_line(w, "\t\t{");
    add_id(w, "\t\t\t", f->id);
    add_line(w, "\t\t\t\"plane\" \"(");
    for (int i = 0; i < 3; i++)
        add_numbers(w, f->at.points[i].axis, 3, POINT_DECIMALS, i < 2 ? ") (" : ")\"");
    add_line(w, "\t\t\t\"material\" \"");
    ng_buffer_add(w->out, style->texture);
    add(w, "\"");
    for (int i = 0; i < 2; i++) {
        add_line(w, i == 0 ? "\t\t\t\"uaxis\" \"[" : "\t\t\t\"vaxis\" \"[");
        add_axis(w, &style->alignment, i, "] ");
        add_numbers(w, &style->alignment.scales[i], 1, SCALE_DECIMALS, "\"");
    }
    add_side_number(w, "rotation", style->alignment.rotation);
    add_side_number(w, "lightmapscale", style->lightmap_scale);
    add_side_number(w, "smoothing_groups", style->smoothing_groups);
    add_line(w, "\t\t}");
}

static bool has_matrix(const ng_map_writer *writer)
{
    return writer->dialect == NG_QUAKE_3_BRUSHDEF || writer->dialect == NG_DOOM_3;
}

static void add_plane(const brush_output *w, const face *f)
{
    add(w, "( ");
    if (w->writer->dialect == NG_DOOM_3) {
        const double offset = ng_plane_height(f->at.plane, w->desc->now.entity_origin);
        add_numbers(w, f->at.plane.normal.axis, 3, NORMAL_DECIMALS, " ");
        add_numbers(w, &offset, 1, POINT_DECIMALS, " ) ");
        return;
    }
    for (int i = 0; i < 3; i++)
        add_numbers(w, f->at.points[i].axis, 3, POINT_DECIMALS, i < 2 ? " ) ( " : " ) ");
}

/// As a compiler finds it, from the rounded points.
static ng_dvec written_normal(const face *f)
{
    ng_dvec points[3];
    for (int i = 0; i < 9; i++)
        points[i / 3].axis[i % 3] = round(f->at.points[i / 3].axis[i % 3] * POINT_STEPS) / POINT_STEPS;
    return ng_normalize(ng_cross(ng_sub(points[0], points[1]), ng_sub(points[2], points[1])));
}

static void add_alignment(const brush_output *w, const face *f)
{
    const ng_alignment *alignment = &f->style.alignment;
    double numbers[5] = {0, 0, alignment->rotation, alignment->scales[0], alignment->scales[1]};
    if (w->writer->has_axes) {
        add(w, " [ ");
        add_axis(w, alignment, 0, " ] [ ");
        add_axis(w, alignment, 1, " ] ");
    } else {
        const int axis = ng_classic_axis(w->writer->game, written_normal(f));
        ng_alignment_to_classic_along(alignment, axis, f->at.plane.normal, f->centre, numbers);
        add(w, " ");
        add_numbers(w, numbers, 2, TEXEL_DECIMALS, " ");
    }
    add_numbers(w, &numbers[2], 3, SCALE_DECIMALS, "");
}

static void add_face_line(const brush_output *w, const face *f)
{
    const ng_face_style *style = &f->style;
    const bool is_quoted = style->is_quoted || w->writer->dialect == NG_DOOM_3;
    add_line(w, "");
    add_plane(w, f);
    if (has_matrix(w->writer)) {
        double matrix[6];
        ng_alignment_to_matrix(&style->alignment, f->at.plane, w->desc->now.entity_origin, matrix);
        add(w, "( ( ");
        add_numbers(w, matrix, 3, MATRIX_DECIMALS, " ) ( ");
        add_numbers(w, &matrix[3], 3, MATRIX_DECIMALS, " ) ) ");
    }
    ng_buffer_print(w->out, is_quoted ? "\"%.*s\"" : "%.*s", (int)style->texture.length,
                    style->texture.start);
    if (!has_matrix(w->writer))
        add_alignment(w, f);
    add(w, style->trailing_count > 0 ? " " : "");
    add_numbers(w, style->trailing, style->trailing_count, SCALE_DECIMALS, "");
}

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

/// As its prefab has it, or else as an editor makes a new face: aligned to the world, at the game's usual
/// scale.
static ng_face_style fresh_style(const ng_map_writer *writer, const ng_placed_brush *brush, uint32_t side)
{
    const ng_dvec normal = ng_body_plane(brush->body, side).normal;
    const ng_face_look own = ng_level_kind_face(writer->level, brush->body->hull->sides[side].tag);
    const double scale = writer->game == NG_GAME_SOURCE ? 0.25 : writer->game == NG_GAME_QUAKE_3 ? 0.5 : 1;
    ng_face_style style = writer->usual;
    if (own.texture > 0) {
        style.texture = ng_text_of(writer->level->textures.items[own.texture - 1]);
        style.is_quoted = ng_texture_needs_quotes(style.texture);
    }
    style.form = has_matrix(writer) ? NG_ALIGNMENT_IN_REPEATS : NG_ALIGNMENT_IN_TEXELS;
    style.alignment = has_matrix(writer)
                          ? ng_alignment_from_matrix(
                                (const double[]){USUAL_REPEATS_PER_UNIT, 0, 0, 0, USUAL_REPEATS_PER_UNIT, 0},
                                normal, brush->entity_origin)
                          : ng_alignment_from_classic((const double[]){0, 0, 0, scale, scale}, normal);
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

/// A face that is still as it was exported is aligned as a fresh one is. On any other, the texture is locked.
static void carry_style_over(const brush_output *w, const ng_map_face *original, uint32_t side,
                             ng_face_style *style)
{
    const ng_placed_brush *before = &w->desc->before;
    const ng_face_style found = ng_face_style_read(w->writer->map, original, before->entity_origin);
    const ng_face_style exported = fresh_style(w->writer, before, side);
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

static face face_of(const brush_output *w, uint32_t side)
{
    const ng_brush_desc *desc = w->desc;
    face f = {ng_choose_face_points(desc->now.body, side), ng_face_centre(desc->now.body, side),
              .style = fresh_style(w->writer, &desc->now, side)};
    const ng_map_face *original = desc->original != NULL ? original_face(w, side) : NULL;
    if (original != NULL) {
        if (ng_is_writable_texture(original->texture))
            carry_style_over(w, original, side, &f.style);
        f.id = desc->keeps_ids ? original->id : 0;
    }
    if (w->is_origin) {
        f.style.texture = ng_text_of(w->writer->game == NG_GAME_QUAKE_2 ? "e1u1/origin" : "origin");
        f.style.is_quoted = false;
    }
    if (w->is_origin || desc->is_detail)
        add_content_flag(w->writer, &f.style, w->is_origin ? NG_CONTENTS_ORIGIN : NG_CONTENTS_DETAIL);
    return f;
}

static void add_brush(const brush_output *w)
{
    const bool is_vmf = w->writer->dialect == NG_VMF;
    add(w, is_vmf ? "solid" : "{");
    if (is_vmf) {
        add_line(w, "\t{");
        add_id(w, "\t\t", w->desc->original != NULL && w->desc->keeps_ids ? w->desc->original->id : 0);
    } else if (has_matrix(w->writer)) {
        add_line(w, w->writer->dialect == NG_DOOM_3 ? "brushDef3" : "brushDef");
        add_line(w, "{");
    }
    for (uint32_t side = 0; side < w->desc->now.body->hull->side_count; side++) {
        const face f = face_of(w, side);
        (is_vmf ? add_vmf_side : add_face_line)(w, &f);
    }
    if (has_matrix(w->writer))
        add_line(w, "}");
    add_line(w, is_vmf ? "\t}" : "}");
}

void ng_write_brush(ng_map_writer *writer, ng_buffer *out, const ng_brush_desc *desc)
{
    add_brush(&(brush_output){writer, out, desc, .is_origin = false});
}

void ng_write_origin_brush(ng_map_writer *writer, ng_buffer *out, ng_dvec centre)
{
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(centre, ng_scale(ng_dv(1, 1, 1), ORIGIN_BRUSH_HALF_SIZE)));
    ng_hull *hull = ng_hull_create(box.sides, NG_COUNT(box.sides));
    if (hull != NULL)
        add_brush(&(brush_output){writer, out, &(ng_brush_desc){.now.body = &(ng_body){.hull = hull}},
                                  .is_origin = true});
    free(hull);
}
