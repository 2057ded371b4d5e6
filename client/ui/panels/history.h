// The player's own undo steps, and the world's checkpoints.
#pragma once

#include "client/ui/gui/ui.h"
#include "client/view/step_words.h"

/// Returns where it is.
ng_rect ng_history_panel_draw(const ng_ui *ui, const ng_step_list *list, ng_rect room);

/// The dialog that asks before a restore or a deletion, if one waits.
void ng_history_panel_draw_question(const ng_ui *ui);
