#include "client/editor/linking.h"

#include "shared/sim/events/selection.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/links/link_cursor.h"
#include "shared/sim/links/link_edit.h"

#include <stdio.h>
#include <string.h>

/// For trying a link out. The step takes the real one.
#define ANY_OUTPUT_ID ((ng_id){0, UINT32_MAX})

static const ng_world *world_of(const ng_editor_state *state)
{
    return ng_client_scene(state->client)->world;
}

static ng_ids selection_of(const ng_editor_state *state)
{
    return ng_selection_of(world_of(state), ng_client_self(state->client)->number);
}

/// NULL if none is selected.
static const ng_prop *first_selected_entity(const ng_editor_state *state)
{
    const ng_ids selection = selection_of(state);
    for (size_t i = 0; i < selection.count; i++) {
        const ng_prop *prop = ng_world_prop(world_of(state), selection.items[i]);
        if (ng_kind_has_keys(ng_prop_kind(world_of(state)->level, prop)))
            return prop;
    }
    return NULL;
}

void ng_linking_toggle(ng_editor_state *state, const char *key)
{
    const ng_name wanted = ng_name_from(ng_text_of(key != NULL ? key : NG_USUAL_TARGET_KEY));
    if (strcmp(wanted.text, state->link_key.text) == 0) {
        state->link_key = (ng_name){""};
    } else if (state->pressed || ng_is_holding(ng_client_self(state->client))) {
        state->status_message = (ng_sentence){"Finish the drag first"};
    } else if (first_selected_entity(state) == NULL) {
        state->status_message =
            (ng_sentence){"Select an entity first, such as a trigger. Then link it to its target"};
    } else {
        state->is_attaching = false;
        state->link_key = wanted;
        ng_editor_state_use_handles(state);
    }
}

void ng_attaching_toggle(ng_editor_state *state)
{
    if (state->is_attaching) {
        state->is_attaching = false;
    } else if (state->pressed || ng_is_holding(ng_client_self(state->client))) {
        state->status_message = (ng_sentence){"Finish the drag first"};
    } else if (selection_of(state).count == 0) {
        state->status_message = (ng_sentence){"Select a prop first. Then attach it to its parent"};
    } else {
        ng_editor_state_stop_linking(state);
        ng_editor_state_use_handles(state);
        state->is_attaching = true;
    }
}

void ng_attach_selection(ng_editor_state *state, ng_id parent, const ng_ray *ray)
{
    const ng_world *world = world_of(state);
    if (ng_world_has(world, parent)) // a refusal replaces this message
        snprintf(state->status_message.text, sizeof(state->status_message.text), "Attached to the %s",
                 ng_name_from(ng_prop_class(world->level, &world->blobs, ng_world_prop(world, parent))).text);
    state->is_attaching = state->is_attaching && !ng_world_has(world, parent);
    ng_action action = ng_attach_action_to(world, parent, ray);
    ng_editor_state_submit(state, action);
    ng_action_free(&action);
}

void ng_linking_update(ng_editor_state *state)
{
    state->is_attaching = state->is_attaching && ng_editor_state_activity(state) == NG_WHEN_LINKING;
    if (state->link_key.text[0] != '\0' &&
        (ng_editor_state_activity(state) != NG_WHEN_LINKING || first_selected_entity(state) == NULL))
        state->link_key = (ng_name){""};
}

const char *ng_linking_subject(const ng_editor_state *state)
{
    if (state->is_attaching)
        return "parent";
    return ng_text_starts_with(ng_text_of(state->link_key.text), NG_OUTPUT_KEY_PREFIX) ? "output's target"
                                                                                       : state->link_key.text;
}

ng_id ng_linking_hover(const ng_editor_state *state)
{
    const ng_controls controls = ng_client_controls(state->client);
    const ng_world *world = ng_client_session_filtered(ng_client_session_of(state->client));
    const ng_id id = ng_link_cursor(world, ng_client_self(state->client)->number,
                                    &(ng_status){.eye = controls.eye, .input = controls.input},
                                    ng_tool_matters(controls.input.tool));
    return ng_id_is_set(id) && (state->is_attaching ||
                                ng_kind_has_keys(ng_prop_kind(world->level, ng_world_prop(world, id))))
               ? id
               : (ng_id){0};
}

static void add_name(ng_buffer *message, const char *before, const ng_buffer *name, const char *after)
{
    ng_buffer_add(message, ng_text_of(before));
    ng_key_text_decode(ng_buffer_text(name), message);
    ng_buffer_add(message, ng_text_of(after));
}

/// Few of Source's classes read "target", and without definitions the outputs of many are unknown.
static bool needs_output(const ng_editor_state *state)
{
    const ng_world *world = world_of(state);
    const ng_class_def *def = ng_class_defs_find(
        &world->level->class_defs, ng_prop_class(world->level, &world->blobs, first_selected_entity(state)));
    return world->level->keys.game == NG_GAME_SOURCE &&
           strcmp(state->link_key.text, NG_USUAL_TARGET_KEY) == 0 &&
           ng_class_def_key(def, ng_text_of(NG_USUAL_TARGET_KEY)) == NULL;
}

static void tell(ng_editor_state *state, const ng_link_edit *edit)
{
    ng_buffer message = {0};
    if (edit->output != NULL) {
        ng_buffer_print(&message, "Linked: %s sends %s", edit->output, edit->input);
        add_name(&message, " to ", &edit->name, "");
    } else {
        ng_buffer_print(&message, "Linked: the %s", ng_linking_subject(state));
        add_name(&message, " is ", &edit->name, "");
    }
    if (edit->given_up.count > 0)
        add_name(&message, ". So that both links hold, ", &edit->given_up,
                 " now has that name too, and whatever fires one fires both");
    else if (edit->is_shared)
        ng_buffer_add(&message, ng_text_of(". That entity now shares the name, so both links hold"));
    if (edit->dropped.count > 0)
        add_name(&message, ". This replaces the link to ", &edit->dropped,
                 ", since the two cannot share a name");
    if (edit->output == NULL && needs_output(state))
        ng_buffer_add(&message, ng_text_of(". To fire it in Source, add an output with that name"));
    ng_text_printable(ng_buffer_text(&message), state->status_message.text,
                      sizeof(state->status_message.text));
    free(message.items);
}

void ng_linking_click(ng_editor_state *state)
{
    ng_editor_state_steer(state);
    const ng_id target = ng_linking_hover(state);
    if (state->is_attaching) {
        const ng_ray ray = ng_editor_state_ray(state);
        ng_attach_selection(state, target, &ray);
        return;
    }
    ng_buffer key = {0};
    ng_key_text_encode(&world_of(state)->level->keys, ng_text_of(state->link_key.text), &key);
    ng_link_edit edit =
        ng_link_edit_make(world_of(state), selection_of(state), ng_buffer_text(&key), target, ANY_OUTPUT_ID);
    const bool is_miss =
        edit.refusal.reason == NG_REFUSED_NO_TARGET || edit.refusal.reason == NG_REFUSED_OWN_TARGET;
    if (edit.refusal.reason == NG_REFUSED_NOTHING) // the step's own refusal would replace the message
        tell(state, &edit);
    ng_link_edit_free(&edit);
    free(key.items);
    ng_action action = ng_link_action(ng_text_of(state->link_key.text), target);
    ng_editor_state_submit(state, action);
    ng_action_free(&action);
    if (!is_miss && (ng_editor_state_modifiers(state) & NG_SHIFT) == 0)
        state->link_key = (ng_name){""};
}
