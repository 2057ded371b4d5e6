// Game folders in a test's scratch folder, and checks of what is read from them.
#pragma once

#include "shared/assets/asset_finder.h"
#include "tests/assets/samples.h"
#include "tests/support/damage.h"
#include "tests/support/hosts.h"

/// Makes the folders that the path needs, and takes the bytes.
void save(const char *path, ng_bytes bytes);
void save_text(const char *path, const char *text);

/// A slab for each texture, in a world with these keys, and then the entities. `textures` ends with NULL.
void save_map(const char *path, const char *keys, const char *const *textures, const char *entities);

typedef struct game {
    ng_level *level;
    ng_asset_finder *finder;
    ng_warnings warnings;
    ng_asset asset; // that was loaded last
} game;

game *game_open(ng_level_files files);
void game_close(game *g);

/// NULL if it is missing or damaged. It lasts until the next is loaded.
const ng_asset *game_load(game *g, ng_asset_type type, const char *name);

/// The first pixel of a texture, or of a model's first skin; 0 if there is none.
uint32_t texture_colour(game *g, const char *name);
uint32_t skin_colour(game *g, const char *model);

/// Asserts that just one warning has this in it.
void assert_warned_once(const game *g, const char *part);

/// As 0xRRGGBBAA.
uint32_t pixel_at(const ng_image *image, uint32_t x, uint32_t y);

#define assert_colour(actual, expected)                                       \
    do {                                                                      \
        const uint32_t colour_ = (actual);                                    \
        cr_assert_eq(colour_, expected, "%08X, not %08X", colour_, expected); \
    } while (0)

/// The side from which a triangle is anticlockwise.
ng_dvec facing(const ng_asset *model, size_t triangle);

/// Asserts that the triangle has a corner there, with these texture coordinates.
void assert_corner(const ng_asset *model, size_t triangle, ng_dvec position, double u, double v);
