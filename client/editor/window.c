#include "client/editor/window.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <errno.h>
#include <stb_image_write.h>
#include <string.h>

#define HARDWARE_SAMPLES 4
#define USUAL_DPI 96

/// The display's scale is not followed so far that the panels have less room than this.
#define LEAST_SCALED_HEIGHT 480.0

static bool fail_without_opengl(ng_error *error)
{
    return ng_fail(error,
                   "OpenGL 3.3 is not available (%s). Install a graphics driver, or Mesa's libgl1-mesa-dri",
                   SDL_GetError());
}

/// Multisampling makes a software renderer many times slower.
static int choose_samples(int wanted)
{
    const ng_text renderer = ng_text_of((const char *)glGetString(GL_RENDERER));
    const bool is_software = ng_text_contains(renderer, "llvmpipe") || ng_text_contains(renderer, "softpipe");
    if (wanted == NG_AUTOMATIC_SAMPLES)
        wanted = is_software ? 0 : HARDWARE_SAMPLES;
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    return wanted < most ? wanted : most;
}

static bool start_video(ng_window *window, ng_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    if (SDL_getenv("XDG_RUNTIME_DIR") == NULL) // trying Wayland would only print an error
        SDL_SetHint("SDL_VIDEODRIVER", "x11,offscreen");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return ng_fail(error, "cannot open a display for OpenGL: %s", SDL_GetError());
    window->has_display = strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0;
    SDL_StopTextInput();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    return true;
}

bool ng_window_open(ng_window *window, const ng_window_desc *desc, ng_error *error)
{
    *window = (ng_window){.size = {desc->width, desc->height}, .wanted_scale = desc->scale, .scale = 1};
    if (!start_video(window, error))
        return false;
    window->handle =
        SDL_CreateWindow("netgizmo", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, desc->width,
                         desc->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->context = window->handle != NULL ? SDL_GL_CreateContext(window->handle) : NULL;
    if (window->context == NULL)
        return fail_without_opengl(error);
    SDL_GL_SetSwapInterval(1);
    window->samples = choose_samples(desc->samples);
    glGenFramebuffers(1, &window->scene);
    glGenFramebuffers(1, &window->frame);
    glGenRenderbuffers(2, window->scene_buffers);
    glGenTextures(1, &window->frame_colour);
    glGenTextures(1, &window->frame_depth);
    return true;
}

void ng_window_close(ng_window *window)
{
    if (window->context != NULL) // which frees all that was made in it
        SDL_GL_DeleteContext(window->context);
    if (window->handle != NULL)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
}

static void attach_buffer(const ng_window *window, GLuint buffer, GLenum attachment, GLenum format)
{
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, window->samples, format, window->pixels.width,
                                     window->pixels.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

static void attach_texture(const ng_window *window, GLuint texture, GLenum attachment, GLint format)
{
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, window->pixels.width, window->pixels.height, 0,
                 attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

/// In halves, and rounded mostly down.
static double display_scale(const ng_window *window)
{
    float dpi = 0;
    if (window->pixels.height != window->size.height || // the system has scaled the window
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window->handle), NULL, NULL, &dpi) != 0)
        return 1;
    const double halves = SDL_min(2 * dpi / USUAL_DPI + 0.25, 2 * window->size.height / LEAST_SCALED_HEIGHT);
    return SDL_clamp(SDL_floor(halves) / 2, 1, NG_MOST_UI_SCALE);
}

void ng_window_begin(ng_window *window)
{
    ng_size pixels;
    SDL_GetWindowSize(window->handle, &window->size.width, &window->size.height);
    SDL_GL_GetDrawableSize(window->handle, &pixels.width, &pixels.height);
    if (pixels.width != window->pixels.width || pixels.height != window->pixels.height) {
        window->pixels = pixels;
        glBindFramebuffer(GL_FRAMEBUFFER, window->frame);
        attach_texture(window, window->frame_colour, GL_COLOR_ATTACHMENT0, GL_RGBA8);
        attach_texture(window, window->frame_depth, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
        glBindFramebuffer(GL_FRAMEBUFFER, window->scene);
        attach_buffer(window, window->scene_buffers[0], GL_COLOR_ATTACHMENT0, GL_RGBA8);
        attach_buffer(window, window->scene_buffers[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    }
    window->scale = window->wanted_scale > 0 ? window->wanted_scale : display_scale(window);
    glBindFramebuffer(GL_FRAMEBUFFER, window->scene);
    glViewport(0, 0, pixels.width, pixels.height);
}

static void copy(const ng_window *window, GLuint from, GLuint to, GLbitfield what)
{
    const ng_size size = window->pixels;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, what, GL_NEAREST);
}

void ng_window_copy_depth(const ng_window *window)
{
    copy(window, window->scene, window->frame, GL_DEPTH_BUFFER_BIT);
    glBindFramebuffer(GL_FRAMEBUFFER, window->scene);
}

void ng_window_begin_overlay(const ng_window *window)
{
    copy(window, window->scene, window->frame, GL_COLOR_BUFFER_BIT);
    glViewport(0, 0, window->pixels.width, window->pixels.height);
}

void ng_window_show(ng_window *window)
{
    window->has_frame = true;
    copy(window, window->frame, 0, GL_COLOR_BUFFER_BIT);
    SDL_GL_SwapWindow(window->handle);
}

static void write_bytes(void *file, void *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, file);
}

bool ng_window_save_png(const ng_window *window, const char *path, ng_error *error)
{
    FILE *file = fopen(path, "wb");
    if (file == NULL)
        return ng_fail(error, "cannot write the screenshot %s: %s", path, strerror(errno));
    const ng_size size = window->pixels;
    uint8_t *pixels = ng_alloc((size_t)size.width * (size_t)size.height, 3);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, window->frame);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, size.width, size.height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(true);
    const bool written =
        stbi_write_png_to_func(write_bytes, file, size.width, size.height, 3, pixels, 0) && !ferror(file);
    free(pixels);
    return (fclose(file) == 0 && written) ||
           ng_fail(error, "cannot write the screenshot %s: %s", path, strerror(errno));
}
