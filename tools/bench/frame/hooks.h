// Reaches into the editor's drawing from outside, so that it needs no switches of its own.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// While it is off, everything counts as being in view.
void ng_hook_culling(bool is_on);

/// While it is off, OpenGL takes the data but draws nothing. A software renderer does much of its
/// work on the caller's thread, where it would otherwise count as ours.
void ng_hook_drawing(bool is_on);

/// The draw calls that have been skipped since this was last called.
size_t ng_hook_take_skipped_calls(void);
