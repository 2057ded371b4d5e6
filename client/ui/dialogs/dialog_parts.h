// What the File menu's dialogs share.
#pragma once

#include "client/launcher/launcher.h"
#include "client/ui/gui/ui.h"

#define NG_DIALOG_WIDTH 440.0
#define NG_DIALOG_LABEL_WIDTH 84.0

/// `text` may be NULL for an action that takes none.
void ng_dialog_ask(const ng_ui *ui, ng_launch_action action, const char *text);

/// A row of a table of two columns. The field's id is its label, and `action` takes each change.
void ng_dialog_field(const ng_ui *ui, const ng_gui_field *field, ng_launch_action action);

/// The launcher's message, as a sentence.
void ng_dialog_message(const ng_launcher *launcher, uint32_t colour);

typedef struct ng_dialog_buttons {
    const char *cancel; // also Esc
    const char *accept; // also Enter; this and the next may be NULL
    const char *other;  // only by a click
    ng_launch_action other_action;
} ng_dialog_buttons;

/// The last row, flush right. It ends the dialog.
void ng_dialog_end(const ng_ui *ui, ng_dialog_buttons buttons);
