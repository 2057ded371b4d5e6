// cglm's types alone, for headers. Its functions take far longer to parse, and come with glm.h.
#pragma once

#include "shared/base/exact_float.h"

#define CGLM_ALL_UNALIGNED
#include <cglm/types-struct.h>

static inline vec3s ng_vec3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}
