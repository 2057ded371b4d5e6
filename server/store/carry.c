#include "server/store/carry.h"

#include "shared/base/hash.h"
#include "shared/base/table.h"

typedef struct carrier {
    const ng_level *from, *to;
    ng_table unclaimed;   // of `to`'s fixtures: each index, by its look
    ng_table lookalikes;  // how many of those have each look
    uint32_t *successors; // for each of `from`'s fixtures, its serial in `to`, or 0
    bool *is_inherited;   // for each of `to`'s
    ng_table entities;    // `to`'s number for one of `from`'s
    ng_prop_list result;
    ng_carried carried;
} carrier;

static uint64_t look_of(const ng_level *level, int32_t kind, ng_point position)
{
    return ng_hash_bytes(ng_text_hash(ng_text_of(level->kinds.items[kind].name.text)), &position,
                         sizeof(position));
}

/// The serial of a fixture of the new map with this look that nothing has claimed yet; 0 if there is none.
static uint32_t claim(carrier *c, uint64_t look)
{
    uint32_t *count = ng_table_find(&c->lookalikes, look);
    return count != NULL && *count > 0
               ? *(uint32_t *)ng_table_find(&c->unclaimed, ng_hash(look, --*count)) + 1
               : 0;
}

static void match_fixtures(carrier *c)
{
    for (uint32_t i = (uint32_t)c->to->fixtures.count; i-- > 0;) {
        const ng_fixture *fixture = &c->to->fixtures.items[i];
        const uint64_t look = look_of(c->to, fixture->kind, fixture->pose.position);
        const uint32_t earlier = (*(uint32_t *)ng_table_put(&c->lookalikes, look))++;
        *(uint32_t *)ng_table_put(&c->unclaimed, ng_hash(look, earlier)) = i;
    }
    for (size_t i = 0; i < c->from->fixtures.count; i++) {
        const ng_fixture *old = &c->from->fixtures.items[i];
        const uint32_t serial = c->successors[i] = claim(c, look_of(c->from, old->kind, old->pose.position));
        if (serial == 0)
            continue;
        c->is_inherited[serial - 1] = true;
        *(uint32_t *)ng_table_put(&c->entities, old->entity) = c->to->fixtures.items[serial - 1].entity;
    }
}

static bool is_in_new_map(carrier *c, const ng_prop *prop)
{
    const bool is_there = claim(c, look_of(c->to, prop->kind, prop->pose.position)) != 0;
    c->carried.in_map += is_there;
    c->carried.kept += is_there;
    return is_there;
}

static void carry_entity(carrier *c, const ng_prop *prop)
{
    const ng_fixture *old = &c->from->fixtures.items[prop->id.serial - 1];
    const uint32_t serial = c->successors[prop->id.serial - 1];
    const bool is_edited = !ng_pose_equal(old->pose, prop->pose) || old->travel != prop->travel;
    if (serial == 0) {
        c->carried.dropped += is_edited && !is_in_new_map(c, prop);
        return;
    }
    ng_prop fresh = ng_fixture_prop(c->to->fixtures.items[serial - 1], (ng_id){0, serial});
    if (is_edited) {
        fresh.pose = prop->pose;
        fresh.travel = fresh.kind == prop->kind ? prop->travel : 0;
        c->carried.kept++;
    }
    NG_PUSH(c->result, fresh);
}

static void carry_placed(carrier *c, ng_prop prop)
{
    if (is_in_new_map(c, &prop))
        return;
    const uint32_t *entity = ng_table_find(&c->entities, prop.entity);
    prop.entity = entity != NULL ? *entity : 0;
    prop.id.serial += prop.id.creator == 0 ? (uint32_t)c->to->fixtures.count : 0;
    NG_PUSH(c->result, prop);
    c->carried.kept++;
}

ng_carried ng_carry_props(const ng_level *from, const ng_level *to, ng_prop_list *props)
{
    carrier c = {from,
                 to,
                 NG_TABLE_OF(uint32_t),
                 NG_TABLE_OF(uint32_t),
                 ng_alloc(from->fixtures.count, sizeof(uint32_t)),
                 ng_alloc(to->fixtures.count, sizeof(bool)),
                 .entities = NG_TABLE_OF(uint32_t)};
    match_fixtures(&c);
    NG_EACH (const ng_prop, prop, *props) {
        if (prop->id.creator == 0 && prop->id.serial <= from->fixtures.count)
            carry_entity(&c, prop);
        else
            carry_placed(&c, *prop);
    }
    for (uint32_t i = 0; i < to->fixtures.count; i++)
        if (!c.is_inherited[i])
            NG_PUSH(c.result, ng_fixture_prop(to->fixtures.items[i], (ng_id){0, i + 1}));
    free(props->items);
    *props = c.result;
    ng_table_free(&c.unclaimed);
    ng_table_free(&c.lookalikes);
    ng_table_free(&c.entities);
    free(c.successors);
    free(c.is_inherited);
    return c.carried;
}
