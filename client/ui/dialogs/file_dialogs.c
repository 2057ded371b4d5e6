#include "client/ui/dialogs/file_dialogs.h"

#include "client/ui/dialogs/invite_dialog.h"
#include "client/ui/dialogs/join_dialog.h"
#include "client/ui/dialogs/open_dialog.h"
#include "client/ui/dialogs/prefab_dialog.h"
#include "shared/os/file.h"

#include <stdio.h>

/// Enter does not answer it, since a second press of the key that led here would.
static void draw_question(const ng_ui *ui, const ng_launcher *launcher)
{
    const bool stops = launcher->stops_inviting;
    if (!ng_gui_begin_dialog(stops ? "Stop letting others in?" : "Leave this world?", NG_DIALOG_WIDTH))
        return;
    ng_dialog_message(launcher, NG_INK);
    ng_dialog_end(ui, (ng_dialog_buttons){"Cancel", NULL, stops ? "Stop" : "Leave", NG_LAUNCH_ACCEPT});
}

static void draw_progress(const ng_ui *ui, const ng_launcher *launcher)
{
    const bool joins = launcher->dialog == NG_JOIN_DIALOG;
    if (!ng_gui_begin_dialog(joins ? "Joining" : "Opening", NG_DIALOG_WIDTH))
        return;
    const char *map = launcher->map != NULL ? ng_file_name(launcher->map) : "The workshop";
    char share[16] = "";
    if (launcher->stage == NG_LAUNCH_JOINING && launcher->progress > 0)
        snprintf(share, sizeof(share), "%.0f%%", floor(100 * launcher->progress));
    ng_gui_row((ng_row){joins ? launcher->address : map, share, NG_INK, NG_DIM_INK});
    ng_dialog_end(ui, (ng_dialog_buttons){.cancel = "Cancel"});
}

void ng_file_dialogs_draw(const ng_ui *ui)
{
    const ng_launcher *launcher = ui->frame->state->launcher;
    if (launcher == NULL || launcher->dialog == NG_NO_DIALOG)
        return;
    if (launcher->stage == NG_LAUNCH_ASKING)
        draw_question(ui, launcher);
    else if (launcher->dialog == NG_INVITE_DIALOG)
        ng_invite_dialog_draw(ui, launcher);
    else if (launcher->dialog == NG_PREFAB_DIALOG)
        ng_prefab_dialog_draw(ui, launcher);
    else if (launcher->dialog == NG_LEAK_DIALOG)
        ng_leak_dialog_draw(ui, launcher);
    else if (launcher->stage != NG_LAUNCH_FILLING_IN)
        draw_progress(ui, launcher);
    else if (launcher->dialog == NG_JOIN_DIALOG)
        ng_join_dialog_draw(ui, launcher);
    else
        ng_open_dialog_draw(ui, launcher);
}
