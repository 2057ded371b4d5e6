// Draws lit triangles. Those with no image have their edges marked, and the map's have a grid.
#pragma once

#include "client/render/canvas/colour.h"
#include "client/render/meshes/surface_shaders.h"
#include "shared/assets/form/asset.h"

/// A run of a vertex buffer.
typedef struct ng_vertex_run {
    GLint first;
    GLsizei count;
} ng_vertex_run;

/// Several runs, to be drawn in one call. All zero is empty.
typedef struct ng_run_batch {
    NG_ARRAY(GLint) firsts;
    NG_ARRAY(GLsizei) counts;
} ng_run_batch;

/// The third number of a vertex's `uv`.
typedef enum ng_uv_form {
    NG_UV_IN_TEXELS,
    NG_UV_IN_REPEATS,
    NG_UV_OF_MODEL, // in repeats too, and the vertex's colour multiplies the image
} ng_uv_form;

typedef struct ng_surface_vertex {
    vec3s position, normal;
    ng_colour colour;
    float inset; // how far it is from its face's outline
    vec3s uv;
} ng_surface_vertex;

typedef NG_ARRAY(ng_surface_vertex) ng_surface_vertices;

/// The alpha of `tint` and of `outline` is how strongly each applies.
typedef struct ng_instance {
    vec3s from_eye;
    versors rotation;
    ng_colour tint, outline;
    float opacity;
    vec3s growth;
    float first_bone; // of a posed model's matrices, counting from 1; or 0
} ng_instance;

typedef NG_ARRAY(ng_instance) ng_instances;

/// Takes the vertices of a bone from their rest to where it now has them.
typedef struct ng_bone_matrix {
    float rows[3][4];
} ng_bone_matrix;

/// All zero is a tint.
typedef struct ng_material {
    ng_shading shading;
    GLuint image;
    float width, height; // in the texels that a map counts
    bool is_skinned;     // it needs a buffer with a skin, and ng_surfaces_set_bones()
} ng_material;

typedef struct ng_vertex_buffer {
    GLuint layout, vertices;
    GLuint skin; // or 0
} ng_vertex_buffer;

/// The two buffers that hulls' vertices are in.
typedef enum ng_hull_buffer {
    NG_HULLS_OF_LEVEL,
    NG_HULLS_POOLED,
    NG_HULL_BUFFER_COUNT,
} ng_hull_buffer;

typedef struct ng_surface_program {
    GLuint id; // 0 until it is first needed
    GLint image_size, grid_strength, grid_step, marks_brushes, eye;
    uint32_t pass; // whose camera and grid it has
} ng_surface_program;

typedef struct ng_surfaces {
    ng_surface_program programs[NG_SHADING_COUNT][2]; // rigid and skinned
    GLuint instances, sampler;
    GLuint bones, bone_texture;
    ng_vertex_buffer hulls[NG_HULL_BUFFER_COUNT];
    ng_camera camera;
    double grid;
    bool marks_brushes; // with a stronger grid, and their edges. Set it just after ng_surfaces_begin()
    uint32_t pass;
} ng_surfaces;

void ng_run_batch_add(ng_run_batch *batch, ng_vertex_run run);
void ng_run_batch_free(ng_run_batch *batch);

bool ng_surfaces_init(ng_surfaces *surfaces, ng_error *error);

/// Creates the buffer if it is all zero.
void ng_surfaces_upload(const ng_surfaces *surfaces, ng_vertex_buffer *buffer,
                        const ng_surface_vertices *vertices);
/// One for each of its vertices.
void ng_vertex_buffer_add_skin(ng_vertex_buffer *buffer, const ng_influences *influences, size_t count);
void ng_vertex_buffer_free(ng_vertex_buffer *buffer);

/// Gives it room for `capacity` vertices, and keeps its first `kept`. It may be all zero.
void ng_surfaces_grow(const ng_surfaces *surfaces, ng_vertex_buffer *buffer, size_t kept, size_t capacity);
void ng_vertex_buffer_write(ng_vertex_buffer buffer, size_t first, const ng_surface_vertices *vertices);

/// Whether a near texture's pixels are blended, or else squares.
void ng_surfaces_set_smooth(const ng_surfaces *surfaces, bool is_smooth);

/// `grid` is the distance between its lines; 0 for none.
void ng_surfaces_begin(ng_surfaces *surfaces, const ng_camera *camera, double grid);

/// These two are for the calls that follow, which need both.
void ng_surfaces_set_material(ng_surfaces *surfaces, ng_material material);
void ng_surfaces_set_instances(const ng_surfaces *surfaces, ng_vertex_buffer buffer,
                               const ng_instance *instances, size_t count);

/// Those that the instances' `first_bone` count in.
void ng_surfaces_set_bones(const ng_surfaces *surfaces, const ng_bone_matrix *bones, size_t count);

/// Empties the batch, which is drawn as one instance.
void ng_run_batch_draw(ng_run_batch *batch);
