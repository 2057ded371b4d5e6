// Compiling shaders, and describing what goes into them.
#pragma once

#include "client/view/camera.h"
#include "shared/base/error.h"

#include <epoxy/gl.h>

/// One input of a vertex shader. Whole numbers are read as fractions of their type's largest.
typedef struct ng_attribute {
    GLint count;
    GLenum type;
    size_t offset;
} ng_attribute;

/// Both sources may use the camera's uniforms and functions, which shader.c lists. 0 on failure.
GLuint ng_shader_create(const char *vertex, const char *fragment, ng_error *error);

/// Uses the program. Its positions are relative to the eye, which keeps floats fine near it.
void ng_shader_use(GLuint program, const ng_camera *camera);

/// Points the locations from `first` on at the bound buffer. The list ends with a zeroed attribute.
void ng_shader_bind_attributes(GLuint first, const ng_attribute *attributes, size_t stride,
                               bool per_instance);
