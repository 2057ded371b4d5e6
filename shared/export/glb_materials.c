#include "shared/export/glb_materials.h"

#include "shared/base/hash.h"
#include "shared/sim/keys/key_text.h"

#include <stb_image_write.h>

#define GAMMA 2.2

ng_glb_materials ng_glb_materials_make(ng_glb *glb, ng_asset_source assets)
{
    return (ng_glb_materials){glb, assets, NG_TABLE_OF(size_t), NG_TABLE_OF(size_t),
                              NG_TABLE_OF(ng_glb_texture)};
}

void ng_glb_materials_free(ng_glb_materials *materials)
{
    ng_table_free(&materials->by_look);
    ng_table_free(&materials->by_pixels);
    ng_table_free(&materials->by_name);
}

json_t *ng_glb_text(ng_text text)
{
    ng_buffer decoded = {0};
    ng_key_text_decode(text, &decoded);
    json_t *string = json_string(decoded.items);
    free(decoded.items);
    return string;
}

static void append_png(void *bytes, void *data, int size)
{
    ng_bytes_append(bytes, data, (size_t)size);
}

static size_t add_texture(ng_glb *glb, const ng_image *image)
{
    ng_bytes png = {0};
    stbi_flip_vertically_on_write(false); // a screenshot sets it
    stbi_write_png_to_func(append_png, &png, (int)image->width, (int)image->height, 4, image->pixels, 0);
    json_t *view = ng_glb_index(ng_glb_add_view(glb, &png, NG_GLB_OTHER_USE));
    free(png.items);
    const size_t source =
        ng_glb_append(glb->json, "images", json_pack("{so ss}", "bufferView", view, "mimeType", "image/png"));
    return ng_glb_append(glb->json, "textures", json_pack("{so}", "source", ng_glb_index(source)));
}

size_t ng_glb_texture_of(ng_glb_materials *materials, const ng_image *image)
{
    const uint64_t key = ng_hash_bytes(image->width, image->pixels, 4 * ng_image_area(image));
    if (ng_table_find(&materials->by_pixels, key) == NULL)
        *(size_t *)ng_table_put(&materials->by_pixels, key) = add_texture(materials->glb, image);
    return *(const size_t *)ng_table_find(&materials->by_pixels, key);
}

static ng_glb_texture load_texture(ng_glb_materials *materials, ng_text text)
{
    const ng_asset_name name = ng_asset_name_make(NG_ASSET_TEXTURE, text);
    ng_glb_texture texture = {.index = NG_GLB_NONE};
    ng_asset asset = {0};
    if (name.text[0] != '\0' && materials->assets.load(materials->assets.context, &name, &asset) &&
        asset.images.count > 0) {
        const ng_image *image = &asset.images.items[0];
        texture = (ng_glb_texture){ng_glb_texture_of(materials, image), image->full_width, image->full_height,
                                   image->alpha_mode};
        json_object_set_new(ng_glb_item(materials->glb, "images", texture.index), "name", ng_glb_text(text));
    }
    ng_asset_free(&asset);
    return texture;
}

ng_glb_texture ng_glb_texture_named(ng_glb_materials *materials, ng_text name)
{
    const uint64_t key = ng_text_hash(name);
    if (ng_table_find(&materials->by_name, key) == NULL)
        *(ng_glb_texture *)ng_table_put(&materials->by_name, key) = load_texture(materials, name);
    return *(const ng_glb_texture *)ng_table_find(&materials->by_name, key);
}

void ng_glb_linear_colour(const uint8_t colour[4], float linear[4])
{
    for (int i = 0; i < 4; i++)
        linear[i] = (float)pow((double)colour[i] / UINT8_MAX, i < 3 ? GAMMA : 1);
}

static json_t *material_json(const ng_glb_look *look)
{
    static const char *const modes[NG_ALPHA_MODE_COUNT] = {"OPAQUE", "MASK", "BLEND"};
    float c[4];
    ng_glb_linear_colour(look->colour, c);
    json_t *texture =
        look->texture != NG_GLB_NONE ? json_pack("{so}", "index", ng_glb_index(look->texture)) : NULL;
    return json_pack("{so* s{s[ffff] so* si} ss sb}", "name", ng_glb_text(look->name), "pbrMetallicRoughness",
                     "baseColorFactor", c[0], c[1], c[2], c[3], "baseColorTexture", texture, "metallicFactor",
                     0, "alphaMode", modes[look->alpha_mode], "doubleSided", look->is_two_sided);
}

size_t ng_glb_material_of(ng_glb_materials *materials, const ng_glb_look *look)
{
    uint64_t key = ng_hash_bytes(ng_text_hash(look->name), look->colour, sizeof(look->colour));
    key = ng_hash(ng_hash(ng_hash(key, look->texture), look->alpha_mode), look->is_two_sided);
    if (ng_table_find(&materials->by_look, key) == NULL)
        *(size_t *)ng_table_put(&materials->by_look, key) =
            ng_glb_append(materials->glb->json, "materials", material_json(look));
    return *(const size_t *)ng_table_find(&materials->by_look, key);
}
