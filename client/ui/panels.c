#include "client/ui/panels.h"

#include "client/editor/input.h"
#include "client/editor/launch_actions.h"
#include "client/ui/dialogs/file_dialogs.h"
#include "client/ui/dialogs/merge_panel.h"
#include "shared/sim/edit/action.h"

ng_panels ng_panels_make(ng_canvas *canvas)
{
    return (ng_panels){ng_gui_create(), canvas, .display = ng_ui_display, .is_stale = true};
}

static void clear_requests(ng_panels *panels)
{
    NG_EACH (ng_ui_request, request, panels->requests) {
        free(request->text);
        free(request->ids.items);
        ng_action_free(&request->command);
    }
    panels->requests.count = 0;
}

void ng_panels_free(ng_panels *panels)
{
    clear_requests(panels);
    free(panels->requests.items);
    ng_hud_free(&panels->hud);
    ng_gui_destroy(panels->gui);
}

void ng_panels_forget_world(ng_panels *panels)
{
    clear_requests(panels);
    ng_hud_free(&panels->hud);
    panels->hud = (ng_hud){0};
    panels->is_stale = true;
}

void ng_panels_forget_level(ng_panels *panels)
{
    clear_requests(panels);
    ng_hud_forget_level(&panels->hud);
    panels->is_stale = true;
}

void ng_panels_describe(ng_panels *panels, const ng_frame *frame)
{
    const ng_gui_display display = panels->display(panels->canvas);
    const ng_ui ui = {frame, panels->canvas, &panels->requests};
    bool is_settled = false;
    ng_hud_read_world(&panels->hud, frame);
    for (int pass = 0; pass < NG_MOST_PASSES && !is_settled; pass++) {
        ng_gui_begin(panels->gui, &display, ng_time_to_seconds(frame->scene->now));
        panels->layout = ng_hud_describe(&panels->hud, &ui);
        ng_merge_panel_draw(&ui, panels->layout.middle);
        ng_file_dialogs_draw(&ui);
        is_settled = ng_gui_end(panels->gui);
    }
    panels->is_stale = false;
}

static void follow_mouse(const ng_panels *panels, ng_editor_state *state)
{
    const bool is_free = !ng_editor_state_has_mouse(state);
    ng_gui_point_at(panels->gui, is_free ? &state->cursor : NULL);
    state->is_on_panel = is_free && ng_gui_covers(panels->gui, state->cursor);
}

void ng_panels_apply(ng_panels *panels, ng_editor_state *state)
{
    follow_mouse(panels, state);
    NG_EACH (const ng_ui_request, request, panels->requests) {
        ng_ui_request_apply(state, request);
        panels->is_stale = true;
    }
    clear_requests(panels);
}

static void run(ng_panels *panels, ng_editor_state *state)
{
    const ng_frame frame = ng_frame_make(state, state->width, state->height);
    ng_panels_describe(panels, &frame);
    ng_panels_apply(panels, state);
}

void ng_panels_leave_field(ng_panels *panels, ng_editor_state *state)
{
    if (ng_gui_takes_keys(panels->gui)) {
        ng_gui_leave_field(panels->gui);
        run(panels, state);
    }
}

static void give_to_panels(ng_panels *panels, ng_editor_state *state, const SDL_Event *event)
{
    ng_gui_take_event(panels->gui, event);
    run(panels, state);
}

static void give_to_world(ng_panels *panels, ng_editor_state *state, const SDL_Event *event)
{
    ng_input_handle(state, event);
    panels->is_stale = panels->is_stale || event->type != SDL_MOUSEMOTION;
    follow_mouse(panels, state);
}

static void take_button(ng_panels *panels, ng_editor_state *state, const SDL_Event *event)
{
    if (!ng_editor_state_has_mouse_look(state))
        state->cursor = ng_editor_state_point(state, event->button.x, event->button.y);
    follow_mouse(panels, state);
    if (state->is_on_panel) {
        run(panels, state); // the library takes a press only for what was under the mouse a pass ago
        give_to_panels(panels, state, event);
        return;
    }
    if (event->type == SDL_MOUSEBUTTONDOWN) // first, since the click may change the selection
        ng_panels_leave_field(panels, state);
    give_to_world(panels, state, event);
}

static void take_key(ng_panels *panels, ng_editor_state *state, SDL_Event event)
{
    if (ng_is_modifier_key(event.key.keysym) || event.type == SDL_KEYUP) { // both must know what is held
        ng_gui_take_event(panels->gui, &event);
        give_to_world(panels, state, &event);
    } else if (ng_gui_takes_keys(panels->gui)) {
        state->ignores_text = false;
        event.key.keysym.sym = ng_shortcut_key(event.key.keysym);
        give_to_panels(panels, state, &event);
    } else {
        give_to_world(panels, state, &event);
    }
}

void ng_panels_take_event(ng_panels *panels, ng_editor_state *state, const SDL_Event *event)
{
    const bool is_for_either = event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT ||
                               event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEWHEEL;
    if (is_for_either && panels->is_stale) // the last event may have opened or closed a panel
        run(panels, state);
    if (event->type == SDL_DROPFILE) {
        ng_panels_leave_field(panels, state);
        ng_launch_action_apply(state, NG_LAUNCH_OPEN_FILE, event->drop.file);
        panels->is_stale = true;
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        take_button(panels, state, event);
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        take_key(panels, state, *event);
    } else if ((event->type == SDL_MOUSEWHEEL && state->is_on_panel) ||
               (event->type == SDL_TEXTINPUT && ng_gui_is_typing(panels->gui) && !state->ignores_text)) {
        give_to_panels(panels, state, event);
    } else {
        if (event->type == SDL_MOUSEMOTION)
            ng_gui_take_event(panels->gui, event);
        give_to_world(panels, state, event);
    }
}
