#include "client/render/canvas/shader.h"

#include "client/render/canvas/depth.h"

static const char prelude[] =
    "#version 330 core\n"
    "uniform mat3 camera_axes;\n" // right, up, forward
    "uniform vec2 camera_slope;\n"
    "uniform bool is_ortho;\n" // then the slope is half the view's size
    "const float NEAR = " NG_GLSL(
        NG_NEAR_PLANE) ";\n"
                       "const float ORTHO_DEPTH = " NG_GLSL(
                           NG_ORTHO_DEPTH) ";\n"
                                           "vec4 project(vec3 from_eye) {\n"
                                           "    vec3 seen = from_eye * camera_axes;\n"
                                           "    if (is_ortho) return vec4(seen.xy / camera_slope, 2.0 * "
                                           "seen.z / ORTHO_DEPTH - 1.0, 1.0);\n"
                                           "    return vec4(seen.xy / camera_slope, seen.z - 2.0 * NEAR, "
                                           "seen.z);\n"
                                           "}\n"
                                           "vec3 unproject(vec2 screen, float depth) {\n"
                                           "    return camera_axes * vec3(screen * camera_slope, 1.0) * NEAR "
                                           "/ max(1.0 - depth, "
                                           "1e-7);\n"
                                           "}\n"
                                           "vec3 rotate(vec4 q, vec3 v) {\n"
                                           "    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);\n"
                                           "}\n";

static void attach(GLuint program, GLenum stage, const char *source)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, (const char *const[]){prelude, source}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void explain_failure(GLuint program, ng_error *error)
{
    char log[512] = "";
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(program, 2, &count, shaders);
    for (GLsizei i = 0; i < count && log[0] == '\0'; i++)
        glGetShaderInfoLog(shaders[i], sizeof(log), NULL, log);
    if (log[0] == '\0')
        glGetProgramInfoLog(program, sizeof(log), NULL, log);
    ng_fail(error, "this OpenGL driver rejects a shader: %s", log);
}

GLuint ng_shader_create(const char *vertex, const char *fragment, ng_error *error)
{
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, vertex);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked)
        explain_failure(program, error);
    return linked ? program : 0;
}

void ng_shader_use(GLuint program, const ng_camera *camera)
{
    const ng_basis *basis = &camera->basis;
    const vec3s axes[] = {ng_narrow(ng_scale(basis->axis[1], -1)), ng_narrow(basis->axis[2]),
                          ng_narrow(basis->axis[0])};
    glUseProgram(program);
    glUniformMatrix3fv(glGetUniformLocation(program, "camera_axes"), 1, GL_FALSE, (const float *)axes);
    const double slope = camera->zoom > 0 ? camera->height / 2 / camera->zoom : NG_CAMERA_SLOPE;
    glUniform1i(glGetUniformLocation(program, "is_ortho"), camera->zoom > 0);
    glUniform2f(glGetUniformLocation(program, "camera_slope"),
                (float)(slope * camera->width / camera->height), (float)slope);
}

void ng_shader_bind_attributes(GLuint first, const ng_attribute *attributes, size_t stride, bool per_instance)
{
    for (GLuint i = 0; attributes[i].count > 0; i++) {
        const void *offset =
            (const void *)attributes[i].offset; // NOLINT(performance-no-int-to-ptr): OpenGL's way
        glEnableVertexAttribArray(first + i);
        glVertexAttribPointer(first + i, attributes[i].count, attributes[i].type, GL_TRUE, (GLsizei)stride,
                              offset);
        glVertexAttribDivisor(first + i, per_instance);
    }
}
