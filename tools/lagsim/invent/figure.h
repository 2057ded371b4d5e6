// Makes up glTF files with skins.
#pragma once

#include "shared/math/dvec.h"
#include "tools/lagsim/invent/inventor.h"

#include <jansson.h>

#define NG_FIGURE_KIND "figure"
#define NG_NO_PARENT_JOINT (-1)

typedef struct ng_model_joint {
    const char *name; // may be NULL
    int parent;       // an earlier one, or NG_NO_PARENT_JOINT
    ng_dvec offset;   // from that, in the map's units and axes
} ng_model_joint;

/// The joints are the first nodes, and the last has the mesh: a box from each joint to its first child, whose
/// weights are bytes. The animation "nod" turns the second joint round the map's Y, by 0, 30 and 90 degrees.
json_t *ng_skinned_model(const ng_model_joint *joints, size_t count);

/// Its "hips" are 32 up, below "chest" and "head". Its straight arms are "arm.L", "elbow.L" and "hand.L" and
/// the same with ".R", and its legs, whose knees are to the front, are "leg.L", "knee.L" and "foot.L".
json_t *ng_figure_model(void);

/// Adds an accessor of floats, such as "VEC4", and returns its index.
size_t ng_gltf_add_floats(json_t *model, const char *type, size_t width, const float *numbers, size_t count);

/// Those of that figure. The caller frees the list of its joints.
ng_posable ng_figure_names(void);
