#include "server/map_file.h"

#include "shared/map/parse/parse.h"
#include "shared/os/file.h"
#include "shared/os/file_watch.h"

#include <string.h>

static bool has_worldspawn(const ng_map *map)
{
    NG_EACH (const ng_map_entity, entity, map->entities)
        if (ng_text_is(ng_keys_value(ng_map_keys(map, entity), "classname"), "worldspawn"))
            return true;
    return false;
}

static ng_text after_entities(const ng_map *map)
{
    if (map->entities.count == 0)
        return (ng_text){0};
    const ng_text body = ng_text_body(map->text);
    const ng_text last = map->entities.items[map->entities.count - 1].text;
    return ng_text_trim(ng_text_skip(body, (size_t)(last.start + last.length - body.start)));
}

static bool is_start_of(const ng_map *map, const ng_map *known)
{
    const ng_text part = ng_text_trim(ng_text_body(map->text));
    const ng_text whole = ng_text_trim(ng_text_body(known->text));
    return part.length < whole.length && memcmp(part.start, whole.start, part.length) == 0;
}

/// Why it looks cut off; NULL if it does not. One that is cut just before its last entity cannot be told from
/// one in which that has been deleted.
static const char *find_sign_of_cut(const ng_map *map, const ng_map *known)
{
    const ng_text rest = after_entities(map);
    if (!has_worldspawn(map) && has_worldspawn(known))
        return "it has no worldspawn";
    if (map->dialect == NG_VMF && known->dialect == NG_VMF && rest.length == 0 &&
        after_entities(known).length > 0)
        return "it lacks the blocks that follow the entities";
    if (ng_text_starts_with(rest, "// entity") && after_entities(known).length == 0)
        return "it ends with the comment before an entity";
    if (is_start_of(map, known) && known->entities.count > map->entities.count + (rest.length == 0))
        return "it is only the start of the map as it was";
    return NULL;
}

static ng_map_state check_text(const char *path, ng_text bytes, const ng_level *level, ng_error *error)
{
    if (bytes.length == level->source.count && memcmp(bytes.start, level->source.items, bytes.length) == 0)
        return NG_MAP_UNCHANGED;
    ng_map map = {0};
    ng_map known = {0};
    ng_map_state state = NG_MAP_BROKEN;
    if (ng_map_parse(&map, path, bytes, error) &&
        ng_map_parse(&known, "", ng_buffer_text(&level->source), error)) {
        const char *sign = find_sign_of_cut(&map, &known);
        state = sign != NULL ? NG_MAP_SUSPECT : NG_MAP_WHOLE;
        if (sign != NULL)
            ng_fail(error, "%s looks cut off: %s", path, sign);
    }
    ng_map_free(&map);
    ng_map_free(&known);
    return state;
}

ng_map_state ng_map_file_read(const char *path, const ng_level *known, ng_buffer *bytes, ng_error *error)
{
    const uint64_t stamp = ng_file_version(path);
    if (stamp == 0 && ng_file_exists(path)) { // a pipe could keep the server waiting for ever
        ng_fail(error, "%s is not a plain file", path);
        return NG_MAP_BROKEN;
    }
    if (!ng_file_read(path, bytes, error))
        return NG_MAP_BROKEN;
    const bool is_changing = ng_file_is_open_for_writing(path) || ng_file_version(path) != stamp;
    const ng_map_state state = check_text(path, ng_buffer_text(bytes), known, error);
    if (!is_changing)
        return state;
    ng_fail(error, "%s is still being written", path);
    return state == NG_MAP_BROKEN ? state : NG_MAP_SUSPECT;
}
