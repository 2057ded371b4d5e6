#include "shared/sim/keys/key_roles.h"

#include "shared/base/hash.h"

#include <string.h>

typedef enum game_family {
    QUAKE = 1, // and all else before Doom 3, Half-Life included
    DOOM_3 = 2,
    SOURCE = 4,
} game_family;

typedef struct known_key {
    unsigned families;
    ng_key_role role;
    const char *keys, *classes; // patterns
} known_key;

/// These hold whatever type a definition gives them, which is often just "string".
static const known_key certain_keys[] = {
    {QUAKE | DOOM_3 | SOURCE, NG_ROLE_NONE, "classname", "*"},
    {QUAKE | DOOM_3 | SOURCE, NG_ROLE_ORIGIN, "origin", "*"},
    {QUAKE | DOOM_3 | SOURCE, NG_ROLE_ANGLES, "angle angles", "*"},
    {QUAKE, NG_ROLE_YAW_FIRST, "mangle _project_mangle", "light*"},
    {QUAKE, NG_ROLE_ANGLES, "mangle _external_map_angle _external_map_angles", "*"},
    {QUAKE, NG_ROLE_TEAM, "team", "item_* weapon_* ammo_* holdable_*"},
    {DOOM_3, NG_ROLE_NAME, "name", "*"},
    {DOOM_3, NG_ROLE_VECTORS, "rotation light_rotation", "*"},
    {DOOM_3, NG_ROLE_POINTS, "light_origin", "*"},
    {DOOM_3, NG_ROLE_CURVE, "curve_*", "*"},
    {SOURCE, NG_ROLE_PITCH, "pitch", "light* env_sun"},
    {SOURCE, NG_ROLE_SIDES, "sides", "*"},
    {SOURCE, NG_ROLE_OWN_NODE, "nodeid", "*"},
    {SOURCE, NG_ROLE_NONE, "id punchangle", "*"}, // the last is relative to the player's view
    {SOURCE, NG_ROLE_VECTORS, "BasisU BasisV BasisNormal", "*"},
    {SOURCE, NG_ROLE_POINTS, "BasisOrigin", "*"},
    {SOURCE, NG_ROLE_POINTS, "point0 point1", "func_useableladder func_ladder*"},
};

/// Each may have digits after it, as "target2" does.
static const known_key numbered_keys[] = {
    {QUAKE | SOURCE, NG_ROLE_NAME, "targetname", "*"},
    {QUAKE | DOOM_3 | SOURCE, NG_ROLE_TARGET, "*target", "*"},
    {QUAKE | SOURCE, NG_ROLE_TARGET,
     "master parentname altpath moveto laserentity LightningStart LightningEnd m_iszEntity m_iszNextScript",
     "*"},
    {QUAKE, NG_ROLE_TARGET, "message netname", "path_corner path_track"},
};

static const char manager_settings[] = "spawnflags wait master target _tb_* _netgizmo_*";

/// These hold unless a definition gives another type.
static const known_key likely_keys[] = {
    {QUAKE, NG_ROLE_VECTORS, "movedir", "*"},
    {DOOM_3, NG_ROLE_ANGLES, "movedir", "*"},
    {SOURCE, NG_ROLE_ANGLES, "movedir pushdir gibdir gibangles spraydir ajarangles PostSpawnDirection", "*"},
    {SOURCE, NG_ROLE_POINTS, "hingeaxis axis slideaxis position2 attachpoint springaxis", "*"},
    {SOURCE, NG_ROLE_NODE, "StartNode EndNode TargetNode", "*"},
    {DOOM_3 | SOURCE, NG_ROLE_NONE,
     "_* *model *material *texture *anim *sound skin message text comments globalname soundscape team call "
     "location s_shader snd_* def_* editor_* inv_* gui*",
     "*"},
    {DOOM_3 | SOURCE, NG_ROLE_MAYBE_TARGET, "*", "*"},
};

static bool matches(ng_text text, ng_text pattern)
{
    const bool is_ending = pattern.start[0] == '*';
    const bool is_start = !is_ending && pattern.start[pattern.length - 1] == '*';
    const ng_text fixed = {pattern.start + is_ending, pattern.length - (is_ending || is_start)};
    if (text.length < fixed.length || (!is_ending && !is_start && text.length != fixed.length))
        return false;
    const ng_text part = {text.start + (is_ending ? text.length - fixed.length : 0), fixed.length};
    return ng_is_same_key_name(part, fixed);
}

bool ng_matches_any(ng_text text, const char *patterns)
{
    for (size_t length = 0; *patterns != '\0'; patterns += length + (patterns[length] == ' ')) {
        length = strcspn(patterns, " ");
        if (matches(text, (ng_text){patterns, length}))
            return true;
    }
    return false;
}

static game_family family_of(ng_game game)
{
    if (game == NG_GAME_SOURCE)
        return SOURCE;
    return game == NG_GAME_DOOM_3 ? DOOM_3 : QUAKE;
}

static const known_key *find_known(const known_key *table, size_t count, ng_game game, const ng_kind *kind,
                                   ng_text key)
{
    for (const known_key *row = table; row < table + count; row++)
        if ((row->families & family_of(game)) != 0 && ng_matches_any(key, row->keys) &&
            ng_class_matches(kind, row->classes))
            return row;
    return NULL;
}

static ng_text without_number(ng_text key)
{
    while (key.length > 0 && key.start[key.length - 1] >= '0' && key.start[key.length - 1] <= '9')
        key.length--;
    return key;
}

ng_text ng_name_stem(ng_text name)
{
    const size_t length = without_number(name).length;
    const bool has_suffix = length > 1 && length < name.length && name.start[length - 1] == '_';
    return (ng_text){name.start, has_suffix ? length - 1 : name.length};
}

const ng_class_key *ng_kind_find_key(const ng_kind *kind, ng_text name)
{
    NG_EACH (const ng_class_key, key, kind->keys)
        if (ng_text_is(name, key->name.text))
            return key;
    return NULL;
}

ng_key_role ng_key_role_of(ng_game game, const ng_kind *kind, ng_text key)
{
    static const ng_key_role roles[NG_KEY_TYPE_COUNT] = {[NG_KEY_ANGLES] = NG_ROLE_ANGLES,
                                                         [NG_KEY_POINTS] = NG_ROLE_POINTS,
                                                         [NG_KEY_NAME] = NG_ROLE_NAME,
                                                         [NG_KEY_TARGET] = NG_ROLE_TARGET,
                                                         [NG_KEY_NODE] = NG_ROLE_NODE};
    const known_key *known = find_known(certain_keys, NG_COUNT(certain_keys), game, kind, key);
    if (known != NULL)
        return known->role;
    known = find_known(numbered_keys, NG_COUNT(numbered_keys), game, kind, without_number(key));
    if ((known == NULL || known->role != NG_ROLE_NAME) && family_of(game) == QUAKE &&
        ng_class_matches(kind, "multi_manager") && !ng_matches_any(key, manager_settings))
        return NG_ROLE_TARGET_AS_KEY;
    if (known != NULL)
        return known->role;
    const ng_class_key *declared = ng_kind_find_key(kind, key);
    // Only Source's definitions have types for all of these, so only there does a plain type rule them out.
    if (declared != NULL && (declared->type != NG_KEY_OTHER || game == NG_GAME_SOURCE))
        return roles[declared->type];
    known = find_known(likely_keys, NG_COUNT(likely_keys), game, kind, key);
    return known != NULL ? known->role : NG_ROLE_NONE;
}

uint64_t ng_unique_name_hash(ng_game game, ng_text name)
{
    name = ng_text_trim(name);
    if (game != NG_GAME_SOURCE || name.length == 0)
        return ng_text_hash(name);
    const bool is_negative = name.start[0] == '-';
    uint32_t number = 0;
    for (size_t i = is_negative || name.start[0] == '+';
         i < name.length && name.start[i] >= '0' && name.start[i] <= '9'; i++)
        number = number * 10 + (uint32_t)(name.start[i] - '0');
    return ng_hash(1, is_negative ? 0U - number : number);
}
