#include "client/ui/dialogs/merge_panel.h"

#include "client/ui/dialogs/dialog_parts.h"

#include <stdio.h>

#define WIDTH 520.0
#define LIST_HEIGHT 180.0

/// With no more conflicts than this, the panel is only as high as they need.
#define FEW 5
#define MOST_LISTED 200

static void draw_button(const ng_ui *ui, const char *label, ng_gui_button_look look, ng_launch_action action)
{
    if (ng_gui_button(label, look))
        ng_dialog_ask(ui, action, NULL);
    ng_gui_same_line();
}

static void draw_conflicts(const ng_paths *conflicts)
{
    ng_gui_separator();
    if (conflicts->count > FEW)
        ng_gui_begin_scroll("conflicts", LIST_HEIGHT);
    for (size_t i = 0; i < conflicts->count && i < MOST_LISTED; i++)
        ng_gui_paragraph(conflicts->items[i], NG_ACCENT);
    if (conflicts->count > MOST_LISTED) {
        char rest[48];
        snprintf(rest, sizeof(rest), "and %zu more", conflicts->count - MOST_LISTED);
        ng_gui_text(rest, NG_DIM_INK);
    }
    if (conflicts->count > FEW)
        ng_gui_end_scroll(false);
    ng_gui_separator();
}

static void draw_outcome(const ng_ui *ui, const ng_merge_notice *notice)
{
    draw_conflicts(&notice->conflicts);
    draw_button(ui, "Close", NG_GUI_ON, NG_LAUNCH_DISMISS_MERGE);
    if (ng_gui_button("Restore ours\u2026", NG_GUI_RAISED))
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_CHECKPOINT, NG_ACTION_RESTORE_CHECKPOINT},
                            notice->checkpoint.text);
}

void ng_merge_panel_draw(const ng_ui *ui, ng_rect room)
{
    const ng_editor_state *state = ui->frame->state;
    const ng_merge_notice *notice = state->launcher != NULL ? &state->launcher->merge : NULL;
    if (notice == NULL || notice->stage == NG_NO_MERGE || state->shows_help)
        return;
    const ng_merge_stage stage = notice->stage;
    const bool is_under_way = stage == NG_MERGE_WANTED || stage == NG_MERGE_FORCED;
    const double width = ng_min(WIDTH, room.width - 2 * NG_PANEL_MARGIN);
    room = (ng_rect){floor(room.left + (room.width - width) / 2), room.top, width, room.height};
    ng_gui_begin_panel(&(ng_gui_panel){"merge", room, .fills_width = true});
    ng_gui_paragraph(is_under_way ? "Merging\u2026" : notice->message.message,
                     stage == NG_MERGE_DOUBTED || stage == NG_MERGE_FAILED ? NG_BAD : NG_INK);
    if (stage == NG_MERGE_OFFERED)
        draw_button(ui, "Merge", NG_GUI_ON, NG_LAUNCH_MERGE);
    else if (stage == NG_MERGE_DOUBTED)
        draw_button(ui, "Merge anyway", NG_GUI_RAISED, NG_LAUNCH_MERGE_ANYWAY);
    if (stage == NG_MERGE_CONFLICTED)
        draw_outcome(ui, notice);
    else
        draw_button(ui, stage == NG_MERGE_FAILED ? "Close" : "Not now", NG_GUI_RAISED,
                    NG_LAUNCH_DISMISS_MERGE);
    ng_gui_end_panel();
}
