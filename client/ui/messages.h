// Text in the middle of the screen: the last thing that happened, and the state of the connection.
#pragma once

#include "client/ui/gui/ui.h"

/// A message that fades after a few seconds. All zero is a new one.
typedef struct ng_toast {
    ng_sentence message;
    ng_time shown_until;
    ng_notice seen_notice;
    uint32_t seen_rejoins;
    uint64_t seen_host_changes;
} ng_toast;

/// Starts a new message if the frame has one: the editor's own, a revert, a refusal or a rejoin.
void ng_toast_update(ng_toast *toast, const ng_frame *frame);
void ng_toast_draw(ng_canvas *canvas, const ng_toast *toast, ng_time now, ng_screen_point centre);

/// The worst that is wrong with the connection or the server, if anything is, below `top`.
void ng_alarm_draw(ng_canvas *canvas, const ng_frame *frame, double top);

/// Fills the window until the client has a world. `connecting_to` is NULL once the server has answered.
void ng_join_progress_draw(ng_canvas *canvas, const char *connecting_to, double progress);
