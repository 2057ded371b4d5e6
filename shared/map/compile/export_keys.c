#include "shared/map/compile/export_keys.h"

#include <inttypes.h>
#include <stdio.h>

#define POSE_NUMBERS 11
#define DECIMALS 7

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
    ng_buffer_add_numbers(value, numbers, POSE_NUMBERS, DECIMALS);
}

static bool read_rotation(const double n[4], ng_rotation *rotation)
{
    if (!(fabs(n[0] * n[0] + n[1] * n[1] + n[2] * n[2] + n[3] * n[3] - 1) < 1e-4) || n[3] < 0)
        return false;
    int32_t steps[4];
    for (int i = 0; i < 4; i++)
        steps[i] = ng_round(n[i] * NG_ROTATION_ONE, NG_ROTATION_ONE);
    *rotation = (ng_rotation){steps[0], steps[1], steps[2], steps[3]};
    return true;
}

bool ng_export_key_read_pose(const ng_map *map, const ng_level *level, const ng_map_entity *entity,
                             ng_prop *prop)
{
    const bool is_mover = ng_is_exported_mover(map, entity);
    ng_text value = ng_map_value(map, entity, is_mover ? NG_PART_KEY : NG_POSE_KEY);
    if (is_mover)
        ng_text_take_word(&value);
    double n[POSE_NUMBERS];
    ng_rotation rotation;
    if (!ng_text_to_numbers(value, n, POSE_NUMBERS) || !read_rotation(&n[3], &rotation))
        return false;
    prop->pose =
        (ng_pose){ng_point_from(ng_dv(n[0], n[1], n[2])), rotation, ng_growth_from(ng_dv(n[7], n[8], n[9]))};
    const ng_limits limits = ng_control_limits(level, prop);
    prop->travel = (int32_t)ng_clamp(n[10], limits.least, limits.most);
    return true;
}

ng_name ng_bone_key_name(uint32_t joint_key)
{
    ng_name name;
    snprintf(name.text, sizeof(name.text), NG_BONE_KEY_PREFIX "%08" PRIx32, joint_key);
    return name;
}

void ng_export_key_write_turn(ng_buffer *value, ng_rotation turn)
{
    const double one = NG_ROTATION_ONE;
    ng_buffer_add_numbers(value, (const double[]){turn.x / one, turn.y / one, turn.z / one, turn.w / one}, 4,
                          DECIMALS);
}

void ng_export_key_read_turns(const ng_map *map, const ng_level *level, const ng_map_entity *entity,
                              ng_blobs *blobs, ng_prop *prop)
{
    const ng_skeleton *skeleton = ng_prop_kind(level, prop)->skeleton;
    if (skeleton == NULL)
        return;
    ng_bone_turns turns = {0};
    NG_EACH (const ng_joint_key, joint, skeleton->keys) {
        double numbers[4];
        if (ng_map_numbers(map, entity, ng_bone_key_name(joint->key).text, numbers, NG_COUNT(numbers)))
            read_rotation(numbers, &turns.of[joint->bone]);
    }
    ng_bone_turns_write(skeleton, &turns, blobs, &prop->data);
}
