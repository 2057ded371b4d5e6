// Lays out the panels. Updating changes only the ng_hud, and describing changes nothing.
//
//     menus and tools . . . . . . . . . . . . . . players
//     side panels            alarm              inspector
//     chat
//     hints                  toast
//     . . . . . . . . . . . palette . . . . . . . . . . .
#pragma once

#include "client/brushes/texture_list.h"
#include "client/ui/inspector/summary.h"
#include "client/ui/messages.h"
#include "client/ui/panels/palette.h"
#include "client/view/net_log.h"
#include "client/view/problems.h"
#include "client/view/step_words.h"

/// What the panels keep from frame to frame. All zero is a new one.
typedef struct ng_hud {
    ng_palette palette;
    ng_selection_summary selection;
    ng_outline outline;
    ng_texture_list textures;
    ng_link_graph links;
    ng_problems problems;
    ng_step_list steps;
    ng_toast toast;
    ng_net_log net_log;
    int help_page;
    uint64_t seen_corrections;
    ng_time corrected_until;
} ng_hud;

typedef struct ng_hud_layout {
    ng_rect middle; // that the panels leave free
    ng_rect hints, chat;
} ng_hud_layout;

void ng_hud_free(ng_hud *hud);

/// Call it at every join, whose level is a new one: some panels point into the old.
void ng_hud_forget_level(ng_hud *hud);

/// Call it once a frame, before drawing.
void ng_hud_update(ng_hud *hud, const ng_frame *frame);

/// Brings up to date what the panels have worked out from the world. Call it before describing a new frame.
void ng_hud_read_world(ng_hud *hud, const ng_frame *frame);

ng_hud_layout ng_hud_describe(const ng_hud *hud, const ng_ui *ui);
void ng_hud_draw_messages(const ng_hud *hud, const ng_hud_layout *layout, ng_canvas *canvas,
                          const ng_frame *frame);
