// Each shadow draws the far faces of a box round the prop, reads back where the scene is at each
// pixel, and darkens that point by its distance from the prop.
#include "client/render/shadows.h"

#include "shared/math/glm.h"
#include "shared/sim/world/map_collision.h"

#define FARTHEST 1536.0
#define LONGEST_DROP 512.0
#define SOFT_EDGE 12.0

/// How far past a prop's bounds its shadow may spread, which is what lets a tree of bounds cull shadows.
#define WIDEST_SPREAD 32.0

/// Anything flatter, such as a rug, would lie in its own shadow.
#define THINNEST 1.5

static const char vertex_source[] = "layout(location = 0) in vec3 in_centre;\n"
                                    "layout(location = 1) in vec4 rotation;\n"
                                    "layout(location = 2) in vec3 in_half;\n"
                                    "layout(location = 3) in vec3 low;\n"
                                    "layout(location = 4) in vec3 high;\n"
                                    "layout(location = 5) in vec3 in_limits;\n"
                                    "flat out vec3 centre, half_size, limits;\n"
                                    "flat out vec4 unturn;\n"
                                    "const int strip[14] = int[](6, 7, 2, 3, 1, 7, 5, 6, 4, 2, 0, 1, 4, 5);\n"
                                    "void main() {\n"
                                    "    int corner = strip[gl_VertexID];\n"
                                    "    vec3 side = vec3(corner & 1, (corner >> 1) & 1, corner >> 2);\n"
                                    "    centre = in_centre;\n"
                                    "    half_size = in_half;\n"
                                    "    unturn = vec4(-rotation.xyz, rotation.w);\n"
                                    "    limits = in_limits;\n"
                                    "    gl_Position = project(mix(low, high, side));\n"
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
    static const ng_attribute attributes[] = {{3, GL_FLOAT, offsetof(ng_shadow, centre)},
                                              {4, GL_FLOAT, offsetof(ng_shadow, rotation)},
                                              {3, GL_FLOAT, offsetof(ng_shadow, half)},
                                              {3, GL_FLOAT, offsetof(ng_shadow, low)},
                                              {3, GL_FLOAT, offsetof(ng_shadow, high)},
                                              {3, GL_FLOAT, offsetof(ng_shadow, underside)},
                                              {0}};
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

static ng_bounds spread(ng_bounds bounds, double margin, double drop)
{
    return (ng_bounds){ng_sub(bounds.low, ng_dv(margin, margin, margin + drop)),
                       ng_add(bounds.high, ng_dv(margin, margin, margin))};
}

bool ng_shadows_may_show(const ng_occlusion *occlusion, ng_bounds bounds)
{
    return ng_bounds_distances(bounds, occlusion->eye).enter < FARTHEST &&
           ng_occlusion_shows(occlusion, spread(bounds, WIDEST_SPREAD, LONGEST_DROP));
}

static ng_bounds overlap(ng_bounds a, ng_bounds b)
{
    for (int i = 0; i < 3; i++) {
        a.low.axis[i] = ng_max(a.low.axis[i], b.low.axis[i]);
        a.high.axis[i] = ng_min(a.high.axis[i], b.high.axis[i]);
    }
    return a;
}

/// In the prop's own axes.
static ng_bounds local_bounds(const ng_world *world, ng_prop prop, ng_dvec growth)
{
    prop.pose = (ng_pose){.rotation = NG_NO_ROTATION};
    const ng_bounds bounds = ng_prop_is_posed(world->level, &world->blobs, &prop)
                                 ? ng_prop_bounds(world->level, &world->blobs, &prop)
                                 : ng_prop_kind(world->level, &prop)->bounds;
    return ng_bounds_stretched(bounds, ng_add(growth, ng_dv(1, 1, 1)));
}

void ng_shadows_add(ng_shadows *shadows, const ng_world *world, const ng_occlusion *occlusion,
                    const ng_prop *prop, ng_shown_pose pose, double strength)
{
    const ng_level *level = world->level;
    const ng_dvec eye = occlusion->eye;
    const ng_bounds occupied = ng_shown_bounds(level, &world->blobs, pose, prop);
    const double fade = ng_clamp(4 - 4 * ng_distance(ng_bounds_centre(occupied), eye) / FARTHEST, 0, 1);
    const ng_bounds local = local_bounds(world, *prop, pose.growth);
    if (fade == 0 || ng_bounds_half(local).z < THINNEST / 2)
        return;
    if (ng_prop_kind(level, prop)->body.is_unturned)
        pose.rotation = glms_quat_identity();
    const ng_basis basis = ng_rotation_basis(ng_rotation_from(pose.rotation));
    const ng_bounds bounds = ng_bounds_moved(ng_bounds_turned(local, &basis), pose.position);
    const ng_dvec reach = ng_bounds_half(bounds);
    const ng_ray down = {ng_bounds_centre(bounds), ng_dv(0, 0, -1)};
    const double drop = ng_max(ng_world_trace_map(world, down, LONGEST_DROP, true) - reach.z, 0);
    const double depth = drop + ng_max(reach.x, reach.y);
    const ng_bounds box =
        overlap(spread(bounds, SOFT_EDGE, depth), spread(occupied, WIDEST_SPREAD, LONGEST_DROP));
    if (ng_occlusion_shows(occlusion, box))
        NG_PUSH(shadows->queued,
                (ng_shadow){ng_narrow(ng_sub(down.origin, eye)), pose.rotation,
                            ng_narrow(ng_bounds_half(local)), ng_narrow(ng_sub(box.low, eye)),
                            ng_narrow(ng_sub(box.high, eye)), (float)reach.z, (float)depth,
                            (float)(strength * fade)});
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
