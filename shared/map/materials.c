#include "shared/map/materials.h"

#include "shared/base/hash.h"

#include <string.h>

#define LONGEST_TEXTURE 256
#define UNKNOWN_MATERIAL 0xA8A49C

// Quake 2's flags.
#define CONTENTS_SOLID 1U
#define CONTENTS_LIQUID (8U | 16U | 32U)
#define CONTENTS_NOTHING (4U | 64U | 0x8000U | 0x10000U | 0x20000U | 0x1000000U)
#define SURFACE_HINT 0x100U
#define SURFACE_SKY_OR_SKIP (0x4U | 0x200U)

/// Each outranks those before it, on a brush that has several.
typedef enum role {
    ROLE_BACKING, // caulk and nodraw, on the faces that nobody sees
    ROLE_UNSEEN,  // sky, skip and most tools; mappers put these on the backs of real walls too
    ROLE_WET,     // named like a liquid, in a game whose shaders we do not have
    ROLE_PLAIN,
    ROLE_LIQUID,
    ROLE_MARKER, // for the compiler or the game
} role;

typedef struct material {
    role role;
    uint32_t colour;
    uint32_t uses;
    bool is_known;
} material;

typedef bool text_test(ng_text text, const char *word);

/// `words` ends with NULL.
static bool any(text_test *test, ng_text text, const char *const *words)
{
    for (; *words != NULL; words++)
        if (test(text, *words))
            return true;
    return false;
}

#define ANY(test, text, ...) any(test, text, (const char *const[]){__VA_ARGS__, NULL})

/// Takes the last part off a path, and returns it.
static ng_text take_last_part(ng_text *path)
{
    size_t start = path->length;
    while (start > 0 && path->start[start - 1] != '/' && path->start[start - 1] != '\\')
        start--;
    const ng_text part = ng_text_skip(*path, start);
    path->length = start - (start > 0);
    return part;
}

static role role_of_tool(ng_text name)
{
    if (ANY(ng_text_contains, name, "clip", "trigger", "hint", "origin", "portal"))
        return ROLE_MARKER;
    if (ANY(ng_text_starts_with, name, "caulk", "toolsnodraw", "toolsblack", "nodrawsolid"))
        return ROLE_BACKING;
    return ANY(ng_text_contains, name, "water", "lava", "slime") ? ROLE_WET : ROLE_UNSEEN;
}

static role role_of_name(ng_text path)
{
    const ng_text name = take_last_part(&path);
    const ng_text folder = take_last_part(&path);
    if (ANY(ng_text_is, folder, "common", "tools", "editor"))
        return role_of_tool(name);
    if (ANY(ng_text_is, name, "clip", "playerclip", "monsterclip", "weapclip", "botclip", "trigger",
            "aaatrigger", "hint", "hintskip", "origin", "areaportal"))
        return ROLE_MARKER;
    if (ANY(ng_text_starts_with, name, "*", "!"))
        return ROLE_LIQUID;
    if (ng_text_starts_with(name, "sky") || ng_text_is(name, "skip") || ng_text_contains(folder, "sky") ||
        (folder.length > 0 && ng_text_contains(name, "fog")))
        return ROLE_UNSEEN;
    const bool is_wet =
        ANY(ng_text_contains, name, "water", "lava", "slime") || ng_text_is(folder, "liquids");
    return folder.length > 0 && is_wet ? ROLE_WET : ROLE_PLAIN;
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
        {"snow", 0xE4EAF0},   {"sand", 0xCDB98A},  {"dirt", 0x8E7658},  {"glass", 0x9CC4D4},
        {"carpet", 0x9A6A6A},
    };
    for (size_t i = 0; i < NG_COUNT(hints); i++)
        if (ng_text_contains(name, hints[i].word))
            return hints[i].colour;
    return UNKNOWN_MATERIAL;
}

static uint32_t tint(uint32_t base, uint64_t seed)
{
    ng_random random = {.seed = seed};
    const double brightness = ng_random_range(&random, 0.86, 1.1);
    const double spread = base == UNKNOWN_MATERIAL ? 0.13 : 0.03; // so that its textures can be told apart
    uint32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double channel =
            (base >> shift & 0xFF) * brightness * ng_random_range(&random, 1 - spread, 1 + spread);
        colour |= (uint32_t)ng_min(channel, 255) << shift;
    }
    return colour;
}

static material *look_up(ng_materials *materials, ng_text texture)
{
    const uint64_t hash = ng_text_hash(texture);
    material *m = ng_table_put(&materials->known, hash);
    if (!m->is_known)
        *m = (material){role_of_name(texture), tint(material_colour(texture), hash), .is_known = true};
    return m;
}

ng_materials ng_materials_make(const ng_map *map)
{
    return (ng_materials){map, NG_TABLE_OF(material)};
}

void ng_materials_free(ng_materials *materials)
{
    ng_table_free(&materials->known);
}

uint32_t ng_texture_colour(ng_materials *materials, ng_text texture)
{
    return look_up(materials, texture)->colour;
}

static role role_of_face(ng_materials *materials, const ng_map_face *face)
{
    const role named = look_up(materials, face->texture)->role;
    // Later games keep the three numbers, but take their meaning from shaders.
    if (materials->map->dialect >= NG_QUAKE_3 || named == ROLE_BACKING || named == ROLE_MARKER)
        return named;
    if ((face->contents & CONTENTS_NOTHING) != 0 || (face->surface & SURFACE_HINT) != 0)
        return ROLE_MARKER;
    if ((face->contents & CONTENTS_LIQUID) != 0)
        return ROLE_LIQUID;
    if (named == ROLE_WET && (face->contents & CONTENTS_SOLID) != 0)
        return ROLE_PLAIN;
    return (face->surface & SURFACE_SKY_OR_SKIP) != 0 ? ROLE_UNSEEN : named;
}

ng_substance ng_faces_substance(ng_materials *materials, const ng_map_face *faces, size_t count)
{
    role highest = ROLE_BACKING;
    for (size_t i = 0; i < count; i++) {
        const role next = role_of_face(materials, &faces[i]);
        highest = next > highest ? next : highest;
    }
    if (highest == ROLE_WET || highest == ROLE_LIQUID)
        return NG_SUBSTANCE_LIQUID;
    return highest == ROLE_BACKING || highest == ROLE_PLAIN ? NG_SUBSTANCE_SOLID : NG_SUBSTANCE_NOTHING;
}

ng_substance ng_entity_substance(const ng_map *map, const ng_map_entity *entity)
{
    const ng_text name = ng_map_value(map, entity, "classname");
    if (ANY(ng_text_starts_with, name, "func_water", "func_liquid"))
        return NG_SUBSTANCE_LIQUID;
    const bool is_switched_off =
        map->dialect == NG_VMF
            ? ng_text_is(name, "func_brush") && ng_text_is(ng_map_value(map, entity, "solidity"), "1")
            : !ng_text_is(name, "worldspawn") && ng_text_is(ng_map_value(map, entity, "solid"), "0");
    const bool is_intangible =
        ANY(ng_text_starts_with, name, "trigger_", "func_illusionary", "func_detail_illusionary",
            "func_areaportal", "func_ladder", "func_occluder", "func_viscluster", "func_dust",
            "func_precipitation", "func_smokevolume", "func_clip");
    return is_switched_off || is_intangible ? NG_SUBSTANCE_NOTHING : NG_SUBSTANCE_SOLID;
}

bool ng_is_plain_texture(ng_text texture)
{
    for (size_t i = 0; i < texture.length; i++)
        if (texture.start[i] <= ' ' || texture.start[i] > '~' || strchr("\"();", texture.start[i]) != NULL)
            return false;
    return texture.length > 0 && texture.length < LONGEST_TEXTURE && !ng_text_contains(texture, "//") &&
           strchr("{}\\", texture.start[texture.length - 1]) == NULL;
}

ng_text ng_usual_texture(const ng_map *map)
{
    ng_materials materials = ng_materials_make(map);
    ng_text usual = ng_text_of(map->dialect == NG_VMF ? "DEV/DEV_MEASUREGENERIC01B" : "__TB_empty");
    uint32_t most = 0;
    NG_EACH (const ng_map_face, face, map->faces) {
        if (role_of_face(&materials, face) != ROLE_PLAIN)
            continue;
        const uint32_t uses = ++look_up(&materials, face->texture)->uses;
        if (uses > most && ng_is_plain_texture(face->texture) &&
            !ANY(ng_text_contains, face->texture, "{", "glass", "window", "light")) {
            most = uses;
            usual = face->texture;
        }
    }
    ng_materials_free(&materials);
    return usual;
}
