#include "shared/map/load.h"

#include "shared/map/catalogue.h"
#include "shared/map/materials.h"
#include "shared/map/start.h"
#include "shared/map/workshop.h"
#include "shared/os/file.h"

#include <stdio.h>

#define MOST_PRINTED_WARNINGS 10

static void warn(ng_map_info *info, const ng_map *map, const ng_map_brush *brush, const char *what)
{
    ng_error warning;
    ng_fail_at(&warning, map->path, brush->line, "%s", what);
    NG_PUSH(info->warnings, ng_text_copy(ng_text_of(warning.message)));
}

static ng_hull *create_hull(const ng_map_face *faces, size_t count)
{
    ng_side sides[NG_HULL_MAX_SIDES];
    size_t used = 0;
    for (size_t i = 0; i < count; i++)
        if (ng_length(faces[i].plane.normal) > 0)
            sides[used++] = (ng_side){faces[i].plane, ng_texture_colour(faces[i].texture)};
    return used > 0 ? ng_hull_create(sides, used) : NULL;
}

static void add_brush(ng_level *level, const ng_map *map, ng_text class_name, const ng_map_brush *brush,
                      ng_map_info *info)
{
    const ng_map_face *faces = brush->faces.count > 0 ? &map->faces.items[brush->faces.first] : NULL;
    ng_hull *hull = create_hull(faces, brush->faces.count);
    if (hull == NULL) {
        warn(info, map, brush, "this brush encloses no volume, and is left out");
        return;
    }
    if (!ng_inside_world(hull->bounds.low) || !ng_inside_world(hull->bounds.high))
        warn(info, map, brush, "this brush reaches past 65536 units, where nothing can be placed");
    info->bounds = ng_bounds_union(info->bounds, hull->bounds);
    const ng_substance substance = ng_brush_substance(class_name, faces, brush->faces.count);
    if (substance == NG_SUBSTANCE_NOTHING)
        free(hull);
    else
        ng_level_add_brush(level, hull,
                           substance == NG_SUBSTANCE_LIQUID ? NG_MATTER_LIQUID : NG_MATTER_SOLID);
}

static ng_level *compile(const ng_map *map, ng_map_info *info)
{
    *info = (ng_map_info){
        .entities = map->entities.count, .brushes = map->brushes.count, .bounds = ng_bounds_empty()};
    ng_level *level = ng_level_create();
    level->title = ng_name_from(ng_text_of(ng_file_name(map->path)));
    NG_EACH (const ng_map_entity, entity, map->entities) {
        const ng_text class_name = ng_map_value(map, entity, "classname");
        for (size_t i = 0; i < entity->brushes.count; i++)
            add_brush(level, map, class_name, &map->brushes.items[entity->brushes.first + i], info);
    }
    ng_level_choose_start(level, map);
    ng_level_add_builtin_kinds(level);
    return level;
}

static void print_warnings(const ng_map_info *info)
{
    for (size_t i = 0; i < info->warnings.count && i < MOST_PRINTED_WARNINGS; i++)
        fprintf(stderr, "warning: %s\n", info->warnings.items[i]);
    if (info->warnings.count > MOST_PRINTED_WARNINGS)
        fprintf(stderr, "warning: and %zu more, which 'netgizmo-map info' lists\n",
                info->warnings.count - MOST_PRINTED_WARNINGS);
}

ng_level *ng_level_parse(const char *path, const char *source, ng_map_info *info, ng_error *error)
{
    ng_map map;
    ng_map_info own_info = {0};
    ng_level *level =
        ng_map_parse(&map, path, source, error) ? compile(&map, info != NULL ? info : &own_info) : NULL;
    ng_map_free(&map);
    print_warnings(&own_info);
    ng_map_info_free(&own_info);
    return level;
}

ng_level *ng_level_load(const char *path, ng_map_info *info, ng_error *error)
{
    char *source = path != NULL ? ng_file_read_text(path, error) : ng_workshop_source();
    ng_level *level =
        source != NULL ? ng_level_parse(path != NULL ? path : "workshop", source, info, error) : NULL;
    if (level != NULL && path == NULL)
        ng_workshop_furnish(level);
    free(source);
    return level;
}

void ng_map_info_free(ng_map_info *info)
{
    NG_EACH (char *, warning, info->warnings)
        free(*warning);
    free(info->warnings.items);
}
