#include "shared/sim/links/name_clashes.h"

#include "shared/base/hash.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/key_parts.h"
#include "shared/sim/keys/key_roles.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct claim {
    ng_id prop; // first, for sorting
    uint32_t batch;
    uint64_t name;
} claim;

typedef NG_ARRAY(claim) claim_list;

static void add_claims(claim_list *claims, const ng_world *world, const ng_prop *prop)
{
    ng_key_part part;
    for (ng_blob rest = ng_blobs_get(&world->blobs, prop->data); ng_key_part_next(&rest, &part);) {
        if (!part.is_made_up || part.batch != prop->batch)
            continue;
        const ng_key_role role =
            ng_key_role_of(world->level->keys.game, ng_prop_kind(world->level, prop), part.key.name);
        if (role == NG_ROLE_NAME || role == NG_ROLE_TEAM)
            NG_PUSH(*claims, (claim){prop->id, prop->batch, ng_text_hash(ng_text_trim(part.key.value))});
    }
}

ng_table ng_name_clashes_find(const ng_world *world)
{
    claim_list claims = {0};
    for (size_t i = 0; i < world->props.count && world->level->keys.game != NG_GAME_DOOM_3; i++)
        if (ng_world_prop_at(world, i)->batch != 0)
            add_claims(&claims, world, ng_world_prop_at(world, i));
    NG_SORT(claims, ng_id_compare);
    ng_table owners = NG_TABLE_OF(uint32_t);
    ng_table clashes = NG_TABLE_OF(ng_name);
    NG_EACH (const claim, next, claims) {
        uint32_t *owner = ng_table_put(&owners, next->name);
        *owner = *owner != 0 ? *owner : next->batch;
        ng_name *suffix =
            *owner != next->batch ? ng_table_put(&clashes, ng_hash(next->name, next->batch)) : NULL;
        if (suffix != NULL && suffix->text[0] == '\0')
            snprintf(suffix->text, sizeof(suffix->text), "_%" PRIu32 "_%" PRIu32, next->prop.creator,
                     next->prop.serial);
    }
    ng_table_free(&owners);
    ng_free(claims.items);
    return clashes;
}

const ng_name *ng_name_clash_suffix(const ng_table *clashes, const ng_prop *copy, ng_text name)
{
    return ng_table_find(clashes, ng_hash(ng_text_hash(name), copy->batch));
}
