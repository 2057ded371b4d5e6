#include "shared/map/mapfile.h"

#include "shared/geometry/hull.h"
#include "shared/map/lexer.h"

#define FARTHEST_POINT 1e9

typedef struct parser {
    ng_map *map;
    ng_lexer lexer;
    ng_error *error;
} parser;

static bool unexpected(const parser *p, ng_token found, const char *wanted)
{
    if (found.type == NG_TOKEN_END)
        return ng_fail_at(p->error, p->map->path, found.line, "the file ends early; expected %s", wanted);
    if (found.type == NG_TOKEN_UNCLOSED)
        return ng_fail_at(p->error, p->map->path, found.line, "a closing quote is missing");
    return ng_fail_at(p->error, p->map->path, found.line, "expected %s, but found '%s'", wanted,
                      ng_text_excerpt(found.text).text);
}

static bool unsupported(const parser *p, ng_token found, const char *what)
{
    return ng_fail_at(p->error, p->map->path, found.line,
                      "'%s' starts %s; only Quake and Valve 220 maps can be read",
                      ng_text_excerpt(found.text).text, what);
}

static bool take_mark(parser *p, char mark)
{
    const ng_token token = ng_lexer_take(&p->lexer);
    return ng_token_is(token, mark) || unexpected(p, token, (const char[]){'\'', mark, '\'', '\0'});
}

static bool take_numbers(parser *p, double *numbers, size_t count, const char *wanted)
{
    for (size_t i = 0; i < count; i++) {
        const ng_token token = ng_lexer_take(&p->lexer);
        if (token.type != NG_TOKEN_WORD || !ng_text_to_number(token.text, &numbers[i]))
            return unexpected(p, token, wanted);
    }
    return true;
}

static bool take_plane(parser *p, ng_plane *plane)
{
    ng_dvec points[3];
    for (int i = 0; i < 3; i++) {
        if (!take_mark(p, '(') || !take_numbers(p, points[i].axis, 3, "a coordinate") || !take_mark(p, ')'))
            return false;
        if (!(ng_length(points[i]) < FARTHEST_POINT))
            return ng_fail_at(p->error, p->map->path, p->lexer.line, "a coordinate is beyond %g",
                              FARTHEST_POINT);
    }
    plane->normal = ng_normalize(ng_cross(ng_sub(points[0], points[1]), ng_sub(points[2], points[1])));
    plane->distance = ng_dot(plane->normal, points[0]);
    return true;
}

/// Nothing is textured, so the numbers are checked for their place only: editors that have divided
/// by zero write "nan" or "1.#INF" here, and the map is none the worse.
static bool skip_alignment_numbers(parser *p, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const ng_token token = ng_lexer_take(&p->lexer);
        double unused = 0;
        if (token.type != NG_TOKEN_WORD ||
            !(ng_text_to_number(token.text, &unused) || ng_text_contains(token.text, "nan") ||
              ng_text_contains(token.text, "in")))
            return unexpected(p, token, "a number of the texture's alignment");
    }
    return true;
}

static bool skip_alignment(parser *p)
{
    if (!ng_token_is(ng_lexer_peek(p->lexer), '['))
        return skip_alignment_numbers(p, 5);
    for (int axis = 0; axis < 2; axis++)
        if (!take_mark(p, '[') || !skip_alignment_numbers(p, 4) || !take_mark(p, ']'))
            return false;
    return skip_alignment_numbers(p, 3);
}

/// Quake 2 ends a face with three numbers, and Hexen 2 with one that means nothing.
static bool take_flags(parser *p, ng_map_face *face)
{
    double flags[3] = {0};
    size_t count = 0;
    for (; count < 3 && ng_lexer_peek(p->lexer).type == NG_TOKEN_WORD; count++)
        if (!take_numbers(p, &flags[count], 1, "a face's flags, '(' or '}'"))
            return false;
    if (count == 3) {
        face->contents = (uint32_t)(int64_t)ng_clamp(flags[0], INT32_MIN, UINT32_MAX);
        face->surface = (uint32_t)(int64_t)ng_clamp(flags[1], INT32_MIN, UINT32_MAX);
    }
    return true;
}

static bool take_face(parser *p)
{
    ng_map_face face = {0};
    if (!take_plane(p, &face.plane))
        return false;
    const ng_token texture = ng_lexer_take_texture(&p->lexer);
    if (texture.type != NG_TOKEN_WORD && texture.type != NG_TOKEN_STRING)
        return unexpected(p, texture, "a texture's name");
    face.texture = texture.text;
    if (!skip_alignment(p) || !take_flags(p, &face))
        return false;
    NG_PUSH(p->map->faces, face);
    return true;
}

static bool take_brush(parser *p)
{
    ng_map_brush brush = {.faces.first = p->map->faces.count, .line = p->lexer.line};
    for (; ng_token_is(ng_lexer_peek(p->lexer), '('); brush.faces.count++)
        if (!take_face(p))
            return false;
    const ng_token end = ng_lexer_take(&p->lexer);
    if (ng_text_starts_with(end.text, "patchDef"))
        return unsupported(p, end, "a curved patch of Quake 3 or Doom 3");
    if (ng_text_starts_with(end.text, "brushDef"))
        return unsupported(p, end, "a brush of Quake 3 or Doom 3");
    if (!ng_token_is(end, '}'))
        return unexpected(p, end, "a face or the brush's '}'");
    if (brush.faces.count > NG_HULL_MAX_SIDES)
        return ng_fail_at(p->error, p->map->path, brush.line, "this brush has %zu faces, and the limit is %d",
                          brush.faces.count, NG_HULL_MAX_SIDES);
    NG_PUSH(p->map->brushes, brush);
    return true;
}

static bool take_key(parser *p, ng_token name)
{
    const ng_token value = ng_lexer_take(&p->lexer);
    if (value.type != NG_TOKEN_STRING)
        return unexpected(p, value, "the key's value, in quotes");
    NG_PUSH(p->map->keys, (ng_map_key){ng_text_trim(name.text), value.text});
    return true;
}

static bool take_entity(parser *p)
{
    ng_map_entity entity = {.keys.first = p->map->keys.count, .brushes.first = p->map->brushes.count};
    for (ng_token token = ng_lexer_take(&p->lexer); !ng_token_is(token, '}');
         token = ng_lexer_take(&p->lexer)) {
        if (token.type != NG_TOKEN_STRING && !ng_token_is(token, '{'))
            return unexpected(p, token, "a key in quotes, a brush or the entity's '}'");
        if (!(token.type == NG_TOKEN_STRING ? take_key(p, token) : take_brush(p)))
            return false;
    }
    entity.keys.count = p->map->keys.count - entity.keys.first;
    entity.brushes.count = p->map->brushes.count - entity.brushes.first;
    NG_PUSH(p->map->entities, entity);
    return true;
}

bool ng_map_parse(ng_map *map, const char *path, const char *source, ng_error *error)
{
    *map = (ng_map){.path = path};
    parser p = {map, {source, 1}, error};
    ng_token token = ng_lexer_take(&p.lexer);
    if (token.type == NG_TOKEN_END)
        return ng_fail_at(error, path, 1, "the map is empty: it has no entities");
    if (ng_text_is(token.text, "Version"))
        return unsupported(&p, token, "a Doom 3 map");
    if (ng_text_is(token.text, "versioninfo") || ng_text_is(token.text, "world"))
        return unsupported(&p, token, "a Source VMF file");
    for (; token.type != NG_TOKEN_END; token = ng_lexer_take(&p.lexer)) {
        if (!ng_token_is(token, '{'))
            return unexpected(&p, token, "the '{' that starts an entity of a .map file");
        if (!take_entity(&p))
            return false;
    }
    return true;
}

void ng_map_free(ng_map *map)
{
    free(map->entities.items);
    free(map->keys.items);
    free(map->brushes.items);
    free(map->faces.items);
}

ng_text ng_map_value(const ng_map *map, const ng_map_entity *entity, const char *name)
{
    for (size_t i = entity->keys.count; i-- > 0;) {
        const ng_map_key *key = &map->keys.items[entity->keys.first + i];
        if (ng_text_is(key->name, name))
            return key->value;
    }
    return ng_text_of("");
}
