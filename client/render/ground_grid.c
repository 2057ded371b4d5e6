// One triangle covers the screen, and each pixel finds where its ray meets the plane. Seen from the front or
// the side, the grid is on the upright plane through the origin.
#include "client/render/ground_grid.h"

#include "client/render/canvas/colour.h"
#include "shared/math/glm.h"

static const char vertex_source[] = "out vec2 screen;\n"
                                    "void main() {\n"
                                    "    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;\n"
                                    "    gl_Position = vec4(screen, 0.0, 1.0);\n"
                                    "}\n";

// clang-format off
static const char fragment_source[] =
    "uniform vec3 eye;\n"
    "uniform float grid_step;\n"
    "uniform vec3 axis_colours[3];\n"
    "in vec2 screen;\n"
    "out vec4 pixel;\n"
    "float lines(vec2 at, float spacing, vec2 per_pixel) {\n"
    "    vec2 gap = abs(fract(at / spacing + 0.5) - 0.5) * spacing / per_pixel;\n"
    "    float room = clamp(spacing / max(per_pixel.x, per_pixel.y) / 8.0 - 0.3, 0.0, 1.0);\n"
    "    return max(1.0 - min(gap.x, gap.y), 0.0) * room;\n"
    "}\n"
    "void main() {\n"
    "    vec3 ray = camera_axes * vec3(screen * camera_slope, is_ortho ? 0.0 : 1.0);\n"
    "    float ahead = is_ortho ? 1.0 : -eye.z / (ray.z != 0.0 ? ray.z : 1e-9);\n"
    "    vec3 point = eye + ray * ahead, facing = is_ortho ? abs(camera_axes[2]) : vec3(0.0, 0.0, 1.0);\n"
    "    ivec2 axes = facing.z > 0.5 ? ivec2(0, 1) : facing.y > 0.5 ? ivec2(0, 2) : ivec2(1, 2);\n"
    "    vec2 at = vec2(point[axes.x], point[axes.y]), per_pixel = max(fwidth(at), 1e-5);\n"
    "    pixel = vec4(1.0, 1.0, 1.0, max(0.10 * lines(at, grid_step, per_pixel),\n"
    "                                    0.22 * max(lines(at, 8.0 * grid_step, per_pixel), lines(at, 64.0 * grid_step, per_pixel))));\n"
    "    vec2 on_axis = clamp(1.3 - abs(at) / per_pixel, 0.0, 1.0);\n"
    "    pixel = mix(pixel, vec4(axis_colours[axes.y], 0.8), on_axis.x);\n"
    "    pixel = mix(pixel, vec4(axis_colours[axes.x], 0.8), on_axis.y);\n"
    "    pixel.a *= is_ortho ? 1.0 : clamp(12.0 * abs(normalize(ray).z), 0.0, 1.0);\n"
    "    if (ahead <= 0.0) discard;\n"
    // A little behind the plane, so that a face which lies in it hides the grid.
    "    gl_FragDepth = is_ortho ? 1.0 : 1.0 - NEAR / (1.01 * ahead);\n"
    "}\n";
// clang-format on

bool ng_ground_grid_init(ng_ground_grid *grid, ng_error *error)
{
    glGenVertexArrays(1, &grid->layout);
    grid->program = ng_shader_create(vertex_source, fragment_source, error);
    if (grid->program == 0)
        return false;
    vec3s colours[3];
    for (int axis = 0; axis < 3; axis++) {
        const ng_colour colour = ng_rgba(ng_axis_colour(axis), 1);
        colours[axis] = ng_narrow(ng_scale(ng_dv(colour.red, colour.green, colour.blue), 1.0 / 255));
    }
    glUseProgram(grid->program);
    glUniform3fv(glGetUniformLocation(grid->program, "axis_colours"), 3, (const float *)colours);
    return true;
}

void ng_ground_grid_draw(const ng_ground_grid *grid, const ng_camera *camera, double step)
{
    ng_shader_use(grid->program, camera);
    glUniform3fv(glGetUniformLocation(grid->program, "eye"), 1, ng_narrow(camera->eye).raw);
    glUniform1f(glGetUniformLocation(grid->program, "grid_step"), (float)step);
    glBindVertexArray(grid->layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
