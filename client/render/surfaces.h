// Draws hulls: lit, with their edges marked, and with a grid if they are part of the map.
#pragma once

#include "client/render/canvas/colour.h"
#include "client/render/canvas/shader.h"

/// A run of the vertex buffer.
typedef struct ng_mesh {
    GLint first;
    GLsizei count;
} ng_mesh;

/// Several runs, to be drawn in one call. All zero is empty; free the items of both.
typedef struct ng_mesh_batch {
    NG_ARRAY(GLint) firsts;
    NG_ARRAY(GLsizei) counts;
} ng_mesh_batch;

typedef struct ng_surface_vertex {
    vec3s position, normal;
    ng_colour colour;
    float inset; // how far it is from its face's outline
} ng_surface_vertex;

typedef NG_ARRAY(ng_surface_vertex) ng_surface_vertices;

/// The alpha of `tint` and of `outline` is how strongly each applies.
typedef struct ng_instance {
    vec3s from_eye;
    versors rotation;
    ng_colour tint, outline;
    float opacity;
    vec3s growth;
} ng_instance;

typedef struct ng_surfaces {
    GLuint program, layout, vertices, instances;
} ng_surfaces;

/// Appends the hull, and grows `mesh`, which must end where `vertices` does or be empty.
void ng_mesh_add_hull(ng_mesh *mesh, ng_surface_vertices *vertices, const ng_hull *hull);

void ng_mesh_batch_add(ng_mesh_batch *batch, ng_mesh mesh);

bool ng_surfaces_init(ng_surfaces *surfaces, ng_error *error);
void ng_surfaces_upload(const ng_surfaces *surfaces, const ng_surface_vertices *vertices);

/// `grid` is the distance between its lines; 0 for none.
void ng_surfaces_begin(const ng_surfaces *surfaces, const ng_camera *camera, double grid);
void ng_surfaces_draw(const ng_surfaces *surfaces, ng_mesh mesh, const ng_instance *instances, size_t count);

/// Empties the batch.
void ng_surfaces_draw_batch(const ng_surfaces *surfaces, ng_mesh_batch *batch, const ng_instance *instance);
