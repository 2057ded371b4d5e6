// The panel that shows the link and the predictions, with the switches of F3 to F5.
#pragma once

#include "client/ui/gui/ui.h"
#include "client/view/net_log.h"

/// The link's switches and the last ten seconds of its figures. Returns where it is.
ng_rect ng_net_graph_draw(const ng_ui *ui, const ng_net_log *log, ng_rect room);
