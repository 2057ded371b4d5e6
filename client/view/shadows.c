// Each shadow draws the far faces of a box round the prop, reads back where the scene is at each
// pixel, and darkens that point by its distance from the prop.
#include "client/view/shadows.h"

#define FARTHEST 1536.0
#define LONGEST_DROP 512.0

/// Anything flatter, such as a rug, would lie in its own shadow.
#define THINNEST 1.5

static const char vertex_source[] =
    "layout(location = 0) in vec3 in_centre;\n"
    "layout(location = 1) in vec4 rotation;\n"
    "layout(location = 2) in vec3 in_half;\n"
    "layout(location = 3) in vec3 reach;\n"
    "layout(location = 4) in vec2 drop_and_strength;\n"
    "flat out vec3 centre, half_size, limits;\n"
    "flat out vec4 unturn;\n"
    "const int strip[14] = int[](6, 7, 2, 3, 1, 7, 5, 6, 4, 2, 0, 1, 4, 5);\n"
    "void main() {\n"
    "    int corner = strip[gl_VertexID];\n"
    "    vec3 side = vec3(corner & 1, (corner >> 1) & 1, corner >> 2) * 2.0 - 1.0;\n"
    "    float depth = drop_and_strength.x + max(reach.x, reach.y);\n"
    "    vec3 offset = side * (reach + 12.0) - vec3(0.0, 0.0, side.z < 0.0 ? depth : 0.0);\n"
    "    centre = in_centre;\n"
    "    half_size = in_half;\n"
    "    unturn = vec4(-rotation.xyz, rotation.w);\n"
    "    limits = vec3(reach.z, depth, drop_and_strength.y);\n"
    "    gl_Position = project(centre + offset);\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2D scene_depth;\n"
    "flat in vec3 centre, half_size, limits;\n"
    "flat in vec4 unturn;\n"
    "out vec4 pixel;\n"
    "float gap_to_prop(vec3 point) {\n"
    "    vec3 past = abs(rotate(unturn, point)) - half_size;\n"
    "    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0);\n"
    "}\n"
    "vec3 seen_at(vec2 step) {\n"
    "    vec2 screen = (gl_FragCoord.xy + step) / vec2(textureSize(scene_depth, 0));\n"
    "    return unproject(screen * 2.0 - 1.0, texture(scene_depth, screen).r);\n"
    "}\n"
    // Of two neighbours, the nearer is the one on the same surface.
    "vec3 along_surface(vec3 seen, vec2 step) {\n"
    "    vec3 after = seen_at(step) - seen, before = seen - seen_at(-step);\n"
    "    return dot(after, after) < dot(before, before) ? after : before;\n"
    "}\n"
    "void main() {\n"
    "    vec3 seen = seen_at(vec2(0.0));\n"
    "    vec3 point = seen - centre;\n"
    "    vec3 facing = normalize(cross(along_surface(seen, vec2(1, 0)), along_surface(seen, vec2(0, 1))));\n"
    "    float slack = 0.15 + length(seen) * 0.003;\n"
    "    float below = -point.z - limits.x;\n"
    "    float gap = gap_to_prop(point);\n"
    "    bool is_under = below > -slack && facing.z > 0.3;\n"
    "    float close = below > -slack ? max(1.0 - max(gap, 0.0) / 10.0, 0.0) : 0.0;\n"
    "    float soft = min(1.5 + max(below, 0.0) * 0.05, 10.0);\n"
    "    float over = 1.0 - smoothstep(-soft, soft, gap_to_prop(vec3(point.xy, 0.0)));\n"
    "    over *= is_under ? 1.0 - smoothstep(limits.y, limits.y + 10.0, below) : 0.0;\n"
    "    pixel = vec4(0.02, 0.03, 0.06, max(0.42 * close * close, 0.36 * over) * limits.z);\n"
    "}\n";

bool ng_shadows_init(ng_shadows *shadows, ng_error *error)
{
    static const ng_attribute attributes[] = {
        {3, GL_FLOAT, offsetof(ng_shadow, centre)}, {4, GL_FLOAT, offsetof(ng_shadow, rotation)},
        {3, GL_FLOAT, offsetof(ng_shadow, half)},   {3, GL_FLOAT, offsetof(ng_shadow, reach)},
        {2, GL_FLOAT, offsetof(ng_shadow, drop)},   {0}};
    glGenVertexArrays(1, &shadows->layout);
    glBindVertexArray(shadows->layout);
    glGenBuffers(1, &shadows->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, shadows->buffer);
    ng_shader_bind_attributes(0, attributes, sizeof(ng_shadow), true);
    shadows->program = ng_shader_create(vertex_source, fragment_source, error);
    return shadows->program != 0;
}

void ng_shadows_free(ng_shadows *shadows)
{
    free(shadows->queued.items);
}

void ng_shadows_add(ng_shadows *shadows, const ng_level *level, const ng_camera *camera, ng_bounds local,
                    ng_shown_pose pose, double strength)
{
    const double fade = ng_clamp(4 - 4 * ng_distance(pose.position, camera->eye) / FARTHEST, 0, 1);
    local = ng_bounds_stretched(local, ng_add(pose.growth, ng_dv(1, 1, 1)));
    if (fade == 0 || ng_bounds_half(local).z < THINNEST / 2)
        return;
    const ng_basis basis = ng_rotation_basis(ng_rotation_from(pose.rotation));
    const ng_bounds bounds = ng_bounds_moved(ng_bounds_turned(local, &basis), pose.position);
    const ng_ray down = {ng_bounds_centre(bounds), ng_dv(0, 0, -1)};
    const double drop = ng_level_trace(level, down, LONGEST_DROP, true) - ng_bounds_half(bounds).z;
    NG_PUSH(shadows->queued, (ng_shadow){ng_narrow(ng_sub(down.origin, camera->eye)), pose.rotation,
                                         ng_narrow(ng_bounds_half(local)), ng_narrow(ng_bounds_half(bounds)),
                                         (float)ng_max(drop, 0), (float)(strength * fade)});
}

void ng_shadows_draw(ng_shadows *shadows, const ng_camera *camera, GLuint depth_texture)
{
    ng_shader_use(shadows->program, camera);
    glBindTexture(GL_TEXTURE_2D, depth_texture);
    glBindVertexArray(shadows->layout);
    glBindBuffer(GL_ARRAY_BUFFER, shadows->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(shadows->queued.count * sizeof(ng_shadow)),
                 shadows->queued.items, GL_STREAM_DRAW);
    glDepthFunc(GL_GEQUAL);
    glCullFace(GL_FRONT);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 14, (GLsizei)shadows->queued.count);
    glCullFace(GL_BACK);
    glDepthFunc(GL_LEQUAL);
    shadows->queued.count = 0;
}
