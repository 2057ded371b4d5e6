// The JSON and the binary chunk of a .glb while it is written. Callers use the map's units and axes.
#pragma once

#include "shared/base/memory.h"
#include "shared/brush/affine.h"

#include <jansson.h>

/// Stands for no item of one of the file's lists.
#define NG_GLB_NONE SIZE_MAX

typedef struct ng_glb {
    json_t *json;
    ng_bytes binary;
} ng_glb;

/// These are glTF's own numbers.
typedef enum ng_glb_component {
    NG_GLB_SHORT = 5123,
    NG_GLB_INT = 5125,
    NG_GLB_FLOAT = 5126,
} ng_glb_component;

typedef enum ng_glb_use {
    NG_GLB_OTHER_USE = 0,
    NG_GLB_VERTICES = 34962,
    NG_GLB_INDICES = 34963,
} ng_glb_use;

/// Borrowed numbers: `count` items of `width` each, which are `stride` bytes apart.
typedef struct ng_glb_array {
    const void *first;
    size_t count, stride, width;
    ng_glb_component component;
    ng_glb_use use;
} ng_glb_array;

/// Takes the item, and appends it to a list of the object, such as "nodes". Returns its index.
size_t ng_glb_append(json_t *object, const char *list, json_t *item);
json_t *ng_glb_item(const ng_glb *glb, const char *list, size_t index);

/// NULL for NG_GLB_NONE.
json_t *ng_glb_index(size_t index);

/// These two return the index of what they add.
size_t ng_glb_add_view(ng_glb *glb, const ng_bytes *bytes, ng_glb_use use);
size_t ng_glb_add_accessor(ng_glb *glb, ng_glb_array array);

/// A direction or a scale, in glTF's axes.
static inline ng_dvec ng_glb_axes(ng_dvec vector)
{
    return ng_dv(vector.y, vector.z, vector.x);
}

/// In glTF's axes, and in metres.
ng_dvec ng_glb_point(ng_dvec point);
