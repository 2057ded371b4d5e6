#include "shared/assets/readers/gltf_skin.h"

#include <stdio.h>

#define SET_SIZE 4
#define MOST_SETS 8
#define MATRIX_SIZE 16
#define TRIANGLES 4 // a primitive's mode

static bool add_joint(ng_gltf_skin *skin, const ng_gltf_rig *rig, size_t index, const ng_affine *inverse_bind)
{
    if (index >= rig->nodes.count)
        return ng_fail(rig->document->error, "one of its skins names a joint that it does not have");
    const ng_gltf_node *node = &rig->nodes.items[index];
    ng_affine motion = {.to = ng_affine_point(&node->frame, inverse_bind->to)};
    for (int i = 0; i < 3; i++)
        motion.linear.axis[i] = ng_to_world(&node->frame.linear, inverse_bind->linear.axis[i]);
    NG_PUSH(skin->motions, motion);
    NG_PUSH(skin->bones, node->bone);
    return true;
}

static bool read_joints(ng_gltf_skin *skin, const ng_gltf_rig *rig, const json_t *source)
{
    const json_t *joints = json_object_get(source, "joints");
    const json_t *accessor = json_object_get(source, "inverseBindMatrices");
    ng_gltf_numbers matrices = {0};
    bool is_read = accessor == NULL ||
                   (ng_gltf_read_accessor(rig->document, accessor, MATRIX_SIZE, &matrices) &&
                    (matrices.count >= MATRIX_SIZE * json_array_size(joints) ||
                     ng_fail(rig->document->error, "one of its skins has more joints than matrices")));
    for (size_t i = 0; i < json_array_size(joints) && is_read; i++) {
        const ng_affine inverse_bind = accessor != NULL ? ng_gltf_matrix(matrices.items + MATRIX_SIZE * i)
                                                        : ng_affine_move(ng_dv(0, 0, 0));
        is_read = add_joint(skin, rig, ng_gltf_index(json_array_get(joints, i)), &inverse_bind);
    }
    free(matrices.items);
    return is_read;
}

static const json_t *attribute_of(const json_t *primitive, const char *stem, int set)
{
    char name[24];
    snprintf(name, sizeof(name), "%s_%d", stem, set);
    return json_object_get(json_object_get(primitive, "attributes"), name);
}

static bool append_set(ng_gltf_skin *skin, ng_gltf_document *document, const json_t *accessor,
                       ng_gltf_numbers *all)
{
    ng_gltf_numbers set = {0};
    const bool is_read = ng_gltf_read_accessor(document, accessor, SET_SIZE, &set);
    skin->vertex_count = skin->joints.count == 0 ? set.count / SET_SIZE : skin->vertex_count;
    NG_EACH (const double, number, set)
        NG_PUSH(*all, *number);
    free(set.items);
    return is_read && (set.count == SET_SIZE * skin->vertex_count ||
                       ng_fail(document->error, "one of its meshes has weights for only some vertices"));
}

static bool read_weights(ng_gltf_skin *skin, ng_gltf_document *document, const json_t *primitive)
{
    for (int set = 0; attribute_of(primitive, "JOINTS", set) != NULL; set++) {
        if (set == MOST_SETS)
            return ng_fail(document->error, "its vertices have more than the limit of %d weights",
                           MOST_SETS * SET_SIZE);
        if (attribute_of(primitive, "WEIGHTS", set) == NULL)
            return ng_fail(document->error, "one of its meshes has joints and no weights");
        if (!append_set(skin, document, attribute_of(primitive, "JOINTS", set), &skin->joints) ||
            !append_set(skin, document, attribute_of(primitive, "WEIGHTS", set), &skin->weights))
            return false;
    }
    for (size_t i = 0; i < skin->weights.count; i++)
        if (skin->weights.items[i] > 0 &&
            (skin->joints.items[i] < 0 || skin->joints.items[i] >= (double)skin->bones.count))
            return ng_fail(document->error, "one of its vertices follows a joint that its skin lacks");
    return true;
}

bool ng_gltf_skin_read(ng_gltf_skin *skin, const ng_gltf_rig *rig, size_t node, size_t primitive)
{
    ng_gltf_document *document = rig->document;
    const json_t *owner = ng_gltf_item(document, "nodes", node);
    const json_t *source = ng_gltf_item(document, "skins", ng_gltf_index(json_object_get(owner, "skin")));
    const json_t *mesh = ng_gltf_item(document, "meshes", ng_gltf_index(json_object_get(owner, "mesh")));
    const json_t *part = json_array_get(json_object_get(mesh, "primitives"), primitive);
    const json_t *indices = json_object_get(part, "indices");
    const json_t *mode = json_object_get(part, "mode");
    const bool lists_triangles = indices != NULL && (mode == NULL || ng_gltf_index(mode) == TRIANGLES);
    *skin = (ng_gltf_skin){0};
    return source == NULL ||
           (read_joints(skin, rig, source) && read_weights(skin, document, part) &&
            (!lists_triangles || ng_gltf_read_accessor(document, indices, 1, &skin->corners)));
}

void ng_gltf_skin_free(ng_gltf_skin *skin)
{
    free(skin->motions.items);
    free(skin->bones.items);
    free(skin->joints.items);
    free(skin->weights.items);
    free(skin->corners.items);
}

typedef struct weighted_joint {
    size_t joint;
    double weight;
} weighted_joint;

/// Keeps the list in order, with the strongest first.
static void keep_if_strong(weighted_joint strongest[NG_MOST_INFLUENCES], weighted_joint next)
{
    for (size_t i = 0; i < NG_MOST_INFLUENCES; i++) {
        if (next.weight > strongest[i].weight) {
            const weighted_joint weaker = strongest[i];
            strongest[i] = next;
            next = weaker;
        }
    }
}

static ng_influences influences_of(const ng_gltf_skin *skin,
                                   const weighted_joint strongest[NG_MOST_INFLUENCES])
{
    double total = 0;
    for (size_t i = 0; i < NG_MOST_INFLUENCES; i++)
        total += strongest[i].weight;
    ng_influences influences = ng_influences_of_one(skin->bones.items[strongest[0].joint]);
    for (size_t i = 1; i < NG_MOST_INFLUENCES; i++) {
        influences.weights[i] = (uint16_t)(strongest[i].weight / total * NG_WHOLE_WEIGHT);
        influences.bones[i] = influences.weights[i] > 0 ? (uint16_t)skin->bones.items[strongest[i].joint] : 0;
        influences.weights[0] = (uint16_t)(influences.weights[0] - influences.weights[i]);
    }
    return influences;
}

bool ng_gltf_skin_apply(const ng_gltf_skin *skin, size_t vertex, ng_dvec position, ng_skinned_vertex *skinned)
{
    weighted_joint strongest[NG_MOST_INFLUENCES] = {{0}};
    ng_dvec sum = ng_dv(0, 0, 0);
    double total = 0;
    for (size_t set = SET_SIZE * vertex; vertex < skin->vertex_count && set < skin->weights.count;
         set += SET_SIZE * skin->vertex_count) {
        for (size_t i = set; i < set + SET_SIZE; i++) {
            if (skin->weights.items[i] <= 0)
                continue;
            const weighted_joint next = {(size_t)skin->joints.items[i], skin->weights.items[i]};
            sum = ng_along(sum, ng_affine_point(&skin->motions.items[next.joint], position), next.weight);
            total += next.weight;
            keep_if_strong(strongest, next);
        }
    }
    if (total > 0)
        *skinned = (ng_skinned_vertex){ng_scale(sum, 1 / total), influences_of(skin, strongest),
                                       ng_basis_volume(&skin->motions.items[strongest[0].joint].linear) < 0};
    return total > 0;
}
