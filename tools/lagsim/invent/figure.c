#include "tools/lagsim/invent/figure.h"

#include "shared/geometry/shapes.h"

#include <sodium.h>

#define THICKNESS 1.5

static size_t append(json_t *model, const char *list, json_t *item)
{
    if (json_object_get(model, list) == NULL)
        json_object_set_new(model, list, json_array());
    json_array_append_new(json_object_get(model, list), item);
    return json_array_size(json_object_get(model, list)) - 1;
}

/// Takes `accessor`, and gives it a buffer of its own.
static size_t add_accessor(json_t *model, json_t *accessor, const void *bytes, size_t size)
{
    const size_t room = sodium_base64_ENCODED_LEN(size, sodium_base64_VARIANT_ORIGINAL);
    char *digits = sodium_bin2base64(ng_alloc(room, 1), room, bytes, size, sodium_base64_VARIANT_ORIGINAL);
    const size_t buffer = append(model, "buffers",
                                 json_pack("{ss+ si}", "uri", "data:application/octet-stream;base64,", digits,
                                           "byteLength", (int)size));
    const size_t view =
        append(model, "bufferViews", json_pack("{si si}", "buffer", (int)buffer, "byteLength", (int)size));
    json_object_set_new(accessor, "bufferView", json_integer((json_int_t)view));
    free(digits);
    return append(model, "accessors", accessor);
}

size_t ng_gltf_add_floats(json_t *model, const char *type, size_t width, const float *numbers, size_t count)
{
    return add_accessor(model,
                        json_pack("{ss si si}", "type", type, "componentType", 5126, "count", (int)count),
                        numbers, count * width * sizeof(float));
}

static void put_in_metres(float *out, ng_dvec point)
{
    for (int axis = 0; axis < 3; axis++)
        out[axis] = (float)(point.axis[(axis + 1) % 3] / 32);
}

static json_t *box_mesh(json_t *model, const ng_bounds *boxes, size_t count)
{
    static const uint16_t of_box[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                      2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    const size_t vertices = 8 * count;
    float *positions = ng_alloc(vertices, 3 * sizeof(float));
    uint16_t *joints = ng_alloc(vertices, 4 * sizeof(uint16_t));
    uint8_t *weights = ng_alloc(vertices, 4);
    uint16_t *corners = ng_alloc(count, sizeof(of_box));
    for (size_t i = 0; i < vertices; i++) {
        put_in_metres(positions + 3 * i, ng_bounds_corner(boxes[i / 8], (int)(i % 8)));
        joints[4 * i] = (uint16_t)(i / 8);
        weights[4 * i] = UINT8_MAX;
    }
    for (size_t i = 0; i < count * NG_COUNT(of_box); i++)
        corners[i] = (uint16_t)(i / NG_COUNT(of_box) * 8 + of_box[i % NG_COUNT(of_box)]);
    const char *const form = "{ss si si sb}";
    size_t accessors[4] = {ng_gltf_add_floats(model, "VEC3", 3, positions, vertices)};
    accessors[1] = add_accessor(
        model,
        json_pack(form, "type", "VEC4", "componentType", 5123, "count", (int)vertices, "normalized", false),
        joints, 8 * vertices);
    accessors[2] = add_accessor(
        model,
        json_pack(form, "type", "VEC4", "componentType", 5121, "count", (int)vertices, "normalized", true),
        weights, 4 * vertices);
    accessors[3] = add_accessor(model,
                                json_pack(form, "type", "SCALAR", "componentType", 5123, "count",
                                          (int)(count * NG_COUNT(of_box)), "normalized", false),
                                corners, count * sizeof(of_box));
    free(positions);
    free(joints);
    free(weights);
    free(corners);
    return json_pack("{s[{s{si si si} si}]}", "primitives", "attributes", "POSITION", (int)accessors[0],
                     "JOINTS_0", (int)accessors[1], "WEIGHTS_0", (int)accessors[2], "indices",
                     (int)accessors[3]);
}

static void add_nod(json_t *model)
{
    const float turns[3][4] = {{0, 0, 0, 1}, {0.258819F, 0, 0, 0.965926F}, {0.707107F, 0, 0, 0.707107F}};
    const size_t input = ng_gltf_add_floats(model, "SCALAR", 1, (const float[]){0, 1, 2}, 3);
    const size_t output = ng_gltf_add_floats(model, "VEC4", 4, &turns[0][0], 3);
    append(model, "animations",
           json_pack("{ss s[{si si}] s[{si s{si ss}}]}", "name", "nod", "samplers", "input", (int)input,
                     "output", (int)output, "channels", "sampler", 0, "target", "node", 1, "path",
                     "rotation"));
}

static void add_joint(json_t *model, json_t *roots, const ng_model_joint *joint)
{
    float offset[3];
    put_in_metres(offset, joint->offset);
    const size_t index = append(
        model, "nodes",
        json_pack("{ss* s[fff]}", "name", joint->name, "translation", offset[0], offset[1], offset[2]));
    if (joint->parent == NG_NO_PARENT_JOINT)
        json_array_append_new(roots, json_integer((json_int_t)index));
    else
        append(json_array_get(json_object_get(model, "nodes"), (size_t)joint->parent), "children",
               json_integer((json_int_t)index));
}

json_t *ng_skinned_model(const ng_model_joint *joints, size_t count)
{
    json_t *roots = json_pack("[i]", (int)count);
    json_t *skin = json_object();
    json_t *model =
        json_pack("{s{ss} s[{so}] s[o]}", "asset", "version", "2.0", "scenes", "nodes", roots, "skins", skin);
    ng_dvec *places = ng_alloc(count, sizeof(*places));
    ng_bounds *boxes = ng_alloc(count, sizeof(*boxes));
    float *matrices = ng_alloc(count, 16 * sizeof(float));
    for (size_t i = 0; i < count; i++) {
        add_joint(model, roots, &joints[i]);
        append(skin, "joints", json_integer((json_int_t)i));
        places[i] = ng_add(joints[i].offset, joints[i].parent != NG_NO_PARENT_JOINT ? places[joints[i].parent]
                                                                                    : ng_dv(0, 0, 0));
        boxes[i] = ng_bounds_grown(ng_bounds_between(places[i], places[i]), THICKNESS);
        for (size_t j = 0; j < 4; j++)
            matrices[16 * i + 5 * j] = 1;
        put_in_metres(matrices + 16 * i + 12, ng_scale(places[i], -1));
    }
    for (size_t i = count; i-- > 0;)
        if (joints[i].parent != NG_NO_PARENT_JOINT)
            boxes[joints[i].parent] =
                ng_bounds_grown(ng_bounds_between(places[joints[i].parent], places[i]), THICKNESS);
    json_object_set_new(skin, "inverseBindMatrices",
                        json_integer((json_int_t)ng_gltf_add_floats(model, "MAT4", 16, matrices, count)));
    append(model, "meshes", box_mesh(model, boxes, count));
    append(model, "nodes", json_pack("{si si}", "mesh", 0, "skin", 0));
    add_nod(model);
    free(places);
    free(boxes);
    free(matrices);
    return model;
}

static const ng_model_joint figure_joints[] = {
    {"hips", NG_NO_PARENT_JOINT, {{0, 0, 32}}},
    {"chest", 0, {{0, 0, 16}}},
    {"head", 1, {{0, 0, 8}}},
    {"arm.L", 1, {{0, 6, 0}}},
    {"elbow.L", 3, {{0, 12, 0}}},
    {"hand.L", 4, {{0, 10, 0}}},
    {"arm.R", 1, {{0, -6, 0}}},
    {"elbow.R", 6, {{0, -12, 0}}},
    {"hand.R", 7, {{0, -10, 0}}},
    {"leg.L", 0, {{0, 4, 0}}},
    {"knee.L", 9, {{2, 0, -16}}},
    {"foot.L", 10, {{-2, 0, -16}}},
    {"leg.R", 0, {{0, -4, 0}}},
    {"knee.R", 12, {{2, 0, -16}}},
    {"foot.R", 13, {{-2, 0, -16}}},
};
json_t *ng_figure_model(void)
{
    return ng_skinned_model(figure_joints, NG_COUNT(figure_joints));
}

ng_posable ng_figure_names(void)
{
    ng_posable figure = {NG_FIGURE_KIND, .animation = "nod"};
    for (size_t i = 0; i < NG_COUNT(figure_joints); i++)
        NG_PUSH(figure.joints, figure_joints[i].name);
    return figure;
}
