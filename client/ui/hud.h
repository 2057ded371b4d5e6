// The fixed parts of the screen, and the messages.
#pragma once

#include "client/ui/palette.h"
#include "client/view/net_log.h"

/// All zero is a new one; free its hotspots' items.
typedef struct ng_hud {
    ng_hotspots hotspots;
    ng_palette palette;
    int help_page;
    ng_notice seen_notice;
    ng_sentence message;
    ng_time message_until;
    uint32_t seen_rejoins;
    uint64_t seen_host_changes;
    uint64_t seen_corrections;
    ng_time corrected_until;
    ng_net_log net_log;
} ng_hud;

/// Takes the editor state's remark and its scrolling.
void ng_hud_draw(ng_hud *hud, ng_canvas *canvas, const ng_frame *frame, ng_editor_state *state);

/// What is shown until the client has a world.
void ng_hud_draw_joining(ng_canvas *canvas, const ng_client *client, const char *address);
