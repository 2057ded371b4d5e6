#include "shared/map/blank_map.h"

#include "shared/map/parse/parse.h"

#include <inttypes.h>
#include <string.h>

#define MARK "Started in netgizmo as "
#define MARK_LENGTH (sizeof(MARK) - 1 + 16)

// In bytes.
#define FARTHEST_MARK 1024
#define LARGEST_BLANK_MAP (128 << 10)

#define VALVE_220 "\"mapversion\" \"220\"\n"

// The headers of the first four are TrenchBroom's.
const ng_blank_map ng_blank_maps[NG_BLANK_MAP_COUNT] = {
    {"quake", "Quake", ".map", NG_GAME_QUAKE, true, "// Game: Quake\n// Format: Valve\n", VALVE_220},
    {"half-life", "Half-Life", ".map", NG_GAME_HALF_LIFE, true, "// Game: Half-Life\n// Format: Valve\n",
     VALVE_220},
    {"quake2", "Quake 2", ".map", NG_GAME_QUAKE_2, false, "// Game: Quake 2\n// Format: Quake2\n", ""},
    {"quake3", "Quake 3", ".map", NG_GAME_QUAKE_3, false, "// Game: Quake 3\n// Format: Quake3 (legacy)\n",
     ""},
    {"doom3", "Doom 3", ".map", NG_GAME_DOOM_3, false, "Version 2\n", ""},
    {"source", "Source (VMF)", ".vmf", NG_GAME_SOURCE, false,
     "versioninfo\n{\n\t\"editorversion\" \"400\"\n\t\"mapversion\" \"1\"\n\t\"formatversion\" "
     "\"100\"\n\t\"prefab\" \"0\"\n}\n",
     "\t\"mapversion\" \"1\"\n\t\"skyname\" \"sky_day01_01\"\n"},
};

const ng_blank_map *ng_blank_map_choose(const char *name, const char *path, ng_error *error)
{
    for (const ng_blank_map *blank = ng_blank_maps; blank < ng_blank_maps + NG_BLANK_MAP_COUNT; blank++) {
        const bool is_named = name != NULL && ng_text_is(ng_text_of(name), blank->name);
        if ((is_named || name == NULL) && ng_text_ends_with(ng_text_of(path), blank->ending))
            return blank;
        if (is_named) {
            ng_fail(error, "%s: the name of a map for %s must end in %s", path, blank->title, blank->ending);
            return NULL;
        }
    }
    if (name == NULL)
        ng_fail(error, "%s: the name of a new map must end in .map or .vmf", path);
    else
        ng_fail(error, "a new map is for " NG_BLANK_MAP_NAMES ", not '%s'",
                ng_text_excerpt(ng_text_of(name)).text);
    return NULL;
}

void ng_blank_map_write(const ng_blank_map *blank, uint64_t number, ng_text wads, ng_buffer *out)
{
    ng_buffer_print(out,
                    blank->game == NG_GAME_SOURCE
                        ? "%sworld\n{\n\t\"id\" \"1\"\n\t\"classname\" \"worldspawn\"\n\t\"comment\" \"" MARK
                          "%016" PRIx64 "\"\n%s"
                        : "%s// " MARK "%016" PRIx64 "\n// entity 0\n{\n\"classname\" \"worldspawn\"\n%s",
                    blank->header, number, blank->keys);
    if (wads.length > 0)
        ng_buffer_print(out, "\"wad\" \"%.*s\"\n", (int)wads.length, wads.start);
    ng_buffer_add(out, ng_text_of("}\n"));
}

ng_text ng_blank_map_find_mark(ng_text source)
{
    for (size_t at = 0; at < FARTHEST_MARK && at + MARK_LENGTH <= source.length; at++)
        if (memcmp(source.start + at, MARK, strlen(MARK)) == 0)
            return (ng_text){source.start + at, MARK_LENGTH};
    return ng_text_of("");
}

bool ng_is_blank_map(ng_text source)
{
    if (source.length > LARGEST_BLANK_MAP)
        return false;
    ng_map map;
    ng_error unused;
    const bool is_blank = ng_map_parse(&map, "", source, &unused) && map.entities.count == 1 &&
                          map.brushes.count + map.patches.count == 0 &&
                          ng_text_is(ng_map_value(&map, map.entities.items, "classname"), "worldspawn");
    ng_map_free(&map);
    return is_blank;
}
