// The sources of the shaders that surfaces.h draws with.
#pragma once

#include "client/render/surfaces.h"

/// 0 on failure.
GLuint ng_surface_shader_create(ng_shading shading, ng_error *error);
