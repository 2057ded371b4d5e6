#include "shared/export/glb_mesh.h"

#include "shared/base/hash.h"
#include "shared/os/json.h"

ng_glb_meshes ng_glb_meshes_make(ng_glb *glb, ng_asset_source assets)
{
    return (ng_glb_meshes){ng_glb_materials_make(glb, assets), .numbers = NG_TABLE_OF(size_t),
                           .written = NG_TABLE_OF(size_t)};
}

void ng_glb_meshes_free(ng_glb_meshes *meshes)
{
    ng_glb_materials_free(&meshes->materials);
    free(meshes->primitives.items);
    ng_table_free(&meshes->numbers);
    ng_table_free(&meshes->written);
}

ng_glb_primitive *ng_glb_primitive_for(ng_glb_meshes *meshes, const ng_glb_look *look, bool has_colours)
{
    const size_t material = ng_glb_material_of(&meshes->materials, look);
    size_t *number = ng_table_put(&meshes->numbers, 2 * material + has_colours);
    if (*number == 0) {
        NG_PUSH(meshes->primitives,
                (ng_glb_primitive){material, look->texture != NG_GLB_NONE, .has_colours = has_colours});
        *number = meshes->primitives.count;
    }
    return &meshes->primitives.items[*number - 1];
}

ng_glb_vertex ng_glb_vertex_at(ng_dvec position, ng_dvec normal)
{
    const ng_dvec point = ng_glb_point(position);
    const ng_dvec unit = ng_glb_axes(ng_length(normal) > 0 ? ng_normalize(normal) : ng_unit_axis(2));
    return (ng_glb_vertex){.position = {(float)point.x, (float)point.y, (float)point.z},
                           .normal = {(float)unit.x, (float)unit.y, (float)unit.z}};
}

static json_t *add_attribute(ng_glb *glb, const ng_glb_primitive *primitive, const void *first, size_t width,
                             ng_glb_component component)
{
    return ng_glb_index(
        ng_glb_add_accessor(glb, (ng_glb_array){first, primitive->vertices.count, sizeof(ng_glb_vertex),
                                                width, component, NG_GLB_VERTICES}));
}

static json_t *add_positions(ng_glb *glb, const ng_glb_primitive *primitive)
{
    ng_bounds bounds = ng_bounds_empty();
    NG_EACH (const ng_glb_vertex, vertex, primitive->vertices)
        bounds =
            ng_bounds_including(bounds, ng_dv(vertex->position[0], vertex->position[1], vertex->position[2]));
    json_t *index = add_attribute(glb, primitive, primitive->vertices.items->position, 3, NG_GLB_FLOAT);
    json_object_update_new(
        ng_glb_item(glb, "accessors", (size_t)json_integer_value(index)),
        json_pack("{so so}", "min", ng_json_vector(bounds.low), "max", ng_json_vector(bounds.high)));
    return index;
}

static json_t *add_primitive(ng_glb *glb, const ng_glb_primitive *p, bool is_skinned)
{
    const ng_glb_vertex *first = p->vertices.items;
    json_t *attributes = json_pack("{so}", "POSITION", add_positions(glb, p));
    json_object_set_new(attributes, "NORMAL", add_attribute(glb, p, first->normal, 3, NG_GLB_FLOAT));
    if (p->has_uvs)
        json_object_set_new(attributes, "TEXCOORD_0", add_attribute(glb, p, first->uv, 2, NG_GLB_FLOAT));
    if (p->has_colours)
        json_object_set_new(attributes, "COLOR_0", add_attribute(glb, p, first->colour, 4, NG_GLB_FLOAT));
    if (is_skinned) {
        json_object_set_new(attributes, "JOINTS_0", add_attribute(glb, p, first->joints, 4, NG_GLB_SHORT));
        json_object_set_new(attributes, "WEIGHTS_0", add_attribute(glb, p, first->weights, 4, NG_GLB_FLOAT));
    }
    const size_t indices =
        ng_glb_add_accessor(glb, (ng_glb_array){p->corners.items, p->corners.count, sizeof(uint32_t), 1,
                                                NG_GLB_INT, NG_GLB_INDICES});
    return json_pack("{so so so}", "attributes", attributes, "indices", ng_glb_index(indices), "material",
                     ng_glb_index(p->material));
}

static size_t add_mesh(const ng_glb_meshes *meshes, ng_text name, bool is_skinned)
{
    json_t *mesh = json_pack("{so*}", "name", ng_glb_text(name));
    NG_EACH (const ng_glb_primitive, primitive, meshes->primitives)
        ng_glb_append(mesh, "primitives", add_primitive(meshes->materials.glb, primitive, is_skinned));
    return ng_glb_append(meshes->materials.glb->json, "meshes", mesh);
}

size_t ng_glb_end_mesh(ng_glb_meshes *meshes, ng_text name, bool is_skinned)
{
    if (meshes->primitives.count == 0)
        return NG_GLB_NONE;
    uint64_t key = is_skinned;
    NG_EACH (const ng_glb_primitive, p, meshes->primitives) {
        key = ng_hash_bytes(ng_hash(key, p->material), p->vertices.items,
                            p->vertices.count * sizeof(ng_glb_vertex));
        key = ng_hash_bytes(key, p->corners.items, p->corners.count * sizeof(uint32_t));
    }
    if (ng_table_find(&meshes->written, key) == NULL)
        *(size_t *)ng_table_put(&meshes->written, key) = add_mesh(meshes, name, is_skinned);
    NG_EACH (ng_glb_primitive, primitive, meshes->primitives) {
        free(primitive->vertices.items);
        free(primitive->corners.items);
    }
    meshes->primitives.count = 0;
    ng_table_clear(&meshes->numbers);
    return *(const size_t *)ng_table_find(&meshes->written, key);
}
