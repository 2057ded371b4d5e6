#include "shared/map/parse/mapfile.h"

#include "shared/os/file.h"

#include <string.h>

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
    free(map->outputs.items);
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
    return ng_keys_find(ng_map_keys(map, entity), ng_text_of(name));
}

ng_text ng_map_value(const ng_map *map, const ng_map_entity *entity, const char *name)
{
    return ng_keys_value(ng_map_keys(map, entity), name);
}

bool ng_map_numbers(const ng_map *map, const ng_map_entity *entity, const char *name, double *numbers,
                    size_t count)
{
    return ng_keys_numbers(ng_map_keys(map, entity), name, numbers, count);
}

const ng_map_entity *ng_entity_numbered(const ng_map *map, uint32_t number)
{
    const bool exists = number > 0 && number <= map->entities.count;
    return exists && map->entities.items[number - 1].keys.count > 0 ? &map->entities.items[number - 1] : NULL;
}
