// Lays out the panels. Updating changes only the ng_hud, and drawing changes nothing.
#pragma once

#include "client/ui/messages.h"
#include "client/ui/panels/palette.h"
#include "client/view/net_log.h"

/// What the panels keep from frame to frame. All zero is a new one.
typedef struct ng_hud {
    ng_palette palette;
    ng_toast toast;
    ng_net_log net_log;
    int help_page;
    uint64_t seen_corrections;
    ng_time corrected_until;
} ng_hud;

/// Call it once a frame, before drawing.
void ng_hud_update(ng_hud *hud, const ng_frame *frame);

/// Returns where the panels and buttons are; the caller frees the items.
ng_hotspots ng_hud_draw(const ng_hud *hud, ng_canvas *canvas, const ng_frame *frame);
