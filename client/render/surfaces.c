#include "client/render/surfaces.h"

#include "client/render/canvas/depth.h"
#include "shared/base/hash.h"

static const char vertex_source[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec4 colour;\n"
    "layout(location = 3) in float corner_inset;\n"
    "layout(location = 4) in vec3 origin;\n"
    "layout(location = 5) in vec4 rotation;\n"
    "layout(location = 6) in vec4 tint;\n"
    "layout(location = 7) in vec4 instance_outline;\n"
    "layout(location = 8) in float opacity;\n"
    "layout(location = 9) in vec3 growth;\n"
    "uniform float grid_strength;\n"
    "out vec3 from_eye;\n"
    "out vec2 on_grid;\n"
    "out float inset;\n"
    "flat out vec4 lit, outline;\n"
    "void main() {\n"
    "    vec3 facing = rotate(rotation, normalize(normal / (growth + 1.0)));\n"
    "    float sun = max(dot(facing, normalize(vec3(-0.35, -0.62, 0.70))), 0.0);\n"
    "    float fill = max(dot(facing, normalize(vec3(0.80, 0.25, -0.20))), 0.0);\n"
    "    vec3 light = mix(vec3(0.46, 0.45, 0.48), vec3(0.68, 0.70, 0.74), facing.z * 0.5 + 0.5)\n"
    "               + sun * vec3(0.46, 0.43, 0.37) + fill * vec3(0.17, 0.19, 0.23);\n"
    // Floors are banded by height, or a step down would look like a seam.
    "    light *= 1.0 + grid_strength * max(normal.z, 0.0) * (0.12 - abs(fract(position.z / 112.0 + 0.4) - "
    "0.5) * 0.4);\n"
    "    lit = vec4(mix(colour.rgb, tint.rgb, tint.a) * light, opacity);\n"
    "    outline = instance_outline;\n"
    "    vec3 size = abs(normal);\n"
    "    on_grid = size.z >= max(size.x, size.y) ? position.xy : size.x > size.y ? position.yz : "
    "position.xz;\n"
    "    inset = corner_inset;\n"
    "    from_eye = origin + rotate(rotation, position * (growth + 1.0));\n"
    "    gl_Position = project(from_eye);\n"
    "    gl_Position.z -= colour.a * " NG_GLSL(NG_RANK_NUDGE) " * gl_Position.w;\n"
                                                              "}\n";

static const char fragment_source[] =
    "uniform float grid_strength;\n"
    "uniform float grid_step;\n"
    "uniform vec3 haze;\n"
    "in vec3 from_eye;\n"
    "in vec2 on_grid;\n"
    "in float inset;\n"
    "flat in vec4 lit, outline;\n"
    "out vec4 pixel;\n"
    "float grid(float spacing, vec2 per_pixel) {\n"
    "    vec2 gap = abs(fract(on_grid / spacing + 0.5) - 0.5) * spacing / per_pixel;\n"
    "    vec2 line = max(1.0 - gap, 0.0) * clamp(spacing / per_pixel / 8.0 - 0.4, 0.0, 1.0);\n"
    "    return max(line.x, line.y);\n"
    "}\n"
    "void main() {\n"
    "    vec2 per_pixel = max(fwidth(on_grid), 1e-5);\n"
    "    float away = is_ortho ? 3.0 * (from_eye * camera_axes).z : length(from_eye);\n"
    "    float to_edge = inset / max(length(vec2(dFdx(inset), dFdy(inset))), 1e-6);\n"
    "    float lines = max(0.11 * grid(grid_step, per_pixel), 0.22 * grid(8.0 * grid_step, per_pixel)) * "
    "grid_strength;\n"
    "    float edge = clamp(1.2 - to_edge, 0.0, 1.0) * mix(0.40, 0.32, grid_strength) / (1.0 + away / "
    "1500.0);\n"
    "    float marked = clamp(2.0 - to_edge, 0.0, 1.0) * outline.a;\n"
    "    vec3 shade = mix(lit.rgb * (1.0 - max(lines, edge)), haze, 0.75 * away / (away + 2600.0));\n"
    "    pixel = vec4(mix(shade, outline.rgb, marked), max(lit.a, marked));\n"
    "}\n";

/// Where brushes overlap, two faces may share a plane. Each colour is nudged forward by an amount
/// of its own, carried in the alpha, so that one of them wins and they do not flicker.
static ng_colour ranked(uint32_t colour)
{
    return ng_rgba(colour, (double)(ng_hash(0, colour) % 32) / 31);
}

/// A fan round the face's middle: each triangle touches the outline along one edge only.
static void add_face(ng_surface_vertices *vertices, const ng_hull *hull, uint32_t index)
{
    const ng_face face = hull->faces[index];
    ng_dvec middle = ng_dv(0, 0, 0);
    for (uint32_t i = 0; i < face.corner_count; i++)
        middle = ng_along(middle, ng_hull_corner(hull, face, i), 1.0 / face.corner_count);
    const vec3s normal = ng_narrow(hull->sides[index].plane.normal);
    const ng_colour colour = ranked(hull->sides[index].colour);
    for (uint32_t i = 0; i < face.corner_count; i++) {
        const ng_dvec from = ng_hull_corner(hull, face, i);
        const ng_dvec to = ng_hull_corner(hull, face, i + 1);
        const double inset = ng_length(ng_cross(ng_sub(middle, from), ng_normalize(ng_sub(to, from))));
        NG_PUSH(*vertices, (ng_surface_vertex){ng_narrow(from), normal, colour, 0});
        NG_PUSH(*vertices, (ng_surface_vertex){ng_narrow(to), normal, colour, 0});
        NG_PUSH(*vertices, (ng_surface_vertex){ng_narrow(middle), normal, colour, (float)inset});
    }
}

void ng_mesh_add_hull(ng_mesh *mesh, ng_surface_vertices *vertices, const ng_hull *hull)
{
    if (mesh->count == 0)
        mesh->first = (GLint)vertices->count;
    for (uint32_t i = 0; i < hull->side_count; i++)
        add_face(vertices, hull, i);
    mesh->count = (GLsizei)vertices->count - mesh->first;
}

void ng_mesh_batch_add(ng_mesh_batch *batch, ng_mesh mesh)
{
    const size_t last = batch->firsts.count - 1;
    if (batch->firsts.count > 0 && batch->firsts.items[last] + batch->counts.items[last] == mesh.first) {
        batch->counts.items[last] += mesh.count;
        return;
    }
    NG_PUSH(batch->firsts, mesh.first);
    NG_PUSH(batch->counts, mesh.count);
}

bool ng_surfaces_init(ng_surfaces *surfaces, ng_error *error)
{
    static const ng_attribute of_vertex[] = {{3, GL_FLOAT, offsetof(ng_surface_vertex, position)},
                                             {3, GL_FLOAT, offsetof(ng_surface_vertex, normal)},
                                             {4, GL_UNSIGNED_BYTE, offsetof(ng_surface_vertex, colour)},
                                             {1, GL_FLOAT, offsetof(ng_surface_vertex, inset)},
                                             {0}};
    static const ng_attribute of_instance[] = {{3, GL_FLOAT, offsetof(ng_instance, from_eye)},
                                               {4, GL_FLOAT, offsetof(ng_instance, rotation)},
                                               {4, GL_UNSIGNED_BYTE, offsetof(ng_instance, tint)},
                                               {4, GL_UNSIGNED_BYTE, offsetof(ng_instance, outline)},
                                               {1, GL_FLOAT, offsetof(ng_instance, opacity)},
                                               {3, GL_FLOAT, offsetof(ng_instance, growth)},
                                               {0}};
    glGenVertexArrays(1, &surfaces->layout);
    glBindVertexArray(surfaces->layout);
    glGenBuffers(1, &surfaces->vertices);
    glBindBuffer(GL_ARRAY_BUFFER, surfaces->vertices);
    ng_shader_bind_attributes(0, of_vertex, sizeof(ng_surface_vertex), false);
    glGenBuffers(1, &surfaces->instances);
    glBindBuffer(GL_ARRAY_BUFFER, surfaces->instances);
    ng_shader_bind_attributes(4, of_instance, sizeof(ng_instance), true);
    surfaces->program = ng_shader_create(vertex_source, fragment_source, error);
    return surfaces->program != 0;
}

void ng_surfaces_upload(const ng_surfaces *surfaces, const ng_surface_vertices *vertices)
{
    glBindBuffer(GL_ARRAY_BUFFER, surfaces->vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->count * sizeof(ng_surface_vertex)), vertices->items,
                 GL_STATIC_DRAW);
}

void ng_surfaces_begin(const ng_surfaces *surfaces, const ng_camera *camera, double grid)
{
    const ng_colour haze = ng_rgba(NG_HAZE, 1);
    ng_shader_use(surfaces->program, camera);
    glUniform1f(glGetUniformLocation(surfaces->program, "grid_strength"), grid > 0 ? 1.0F : 0.0F);
    glUniform1f(glGetUniformLocation(surfaces->program, "grid_step"), grid > 0 ? (float)grid : 1);
    glUniform3f(glGetUniformLocation(surfaces->program, "haze"), (float)haze.red / 255,
                (float)haze.green / 255, (float)haze.blue / 255);
    glBindVertexArray(surfaces->layout);
}

static void upload_instances(const ng_surfaces *surfaces, const ng_instance *instances, size_t count)
{
    glBindBuffer(GL_ARRAY_BUFFER, surfaces->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(ng_instance)), instances, GL_STREAM_DRAW);
}

void ng_surfaces_draw(const ng_surfaces *surfaces, ng_mesh mesh, const ng_instance *instances, size_t count)
{
    if (count == 0 || mesh.count == 0)
        return;
    upload_instances(surfaces, instances, count);
    glDrawArraysInstanced(GL_TRIANGLES, mesh.first, mesh.count, (GLsizei)count);
}

void ng_surfaces_draw_batch(const ng_surfaces *surfaces, ng_mesh_batch *batch, const ng_instance *instance)
{
    if (batch->firsts.count == 0)
        return;
    upload_instances(surfaces, instance, 1);
    glMultiDrawArrays(GL_TRIANGLES, batch->firsts.items, batch->counts.items, (GLsizei)batch->firsts.count);
    batch->firsts.count = batch->counts.count = 0;
}
