// The assets' fuzz targets, on seeded damage to each sample.
#include "shared/assets/form/asset_codec.h"
#include "shared/assets/readers/any_model.h"
#include "tests/assets/game.h"

HOSTING_SUITE(fuzz_assets);

Test(fuzz_assets, pictures_and_wads)
{
    const uint32_t *colours = COLOURS(0x102030FF, 0x102030FF, 0x40506000, 0x708090FF);
    fuzz(fuzz_picture, "picture-wal", sample_wal(0), SIZE_MAX, 300);
    fuzz(fuzz_picture, "picture-pcx", sample_pcx(), SIZE_MAX, 500);
    fuzz(fuzz_picture, "picture-png", sample_picture("png", 2, 2, colours), SIZE_MAX, 300);
    fuzz(fuzz_picture, "picture-tga", sample_picture("tga", 2, 2, colours), SIZE_MAX, 300);
    fuzz(fuzz_picture, "picture-jpg", sample_picture("jpg", 2, 2, colours), SIZE_MAX, 300);
    fuzz(fuzz_wad, "wad-2", sample_wad(2, 200, ARGS("a", "{b")), SIZE_MAX, 300);
    fuzz(fuzz_wad, "wad-3", sample_wad(3, 200, ARGS("{a")), SIZE_MAX, 300);
}

Test(fuzz_assets, models)
{
    fuzz(fuzz_model, "model-mdl", sample_mdl(1 << 14), SIZE_MAX, 1000);
    fuzz(fuzz_model, "model-md2", sample_md2("a", "b"), SIZE_MAX, 1000);
    fuzz(fuzz_model, "model-md3", sample_md3("a", "b"), SIZE_MAX, 1000);
    fuzz(fuzz_model, "model-bsp", sample_bsp(29), SIZE_MAX, 1000);
    fuzz(fuzz_model, "model-sprite-1", sample_sprite(1, 0), SIZE_MAX, 500);
    fuzz(fuzz_model, "model-sprite-2", sample_sprite(2, 1), SIZE_MAX, 500);
    fuzz(fuzz_gltf, "gltf", sample_gltf((gltf_desc){0}), SIZE_MAX, 30);
}

Test(fuzz_assets, archives_shaders_and_expressions)
{
    fuzz(fuzz_archive, "archive-pak", sample_pak(MEMBERS({"a/b", bytes_of("c")}, {"A/d", bytes_of("e")})),
         SIZE_MAX, 200);
    fuzz(fuzz_archive, "archive-pk3", sample_pk3(MEMBERS({"a/b", bytes_of("c")}, {"A/d", bytes_of("e")})),
         SIZE_MAX, 200);
    fuzz(fuzz_shader, "shader",
         bytes_of("a // b\n{ qer_editorimage \"c\" /* d */\n{ animmap 1 e\nalphafunc f } }"), SIZE_MAX, 1000);
    fuzz(fuzz_model_expression, "model_expression",
         bytes_of("{{ spawnflags & 4 || !(a == 'b') -> { \"path\": model + 'c', skin: 1 << 2, scale: [d, '1 "
                  "2 3'] }, "
                  "'e' }}, \"f\" 1 2 g = 1"),
         SIZE_MAX, 1000);
}

static ng_asset sprite(void)
{
    const ng_palette_colours palette = sample_palette();
    const ng_bytes file = sample_sprite(1, 0);
    ng_asset asset;
    ng_error error;
    cr_assert(ng_read_model(&(ng_model_source){as_text(file), .palette = &palette}, &asset, &error));
    free(file.items);
    return asset;
}

Test(fuzz_assets, assets)
{
    ng_asset asset = sprite();
    ng_buffer_print(&asset.text, "a\n");
    fuzz(fuzz_asset, "asset-plain", ng_asset_write(&asset), SIZE_MAX, 2000);
    fuzz(fuzz_asset, "asset-packed", ng_asset_encode(&asset), SIZE_MAX, 1000);
    ng_asset_free(&asset);
}

/// A host's answers to two look-ups and then to two requests for the bytes, with some out of order.
Test(fuzz_assets, the_bulk_channel)
{
    ng_asset asset = sprite();
    const ng_bytes encoded = ng_asset_encode(&asset);
    ng_bytes answers = {0};
    for (int i = 0; i < 4; i++) {
        ng_asset_head_write(ng_asset_head_of(as_text(encoded)), &answers);
        ng_bytes_append(&answers, encoded.items, i >= 2 ? encoded.count : 0);
    }
    ng_bytes input = {0};
    static ng_message message = {NG_MESSAGE_BULK};
    for (size_t i = 0; i < answers.count / NG_ASSET_HEAD_SIZE + 2; i++) {
        const size_t at = (i ^ 1) * NG_ASSET_HEAD_SIZE;
        const uint32_t size = (uint32_t)ng_clamp((double)answers.count - (double)at, 0, NG_ASSET_HEAD_SIZE);
        message.bulk = (ng_bulk_message){{(uint32_t)i * 30, true, 990},
                                         {at, size, answers.items + (size > 0 ? at : 0)},
                                         {i, 1, {{40, 50}}}};
        add_message(&input, &message);
    }
    fuzz(fuzz_bulk, "bulk", input, SIZE_MAX, 1000);
    free(answers.items);
    free(encoded.items);
    ng_asset_free(&asset);
}
