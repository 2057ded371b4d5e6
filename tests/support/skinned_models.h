// glTF files with skins.
#pragma once

#include "shared/math/dvec.h"

#include <jansson.h>

#define NO_PARENT (-1)

typedef struct model_joint {
    const char *name; // may be NULL
    int parent;       // an earlier one, or NO_PARENT
    ng_dvec offset;   // from that, in the map's units and axes
} model_joint;

/// The joints are the first nodes, and the last has the mesh: a box from each joint to its first child, whose
/// weights are bytes. The animation "nod" turns the second joint round the map's Y, by 0, 30 and 90 degrees.
json_t *skinned_model(const model_joint *joints, size_t count);

/// Its "hips" are 32 up, below "chest" and "head". Its straight arms are "arm.L", "elbow.L" and "hand.L" and
/// the same with ".R", and its legs, whose knees are to the front, are "leg.L", "knee.L" and "foot.L".
json_t *figure_model(void);

/// Adds an accessor of floats, such as "VEC4", and returns its index.
size_t add_floats(json_t *model, const char *type, size_t width, const float *numbers, size_t count);

/// Gives one of its nodes a member, which is written as JSON.
void set_in_node(json_t *model, size_t node, const char *name, const char *json);

/// Takes the model.
void save_model(json_t *model, const char *path);
