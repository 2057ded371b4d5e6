#include "server/store/mirror.h"

#include "server/store/world_file.h"
#include "server/store/world_rows.h"

static void put_prop(ng_mirror *mirror, const ng_prop *prop)
{
    if (prop->kind == NG_NO_KIND)
        ng_table_remove(&mirror->props, ng_id_key(prop->id));
    else
        *(ng_prop *)ng_table_put(&mirror->props, ng_id_key(prop->id)) = *prop;
}

static void put_member(ng_mirror *mirror, const ng_member *member)
{
    if (ng_key_is_set(&member->token))
        *(ng_member *)ng_table_put(&mirror->members, member->number) = *member;
    else
        ng_table_remove(&mirror->members, member->number);
}

ng_mirror ng_mirror_of(const ng_contents *contents)
{
    ng_mirror mirror = {NG_TABLE_OF(ng_prop), NG_TABLE_OF(ng_member), .counters = contents->counters};
    NG_EACH (const ng_prop, prop, contents->props)
        put_prop(&mirror, prop);
    NG_EACH (const ng_member, member, contents->members)
        put_member(&mirror, member);
    ng_bans_copy(&mirror.bans, &contents->bans);
    return mirror;
}

void ng_mirror_free(ng_mirror *mirror)
{
    ng_table_free(&mirror->props);
    ng_table_free(&mirror->members);
    free(mirror->bans.items);
}

void ng_mirror_apply(ng_mirror *mirror, const ng_batch *batch)
{
    for (size_t i = 0; i < batch->props.count; i++)
        put_prop(mirror, &((const ng_change *)ng_table_at(&batch->props, i))->after);
    for (size_t i = 0; i < batch->members.count; i++)
        put_member(mirror, ng_table_at(&batch->members, i));
    if (batch->has_bans)
        ng_bans_copy(&mirror->bans, &batch->bans);
    mirror->counters = batch->counters;
}

static bool has_same_props(const ng_mirror *mirror, const ng_prop_list *props)
{
    NG_EACH (const ng_prop, prop, *props) {
        const ng_prop *own = ng_table_find(&mirror->props, ng_id_key(prop->id));
        if (own == NULL || !ng_prop_equal(own, prop))
            return false;
    }
    return props->count == mirror->props.count;
}

/// The last turn stands for the members, since it grows whenever one of them changes.
static bool has_same_people(const ng_mirror *mirror, const ng_contents *contents)
{
    bool is_same = contents->counters.last_turn == mirror->counters.last_turn &&
                   contents->bans.count == mirror->bans.count;
    for (size_t i = 0; is_same && i < mirror->bans.count; i++)
        is_same = contents->bans.items[i].host == mirror->bans.items[i].host &&
                  ng_key_equal(&contents->bans.items[i].token, &mirror->bans.items[i].token);
    return is_same;
}

bool ng_mirror_check(const ng_mirror *mirror, ng_prop_rows rows)
{
    ng_contents contents = {0};
    ng_level *level = ng_world_rows_read_level(rows.db);
    const bool is_same = level != NULL && ng_level_has_same_map(level, rows.level) &&
                         ng_world_rows_read(rows, &contents) && has_same_props(mirror, &contents.props) &&
                         has_same_people(mirror, &contents);
    ng_level_destroy(level);
    ng_contents_free(&contents);
    return is_same || ng_database_refuse(rows.db, "it holds another world");
}

bool ng_mirror_write(const ng_mirror *mirror, ng_prop_rows rows)
{
    const ng_prop_list props = {(ng_prop *)mirror->props.records, .count = mirror->props.count};
    const ng_batch people = {
        .members = mirror->members, .has_bans = true, .bans = mirror->bans, .counters = mirror->counters};
    return ng_world_rows_create(rows, &props, &mirror->counters) && ng_world_rows_write_batch(rows, &people);
}
