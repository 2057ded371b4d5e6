// The .map grammar of Quake and its heirs, up to Doom 3.
#include "shared/map/parse/curves.h"
#include "shared/map/parse/game.h"
#include "shared/map/parse/parsers.h"

#include <string.h>

typedef enum face_form {
    CLASSIC,
    BRUSH_DEF,
    BRUSH_DEF_3,
} face_form;

static void note_dialect(ng_map *map, ng_dialect dialect)
{
    map->dialect = dialect > map->dialect ? dialect : map->dialect;
}

/// Nothing is textured, so the numbers are checked for their place only: editors that have divided
/// by zero write "nan" or "1.#INF" here, and the map is none the worse.
static bool skip_alignment_numbers(ng_lexer *lexer, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const ng_token token = ng_lexer_take(lexer);
        const bool has_digit = token.type == NG_TOKEN_WORD &&
                               token.text.start[token.text.length - 1] >= '0' &&
                               token.text.start[token.text.length - 1] <= '9';
        if (!has_digit && (token.type != NG_TOKEN_WORD ||
                           !(ng_text_contains(token.text, "nan") || ng_text_contains(token.text, "in") ||
                             ng_text_contains(token.text, "."))))
            return ng_lexer_unexpected(lexer, token, "a number of the texture's alignment");
        if (ng_text_is(token.text, "-nan") && lexer->next[0] == '(') // as in "-nan(ind)"
            lexer->next +=
                ng_text_starts_with((ng_text){lexer->next, (size_t)(lexer->end - lexer->next)}, "(ind)") ? 5
                                                                                                         : 0;
    }
    return true;
}

/// Two rows, each in these brackets.
static bool skip_rows(ng_lexer *lexer, const char *brackets, size_t count)
{
    for (int row = 0; row < 2; row++)
        if (!ng_lexer_take_mark(lexer, brackets[0]) || !skip_alignment_numbers(lexer, count) ||
            !ng_lexer_take_mark(lexer, brackets[1]))
            return false;
    return true;
}

static bool skip_alignment(ng_map *map, ng_lexer *lexer, ng_map_face *face)
{
    const bool has_axes = ng_lexer_peek(lexer) == '[';
    map->has_axes = map->has_axes || has_axes;
    if (!(has_axes ? skip_rows(lexer, "[]", 4) : skip_alignment_numbers(lexer, 2)) ||
        !skip_alignment_numbers(lexer, 2))
        return false;
    face->is_half_scale = ng_lexer_peek(lexer) == '0' && strncmp(lexer->next, "0.5", 3) == 0;
    return skip_alignment_numbers(lexer, 1);
}

static void end_face_here(ng_map_face *face, const ng_lexer *lexer)
{
    face->text.length = (size_t)(lexer->next - face->text.start);
}

/// Quake 2 ends a face with three numbers, Daikatana with six, and Hexen 2 with one that means nothing.
static bool take_flags(ng_map *map, ng_lexer *lexer, ng_map_face *face)
{
    double flags[6] = {0};
    size_t count = 0;
    end_face_here(face, lexer);
    for (char next; count < NG_COUNT(flags) && (next = ng_lexer_peek(lexer)) != '(' && next != '}'; count++) {
        if (!ng_lexer_take_numbers(lexer, &flags[count], 1, "a face's flags, '(' or '}'"))
            return false;
        end_face_here(face, lexer);
    }
    face->trailing_numbers = (uint8_t)count;
    if (count >= 3) {
        map->has_flags = true;
        face->contents = (uint32_t)(int64_t)ng_clamp(flags[0], INT32_MIN, UINT32_MAX);
        face->surface = (uint32_t)(int64_t)ng_clamp(flags[1], INT32_MIN, UINT32_MAX);
    }
    return true;
}

static bool take_equation(ng_lexer *lexer, ng_plane *plane)
{
    double offset = 0;
    if (!ng_parse_point(lexer, &plane->normal) ||
        !ng_lexer_take_numbers(lexer, &offset, 1, "a plane's distance"))
        return false;
    const double length = ng_length(plane->normal);
    *plane = length > 1e-9
                 ? (ng_plane){ng_normalize(plane->normal),
                              ng_clamp(-offset / length, -NG_FARTHEST_MAP_POINT, NG_FARTHEST_MAP_POINT)}
                 : (ng_plane){.distance = 0};
    return ng_lexer_take_mark(lexer, ')');
}

static bool take_texture(ng_lexer *lexer, ng_text *texture)
{
    const ng_token token = ng_lexer_take_texture(lexer);
    *texture = token.text;
    return ng_token_is_text(token) || ng_lexer_unexpected(lexer, token, "a texture's name");
}

static bool take_face(ng_map *map, ng_lexer *lexer, face_form form, ng_map_face *face)
{
    face->text.start = lexer->next;
    if (!(form == BRUSH_DEF_3 ? take_equation : ng_parse_plane)(lexer, &face->plane) ||
        (form != CLASSIC &&
         !(ng_lexer_take_mark(lexer, '(') && skip_rows(lexer, "()", 3) && ng_lexer_take_mark(lexer, ')'))))
        return false;
    face->is_quoted = ng_lexer_peek(lexer) == '"';
    return take_texture(lexer, &face->texture) && (form != CLASSIC || skip_alignment(map, lexer, face)) &&
           take_flags(map, lexer, face);
}

/// Doom 3 allows keys inside a brush or a patch, and nothing here needs them.
static bool take_end(ng_lexer *lexer, const char *wanted)
{
    ng_token token = ng_lexer_take(lexer);
    while (token.type == NG_TOKEN_STRING)
        token = ng_lexer_take(lexer);
    return ng_token_is(token, '}') || ng_lexer_unexpected(lexer, token, wanted);
}

static bool take_faces(ng_map *map, ng_lexer *lexer, face_form form, const ng_map_brush *brush)
{
    while (form != CLASSIC && ng_lexer_peek(lexer) == '"')
        ng_lexer_take(lexer);
    while (ng_lexer_peek(lexer) == '(') {
        ng_map_face face = {0};
        if (!take_face(map, lexer, form, &face) || !ng_map_add_face(map, brush, face, lexer))
            return false;
    }
    return take_end(lexer, "a face or the brush's '}'");
}

/// Up to and with the closing bracket.
static bool skip_words(ng_lexer *lexer)
{
    ng_token token = ng_lexer_take(lexer);
    while (token.type == NG_TOKEN_WORD)
        token = ng_lexer_take(lexer);
    return ng_token_is(token, ')') || ng_lexer_unexpected(lexer, token, "')'");
}

static bool take_patch_points(ng_map *map, ng_lexer *lexer, const ng_map_patch *patch)
{
    for (uint32_t i = 0; i < patch->rows * patch->columns; i++) {
        ng_dvec point;
        if ((i % patch->columns == 0 && !ng_lexer_take_mark(lexer, '(')) || !ng_parse_point(lexer, &point) ||
            !skip_words(lexer) || ((i + 1) % patch->columns == 0 && !ng_lexer_take_mark(lexer, ')')))
            return false;
        NG_PUSH(map->points, point);
    }
    return true;
}

static bool take_patch(ng_map *map, ng_lexer *lexer, ng_token brace)
{
    ng_map_patch patch = {.first_point = (uint32_t)map->points.count};
    double size[2];
    if (!take_texture(lexer, &patch.texture) || !ng_lexer_take_mark(lexer, '(') ||
        !ng_lexer_take_numbers(lexer, size, 2, "a patch's size") || !skip_words(lexer))
        return false;
    for (int i = 0; i < 2; i++)
        if (!(size[i] >= 1 && size[i] <= NG_MOST_PATCH_POINTS && size[i] == floor(size[i])))
            return ng_lexer_fail(lexer, "a patch has from 1 to the limit of %d points each way",
                                 NG_MOST_PATCH_POINTS);
    patch.rows = (uint32_t)size[0];
    patch.columns = (uint32_t)size[1];
    note_dialect(map, NG_QUAKE_3);
    const char *points = lexer->next;
    if (!ng_lexer_take_mark(lexer, '(') || !take_patch_points(map, lexer, &patch) ||
        !ng_lexer_take_mark(lexer, ')'))
        return false;
    patch.points_text = (ng_text){points, (size_t)(lexer->next - points)};
    if (!take_end(lexer, "the patch's '}'") || !ng_lexer_take_mark(lexer, '}'))
        return false;
    patch.text = (ng_text){brace.text.start, (size_t)(lexer->next - brace.text.start)};
    NG_PUSH(map->patches, patch);
    return true;
}

static bool take_primitive(ng_map *map, ng_lexer *lexer, ng_token brace)
{
    const ng_map_brush brush = ng_map_start_brush(map, brace);
    const char next = ng_lexer_peek(lexer);
    if (next == '(' || next == '}') {
        if (!take_faces(map, lexer, CLASSIC, &brush))
            return false;
    } else {
        const ng_token word = ng_lexer_take(lexer);
        if (ng_text_is(word.text, "patchDef2") || ng_text_is(word.text, "patchDef3"))
            return ng_lexer_take_mark(lexer, '{') && take_patch(map, lexer, brace);
        const face_form form = ng_text_is(word.text, "brushDef") ? BRUSH_DEF : BRUSH_DEF_3;
        if (form == BRUSH_DEF_3 && !ng_text_is(word.text, "brushDef3"))
            return ng_lexer_unexpected(lexer, word, "a face, brushDef, brushDef3, patchDef2 or patchDef3");
        note_dialect(map, form == BRUSH_DEF ? NG_QUAKE_3_BRUSHDEF : NG_DOOM_3);
        if (!ng_lexer_take_mark(lexer, '{') || !take_faces(map, lexer, form, &brush) ||
            !ng_lexer_take_mark(lexer, '}'))
            return false;
    }
    ng_map_finish_brush(map, brush, lexer);
    return true;
}

static bool take_key(ng_map *map, ng_lexer *lexer, ng_token name)
{
    const ng_token value = ng_lexer_take(lexer);
    NG_PUSH(map->keys, (ng_map_key){ng_text_trim(name.text), value.text});
    return value.type == NG_TOKEN_STRING || ng_lexer_unexpected(lexer, value, "the key's value, in quotes");
}

static bool take_entity(ng_map *map, ng_lexer *lexer, ng_token brace)
{
    const ng_map_entity entity = ng_map_start_entity(map, brace);
    for (ng_token token = ng_lexer_take(lexer); !ng_token_is(token, '}'); token = ng_lexer_take(lexer)) {
        if (token.type != NG_TOKEN_STRING && !ng_token_is(token, '{'))
            return ng_lexer_unexpected(lexer, token, "a key in quotes, a brush or the entity's '}'");
        if (!(token.type == NG_TOKEN_STRING ? take_key : take_primitive)(map, lexer, token))
            return false;
    }
    ng_map_finish_entity(map, entity, lexer);
    return true;
}

static bool take_entity_or_brush(ng_map *map, ng_lexer *lexer, ng_token brace)
{
    const char next = ng_lexer_peek(lexer);
    if (!map->is_fragment || next == '"' || next == '{' || next == '}')
        return take_entity(map, lexer, brace);
    const ng_map_entity entity = ng_map_start_entity(map, brace);
    const bool is_taken = take_primitive(map, lexer, brace);
    ng_map_finish_entity(map, entity, lexer);
    return is_taken;
}

/// Doom 3 writes a patch's points in the world, but before its entity's turn about the origin.
static void turn_patches(ng_map *map, const ng_map_entity *entity, const ng_basis *axes, ng_dvec origin)
{
    for (uint32_t i = 0; i < entity->patches.count && ng_is_within(origin, NG_FARTHEST_MAP_POINT); i++) {
        const ng_map_patch *patch = &map->patches.items[entity->patches.first + i];
        for (uint32_t j = 0; j < patch->rows * patch->columns; j++) {
            ng_dvec *point = &map->points.items[patch->first_point + j];
            *point = ng_add(origin, ng_to_world(axes, ng_sub(*point, origin)));
        }
    }
}

/// Doom 3 writes an entity's planes relative to its origin and its axes, which may be scaled.
static void move_into_world(ng_map *map, const ng_map_entity *entity)
{
    ng_dvec origin = ng_dv(0, 0, 0);
    ng_map_numbers(map, entity, "origin", origin.axis, 3);
    const ng_basis axes = ng_keys_axes(NG_GAME_DOOM_3, ng_map_keys(map, entity));
    turn_patches(map, entity, &axes, origin);
    const double volume = ng_dot(axes.axis[0], ng_cross(axes.axis[1], axes.axis[2]));
    ng_basis for_normals;
    for (int i = 0; i < 3; i++)
        for_normals.axis[i] = ng_scale(ng_cross(axes.axis[(i + 1) % 3], axes.axis[(i + 2) % 3]), 1 / volume);
    for (uint32_t i = 0; i < entity->brushes.count; i++) {
        const ng_span faces = map->brushes.items[entity->brushes.first + i].faces;
        for (uint32_t j = faces.first; j < faces.first + faces.count; j++) {
            ng_plane *plane = &map->faces.items[j].plane;
            const ng_dvec normal = ng_to_world(&for_normals, plane->normal);
            const double distance = (plane->distance + ng_dot(normal, origin)) / ng_length(normal);
            *plane = fabs(distance) < NG_FARTHEST_MAP_POINT && isfinite(ng_length(normal))
                         ? (ng_plane){ng_normalize(normal), distance}
                         : (ng_plane){.distance = 0};
        }
    }
}

bool ng_parse_quake(ng_map *map, ng_lexer *lexer)
{
    ng_token token = ng_lexer_take(lexer);
    if (ng_text_is(token.text, "Version")) {
        double version = 0;
        if (!ng_lexer_take_numbers(lexer, &version, 1, "the map's version"))
            return false;
        map->dialect = NG_DOOM_3;
        token = ng_lexer_take(lexer);
    }
    for (; token.type != NG_TOKEN_END; token = ng_lexer_take(lexer)) {
        if (!ng_token_is(token, '{'))
            return ng_lexer_unexpected(lexer, token, "the '{' that starts an entity of a .map file");
        if (!take_entity_or_brush(map, lexer, token))
            return false;
    }
    if (map->dialect != NG_DOOM_3 && map->entities.count > 0 && map->faces.count == 0)
        ng_map_read_declared_syntax(map);
    note_dialect(map, (map->has_flags ? NG_QUAKE_2 : NG_QUAKE) + map->has_axes);
    map->entities_end = lexer->end; // after any last comment
    NG_EACH (const ng_map_entity, entity, map->entities)
        if (map->dialect == NG_DOOM_3 && entity->brushes.count + entity->patches.count > 0 &&
            !ng_text_is(ng_map_value(map, entity, "classname"), "worldspawn"))
            move_into_world(map, entity);
    ng_number_patch_triangles(map);
    return true;
}
