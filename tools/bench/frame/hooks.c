#include "tools/bench/frame/hooks.h"

#include "client/render/occlusion.h"

#include <epoxy/gl.h>

static bool culls = true;
static size_t skipped_calls;

// The linker's --wrap gives these two their names.
bool real_shows(const ng_occlusion *occlusion, ng_bounds bounds) __asm__("__real_ng_occlusion_shows");
bool wrapped_shows(const ng_occlusion *occlusion, ng_bounds bounds) __asm__("__wrap_ng_occlusion_shows");

bool wrapped_shows(const ng_occlusion *occlusion, ng_bounds bounds)
{
    return !culls || real_shows(occlusion, bounds);
}

void ng_hook_culling(bool is_on)
{
    culls = is_on;
}

static void skip_instances(GLenum mode, GLint first, GLsizei count, GLsizei instances)
{
    (void)mode, (void)first, (void)count, (void)instances;
    skipped_calls++;
}

static void skip_runs(GLenum mode, const GLint *firsts, const GLsizei *counts, GLsizei runs)
{
    (void)mode, (void)firsts, (void)counts, (void)runs;
    skipped_calls++;
}

static void skip_copy(GLint left, GLint bottom, GLint right, GLint top, GLint to_left, GLint to_bottom,
                      GLint to_right, GLint to_top, GLbitfield what, GLenum filter)
{
    (void)left, (void)bottom, (void)right, (void)top, (void)to_left, (void)to_bottom, (void)to_right,
        (void)to_top, (void)what, (void)filter;
}

static void skip_triangles(GLenum mode, GLint first, GLsizei count)
{
    (void)mode, (void)first, (void)count;
    skipped_calls++;
}

static void skip_elements(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    (void)mode, (void)count, (void)type, (void)indices;
    skipped_calls++;
}

/// epoxy calls OpenGL through pointers, which its names stand for.
void ng_hook_drawing(bool is_on)
{
    static PFNGLDRAWARRAYSINSTANCEDPROC draw_instances;
    static PFNGLMULTIDRAWARRAYSPROC draw_runs;
    static PFNGLDRAWARRAYSPROC draw_triangles;
    static PFNGLDRAWELEMENTSPROC draw_elements;
    static PFNGLBLITFRAMEBUFFERPROC copy;
    if (copy == NULL) {
        draw_instances = glDrawArraysInstanced;
        draw_runs = glMultiDrawArrays;
        draw_triangles = glDrawArrays;
        draw_elements = glDrawElements;
        copy = glBlitFramebuffer;
    }
    glDrawArraysInstanced = is_on ? draw_instances : skip_instances;
    glMultiDrawArrays = is_on ? draw_runs : skip_runs;
    glDrawArrays = is_on ? draw_triangles : skip_triangles;
    glDrawElements = is_on ? draw_elements : skip_elements;
    glBlitFramebuffer = is_on ? copy : skip_copy;
}

size_t ng_hook_take_skipped_calls(void)
{
    const size_t count = skipped_calls;
    skipped_calls = 0;
    return count;
}
