#include "shared/map/parse/entity.h"

#include "shared/math/trig.h"

#define USUAL_EDITS 16

ng_buffer *ng_key_edits_add(ng_key_edits *edits, const char *name)
{
    if (edits->count == edits->capacity) {
        size_t capacity = edits->capacity;
        const size_t wanted = edits->count + USUAL_EDITS;
        edits->names = ng_grow(edits->names, &capacity, wanted, sizeof(*edits->names));
        edits->values = ng_grow(edits->values, &edits->capacity, wanted, sizeof(*edits->values));
    }
    edits->names[edits->count] = name;
    edits->values[edits->count] = (ng_buffer){0};
    return &edits->values[edits->count++];
}

void ng_key_edits_free(ng_key_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        free(edits->values[i].items);
    free(edits->names);
    free(edits->values);
}

ng_freedom ng_dialect_freedom(ng_dialect dialect)
{
    return dialect >= NG_DOOM_3 ? NG_UNSCALED : NG_UPRIGHT;
}

const ng_map_entity *ng_entity_numbered(const ng_map *map, uint32_t number)
{
    const bool exists = number > 0 && number <= map->entities.count;
    return exists && map->entities.items[number - 1].keys.count > 0 ? &map->entities.items[number - 1] : NULL;
}

/// Which key holds an entity's heading, and how.
typedef struct heading_key {
    const char *name;
    size_t count;      // of its numbers
    size_t yaw;        // which of them that is
    bool has_all;      // they are pitch, yaw and roll
    bool pitches_up;   // where most pitch down
    double numbers[3]; // 0 if it has no such key yet
} heading_key;

bool ng_entity_is_light(const ng_map *map, const ng_map_entity *entity)
{
    return ng_text_starts_with(ng_map_value(map, entity, "classname"), "light");
}

static heading_key find_source_heading(const ng_map *map, const ng_map_entity *entity, bool is_light)
{
    heading_key key = {"angles", 3, 1, .has_all = true, .pitches_up = is_light};
    ng_map_numbers(map, entity, key.name, key.numbers, key.count);
    double pitch = 0;
    if (is_light && ng_map_numbers(map, entity, "pitch", &pitch, 1) && pitch != 0)
        key.numbers[0] = pitch; // the compiler goes by this one
    return key;
}

static heading_key find_heading(const ng_map *map, const ng_map_entity *entity)
{
    const bool is_light = ng_entity_is_light(map, entity);
    if (map->dialect == NG_VMF)
        return find_source_heading(map, entity, is_light);
    // The compiler's lights put the yaw first, and the game's cameras second.
    heading_key keys[] = {{"angles", 3, 1, .has_all = true},
                          {"mangle", 3, !is_light, .has_all = false},
                          {"angle", 1, 0, .has_all = false}};
    // Of a light that is aimed at a target, "angle" is the width of the cone.
    const size_t last =
        is_light && map->dialect != NG_DOOM_3 && ng_map_value(map, entity, "target").length > 0 ? 1 : 2;
    for (size_t i = map->dialect == NG_DOOM_3 ? last : 0; i <= last; i++)
        if (ng_map_numbers(map, entity, keys[i].name, keys[i].numbers, keys[i].count))
            return keys[i];
    return keys[last];
}

/// Round X, Y and Z.
static ng_dvec angles_of(heading_key key)
{
    const double yaw = key.numbers[key.yaw];
    if (key.has_all)
        return ng_dv(key.numbers[2], key.pitches_up ? -key.numbers[0] : key.numbers[0], yaw);
    return ng_dv(0, 0, key.count == 1 && (yaw == -1 || yaw == -2) ? 0 : yaw); // those mean up and down
}

static bool read_matrix(const ng_map *map, const ng_map_entity *entity, ng_basis *axes)
{
    double numbers[9];
    if (map->dialect != NG_DOOM_3 || !ng_map_numbers(map, entity, "rotation", numbers, 9))
        return false;
    for (size_t i = 0; i < 9; i++)
        axes->axis[i / 3].axis[i % 3] = ng_clamp(numbers[i], -NG_FARTHEST_MAP_POINT, NG_FARTHEST_MAP_POINT);
    return true;
}

ng_basis ng_entity_axes(const ng_map *map, const ng_map_entity *entity)
{
    ng_basis axes;
    if (read_matrix(map, entity, &axes))
        return axes;
    const ng_sincos yaw = ng_sincos_degrees(fmod(angles_of(find_heading(map, entity)).z, 360));
    return (ng_basis){{ng_dv(yaw.cos, yaw.sin, 0), ng_dv(-yaw.sin, yaw.cos, 0), ng_unit_axis(2)}};
}

ng_rotation ng_entity_rotation(const ng_map *map, const ng_map_entity *entity)
{
    ng_basis axes;
    if (!read_matrix(map, entity, &axes))
        return ng_rotation_from_angles(angles_of(find_heading(map, entity)));
    for (int i = 0; i < 3; i++)
        axes.axis[i] = ng_normalize(axes.axis[i]);
    if (ng_dot(axes.axis[0], ng_cross(axes.axis[1], axes.axis[2])) < 0) // a mirror image
        axes.axis[1] = ng_scale(axes.axis[1], -1);
    return ng_rotation_from_angles(ng_basis_angles(&axes));
}
