// What a scripted mouse does to brushes. Each returns NULL, or why it could not.
#pragma once

#include "client/script/scripted_mouse.h"

/// Presses the face, the corner or the edge that is under the aim point, as that handle set takes them.
const char *ng_scripted_mouse_grab_part(ng_scripted_mouse *mouse, ng_handle_set set);

/// Presses a handle of the texture on the lead's face that is under the aim point.
const char *ng_scripted_mouse_grab_texture(ng_scripted_mouse *mouse, ng_handle handle);

/// From the aim point to `corner`. With no texture it takes the map's usual one.
const char *ng_scripted_mouse_draw(ng_scripted_mouse *mouse, ng_dvec corner, double height, ng_text texture);

/// While a face is held, only the part of the offset that is along its normal.
ng_dvec ng_scripted_mouse_drag_offset(const ng_scripted_mouse *mouse, ng_dvec offset);
