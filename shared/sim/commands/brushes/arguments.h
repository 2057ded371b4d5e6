// The arguments that several commands on brushes take.
#pragma once

#include "shared/sim/edit/brush_edit.h"
#include "shared/sim/keys/key_text.h"

// clang-format off
#define NG_COORDINATE_PARAMETER(name) {name, -NG_POINT_LIMIT, NG_POINT_LIMIT, .is_length = true}
#define NG_POINT_PARAMETERS NG_COORDINATE_PARAMETER("X"), NG_COORDINATE_PARAMETER("Y"), NG_COORDINATE_PARAMETER("Z")
#define NG_TEXTURE_PARAMETER {"NAME", 0, 256, .is_text = true, .is_checked_by_step = true}
// clang-format on

static inline ng_dvec ng_action_point(const ng_action *action, size_t first)
{
    const int32_t *values = action->arguments.values + first;
    return ng_point_vector((ng_point){values[0], values[1], values[2]});
}

/// In the map's encoding, and kept in `room`. A name that no map can hold refuses the edit.
static inline ng_text ng_action_texture(ng_brush_edit *edit, const ng_action *action, size_t index,
                                        ng_buffer *room)
{
    const ng_key_index *map = &edit->world->level->keys;
    const ng_text typed = ng_text_trim(ng_action_text(action, index));
    const ng_refusal of_text = ng_key_text_check(map, (ng_map_key){ng_text_of("texture"), typed}).reason;
    ng_key_text_encode(map, typed, room);
    const bool is_writable =
        ng_is_writable_texture(typed) && ng_text_is_printable(typed) && of_text != NG_REFUSED_KEY_ENCODING;
    ng_brush_edit_check(edit, is_writable ? NG_REFUSED_NOTHING : NG_REFUSED_TEXTURE_NAME);
    return ng_buffer_text(room);
}
