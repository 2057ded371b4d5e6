// Flat shapes and text over the world, in units that follow the window's scale. Edges are feathered by a
// pixel, so they are smooth without multisampling.
#pragma once

#include "client/editor/window.h"
#include "client/render/canvas/colour.h"
#include "client/render/canvas/font.h"
#include "client/render/canvas/shader.h"
#include "client/view/rect.h"
#include "shared/assets/form/asset_request.h"

/// The thumbnails' texture is a square of cells, which are reused in turn.
#define NG_THUMBNAIL_COLUMNS 12
#define NG_THUMBNAIL_CELLS (NG_THUMBNAIL_COLUMNS * NG_THUMBNAIL_COLUMNS)

typedef struct ng_canvas_vertex {
    float position[2], texel[2];
    ng_colour colour;
} ng_canvas_vertex;

typedef struct ng_canvas {
    ng_font font;
    GLuint program, layout, buffer, index_buffer;
    double width, height;
    double density; // pixels to a unit
    NG_ARRAY(ng_canvas_vertex) vertices;
    GLuint thumbnails;
    /// What each cell must hold by the flush: a kind plus one, or below 0 the hash of a texture's name.
    int64_t thumbnail_keys[NG_THUMBNAIL_CELLS];
    ng_asset_name thumbnail_textures[NG_THUMBNAIL_CELLS];
    int next_cell;
} ng_canvas;

bool ng_canvas_init(ng_canvas *canvas, ng_error *error);
void ng_canvas_free(ng_canvas *canvas);

void ng_canvas_begin(ng_canvas *canvas, const ng_window *window);
void ng_canvas_flush(ng_canvas *canvas);

/// After the flush: draws indexed triangles at once, inside `clip`. Here lengths are in pixels.
void ng_canvas_draw_mesh(const ng_canvas *canvas, ng_rect clip, const ng_canvas_vertex *vertices,
                         size_t vertex_count, const uint16_t *indices, size_t index_count);

/// Convex, in either direction.
void ng_canvas_polygon(ng_canvas *canvas, const ng_screen_point *points, size_t count, ng_colour colour);

/// Not feathered, so that several can share edges.
void ng_canvas_triangle(ng_canvas *canvas, const ng_screen_point points[3], ng_colour colour);

/// A line through the points, with a colour at each.
void ng_canvas_stroke(ng_canvas *canvas, const ng_screen_point *points, const ng_colour *colours,
                      size_t count, double width);
void ng_canvas_line(ng_canvas *canvas, ng_screen_point from, ng_screen_point to, double width,
                    ng_colour colour);

void ng_canvas_rounded(ng_canvas *canvas, ng_rect rect, double radius, ng_colour colour);
void ng_canvas_dot(ng_canvas *canvas, ng_screen_point centre, double radius, ng_colour colour);

/// Asks for a picture to be drawn by the flush. Returns where it will be, in a vertex's `texel`.
ng_rect ng_canvas_thumbnail(ng_canvas *canvas, int32_t kind);
ng_rect ng_canvas_texture_thumbnail(ng_canvas *canvas, const char *texture);

/// `start` is the middle of the text's left edge. Returns its width.
double ng_canvas_text(ng_canvas *canvas, ng_screen_point start, const char *text, ng_colour colour);
double ng_canvas_text_width(ng_canvas *canvas, const char *text);

/// Text on a dark pill, moved if need be to stay in the window.
void ng_canvas_label(ng_canvas *canvas, ng_screen_point centre, const char *text, uint32_t colour,
                     double opacity);

/// The same in two steps, for a caller that must first know where it goes.
ng_rect ng_canvas_label_rect(ng_canvas *canvas, ng_screen_point centre, const char *text);
void ng_canvas_pill(ng_canvas *canvas, ng_rect pill, const char *text, uint32_t colour, double opacity);
