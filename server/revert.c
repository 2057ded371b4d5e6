#include "server/revert.h"

#include "shared/base/hash.h"
#include "shared/sim/parents/hierarchy_repair.h"
#include "shared/sim/world/world_brushes.h"

#define EVERY_PART (~0U)

/// A part stays blocked for all earlier edits, even if its value happens to be what one of them left.
typedef struct reverted_prop {
    ng_prop prop;     // as far back as it has been taken
    unsigned blocked; // ng_prop_part bits; NG_PART_DATA stands for any part of the data
} reverted_prop;

typedef struct reverter {
    ng_blobs *blobs;
    ng_table props;        // of reverted_prop, by id
    ng_table blocked_data; // of bool, by the hash of an id and a part's name
    ng_bytes patch;        // scratch
} reverter;

static void take_back_data(reverter *r, reverted_prop *one, const ng_change *change)
{
    const ng_blob after = ng_blobs_get(r->blobs, change->after.data);
    ng_blob patch = ng_blob_diff(after, ng_blobs_get(r->blobs, change->before.data), &r->patch);
    for (ng_blob_part part; ng_blob_next(&patch, &part);) {
        const uint64_t key = ng_hash_bytes(ng_id_key(one->prop.id), part.name.start, part.name.length);
        const ng_text now = ng_blob_find(ng_blobs_get(r->blobs, one->prop.data), part.name);
        if (ng_table_find(&r->blocked_data, key) != NULL ||
            !ng_blob_values_equal(now, ng_blob_find(after, part.name)) ||
            !ng_blobs_set(r->blobs, &one->prop.data, part)) {
            ng_table_put(&r->blocked_data, key);
            one->blocked |= NG_PART_DATA;
        }
    }
}

static void take_back(reverter *r, reverted_prop *one, const ng_change *change)
{
    const unsigned touched = ng_prop_changed_parts(&change->before, &change->after);
    const unsigned differing = one->blocked | ng_prop_changed_parts(&one->prop, &change->after);
    const bool makes_or_deletes = (touched & NG_PART_IDENTITY) != 0;
    // A brush's faces are relative to its position, so neither goes back without the other.
    const bool reshapes = ng_prop_is_brush(&change->after) && touched == (NG_PART_POSE | NG_PART_DATA);
    if ((differing & NG_PART_IDENTITY) != 0 || ((makes_or_deletes || reshapes) && differing != 0)) {
        one->blocked = EVERY_PART;
    } else if (makes_or_deletes) {
        one->prop = change->before;
    } else {
        const unsigned whole_parts = touched & ~(unsigned)NG_PART_DATA;
        ng_prop_copy_parts(&one->prop, &change->before, whole_parts & ~differing);
        one->blocked |= whole_parts & differing;
        take_back_data(r, one, change);
    }
}

static reverted_prop *find_or_add(reverter *r, const ng_world *world, ng_id id)
{
    reverted_prop *one = ng_table_put(&r->props, ng_id_key(id));
    if (!ng_id_is_set(one->prop.id)) {
        one->prop = ng_world_prop_or_none(world, id);
        one->prop.holder = 0;
    }
    return one;
}

/// How many brushes each entity would have, for all that any of the props is, was in or would be in.
static ng_table count_members(const reverter *r, const ng_world *world)
{
    ng_table counts = NG_TABLE_OF(int64_t);
    for (size_t i = 0; i < r->props.count; i++) {
        const ng_prop *planned = &((const reverted_prop *)ng_table_at(&r->props, i))->prop;
        const ng_prop now = ng_world_prop_or_none(world, planned->id);
        if (ng_prop_is_brush_entity(&now) || ng_prop_is_brush_entity(planned))
            ng_table_put(&counts, ng_id_key(now.id));
        if (ng_id_is_set(ng_member_of(&now)))
            --*(int64_t *)ng_table_put(&counts, ng_id_key(now.parent));
        if (ng_id_is_set(ng_member_of(planned)))
            ++*(int64_t *)ng_table_put(&counts, ng_id_key(planned->parent));
    }
    for (size_t i = 0; i < counts.count; i++) {
        ng_id_array members = {0};
        ng_world_members(world, ng_id_from_key(counts.keys[i]), &members);
        *(int64_t *)ng_table_at(&counts, i) += (int64_t)members.count;
        free(members.items);
    }
    return counts;
}

/// An entity stays while it has someone else's brush, and goes with its last.
static void fit_entities_to_brushes(reverter *r, const ng_world *world)
{
    ng_table counts = count_members(r, world);
    for (size_t i = 0; i < counts.count; i++) {
        const ng_id id = ng_id_from_key(counts.keys[i]);
        const bool has_brushes = *(const int64_t *)ng_table_at(&counts, i) > 0;
        reverted_prop *one = find_or_add(r, world, id);
        if (has_brushes && !ng_prop_exists(&one->prop) && ng_world_has(world, id))
            *one = (reverted_prop){*ng_world_prop(world, id), EVERY_PART};
        else if (!has_brushes && ng_prop_exists(&one->prop) &&
                 ng_prop_kind(world->level, &one->prop)->freedom != NG_FIXED)
            one->prop = ng_deleted_prop(world->level, id);
    }
    ng_table_free(&counts);
}

/// A brush that comes back to an entity which someone else has deleted joins the world.
static void free_orphans(reverter *r, const ng_world *world)
{
    for (size_t i = 0; i < r->props.count; i++) {
        ng_prop *brush = &((reverted_prop *)ng_table_at(&r->props, i))->prop;
        const reverted_prop *entity = ng_table_find(&r->props, ng_id_key(ng_member_of(brush)));
        if (entity != NULL && !ng_prop_exists(&entity->prop)) {
            brush->parent = (ng_id){0};
            ng_brush_update_matter(world->level, r->blobs, brush, (ng_keys){0});
        }
    }
}

/// Taking back only one player's edits may take a parent from another's child, or close a cycle.
static void detach_invalid(reverter *r, const ng_world *world)
{
    ng_prop_list all = {0};
    for (size_t i = 0; i < r->props.count; i++)
        NG_PUSH(all, ((const reverted_prop *)ng_table_at(&r->props, i))->prop);
    for (size_t i = 0; i < world->props.count; i++)
        if (ng_table_find(&r->props, ng_id_key(ng_world_prop_at(world, i)->id)) == NULL)
            NG_PUSH(all, *ng_world_prop_at(world, i));
    ng_detach_invalid(world->level, r->blobs, &all);
    NG_EACH (const ng_prop, prop, all) {
        const reverted_prop *planned = ng_table_find(&r->props, ng_id_key(prop->id));
        if (!ng_id_equal(prop->parent,
                         (planned != NULL ? &planned->prop : ng_world_prop(world, prop->id))->parent))
            find_or_add(r, world, prop->id)->prop = *prop;
    }
    free(all.items);
}

ng_revert_plan ng_revert_plan_make(const ng_world *world, const ng_edits *edits, ng_blobs *blobs)
{
    reverter r = {blobs, NG_TABLE_OF(reverted_prop), .blocked_data = NG_TABLE_OF(bool)};
    NG_EACH (const ng_edit, edit, *edits)
        take_back(&r, find_or_add(&r, world, edit->change.after.id), &edit->change);
    fit_entities_to_brushes(&r, world);
    free_orphans(&r, world);
    detach_invalid(&r, world);
    ng_revert_plan plan = {0};
    for (size_t i = 0; i < r.props.count; i++) {
        const reverted_prop *one = ng_table_at(&r.props, i);
        NG_PUSH(plan.props, one->prop);
        plan.left += one->blocked != 0;
    }
    ng_table_free(&r.props);
    ng_table_free(&r.blocked_data);
    free(r.patch.items);
    return plan;
}
