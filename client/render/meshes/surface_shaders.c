#include "client/render/meshes/surface_shaders.h"

#include "client/render/canvas/depth.h"
#include "shared/base/buffer.h"

// clang-format off
static const char vertex_source[] =
    "layout(location = 0) in vec3 rest_position;\n"
    "layout(location = 1) in vec3 rest_normal;\n"
    "layout(location = 2) in vec4 colour;\n"
    "layout(location = 3) in float corner_inset;\n"
    "layout(location = 4) in vec3 corner_uv;\n"
    "layout(location = 5) in vec3 origin;\n"
    "layout(location = 6) in vec4 rotation;\n"
    "layout(location = 7) in vec4 tint;\n"
    "layout(location = 8) in vec4 instance_outline;\n"
    "layout(location = 9) in float opacity;\n"
    "layout(location = 10) in vec3 growth;\n"
    "uniform float grid_strength;\n"
    "uniform vec3 eye;\n"
    "uniform vec2 image_size;\n"
    "out vec3 from_eye;\n"
    "out vec2 on_grid;\n"
    "out float inset;\n"
    "flat out vec4 lit, outline;\n"
    "#if HAS_IMAGE\n"
    "out vec2 uv;\n"
    "out vec4 brightness;\n"
    "#endif\n"
    "#if IS_SKINNED\n"
    "layout(location = 11) in float first_bone;\n"
    "layout(location = 12) in vec4 bones;\n" // as fractions of 65535
    "layout(location = 13) in vec4 weights;\n"
    "uniform samplerBuffer bone_rows;\n"
    "mat3x4 motion_of(float bone) {\n"
    "    int row = 3 * (int(first_bone) - 1 + int(bone * 65535.0 + 0.5));\n"
    "    return mat3x4(texelFetch(bone_rows, row), texelFetch(bone_rows, row + 1), texelFetch(bone_rows, row + 2));\n"
    "}\n"
    "#endif\n"
    "void main() {\n"
    "    vec3 position = rest_position, normal = rest_normal;\n"
    "#if IS_SKINNED\n"
    "    if (first_bone > 0.0) {\n"
    "        mat3x4 motion = motion_of(bones.x) * weights.x + motion_of(bones.y) * weights.y\n"
    "                      + motion_of(bones.z) * weights.z + motion_of(bones.w) * weights.w;\n"
    "        position = vec4(position, 1.0) * motion;\n"
    "        normal = vec4(normal, 0.0) * motion;\n"
    "    }\n"
    "#endif\n"
    "    from_eye = origin + rotate(rotation, position * (growth + 1.0));\n"
    // The grid stays in the world while a brush is dragged through it.
    "    vec3 in_world = (origin + eye) + rotate(rotation, position * (growth + 1.0));\n"
    "    vec3 facing = rotate(rotation, normalize(normal / (growth + 1.0)));\n"
    "    float sun = max(dot(facing, normalize(vec3(-0.35, -0.62, 0.70))), 0.0);\n"
    "    float fill = max(dot(facing, normalize(vec3(0.80, 0.25, -0.20))), 0.0);\n"
    "    vec3 light = mix(vec3(0.46, 0.45, 0.48), vec3(0.68, 0.70, 0.74), facing.z * 0.5 + 0.5)\n"
    "               + sun * vec3(0.46, 0.43, 0.37) + fill * vec3(0.17, 0.19, 0.23);\n"
    "    float rank = colour.a;\n"
    "#if HAS_IMAGE\n"
    "    bool is_model = corner_uv.z > 1.5;\n"
    "    uv = corner_uv.z < 0.5 ? corner_uv.xy / image_size : corner_uv.xy;\n"
    // Grey and mild, so that an image keeps its own colours.
    "    brightness = vec4(vec3(0.72 + 0.56 * light.g), 1.0) * (is_model ? colour : vec4(1.0));\n"
    "    rank = is_model ? 0.0 : rank;\n"
    "    lit = vec4(tint.rgb * light * tint.a, opacity);\n"
    "    brightness.rgb *= 1.0 - tint.a;\n"
    "#else\n"
    // Floors are banded by height, or a step down would look like a seam.
    "    light *= 1.0 + grid_strength * max(facing.z, 0.0) * (0.12 - abs(fract(in_world.z / 112.0 + 0.4) - 0.5) * 0.4);\n"
    "    lit = vec4(mix(colour.rgb, tint.rgb, tint.a) * light, opacity);\n"
    "#endif\n"
    "    rank = opacity < 1.0 && tint.a == 1.0 ? 0.0 : rank;\n" // a tool brush is brought forward as a whole
    "    outline = instance_outline;\n"
    "    vec3 size = abs(facing);\n"
    "    on_grid = size.z >= max(size.x, size.y) ? in_world.xy : size.x > size.y ? in_world.yz : in_world.xz;\n"
    "    inset = corner_inset;\n"
    "    gl_Position = project(from_eye);\n"
    "    gl_Position.z -= rank * " NG_GLSL(NG_RANK_NUDGE) " * gl_Position.w;\n"
    "#if SHADING == BACKDROP\n"
    "    gl_Position.z = gl_Position.w * 0.999999;\n"
    "#endif\n"
    "}\n";

static const char fragment_source[] =
    "uniform float grid_strength;\n"
    "uniform float grid_step;\n"
    "uniform float marks_brushes;\n"
    "uniform vec3 haze;\n"
    "in vec3 from_eye;\n"
    "in vec2 on_grid;\n"
    "in float inset;\n"
    "flat in vec4 lit, outline;\n"
    "out vec4 pixel;\n"
    "#if HAS_IMAGE\n"
    "uniform sampler2D image;\n"
    "uniform vec2 image_size;\n"
    "in vec2 uv;\n"
    "in vec4 brightness;\n"
    "#endif\n"
    "float grid(float spacing, vec2 per_pixel) {\n"
    "    vec2 gap = abs(fract(on_grid / spacing + 0.5) - 0.5) * spacing / per_pixel;\n"
    "    vec2 line = max(1.0 - gap, 0.0) * clamp(spacing / per_pixel / 8.0 - 0.4, 0.0, 1.0);\n"
    "    return max(line.x, line.y);\n"
    "}\n"
    "#if SHADING >= SKY\n"
    // An image twice as wide as high is Quake's: black on its left half lets the right half through.
    "void main() {\n"
    "    vec2 at = normalize(from_eye * vec3(1.0, 1.0, 3.0)).xy * 378.0 / 128.0;\n"
    "    vec3 shade = textureLod(image, at, 0.0).rgb;\n"
    "    if (image_size.x == 2.0 * image_size.y) {\n"
    "        at = vec2(clamp(fract(at.x), 0.5 / image_size.y, 1.0 - 0.5 / image_size.y) / 2.0, at.y);\n"
    "        vec3 front = textureLod(image, at, 0.0).rgb;\n"
    "        shade = front == vec3(0.0) ? textureLod(image, at + vec2(0.5, 0.0), 0.0).rgb : front;\n"
    "    }\n"
    "    pixel = vec4(shade, 1.0);\n"
    "}\n"
    "#else\n"
    "void main() {\n"
    "    vec2 per_pixel = max(fwidth(on_grid), 1e-5);\n"
    "    float away = is_ortho ? 3.0 * (from_eye * camera_axes).z : length(from_eye);\n"
    "    float to_edge = inset / max(length(vec2(dFdx(inset), dFdy(inset))), 1e-6);\n"
    "    float lines = max(0.11 * grid(grid_step, per_pixel), 0.22 * grid(8.0 * grid_step, per_pixel)) * grid_strength;\n"
    "    float seam = clamp(1.2 - to_edge, 0.0, 1.0) / (1.0 + away / 1500.0);\n"
    "    float marked = clamp(2.0 - to_edge, 0.0, 1.0) * outline.a;\n"
    "#if HAS_IMAGE\n"
    "    vec4 texel = texture(image, uv) * brightness;\n"
    "#if SHADING == CUT_OUT\n"
    "    if (texel.a < 0.5 && marked == 0.0) discard;\n"
    "#elif SHADING == DITHERED\n"
    "    if (texel.a <= fract(dot(floor(gl_FragCoord.xy), vec2(0.754878, 0.569840))) && marked == 0.0) discard;\n"
    "#endif\n"
    // The brush tool's lines are pale on a dark texture, and dark on a pale one.
    "    vec3 ink = vec3(marks_brushes * step(texel.g, 0.55));\n"
    "    lines = mix(lines, max(1.5 * lines / (1.0 + away / 1500.0), 0.5 * seam), marks_brushes);\n"
    "    vec3 shade = mix(mix(texel.rgb + lit.rgb, ink, lines), haze, 0.2 * away / (away + 2600.0));\n"
    "#else\n"
    "    float edge = seam * (mix(0.40, 0.32, grid_strength) + 0.28 * marks_brushes);\n"
    "    lines *= 1.0 + 0.5 * marks_brushes;\n"
    "    vec3 shade = mix(lit.rgb * (1.0 - max(lines, edge)), haze, 0.75 * away / (away + 2600.0));\n"
    "#endif\n"
    "    pixel = vec4(mix(shade, outline.rgb, marked), max(lit.a, marked));\n"
    "}\n"
    "#endif\n";
// clang-format on

/// The caller frees it.
static char *with_constants(ng_shading shading, bool is_skinned, const char *source)
{
    ng_buffer whole = {0};
    ng_buffer_print(&whole, "#define IS_SKINNED %d\n", is_skinned);
    ng_buffer_print(&whole, "#define SHADING %d\n#define HAS_IMAGE %d\n", shading,
                    shading != NG_SHADING_TINT);
    ng_buffer_print(&whole, "#define CUT_OUT %d\n#define DITHERED %d\n", NG_SHADING_CUT_OUT,
                    NG_SHADING_DITHERED);
    ng_buffer_print(&whole, "#define SKY %d\n#define BACKDROP %d\n%s", NG_SHADING_SKY, NG_SHADING_BACKDROP,
                    source);
    return whole.items;
}

GLuint ng_surface_shader_create(ng_shading shading, bool is_skinned, ng_error *error)
{
    char *vertex = with_constants(shading, is_skinned, vertex_source);
    char *fragment = with_constants(shading, is_skinned, fragment_source);
    const GLuint program = ng_shader_create(vertex, fragment, error);
    free(vertex);
    free(fragment);
    return program;
}
