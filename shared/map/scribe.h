// Props as the text of brushes and entities, in any dialect.
#pragma once

#include "shared/map/entity.h"
#include "shared/sim/prop.h"

typedef struct ng_scribe {
    const ng_level *level;
    ng_dialect dialect;
    bool has_flags, has_axes;
    const char *line_end;
    ng_text texture;  // for sides that have none of their own
    uint32_t last_id; // of a VMF's objects, or of Doom 3's made-up names
} ng_scribe;

/// With no line end after the last.
void ng_scribe_brushes(ng_scribe *scribe, ng_buffer *out, const ng_prop *prop);

/// These make the lines of an entity.
void ng_scribe_open(const ng_scribe *scribe, ng_buffer *out);
void ng_scribe_key(const ng_scribe *scribe, ng_buffer *out, ng_text name, ng_text value);
void ng_scribe_close(const ng_scribe *scribe, ng_buffer *out);

/// Adds the id or the name that no other entity may have, if the dialect has such a thing.
void ng_scribe_identify(ng_scribe *scribe, ng_key_edits *edits);

#define NG_MADE_UP_NAME "netgizmo_"
