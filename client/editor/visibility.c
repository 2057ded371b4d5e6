#include "client/editor/visibility.h"

#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/world/world_brushes.h"

#include <stdio.h>
#include <string.h>

static ng_client_session *session_of(const ng_editor_state *state)
{
    return ng_client_session_of(state->client);
}

static ng_ids selection_of(const ng_editor_state *state)
{
    return ng_selection_of(ng_client_scene(state->client)->world, ng_client_self(state->client)->number);
}

/// Says what was done, and which key takes it back.
static void tell(ng_editor_state *state, const char *done, size_t count, ng_ui_action back,
                 const char *undone)
{
    snprintf(state->status_message.text, sizeof(state->status_message.text), "%s %zu, for you alone. %s %s",
             done, count, ng_binding_keys(ng_binding_for_action(back)).text, undone);
}

/// Worldspawn is selected only by itself, since it would keep the rest from being duplicated or deleted.
static bool may_select(const ng_world *world, ng_id id, bool is_alone)
{
    return ng_world_has(world, id) && ng_world_filter_flags(world, id) == 0 &&
           (is_alone || ng_prop_kind(world->level, ng_world_prop(world, id))->freedom != NG_FIXED);
}

static void select_ids(ng_editor_state *state, ng_choice choice, ng_ids ids)
{
    const ng_world *world = ng_client_session_filtered(session_of(state));
    ng_found_props found = {0};
    for (size_t i = 0; i < ids.count && !found.is_cut_short; i++)
        if (may_select(world, ids.items[i], ids.count == 1))
            ng_found_props_add(&found, ids.items[i]);
    if (found.count == 0) {
        state->status_message = (ng_sentence){"What is hidden or locked cannot be selected"};
        return;
    }
    ng_editor_state_use_handles(state);
    ng_editor_state_steer(state);
    ng_client_session_select(session_of(state), choice, &found);
}

static void set_flag(ng_editor_state *state, ng_ui_action ui_action, ng_ids ids)
{
    ng_filter *filter = ng_client_session_filter(session_of(state));
    const bool hides = ui_action.type == NG_UI_HIDE;
    const bool is_on = ui_action.argument != 0;
    const uint32_t flags = !hides ? NG_LOCKED : is_on ? NG_HIDDEN : NG_UNSEEN;
    if (ids.count > 0) {
        ng_filter_put(filter, ids, flags, is_on);
    } else if (!is_on) {
        ng_filter_clear(filter, flags);
    } else if (selection_of(state).count == 0) {
        state->status_message = (ng_sentence){"Nothing is selected"};
    } else {
        ng_filter_put(filter, selection_of(state), flags, true);
        tell(state, hides ? "Hid" : "Locked", selection_of(state).count, (ng_ui_action){ui_action.type, 0},
             hides ? "shows everything" : "unlocks everything");
    }
    ng_client_session_deselect_filtered(session_of(state));
}

static void leave_out(void *filter, const ng_prop *prop)
{
    if (ng_prop_is_brush_entity(prop) == ng_prop_is_of_brushes(prop))
        ng_filter_put(filter, (ng_ids){&prop->id, 1}, NG_LEFT_OUT, true);
}

/// A brush goes with its entity, so that of a selected brush is shown, and its other brushes left out.
static void leave_out_brushes(ng_filter *filter, const ng_world *world, uint32_t player)
{
    const ng_ids kept = ng_selection_with_members(world, player);
    ng_id_array all = {0};
    ng_world_brushes_in(world, ng_bounds_grown((ng_bounds){0}, 2.0 * NG_WORLD_LIMIT), &all);
    ng_filter_put(filter, (ng_ids){all.items, all.count}, NG_LEFT_OUT, true);
    ng_filter_put(filter, kept, NG_LEFT_OUT, false);
    for (size_t i = 0; i < kept.count; i++)
        ng_filter_put(filter, (ng_ids){&ng_world_prop(world, kept.items[i])->parent, 1}, NG_LEFT_OUT, false);
    free(all.items);
}

static bool has_single_brush(const ng_world *world, ng_ids ids)
{
    for (size_t i = 0; i < ids.count; i++)
        if (ng_prop_is_brush(ng_world_prop(world, ids.items[i])))
            return true;
    return false;
}

static void isolate(ng_editor_state *state)
{
    ng_filter *filter = ng_client_session_filter(session_of(state));
    const ng_world *world = ng_client_scene(state->client)->world;
    if (filter->is_isolating) {
        ng_filter_clear(filter, NG_LEFT_OUT);
    } else if (selection_of(state).count == 0) {
        state->status_message = (ng_sentence){"Nothing is selected"};
    } else {
        ng_world_visit_brush_entities(world, leave_out, filter);
        for (size_t i = 0; i < world->props.count; i++)
            leave_out(filter, ng_world_prop_at(world, i));
        ng_filter_put(filter, ng_selection_with_members(world, ng_client_self(state->client)->number),
                      NG_LEFT_OUT, false);
        if (state->brushes.is_on || has_single_brush(world, selection_of(state)))
            leave_out_brushes(filter, world, ng_client_self(state->client)->number);
        filter->is_isolating = filter->flags.count > 0;
        tell(state, "Isolated", selection_of(state).count, (ng_ui_action){NG_UI_ISOLATE, 0},
             "shows the rest");
    }
}

static void set_search(ng_outline_settings *settings, const char *text)
{
    const ng_name search = ng_name_from(ng_text_trim(ng_text_of(text)));
    if ((search.text[0] == '\0') != (settings->search.text[0] == '\0')) // a search starts with all open
        memset(settings->toggled, 0, sizeof(settings->toggled));
    settings->search = search;
}

void ng_visibility_apply(ng_editor_state *state, ng_ui_action ui_action, const char *text, ng_ids ids)
{
    if (ui_action.type == NG_UI_OUTLINER)
        state->shows_outliner = !state->shows_outliner;
    else if (ui_action.type == NG_UI_OUTLINE_GROUPING)
        state->outline.grouping = (ng_outline_grouping)ui_action.argument;
    else if (ui_action.type == NG_UI_OUTLINE_TOGGLE)
        ng_outline_toggle(&state->outline, ui_action.argument);
    else if (ui_action.type == NG_UI_OUTLINE_SEARCH)
        set_search(&state->outline, text);
    else if (ng_is_holding(ng_client_self(state->client)))
        state->status_message = (ng_sentence){"Finish the drag first"};
    else if (ui_action.type == NG_UI_SELECT)
        select_ids(state, (ng_choice)ui_action.argument, ids);
    else if (ui_action.type == NG_UI_ISOLATE)
        isolate(state);
    else
        set_flag(state, ui_action, ids);
}
