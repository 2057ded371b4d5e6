// The fixed parts of the screen: tools, keys, the state of the link, players and messages.
#pragma once

#include "client/predict/notices.h"
#include "client/view/canvas.h"
#include "client/view/frame.h"

/// All zero is a new one.
typedef struct ng_hud {
    ng_notice seen_notice;
    ng_sentence message;
    ng_time message_until;
    uint64_t seen_corrections;
    ng_time corrected_until;
} ng_hud;

typedef struct ng_hud_options {
    bool shows_keys, predicts;
    int hovered_slot;
} ng_hud_options;

void ng_hud_draw(ng_hud *hud, ng_canvas *canvas, const ng_frame *frame, const ng_client *client,
                 ng_hud_options options);

/// What is shown until the client has a world.
void ng_hud_draw_joining(ng_canvas *canvas, const ng_client *client, const char *address);
