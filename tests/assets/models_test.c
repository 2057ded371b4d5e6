// Each format of model, and the expression that chooses one.
#include "shared/assets/entity_model.h"
#include "shared/assets/model_expression.h"
#include "shared/assets/readers/any_model.h"
#include "shared/os/child.h"
#include "tests/assets/game.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

HOSTING_SUITE(asset_models);

#define UP ng_dv(0, 0, 1)

static ng_asset model;
static ng_error error;

/// Its red is the first letter of its name.
static ng_image find_skin(void *context, ng_text name)
{
    (void)context;
    const ng_image image = ng_image_make(1, 1, NG_ALPHA_OPAQUE);
    image.pixels[0] = (uint8_t)name.start[0];
    return image;
}

/// Takes the bytes, and replaces `model`.
static bool read_model(ng_bytes bytes, uint32_t skin, uint32_t frame)
{
    const ng_palette_colours palette = sample_palette();
    ng_asset_free(&model);
    const bool is_read =
        ng_read_model(&(ng_model_source){as_text(bytes), skin, frame, &palette, find_skin}, &model, &error);
    free(bytes.items);
    return is_read;
}

static ng_bytes with_u32(ng_bytes bytes, size_t at, size_t value)
{
    put_u32_at(&bytes, at, value);
    return bytes;
}

Test(asset_models, an_mdl_has_its_vertices_winding_and_seam)
{
    cr_assert(read_model(sample_mdl(0), 0, 0), "%s", error.message);
    cr_assert(model.corners.count == 6 && model.style == NG_MODEL_PITCHES_UP &&
              model.parts.items[0].image == 1);
    assert_near(facing(&model, 0), UP, 0);
    assert_corner(&model, 0, ng_dv(1, 2, 3), 1.5 / 8, 0.5 / 4);
    assert_corner(&model, 0, ng_dv(1, 10, 3), 2.5 / 8, 3.5 / 4);
    assert_corner(&model, 0, ng_dv(5, 2, 3), 3.5 / 8, 1.5 / 4);
    assert_corner(&model, 1, ng_dv(1, 2, 3), 5.5 / 8, 0.5 / 4);
    assert_corner(&model, 1, ng_dv(5, 2, 3), 3.5 / 8, 1.5 / 4);
}

Test(asset_models, an_mdls_skin_and_frame_are_found_past_groups)
{
    static const uint8_t firsts[] = {0, 100, 224, 0};
    for (uint32_t i = 0; i < 4; i++) {
        cr_assert(read_model(sample_mdl(0), i, i));
        assert_colour(pixel_at(model.images.items, 7, 3), GAME_COLOUR(firsts[i] + 31));
        cr_assert_eq(ng_asset_bounds(&model).high.z, 3 + i % 3);
    }
    cr_assert(read_model(sample_mdl(1 << 14), 2, 0));
    cr_assert(model.parts.items[0].alpha_mode == NG_ALPHA_MASKED &&
              (pixel_at(model.images.items, 7, 3) & 0xFF) == 0);
}

Test(asset_models, an_md2_has_its_own_indices_for_coordinates)
{
    for (uint32_t i = 0; i < 3; i++) {
        cr_assert(read_model(sample_md2("a", "b"), i, i), "%s", error.message);
        assert_near(facing(&model, 0), UP, 0);
        assert_corner(&model, 0, ng_dv(1, 2, 3 + i % 2), 1.5 / 8, 0.5 / 4);
        assert_corner(&model, 0, ng_dv(1, 10, 3 + i % 2), 2.5 / 8, 3.5 / 4);
        assert_corner(&model, 0, ng_dv(5, 2, 3 + i % 2), 3.5 / 8, 1.5 / 4);
        cr_assert_eq(model.images.items[0].pixels[0], 'a' + i % 2);
    }
}

Test(asset_models, an_md3_has_a_part_for_each_surface)
{
    cr_assert(read_model(sample_md3("a", "b"), 0, 1), "%s", error.message);
    cr_assert_eq(model.parts.count, 2);
    for (uint32_t i = 0; i < 2; i++) {
        assert_near(facing(&model, i), UP, 0);
        assert_corner(&model, i, ng_dv(16 * i + 1, 2, 4), 0, 0.25);
        assert_corner(&model, i, ng_dv(16 * i + 1, 10, 4), 0.5, 1);
        assert_corner(&model, i, ng_dv(16 * i + 5, 2, 4), 0.75, 0);
        cr_assert_eq(model.images.items[model.parts.items[i].image - 1].pixels[0], 'a' + i);
    }
}

Test(asset_models, a_bsp_box_keeps_its_corner_at_the_origin)
{
    for (uint32_t version = 29; version <= 30; version++) {
        cr_assert(read_model(sample_bsp(version), 0, 0), "%s", error.message);
        cr_assert_eq(model.corners.count, 6);
        assert_near(ng_add(facing(&model, 0), facing(&model, 1)), ng_dv(0, 0, 2), 0);
        assert_corner(&model, 0, ng_dv(0, 0, 24), 0.25, 0);
        assert_corner(&model, 0, ng_dv(0, 16, 24), 0.25, -2);
        assert_corner(&model, 1, ng_dv(32, 0, 24), 2.25, 0);
        assert_colour(pixel_at(model.images.items, 1, 0), version == 29 ? GAME_COLOUR(41) : OWN_COLOUR(41));
    }
}

Test(asset_models, a_sprite_faces_x_with_its_picture_upright)
{
    cr_assert(read_model(sample_sprite(1, 0), 0, 2), "%s", error.message);
    cr_assert_eq(model.style, NG_MODEL_SPRITE);
    assert_near(ng_add(facing(&model, 0), facing(&model, 1)), ng_dv(2, 0, 0), 0);
    assert_corner(&model, 0, ng_dv(0, -1, 5), 0, 0);
    assert_corner(&model, 0, ng_dv(0, 3, 3), 1, 1);
    assert_colour(pixel_at(model.images.items, 0, 0), GAME_COLOUR(248));
    cr_assert_eq(pixel_at(model.images.items, 3, 1) & 0xFF, 0);
    cr_assert(read_model(sample_sprite(2, 0), 0, 1));
    assert_colour(pixel_at(model.images.items, 0, 0), OWN_COLOUR(100));
    cr_assert(read_model(sample_sprite(2, 1), 0, 1));
    assert_colour(pixel_at(model.images.items, 0, 0), 0x09646464);
}

Test(asset_models, a_model_that_is_damaged_or_huge_says_why)
{
    cr_assert_not(read_model(with_u32(sample_mdl(0), 64, 200001), 0, 0));
    assert_mentions(error.message, "limit of 200000 triangles");
    cr_assert_not(read_model(with_u32(sample_mdl(0), 52, UINT32_MAX), 0, 0));
    assert_mentions(error.message, "cut short");
    cr_assert_not(read_model(with_u32(sample_mdl(0), 8, 0x7FC00000), 0, 0));
    assert_mentions(error.message, "no number");
    cr_assert_not(read_model(with_u32(sample_md2("a", "b"), 208, 3), 0, 0));
    assert_mentions(error.message, "names a vertex");
    cr_assert_not(read_model(with_u32(sample_md3("a", "b"), 84, 257), 0, 0));
    assert_mentions(error.message, "limit of 256 surfaces");
    cr_assert_not(read_model(bytes_of("IDST and so on"), 0, 0));
    assert_mentions(error.message, "Half-Life's");
    cr_assert_eq(model.vertices.count, 0);
}

// glTF.

/// Returns the game, whose asset is the model.
static game *open_gltf(gltf_desc desc)
{
    save("g/models/a.gltf", sample_gltf(desc));
    game *g = game_open((ng_level_files){.game = {"g"}});
    CHECK(game_load(g, NG_ASSET_MODEL, "models/a.gltf") != NULL, "%s", g->warnings.items[0]);
    return g;
}

Test(asset_models, a_gltf_has_the_maps_axes_and_units_and_its_files_beside_it)
{
    save("g/models/The Buffer.BIN", sample_gltf_buffer());
    save("g/pictures/a b.png", sample_picture("png", 1, 2, COLOURS(0x102030FF, 0x40506000)));
    game *g = open_gltf(
        (gltf_desc){"the%20buffer.bin", "'translation': [0, 1, 3],", .image = "../pictures/a%20b.png"});
    assert_near(facing(&g->asset, 0), ng_dv(1, 0, 0), 0);
    assert_corner(&g->asset, 0, ng_dv(96, 0, 32), 0, 0);
    assert_corner(&g->asset, 0, ng_dv(96, 32, 32), 1, 0);
    assert_corner(&g->asset, 0, ng_dv(96, 0, 96), 0.25, 0.5);
    cr_assert(g->asset.parts.items[0].image == 1 && !g->asset.parts.items[0].is_two_sided);
    assert_colour(pixel_at(g->asset.images.items, 0, 1), 0x405060FF); // the material is opaque
    game_close(g);
}

Test(asset_models, a_mirrored_gltf_node_still_faces_out)
{
    game *g = open_gltf((gltf_desc){.node = "'scale': [-1, 1, 1],"});
    assert_near(facing(&g->asset, 0), ng_dv(1, 0, 0), 0);
    assert_corner(&g->asset, 0, ng_dv(0, -32, 0), 1, 0);
    game_close(g);
}

Test(asset_models, a_gltf_material_has_its_colour_sides_alpha_and_transform)
{
    save("g/models/a.png", sample_picture("png", 2, 1, COLOURS(0x102030FF, 0x40506020)));
    game *g = open_gltf((gltf_desc){
        .material = "{'alphaMode': 'MASK', 'doubleSided': true, 'pbrMetallicRoughness': {"
                    "'baseColorFactor': [1, 0.5, 0, 0.2], 'baseColorTexture': {'index': 0, 'extensions': {"
                    "'KHR_texture_transform': {'offset': [0.5, 0.25], 'scale': [2, 3], 'rotation': 0.5}}}}}",
        .image = "a.png"});
    cr_assert(g->asset.parts.items[0].alpha_mode == NG_ALPHA_MASKED && g->asset.parts.items[0].is_two_sided);
    cr_assert_arr_eq(g->asset.vertices.items[0].colour, ((const uint8_t[]){255, 186, 0, 51}), 4);
    assert_colour(pixel_at(g->asset.images.items, 1, 0), 0x40506020);
    assert_corner(&g->asset, 0, ng_dv(0, 0, 0), 0.5, 0.25);
    assert_corner(&g->asset, 0, ng_dv(0, 0, 64), 0.5 + 0.5 * cos(0.5) + 1.5 * sin(0.5),
                  0.25 - 0.5 * sin(0.5) + 1.5 * cos(0.5));
    game_close(g);
}

Test(asset_models, a_prop_is_found_by_its_kind_and_centred)
{
    save("props/lamp.gltf", sample_gltf((gltf_desc){0}));
    game *g = game_open((ng_level_files){.props = "props"});
    cr_assert_not_null(game_load(g, NG_ASSET_PROP, "lamp"));
    assert_corner(&g->asset, 0, ng_dv(0, -16, -32), 0, 0);
    cr_assert_null(game_load(g, NG_ASSET_PROP, "../props/lamp"));
    game_close(g);
}

static bool job(void *how, ng_bytes *result, ng_error *failure)
{
    if (strcmp(how, "die") == 0)
        raise(SIGKILL);
    if (strcmp(how, "overrun") == 0)
        raise(SIGALRM);
    for (size_t i = 0; i < 1000000; i++) // more than a socket holds
        NG_PUSH(*result, (uint8_t)i);
    return strcmp(how, "work") == 0 || ng_fail(failure, "it would not");
}

Test(asset_models, a_child_gives_its_result_or_its_failure)
{
    ng_bytes result = {0};
    cr_assert(ng_run_in_child(job, "work", &result, &error));
    cr_assert(result.count == 1000000 && result.items[999999] == 999999 % 256);
    cr_assert_not(ng_run_in_child(job, "fail", &result, &error));
    cr_assert_str_eq(error.message, "it would not");
    cr_assert_not(ng_run_in_child(job, "die", &result, &error));
    assert_mentions(error.message, "damaged");
    cr_assert_not(ng_run_in_child(job, "overrun", &result, &error));
    assert_mentions(error.message, "over a minute");
    free(result.items);
}

static pthread_mutex_t held_at_fork = PTHREAD_MUTEX_INITIALIZER;

static bool lock_at_first(void *context, ng_bytes *result, ng_error *error)
{
    (void)error;
    int *attempts = context;
    if (++*attempts == 1)
        pthread_mutex_lock(&held_at_fork);
    NG_PUSH(*result, (uint8_t)*attempts);
    return true;
}

Test(asset_models, a_child_that_inherits_a_held_lock_is_started_again)
{
    int *attempts = mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ng_bytes result = {0};
    ng_error error;
    pthread_mutex_lock(&held_at_fork);
    cr_assert(ng_run_in_child(lock_at_first, attempts, &result, &error), "%s", error.message);
    cr_assert(result.count == 1 && result.items[0] == 2);
    free(result.items);
}

// Choosing a model.

/// `words` are names and values in turn. It lasts until the next call.
static ng_keys keys_of(const char *const *words)
{
    static ng_map_key keys[8];
    size_t count = 0;
    for (; *words != NULL; words += 2)
        keys[count++] = (ng_map_key){ng_text_of(words[0]), ng_text_of(words[1])};
    return (ng_keys){keys, count};
}

Test(asset_models, an_expression_gives_a_path_a_skin_a_frame_and_a_scale)
{
    static const char *const cases[][2] = {
        {"\"a.mdl\"", "a.mdl 0 0 1"},
        {"{ \"path\": \"a\", \"skin\": 2, \"frame\": spawnflags + 1, \"scale\": 0.5 }", "a 2 7 0.5"},
        {"{ path: model, skin: absent, scale: [absent, size, 9] }", "own 0 0 3"},
        {"{{ spawnflags & 1 -> 'a', spawnflags & 2 -> { 'path': 'b' }, 'c' }}", "b 0 0 1"},
        {"{{ dangle == \"2\" -> 'a', // a comment\n dangle == \"1\" -> {'path': 'b'}}}", "b 0 0 1"},
        {"{{ !dangle || absent != '' -> 'a', 'progs/' + model + '.mdl' }}", "progs/own.mdl 0 0 1"},
        {"{ path: 'a', skin: 1 + 2 * 3 << 1, frame: (7 - -2) % 5 | 8 }", "a 14 12 1"},
        {"{{ spawnflags >= 6 && spawnflags < 7 -> 'a' }}", "a 0 0 1"},
        {"{ path: 'a', skin: 1 / 0, scale: -1 }", "a 0 0 1"},
        {"\"a\" 1 2", "a 1 2 1"},
        {"\"a\", \"b\" 1 spawnflags = 1, \"c\" 2 spawnflags = 4", "c 2 0 1"},
        {"{{ absent -> 'a' }}", "none"},
        {"{ path: 'a'", "none"},
        {"((((((((((((((((((((((((((((((((('a')))))))))))))))))))))))))))))))))", "none"},
    };
    const ng_keys keys = keys_of(ARGS("spawnflags", "6", "dangle", "1", "model", "own", "size", "1 2 3"));
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        ng_model_choice c;
        char told[400] = "none";
        if (ng_model_expression_evaluate(ng_text_of(cases[i][0]), keys, &c))
            snprintf(told, sizeof(told), "%s %g %g %g", c.path, c.skin, c.frame, c.scale.z);
        cr_assert_str_eq(told, cases[i][1], "%s gives %s", cases[i][0], told);
    }
}

static void assert_model(const game *g, const char *const *keys, const char *expected)
{
    const ng_entity_model m = ng_entity_model_of(g->level, keys_of(keys));
    char told[400];
    snprintf(told, sizeof(told), "%s %d %d %g", m.name.text, m.name.skin, m.name.frame, m.scale.x);
    cr_assert_str_eq(told, expected, "%s is '%s', not '%s'", keys[1], told, expected);
}

Test(asset_models, an_entitys_model_is_by_its_class_then_its_bases_then_its_keys)
{
    save_text("a.fgd", "@BaseClass model({ \"path\": \":base.mdl\", \"skin\": 1 }) = Base []\n"
                       "@PointClass base(Base) model({{ spawnflags & 1 -> \"big (1).mdl\" }}) = item []\n"
                       "@PointClass base(Base) = heir []\n"
                       "@PointClass studio(\"usual.mdl\") = prop []\n");
    save_text("b.def", "/*QUAKED armour (0 0 1) (-8 -8 -8) (8 8 8)\n{\nmodel({ \"path\": \"armor.mdl\", "
                       "\"skin\": 2 });\n}\n*/\n"
                       "/*QUAKED shard (0 0 1) (-8 -8 -8) (8 8 8)\nmodel=\"shard.md3\"\n*/\n");
    save_text("c.ent", "<classes><point name=\"flag\" model=\"flag.md3\"/></classes>");
    game *g = game_open((ng_level_files){.fgd = {"a.fgd", "b.def", "c.ent"}});
    assert_model(g, ARGS("classname", "item", "spawnflags", "1"), "big (1).mdl 0 0 1");
    assert_model(g, ARGS("classname", "item"), "base.mdl 1 0 1");
    assert_model(g, ARGS("classname", "heir"), "base.mdl 1 0 1");
    assert_model(g, ARGS("classname", "prop", "skin", "3"), "usual.mdl 3 0 1");
    assert_model(g, ARGS("classname", "prop", "model", "own.mdl"), "own.mdl 0 0 1");
    assert_model(g, ARGS("classname", "armour"), "armor.mdl 2 0 1");
    assert_model(g, ARGS("classname", "shard"), "shard.md3 0 0 1");
    assert_model(g, ARGS("classname", "flag"), "flag.md3 0 0 1");
    assert_model(g, ARGS("classname", "x", "model", "a.md3", "modelscale", "2", "frame", "1e9"),
                 "a.md3 0 65535 2");
    assert_model(g, ARGS("classname", "x", "model", "*3"), " 0 0 1");
    assert_model(g, ARGS("classname", "x"), " 0 0 1");
    game_close(g);
}
