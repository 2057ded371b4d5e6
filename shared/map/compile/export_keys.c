#include "shared/map/compile/export_keys.h"

#define POSE_NUMBERS 11

bool ng_is_exported_mover(const ng_map *map, const ng_map_entity *entity)
{
    return entity->brushes.count > 0 && ng_map_find_key(map, entity, NG_PART_KEY) != NULL &&
           ng_map_find_key(map, entity, NG_KIND_KEY) == NULL;
}

bool ng_has_export_keys(const ng_map *map, const ng_map_entity *entity)
{
    return ng_map_find_key(map, entity, NG_KIND_KEY) != NULL || ng_is_exported_mover(map, entity);
}

static bool is_plain(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-' || c == '.';
}

void ng_export_key_write_kind(ng_buffer *value, const ng_name *name)
{
    for (const char *c = name->text; *c != '\0'; c++)
        ng_buffer_print(value, is_plain(*c) ? "%c" : "%%%02X", (uint8_t)*c);
}

ng_text ng_export_key_kind_name(const ng_map *map, const ng_map_entity *entity)
{
    ng_text both = ng_map_value(map, entity, NG_PART_KEY);
    return ng_is_exported_mover(map, entity) ? ng_text_take_word(&both)
                                             : ng_map_value(map, entity, NG_KIND_KEY);
}

int32_t ng_export_key_read_kind(const ng_map *map, const ng_level *level, const ng_map_entity *entity)
{
    const ng_text value = ng_export_key_kind_name(map, entity);
    int32_t found = NG_NO_KIND;
    ng_buffer name = {0};
    for (size_t i = 0;
         i < level->kinds.count && found == NG_NO_KIND && !ng_kind_is_entity(&level->kinds.items[i]); i++) {
        name.count = 0;
        ng_export_key_write_kind(&name, &level->kinds.items[i].name);
        found = name.count > 0 && ng_text_is(value, name.items) ? (int32_t)i : NG_NO_KIND;
    }
    free(name.items);
    return found;
}

void ng_export_key_write_pose(ng_buffer *value, const ng_prop *prop)
{
    const ng_dvec at = ng_point_vector(prop->pose.position);
    const ng_rotation turn = prop->pose.rotation;
    const ng_dvec scale = ng_growth_scale(prop->pose.growth);
    const double one = NG_ROTATION_ONE;
    const double numbers[POSE_NUMBERS] = {at.x,         at.y,         at.z,         turn.x / one,
                                          turn.y / one, turn.z / one, turn.w / one, scale.x,
                                          scale.y,      scale.z,      prop->travel};
    ng_buffer_add_numbers(value, numbers, POSE_NUMBERS, 7);
}

bool ng_export_key_read_pose(const ng_map *map, const ng_level *level, const ng_map_entity *entity,
                             ng_prop *prop)
{
    const bool is_mover = ng_is_exported_mover(map, entity);
    ng_text value = ng_map_value(map, entity, is_mover ? NG_PART_KEY : NG_POSE_KEY);
    if (is_mover)
        ng_text_take_word(&value);
    double n[POSE_NUMBERS];
    if (!ng_text_to_numbers(value, n, POSE_NUMBERS) ||
        !(fabs(n[3] * n[3] + n[4] * n[4] + n[5] * n[5] + n[6] * n[6] - 1) < 1e-4) || n[6] < 0)
        return false;
    int32_t turn[4];
    for (int i = 0; i < 4; i++)
        turn[i] = ng_round(n[3 + i] * NG_ROTATION_ONE, NG_ROTATION_ONE);
    prop->pose = (ng_pose){ng_point_from(ng_dv(n[0], n[1], n[2])),
                           {turn[0], turn[1], turn[2], turn[3]},
                           ng_growth_from(ng_dv(n[7], n[8], n[9]))};
    const ng_limits limits = ng_control_limits(level, prop);
    prop->travel = (int32_t)ng_clamp(n[10], limits.least, limits.most);
    return true;
}
