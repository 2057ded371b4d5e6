// Writes the lines of a made-up scenario. Each draw must be a statement of its own, since compilers evaluate
// arguments in different orders.
#pragma once

#include "shared/base/buffer.h"
#include "shared/base/hash.h"

/// Borrows them.
typedef NG_ARRAY(const char *) ng_kind_names;

/// A skinned model that players pose. All zero is none.
typedef struct ng_posable {
    const char *kind, *animation;
    ng_kind_names joints;
} ng_posable;

/// Writes a script, and counts its ticks.
typedef struct ng_inventor {
    ng_random random;
    ng_buffer text;
    int32_t site[3]; // the middle of the floor that is being worked on
    int64_t ticks;
    bool has_outputs;        // the map is a VMF
    int32_t brush_quarters;  // how many runs of brush edits come with every four other gestures
    ng_kind_names own_kinds; // a host's, which are placed as often as the built-in ones
    ng_posable figure;
    int32_t first_figure; // the serial number of the first room's, which the others follow; or 0
    uint64_t seed;        // which is in the names of its files
} ng_inventor;

typedef struct ng_invented_file {
    ng_name name;
    ng_buffer text;
} ng_invented_file;

int32_t ng_between(ng_inventor *inventor, int32_t least, int32_t most);
bool ng_one_in(ng_inventor *inventor, int32_t odds);
const char *ng_one_of(ng_inventor *inventor, const char *const *choices, size_t count);

#define NG_ONE_OF(inventor, ...) \
    ng_one_of(inventor, (const char *const[]){__VA_ARGS__}, NG_COUNT(((const char *const[]){__VA_ARGS__})))

/// Lines that take a tick each.
void ng_say(ng_inventor *inventor, const char *lines);

/// Ends a line with a number, and returns it. After an underscore it is part of the same word.
int32_t ng_say_number(ng_inventor *inventor, const char *verb, int32_t least, int32_t most);

/// The same for a number of ticks.
void ng_say_ticks(ng_inventor *inventor, const char *verb, int32_t least, int32_t most);

/// Starts a line with a point near the site, or adds one to it.
void ng_say_point(ng_inventor *inventor, const char *verb, int32_t spread, int32_t height);

/// At such a point, in up to `longest` ticks.
void ng_say_aim(ng_inventor *inventor, int32_t spread, int32_t height, int32_t longest);

/// Drags what is held by up to `farthest` on each axis, and lets go of it in one way or another.
void ng_say_drag(ng_inventor *inventor, int32_t farthest);

/// The same for a handle of the selection or a control, which it grabs first.
void ng_say_handle_drag(ng_inventor *inventor);
