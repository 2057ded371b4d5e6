// The text of a map with nothing in it yet, for each game.
#pragma once

#include "shared/map/parse/mapfile.h"

#define NG_BLANK_MAP_COUNT 6
#define NG_BLANK_MAP_NAMES "quake, half-life, quake2, quake3, doom3 or source"

typedef struct ng_blank_map {
    const char *name, *title; // for a flag, and for a menu
    const char *ending;
    ng_game game;
    bool uses_wads;
    const char *header, *keys; // before the worldspawn, and in it
} ng_blank_map;

/// The first is the default.
extern const ng_blank_map ng_blank_maps[NG_BLANK_MAP_COUNT];

/// `name` may be NULL, for the default with the path's ending. NULL unless there is one, and it has that
/// ending.
const ng_blank_map *ng_blank_map_choose(const char *name, const char *path, ng_error *error);

/// Worlds know their maps by their text, so each new map has a mark with a `number` of its own. `wads` may be
/// empty.
void ng_blank_map_write(const ng_blank_map *blank, uint64_t number, ng_text wads, ng_buffer *out);

/// That mark, which exports keep; or empty.
ng_text ng_blank_map_find_mark(ng_text source);

/// Whether it has only a worldspawn, with no brushes. Quick for a large map too.
bool ng_is_blank_map(ng_text source);
