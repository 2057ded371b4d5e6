#include "shared/session/predict/reloads.h"

#include "shared/sim/brushes/same_parts.h"
#include "shared/sim/edit/id_list.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/keys/outputs.h"

/// Every real one is odd.
#define IMPOSSIBLE_DIGEST 2

/// The two worlds, each as it is just before the same command.
typedef struct comparison {
    const ng_reloads *reloads;
    const ng_world *old, *fresh;
    uint32_t player;
} comparison;

bool ng_reloads_read(ng_reloads *reloads, const ng_events *events)
{
    bool are_valid = true;
    *reloads = (ng_reloads){0};
    for (size_t i = 0; i < events->count && are_valid; i++) {
        if (events->items[i].type != NG_EVENT_RELOAD)
            continue;
        ng_reload_message message;
        are_valid = ng_reload_message_read(&events->items[i], &message);
        NG_PUSH(reloads->messages, message);
        reloads->later = (ng_events){events->items + i + 1, .count = events->count - i - 1};
    }
    return are_valid;
}

void ng_reloads_free(ng_reloads *reloads)
{
    NG_EACH (ng_reload_message, message, reloads->messages)
        ng_free(message->renumbering.items);
    ng_free(reloads->messages.items);
}

static ng_id renumbered(const ng_reloads *reloads, ng_id id)
{
    NG_EACH (const ng_reload_message, message, reloads->messages)
        id = ng_renumbered(&message->renumbering, id);
    return id;
}

static bool is_same_selection(const comparison *c)
{
    const ng_ids old = ng_selection_of(c->old, c->player);
    size_t kept = 0;
    for (size_t i = 0; i < old.count; i++) {
        const ng_id id = renumbered(c->reloads, old.items[i]);
        if (ng_world_has(c->fresh, id) && !ng_is_selected(c->fresh, c->player, id))
            return false;
        kept += ng_world_has(c->fresh, id);
    }
    return kept == ng_selection_of(c->fresh, c->player).count;
}

/// A step keeps its number, and loses any change that the new map has made pointless.
static bool is_same_step(const comparison *c, ng_edit_cause cause)
{
    uint32_t numbers[2] = {0};
    const ng_undo_step *old = ng_history_next(c->old, c->player, cause, &numbers[0]);
    const ng_undo_step *fresh = ng_history_next(c->fresh, c->player, cause, &numbers[1]);
    if (old == NULL || fresh == NULL)
        return fresh == NULL;
    size_t shared = 0;
    for (size_t i = 0; i < old->count; i++) {
        const ng_id id = renumbered(c->reloads, old->changes[i].after.id);
        shared += bsearch(&id, fresh->changes, fresh->count, sizeof(ng_change), ng_id_compare) != NULL;
    }
    return numbers[0] == numbers[1] && shared == fresh->count;
}

static bool has_same_outputs(const comparison *c, ng_id old_id)
{
    const ng_prop *prop = ng_world_prop(c->fresh, renumbered(c->reloads, old_id));
    if (prop == NULL)
        return true;
    const ng_output_list old = ng_prop_outputs(c->old->level, &c->old->blobs, ng_world_prop(c->old, old_id));
    const ng_output_list fresh = ng_prop_outputs(c->fresh->level, &c->fresh->blobs, prop);
    bool are_same = old.count <= fresh.count;
    for (size_t i = 0; are_same && i < old.count; i++)
        are_same = ng_id_equal(old.items[i].id, fresh.items[i].id) &&
                   ng_is_same_key_value(old.items[i].line.name, fresh.items[i].line.name) &&
                   ng_is_same_key_value(old.items[i].line.value, fresh.items[i].line.value);
    ng_free(old.items);
    ng_free(fresh.items);
    return are_same;
}

static bool refers_to_output(ng_action_type type)
{
    for (size_t i = 0; i < ng_action_parameter_count(type); i++)
        if (ng_actions[type]->parameters[i].referent == NG_REFERS_TO_OUTPUT)
            return true;
    return false;
}

static bool has_same_subject(const comparison *c, const ng_action *action)
{
    const ng_action_target target = ng_actions[action->type]->target;
    if (action->subject.digest != ng_step_subject(c->old, c->player, action->type).digest)
        return false;
    if (target != NG_TARGET_SELECTION)
        return is_same_step(c, target == NG_TARGET_UNDO_STEP ? NG_EDIT_UNDO : NG_EDIT_REDO);
    const ng_ids selection = ng_selection_of(c->old, c->player);
    for (size_t i = 0; refers_to_output(action->type) && i < selection.count; i++)
        if (!has_same_outputs(c, selection.items[i]))
            return false;
    return is_same_selection(c);
}

/// Appends the list with its new ids. Any that no longer fit a command are left out, and the subject of what
/// follows then differs.
static NG_LARGE_FRAME void add_renumbered_list(const ng_reloads *reloads, ng_text list, ng_buffer *text)
{
    ng_found_props found;
    if (!ng_id_list_read(list, &found)) {
        ng_buffer_add(text, list);
        return;
    }
    for (size_t i = 0; i < found.count; i++)
        found.ids[i] = renumbered(reloads, found.ids[i]);
    qsort(found.ids, found.count, sizeof(ng_id), ng_id_compare);
    ng_buffer written = {0};
    ng_id_list_write(&(ng_ids){found.ids, found.count}, found.is_cut_short, &written);
    ng_buffer_add(text, ng_buffer_text(&written));
    ng_free(written.items);
}

/// Both count from 0.
static int32_t renumbered_face(const comparison *c, ng_id brush, int32_t face)
{
    return (int32_t)ng_part_index(ng_same_part(c->old, brush, ng_brush_part(NG_GRAB_FACE, (uint32_t)face),
                                               c->fresh, renumbered(c->reloads, brush)));
}

static NG_LARGE_FRAME ng_id named_prop(ng_text list)
{
    ng_found_props found;
    return ng_id_list_read(list, &found) && found.count == 1 ? found.ids[0] : (ng_id){0};
}

/// Their texts go into `text`.
static ng_arguments renumbered_arguments(const comparison *c, const ng_action *action, ng_buffer *text)
{
    ng_arguments arguments = action->arguments;
    for (size_t i = 0; i < ng_action_parameter_count(action->type); i++) {
        const ng_parameter *parameter = &ng_actions[action->type]->parameters[i];
        const size_t start = text->count;
        if (parameter->referent == NG_REFERS_TO_PROPS) {
            add_renumbered_list(c->reloads, ng_action_text(action, i), text);
            arguments.values[i] = (int32_t)(text->count - start);
        } else if (parameter->referent == NG_REFERS_TO_FACE && arguments.values[i] > 0) {
            arguments.values[i] =
                renumbered_face(c, named_prop(ng_action_text(action, i - 1)), arguments.values[i] - 1) + 1;
        } else if (parameter->is_text || parameter->is_large) {
            ng_buffer_add(text, ng_action_text(action, i));
        }
    }
    arguments.text = text->items;
    return arguments;
}

static ng_action carried_action(const comparison *c, const ng_action *old, ng_buffer *text)
{
    ng_action action = *old;
    if (ng_actions[action.type]->target == NG_TARGET_PICK) {
        action.expected.prop = renumbered(c->reloads, old->expected.prop);
        action.expected.part =
            ng_same_part(c->old, old->expected.prop, old->expected.part, c->fresh, action.expected.prop);
    }
    if (ng_action_has_subject(action.type) && action.subject.digest != 0)
        action.subject = has_same_subject(c, old) ? ng_step_subject(c->fresh, c->player, action.type)
                                                  : (ng_subject){IMPOSSIBLE_DIGEST, 0};
    action.arguments = renumbered_arguments(c, old, text);
    return ng_action_is_valid(&action) ? action : (ng_action){.type = NG_ACTION_NONE};
}

bool ng_reloads_carry_commands(const ng_reloads *reloads, ng_predictor *old, ng_predictor *fresh, ng_time now)
{
    const comparison c = {reloads, old->world, fresh->world, old->player};
    const size_t done = fresh->queue.confirmed - old->queue.confirmed;
    if (done > old->queue.pending.count)
        return false;
    ng_buffer text = {0};
    ng_predictor_roll_back(old);
    for (size_t i = 0; i < old->queue.pending.count; i++) {
        const ng_command *made = &old->queue.pending.items[i].command;
        if (i >= done) {
            ng_command carried = *made;
            text.count = 0;
            carried.action = carried_action(&c, &made->action, &text);
            const ng_widget *widget = ng_world_widget(old->world, old->player);
            if (widget != NULL && made->input.tool.handles == NG_HANDLES_TEXTURE)
                carried.input.tool.face = renumbered_face(&c, widget->lead, made->input.tool.face);
            ng_predictor_run(fresh, &carried, now);
            // A large argument is in its stream already, where the server keeps it.
            fresh->queue.pending.items[i - done].argument_end = old->queue.pending.items[i].argument_end;
        }
        ng_step_but_ghost(old->world, old->player, made, NULL);
    }
    ng_free(text.items);
    return true;
}

void ng_reloads_renumber_filter(const ng_reloads *reloads, ng_filter *filter)
{
    ng_table old = filter->flags;
    filter->flags = NG_TABLE_OF(uint32_t);
    filter->version++;
    for (size_t i = 0; i < old.count; i++) {
        const ng_id id = renumbered(reloads, ng_id_from_key(old.keys[i]));
        if (!ng_id_equal(id, NG_GONE_ID))
            ng_filter_put(filter, (ng_ids){&id, 1}, *(const uint32_t *)ng_table_at(&old, i), true);
    }
    ng_table_free(&old);
}
