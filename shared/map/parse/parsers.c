#include "shared/map/parse/parsers.h"

#include "shared/brush/faces.h"

#include "shared/geometry/hull.h"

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
    *plane = ng_plane_through(points);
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
                           .outputs.first = (uint32_t)map->outputs.count,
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
    close_span(&entity.outputs, map->outputs.count);
    close_span(&entity.brushes, map->brushes.count);
    close_span(&entity.patches, map->patches.count);
    entity.text.length = (size_t)(lexer->next - entity.text.start);
    map->entities_end = lexer->next;
    NG_PUSH(map->entities, entity);
}
