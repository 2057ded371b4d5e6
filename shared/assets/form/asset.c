#include "shared/assets/form/asset.h"

#include <stb_image_resize.h>

void ng_asset_free(ng_asset *asset)
{
    NG_EACH (ng_image, image, asset->images)
        free(image->pixels);
    free(asset->images.items);
    free(asset->vertices.items);
    free(asset->corners.items);
    free(asset->parts.items);
    free(asset->influences.items);
    free(asset->text.items);
    *asset = (ng_asset){0};
}

ng_image ng_image_make(uint32_t width, uint32_t height, ng_alpha_mode alpha_mode)
{
    return (ng_image){width, height, width, height, alpha_mode, ng_alloc((size_t)width * height, 4)};
}

static size_t count_pixels(const ng_asset *asset)
{
    size_t pixels = 0;
    NG_EACH (const ng_image, image, asset->images)
        pixels += ng_image_area(image);
    return pixels;
}

/// So that filtering brings no key colour into the edge of a hole.
static void fill_holes(ng_image *image)
{
    uint64_t sums[4] = {0};
    uint8_t *end = image->pixels + 4 * ng_image_area(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        pixel[3] = image->alpha_mode == NG_ALPHA_OPAQUE ? UINT8_MAX : pixel[3];
        for (int i = 0; i < 4 && pixel[3] > 0; i++)
            sums[i] += i < 3 ? pixel[i] : 1;
    }
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4)
        for (int i = 0; i < 3 && pixel[3] == 0 && sums[3] > 0; i++)
            pixel[i] = (uint8_t)(sums[i] / sums[3]);
}

uint32_t ng_asset_add_image(ng_asset *asset, ng_image image)
{
    fill_holes(&image);
    // Half of what is left, so that the later images of a model have room too, if only for a pixel each.
    const size_t used = count_pixels(asset) + NG_MOST_ASSET_PARTS;
    const size_t room = used < NG_MOST_ASSET_PIXELS ? (NG_MOST_ASSET_PIXELS - used) / 2 : 0;
    ng_image small = image;
    while (small.width > NG_LARGEST_IMAGE_SIDE || small.height > NG_LARGEST_IMAGE_SIDE ||
           (ng_image_area(&small) > room && ng_image_area(&small) > 1)) {
        small.width = (small.width + 1) / 2;
        small.height = (small.height + 1) / 2;
    }
    if (ng_image_area(&small) < ng_image_area(&image)) {
        small.pixels = ng_alloc(ng_image_area(&small), 4);
        stbir_resize_uint8_generic(image.pixels, (int)image.width, (int)image.height, 0, small.pixels,
                                   (int)small.width, (int)small.height, 0, 4, STBIR_ALPHA_CHANNEL_NONE, 0,
                                   STBIR_EDGE_WRAP, STBIR_FILTER_BOX, STBIR_COLORSPACE_LINEAR, NULL);
        free(image.pixels);
    }
    NG_PUSH(asset->images, small);
    return (uint32_t)asset->images.count;
}

static size_t count_corners_in_parts(const ng_asset *asset)
{
    size_t count = 0;
    NG_EACH (const ng_model_part, part, asset->parts)
        count += part->corner_count;
    return count;
}

void ng_asset_end_part(ng_asset *asset, ng_model_part part)
{
    part.corner_count = (uint32_t)(asset->corners.count - count_corners_in_parts(asset));
    if (part.corner_count > 0)
        NG_PUSH(asset->parts, part);
}

static bool is_sound_vertex(const ng_vertex *vertex)
{
    const float numbers[] = {vertex->position[0], vertex->position[1], vertex->position[2], vertex->uv[0],
                             vertex->uv[1]};
    for (size_t i = 0; i < NG_COUNT(numbers); i++)
        if (!(fabsf(numbers[i]) <= NG_FARTHEST_VERTEX))
            return false;
    return true;
}

static bool has_sound_indices(const ng_asset *asset)
{
    NG_EACH (const uint32_t, corner, asset->corners)
        if (*corner >= asset->vertices.count)
            return false;
    NG_EACH (const ng_model_part, part, asset->parts)
        if (part->image > asset->images.count || part->corner_count % 3 != 0)
            return false;
    return count_corners_in_parts(asset) == asset->corners.count;
}

static bool has_sound_influences(const ng_asset *asset)
{
    NG_EACH (const ng_influences, influences, asset->influences)
        for (size_t i = 0; i < NG_MOST_INFLUENCES; i++)
            if (influences->bones[i] >= asset->bone_count)
                return false;
    return asset->influences.count == (asset->bone_count > 0 ? asset->vertices.count : 0);
}

static bool has_printable_lines(ng_text text)
{
    while (text.length > 0) {
        ng_text line = {text.start, 0};
        while (line.length < text.length && line.start[line.length] != '\n')
            line.length++;
        if (!ng_text_is_printable(line) || line.length == text.length)
            return false;
        text = ng_text_skip(text, line.length + 1);
    }
    return true;
}

bool ng_asset_check(const ng_asset *asset, ng_error *error)
{
    if (asset->corners.count / 3 > NG_MOST_ASSET_TRIANGLES ||
        asset->vertices.count / 3 > NG_MOST_ASSET_TRIANGLES)
        return ng_fail(error, "it has more than the limit of %d triangles", NG_MOST_ASSET_TRIANGLES);
    if (asset->parts.count > NG_MOST_ASSET_PARTS || asset->images.count > NG_MOST_ASSET_PARTS ||
        count_pixels(asset) > NG_MOST_ASSET_PIXELS)
        return ng_fail(error, "it has more than the limit of %d materials, or too many images",
                       NG_MOST_ASSET_PARTS);
    NG_EACH (const ng_vertex, vertex, asset->vertices)
        if (!is_sound_vertex(vertex))
            return ng_fail(error, "one of its vertices is no number, or is too far away");
    if (!has_sound_indices(asset))
        return ng_fail(error, "one of its triangles names a vertex that it does not have");
    if (!has_sound_influences(asset))
        return ng_fail(error, "one of its vertices follows a bone that it does not have");
    return (asset->text.count <= NG_LONGEST_ASSET_TEXT &&
            has_printable_lines(ng_buffer_text(&asset->text))) ||
           ng_fail(error, "its text is too long, or cannot be printed");
}

ng_bounds ng_asset_bounds(const ng_asset *asset)
{
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = 0; i < asset->corners.count; i++)
        bounds = ng_bounds_including(bounds, ng_asset_corner(asset, i));
    return bounds;
}

ng_dvec *ng_asset_normals(const ng_asset *model)
{
    ng_dvec *normals = ng_alloc(model->vertices.count + 1, sizeof(*normals));
    for (size_t first = 0; first < model->corners.count; first += 3) {
        const ng_dvec corner = ng_asset_corner(model, first);
        const ng_dvec area = ng_cross(ng_sub(ng_asset_corner(model, first + 1), corner),
                                      ng_sub(ng_asset_corner(model, first + 2), corner));
        for (size_t i = first; i < first + 3; i++)
            normals[model->corners.items[i]] = ng_add(normals[model->corners.items[i]], area);
    }
    return normals;
}
