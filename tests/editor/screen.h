// The real panels with no window. Their font puts each character's number into its triangles, so a test reads
// the screen, and clicks on what it reads, as a user would.
#pragma once

#include "client/ui/panels.h"

typedef struct screen_text {
    char text[128];
    ng_rect rect;
    uint32_t colour;
} screen_text;

typedef struct screen {
    ng_editor_state *state;
    ng_canvas canvas;
    ng_panels panels;
    NG_ARRAY(screen_text) texts; // as last drawn
} screen;

screen *screen_open(ng_editor_state *state);
void screen_close(screen *s);

/// Runs the panels' part of a frame.
void screen_draw(screen *s);
void screen_send(screen *s, SDL_Event event);

/// These draw first. The first is NULL if no text is exactly that; the second fails the test.
const screen_text *screen_find(screen *s, const char *text);
ng_screen_point screen_middle_of(screen *s, const char *text);

/// The `nth` text to the right of `label`, from 0.
const screen_text *screen_beside(screen *s, const char *label, int nth);

/// No frame is drawn during any of these.
void screen_move(screen *s, ng_screen_point to, Uint32 buttons);
void screen_button(screen *s, Uint32 type, ng_screen_point at);
void screen_click(screen *s, ng_screen_point at);
void screen_key(screen *s, SDL_Keycode key, Uint16 modifiers);
void screen_type(screen *s, const char *text);
