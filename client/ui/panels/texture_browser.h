// The textures to choose from, with a search and pictures.
#pragma once

#include "client/brushes/texture_list.h"
#include "client/ui/gui/ui.h"

/// Returns where it is.
ng_rect ng_texture_browser_draw(const ng_ui *ui, const ng_texture_list *list, ng_rect room);
