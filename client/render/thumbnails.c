#include "client/render/thumbnails.h"

#include "shared/os/clock.h"

#define CELL 128 // pixels; well over what is shown, so that the mipmaps smooth its edges
#define SIZE (CELL * NG_THUMBNAIL_COLUMNS)

/// A thumbnail is the middle of a view this many times as wide, which flattens the perspective.
#define ZOOM 3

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
    glGenFramebuffers(1, &thumbnails->target);
    glBindFramebuffer(GL_FRAMEBUFFER, thumbnails->target);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, thumbnails->texture, 0);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, thumbnails->depth);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

static void draw_thumbnail(const ng_thumbnails *thumbnails, ng_world_renderer *renderer,
                           const ng_world *world, int cell)
{
    const int left = cell % NG_THUMBNAIL_COLUMNS * CELL;
    const int bottom = cell / NG_THUMBNAIL_COLUMNS * CELL;
    glBindFramebuffer(GL_FRAMEBUFFER, thumbnails->target);
    glViewport(left - CELL * (ZOOM - 1) / 2, bottom - CELL * (ZOOM - 1) / 2, CELL * ZOOM, CELL * ZOOM);
    glScissor(left, bottom, CELL, CELL);
    glEnable(GL_SCISSOR_TEST);
    glDepthMask(GL_TRUE);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    ng_world_renderer_draw_thumbnail(renderer, world, thumbnails->kinds[cell] - 1, ZOOM);
    glDisable(GL_SCISSOR_TEST);
}

/// Any asset that arrives may belong to one of them.
static void forget_outdated(ng_thumbnails *thumbnails, const ng_loaded_assets *assets)
{
    if (thumbnails->arrivals == assets->arrivals || assets->fetcher == NULL)
        return;
    const bool is_done = ng_asset_progress_is_done(ng_asset_fetcher_progress(assets->fetcher));
    if (is_done || ng_clock_now() - thumbnails->redrawn_at > NG_SECOND) {
        memset(thumbnails->kinds, 0, sizeof(thumbnails->kinds));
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
        if (thumbnails->kinds[cell] == canvas->thumbnail_kinds[cell])
            continue;
        if (thumbnails->target == 0)
            create_target(thumbnails);
        thumbnails->kinds[cell] = canvas->thumbnail_kinds[cell];
        draw_thumbnail(thumbnails, renderer, world, cell);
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
    memset(thumbnails->kinds, 0, sizeof(thumbnails->kinds));
    memset(canvas->thumbnail_kinds, 0, sizeof(canvas->thumbnail_kinds));
}
