// How a map is written, and the lines of an entity in any dialect.
#pragma once

#include "shared/map/parse/face_style.h"
#include "shared/map/write/key_edits.h"
#include "shared/sim/world/level.h"

typedef struct ng_map_writer {
    const ng_level *level;
    const ng_map *map; // that the level was made from
    ng_dialect dialect;
    ng_game game;
    bool has_axes;
    const char *line_end;
    ng_face_style usual; // for sides that have no texture of their own; it has no alignment
    uint32_t last_id;    // of a VMF's objects, or of Doom 3's made-up names
} ng_map_writer;

/// To write as the map is written.
ng_map_writer ng_map_writer_make(const ng_level *level, const ng_map *map);

/// Changes to Valve 220, for an editor that does not read the map's dialect.
void ng_map_writer_use_valve_220(ng_map_writer *writer);

/// These make the lines of an entity.
void ng_map_writer_open(const ng_map_writer *writer, ng_buffer *out);
void ng_map_writer_key(const ng_map_writer *writer, ng_buffer *out, ng_text name, ng_text value);
void ng_map_writer_close(const ng_map_writer *writer, ng_buffer *out);

/// Adds the id or the name that no other entity may have, if the dialect has such a thing.
void ng_map_writer_identify(ng_map_writer *writer, ng_key_edits *edits);

/// Keeps the ids and names that it makes up from being this one.
void ng_map_writer_avoid(ng_map_writer *writer, ng_text name);

#define NG_MADE_UP_NAME "netgizmo_"
