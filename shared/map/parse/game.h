// Which game a map is for. Several share a dialect, and differ in what their flags and entities mean.
#pragma once

#include "shared/map/parse/mapfile.h"

/// By an editor's "Game:" comment, or else by the syntax, the textures and the entities. Quake is the
/// answer for a map that shows no sign of another.
ng_game ng_map_guess_game(const ng_map *map);

/// For a .map that has entities, but no face to show how it writes one: goes by the "Game:" and "Format:"
/// comments, and by the key "mapversion".
void ng_map_read_declared_syntax(ng_map *map);
