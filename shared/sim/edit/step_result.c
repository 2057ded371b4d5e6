#include "shared/sim/edit/step_result.h"

#include "shared/sim/edit/step.h"

static int compare_touches(const void *a, const void *b)
{
    const int by_id = ng_id_compare(a, b);
    return by_id != 0 ? by_id : (((const ng_touch *)a)->order > ((const ng_touch *)b)->order ? 1 : -1);
}

/// A step may write a prop several times; the journal's first entry has what it was.
static void list_changes(const ng_world *world, ng_trace *trace)
{
    trace->touches.count = 0;
    NG_EACH (const ng_journal_entry, entry, world->journal) {
        const ng_prop none = {ng_id_from_key(entry->key), .kind = NG_NO_KIND};
        if (entry->type == NG_ENTITY_PROP)
            NG_PUSH(trace->touches, (ng_touch){entry->existed ? entry->prop : none, trace->touches.count});
    }
    NG_SORT(trace->touches, compare_touches);
    NG_EACH (const ng_touch, next, trace->touches) {
        const ng_change change = {next->before, ng_world_prop_or_none(world, next->before.id)};
        const bool is_first =
            next == trace->touches.items || !ng_id_equal(next[-1].before.id, next->before.id);
        if (is_first &&
            (!ng_prop_equal(&change.before, &change.after) || change.before.holder != change.after.holder))
            NG_PUSH(trace->changes, change);
    }
}

static void list_history_touches(const ng_world *world, ng_trace *trace)
{
    trace->history_touches.count = 0;
    NG_EACH (const ng_journal_entry, entry, world->journal)
        if (entry->type == NG_ENTITY_HISTORY || entry->type == NG_ENTITY_UNDO_STEP ||
            entry->type == NG_ENTITY_FOOTPRINT)
            NG_PUSH(trace->history_touches, (ng_history_touch){entry->type, entry->existed, entry->key});
}

void ng_step_traced(ng_world *world, uint32_t player, const ng_command *command, ng_trace *trace)
{
    ng_events_clear(&trace->events);
    trace->changes.count = 0;
    trace->world = world;
    trace->player = player;
    trace->command = command;
    world->recording = true;
    (trace->leaves_ghost ? ng_step_but_ghost : ng_step)(world, player, command, &trace->events);
    list_changes(world, trace);
    list_history_touches(world, trace);
    ng_world_forget(world, ng_world_mark(world));
    world->recording = false;
}

void ng_trace_free(ng_trace *trace)
{
    ng_events_free(&trace->events);
    free(trace->changes.items);
    free(trace->history_touches.items);
    free(trace->touches.items);
}

const char *ng_action_name(ng_action_type type)
{
    static const char *const names[] = {
        "motion",    "press", "release", "goto", "deselect", "cancel", "select all", "pick-up", "delete",
        "duplicate", "drop",  "undo",    "redo", "join",     "leave",  "evict",      "spawn",   "history"};
    _Static_assert(NG_COUNT(names) == NG_ACTION_HISTORY + 1, "every action needs a name");
    return names[type];
}
