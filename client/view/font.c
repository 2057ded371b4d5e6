#include "client/view/font.h"

#include <fontconfig/fontconfig.h>

#define GUTTER 2

static TTF_Font *open_system_font(void)
{
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif:scalable=true");
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result = FcResultNoMatch;
    FcPattern *match = FcFontMatch(config, wanted, &result);
    FcChar8 *file = NULL;
    const bool found = match != NULL && FcPatternGetString(match, FC_FILE, 0, &file) == FcResultMatch;
    TTF_Font *face = found ? TTF_OpenFont((const char *)file, 1) : NULL;
    if (match != NULL)
        FcPatternDestroy(match);
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    return face;
}

bool ng_font_init(ng_font *font, ng_error *error)
{
    font->glyphs = NG_TABLE_OF(ng_glyph);
    font->face = TTF_Init() == 0 ? open_system_font() : NULL;
    if (font->face == NULL)
        return ng_fail(error, "fontconfig finds no usable font; install one, such as fonts-dejavu-core");
    TTF_SetFontHinting(font->face, TTF_HINTING_LIGHT);
    glGenTextures(1, &font->atlas);
    return true;
}

void ng_font_free(ng_font *font)
{
    ng_table_free(&font->glyphs);
    if (font->face != NULL)
        TTF_CloseFont(font->face);
    if (TTF_WasInit())
        TTF_Quit();
}

static bool is_full(const ng_font *font)
{
    return font->next_cell.y + TTF_FontHeight(font->face) + GUTTER > NG_ATLAS_SIZE;
}

void ng_font_begin(ng_font *font, int pixel_size)
{
    if (pixel_size == font->pixel_size && !is_full(font))
        return;
    font->pixel_size = pixel_size;
    font->next_cell = (SDL_Point){2 * GUTTER, 0};
    TTF_SetFontSize(font->face, pixel_size);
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
        font->next_cell = (SDL_Point){0, font->next_cell.y + TTF_FontHeight(font->face) + GUTTER};
    if (is_full(font))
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
    TTF_GlyphMetrics32(font->face, codepoint, &glyph->left, NULL, NULL, NULL, &glyph->advance);
    glyph->left = glyph->left < 0 ? glyph->left : 0;
    // A shaded image has one byte a pixel, which is the coverage.
    SDL_Surface *image = TTF_RenderGlyph32_Shaded(font->face, codepoint, (SDL_Color){255, 255, 255, 255},
                                                  (SDL_Color){0, 0, 0, 255});
    if (image != NULL)
        glyph->cell = add_to_atlas(font, image);
    SDL_FreeSurface(image);
    return *glyph;
}
