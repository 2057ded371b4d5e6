#include "shared/export/glb_model.h"

#include <string.h>

typedef struct model_writer {
    const ng_asset *model;
    const uint16_t *joints;
    ng_dvec *normals; // of each vertex
    ng_table numbers; // of the part's vertices in its primitive, from 1
} model_writer;

/// glTF lets a vertex name a joint only once.
static void set_weights(ng_glb_vertex *vertex, const ng_influences *influences, const uint16_t *joints)
{
    for (size_t i = 0; i < NG_MOST_INFLUENCES; i++) {
        if (influences->weights[i] == 0)
            continue;
        const uint16_t joint = joints[influences->bones[i]];
        size_t slot = 0;
        while (slot < i && vertex->weights[slot] > 0 && vertex->joints[slot] != joint)
            slot++;
        vertex->joints[slot] = joint;
        vertex->weights[slot] += (float)influences->weights[i] / NG_WHOLE_WEIGHT;
    }
}

static void add_corner(model_writer *w, ng_glb_primitive *primitive, size_t corner)
{
    const uint32_t index = w->model->corners.items[corner];
    uint32_t *number = ng_table_put(&w->numbers, index);
    if (*number == 0) {
        const ng_vertex *source = &w->model->vertices.items[index];
        ng_glb_vertex vertex = ng_glb_vertex_at(ng_asset_corner(w->model, corner), w->normals[index]);
        memcpy(vertex.uv, source->uv, sizeof(vertex.uv));
        if (primitive->has_colours)
            ng_glb_linear_colour(source->colour, vertex.colour);
        if (w->joints != NULL)
            set_weights(&vertex, &w->model->influences.items[index], w->joints);
        NG_PUSH(primitive->vertices, vertex);
        *number = (uint32_t)primitive->vertices.count;
    }
    NG_PUSH(primitive->corners, *number - 1);
}

static const uint8_t *colour_at(const ng_asset *model, size_t corner)
{
    return model->vertices.items[model->corners.items[corner]].colour;
}

/// A colour that all its vertices have goes into the material.
static ng_glb_primitive *primitive_of(ng_glb_meshes *meshes, const ng_asset *model, const ng_model_part *part,
                                      size_t first, ng_text name)
{
    ng_glb_look look = {name,
                        part->image != 0
                            ? ng_glb_texture_of(&meshes->materials, &model->images.items[part->image - 1])
                            : NG_GLB_NONE,
                        {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX},
                        part->alpha_mode,
                        part->is_two_sided};
    bool has_colours = false;
    for (size_t i = first; i < first + part->corner_count && !has_colours; i++)
        has_colours = memcmp(colour_at(model, i), colour_at(model, first), sizeof(look.colour)) != 0;
    if (!has_colours)
        memcpy(look.colour, colour_at(model, first), sizeof(look.colour));
    return ng_glb_primitive_for(meshes, &look, has_colours);
}

void ng_glb_add_model(ng_glb_meshes *meshes, const ng_asset *model, ng_text name, const uint16_t *joints)
{
    model_writer w = {model, joints, ng_asset_normals(model), NG_TABLE_OF(uint32_t)};
    size_t corner = 0;
    NG_EACH (const ng_model_part, part, model->parts) {
        if (part->corner_count == 0)
            continue;
        ng_glb_primitive *primitive = primitive_of(meshes, model, part, corner, name);
        for (const size_t end = corner + part->corner_count; corner < end; corner++)
            add_corner(&w, primitive, corner);
        ng_table_clear(&w.numbers);
    }
    free(w.normals);
    ng_table_free(&w.numbers);
}
