// Tiny files in each of the games' formats. The caller frees each one's items, or hands it to a call that
// takes it.
#pragma once

#include "shared/assets/readers/images.h"

/// Of pixels, as 0xRRGGBBAA.
#define COLOURS(...) ((const uint32_t[]){__VA_ARGS__})

/// What an index stands for in sample_palette(), and in a palette that a sample has of its own.
#define GAME_COLOUR(index) ((uint32_t)(index) << 24 | (255U - (index)) << 16 | 0x07FFU)
#define OWN_COLOUR(index) (0x090000FFU | (uint32_t)(index) << 16 | (uint32_t)(index) << 8)

typedef struct member {
    const char *name; // NULL after the last
    ng_bytes bytes;
} member;

#define MEMBERS(...) ((const member[]){__VA_ARGS__, {0}})

static inline ng_text as_text(ng_bytes bytes)
{
    return (ng_text){(const char *)bytes.items, bytes.count};
}

void put_u32_at(ng_bytes *bytes, size_t at, size_t value);

ng_palette_colours sample_palette(void);
ng_bytes sample_palette_file(void);

/// These three are 16 by 8, with indices that count up from `first`, row by row.
ng_bytes sample_miptex(const char *name, uint8_t first, bool has_palette);
ng_bytes sample_wal(uint8_t first);
ng_bytes sample_wad(int version, uint8_t first, const char *const *names);

/// 3 by 2, with its own palette: 200 200 200, and 1 2 3.
ng_bytes sample_pcx(void);

/// `ending` is "png", "tga" or "jpg".
ng_bytes sample_picture(const char *ending, int width, int height, const uint32_t *colours);

/// One pixel.
ng_bytes sample_png(uint32_t colour);

/// These two take their members' bytes.
ng_bytes sample_pak(const member *members);
ng_bytes sample_pk3(const member *members);

/// In frame 0, these three have a triangle that faces up: 1 2 3, 1 10 3 and 5 2 3. Each later frame is 1
/// higher.
///
/// The MDL has that triangle twice, the second on the back of its skin. Its first vertex is on the seam. Its
/// three skins are 8 by 4, and count up from index 0, 100 and 224. Its skin 1 and frame 1 are groups.
ng_bytes sample_mdl(uint32_t flags);
ng_bytes sample_md2(const char *skin, const char *second_skin);

/// It has a surface for each shader, and the second is 16 further along X.
ng_bytes sample_md3(const char *shader, const char *second_shader);

/// The top of a box, from 0 0 24 to 32 16 24, with sample_miptex("top", 40).
ng_bytes sample_bsp(uint32_t version);

/// Three frames of 4 by 2, which count up from index 0, 100 and 248. The second is a group.
ng_bytes sample_sprite(uint32_t version, uint32_t drawn);

/// A triangle that faces glTF's +Z: 0 0 0, 1 0 0 and 0 2 0, at 0 0, 1 0 and 0.25 0.5 of its image.
typedef struct gltf_desc {
    const char *buffer;   // its URI; it is embedded
    const char *node;     // more of its JSON, each followed by a comma
    const char *material; // the whole of its JSON, where texture 0 is the image
    const char *image;    // its URI
} gltf_desc;

ng_bytes sample_gltf(gltf_desc desc);
ng_bytes sample_gltf_buffer(void);
