#include "client/ui/panels/history.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#define FIXED_HEIGHT 104.0 // of the headings, the field and the padding
#define CHECKPOINTS_SHARE 0.4
#define QUESTION_WIDTH 420.0

typedef struct listing {
    const ng_ui *ui;
    const ng_step_list *list;
} listing;

/// Row 0 is the world before the oldest step, and each other is the world after its step.
static void draw_step(const void *context, size_t index)
{
    const ng_ui *ui = ((const listing *)context)->ui;
    const ng_step_list *list = ((const listing *)context)->list;
    const char *words = index > 0 ? list->steps.items[index - 1].words.text : "Before these steps";
    const bool is_present = index == list->done;
    const bool is_cut = ng_gui_text_width(words) > ng_gui_room_width() - (is_present ? 40 : 0);
    const ng_row row = {words, is_present ? "now" : "", index <= list->done ? NG_INK : NG_DIM_INK, NG_ACCENT};
    if (ng_gui_item(row, is_present).is_clicked && !is_present)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_TAKE_STEPS, (int32_t)index - (int32_t)list->done});
    ng_gui_tooltip(is_cut ? words : "");
}

/// In local time: the hour alone if it is today's, unless `is_full`.
static ng_name time_words(int64_t seconds, bool is_full)
{
    ng_name words = {"?"};
    struct tm then;
    struct tm today;
    if (localtime_r(&(time_t){(time_t)seconds}, &then) != NULL &&
        localtime_r(&(time_t){time(NULL)}, &today) != NULL) {
        const bool is_today = then.tm_year == today.tm_year && then.tm_yday == today.tm_yday;
        if (is_full)
            strftime(words.text, sizeof(words.text), "%Y-%m-%d %H:%M:%S", &then);
        else
            strftime(words.text, sizeof(words.text), is_today ? "%H:%M" : "%b %d %H:%M", &then);
    }
    return words;
}

static void draw_checkpoint(const void *context, size_t index)
{
    const ng_ui *ui = context;
    const ng_chat *chat = ui->frame->chat;
    const ng_listed_checkpoint *checkpoint = &chat->checkpoints.items[chat->checkpoints.count - 1 - index];
    const ng_name when = time_words(checkpoint->time, false);
    const bool is_clicked =
        ng_gui_item((ng_row){checkpoint->name.text, when.text, NG_INK, NG_DIM_INK}, false).is_clicked;
    char tip[256];
    snprintf(tip, sizeof(tip), "%s\n%s, %u prop%s\n%s", checkpoint->name.text,
             time_words(checkpoint->time, true).text, checkpoint->props, ng_plural(checkpoint->props),
             chat->may_restore ? "Click to restore or delete it" : "Only the host can restore it");
    ng_gui_tooltip(tip);
    if (is_clicked && chat->may_restore)
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_CHECKPOINT, NG_ACTION_RESTORE_CHECKPOINT},
                            checkpoint->name.text);
    else if (is_clicked)
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_TELL, 0},
                            "A restore replaces everyone's work, so only the host can do it");
}

static void draw_name_field(const ng_ui *ui)
{
    const ng_gui_edit edit = ng_gui_text_field(
        &(ng_gui_field){"name", .hint = "Name a new one", .width = -ng_gui_button_width("Make")});
    const bool has_name = ng_text_trim(ng_text_of(edit.text)).length > 0;
    ng_gui_same_line();
    ng_gui_begin_disabled(!has_name);
    const bool is_clicked = ng_gui_button("Make", NG_GUI_RAISED);
    ng_gui_end_disabled();
    if (has_name && (is_clicked || edit.is_entered)) {
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_CHECKPOINT, NG_ACTION_MAKE_CHECKPOINT}, edit.text);
        ng_gui_clear_field("name");
    }
}

static void draw_checkpoints(const ng_ui *ui, double height)
{
    const ng_chat *chat = ui->frame->chat;
    const bool has_file = ui->frame->stats.save_state != NG_SAVE_OFF;
    const bool is_waiting = has_file && (!chat->has_list || chat->unanswered > 0);
    const char *note = has_file && chat->checkpoints.count == 0 ? "none yet" : "";
    ng_gui_row((ng_row){"Checkpoints", is_waiting ? "asking the server" : note, NG_ACCENT, NG_DIM_INK});
    if (!has_file) {
        ng_gui_paragraph("This world has no file, since it runs with --no-save, so it has no checkpoints. "
                         "Ctrl+S exports it as a map.",
                         NG_DIM_INK);
        return;
    }
    if (!chat->has_asked_for_list)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_CHECKPOINT, NG_ACTION_LIST_CHECKPOINTS});
    if (!ui->frame->self->status.is_viewer)
        draw_name_field(ui);
    if (chat->checkpoints.count > 0) {
        ng_gui_begin_scroll("checkpoints", height);
        ng_gui_list(chat->checkpoints.count, draw_checkpoint, ui);
        ng_gui_end_scroll(false);
    }
}

ng_rect ng_history_panel_draw(const ng_ui *ui, const ng_step_list *list, ng_rect room)
{
    ng_gui_begin_panel(&(ng_gui_panel){"history", room, .fills_width = true});
    const double row = ng_gui_row_height();
    const bool has_file = ui->frame->stats.save_state != NG_SAVE_OFF;
    const double spare = ng_max(room.height - FIXED_HEIGHT, 4 * row);
    const double for_steps = (double)(list->steps.count + 1) * row;
    const double for_checkpoints = ng_min((has_file ? (double)ui->frame->chat->checkpoints.count : 2) * row,
                                          ng_max(spare * CHECKPOINTS_SHARE, spare - for_steps));
    ng_gui_row((ng_row){"Your steps", list->steps.count == 0 ? "none yet" : "", NG_ACCENT, NG_DIM_INK});
    if (list->steps.count > 0) {
        ng_gui_begin_scroll("steps", ng_min(for_steps, spare - for_checkpoints));
        ng_gui_list(list->steps.count + 1, draw_step, &(listing){ui, list});
        ng_gui_end_scroll(true);
    }
    ng_gui_separator();
    draw_checkpoints(ui, for_checkpoints);
    return ng_gui_end_panel();
}

static ng_name time_of(const ng_chat *chat, const ng_name *name)
{
    NG_EACH (const ng_listed_checkpoint, checkpoint, chat->checkpoints)
        if (strcmp(checkpoint->name.text, name->text) == 0)
            return time_words(checkpoint->time, true);
    return (ng_name){"the time"};
}

void ng_history_panel_draw_question(const ng_ui *ui)
{
    const ng_teamwork *teamwork = &ui->frame->state->teamwork;
    const bool restores = teamwork->unconfirmed == NG_ACTION_RESTORE_CHECKPOINT;
    if (teamwork->unconfirmed == NG_ACTION_NONE ||
        !ng_gui_begin_dialog(restores ? "Restore this checkpoint?" : "Delete this checkpoint?",
                             QUESTION_WIDTH))
        return;
    char text[320] = "It cannot be brought back. The world stays as it is.";
    const size_t others = ui->frame->world->players.count - 1;
    if (restores)
        snprintf(
            text, sizeof(text),
            "The whole world goes back to how it was at %s%s. What it replaces is kept as the checkpoint "
            "before-last-change.",
            time_of(ui->frame->chat, &teamwork->checkpoint).text, others > 0 ? ", for everyone here" : "");
    ng_gui_paragraph(teamwork->checkpoint.text, NG_ACCENT);
    ng_gui_paragraph(text, NG_INK);
    if (ng_gui_button(restores ? "Restore" : "Delete", NG_GUI_ON))
        ng_ui_ask(ui, (ng_ui_action){NG_UI_CONFIRM_CHECKPOINT, 1});
    ng_gui_same_line();
    if (ng_gui_button("Cancel", NG_GUI_RAISED) || ng_gui_is_key_pressed(SDLK_ESCAPE))
        ng_ui_ask(ui, (ng_ui_action){NG_UI_CONFIRM_CHECKPOINT, 0});
    if (restores) {
        ng_gui_same_line();
        if (ng_gui_button("Delete it instead", NG_GUI_FLAT))
            ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_CHECKPOINT, NG_ACTION_DELETE_CHECKPOINT},
                                teamwork->checkpoint.text);
    }
    ng_gui_end_popup();
}
