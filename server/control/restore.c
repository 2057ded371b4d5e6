#include "server/control/restore.h"

typedef struct host_edit {
    ng_replicator *replicator;
    ng_saving *saving;
    const ng_world *world;
    size_t changed; // props, so far
} host_edit;

/// Only a real change replaces the safety checkpoint, so that doing nothing keeps the old one.
static void set_prop(host_edit *host, const ng_prop *wanted)
{
    const ng_prop now = ng_world_prop_or_none(host->world, wanted->id);
    if (ng_prop_equal(&now, wanted) || (now.kind == NG_NO_KIND && host->world->props.count >= NG_MAX_PROPS))
        return;
    if (host->changed++ == 0)
        ng_saving_note_safety(host->saving);
    if (now.holder != 0)
        ng_replicator_evict(host->replicator, now.holder);
    ng_replicator_act(host->replicator, ng_spawn_action(wanted));
    ng_saving_log_host_edit(host->saving, &(ng_change){now, *wanted});
}

/// The world has `present` of `kept`. The newest props come first, so the search is seldom long.
static void remove_others(host_edit *host, const ng_prop_list *kept, size_t present)
{
    for (size_t i = host->world->props.count; host->world->props.count > present && i-- > 0;) {
        const ng_prop gone = {ng_world_prop_at(host->world, i)->id, .kind = NG_NO_KIND};
        if (kept->count == 0 ||
            bsearch(&gone, kept->items, kept->count, sizeof(ng_prop), ng_id_compare) == NULL)
            set_prop(host, &gone);
    }
}

bool ng_restore(ng_replicator *replicator, ng_saving *saving, const ng_roster *roster,
                const ng_prop_list *props, size_t *changed, ng_error *error)
{
    NG_EACH (const ng_prop, prop, *props)
        if (!ng_roster_has_issued(roster, prop->id))
            return ng_fail(error, "it has props that this world never had, so it is of another world, or a "
                                  "later one; to use it, start a server on it with --world");
    host_edit host = {replicator, saving, ng_replicator_world(replicator), 0};
    ng_prop_list missing = {0}; // added last, when there is room for them
    NG_EACH (const ng_prop, prop, *props) {
        const ng_prop *now = ng_world_prop(host.world, prop->id);
        if (now == NULL)
            NG_PUSH(missing, *prop);
        else if (!ng_prop_equal(now, prop))
            set_prop(&host, prop);
    }
    remove_others(&host, props, props->count - missing.count);
    NG_EACH (const ng_prop, prop, missing)
        set_prop(&host, prop);
    free(missing.items);
    *changed = host.changed;
    return true;
}

typedef struct reversion {
    ng_prop prop;    // as far back as it has been taken
    bool is_blocked; // by what someone else did
} reversion;

ng_reverted ng_revert(ng_replicator *replicator, ng_saving *saving, const ng_edits *edits)
{
    host_edit host = {replicator, saving, ng_replicator_world(replicator), 0};
    ng_table found = NG_TABLE_OF(reversion);
    NG_EACH (const ng_edit, edit, *edits) {
        const ng_id id = edit->change.after.id;
        if (ng_table_find(&found, ng_id_key(id)) == NULL)
            *(reversion *)ng_table_put(&found, ng_id_key(id)) =
                (reversion){.prop = ng_world_prop_or_none(host.world, id)};
        reversion *one = ng_table_find(&found, ng_id_key(id));
        one->is_blocked = one->is_blocked || !ng_prop_equal(&one->prop, &edit->change.after);
        one->prop = one->is_blocked ? one->prop : edit->change.before;
    }
    ng_reverted reverted = {0};
    // Removals come first, to make room.
    for (size_t i = 0; i < found.count; i++) {
        const reversion *one = ng_table_at(&found, i);
        if (one->prop.kind == NG_NO_KIND)
            set_prop(&host, &one->prop);
    }
    for (size_t i = 0; i < found.count; i++) {
        const reversion *one = ng_table_at(&found, i);
        set_prop(&host, &one->prop);
        reverted.left += one->is_blocked;
        reverted.without_room +=
            one->prop.kind != NG_NO_KIND && ng_world_prop(host.world, one->prop.id) == NULL;
    }
    ng_table_free(&found);
    reverted.props = host.changed;
    return reverted;
}
