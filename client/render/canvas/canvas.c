#include "client/render/canvas/canvas.h"

#include "client/render/canvas/bidi.h"
#include "shared/math/trig.h"

#define TEXT_SIZE 13.0
#define CORNER_POINTS 6
#define LABEL_HEIGHT 22.0
#define LABEL_PADDING 9.0

static const char vertex_source[] =
    "uniform vec2 size;\n"
    "layout(location = 0) in vec4 position_and_texel;\n"
    "layout(location = 1) in vec4 corner_colour;\n"
    "out vec2 texel;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    vec2 share = position_and_texel.xy / size;\n"
    "    texel = position_and_texel.zw;\n"
    "    colour = corner_colour;\n"
    "    gl_Position = vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);\n"
    "}\n";

static const char fragment_source[] =
    "uniform sampler2D atlas, pictures;\n"
    "in vec2 texel;\n"
    "in vec4 colour;\n"
    "out vec4 pixel;\n"
    "void main() {\n"
    // A negative coordinate is in the thumbnails, whose mipmaps are darkened by their clear edges.
    "    vec4 picture = texture(pictures, vec2(-texel.x - 1.0, texel.y), -0.4);\n"
    "    pixel = texel.x < 0.0 ? vec4(picture.rgb / max(picture.a, 0.01), picture.a)\n"
    "                          : vec4(colour.rgb, colour.a * texelFetch(atlas, ivec2(texel), 0).r);\n"
    "}\n";

bool ng_canvas_init(ng_canvas *canvas, ng_error *error)
{
    static const ng_attribute attributes[] = {{4, GL_FLOAT, offsetof(ng_canvas_vertex, position)},
                                              {4, GL_UNSIGNED_BYTE, offsetof(ng_canvas_vertex, colour)},
                                              {0}};
    glGenVertexArrays(1, &canvas->layout);
    glBindVertexArray(canvas->layout);
    glGenBuffers(1, &canvas->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glGenBuffers(1, &canvas->index_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, canvas->index_buffer);
    ng_shader_bind_attributes(0, attributes, sizeof(ng_canvas_vertex), false);
    canvas->program = ng_shader_create(vertex_source, fragment_source, error);
    return canvas->program != 0 && ng_font_init(&canvas->font, error);
}

void ng_canvas_free(ng_canvas *canvas)
{
    ng_font_free(&canvas->font);
    free(canvas->vertices.items);
}

void ng_canvas_begin(ng_canvas *canvas, const ng_window *window)
{
    canvas->width = ng_max(window->size.width, 1) / window->scale;
    canvas->height = ng_max(window->size.height, 1) / window->scale;
    canvas->density = ng_max(window->pixels.height, 1) / canvas->height;
    ng_font_begin(&canvas->font, (int)round(TEXT_SIZE * canvas->density));
}

void ng_canvas_flush(ng_canvas *canvas)
{
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(canvas->program);
    glUniform2f(glGetUniformLocation(canvas->program, "size"), (float)canvas->width, (float)canvas->height);
    glUniform1i(glGetUniformLocation(canvas->program, "pictures"), 1);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, canvas->thumbnails);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, canvas->font.atlas);
    glBindVertexArray(canvas->layout);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->vertices.count * sizeof(ng_canvas_vertex)),
                 canvas->vertices.items, GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)canvas->vertices.count);
    canvas->vertices.count = 0;
}

void ng_canvas_draw_mesh(const ng_canvas *canvas, ng_rect clip, const ng_canvas_vertex *vertices,
                         size_t vertex_count, const uint16_t *indices, size_t index_count)
{
    const double height = round(canvas->height * canvas->density);
    glUniform2f(glGetUniformLocation(canvas->program, "size"), (float)round(canvas->width * canvas->density),
                (float)height);
    glEnable(GL_SCISSOR_TEST);
    glScissor((GLint)clip.left, (GLint)(height - clip.top - clip.height), (GLsizei)clip.width,
              (GLsizei)clip.height);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertex_count * sizeof(*vertices)), vertices, GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(index_count * sizeof(*indices)), indices,
                 GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_SHORT, NULL);
    glDisable(GL_SCISSOR_TEST);
}

static ng_canvas_vertex plain(ng_screen_point point, ng_colour colour)
{
    return (ng_canvas_vertex){{(float)point.x, (float)point.y}, {0.5F, 0.5F}, colour};
}

static ng_colour clear(ng_colour colour)
{
    colour.alpha = 0;
    return colour;
}

/// `a` and `b` are one side, `c` and `d` the opposite side in the same direction.
static void quad(ng_canvas *canvas, ng_canvas_vertex a, ng_canvas_vertex b, ng_canvas_vertex c,
                 ng_canvas_vertex d)
{
    const ng_canvas_vertex corners[] = {a, b, c, c, b, d};
    for (size_t i = 0; i < NG_COUNT(corners); i++)
        NG_PUSH(canvas->vertices, corners[i]);
}

void ng_canvas_triangle(ng_canvas *canvas, const ng_screen_point points[3], ng_colour colour)
{
    for (int i = 0; i < 3; i++)
        NG_PUSH(canvas->vertices, plain(points[i], colour));
}

static ng_dvec side_normal(ng_screen_point from, ng_screen_point to)
{
    return ng_normalize(ng_dv(to.y - from.y, from.x - to.x, 0));
}

/// The way to move a corner for both of its sides to move out by one; less, at a sharp corner.
static ng_dvec mitre(ng_screen_point before, ng_screen_point corner, ng_screen_point after)
{
    const ng_dvec sum = ng_add(side_normal(before, corner), side_normal(corner, after));
    const double squared = ng_dot(sum, sum);
    return squared > 1.01 ? ng_scale(sum, 2 / squared) : ng_normalize(sum);
}

static ng_screen_point offset_along(ng_screen_point point, ng_dvec direction, double distance)
{
    return ng_screen_offset(point, direction.x * distance, direction.y * distance);
}

void ng_canvas_polygon(ng_canvas *canvas, const ng_screen_point *points, size_t count, ng_colour colour)
{
    double area = 0;
    for (size_t i = 0; i < count; i++)
        area += points[i].x * points[(i + 1) % count].y - points[(i + 1) % count].x * points[i].y;
    const double feather = (area < 0 ? -0.5 : 0.5) / canvas->density;
    ng_screen_point fan[3] = {{0}};
    ng_screen_point last_outer = {0};
    for (size_t i = 0; i <= count && count >= 3; i++) {
        const ng_screen_point corner = points[i % count];
        const ng_dvec out = mitre(points[(i + count - 1) % count], corner, points[(i + 1) % count]);
        const ng_screen_point outer = offset_along(corner, out, feather);
        fan[2] = offset_along(corner, out, -feather);
        if (i == 0) {
            fan[0] = fan[2];
        } else {
            ng_canvas_triangle(canvas, fan, colour);
            quad(canvas, plain(fan[1], colour), plain(last_outer, clear(colour)), plain(fan[2], colour),
                 plain(outer, clear(colour)));
        }
        fan[1] = fan[2];
        last_outer = outer;
    }
}

void ng_canvas_stroke(ng_canvas *canvas, const ng_screen_point *points, const ng_colour *colours,
                      size_t count, double width)
{
    const double feather = 0.5 / canvas->density;
    const double offsets[] = {-width / 2 - feather, -width / 2 + feather, width / 2 - feather,
                              width / 2 + feather};
    ng_canvas_vertex last[4];
    for (size_t i = 0; i < count; i++) {
        const ng_dvec out = mitre(points[i - (i > 0)], points[i], points[i + (i + 1 < count)]);
        ng_canvas_vertex next[4];
        for (int j = 0; j < 4; j++)
            next[j] = plain(offset_along(points[i], out, offsets[j]),
                            j == 0 || j == 3 ? clear(colours[i]) : colours[i]);
        for (int j = 0; j < 3 && i > 0; j++)
            quad(canvas, last[j], last[j + 1], next[j], next[j + 1]);
        memcpy(last, next, sizeof(last));
    }
}

void ng_canvas_line(ng_canvas *canvas, ng_screen_point from, ng_screen_point to, double width,
                    ng_colour colour)
{
    ng_canvas_stroke(canvas, (const ng_screen_point[]){from, to}, (const ng_colour[]){colour, colour}, 2,
                     width);
}

void ng_canvas_rounded(ng_canvas *canvas, ng_rect rect, double radius, ng_colour colour)
{
    ng_screen_point points[4 * CORNER_POINTS];
    for (size_t i = 0; i < NG_COUNT(points); i++) {
        const size_t corner = i / CORNER_POINTS;
        const ng_sincos angle =
            ng_sincos_degrees(90 * ((double)corner + (double)(i % CORNER_POINTS) / (CORNER_POINTS - 1)));
        points[i] = (ng_screen_point){
            rect.left + (corner % 3 == 0 ? rect.width - radius : radius) + radius * angle.cos,
            rect.top + (corner < 2 ? rect.height - radius : radius) + radius * angle.sin};
    }
    ng_canvas_polygon(canvas, points, NG_COUNT(points), colour);
}

void ng_canvas_dot(ng_canvas *canvas, ng_screen_point centre, double radius, ng_colour colour)
{
    ng_canvas_rounded(canvas, (ng_rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, radius,
                      colour);
}

static int take_cell(ng_canvas *canvas, int64_t key)
{
    int cell = 0;
    while (cell < NG_THUMBNAIL_CELLS && canvas->thumbnail_keys[cell] != key)
        cell++;
    if (cell == NG_THUMBNAIL_CELLS) {
        cell = canvas->next_cell;
        canvas->next_cell = (cell + 1) % NG_THUMBNAIL_CELLS;
        canvas->thumbnail_keys[cell] = key;
    }
    return cell;
}

static ng_rect texels_of(int cell)
{
    const int column = cell % NG_THUMBNAIL_COLUMNS;
    const int row = cell / NG_THUMBNAIL_COLUMNS;
    const double side = 1.0 / NG_THUMBNAIL_COLUMNS;
    return (ng_rect){-1 - column * side, (row + 1) * side, -side, -side};
}

ng_rect ng_canvas_thumbnail(ng_canvas *canvas, int32_t kind)
{
    return texels_of(take_cell(canvas, kind + 1));
}

ng_rect ng_canvas_texture_thumbnail(ng_canvas *canvas, const char *texture)
{
    const int cell = take_cell(canvas, -1 - (int64_t)(ng_text_hash(ng_text_of(texture)) >> 1));
    canvas->thumbnail_textures[cell] = ng_asset_name_make(NG_ASSET_TEXTURE, ng_text_of(texture));
    return texels_of(cell);
}

static void add_glyph(ng_canvas *canvas, SDL_Rect cell, double left, double top, ng_colour colour)
{
    ng_canvas_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const int right = i & 1 ? cell.w : 0;
        const int down = i & 2 ? cell.h : 0;
        corners[i] = (ng_canvas_vertex){
            {(float)((left + right) / canvas->density), (float)((top + down) / canvas->density)},
            {(float)(cell.x + right), (float)(cell.y + down)},
            colour};
    }
    quad(canvas, corners[0], corners[1], corners[2], corners[3]);
}

double ng_canvas_text(ng_canvas *canvas, ng_screen_point start, const char *text, ng_colour colour)
{
    // On whole pixels, to stay sharp.
    const double left = round(start.x * canvas->density);
    const double top = round(start.y * canvas->density - TTF_FontHeight(canvas->font.faces[0].font) / 2.0);
    double pen = left;
    char *visual = ng_bidi_visual(text);
    for (ng_text rest = ng_text_of(visual != NULL ? visual : text); rest.length > 0;) {
        const ng_glyph glyph = ng_font_glyph(&canvas->font, ng_text_take_codepoint(&rest));
        if (colour.alpha > 0)
            add_glyph(canvas, glyph.cell, pen + glyph.left, top + glyph.top, colour);
        pen += glyph.advance;
    }
    free(visual);
    return (pen - left) / canvas->density;
}

double ng_canvas_text_width(ng_canvas *canvas, const char *text)
{
    return ng_canvas_text(canvas, (ng_screen_point){0}, text, (ng_colour){0});
}

ng_rect ng_canvas_label_rect(ng_canvas *canvas, ng_screen_point centre, const char *text)
{
    const double width = ng_canvas_text_width(canvas, text) + 2 * LABEL_PADDING;
    return (ng_rect){round(ng_clamp(centre.x - width / 2, 0, canvas->width - width)),
                     round(ng_clamp(centre.y - LABEL_HEIGHT / 2, 0, canvas->height - LABEL_HEIGHT)), width,
                     LABEL_HEIGHT};
}

void ng_canvas_pill(ng_canvas *canvas, ng_rect pill, const char *text, uint32_t colour, double opacity)
{
    ng_canvas_rounded(canvas, pill, 6, ng_rgba(NG_PANEL, 0.85 * opacity));
    ng_canvas_text(canvas, (ng_screen_point){pill.left + LABEL_PADDING, pill.top + LABEL_HEIGHT / 2}, text,
                   ng_rgba(colour, opacity));
}

void ng_canvas_label(ng_canvas *canvas, ng_screen_point centre, const char *text, uint32_t colour,
                     double opacity)
{
    ng_canvas_pill(canvas, ng_canvas_label_rect(canvas, centre, text), text, colour, opacity);
}
