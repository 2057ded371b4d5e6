// The look of every face and patch triangle of a map. A level does without them until it is drawn.
#pragma once

#include "shared/map/parse/mapfile.h"
#include "shared/sim/world/face_look.h"

typedef struct ng_face_looks {
    NG_ARRAY(char *) textures;
    NG_ARRAY(ng_face_look) faces; // by the tag of a hull's side; in the world's coordinates
} ng_face_looks;

ng_face_looks ng_face_looks_make(const ng_map *map);
void ng_face_looks_free(ng_face_looks *looks);

/// It has no texture if there is none such.
static inline ng_face_look ng_face_looks_get(const ng_face_looks *looks, uint32_t tag)
{
    return tag < looks->faces.count ? looks->faces.items[tag] : (ng_face_look){0};
}
