#include "client/render/canvas/font.h"

#include "shared/base/hash.h"

#define GUTTER 2

static TTF_Font *open_face(ng_font *font, const char *file, int index)
{
    const uint64_t source = ng_hash_text((uint64_t)index, file);
    for (size_t i = 0; i < font->face_count; i++)
        if (font->faces[i].source == source)
            return font->faces[i].font;
    TTF_Font *face = font->face_count < NG_MOST_FACES
                         ? TTF_OpenFontIndex(file, SDL_max(font->pixel_size, 1), index)
                         : NULL;
    if (face != NULL) {
        TTF_SetFontHinting(face, TTF_HINTING_LIGHT);
        font->faces[font->face_count++] = (ng_typeface){face, source};
    }
    return face;
}

/// The best that the system has for this character; NULL if it has no font at all.
static TTF_Font *find_face(ng_font *font, uint32_t codepoint)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true:color=false");
    FcCharSet *characters = FcCharSetCreate();
    FcCharSetAddChar(characters, codepoint);
    FcPatternAddCharSet(wanted, FC_CHARSET, characters);
    FcConfigSubstitute(font->config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(font->config, wanted, &result);
    FcChar8 *file = NULL;
    int index = 0;
    const bool found = match != NULL && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch &&
                       FcPatternGetInteger(match, FC_INDEX, 0, &index) == FcResultMatch;
    TTF_Font *face = found ? open_face(font, (const char *)file, index) : NULL;
    if (match != NULL)
        FcPatternDestroy(match);
    FcCharSetDestroy(characters);
    FcPatternDestroy(wanted);
    return face;
}

bool ng_font_init(ng_font *font, ng_error *error)
{
    font->glyphs = NG_TABLE_OF(ng_glyph);
    font->config = FcInitLoadConfigAndFonts();
    if (TTF_Init() != 0 || find_face(font, 'a') == NULL)
        return ng_fail(error, "fontconfig finds no usable font; install one, such as fonts-dejavu-core");
    glGenTextures(1, &font->atlas);
    return true;
}

void ng_font_free(ng_font *font)
{
    ng_table_free(&font->glyphs);
    for (size_t i = 0; i < font->face_count; i++)
        TTF_CloseFont(font->faces[i].font);
    if (font->config != NULL)
        FcConfigDestroy(font->config);
    if (TTF_WasInit())
        TTF_Quit();
}

/// Some scripts' lines are far higher than the usual font's.
static int row_height(const ng_font *font)
{
    return 3 * font->pixel_size;
}

static bool is_full(const ng_font *font)
{
    return font->next_cell.y + row_height(font) > NG_ATLAS_SIZE;
}

void ng_font_begin(ng_font *font, int pixel_size)
{
    if (pixel_size == font->pixel_size && !is_full(font))
        return;
    font->pixel_size = pixel_size;
    font->version++;
    font->next_cell = (SDL_Point){2 * GUTTER, 0};
    for (size_t i = 0; i < font->face_count; i++)
        TTF_SetFontSize(font->faces[i].font, pixel_size);
    ng_table_clear(&font->glyphs);
    uint8_t *blank = ng_alloc(NG_ATLAS_SIZE, NG_ATLAS_SIZE);
    blank[0] = UINT8_MAX;
    glBindTexture(GL_TEXTURE_2D, font->atlas);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, NG_ATLAS_SIZE, NG_ATLAS_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE, blank);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    free(blank);
}

static SDL_Rect add_to_atlas(ng_font *font, const SDL_Surface *image)
{
    if (font->next_cell.x + image->w > NG_ATLAS_SIZE)
        font->next_cell = (SDL_Point){0, font->next_cell.y + row_height(font)};
    if (is_full(font) || image->h + GUTTER > row_height(font))
        return (SDL_Rect){0};
    const SDL_Rect cell = {font->next_cell.x, font->next_cell.y, image->w, image->h};
    font->next_cell.x += cell.w + GUTTER;
    glBindTexture(GL_TEXTURE_2D, font->atlas);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, image->pitch);
    glTexSubImage2D(GL_TEXTURE_2D, 0, cell.x, cell.y, cell.w, cell.h, GL_RED, GL_UNSIGNED_BYTE,
                    image->pixels);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    return cell;
}

ng_glyph ng_font_glyph(ng_font *font, uint32_t codepoint)
{
    const ng_glyph *known = ng_table_find(&font->glyphs, codepoint);
    if (known != NULL)
        return *known;
    ng_glyph *glyph = ng_table_put(&font->glyphs, codepoint);
    TTF_Font *usual = font->faces[0].font;
    TTF_Font *face = TTF_GlyphIsProvided32(usual, codepoint) ? usual : find_face(font, codepoint);
    face = face != NULL ? face : usual;
    glyph->top = TTF_FontAscent(usual) - TTF_FontAscent(face);
    TTF_GlyphMetrics32(face, codepoint, &glyph->left, NULL, NULL, NULL, &glyph->advance);
    glyph->left = glyph->left < 0 ? glyph->left : 0;
    // A shaded image has one byte a pixel, which is the coverage.
    SDL_Surface *image =
        TTF_RenderGlyph32_Shaded(face, codepoint, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    if (image != NULL)
        glyph->cell = add_to_atlas(font, image);
    SDL_FreeSurface(image);
    return *glyph;
}
