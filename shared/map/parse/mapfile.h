// A map in any dialect, as it is written. Every text points into the file, so that an export can
// change a value and leave the bytes round it alone.
#pragma once

#include "shared/geometry/shapes.h"
#include "shared/os/encoding.h"
#include "shared/sim/keys/heading.h"

#define NG_MOST_PATCH_POINTS 255 // each way

/// The limit on a map's brushes and triangles together.
#define NG_MAX_SOLIDS 2000000

typedef enum ng_dialect {
    NG_QUAKE,
    NG_VALVE_220,
    NG_QUAKE_2,
    NG_QUAKE_2_VALVE_220,
    NG_QUAKE_3,
    NG_QUAKE_3_BRUSHDEF,
    NG_DOOM_3,
    NG_VMF,
} ng_dialect;

typedef struct ng_map_face {
    ng_plane plane; // in the world; a zero normal if its three points are in line
    ng_text texture;
    ng_text text;               // from its first token to its last
    uint32_t contents, surface; // Quake 2's flags, or 0
    uint32_t id;                // of a VMF's side, or 0
    uint8_t trailing_numbers;   // how many follow the texture's alignment
    bool is_quoted;             // the texture's name is
    bool is_half_scale;         // the texture is, as is usual in Quake 3
} ng_map_face;

typedef struct ng_map_brush {
    ng_span faces, displacements;
    ng_text text;
    uint32_t line;
    uint32_t id; // of a VMF's solid, or 0
    bool is_hidden;
} ng_map_brush;

/// A grid of biquadratic Bezier patches.
typedef struct ng_map_patch {
    ng_text texture;
    uint32_t rows, columns; // both odd
    uint32_t first_point;
    uint32_t first_triangle; // among those of all the patches
    ng_text text;
    ng_text points_text; // its rows, in their brackets
} ng_map_patch;

typedef struct ng_map_displacement {
    uint32_t face;        // of its brush
    uint32_t width;       // in points, each way
    uint32_t first_point; // each is an offset from the flat face; a hidden one has none
    ng_dvec start;        // the first is at the corner nearest this
    double elevation;
} ng_map_displacement;

typedef struct ng_map_entity {
    ng_span keys, outputs, brushes, patches;
    ng_text text;
    uint32_t line;
    bool is_hidden;
    bool is_omitted; // with its TrenchBroom layer, when the map is compiled
} ng_map_entity;

typedef struct ng_map {
    const char *path;
    ng_encoding encoding;
    ng_text text;      // the whole file, unless that is UTF-16...
    ng_buffer decoded; // ...when it is this
    ng_dialect dialect;
    ng_game game;
    bool has_flags, has_axes; // its faces end with three flags; they have Valve 220's texture axes
    bool is_fragment;         // a brush may stand by itself, and is then given an entity with no keys
    const char *entities_end;
    uint32_t highest_id; // of a VMF's objects
    NG_ARRAY(ng_map_entity) entities;
    ng_map_key_array keys;
    ng_map_key_array outputs; // the lines of a VMF's "connections" blocks
    NG_ARRAY(ng_map_brush) brushes;
    NG_ARRAY(ng_map_face) faces;
    NG_ARRAY(ng_map_patch) patches;
    NG_ARRAY(ng_map_displacement) displacements;
    NG_ARRAY(ng_dvec) points;
} ng_map;

void ng_map_free(ng_map *map);

/// Says that the map has passed NG_MAX_SOLIDS at this line, and returns false.
bool ng_map_fail_too_many_solids(ng_error *error, const char *path, uint32_t line);

/// That of the first line of `text`, which must be terminated.
const char *ng_line_end_of(ng_text text);

/// Whether the name ends as that of a map does, in any dialect.
bool ng_has_map_ending(const char *path);

const char *ng_dialect_name(ng_dialect dialect);

static inline ng_keys ng_map_keys(const ng_map *map, const ng_map_entity *entity)
{
    return (ng_keys){entity->keys.count > 0 ? &map->keys.items[entity->keys.first] : NULL,
                     entity->keys.count};
}

static inline ng_keys ng_map_outputs(const ng_map *map, const ng_map_entity *entity)
{
    return (ng_keys){entity->outputs.count > 0 ? &map->outputs.items[entity->outputs.first] : NULL,
                     entity->outputs.count};
}

/// These three are ng_keys_find(), ng_keys_value() and ng_keys_numbers() for an entity of the map.
const ng_map_key *ng_map_find_key(const ng_map *map, const ng_map_entity *entity, const char *name);
ng_text ng_map_value(const ng_map *map, const ng_map_entity *entity, const char *name);
bool ng_map_numbers(const ng_map *map, const ng_map_entity *entity, const char *name, double *numbers,
                    size_t count);

/// Counting from 1, as a prop's `entity` does. NULL if there is none such, or it has no keys.
const ng_map_entity *ng_entity_numbered(const ng_map *map, uint32_t number);

/// Whether it is one of an earlier map or a prefab. Props may have its keys, but it is not in the file.
static inline bool ng_entity_is_carried(const ng_map *map, const ng_map_entity *entity)
{
    return entity->text.start >= map->entities_end;
}

/// The number of one of an entity's solids, whose brushes come before its patches. It counts from 1.
static inline uint32_t ng_solid_number(const ng_map_entity *entity, uint32_t index)
{
    return entity->brushes.first + entity->patches.first + index + 1;
}

static inline ng_text ng_solid_text(const ng_map *map, const ng_map_entity *entity, uint32_t index)
{
    return index < entity->brushes.count
               ? map->brushes.items[entity->brushes.first + index].text
               : map->patches.items[entity->patches.first + index - entity->brushes.count].text;
}

/// NULL for a brush with none.
static inline const ng_map_face *ng_map_faces(const ng_map *map, const ng_map_brush *brush)
{
    return brush->faces.count > 0 ? &map->faces.items[brush->faces.first] : NULL;
}
