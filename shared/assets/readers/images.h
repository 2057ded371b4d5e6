// The files that hold one picture. Each reader leaves the image without pixels if it fails.
#pragma once

#include "shared/assets/form/asset.h"
#include "shared/assets/form/byte_reader.h"

#define NG_LONGEST_FILE_SIDE 16384
#define NG_MOST_FILE_PIXELS (1U << 24)

/// In bytes. The two sides follow it.
#define NG_MIPTEX_NAME 16

typedef struct ng_palette_colours {
    uint8_t colours[256][3];
} ng_palette_colours;

/// Greys that follow the rows of Quake's palette, for a game folder that has none.
ng_palette_colours ng_grey_palette(void);

/// From Quake's palette.lmp or Quake 2's colormap.pcx, which both end with it.
bool ng_palette_colours_read(ng_text bytes, ng_palette_colours *palette);

/// Takes a byte for each pixel. If it `is_masked`, the last colour is a hole.
bool ng_read_indexed_image(ng_byte_reader *r, uint32_t width, uint32_t height,
                           const ng_palette_colours *palette, bool is_masked, ng_image *image,
                           ng_error *error);

/// A texture of a WAD or a BSP. With no `palette` it has its own, as in Half-Life.
bool ng_read_miptex(ng_text bytes, const ng_palette_colours *palette, bool is_masked, ng_image *image,
                    ng_error *error);

bool ng_read_wal(ng_text bytes, const ng_palette_colours *palette, ng_image *image, ng_error *error);

/// Of 256 colours, as Quake 2's skins are.
bool ng_read_pcx(ng_text bytes, ng_image *image, ng_error *error);

/// A PNG, a TGA or a JPEG. It is masked if any pixel is less than half opaque, unless all are wholly clear.
bool ng_read_picture(ng_text bytes, ng_image *image, ng_error *error);
