#pragma once

#include "client/ui/gui/ui.h"
#include "client/ui/inspector/summary.h"

/// The width of the inspector's left column.
#define NG_INSPECTOR_LABEL_WIDTH 104.0

/// A row for each key of the selection, with a field that suits its type, and a last one that adds a key.
void ng_key_rows_draw(const ng_ui *ui, const ng_selection_summary *summary);

#define NG_PICK_LABEL "Pick"

/// The button that lets the next click in the world choose what `key` names.
void ng_pick_button_draw(const ng_ui *ui, const char *key);
