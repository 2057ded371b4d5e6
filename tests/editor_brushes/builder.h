// One player at the editor's window, through a real client to a real server at 500 ms and 25% loss.
#pragma once

#include "client/editor/input.h"
#include "tests/editor/screen.h"
#include "tests/support/rig.h"

extern ng_editor_state builder;
extern screen *builder_screen;

/// The map has these boxes, of the texture "stone", and then `entities`. The camera is above and to the
/// south.
void builder_start(const ng_bounds *boxes, size_t count, const char *entities);

/// Asserts that the server has come to the same world, with no correction.
void builder_stop(void);

const ng_world *builder_world(void);
void look_from(ng_dvec eye, ng_dvec target);
ng_screen_point seen_at(double x, double y, double z);

/// `modifiers` are held until the next call.
void hold_keys(uint32_t modifiers);
void hit_key(SDL_Keycode key, uint32_t modifiers);
void click_on(const char *text);
void click_at(ng_screen_point point);
void move_to(ng_screen_point point);
void drag_between(ng_screen_point from, ng_screen_point to);

size_t brush_count(void);
ng_ids selected_ids(void);
void assert_selection_fills(ng_dvec low, ng_dvec high);

/// In the history's words.
const char *last_step(void);

/// The brush's face that points that way.
ng_face_style style_towards(ng_id brush, ng_dvec normal);

#define MAP_BRUSH(number) ((ng_id){NG_BRUSH_CREATOR, number})
