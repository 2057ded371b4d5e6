#include "shared/map/write/solid_writer.h"

#include "shared/brush/face_points.h"
#include "shared/map/write/entity_space.h"
#include "shared/map/write/face_writer.h"
#include "shared/map/write/solid_points.h"

#include <string.h>

// In radians. The most is less than a compiler takes for another plane.
#define LEAST_TILT 1e-11
#define TILT_DOUBLINGS 14

/// A brush on its way into an entity's text.
typedef struct brush_output {
    const ng_map_writer *writer;
    const ng_solid_edit *edit;
    ng_solid_ids ids;
    ng_affine space;
    const ng_map_face *lines; // the faces of the text that it keeps; NULL if it is written anew
    ng_face_syntax syntax;    // of a new face
} brush_output;

ng_solid_ids ng_solid_ids_take(ng_map_writer *writer, const ng_solid_edit *edit, bool is_copy)
{
    bool needs_any = is_copy;
    NG_EACH (const ng_brush_face, face, edit->now)
        needs_any = needs_any || face->source == 0;
    const ng_solid_ids ids = {is_copy, writer->last_id + 1};
    if (needs_any && writer->dialect == NG_VMF)
        writer->last_id += 1 + (uint32_t)edit->now.count;
    return ids;
}

uint32_t ng_side_id(const ng_map *map, const ng_solid_edit *edit, ng_solid_ids ids, size_t index)
{
    const uint32_t source = edit->now.items[index].source;
    return ids.is_copy || source == 0 ? ids.first + 1 + (uint32_t)index
                                      : ng_map_faces(map, edit->brush)[source - 1].id;
}

static bool are_multiples(const ng_dvec points[3], double step)
{
    for (int i = 0; i < 3; i++) {
        const ng_dvec steps = ng_scale(points[i], 1 / step);
        if (!ng_is_within(ng_sub(steps, ng_whole_units(steps)), 0))
            return false;
    }
    return true;
}

static double spread_of(const ng_dvec points[3])
{
    return ng_length(ng_cross(ng_sub(points[0], points[1]), ng_sub(points[2], points[1])));
}

/// Whether a compiler will project the face's texture along the axis that the editor does, if the syntax
/// leaves that to the plane.
static bool keeps_projection(const brush_output *w, const ng_face_style *style, ng_dvec normal)
{
    const ng_dvec *axes = style->alignment.axes;
    return w->syntax.textures != NG_TEXTURES_CLASSIC ||
           ng_classic_axis(w->writer->game, normal) == ng_major_axis(ng_cross(axes[0], axes[1]));
}

static bool is_written_with_projection(const brush_output *w, const ng_brush_face *face)
{
    ng_dvec points[3];
    for (int i = 0; i < 9; i++)
        points[i / 3].axis[i % 3] = ng_rounded_to_decimals(face->points[i / 3].axis[i % 3], NG_FACE_DECIMALS);
    return keeps_projection(w, &face->style, ng_plane_through(points).normal);
}

static void put_in_plane(ng_dvec points[3], ng_plane plane)
{
    for (int i = 0; i < 3; i++)
        points[i] = ng_along(points[i], plane.normal, -ng_plane_height(plane, points[i]));
}

/// At 45 degrees the last digit chooses the projection, and five numbers cannot always give the same texture
/// along the other axis. So that digit is made to choose the editor's.
static void break_tie(const brush_output *w, ng_brush_face *face, ng_dvec centre)
{
    const ng_dvec *axes = face->style.alignment.axes;
    const ng_dvec normal = ng_plane_through(face->points).normal;
    const int axis = ng_major_axis(ng_cross(axes[0], axes[1]));
    ng_brush_face tilted = *face;
    for (int i = 0; i < TILT_DOUBLINGS && !is_written_with_projection(w, &tilted); i++) {
        const double tilt = copysign(LEAST_TILT * (1 << i), normal.axis[axis]);
        const ng_dvec towards = ng_normalize(ng_along(normal, ng_unit_axis(axis), tilt));
        put_in_plane(tilted.points, (ng_plane){towards, ng_dot(towards, centre)});
    }
    *face = is_written_with_projection(w, &tilted) ? tilted : *face;
}

/// Whole numbers, if the plane has any near the face. Points that will be rounded are taken far apart, since
/// the compilers that read floats would otherwise tilt the plane.
static void improve_points(const brush_output *w, uint32_t side, ng_brush_face *face)
{
    if (are_multiples(face->points, 1))
        return;
    const ng_body body = {.hull = w->edit->hull};
    const ng_dvec centre = ng_face_centre(&body, side);
    ng_brush_face other = *face;
    memcpy(other.points, ng_choose_face_points(&body, side).points, sizeof(other.points));
    if (are_multiples(other.points, 1) && ng_same_plane(face, &other, centre, NG_NOISE) &&
        is_written_with_projection(w, &other)) {
        *face = other;
        return;
    }
    put_in_plane(other.points, body.hull->sides[side].plane);
    if (!are_multiples(face->points, 1.0 / NG_STEPS_PER_UNIT) &&
        spread_of(other.points) > spread_of(face->points))
        *face = other;
    break_tie(w, face, centre);
}

/// QuArK marks with a comment the faces whose three points also place their texture.
static bool has_texture_in_points(const ng_map_face *line)
{
    const char *after = line->text.start + line->text.length;
    return strncmp(after + strspn(after, " \t"), "//TX", strlen("//TX")) == 0;
}

/// A face that has no trailing numbers of its own gets those that the map's faces end with. But in Quake 2
/// none means those of the texture, so there it goes by its brush.
static void add_trailing_numbers(const brush_output *w, const ng_map_face *line, ng_face_style *style)
{
    const ng_face_style *usual = &w->writer->usual;
    if (style->trailing_count > 0)
        return;
    line = line == NULL && w->writer->game == NG_GAME_QUAKE_2 ? w->lines : line;
    style->trailing_count = line != NULL ? line->trailing_numbers : usual->trailing_count;
    memcpy(style->trailing, usual->trailing, sizeof(style->trailing));
}

/// `line` is the one whose place it takes, or NULL.
static ng_written_face written_face(const brush_output *w, uint32_t index, const ng_map_face *line)
{
    const ng_map_writer *writer = w->writer;
    const ng_dvec centre = ng_face_centre(&(ng_body){.hull = w->edit->hull}, index);
    ng_brush_face face = w->edit->now.items[index];
    if (writer->dialect != writer->map->dialect ||
        (face.style.form == NG_ALIGNMENT_IN_REPEATS) != (w->syntax.textures == NG_TEXTURES_WITH_MATRIX))
        ng_face_convert((ng_texturing){writer->game, w->syntax.textures}, &face, centre);
    if (!w->syntax.has_equation && (line == NULL || !has_texture_in_points(line)))
        improve_points(w, index, &face);
    add_trailing_numbers(w, line, &face.style);
    return (ng_written_face){ng_face_in_space(&w->space, face), ng_point_in_space(&w->space, centre),
                             writer->dialect == NG_VMF ? ng_side_id(writer->map, w->edit, w->ids, index) : 0};
}

static const ng_brush_face *face_before(const ng_solid_edit *edit, uint32_t source)
{
    const ng_brush_face *face = edit->before.items;
    while (face->source != source)
        face++;
    return face;
}

static ng_face_kept what_is_kept(const brush_output *w, const ng_map_face *line, const ng_written_face *now)
{
    const ng_map *map = w->writer->map;
    const ng_affine old_space = ng_entity_space(map->dialect, ng_map_keys(map, w->edit->entity));
    const ng_tolerance tolerance = ng_tolerance_between(&old_space, &w->space);
    const ng_brush_face before =
        ng_face_in_space(&old_space, *face_before(w->edit, (uint32_t)(line - w->lines) + 1));
    const bool is_parallel =
        ng_same_plane(&before, &now->face, now->centre, (ng_tolerance){HUGE_VAL, tolerance.angle});
    const bool is_projected_alike = keeps_projection(w, &now->face.style, line->plane.normal);
    const bool keeps_alignment =
        is_parallel && is_projected_alike && ng_same_alignment(&now->face, &before, now->centre, tolerance);
    return (ng_face_kept){ng_same_plane(&before, &now->face, now->centre, tolerance) &&
                              (keeps_alignment || (is_projected_alike && !has_texture_in_points(line))),
                          keeps_alignment};
}

/// After the last of the text's.
static void add_face(const brush_output *w, ng_splices *splices, const ng_written_face *face)
{
    const ng_map_brush *brush = w->edit->brush;
    const ng_text last = w->writer->map->faces.items[brush->faces.first + brush->faces.count - 1].text;
    ng_lexer rest =
        ng_lexer_over(ng_text_skip(brush->text, (size_t)(last.start + last.length - brush->text.start)));
    ng_lexer_peek(&rest);
    ng_write_face(w->writer, ng_splices_add_lines(splices, rest.next, w->writer->line_end), w->syntax, face);
}

/// Returns whether its shape has changed.
static bool splice_faces(const brush_output *w, ng_splices *splices)
{
    bool is_reshaped = w->edit->now.count != w->edit->before.count;
    for (uint32_t i = 0; i < w->edit->now.count; i++) {
        const uint32_t source = w->edit->now.items[i].source;
        const ng_map_face *line = source != 0 ? &w->lines[source - 1] : NULL;
        const ng_written_face face = written_face(w, i, line);
        const ng_face_kept kept = line != NULL ? what_is_kept(w, line, &face) : (ng_face_kept){0};
        if (line != NULL)
            ng_splice_face(w->writer, splices, line, &face, kept);
        else
            add_face(w, splices, &face);
        is_reshaped = is_reshaped || !kept.plane;
    }
    return is_reshaped;
}

/// Those that did not touch the brush go too, since they might cut its new shape.
static void remove_other_faces(const brush_output *w, ng_splices *splices)
{
    bool is_kept[NG_HULL_MAX_SIDES + 1] = {false};
    NG_EACH (const ng_brush_face, face, w->edit->now)
        is_kept[face->source] = true;
    const ng_map_brush *brush = w->edit->brush;
    for (uint32_t i = 0; i < brush->faces.count; i++)
        if (!is_kept[i + 1])
            ng_splices_remove(splices, brush->text, w->writer->map->faces.items[brush->faces.first + i].text);
}

static void splice_side_blocks(const brush_output *w, ng_splices *splices, bool is_reshaped)
{
    const ng_solid_edit *edit = w->edit;
    for (uint32_t i = 0; i < edit->now.count; i++) {
        const uint32_t source = edit->now.items[i].source;
        if (source != 0 && is_reshaped)
            ng_splice_corners(splices, &w->lines[source - 1], face_before(edit, source), edit, i);
        if (source != 0 && edit->brush->displacements.count > 0)
            ng_splice_displacement(splices, &w->lines[source - 1], &edit->motion);
    }
}

void ng_splice_solid(const ng_map_writer *writer, ng_splices *splices, const ng_solid_edit *edit,
                     ng_solid_ids ids, ng_keys keys)
{
    const ng_affine space = ng_entity_space(writer->dialect, keys);
    if (edit->patch != NULL)
        ng_splice_patch(splices, writer->map, edit, &space);
    if (edit->hull == NULL)
        return;
    const ng_map_face *lines = ng_map_faces(writer->map, edit->brush);
    const brush_output w = {writer, edit, ids, space, lines, ng_face_syntax_of(writer, lines)};
    const bool is_renumbered = writer->dialect == NG_VMF && ids.is_copy;
    const bool is_reshaped = splice_faces(&w, splices);
    if (is_reshaped || is_renumbered)
        remove_other_faces(&w, splices);
    if (is_renumbered)
        ng_splice_id(writer, splices, edit->brush->text, ids.first);
    if (writer->dialect == NG_VMF)
        splice_side_blocks(&w, splices, is_reshaped);
}

static void write_anew(const brush_output *w, ng_buffer *out)
{
    ng_written_face *faces = ng_alloc(w->edit->now.count, sizeof(*faces));
    for (uint32_t i = 0; i < w->edit->now.count; i++)
        faces[i] = written_face(w, i, NULL);
    ng_write_faces(w->writer, out, faces, w->edit->now.count, w->ids.first);
    free(faces);
}

bool ng_can_write_solid(const ng_map_writer *writer, const ng_solid_edit *edit)
{
    if (edit->patch == NULL)
        return edit->hull != NULL;
    return writer->dialect == writer->map->dialect || writer->map->dialect != NG_DOOM_3;
}

void ng_write_solid(const ng_map_writer *writer, ng_buffer *out, const ng_solid_edit *edit, ng_solid_ids ids,
                    ng_keys keys)
{
    if (!ng_can_write_solid(writer, edit))
        return;
    ng_buffer_add(out, ng_text_of(writer->dialect == NG_VMF ? "\t" : ""));
    if (edit->patch != NULL || (edit->brush != NULL && writer->dialect == writer->map->dialect)) {
        ng_splices splices = {0};
        ng_splice_solid(writer, &splices, edit, ids, keys);
        ng_splices_apply(&splices, ng_solid_edit_text(edit), out);
    } else {
        write_anew(&(brush_output){writer, edit, ids, ng_entity_space(writer->dialect, keys),
                                   .syntax = ng_usual_face_syntax(writer)},
                   out);
    }
    ng_buffer_add(out, ng_text_of(writer->line_end));
}

/// Such as "// brush 7".
static bool is_number_comment(ng_text line)
{
    double number = 0;
    if (!ng_text_starts_with(line, "//"))
        return false;
    line = ng_text_skip(line, 2);
    const ng_text word = ng_text_take_word(&line);
    return NG_TEXT_ANY(ng_text_is, word, "brush", "primitive", "patch") &&
           ng_text_to_numbers(line, &number, 1);
}

void ng_remove_solid(ng_splices *splices, const ng_map *map, const ng_map_entity *entity, uint32_t index)
{
    ng_text text = ng_solid_text(map, entity, index);
    const char *start = text.start;
    while (ng_is_blank(start[-1]))
        start--;
    while (start > entity->text.start && !ng_ends_line(start - 1))
        start--;
    const ng_text line = ng_text_trim((ng_text){start, (size_t)(text.start - start)});
    if (is_number_comment(line))
        text = (ng_text){line.start, (size_t)(text.start + text.length - line.start)};
    ng_splices_remove(splices, entity->text, text);
}
