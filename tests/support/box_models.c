#include "tests/support/box_models.h"

#include "shared/base/buffer.h"
#include "shared/os/file.h"
#include "tests/support/process.h"

void write_box_model(const char *stem, const ng_bounds *boxes, size_t count, uint32_t colour)
{
    static const int quads[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    static const int order[] = {0, 1, 2, 0, 2, 3};
    NG_ARRAY(float) numbers = {0};
    for (size_t i = 0; i < 36 * count; i++) {
        const ng_dvec corner =
            ng_scale(ng_bounds_corner(boxes[i / 36], quads[i / 6 % 6][order[i % 6]]), 1.0 / 32);
        for (int axis = 0; axis < 3; axis++)
            NG_PUSH(numbers, (float)corner.axis[(axis + 1) % 3]);
    }
    char path[256];
    snprintf(path, sizeof(path), "%s.bin", stem);
    write_bytes(path, numbers.items, numbers.count * sizeof(float));
    ng_buffer json = {0};
    ng_buffer_print(
        &json,
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorFactor\":[%u,%u,%u,1]}}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":%zu}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],\"buffers\":[{\"uri\":\"%s\",\"byteLength\":%zu}"
        "]}",
        (colour >> 16) / 255, (colour >> 8 & 255) / 255, (colour & 255) / 255, numbers.count / 3,
        4 * numbers.count, ng_file_name(path), 4 * numbers.count);
    snprintf(path, sizeof(path), "%s.gltf", stem);
    write_text(path, json.items);
    free(json.items);
    free(numbers.items);
}
