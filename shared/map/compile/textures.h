// Which textures an export gives to props.
#pragma once

#include "shared/brush/faces.h"
#include "shared/map/parse/mapfile.h"

/// Whether it is what an editor puts on a face that has been given no texture.
bool ng_is_placeholder_texture(ng_text name);

typedef struct ng_usual_texture {
    ng_text name;
    const ng_map_face *example; // a face that has it, or else the first; NULL in a map with none
} ng_usual_texture;

/// The visible, opaque texture that the map uses most, which the game is sure to have; or else a placeholder.
ng_usual_texture ng_find_usual_texture(const ng_map *map);
