#include "shared/geometry/hull.h"
#include "shared/map/parse/game.h"
#include "shared/map/parse/omitted_layers.h"
#include "shared/map/parse/parsers.h"
#include "shared/os/file.h"

#include <string.h>

bool ng_parse_point(ng_lexer *lexer, ng_dvec *point)
{
    return ng_lexer_take_mark(lexer, '(') && ng_lexer_take_numbers(lexer, point->axis, 3, "a coordinate") &&
           (ng_dot(*point, *point) < NG_FARTHEST_MAP_POINT * NG_FARTHEST_MAP_POINT ||
            ng_lexer_fail(lexer, "a coordinate is beyond %g", NG_FARTHEST_MAP_POINT));
}

bool ng_parse_plane(ng_lexer *lexer, ng_plane *plane)
{
    ng_dvec points[3];
    for (int i = 0; i < 3; i++)
        if (!ng_parse_point(lexer, &points[i]) || !ng_lexer_take_mark(lexer, ')'))
            return false;
    plane->normal = ng_normalize(ng_cross(ng_sub(points[0], points[1]), ng_sub(points[2], points[1])));
    plane->distance = ng_dot(plane->normal, points[0]);
    return true;
}

ng_map_brush ng_map_start_brush(const ng_map *map, ng_token first)
{
    return (ng_map_brush){.faces.first = (uint32_t)map->faces.count,
                          .displacements.first = (uint32_t)map->displacements.count,
                          .text = first.text,
                          .line = first.line};
}

ng_map_entity ng_map_start_entity(const ng_map *map, ng_token first)
{
    return (ng_map_entity){.keys.first = (uint32_t)map->keys.count,
                           .brushes.first = (uint32_t)map->brushes.count,
                           .patches.first = (uint32_t)map->patches.count,
                           .text = first.text,
                           .line = first.line};
}

bool ng_map_add_face(ng_map *map, const ng_map_brush *brush, ng_map_face face, const ng_lexer *lexer)
{
    NG_PUSH(map->faces, face);
    return map->faces.count - brush->faces.first <= NG_HULL_MAX_SIDES ||
           ng_fail_at(lexer->error, lexer->path, brush->line,
                      "this brush has more than the limit of %d faces", NG_HULL_MAX_SIDES);
}

static void close_span(ng_span *span, size_t end)
{
    span->count = (uint32_t)end - span->first;
}

void ng_map_finish_brush(ng_map *map, ng_map_brush brush, const ng_lexer *lexer)
{
    close_span(&brush.faces, map->faces.count);
    close_span(&brush.displacements, map->displacements.count);
    brush.text.length = (size_t)(lexer->next - brush.text.start);
    NG_PUSH(map->brushes, brush);
}

void ng_map_finish_entity(ng_map *map, ng_map_entity entity, const ng_lexer *lexer)
{
    close_span(&entity.keys, map->keys.count);
    close_span(&entity.brushes, map->brushes.count);
    close_span(&entity.patches, map->patches.count);
    entity.text.length = (size_t)(lexer->next - entity.text.start);
    map->entities_end = lexer->next;
    NG_PUSH(map->entities, entity);
}

/// A VMF starts with a block's name, and a .map with a block or its version.
static bool is_vmf(ng_lexer lexer)
{
    const ng_token first = ng_lexer_take(&lexer);
    return first.type == NG_TOKEN_WORD && ng_lexer_peek(&lexer) == '{';
}

bool ng_map_parse(ng_map *map, const char *path, ng_text bytes, ng_error *error)
{
    *map = (ng_map){.path = path, .encoding = ng_encoding_of(bytes)};
    if (!ng_text_from_file(path, bytes, &map->decoded, &map->text, error))
        return false;
    ng_lexer lexer = ng_lexer_make(map->text, path, error);
    if (!(is_vmf(lexer) ? ng_parse_vmf : ng_parse_quake)(map, &lexer))
        return false;
    if (map->entities.count == 0)
        return ng_fail_at(error, path, 1, "the map is empty: it has no entities");
    map->game = ng_map_guess_game(map);
    ng_map_mark_omitted_layers(map);
    return true;
}

bool ng_map_fail_too_many_solids(ng_error *error, const char *path, uint32_t line)
{
    return ng_fail_at(error, path, line, "the map has more than the limit of %d brushes and triangles",
                      NG_MAX_SOLIDS);
}

void ng_map_free(ng_map *map)
{
    free(map->decoded.items);
    free(map->entities.items);
    free(map->keys.items);
    free(map->brushes.items);
    free(map->faces.items);
    free(map->patches.items);
    free(map->displacements.items);
    free(map->points.items);
}

const char *ng_line_end_of(ng_text text)
{
    const char *first = text.start + strcspn(text.start, "\r\n");
    if (first[0] != '\r')
        return "\n";
    return first[1] == '\n' ? "\r\n" : "\r";
}

bool ng_has_map_ending(const char *path)
{
    return ng_file_has_ending(path, ".map") || ng_file_has_ending(path, ".vmf");
}

const char *ng_dialect_name(ng_dialect dialect)
{
    static const char *const names[] = {"quake",  "valve220",        "quake2", "quake2-valve220",
                                        "quake3", "quake3-brushdef", "doom3",  "vmf"};
    return names[dialect];
}

const ng_map_key *ng_map_find_key(const ng_map *map, const ng_map_entity *entity, const char *name)
{
    for (size_t i = entity->keys.count; i-- > 0;)
        if (ng_text_is(map->keys.items[entity->keys.first + i].name, name))
            return &map->keys.items[entity->keys.first + i];
    return NULL;
}

ng_text ng_map_value(const ng_map *map, const ng_map_entity *entity, const char *name)
{
    const ng_map_key *key = ng_map_find_key(map, entity, name);
    return key != NULL ? ng_text_trim(key->value) : ng_text_of("");
}

bool ng_map_numbers(const ng_map *map, const ng_map_entity *entity, const char *name, double *numbers,
                    size_t count)
{
    double read[16];
    const bool valid = ng_text_to_numbers(ng_map_value(map, entity, name), read, count);
    if (valid)
        memcpy(numbers, read, count * sizeof(*read));
    return valid;
}
