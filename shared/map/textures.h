// Which textures an export gives to props.
#pragma once

#include "shared/map/mapfile.h"

/// Whether every dialect can hold the name, if need be in quotes.
bool ng_is_writable_texture(ng_text name);

bool ng_texture_needs_quotes(ng_text name);

/// Whether it is what an editor puts on a face that has been given no texture.
bool ng_is_placeholder_texture(ng_text name);

/// A face with the visible, opaque texture that the map uses most, which the game is sure to have. A map
/// with no visible texture gets a placeholder, on a face that is otherwise like its first.
ng_map_face ng_usual_face(const ng_map *map);
