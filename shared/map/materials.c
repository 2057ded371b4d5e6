#include "shared/map/materials.h"

#include "shared/base/hash.h"

// Quake 2's flags.
#define CONTENTS_LIQUID (8U | 16U | 32U)
#define CONTENTS_NOTHING (4U | 64U | 0x8000U | 0x10000U | 0x20000U | 0x1000000U)
#define SURFACE_HINT 0x100U
#define SURFACE_SKY_OR_SKIP (0x4U | 0x200U)

static bool is_one_of(ng_text text, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ng_text_is(text, words[i]))
            return true;
    return false;
}

static ng_text without_folder(ng_text texture)
{
    for (size_t i = texture.length; i > 0; i--)
        if (texture.start[i - 1] == '/')
            return ng_text_skip(texture, i);
    return texture;
}

static bool is_intangible_class(ng_text name)
{
    static const char *const names[] = {"func_illusionary", "func_detail_illusionary", "func_areaportal",
                                        "func_illusionary_visblocker", "func_ladder"};
    return ng_text_starts_with(name, "trigger_") || is_one_of(name, names, NG_COUNT(names));
}

/// One such face makes the whole brush a marker for the compiler or the game.
static bool is_marker(const ng_map_face *face)
{
    static const char *const names[] = {"clip",     "playerclip", "monsterclip", "weapclip",
                                        "botclip",  "trigger",    "aaatrigger",  "hint",
                                        "hintskip", "origin",     "areaportal"};
    return (face->contents & CONTENTS_NOTHING) != 0 || (face->surface & SURFACE_HINT) != 0 ||
           is_one_of(without_folder(face->texture), names, NG_COUNT(names));
}

static bool is_liquid(const ng_map_face *face)
{
    const ng_text name = without_folder(face->texture);
    return (face->contents & CONTENTS_LIQUID) != 0 || ng_text_starts_with(name, "*") ||
           ng_text_starts_with(name, "!");
}

/// Mappers also put these on the unseen sides of real walls, so only a brush with no other is open.
static bool is_unseen(const ng_map_face *face)
{
    const ng_text name = without_folder(face->texture);
    return (face->surface & SURFACE_SKY_OR_SKIP) != 0 || ng_text_starts_with(name, "sky") ||
           ng_text_is(name, "skip");
}

ng_substance ng_brush_substance(ng_text class_name, const ng_map_face *faces, size_t count)
{
    if (is_intangible_class(class_name))
        return NG_SUBSTANCE_NOTHING;
    bool liquid = ng_text_is(class_name, "func_water");
    bool seen = false;
    for (size_t i = 0; i < count; i++) {
        if (is_marker(&faces[i]))
            return NG_SUBSTANCE_NOTHING;
        liquid = liquid || is_liquid(&faces[i]);
        seen = seen || !is_unseen(&faces[i]);
    }
    if (liquid)
        return NG_SUBSTANCE_LIQUID;
    return seen ? NG_SUBSTANCE_SOLID : NG_SUBSTANCE_NOTHING;
}

static uint32_t material_colour(ng_text name)
{
    static const struct {
        const char *word;
        uint32_t colour;
    } hints[] = {
        {"lava", 0xF0682A},   {"slime", 0x6AAE3C}, {"water", 0x3C86C0}, {"tele", 0x8A6AD8},
        {"sky", 0x7E9CC4},    {"light", 0xEADFAE}, {"wood", 0xB08A5E},  {"door", 0xA47C58},
        {"brick", 0xB48672},  {"cop", 0x86A696},   {"metal", 0x8892A0}, {"grass", 0x7C9E62},
        {"ground", 0x909468}, {"rock", 0x988C7E},  {"floor", 0x9AA0A6}, {"plaster", 0xCAC6BC},
    };
    for (size_t i = 0; i < NG_COUNT(hints); i++)
        if (ng_text_contains(name, hints[i].word))
            return hints[i].colour;
    return 0xA8A49C;
}

uint32_t ng_texture_colour(ng_text texture)
{
    const uint32_t base = material_colour(texture);
    uint64_t hash = 0;
    for (size_t i = 0; i < texture.length; i++)
        hash = ng_hash(hash, (uint8_t)texture.start[i] | 0x20U);
    ng_random random = {.seed = hash};
    const double brightness = ng_random_range(&random, 0.86, 1.1);
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double channel = (base >> shift & 0xFF) * brightness * ng_random_range(&random, 0.97, 1.03);
        colour |= (uint32_t)ng_min(channel, 255) << shift;
    }
    return colour;
}
