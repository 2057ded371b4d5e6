#include "tests/assets/game.h"

#include "tests/support/loading.h"
#include "tests/support/maps.h"

#include <sys/stat.h>

void save(const char *path, ng_bytes bytes)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/')) != NULL;) {
        char *folder = ng_text_copy((ng_text){path, (size_t)(slash - path)});
        mkdir(folder, 0700);
        free(folder);
    }
    write_bytes(path, bytes.items, bytes.count);
    free(bytes.items);
}

void save_text(const char *path, const char *text)
{
    save(path, bytes_of(text));
}

void save_map(const char *path, const char *keys, const char *const *textures, const char *entities)
{
    ng_buffer map = {0};
    ng_buffer_print(&map, "{\n\"classname\" \"worldspawn\"\n%s", keys);
    for (const char *const *t = textures; *t != NULL; t++)
        ng_buffer_print(&map, "{\n" SLAB("%s 0 0 0 1 1\n") "}\n", *t, *t, *t, *t, *t, *t);
    ng_buffer_print(&map, "}\n%s", entities);
    save_text(path, map.items);
    free(map.items);
}

game *game_open(ng_level_files files)
{
    game *g = ng_alloc(1, sizeof(*g));
    g->level = load_level(files, NULL);
    g->finder = ng_asset_finder_create(g->level, &files, &g->warnings);
    return g;
}

void game_close(game *g)
{
    ng_asset_free(&g->asset);
    ng_asset_finder_destroy(g->finder);
    ng_warnings_free(&g->warnings);
    ng_level_destroy(g->level);
    free(g);
}

const ng_asset *game_load(game *g, ng_asset_type type, const char *name)
{
    const ng_asset_name whole = ng_asset_name_make(type, ng_text_of(name));
    ng_asset_free(&g->asset);
    return ng_asset_finder_load(g->finder, &whole, &g->asset) ? &g->asset : NULL;
}

static uint32_t first_colour(const ng_asset *asset)
{
    return asset != NULL && asset->images.count > 0 ? pixel_at(asset->images.items, 0, 0) : 0;
}

uint32_t texture_colour(game *g, const char *name)
{
    return first_colour(game_load(g, NG_ASSET_TEXTURE, name));
}

uint32_t skin_colour(game *g, const char *model)
{
    return first_colour(game_load(g, NG_ASSET_MODEL, model));
}

void assert_warned_once(const game *g, const char *part)
{
    size_t count = 0;
    NG_EACH (char *const, warning, g->warnings)
        count += strstr(*warning, part) != NULL;
    cr_assert_eq(count, 1, "%zu warnings have '%s'; the last is: %s", count, part,
                 g->warnings.count > 0 ? g->warnings.items[g->warnings.count - 1] : "");
}

uint32_t pixel_at(const ng_image *image, uint32_t x, uint32_t y)
{
    const uint8_t *p = image->pixels + 4 * ((size_t)y * image->width + x);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

ng_dvec facing(const ng_asset *model, size_t triangle)
{
    const ng_dvec first = ng_asset_corner(model, 3 * triangle);
    return ng_normalize(ng_cross(ng_sub(ng_asset_corner(model, 3 * triangle + 1), first),
                                 ng_sub(ng_asset_corner(model, 3 * triangle + 2), first)));
}

void assert_corner(const ng_asset *model, size_t triangle, ng_dvec position, double u, double v)
{
    for (size_t i = 3 * triangle; i < 3 * triangle + 3 && i < model->corners.count; i++) {
        const float *uv = model->vertices.items[model->corners.items[i]].uv;
        if (ng_distance(ng_asset_corner(model, i), position) < 1e-3) {
            assert_near(ng_dv(uv[0], uv[1], 0), ng_dv(u, v, 0), 1e-5);
            return;
        }
    }
    cr_assert_fail("triangle %zu has no corner at %g %g %g", triangle, position.x, position.y, position.z);
}
