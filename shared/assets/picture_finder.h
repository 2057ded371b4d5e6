// From the name of a texture or a skin to its picture: in a WAD, by a shader, or as a file.
#pragma once

#include "shared/assets/game_files.h"
#include "shared/assets/readers/images.h"

/// Set the first two, and leave the rest zero.
typedef struct ng_picture_finder {
    ng_game_files files;
    ng_game game;
    bool has_read_shaders;
    ng_table shaders;
    NG_ARRAY(char *) scripts; // that those point into
    bool has_sought_palette, has_palette;
    ng_palette_colours palette;
} ng_picture_finder;

/// Where a picture is. It has neither a file nor a WAD's texture if there is none. With both, the file
/// replaces the texture.
typedef struct ng_picture_place {
    ng_mounted_file file;
    const ng_wad_texture *in_wad;
    bool ignores_alpha;
} ng_picture_place;

void ng_picture_finder_free(ng_picture_finder *finder);

ng_picture_place ng_find_texture(ng_picture_finder *finder, ng_text name);

/// `path` is from the top of the game's folder. Its ending may be wrong or missing.
ng_picture_place ng_find_picture(ng_picture_finder *finder, ng_text path);

/// The error names the file.
bool ng_picture_load(ng_picture_finder *finder, ng_picture_place place, ng_image *image, ng_error *error);

/// The game's, or else greys.
const ng_palette_colours *ng_find_palette(ng_picture_finder *finder);

/// Appends a line for each texture, in order.
void ng_list_textures(ng_picture_finder *finder, ng_buffer *text);
