// The window, its OpenGL 3.3 context, and the images that a frame is drawn into.
#pragma once

#include "shared/base/error.h"

#include <SDL.h>
#include <epoxy/gl.h>

#define NG_AUTOMATIC_SAMPLES (-1)
#define NG_LEAST_UI_SCALE 0.5
#define NG_MOST_UI_SCALE 4.0

typedef struct ng_window_desc {
    int width, height;
    int samples;  // of multisampling
    double scale; // of the panels, text and handles; 0 follows the display
} ng_window_desc;

typedef struct ng_size {
    int width, height;
} ng_size;

typedef struct ng_window {
    SDL_Window *handle;
    SDL_GLContext context;
    bool has_display; // false where SDL found none, and chose to draw off screen
    bool has_frame;   // one has been shown
    int samples;
    ng_size size, pixels; // they differ on a dense display
    double wanted_scale;  // 0 follows the display
    double scale;         // of the units of `size` to one of the canvas's

    // The world is drawn into `scene`, and copied to `frame`, where the overlay is added.
    GLuint scene, scene_buffers[2];
    GLuint frame, frame_colour, frame_depth;
} ng_window;

/// Close the window even if this fails.
bool ng_window_open(ng_window *window, const ng_window_desc *desc, ng_error *error);
void ng_window_close(ng_window *window);

/// Follows any change of size, and starts drawing into the scene.
void ng_window_begin(ng_window *window);

/// Makes the scene's depth so far readable as the texture `frame_depth`.
void ng_window_copy_depth(const ng_window *window);

void ng_window_begin_overlay(const ng_window *window);
void ng_window_show(ng_window *window);

/// Saves the last frame.
bool ng_window_save_png(const ng_window *window, const char *path, ng_error *error);
