#include "shared/assets/readers/gltf_rig.h"

#include <stdio.h>
#include <string.h>

/// Of the sine of the angle by which a matrix's axes are out of square.
#define SHEAR_TOLERANCE 1e-3

ng_affine ng_gltf_matrix(const double *numbers)
{
    return (ng_affine){{{ng_gltf_vector(numbers + 8), ng_gltf_vector(numbers), ng_gltf_vector(numbers + 4)}},
                       .to = ng_scale(ng_gltf_vector(numbers + 12), NG_UNITS_PER_METRE)};
}

/// False, with nothing changed, unless the node has that many under that name.
static bool read_numbers(const json_t *node, const char *name, double *numbers, size_t count)
{
    const json_t *list = json_object_get(node, name);
    for (size_t i = 0; i < count && json_array_size(list) == count; i++)
        numbers[i] = json_number_value(json_array_get(list, i));
    return json_array_size(list) == count;
}

/// Gives the bone the node's transform. False if that shears, which glTF does not allow.
static bool read_transform(const json_t *node, ng_bone *bone)
{
    double matrix[16] = {0};
    if (!read_numbers(node, "matrix", matrix, NG_COUNT(matrix))) {
        double scale[] = {1, 1, 1};
        double rotation[] = {0, 0, 0, 1};
        double translation[] = {0, 0, 0};
        read_numbers(node, "scale", scale, NG_COUNT(scale));
        read_numbers(node, "rotation", rotation, NG_COUNT(rotation));
        read_numbers(node, "translation", translation, NG_COUNT(translation));
        bone->scale = ng_gltf_vector(scale);
        bone->rotation = ng_quat_unit(ng_gltf_vector(rotation), rotation[3]);
        bone->translation = ng_scale(ng_gltf_vector(translation), NG_UNITS_PER_METRE);
        return true;
    }
    const ng_affine local = ng_gltf_matrix(matrix);
    bone->rotation = ng_quat_from_axes(&local.linear);
    bone->translation = local.to;
    const ng_basis square = ng_quat_basis(bone->rotation);
    bool is_square = true;
    for (int i = 0; i < 3; i++) {
        bone->scale.axis[i] = ng_dot(local.linear.axis[i], square.axis[i]);
        is_square = is_square && ng_length(ng_cross(ng_normalize(local.linear.axis[i]), square.axis[i])) <=
                                     SHEAR_TOLERANCE;
    }
    return is_square;
}

static const json_t *member_of_node(const ng_gltf_rig *rig, size_t node, const char *name)
{
    return json_object_get(ng_gltf_item(rig->document, "nodes", node), name);
}

static bool link_nodes(ng_gltf_rig *rig)
{
    for (size_t node = 0; node < rig->nodes.count; node++) {
        const json_t *children = member_of_node(rig, node, "children");
        for (size_t i = 0; i < json_array_size(children); i++) {
            const size_t child = ng_gltf_index(json_array_get(children, i));
            if (child >= rig->nodes.count || rig->nodes.items[child].parent != NG_NO_NODE)
                return ng_fail(rig->document->error,
                               "a child of its node %zu is missing, or has another parent too", node);
            rig->nodes.items[child].parent = node;
        }
    }
    return true;
}

static void mark_scene(ng_gltf_rig *rig)
{
    const json_t *chosen = json_object_get(rig->document->json, "scene");
    const json_t *roots = json_object_get(
        ng_gltf_item(rig->document, "scenes", chosen != NULL ? ng_gltf_index(chosen) : 0), "nodes");
    for (size_t i = 0; i < json_array_size(roots); i++)
        if (ng_gltf_index(json_array_get(roots, i)) < rig->nodes.count)
            rig->nodes.items[ng_gltf_index(json_array_get(roots, i))].is_in_scene = true;
}

static void place_node(ng_gltf_rig *rig, size_t index)
{
    const ng_gltf_node scene = {.frame = ng_affine_move(ng_dv(0, 0, 0))};
    ng_gltf_node *node = &rig->nodes.items[index];
    const ng_gltf_node *parent = node->parent != NG_NO_NODE ? &rig->nodes.items[node->parent] : &scene;
    ng_bone local;
    read_transform(ng_gltf_item(rig->document, "nodes", index), &local);
    node->frame = ng_bone_frame(&local, local.rotation, &parent->frame);
    node->is_in_scene = node->is_in_scene || parent->is_in_scene;
    NG_PUSH(rig->order, index);
}

/// Depth first, so that the bones of one limb are together.
static bool place_nodes(ng_gltf_rig *rig)
{
    NG_ARRAY(size_t) waiting = {0};
    for (size_t i = rig->nodes.count; i-- > 0;)
        if (rig->nodes.items[i].parent == NG_NO_NODE)
            NG_PUSH(waiting, i);
    while (waiting.count > 0) {
        const size_t next = waiting.items[--waiting.count];
        const json_t *children = member_of_node(rig, next, "children");
        place_node(rig, next);
        for (size_t i = json_array_size(children); i-- > 0;)
            NG_PUSH(waiting, ng_gltf_index(json_array_get(children, i)));
    }
    free(waiting.items);
    return rig->order.count == rig->nodes.count ||
           ng_fail(rig->document->error, "one of its nodes is below itself");
}

bool ng_gltf_rig_read(ng_gltf_rig *rig, ng_gltf_document *document)
{
    *rig = (ng_gltf_rig){.document = document};
    if (ng_gltf_item(document, "skins", 0) == NULL)
        return true;
    while (ng_gltf_item(document, "nodes", rig->nodes.count) != NULL)
        NG_PUSH(rig->nodes, (ng_gltf_node){.parent = NG_NO_NODE});
    mark_scene(rig);
    return link_nodes(rig) && place_nodes(rig);
}

void ng_gltf_rig_free(ng_gltf_rig *rig)
{
    free(rig->nodes.items);
    free(rig->order.items);
}

ng_name ng_gltf_unique_name(const json_t *object, const char *usual, size_t index, ng_table *taken)
{
    const char *own = json_string_value(json_object_get(object, "name"));
    ng_name name = ng_name_from(ng_text_trim(ng_text_of(own != NULL ? own : "")));
    if (name.text[0] == '\0')
        snprintf(name.text, sizeof(name.text), "%s%zu", usual, index);
    char stem[sizeof(name.text) - 12];
    ng_text_printable(ng_text_of(name.text), stem, sizeof(stem));
    for (uint32_t repeat = 1; ng_table_find(taken, ng_joint_key_of(&name)) != NULL; repeat++) {
        name = (ng_name){{0}};
        snprintf(name.text, sizeof(name.text), "%s.%03u", stem, repeat);
    }
    ng_table_put(taken, ng_joint_key_of(&name));
    return name;
}

/// With `is_used`, also those that are not in the scene.
static void mark_joints(ng_gltf_rig *rig, const json_t *skin, bool is_used)
{
    const json_t *joints = json_object_get(skin, "joints");
    for (size_t i = 0; i < json_array_size(joints); i++) {
        size_t node = ng_gltf_index(json_array_get(joints, i));
        if (node >= rig->nodes.count || !(is_used || rig->nodes.items[node].is_in_scene))
            continue;
        rig->nodes.items[node].is_joint = true;
        for (; node != NG_NO_NODE && !rig->nodes.items[node].is_bone; node = rig->nodes.items[node].parent)
            rig->nodes.items[node].is_bone = true;
    }
}

/// A skin that no mesh uses counts too, since meshes may hang from its joints.
static size_t mark_bones(ng_gltf_rig *rig)
{
    const json_t *skins = json_object_get(rig->document->json, "skins");
    bool *is_used = ng_alloc(json_array_size(skins) + 1, sizeof(bool));
    for (size_t i = 0; i < rig->nodes.count; i++) {
        const size_t skin = ng_gltf_index(member_of_node(rig, i, "skin"));
        if (rig->nodes.items[i].is_in_scene && skin < json_array_size(skins))
            is_used[skin] = true;
    }
    for (size_t i = 0; i < json_array_size(skins); i++)
        mark_joints(rig, json_array_get(skins, i), is_used[i]);
    free(is_used);
    size_t count = 0;
    NG_EACH (const ng_gltf_node, node, rig->nodes)
        count += node->is_bone;
    return count;
}

/// Joints choose first, so that no other node takes the name of one.
static void name_bones(const ng_gltf_rig *rig, const size_t *nodes, ng_skeleton *skeleton)
{
    ng_table taken = NG_TABLE_OF(char);
    for (int of_joints = 1; of_joints >= 0; of_joints--)
        for (size_t i = NG_ROOT_BONE + 1; i < skeleton->bones.count; i++)
            if (skeleton->bones.items[i].is_joint == of_joints)
                skeleton->bones.items[i].name = ng_gltf_unique_name(
                    ng_gltf_item(rig->document, "nodes", nodes[i]), "Node_", nodes[i], &taken);
    ng_table_free(&taken);
}

bool ng_gltf_rig_add_bones(ng_gltf_rig *rig, ng_skeleton *skeleton)
{
    const size_t count = mark_bones(rig);
    if (count > NG_MAX_JOINTS)
        return ng_fail(rig->document->error,
                       "its skeleton has %zu bones, with the nodes above its joints, and the limit is %d",
                       count, NG_MAX_JOINTS);
    size_t nodes[NG_MAX_BONES] = {NG_NO_NODE}; // of each bone
    NG_EACH (const size_t, index, rig->order) {
        ng_gltf_node *node = &rig->nodes.items[*index];
        node->bone = node->parent != NG_NO_NODE ? rig->nodes.items[node->parent].bone : NG_ROOT_BONE;
        if (!node->is_bone)
            continue;
        ng_bone bone = {.is_joint = node->is_joint};
        while (nodes[bone.parent] != node->parent)
            bone.parent++;
        if (!read_transform(ng_gltf_item(rig->document, "nodes", *index), &bone))
            return ng_fail(rig->document->error, "the matrix of its node %zu shears a joint", *index);
        node->bone = node->is_joint ? (uint32_t)skeleton->bones.count : node->bone;
        nodes[skeleton->bones.count] = *index;
        NG_PUSH(skeleton->bones, bone);
    }
    name_bones(rig, nodes, skeleton);
    return true;
}
