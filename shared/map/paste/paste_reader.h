// Turns map text, as a map editor puts it on the clipboard, into the action that pastes it.
#pragma once

#include "shared/map/parse/warnings.h"
#include "shared/sim/edit/action.h"

typedef struct ng_paste {
    ng_bytes items; // see paste_item.h
    size_t count;   // of brushes, entities and props
    ng_bounds bounds;
    ng_warnings losses; // what of the text it does not bring along
} ng_paste;

/// The text may be in any dialect and encoding, and must be terminated: entities, bare brushes or a whole
/// map. `path` is for messages. Free the paste whether or not this succeeds.
bool ng_paste_read(ng_paste *paste, const ng_level *level, const char *path, ng_text text, ng_error *error);
void ng_paste_free(ng_paste *paste);

/// It borrows the items.
ng_action ng_paste_make_action(const ng_paste *paste, ng_dvec shift);
