#include "client/render/meshes/surfaces.h"

#include <stdio.h>

/// The panels and the shadows have the first.
#define IMAGE_UNIT 1
#define BONE_UNIT 2

/// After those of a vertex and of an instance.
#define FIRST_SKIN_ATTRIBUTE 12

void ng_run_batch_add(ng_run_batch *batch, ng_vertex_run run)
{
    const size_t last = batch->firsts.count - 1;
    if (batch->firsts.count > 0 && batch->firsts.items[last] + batch->counts.items[last] == run.first) {
        batch->counts.items[last] += run.count;
        return;
    }
    NG_PUSH(batch->firsts, run.first);
    NG_PUSH(batch->counts, run.count);
}

void ng_run_batch_draw(ng_run_batch *batch)
{
    glMultiDrawArrays(GL_TRIANGLES, batch->firsts.items, batch->counts.items, (GLsizei)batch->firsts.count);
    batch->firsts.count = batch->counts.count = 0;
}

void ng_run_batch_free(ng_run_batch *batch)
{
    free(batch->firsts.items);
    free(batch->counts.items);
}

static bool create_program(ng_surface_program *program, ng_material material, ng_error *error)
{
    const GLuint id = ng_surface_shader_create(material.shading, material.is_skinned, error);
    if (id == 0)
        return false;
    const ng_colour haze = ng_rgba(NG_HAZE, 1);
    glUseProgram(id);
    glUniform3f(glGetUniformLocation(id, "haze"), (float)haze.red / 255, (float)haze.green / 255,
                (float)haze.blue / 255);
    glUniform1i(glGetUniformLocation(id, "image"), IMAGE_UNIT);
    glUniform1i(glGetUniformLocation(id, "bone_rows"), BONE_UNIT);
    *program = (ng_surface_program){id,
                                    glGetUniformLocation(id, "image_size"),
                                    glGetUniformLocation(id, "grid_strength"),
                                    glGetUniformLocation(id, "grid_step"),
                                    glGetUniformLocation(id, "marks_brushes"),
                                    .eye = glGetUniformLocation(id, "eye")};
    return true;
}

bool ng_surfaces_init(ng_surfaces *surfaces, ng_error *error)
{
    glGenBuffers(1, &surfaces->instances);
    glGenSamplers(1, &surfaces->sampler);
    glSamplerParameteri(surfaces->sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glBindSampler(IMAGE_UNIT, surfaces->sampler);
    glGenBuffers(1, &surfaces->bones);
    glGenTextures(1, &surfaces->bone_texture);
    return create_program(&surfaces->programs[NG_SHADING_TINT][0], (ng_material){0}, error);
}

void ng_surfaces_set_smooth(const ng_surfaces *surfaces, bool is_smooth)
{
    glSamplerParameteri(surfaces->sampler, GL_TEXTURE_MAG_FILTER, is_smooth ? GL_LINEAR : GL_NEAREST);
    glSamplerParameteri(surfaces->sampler, GL_TEXTURE_MIN_FILTER,
                        is_smooth ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR);
}

static void create_buffer(const ng_surfaces *surfaces, ng_vertex_buffer *buffer)
{
    static const ng_attribute of_vertex[] = {{3, GL_FLOAT, offsetof(ng_surface_vertex, position)},
                                             {3, GL_FLOAT, offsetof(ng_surface_vertex, normal)},
                                             {4, GL_UNSIGNED_BYTE, offsetof(ng_surface_vertex, colour)},
                                             {1, GL_FLOAT, offsetof(ng_surface_vertex, inset)},
                                             {3, GL_FLOAT, offsetof(ng_surface_vertex, uv)},
                                             {0}};
    static const ng_attribute of_instance[] = {{3, GL_FLOAT, offsetof(ng_instance, from_eye)},
                                               {4, GL_FLOAT, offsetof(ng_instance, rotation)},
                                               {4, GL_UNSIGNED_BYTE, offsetof(ng_instance, tint)},
                                               {4, GL_UNSIGNED_BYTE, offsetof(ng_instance, outline)},
                                               {1, GL_FLOAT, offsetof(ng_instance, opacity)},
                                               {3, GL_FLOAT, offsetof(ng_instance, growth)},
                                               {1, GL_FLOAT, offsetof(ng_instance, first_bone)},
                                               {0}};
    glGenVertexArrays(1, &buffer->layout);
    glBindVertexArray(buffer->layout);
    glGenBuffers(1, &buffer->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertices);
    ng_shader_bind_attributes(0, of_vertex, sizeof(ng_surface_vertex), false);
    glBindBuffer(GL_ARRAY_BUFFER, surfaces->instances);
    ng_shader_bind_attributes(NG_COUNT(of_vertex) - 1, of_instance, sizeof(ng_instance), true);
}

void ng_surfaces_upload(const ng_surfaces *surfaces, ng_vertex_buffer *buffer,
                        const ng_surface_vertices *vertices)
{
    if (buffer->layout == 0)
        create_buffer(surfaces, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->count * sizeof(ng_surface_vertex)), vertices->items,
                 GL_STATIC_DRAW);
}

void ng_vertex_buffer_add_skin(ng_vertex_buffer *buffer, const ng_influences *influences, size_t count)
{
    static const ng_attribute attributes[] = {
        {NG_MOST_INFLUENCES, GL_UNSIGNED_SHORT, offsetof(ng_influences, bones)},
        {NG_MOST_INFLUENCES, GL_UNSIGNED_SHORT, offsetof(ng_influences, weights)},
        {0}};
    glBindVertexArray(buffer->layout);
    glGenBuffers(1, &buffer->skin);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->skin);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(*influences)), influences, GL_STATIC_DRAW);
    ng_shader_bind_attributes(FIRST_SKIN_ATTRIBUTE, attributes, sizeof(*influences), false);
}

void ng_vertex_buffer_free(ng_vertex_buffer *buffer)
{
    if (buffer->layout == 0)
        return;
    glDeleteVertexArrays(1, &buffer->layout);
    glDeleteBuffers(1, &buffer->vertices);
    glDeleteBuffers(1, &buffer->skin);
    *buffer = (ng_vertex_buffer){0};
}

void ng_surfaces_grow(const ng_surfaces *surfaces, ng_vertex_buffer *buffer, size_t kept, size_t capacity)
{
    ng_vertex_buffer larger = {0};
    create_buffer(surfaces, &larger);
    glBindBuffer(GL_ARRAY_BUFFER, larger.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(capacity * sizeof(ng_surface_vertex)), NULL, GL_DYNAMIC_DRAW);
    if (kept > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, buffer->vertices);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0,
                            (GLsizeiptr)(kept * sizeof(ng_surface_vertex)));
    }
    ng_vertex_buffer_free(buffer);
    *buffer = larger;
}

void ng_vertex_buffer_write(ng_vertex_buffer buffer, size_t first, const ng_surface_vertices *vertices)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer.vertices);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(first * sizeof(ng_surface_vertex)),
                    (GLsizeiptr)(vertices->count * sizeof(ng_surface_vertex)), vertices->items);
}

void ng_surfaces_begin(ng_surfaces *surfaces, const ng_camera *camera, double grid)
{
    surfaces->camera = *camera;
    surfaces->grid = grid;
    surfaces->marks_brushes = false;
    surfaces->pass++;
}

/// A driver that took the tints' shader and refuses another draws tints.
static ng_surface_program *program_of(ng_surfaces *surfaces, ng_material material)
{
    ng_surface_program *program = &surfaces->programs[material.shading][material.is_skinned];
    ng_error error;
    if (program->id == 0 && !create_program(program, material, &error)) {
        fprintf(stderr, "warning: %s\n", error.message);
        *program = surfaces->programs[NG_SHADING_TINT][0];
    }
    return program;
}

void ng_surfaces_set_material(ng_surfaces *surfaces, ng_material material)
{
    ng_surface_program *program = program_of(surfaces, material);
    if (program->pass == surfaces->pass) {
        glUseProgram(program->id);
    } else {
        program->pass = surfaces->pass;
        ng_shader_use(program->id, &surfaces->camera);
        glUniform1f(program->grid_strength, surfaces->grid > 0 ? 1.0F : 0.0F);
        glUniform1f(program->grid_step, surfaces->grid > 0 ? (float)surfaces->grid : 1);
        glUniform1f(program->marks_brushes, surfaces->marks_brushes ? 1.0F : 0.0F);
        glUniform3fv(program->eye, 1, ng_narrow(surfaces->camera.eye).raw);
    }
    if (material.shading == NG_SHADING_TINT)
        return;
    glUniform2f(program->image_size, material.width, material.height);
    glActiveTexture(GL_TEXTURE0 + IMAGE_UNIT);
    glBindTexture(GL_TEXTURE_2D, material.image);
    glActiveTexture(GL_TEXTURE0);
}

void ng_surfaces_set_instances(const ng_surfaces *surfaces, ng_vertex_buffer buffer,
                               const ng_instance *instances, size_t count)
{
    glBindVertexArray(buffer.layout);
    glBindBuffer(GL_ARRAY_BUFFER, surfaces->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(ng_instance)), instances, GL_STREAM_DRAW);
}

void ng_surfaces_set_bones(const ng_surfaces *surfaces, const ng_bone_matrix *bones, size_t count)
{
    glBindBuffer(GL_TEXTURE_BUFFER, surfaces->bones);
    glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(count * sizeof(*bones)), bones, GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + BONE_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, surfaces->bone_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, surfaces->bones);
    glActiveTexture(GL_TEXTURE0);
}
