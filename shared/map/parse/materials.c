#include "shared/map/parse/materials.h"

#include "shared/base/hash.h"

#define UNKNOWN_MATERIAL 0xA8A49C

// Quake 2's flags.
#define CONTENTS_SOLID 1U
#define CONTENTS_LIQUID (8U | 16U | 32U)
#define CONTENTS_PLAYER_CLIP 0x10000U
#define CONTENTS_MONSTER_CLIP 0x20000U
#define CONTENTS_NOTHING (4U | 64U | 0x8000U | NG_CONTENTS_ORIGIN)
#define SURFACE_SKY 0x4U
#define SURFACE_NODRAW 0x80U
#define SURFACE_HINT 0x100U
#define SURFACE_SKIP 0x200U

/// Each outranks those before it, on a brush that has several.
typedef enum role {
    ROLE_BACKING, // solid but invisible, as caulk and NULL are
    ROLE_UNSEEN,  // most tools; mappers put these on the backs of real walls too
    ROLE_SKY,     // or another invisible barrier that may share a brush with a wall
    ROLE_WET,     // named like a liquid, in a game whose shaders we do not have
    ROLE_PLAIN,
    ROLE_LIQUID,
    ROLE_PLAYER_CLIP,
    ROLE_MONSTER_CLIP,
    ROLE_CLIP,
    ROLE_MARKER, // for the compiler or the game
} role;

typedef struct material {
    role role;
    uint32_t colour;
    bool is_known;
} material;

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

static role role_of_clip(ng_text name)
{
    if (NG_TEXT_ANY(ng_text_contains, name, "grenade", "missile", "moveable", "camera", "drone", "ik_"))
        return ROLE_MARKER; // these stop no body
    if (NG_TEXT_ANY(ng_text_contains, name, "mon", "npc", "bot"))
        return ROLE_MONSTER_CLIP;
    return ng_text_contains(name, "player") ? ROLE_PLAYER_CLIP : ROLE_CLIP;
}

static role role_of_tool(ng_text name)
{
    if (ng_text_contains(name, "clip"))
        return role_of_clip(name);
    if (NG_TEXT_ANY(ng_text_contains, name, "trig", "hint", "origin", "portal"))
        return ROLE_MARKER;
    if (NG_TEXT_ANY(ng_text_starts_with, name, "caulk", "toolsnodraw", "toolsblack", "nodrawsolid"))
        return ROLE_BACKING;
    if (NG_TEXT_ANY(ng_text_contains, name, "sky", "invisible", "collision", "blockbullets"))
        return ROLE_SKY;
    return NG_TEXT_ANY(ng_text_contains, name, "water", "lava", "slime") ? ROLE_WET : ROLE_UNSEEN;
}

/// Of the names that the compilers of Quake, Half-Life and Quake 2 know, in any folder.
static role role_of_reserved(ng_text name, bool has_folder)
{
    if (NG_TEXT_ANY(ng_text_is, name, "clip", "playerclip", "monsterclip", "clip_mon", "weapclip",
                    "botclip") ||
        NG_TEXT_ANY(ng_text_starts_with, name, "cliphull", "clipbevel"))
        return role_of_clip(name);
    if (NG_TEXT_ANY(ng_text_is, name, "trigger", "aaatrigger", "hint", "hintskip", "origin", "areaportal",
                    "contentempty", "boundingbox", "splitface", "noclip", "nullnoclip"))
        return ROLE_MARKER;
    if (NG_TEXT_ANY(ng_text_starts_with, name, "*", "!") || ng_text_is(name, "contentwater"))
        return ROLE_LIQUID;
    if (ng_text_is(name, "skip"))
        return has_folder ? ROLE_UNSEEN : ROLE_BACKING;
    if (NG_TEXT_ANY(ng_text_is, name, "null", "bevel", "bevelbrush", "bevelhint", "solidhint", "black_hidden",
                    "contentsolid", "caulk", "nodraw"))
        return ROLE_BACKING;
    if (NG_TEXT_ANY(ng_text_is, name, "waterskip", "slimeskip", "lavaskip"))
        return ROLE_UNSEEN;
    return ng_text_starts_with(name, "sky") || ng_text_is(name, "contentsky") ? ROLE_SKY : ROLE_PLAIN;
}

static role role_of_name(ng_text path)
{
    const ng_text name = take_last_part(&path);
    ng_text folder = take_last_part(&path);
    if (NG_TEXT_ANY(ng_text_is, folder, "common", "tools", "editor"))
        return role_of_tool(name);
    const role reserved = role_of_reserved(name, folder.length > 0);
    if (reserved != ROLE_PLAIN || folder.length == 0)
        return reserved;
    if (ng_text_contains(folder, "sky"))
        return ROLE_SKY;
    for (; folder.length > 0; folder = take_last_part(&path)) {
        if (ng_text_is(folder, "skies"))
            return ROLE_SKY;
        if (ng_text_is(folder, "liquids") && !ng_text_contains(name, "fog"))
            return ROLE_WET;
    }
    if (ng_text_contains(name, "fog"))
        return ROLE_UNSEEN;
    return NG_TEXT_ANY(ng_text_contains, name, "water", "lava", "slime") ? ROLE_WET : ROLE_PLAIN;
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
    if (materials->map->dialect >= NG_QUAKE_3 || named == ROLE_MARKER)
        return named;
    const uint32_t clips = face->contents & (CONTENTS_PLAYER_CLIP | CONTENTS_MONSTER_CLIP);
    if (clips == CONTENTS_PLAYER_CLIP || clips == CONTENTS_MONSTER_CLIP)
        return clips == CONTENTS_PLAYER_CLIP ? ROLE_PLAYER_CLIP : ROLE_MONSTER_CLIP;
    if (clips != 0)
        return ROLE_CLIP;
    if (named == ROLE_BACKING || named > ROLE_LIQUID)
        return named;
    if ((face->contents & CONTENTS_NOTHING) != 0 || (face->surface & SURFACE_HINT) != 0)
        return ROLE_MARKER;
    if ((face->contents & CONTENTS_LIQUID) != 0)
        return ROLE_LIQUID;
    if (named == ROLE_WET && (face->contents & CONTENTS_SOLID) != 0)
        return ROLE_PLAIN;
    if ((face->surface & SURFACE_SKIP) != 0)
        return ROLE_UNSEEN;
    if (materials->map->game == NG_GAME_QUAKE_3) // whose editors leave stray bits here
        return named;
    if ((face->surface & SURFACE_SKY) != 0)
        return ROLE_SKY;
    return named == ROLE_PLAIN && (face->surface & SURFACE_NODRAW) != 0 ? ROLE_BACKING : named;
}

bool ng_face_is_visible(ng_materials *materials, const ng_map_face *face)
{
    return role_of_face(materials, face) == ROLE_PLAIN;
}

bool ng_face_is_sky(ng_materials *materials, const ng_map_face *face)
{
    const bool has_flag = materials->map->game == NG_GAME_QUAKE_2 && (face->surface & SURFACE_SKY) != 0;
    return role_of_face(materials, face) == ROLE_SKY &&
           (has_flag || NG_TEXT_ANY(ng_text_contains, face->texture, "sky", "skies"));
}

bool ng_face_is_clip(ng_materials *materials, const ng_map_face *face)
{
    const role found = role_of_face(materials, face);
    return found >= ROLE_PLAYER_CLIP && found <= ROLE_CLIP;
}

ng_substance ng_faces_substance(ng_materials *materials, const ng_map_face *faces, size_t count)
{
    static const ng_substance substances[] = {[ROLE_BACKING] = NG_SUBSTANCE_SOLID,
                                              [ROLE_UNSEEN] = NG_SUBSTANCE_NOTHING,
                                              [ROLE_SKY] = NG_SUBSTANCE_CLIP,
                                              [ROLE_WET] = NG_SUBSTANCE_LIQUID,
                                              [ROLE_PLAIN] = NG_SUBSTANCE_SOLID,
                                              [ROLE_LIQUID] = NG_SUBSTANCE_LIQUID,
                                              [ROLE_PLAYER_CLIP] = NG_SUBSTANCE_PLAYER_CLIP,
                                              [ROLE_MONSTER_CLIP] = NG_SUBSTANCE_MONSTER_CLIP,
                                              [ROLE_CLIP] = NG_SUBSTANCE_CLIP,
                                              [ROLE_MARKER] = NG_SUBSTANCE_NOTHING};
    role highest = ROLE_BACKING;
    bool stops_players = false;
    for (size_t i = 0; i < count; i++) {
        const role next = role_of_face(materials, &faces[i]);
        highest = next > highest ? next : highest;
        stops_players = stops_players || next == ROLE_PLAYER_CLIP;
    }
    return highest == ROLE_MONSTER_CLIP && stops_players ? NG_SUBSTANCE_CLIP : substances[highest];
}

/// 0 if the key is missing or no number.
static int32_t whole_value(const ng_map *map, const ng_map_entity *entity, const char *key)
{
    double value = 0;
    ng_map_numbers(map, entity, key, &value, 1);
    return (int32_t)ng_clamp(value, INT32_MIN, INT32_MAX);
}

/// In Half-Life and Source. Quake's doors have the same bit for the gold key.
static bool has_passable_flag(const ng_map *map, const ng_map_entity *entity, ng_text class_name)
{
    static const struct {
        const char *class_name;
        uint32_t flag;
    } flags[] = {{"func_door", 8},      {"func_door_rotating", 8}, {"momentary_door", 8},
                 {"func_train", 8},     {"func_tracktrain", 8},    {"func_pendulum", 8},
                 {"func_rotating", 64}, {"func_conveyor", 2},      {"func_rot_button", 1}};
    for (size_t i = 0; i < NG_COUNT(flags) && (map->game == NG_GAME_HALF_LIFE || map->game == NG_GAME_SOURCE);
         i++)
        if (ng_text_is(class_name, flags[i].class_name))
            return ((uint32_t)whole_value(map, entity, "spawnflags") & flags[i].flag) != 0;
    return false;
}

static bool is_switched_off(const ng_map *map, const ng_map_entity *entity, ng_text class_name)
{
    if (ng_text_is(class_name, "worldspawn"))
        return false;
    if (has_passable_flag(map, entity, class_name))
        return true;
    if (map->dialect == NG_VMF)
        return ng_text_is(class_name, "func_brush") && whole_value(map, entity, "solidity") == 1;
    return ng_text_is(ng_map_value(map, entity, "solid"), "0") ||
           whole_value(map, entity, "zhlt_noclip") != 0;
}

ng_substance ng_entity_substance(const ng_map *map, const ng_map_entity *entity)
{
    const ng_text name = ng_map_value(map, entity, "classname");
    if (entity->is_omitted)
        return NG_SUBSTANCE_NOTHING;
    if (NG_TEXT_ANY(ng_text_starts_with, name, "func_water", "func_liquid"))
        return NG_SUBSTANCE_LIQUID;
    // A Half-Life door's skin is its contents: -3 to -5 are water, slime and lava.
    const int32_t skin = ng_text_starts_with(name, "func_door") ? whole_value(map, entity, "skin") : 0;
    if (skin < 0 && skin != -2)
        return skin <= -3 && skin >= -5 ? NG_SUBSTANCE_LIQUID : NG_SUBSTANCE_NOTHING;
    if (ng_text_is(name, "func_monsterclip"))
        return NG_SUBSTANCE_MONSTER_CLIP;
    if (ng_text_is(name, "func_playerclip"))
        return NG_SUBSTANCE_PLAYER_CLIP;
    if (NG_TEXT_ANY(ng_text_is, name, "func_clip", "func_clipmodel"))
        return NG_SUBSTANCE_CLIP;
    const bool is_intangible = NG_TEXT_ANY(
        ng_text_starts_with, name, "trigger_", "func_illusionary", "func_detail_illusionary",
        "func_areaportal", "func_ladder", "func_occluder", "func_viscluster", "func_dust",
        "func_precipitation", "func_smokevolume", "func_clip", "func_buyzone", "func_bomb_target",
        "func_hostage_rescue", "func_escapezone", "func_vip_safetyzone", "func_friction", "func_mortar_field",
        "func_tankcontrols", "func_traincontrols", "game_zone_player", "env_bubbles");
    return is_intangible || is_switched_off(map, entity, name) ? NG_SUBSTANCE_NOTHING : NG_SUBSTANCE_SOLID;
}

ng_substance ng_substance_within(ng_substance of_entity, ng_substance of_faces)
{
    if (of_entity == NG_SUBSTANCE_SOLID)
        return of_faces;
    // An entity that is a clip is one whatever it is painted with.
    return of_entity == NG_SUBSTANCE_LIQUID && of_faces > NG_SUBSTANCE_LIQUID ? NG_SUBSTANCE_NOTHING
                                                                              : of_entity;
}
