// Each format of picture, and what becomes of a picture as an asset.
#include "shared/assets/form/asset_codec.h"
#include "tests/assets/game.h"

SUITE(asset_pictures);

static ng_error error;

/// Takes the bytes. The image has no pixels on failure.
static ng_image picture_of(ng_bytes bytes)
{
    ng_image image;
    ng_read_picture(as_text(bytes), &image, &error);
    free(bytes.items);
    return image;
}

Test(asset_pictures, a_miptex_has_the_games_palette_or_its_own_and_may_have_holes)
{
    const ng_palette_colours palette = sample_palette();
    const ng_bytes bytes = sample_miptex("a", 128, true);
    for (int i = 0; i < 4; i++) {
        const bool is_masked = i % 2 == 1;
        ng_image image;
        cr_assert(ng_read_miptex(as_text(bytes), i < 2 ? &palette : NULL, is_masked, &image, &error));
        cr_assert(image.width == 16 && image.height == 8);
        cr_assert_eq(image.alpha_mode, is_masked ? NG_ALPHA_MASKED : NG_ALPHA_OPAQUE);
        assert_colour(pixel_at(&image, 3, 1), i < 2 ? GAME_COLOUR(147) : OWN_COLOUR(147));
        cr_assert_eq(pixel_at(&image, 15, 7) & 0xFF, is_masked ? 0 : 255);
        free(image.pixels);
    }
    free(bytes.items);
}

Test(asset_pictures, a_wal_is_opaque_and_a_pcx_has_runs_and_padding)
{
    const ng_palette_colours palette = sample_palette();
    const ng_bytes files[] = {sample_wal(128), sample_pcx()};
    ng_image images[2];
    cr_assert(ng_read_wal(as_text(files[0]), &palette, &images[0], &error));
    assert_colour(pixel_at(&images[0], 1, 0), GAME_COLOUR(129));
    assert_colour(pixel_at(&images[0], 15, 7), GAME_COLOUR(255));
    cr_assert(ng_read_pcx(as_text(files[1]), &images[1], &error));
    cr_assert(images[1].width == 3 && images[1].height == 2);
    assert_colour(pixel_at(&images[1], 2, 0), OWN_COLOUR(200));
    assert_colour(pixel_at(&images[1], 0, 1), OWN_COLOUR(1));
    assert_colour(pixel_at(&images[1], 2, 1), OWN_COLOUR(3));
    for (int i = 0; i < 2; i++) {
        free(files[i].items);
        free(images[i].pixels);
    }
}

Test(asset_pictures, png_and_tga_have_their_top_row_first_and_their_holes)
{
    for (int i = 0; i < 2; i++) {
        const ng_image image = picture_of(
            sample_picture(i == 0 ? "png" : "tga", 2, 2, COLOURS(0x102030FF, 0x405060FF, 0x708090FF, 0)));
        cr_assert_eq(image.alpha_mode, NG_ALPHA_MASKED);
        assert_colour(pixel_at(&image, 1, 0), 0x405060FF);
        assert_colour(pixel_at(&image, 0, 1), 0x708090FF);
        assert_colour(pixel_at(&image, 1, 1), 0);
        free(image.pixels);
    }
}

Test(asset_pictures, a_picture_whose_alpha_is_all_zero_is_opaque)
{
    ng_asset asset = {0};
    ng_asset_add_image(&asset, picture_of(sample_picture("tga", 2, 1, COLOURS(0x10203000, 0x40506000))));
    assert_colour(pixel_at(asset.images.items, 1, 0), 0x405060FF);
    ng_asset_free(&asset);
}

Test(asset_pictures, a_jpeg_keeps_its_colour)
{
    const ng_image image = picture_of(sample_picture("jpg", 1, 1, COLOURS(0xC86432FF)));
    assert_near(ng_dv(image.pixels[0], image.pixels[1], image.pixels[2]), ng_dv(200, 100, 50), 3);
    cr_assert_eq(image.alpha_mode, NG_ALPHA_OPAQUE);
    free(image.pixels);
}

Test(asset_pictures, a_jpeg_with_no_data_shows_nothing_of_the_hosts_memory)
{
    const uint8_t jpeg[] = {0xFF, 0xD8, 0xFF, 0xC0, 0, 11, 8, 0, 32, 0, 32, 1, 1, 0x11, 0, 0xFF, 0xD9};
    void *volatile secret = ng_alloc(65536, 1);
    memset(secret, 0x5E, 65536);
    free(secret);
    ng_image image;
    const bool is_read = ng_read_picture((ng_text){(const char *)jpeg, sizeof(jpeg)}, &image, &error);
    cr_assert(!is_read || memchr(image.pixels, 0x5E, 4 * ng_image_area(&image)) == NULL);
    free(image.pixels);
}

Test(asset_pictures, a_jpeg_with_too_many_codes_does_not_reach_the_library)
{
    ng_bytes bytes = bytes_of("\xFF\xD8\xFF\xC4\x10\x03\x13");
    while (bytes.count < 5000)
        NG_PUSH(bytes, 0xFE);
    cr_assert_null(picture_of(bytes).pixels);
    assert_mentions(error.message, "damaged");
}

static ng_bytes bare_tga(uint8_t type, uint32_t side)
{
    ng_bytes bytes = {0};
    ng_bytes_append(&bytes, (const uint8_t[24]){0, 0, type, [16] = 24}, 24);
    put_u32_at(&bytes, 12, side << 16 | side);
    return bytes;
}

Test(asset_pictures, a_picture_that_is_short_huge_or_foreign_is_refused)
{
    cr_assert_null(picture_of(bare_tga(2, 2)).pixels);
    assert_mentions(error.message, "cut short");
    cr_assert_null(picture_of(bare_tga(10, 4096)).pixels);
    assert_mentions(error.message, "cut short");
    cr_assert_null(picture_of(bare_tga(2, 5000)).pixels);
    assert_mentions(error.message, "5000 by 5000");
    cr_assert_null(picture_of(bytes_of("P6 1 1 255 abc")).pixels);
    assert_mentions(error.message, "no PNG, TGA or JPEG");
}

Test(asset_pictures, a_hole_takes_the_mean_colour_of_the_rest)
{
    ng_asset asset = {0};
    ng_asset_add_image(&asset,
                       picture_of(sample_picture("png", 3, 1, COLOURS(0x102030FF, 0x0000FF00, 0x304050FF))));
    assert_colour(pixel_at(asset.images.items, 1, 0), 0x20304000);
    ng_asset_free(&asset);
}

Test(asset_pictures, a_large_image_is_halved_and_keeps_its_size_for_alignment)
{
    static const uint32_t sides[][4] = {
        {2048, 2, 1024, 1}, {1025, 3, 513, 2}, {1, 16383, 1, 1024}, {4099, 7, 513, 1}};
    for (size_t i = 0; i < NG_COUNT(sides); i++) {
        const ng_image image = ng_image_make(sides[i][0], sides[i][1], NG_ALPHA_OPAQUE);
        memset(image.pixels, 0x40, 4 * ng_image_area(&image));
        ng_asset asset = {0};
        ng_asset_add_image(&asset, image);
        const ng_image *small = asset.images.items;
        cr_assert(small->full_width == sides[i][0] && small->full_height == sides[i][1]);
        cr_assert(small->width == sides[i][2] && small->height == sides[i][3]);
        assert_colour(pixel_at(small, small->width - 1, small->height - 1), 0x404040FF);
        ng_asset_free(&asset);
    }
}

Test(asset_pictures, a_model_with_many_large_images_stays_within_the_limit)
{
    ng_asset asset = {0};
    for (int i = 0; i < 7; i++)
        NG_PUSH(asset.images, ng_image_make(1024, 1024, NG_ALPHA_OPAQUE));
    NG_PUSH(asset.images, ng_image_make(1024, 1020, NG_ALPHA_OPAQUE));
    while (asset.images.count < NG_MOST_ASSET_PARTS)
        ng_asset_add_image(&asset, ng_image_make(32, 32, NG_ALPHA_OPAQUE));
    cr_assert(ng_asset_check(&asset, &error), "%s", error.message);
    ng_asset_free(&asset);
}

/// One image has few colours and one has many, since they are coded differently.
static ng_asset whole_asset(void)
{
    ng_random random = {.seed = 3};
    ng_asset asset = {.style = NG_MODEL_SPRITE};
    for (uint32_t side = 16; side <= 17; side++) {
        const ng_image image = ng_image_make(side, side, NG_ALPHA_BLENDED);
        for (size_t i = 0; i < 4 * ng_image_area(&image); i++)
            image.pixels[i] = (uint8_t)ng_random_bits(&random);
        ng_asset_add_image(&asset, image);
    }
    for (uint32_t i = 0; i < 3; i++) {
        NG_PUSH(asset.vertices, (ng_vertex){{(float)i, -2.5F, 1e5F}, {0.125F, (float)i}, {1, 2, 3, 4}});
        NG_PUSH(asset.corners, 2 - i);
    }
    ng_asset_end_part(&asset, (ng_model_part){.image = 2, NG_ALPHA_MASKED, true});
    ng_buffer_print(&asset.text, "a\nb\n");
    return asset;
}

Test(asset_pictures, an_asset_is_decoded_as_it_was_encoded)
{
    ng_asset sent = whole_asset();
    ng_asset got;
    const ng_bytes bytes = ng_asset_encode(&sent);
    cr_assert(ng_asset_decode(as_text(bytes), &got));
    cr_assert(got.style == NG_MODEL_SPRITE && got.images.count == 2 && got.parts.count == 1);
    for (size_t i = 0; i < 2; i++)
        cr_assert_arr_eq(got.images.items[i].pixels, sent.images.items[i].pixels, 4 * (16 + i) * (16 + i));
    cr_assert_arr_eq(got.vertices.items, sent.vertices.items, 3 * sizeof(ng_vertex));
    cr_assert_arr_eq(got.corners.items, sent.corners.items, 3 * sizeof(uint32_t));
    const ng_model_part part = got.parts.items[0];
    cr_assert(part.corner_count == 3 && part.image == 2 && part.alpha_mode == NG_ALPHA_MASKED &&
              part.is_two_sided);
    cr_assert_str_eq(got.text.items, "a\nb\n");
    ng_asset_free(&got);
    cr_assert_not(ng_asset_decode((ng_text){as_text(bytes).start, bytes.count - 1}, &got));
    ng_asset_free(&sent);
    free(bytes.items);
}

static void spoil(ng_asset *asset, int how)
{
    asset->corners.items[0] = how == 0 ? 3 : 0;
    asset->parts.items[0].image = how == 1 ? 3 : 1;
    asset->parts.items[0].corner_count = how == 2 ? 6 : 3;
    asset->vertices.items[0].position[1] = how == 3 ? NAN : 0;
    asset->vertices.items[0].uv[1] = how == 4 ? 1e7F : 0;
    asset->text.items[0] = how == 5 ? '\033' : 'a';
    asset->images.items[0].full_width = how == 6 ? 0 : 16;
    asset->style = how == 7 ? NG_MODEL_STYLE_COUNT : NG_MODEL_RIGID;
}

Test(asset_pictures, an_asset_that_breaks_a_rule_is_not_decoded)
{
    ng_asset sent = whole_asset();
    for (int how = 0; how <= 8; how++) {
        spoil(&sent, how);
        ng_asset got;
        const ng_bytes bytes = ng_asset_encode(&sent);
        cr_assert_eq(ng_asset_decode(as_text(bytes), &got), how == 8, "fault %d", how);
        ng_asset_free(&got);
        free(bytes.items);
    }
    ng_asset_free(&sent);
}
