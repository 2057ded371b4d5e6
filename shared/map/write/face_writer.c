#include "shared/map/write/face_writer.h"

#include "shared/map/parse/numbers.h"
#include "shared/map/parse/vmf_blocks.h"

#include <string.h>

#define SAME_NORMAL 1e-5

/// Numbers that belong together, such as a plane's. In the pattern each letter stands for one of them.
typedef struct field {
    const char *pattern;
    double numbers[11];
} field;

/// A key of a VMF's side.
typedef struct side_key {
    const char *name;
    field value;
} side_key;

static int decimals_of(char letter)
{
    switch (letter) {
    case 'n': // of a normal
    case 'm': // of a matrix
        return 10;
    case 'p': // of a point
    case 'a': // of an axis
    case 's': // a scale
        return NG_FACE_DECIMALS;
    case 't': // in texels
        return 4;
    default:
        return 6;
    }
}

static bool is_number(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

static size_t number_count(const field *f)
{
    size_t count = 0;
    for (const char *c = f->pattern; *c != '\0'; c++)
        count += is_number(*c);
    return count;
}

/// Its numbers become those that a reader of the text will get.
static void print_field(ng_buffer *out, field *f)
{
    double *number = f->numbers;
    for (const char *c = f->pattern; *c != '\0'; c++) {
        if (is_number(*c)) {
            *number = ng_rounded_to_decimals(*number, decimals_of(*c));
            ng_buffer_add_numbers(out, number++, 1, decimals_of(*c));
        } else {
            ng_buffer_add(out, (ng_text){c, 1});
        }
    }
}

/// The same, in the place of `text`.
static void splice_field(ng_splices *splices, ng_text text, field *f)
{
    const ng_numbers old = ng_numbers_of(text);
    if (old.is_flawed || old.count != number_count(f)) {
        print_field(ng_splices_add(splices, text), f);
        return;
    }
    size_t i = 0;
    for (const char *c = f->pattern; *c != '\0'; c++) {
        if (is_number(*c)) {
            f->numbers[i] = ng_splices_set_number(splices, &old, i, f->numbers[i], decimals_of(*c));
            i++;
        }
    }
}

static ng_plane plane_of(ng_face_syntax syntax, const double *numbers)
{
    const ng_dvec first = ng_numbers_vector(numbers);
    if (syntax.has_equation)
        return (ng_plane){ng_normalize(first), -numbers[3] / ng_length(first)};
    return ng_plane_through(
        (const ng_dvec[]){first, ng_numbers_vector(&numbers[3]), ng_numbers_vector(&numbers[6])});
}

static field equation_field(ng_dvec normal, ng_dvec point)
{
    return (field){"( n n n p )", {normal.x, normal.y, normal.z, -ng_dot(normal, point)}};
}

static field plane_field(const ng_map_writer *writer, ng_face_syntax syntax, const ng_written_face *f)
{
    if (syntax.has_equation)
        return equation_field(ng_plane_through(f->face.points).normal, f->centre);
    field points = {.pattern = writer->dialect == NG_VMF ? "(p p p) (p p p) (p p p)"
                                                         : "( p p p ) ( p p p ) ( p p p )"};
    for (int i = 0; i < 9; i++)
        points.numbers[i] = f->face.points[i / 3].axis[i % 3];
    return points;
}

static void put_axis(double numbers[4], const ng_alignment *alignment, int i)
{
    memcpy(numbers, alignment->axes[i].axis, 3 * sizeof(*numbers));
    numbers[3] = alignment->offsets[i];
}

/// `written` is the plane as a compiler will read it. Its last digits choose the axes of a classic face at 45
/// degrees, and those of a matrix on one that is all but level.
static field alignment_field(const ng_map_writer *writer, ng_face_syntax syntax, const ng_written_face *f,
                             ng_plane written)
{
    const ng_alignment *alignment = &f->face.style.alignment;
    field result;
    if (syntax.textures == NG_TEXTURES_WITH_MATRIX) {
        result = (field){.pattern = " ( ( m m m ) ( m m m ) ) "};
        ng_alignment_to_matrix(alignment, written, ng_dv(0, 0, 0), result.numbers);
    } else if (syntax.textures == NG_TEXTURES_WITH_AXES) {
        result = (field){" [ a a a t ] [ a a a t ] r s s",
                         {[8] = alignment->rotation, alignment->scales[0], alignment->scales[1]}};
        put_axis(&result.numbers[0], alignment, 0);
        put_axis(&result.numbers[4], alignment, 1);
    } else {
        result = (field){.pattern = " t t r s s"};
        ng_alignment_to_classic_along(alignment, ng_classic_axis(writer->game, written.normal),
                                      written.normal, f->centre, result.numbers);
    }
    return result;
}

static field trailing_field(const ng_face_style *style)
{
    static const char most[2 * NG_MOST_TRAILING_NUMBERS + 1] = " f f f f f f";
    field result = {.pattern = &most[2 * (NG_MOST_TRAILING_NUMBERS - style->trailing_count)]};
    memcpy(result.numbers, style->trailing, style->trailing_count * sizeof(double));
    return result;
}

static void print_texture(ng_buffer *out, ng_text name, bool is_quoted)
{
    ng_buffer_print(out, is_quoted ? "\"%.*s\"" : "%.*s", (int)name.length, name.start);
}

static void write_line(const ng_map_writer *writer, ng_buffer *out, ng_face_syntax syntax,
                       const ng_written_face *f)
{
    const ng_face_style *style = &f->face.style;
    field plane = plane_field(writer, syntax, f);
    print_field(out, &plane);
    field alignment = alignment_field(writer, syntax, f, plane_of(syntax, plane.numbers));
    if (syntax.textures == NG_TEXTURES_WITH_MATRIX)
        print_field(out, &alignment);
    else
        ng_buffer_add(out, ng_text_of(" "));
    print_texture(out, style->texture, style->is_quoted || writer->dialect == NG_DOOM_3);
    if (syntax.textures != NG_TEXTURES_WITH_MATRIX)
        print_field(out, &alignment);
    field trailing = trailing_field(style);
    print_field(out, &trailing);
    ng_buffer_add(out, ng_text_of(writer->line_end));
}

enum {
    ALIGNMENT_KEYS = 3,
    STYLE_KEYS = 5,
};

/// Those of its alignment come first.
static void list_style_keys(const ng_face_style *style, side_key keys[STYLE_KEYS])
{
    for (int i = 0; i < 2; i++) {
        keys[i] = (side_key){i == 0 ? "uaxis" : "vaxis", {"[a a a t] s", {[4] = style->alignment.scales[i]}}};
        put_axis(keys[i].value.numbers, &style->alignment, i);
    }
    keys[2] = (side_key){"rotation", {"t", {style->alignment.rotation}}};
    keys[3] = (side_key){"lightmapscale", {"t", {style->lightmap_scale}}};
    keys[4] = (side_key){"smoothing_groups", {"t", {style->smoothing_groups}}};
}

static void write_side_key(const ng_map_writer *writer, ng_buffer *out, side_key key)
{
    ng_buffer_print(out, "\t\t\t\"%s\" \"", key.name);
    print_field(out, &key.value);
    ng_buffer_print(out, "\"%s", writer->line_end);
}

static void write_material(const ng_map_writer *writer, ng_buffer *out, ng_text name)
{
    ng_buffer_add(out, ng_text_of("\t\t"));
    ng_map_writer_key(writer, out, ng_text_of("material"), name);
}

static side_key id_key(uint32_t id)
{
    return (side_key){"id", {"f", {id}}};
}

static void write_side(const ng_map_writer *writer, ng_buffer *out, const ng_written_face *f)
{
    side_key keys[STYLE_KEYS];
    list_style_keys(&f->face.style, keys);
    ng_buffer_print(out, "\t\tside%s\t\t{%s", writer->line_end, writer->line_end);
    write_side_key(writer, out, id_key(f->id));
    write_side_key(writer, out, (side_key){"plane", plane_field(writer, ng_usual_face_syntax(writer), f)});
    write_material(writer, out, f->face.style.texture);
    for (size_t i = 0; i < STYLE_KEYS; i++)
        write_side_key(writer, out, keys[i]);
    ng_buffer_print(out, "\t\t}%s", writer->line_end);
}

ng_face_syntax ng_usual_face_syntax(const ng_map_writer *writer)
{
    return (ng_face_syntax){writer->dialect == NG_DOOM_3,
                            ng_texture_syntax_of(writer->dialect, writer->has_axes)};
}

void ng_write_face(const ng_map_writer *writer, ng_buffer *out, ng_face_syntax syntax,
                   const ng_written_face *face)
{
    if (writer->dialect == NG_VMF)
        write_side(writer, out, face);
    else
        write_line(writer, out, syntax, face);
}

void ng_write_faces(const ng_map_writer *writer, ng_buffer *out, const ng_written_face *faces, size_t count,
                    uint32_t id)
{
    const ng_face_syntax syntax = ng_usual_face_syntax(writer);
    const bool is_nested = syntax.textures == NG_TEXTURES_WITH_MATRIX;
    const char *end = writer->line_end;
    if (writer->dialect == NG_VMF)
        ng_buffer_print(out, "solid%s\t{%s\t\t\"id\" \"%u\"%s", end, end, id, end);
    else
        ng_buffer_print(out, "{%s", end);
    if (is_nested)
        ng_buffer_print(out, "%s%s{%s", syntax.has_equation ? "brushDef3" : "brushDef", end, end);
    for (size_t i = 0; i < count; i++)
        ng_write_face(writer, out, syntax, &faces[i]);
    if (is_nested)
        ng_buffer_print(out, "}%s", end);
    ng_buffer_add(out, ng_text_of(writer->dialect == NG_VMF ? "\t}" : "}"));
}

/// A face's line, cut into what each field has. With the blanks that their patterns have.
typedef struct line_parts {
    ng_face_syntax syntax;
    ng_text plane, alignment, texture, trailing;
} line_parts;

static ng_text between(const char *start, const char *end)
{
    return (ng_text){start, (size_t)(end - start)};
}

static const char *end_of(ng_text text)
{
    return text.start + text.length;
}

static line_parts parts_of(const ng_map_face *face)
{
    line_parts parts = {
        .texture = between(face->texture.start - face->is_quoted, end_of(face->texture) + face->is_quoted)};
    ng_lexer lexer = ng_lexer_over(face->text);
    ng_lexer_take(&lexer);
    ng_numbers_take(&lexer, 3);
    parts.syntax.has_equation = ng_lexer_peek(&lexer) != ')';
    ng_numbers_take(&lexer, parts.syntax.has_equation ? 1 : 6);
    ng_lexer_take(&lexer);
    parts.plane = between(face->text.start, lexer.next);
    const ng_numbers after = ng_numbers_of(between(end_of(parts.texture), end_of(face->text)));
    const size_t own = after.count - face->trailing_numbers;
    const char *trailing = face->trailing_numbers > 0 ? after.words[own].start : end_of(face->text);
    while (ng_is_blank(trailing[-1]))
        trailing--;
    parts.trailing = between(trailing, end_of(face->text));
    if (own == 0) {
        parts.syntax.textures = NG_TEXTURES_WITH_MATRIX;
        parts.alignment = between(end_of(parts.plane), parts.texture.start);
    } else {
        parts.syntax.textures = after.has_axes ? NG_TEXTURES_WITH_AXES : NG_TEXTURES_CLASSIC;
        parts.alignment = between(end_of(parts.texture), trailing);
    }
    return parts;
}

/// A map that has axes anywhere may have any alignment edited, so its classic faces get them too.
static ng_face_syntax able_syntax(const ng_map_writer *writer, ng_face_syntax syntax)
{
    if (syntax.textures == NG_TEXTURES_CLASSIC && writer->has_axes)
        syntax.textures = NG_TEXTURES_WITH_AXES;
    return syntax;
}

ng_face_syntax ng_face_syntax_of(const ng_map_writer *writer, const ng_map_face *face)
{
    return writer->dialect == NG_VMF ? ng_usual_face_syntax(writer)
                                     : able_syntax(writer, parts_of(face).syntax);
}

/// Returns the plane as it is then written.
static ng_plane splice_plane(const ng_map_writer *writer, ng_splices *splices, const line_parts *parts,
                             const ng_written_face *now, ng_face_kept kept)
{
    const ng_numbers old = ng_numbers_of(parts->plane);
    if (kept.plane)
        return plane_of(parts->syntax, old.items);
    field plane = plane_field(writer, parts->syntax, now);
    const ng_dvec normal = ng_numbers_vector(old.items); // which need not be a unit long
    if (parts->syntax.has_equation &&
        ng_distance(ng_normalize(normal), ng_numbers_vector(plane.numbers)) <= SAME_NORMAL)
        plane = equation_field(normal, now->centre);
    splice_field(splices, parts->plane, &plane);
    return plane_of(parts->syntax, plane.numbers);
}

static void splice_line(const ng_map_writer *writer, ng_splices *splices, const ng_map_face *old,
                        const ng_written_face *now, ng_face_kept kept)
{
    const ng_face_style *style = &now->face.style;
    const line_parts parts = parts_of(old);
    const ng_plane plane = splice_plane(writer, splices, &parts, now, kept);
    if (!kept.alignment) {
        field alignment = alignment_field(writer, able_syntax(writer, parts.syntax), now, plane);
        splice_field(splices, parts.alignment, &alignment);
    }
    if (!ng_is_same_key_value(old->texture, style->texture))
        print_texture(ng_splices_add(splices, parts.texture), style->texture,
                      old->is_quoted || style->is_quoted);
    field trailing = trailing_field(style);
    if (!ng_numbers_of(parts.trailing).is_flawed)
        splice_field(splices, parts.trailing, &trailing);
}

static void splice_side_key(const ng_map_writer *writer, ng_splices *splices, ng_text side, side_key key)
{
    const ng_vmf_item old = ng_vmf_find_key(side, key.name);
    if (old.text.start != NULL)
        splice_field(splices, old.value, &key.value);
    else
        write_side_key(writer, ng_splices_add_lines(splices, end_of(side) - 1, writer->line_end), key);
}

void ng_splice_id(const ng_map_writer *writer, ng_splices *splices, ng_text block, uint32_t id)
{
    splice_side_key(writer, splices, block, id_key(id));
}

static void splice_material(const ng_map_writer *writer, ng_splices *splices, const ng_map_face *old,
                            ng_text name)
{
    if (ng_vmf_find_key(old->text, "material").text.start != NULL)
        ng_buffer_add(ng_splices_add(splices, old->texture), name);
    else
        write_material(writer, ng_splices_add_lines(splices, end_of(old->text) - 1, writer->line_end), name);
}

static void splice_side(const ng_map_writer *writer, ng_splices *splices, const ng_map_face *old,
                        const ng_written_face *now, ng_face_kept kept)
{
    const ng_face_style before = ng_face_style_read(writer->map, old, ng_dv(0, 0, 0));
    side_key keys[STYLE_KEYS];
    side_key old_keys[STYLE_KEYS];
    list_style_keys(&now->face.style, keys);
    list_style_keys(&before, old_keys);
    if (now->id != old->id)
        ng_splice_id(writer, splices, old->text, now->id);
    if (!kept.plane)
        splice_side_key(writer, splices, old->text,
                        (side_key){"plane", plane_field(writer, ng_usual_face_syntax(writer), now)});
    if (!ng_is_same_key_value(old->texture, now->face.style.texture))
        splice_material(writer, splices, old, now->face.style.texture);
    for (size_t i = kept.alignment ? ALIGNMENT_KEYS : 0; i < STYLE_KEYS; i++)
        if (i < 2 || keys[i].value.numbers[0] != old_keys[i].value.numbers[0]) // the others may be left out
            splice_side_key(writer, splices, old->text, keys[i]);
}

void ng_splice_face(const ng_map_writer *writer, ng_splices *splices, const ng_map_face *old,
                    const ng_written_face *now, ng_face_kept kept)
{
    (writer->dialect == NG_VMF ? splice_side : splice_line)(writer, splices, old, now, kept);
}
