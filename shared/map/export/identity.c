#include "shared/map/export/identity.h"

#include "shared/base/hash.h"
#include "shared/map/compile/export_keys.h"

uint32_t ng_id_digest(ng_id id)
{
    return id.creator != 0 ? (uint32_t)ng_hash(0, ng_id_key(id)) : 0;
}

void ng_identity_write(ng_key_edits *edits, const ng_level *level, const ng_prop *prop,
                       uint32_t export_digest)
{
    if (ng_kind_is_entity(ng_prop_kind(level, prop)))
        ng_export_key_write_pose(ng_key_edits_add(edits, NG_POSE_KEY), prop);
    ng_buffer_print(ng_key_edits_add(edits, NG_ID_KEY), "%u %u %u", prop->id.creator, prop->id.serial,
                    export_digest);
}

ng_identity ng_identity_from(const double numbers[3])
{
    for (size_t i = 0; i < 3; i++)
        if (numbers[i] < 0 || numbers[i] > UINT32_MAX)
            return (ng_identity){{0}, 0};
    return (ng_identity){{(uint32_t)numbers[0], (uint32_t)numbers[1]}, (uint32_t)numbers[2]};
}

ng_identity ng_identity_read(const ng_map *map, const ng_map_entity *entity)
{
    double numbers[3] = {0};
    ng_map_numbers(map, entity, NG_ID_KEY, numbers, NG_COUNT(numbers));
    return ng_identity_from(numbers);
}
