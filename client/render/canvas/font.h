// The system's sans-serif font, drawn glyph by glyph into one texture as each is first needed. A
// character that it lacks comes from whichever font fontconfig says has it.
#pragma once

#include "shared/base/error.h"
#include "shared/base/table.h"

#include <SDL_ttf.h>
#include <epoxy/gl.h>
#include <fontconfig/fontconfig.h>

#define NG_ATLAS_SIZE 2048
#define NG_MOST_FACES 16

/// In pixels. The texel at the atlas's origin is white, for shapes.
typedef struct ng_glyph {
    SDL_Rect cell; // a line high
    int left, top; // from the pen to the cell
    int advance;
} ng_glyph;

typedef struct ng_typeface {
    TTF_Font *font;
    uint64_t source; // a hash of its file and its index there
} ng_typeface;

typedef struct ng_font {
    FcConfig *config;
    ng_typeface faces[NG_MOST_FACES]; // the first is the usual one
    size_t face_count;
    int pixel_size;
    uint32_t version; // counts the times that the atlas was emptied
    GLuint atlas;
    ng_table glyphs;
    SDL_Point next_cell;
} ng_font;

bool ng_font_init(ng_font *font, ng_error *error);
void ng_font_free(ng_font *font);

/// Call it before a frame's glyphs: it may empty the atlas.
void ng_font_begin(ng_font *font, int pixel_size);
ng_glyph ng_font_glyph(ng_font *font, uint32_t codepoint);
