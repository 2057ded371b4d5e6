// The chat: its field and scrollback while it is open, and otherwise the recent lines, which fade.
#pragma once

#include "client/ui/gui/ui.h"

/// Both stand on the bottom of the room.
void ng_chat_box_draw(const ng_ui *ui, ng_rect room);
void ng_chat_box_draw_recent(ng_canvas *canvas, const ng_frame *frame, ng_rect room);
