// The list of problems. A click on one selects and frames its entity.
#pragma once

#include "client/ui/gui/ui.h"
#include "client/view/problems.h"

/// Returns where it is.
ng_rect ng_problem_list_draw(const ng_ui *ui, const ng_problem_list *problems, ng_rect room);

/// "Problems", with their number if there are any.
ng_name ng_problem_list_title(const ng_problem_list *problems);
