#include "server/restore.h"

#include "server/revert.h"
#include "shared/sim/events/commit.h"
#include "shared/sim/parents/hierarchy.h"
#include "shared/sim/world/world_brushes.h"

typedef struct host_edit {
    ng_replicator *replicator;
    ng_saving *saving;
    const ng_world *world;
    const ng_blobs *blobs; // of the props to come and of the world's
    ng_reverted counts;
} host_edit;

static bool has_room(const host_edit *host, const ng_prop *now, const ng_prop *wanted)
{
    const ng_world *world = host->world;
    return (now->kind != NG_NO_KIND || world->props.count < NG_MAX_PROPS) &&
           (ng_blobs_has(&world->blobs, wanted->data) ||
            world->blobs.size + ng_blobs_get(host->blobs, wanted->data).size <= NG_MOST_BLOB_BYTES);
}

/// Holding an entity holds its brushes, and a parent its children, so none can be added meanwhile. Nor can a
/// parent move from under one that is held.
static void evict_holders(const host_edit *host, const ng_prop *now, const ng_prop *wanted)
{
    if (ng_changes_only_data(now, wanted))
        return;
    for (uint32_t holder; (holder = ng_subtree_holder(host->world, 0, now->id)) != 0;)
        ng_replicator_evict(host->replicator, holder);
    const uint32_t of_parent = ng_world_prop_or_none(host->world, wanted->parent).holder;
    if (of_parent != 0)
        ng_replicator_evict(host->replicator, of_parent);
}

/// Only a real change replaces the safety checkpoint, so that doing nothing keeps the old one.
static void set_prop(host_edit *host, const ng_prop *wanted)
{
    const ng_prop now = ng_world_prop_or_none(host->world, wanted->id);
    if (ng_prop_equal(&now, wanted))
        return;
    evict_holders(host, &now, wanted);
    if (!has_room(host, &now, wanted) ||
        !ng_world_can_commit(host->world, (ng_props){wanted, 1, host->blobs})) {
        host->counts.without_room++;
        return;
    }
    if (!ng_has_reverted(host->counts))
        ng_saving_note_safety(host->saving);
    ng_saving_log_host_edit(host->saving, &(ng_change){now, *wanted}, ng_has_reverted(host->counts),
                            host->blobs);
    ++*(ng_prop_is_brush(&now) || ng_prop_is_brush(wanted) ? &host->counts.brushes : &host->counts.props);
    ng_replicator_act(host->replicator, ng_spawn_action_from(wanted, host->blobs));
}

/// They are listed first, since ending a hold removes the rows of the map's own brushes.
static void remove_others(host_edit *host, const ng_prop_list *kept)
{
    ng_prop_list gone = {0};
    for (size_t i = host->world->props.count; i-- > 0;) {
        const ng_id id = ng_world_prop_at(host->world, i)->id;
        if (kept->count == 0 ||
            bsearch(&id, kept->items, kept->count, sizeof(ng_prop), ng_id_compare) == NULL)
            NG_PUSH(gone, ng_level_original_or_none(host->world->level, id));
    }
    NG_EACH (const ng_prop, prop, gone)
        set_prop(host, prop);
    free(gone.items);
}

ng_error ng_reverted_text(ng_reverted reverted)
{
    ng_error text;
    if (reverted.brushes == 0)
        ng_fail(&text, "%zu prop%s", reverted.props, ng_plural(reverted.props));
    else
        ng_fail(&text, "%zu prop%s and %zu brush%s", reverted.props, ng_plural(reverted.props),
                reverted.brushes, reverted.brushes == 1 ? "" : "es");
    return text;
}

bool ng_restore(ng_replicator *replicator, ng_saving *saving, const ng_roster *roster,
                const ng_prop_list *props, ng_blobs *blobs, ng_reverted *restored, ng_error *error)
{
    NG_EACH (const ng_prop, prop, *props)
        if (!ng_roster_has_issued(roster, prop->id))
            return ng_fail(error, "it has props that this world never had, so it is of another world, or a "
                                  "later one; to use it, start a server on it with --world");
    host_edit host = {replicator, saving, ng_replicator_world(replicator), .blobs = blobs};
    blobs->outer = &host.world->blobs;
    ng_prop_list missing = {0}; // added last, when there is room for them
    NG_EACH (const ng_prop, prop, *props) {
        if (ng_world_prop(host.world, prop->id) == NULL)
            NG_PUSH(missing, *prop);
        else
            set_prop(&host, prop);
    }
    remove_others(&host, props);
    NG_EACH (const ng_prop, prop, missing)
        set_prop(&host, prop);
    free(missing.items);
    *restored = host.counts;
    return true;
}

ng_reverted ng_revert(ng_replicator *replicator, ng_saving *saving, const ng_edits *edits, ng_blobs *blobs)
{
    host_edit host = {replicator, saving, ng_replicator_world(replicator), .blobs = blobs};
    blobs->outer = &host.world->blobs;
    const ng_revert_plan plan = ng_revert_plan_make(host.world, edits, blobs);
    NG_EACH (const ng_prop, prop, plan.props) // removals first, to make room
        if (prop->kind == NG_NO_KIND)
            set_prop(&host, prop);
    NG_EACH (const ng_prop, prop, plan.props)
        set_prop(&host, prop);
    free(plan.props.items);
    host.counts.left = plan.left;
    return host.counts;
}
