#include "shared/map/parse/parse.h"

#include "shared/map/parse/game.h"
#include "shared/map/parse/omitted_layers.h"
#include "shared/map/parse/parsers.h"

/// A VMF starts with a block's name, and a .map with a block or its version.
static bool is_vmf(ng_lexer lexer)
{
    const ng_token first = ng_lexer_take(&lexer);
    return first.type == NG_TOKEN_WORD && ng_lexer_peek(&lexer) == '{';
}

static bool parse(ng_map *map, ng_text bytes, ng_error *error)
{
    map->encoding = ng_encoding_of(bytes);
    if (!ng_text_from_file(map->path, bytes, &map->decoded, &map->text, error))
        return false;
    ng_lexer lexer = ng_lexer_make(map->text, map->path, error);
    if (!(is_vmf(lexer) ? ng_parse_vmf : ng_parse_quake)(map, &lexer))
        return false;
    if (map->entities.count == 0)
        return map->is_fragment || ng_fail_at(error, map->path, 1, "the map is empty: it has no entities");
    map->game = ng_map_guess_game(map);
    ng_map_mark_omitted_layers(map);
    return true;
}

bool ng_map_parse(ng_map *map, const char *path, ng_text bytes, ng_error *error)
{
    *map = (ng_map){.path = path};
    return parse(map, bytes, error);
}

bool ng_map_parse_fragment(ng_map *map, const char *path, ng_text bytes, ng_error *error)
{
    *map = (ng_map){.path = path, .is_fragment = true};
    return parse(map, bytes, error);
}
