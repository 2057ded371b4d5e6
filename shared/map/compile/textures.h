// Which textures an export gives to props.
#pragma once

#include "shared/map/parse/mapfile.h"

/// Whether every dialect can hold the name, if need be in quotes.
bool ng_is_writable_texture(ng_text name);

bool ng_texture_needs_quotes(ng_text name);

/// Whether it is what an editor puts on a face that has been given no texture.
bool ng_is_placeholder_texture(ng_text name);

typedef struct ng_usual_texture {
    ng_text name;
    const ng_map_face *example; // a face that has it, or else the first; NULL in a map with none
} ng_usual_texture;

/// The visible, opaque texture that the map uses most, which the game is sure to have; or else a placeholder.
ng_usual_texture ng_find_usual_texture(const ng_map *map);
