#include "client/render/thumbnails.h"

#include "shared/os/clock.h"

#define CELL 128 // pixels; well over what is shown, so that the mipmaps smooth its edges
#define SIZE (CELL * NG_THUMBNAIL_COLUMNS)

/// A thumbnail is the middle of a view this many times as wide, which flattens the perspective.
#define ZOOM 3

#define BLANK_GREY 0.1F

static void create_target(ng_thumbnails *thumbnails)
{
    glGenTextures(1, &thumbnails->texture);
    glBindTexture(GL_TEXTURE_2D, thumbnails->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIZE, SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 2);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glGenRenderbuffers(1, &thumbnails->depth);
    glBindRenderbuffer(GL_RENDERBUFFER, thumbnails->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, SIZE, SIZE);
    glGenFramebuffers(1, &thumbnails->source);
    glGenFramebuffers(1, &thumbnails->target);
    glBindFramebuffer(GL_FRAMEBUFFER, thumbnails->target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, thumbnails->texture, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, thumbnails->depth);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

/// Clears it, and keeps what is drawn inside it. Returns its lower left corner.
static SDL_Point begin_cell(const ng_thumbnails *thumbnails, int cell, float grey)
{
    const SDL_Point corner = {cell % NG_THUMBNAIL_COLUMNS * CELL, cell / NG_THUMBNAIL_COLUMNS * CELL};
    glBindFramebuffer(GL_FRAMEBUFFER, thumbnails->target);
    glScissor(corner.x, corner.y, CELL, CELL);
    glEnable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearColor(grey, grey, grey, grey);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return corner;
}

static void draw_kind(const ng_thumbnails *thumbnails, ng_world_renderer *renderer, const ng_world *world,
                      int cell)
{
    const SDL_Point corner = begin_cell(thumbnails, cell, 0);
    glViewport(corner.x - CELL * (ZOOM - 1) / 2, corner.y - CELL * (ZOOM - 1) / 2, CELL * ZOOM, CELL * ZOOM);
    ng_world_renderer_draw_thumbnail(renderer, world, (int32_t)thumbnails->keys[cell] - 1, ZOOM);
    glDisable(GL_SCISSOR_TEST);
}

/// In its own proportions, from the mipmap that is nearest in size.
static void copy_image(const ng_thumbnails *thumbnails, GLuint image, SDL_Point corner)
{
    GLint width = 0;
    GLint height = 0;
    GLint level = -1;
    glBindTexture(GL_TEXTURE_2D, image);
    do {
        glGetTexLevelParameteriv(GL_TEXTURE_2D, ++level, GL_TEXTURE_WIDTH, &width);
        glGetTexLevelParameteriv(GL_TEXTURE_2D, level, GL_TEXTURE_HEIGHT, &height);
    } while (SDL_max(width, height) >= 2 * CELL);
    const int across = SDL_max(CELL * width / SDL_max(width, height), 1);
    const int up = SDL_max(CELL * height / SDL_max(width, height), 1);
    corner = (SDL_Point){corner.x + (CELL - across) / 2, corner.y + (CELL - up) / 2};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, thumbnails->source);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, image, level);
    glBlitFramebuffer(0, 0, width, height, corner.x, corner.y + up, corner.x + across, corner.y,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
}

/// What was scrolled to last is fetched first.
static void draw_texture(ng_thumbnails *thumbnails, ng_loaded_assets *assets, const ng_asset_name *name,
                         int cell)
{
    const ng_asset_number number = ng_loaded_assets_want(assets, name);
    const GLuint image = ng_loaded_texture(assets, number).image;
    const SDL_Point corner = begin_cell(thumbnails, cell, image != 0 ? 0 : BLANK_GREY);
    thumbnails->awaited[cell] = image != 0 ? 0 : number;
    if (image != 0)
        copy_image(thumbnails, image, corner);
    else
        ng_asset_fetcher_note_distance(assets->fetcher, number, -++thumbnails->requests);
    glDisable(GL_SCISSOR_TEST);
}

/// Any asset that arrives may belong to one of the kinds.
static void forget_outdated(ng_thumbnails *thumbnails, const ng_loaded_assets *assets)
{
    if (thumbnails->arrivals == assets->arrivals || assets->fetcher == NULL)
        return;
    const bool is_done = ng_asset_progress_is_done(ng_asset_fetcher_progress(assets->fetcher));
    if (is_done || ng_clock_now() - thumbnails->redrawn_at > NG_SECOND) {
        for (int cell = 0; cell < NG_THUMBNAIL_CELLS; cell++)
            thumbnails->keys[cell] = thumbnails->keys[cell] < 0 ? thumbnails->keys[cell] : 0;
        thumbnails->arrivals = assets->arrivals;
        thumbnails->redrawn_at = ng_clock_now();
    }
}

void ng_thumbnails_update(ng_thumbnails *thumbnails, ng_world_renderer *renderer, const ng_world *world,
                          ng_canvas *canvas)
{
    forget_outdated(thumbnails, &renderer->assets);
    bool has_drawn = false;
    for (int cell = 0; cell < NG_THUMBNAIL_CELLS; cell++) {
        if (thumbnails->keys[cell] == canvas->thumbnail_keys[cell] &&
            ng_loaded_texture(&renderer->assets, thumbnails->awaited[cell]).image == 0)
            continue;
        if (thumbnails->target == 0)
            create_target(thumbnails);
        thumbnails->keys[cell] = canvas->thumbnail_keys[cell];
        thumbnails->awaited[cell] = 0;
        if (thumbnails->keys[cell] < 0)
            draw_texture(thumbnails, &renderer->assets, &canvas->thumbnail_textures[cell], cell);
        else
            draw_kind(thumbnails, renderer, world, cell);
        has_drawn = true;
    }
    canvas->thumbnails = thumbnails->texture;
    if (has_drawn) {
        glBindTexture(GL_TEXTURE_2D, thumbnails->texture);
        glGenerateMipmap(GL_TEXTURE_2D);
    }
}

void ng_thumbnails_forget(ng_thumbnails *thumbnails, ng_canvas *canvas)
{
    memset(thumbnails->keys, 0, sizeof(thumbnails->keys));
    memset(thumbnails->awaited, 0, sizeof(thumbnails->awaited));
    memset(canvas->thumbnail_keys, 0, sizeof(canvas->thumbnail_keys));
}
