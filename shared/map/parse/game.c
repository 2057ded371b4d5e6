#include "shared/map/parse/game.h"

#include <string.h>

/// The comments before the first entity.
static ng_text header_of(const ng_map *map)
{
    return (ng_text){map->text.start, (size_t)(map->entities.items[0].text.start - map->text.start)};
}

/// Editors name the game there.
static bool read_header(const ng_map *map, ng_game *game)
{
    static const struct {
        const char *name;
        ng_game game;
    } names[] = {
        {"Half-Life", NG_GAME_HALF_LIFE}, {"Hexen", NG_GAME_HEXEN_2},         {"Quake 2", NG_GAME_QUAKE_2},
        {"Heretic", NG_GAME_QUAKE_2},     {"Daikatana", NG_GAME_QUAKE_2},     {"Kingpin", NG_GAME_QUAKE_2},
        {"Soldier of", NG_GAME_QUAKE_2},  {"Digital Paint", NG_GAME_QUAKE_2}, {"Quake 3", NG_GAME_QUAKE_3},
        {"Quake III", NG_GAME_QUAKE_3},   {"Quake Live", NG_GAME_QUAKE_3},    {"Quake II", NG_GAME_QUAKE_2},
        {"Quake", NG_GAME_QUAKE}};
    for (ng_text rest = header_of(map); rest.length > 0; rest = ng_text_skip(rest, 1)) {
        if (!ng_text_starts_with(rest, "game: ") && !ng_text_starts_with(rest, "game "))
            continue;
        for (size_t i = 0; i < NG_COUNT(names); i++) {
            *game = names[i].game;
            if (ng_text_starts_with(ng_text_skip(rest, strlen("game ") + (rest.start[4] == ':')),
                                    names[i].name))
                return true;
        }
    }
    return false;
}

void ng_map_read_declared_syntax(ng_map *map)
{
    ng_game game = NG_GAME_QUAKE;
    const bool is_named = read_header(map, &game);
    const ng_text header = header_of(map);
    map->has_axes = NG_TEXT_ANY(ng_text_contains, header, "Format: Valve", "(Valve)") ||
                    ng_text_is(ng_map_value(map, map->entities.items, "mapversion"), "220") ||
                    (is_named && game == NG_GAME_HALF_LIFE && !ng_text_contains(header, "Format: Standard"));
    map->has_flags = NG_TEXT_ANY(ng_text_contains, header, "Format: Quake2", "Format: Quake3") ||
                     (is_named && (game == NG_GAME_QUAKE_2 || game == NG_GAME_QUAKE_3));
}

/// What the faces and keys show. The numbers count faces.
typedef struct signs {
    size_t in_folders, at_half_scale, with_sixth_number;
    size_t of_quake_2, of_quake_3;
    bool has_wads, has_monsters, has_half_life_wads, has_half_life_names;
} signs;

/// Quake 2's textures are in folders named for an episode and a unit, such as "e1u2/".
static bool is_in_unit_folder(ng_text texture)
{
    return texture.length > 5 && ng_text_starts_with(texture, "e") &&
           ng_text_starts_with(ng_text_skip(texture, 2), "u") && texture.start[4] == '/';
}

static void note_face(signs *s, const ng_map_face *face)
{
    const ng_text name = face->texture;
    s->in_folders += memchr(name.start, '/', name.length) != NULL;
    s->at_half_scale += face->is_half_scale;
    s->with_sixth_number += face->trailing_numbers == 1;
    s->of_quake_2 += is_in_unit_folder(name);
    s->of_quake_3 +=
        NG_TEXT_ANY(ng_text_starts_with, name, "common/", "skies/", "base_wall/", "base_floor/", "gothic_");
    if (NG_TEXT_ANY(ng_text_starts_with, name, "aaatrigger", "cliphull", "contentwater", "contentempty", "!"))
        s->has_half_life_names = true;
}

static void note_key(signs *s, const ng_map_key *key)
{
    const bool is_wad = ng_text_is(key->name, "wad");
    const bool is_class = ng_text_is(key->name, "classname");
    s->has_wads = s->has_wads || is_wad;
    s->has_monsters = s->has_monsters || (is_class && ng_text_starts_with(key->value, "monster_"));
    if (is_wad && NG_TEXT_ANY(ng_text_contains, key->value, "halflife", "half-life", "hlt.wad", "cstrike",
                              "xeno.wad", "valve/", "valve\\"))
        s->has_half_life_wads = true;
    if (NG_TEXT_ANY(ng_text_starts_with, key->name, "zhlt_", "MaxRange", "rendermode", "renderamt") ||
        (is_class && NG_TEXT_ANY(ng_text_is, key->value, "light_environment", "light_spot", "multi_manager",
                                 "ambient_generic", "env_sprite", "func_buyzone", "func_door_rotating",
                                 "func_water", "item_suit", "weapon_crowbar", "monster_scientist")))
        s->has_half_life_names = true;
}

static ng_game quake_2_or_3(const ng_map *map, const signs *s)
{
    if (map->dialect >= NG_QUAKE_3 || s->of_quake_3 > s->of_quake_2)
        return NG_GAME_QUAKE_3;
    const bool is_quake_2 = s->of_quake_2 > 0 || s->has_monsters || 2 * s->at_half_scale <= map->faces.count;
    return is_quake_2 ? NG_GAME_QUAKE_2 : NG_GAME_QUAKE_3;
}

ng_game ng_map_guess_game(const ng_map *map)
{
    if (map->dialect >= NG_DOOM_3)
        return map->dialect == NG_VMF ? NG_GAME_SOURCE : NG_GAME_DOOM_3;
    ng_game named = NG_GAME_QUAKE;
    if (read_header(map, &named))
        return named;
    signs s = {0};
    NG_EACH (const ng_map_key, key, map->keys)
        note_key(&s, key);
    NG_EACH (const ng_map_face, face, map->faces)
        note_face(&s, face);
    // A map for Quake may have the later syntaxes, since ericw-tools reads them.
    const bool uses_wads = s.has_wads && s.in_folders == 0;
    const bool is_later = map->dialect >= NG_QUAKE_2 || (s.in_folders > 0 && s.of_quake_2 + s.of_quake_3 > 0);
    if (is_later && !uses_wads)
        return quake_2_or_3(map, &s);
    if (s.with_sixth_number > 0)
        return NG_GAME_HEXEN_2;
    // Quake's mods borrow its names, but Half-Life's editors always write texture axes.
    return s.has_half_life_wads || (s.has_half_life_names && map->has_axes) ? NG_GAME_HALF_LIFE
                                                                            : NG_GAME_QUAKE;
}
