// A Quake or Valve 220 .map file, as it is written: entities, their keys and their brushes' faces.
#pragma once

#include "shared/base/error.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/geometry/shapes.h"

/// A run of one of the map's arrays.
typedef struct ng_run {
    size_t first, count;
} ng_run;

typedef struct ng_map_face {
    ng_plane plane; // a zero normal if its three points are in line
    ng_text texture;
    uint32_t contents, surface; // Quake 2's flags, or 0
} ng_map_face;

typedef struct ng_map_brush {
    ng_run faces;
    uint32_t line;
} ng_map_brush;

typedef struct ng_map_key {
    ng_text name, value;
} ng_map_key;

typedef struct ng_map_entity {
    ng_run keys, brushes;
} ng_map_entity;

/// Its texts point into the source, which must outlive it.
typedef struct ng_map {
    const char *path;
    NG_ARRAY(ng_map_entity) entities;
    NG_ARRAY(ng_map_key) keys;
    NG_ARRAY(ng_map_brush) brushes;
    NG_ARRAY(ng_map_face) faces;
} ng_map;

/// `path` is for messages. Free the map whether or not this succeeds.
bool ng_map_parse(ng_map *map, const char *path, const char *source, ng_error *error);
void ng_map_free(ng_map *map);

/// Empty if the entity has no such key. Where a key repeats, the last one counts.
ng_text ng_map_value(const ng_map *map, const ng_map_entity *entity, const char *name);
