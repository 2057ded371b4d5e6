// The panel that shows the link and the predictions, with the switches of F3 to F5.
#pragma once

#include "client/ui/gui/ui.h"
#include "client/view/net_log.h"

/// At the right edge, from `top`. The plots shrink to end above `bottom`.
void ng_net_graph_draw(const ng_ui *ui, const ng_net_log *log, double top, double bottom);
