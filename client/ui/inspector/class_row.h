#pragma once

#include "client/ui/gui/ui.h"
#include "client/ui/inspector/summary.h"

/// The class of the selected entities, with a list to choose another from.
void ng_class_row_draw(const ng_ui *ui, const ng_selection_summary *summary);

/// Asks for the class of the entity that the selected brushes are to become, if that is wanted.
void ng_class_question_draw(const ng_ui *ui);
