#include "shared/library/session/host_game.h"

#include "shared/base/hash.h"
#include "shared/math/problem.h"

static ng_problem game_problem(const ng_session_game *game)
{
    if (game == NULL)
        return ng_missing("desc.game");
    double unit = game->unit;
    const ng_dvec up = game->up;
    if (game->kinds == NULL)
        return ng_missing("game.kinds");
    if (game->kind_count == 0 || game->kind_count > NG_MAX_KINDS)
        return ng_out_of_range("game.kind_count", "must be from 1 to 65,535");
    if (game->name != NULL && game->name[0] != '\0' && !ng_is_host_name(game->name))
        return ng_out_of_range("game.name", "must be at most 63 bytes of UTF-8");
    if (!ng_unit_resolve(&unit))
        return ng_out_of_range("game.unit", NG_RULE_UNIT);
    if (!ng_is_within(up, DBL_MAX) || (up.x != 0) + (up.y != 0) + (up.z != 0) > 1)
        return ng_out_of_range("game.up", "must lie along an axis");
    if (game->scenery.overlap == NULL && (game->scenery.trace != NULL || game->scenery.world != NULL))
        return ng_missing("game.scenery.overlap");
    if (!ng_is_zeroed(game->reserved, sizeof(game->reserved)))
        return ng_out_of_range("game.reserved", NG_RULE_ZERO);
    return NG_NO_PROBLEM;
}

/// For a name, or for a kind, which starts with its name.
static int compare_kind_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

static ng_result take_kinds(ng_host_game *game, const ng_session_game *given, ng_session_error *error)
{
    for (size_t i = 0; i < given->kind_count; i++) {
        NG_PUSH(game->kinds, (ng_host_kind){.index = i, .fields.space = game->scenery.space});
        const ng_result result = ng_host_kind_init(&game->kinds.items[i], &given->kinds[i], error);
        if (result != NG_OK)
            return result;
    }
    NG_SORT(game->kinds, compare_kind_names);
    NG_EACH (const ng_host_kind, kind, game->kinds) {
        if (kind > game->kinds.items && compare_kind_names(kind - 1, kind) == 0)
            return ng_session_fail(error, NG_ERROR_RANGE, "two kinds are named '%s'", kind->name.text);
        game->kinds_digest = ng_hash_text(game->kinds_digest, kind->name.text);
        for (size_t i = 0; i < NG_ASPECT_COUNT; i++)
            game->kinds_digest = ng_hash(game->kinds_digest, kind->digests[i]);
    }
    return NG_OK;
}

ng_result ng_host_game_create(const ng_session_game *given, ng_host_game **game, ng_session_error *error)
{
    ng_result result = ng_session_report(error, game_problem(given));
    if (result != NG_OK)
        return result;
    ng_host_game *made = ng_alloc(1, sizeof(*made));
    *made =
        (ng_host_game){ng_name_from(ng_text_of(given->name != NULL ? given->name : "")),
                       {ng_host_space_make(given->unit != 0 ? given->unit : 1, given->up), given->scenery},
                       .host = {&made->scenery, ng_host_scenery_trace, .overlap = ng_host_scenery_overlap}};
    result = take_kinds(made, given, error);
    if (result == NG_OK)
        *game = made;
    else
        ng_host_game_destroy(made);
    return result;
}

void ng_host_game_destroy(ng_host_game *game)
{
    if (game == NULL)
        return;
    NG_EACH (ng_host_kind, kind, game->kinds)
        ng_host_kind_free(kind);
    ng_free(game->kinds.items);
    ng_free(game);
}

ng_level *ng_host_game_level(const ng_host_game *game)
{
    ng_level *level = ng_level_create();
    level->host = &game->host;
    NG_EACH (const ng_host_kind, own, game->kinds) {
        ng_kind *kind = ng_level_add_kind(level, own->name);
        kind->freedom = own->freedom;
        kind->fields = &own->fields;
        NG_EACH (ng_hull *const, hull, own->hulls)
            ng_kind_add_hull(kind, ng_hull_copy(*hull));
    }
    ng_level_index_brushes(level);
    return level;
}

int32_t ng_host_game_find_kind(const ng_host_game *game, const char *name)
{
    const ng_host_kind *kind =
        bsearch(name, game->kinds.items, game->kinds.count, sizeof(ng_host_kind), compare_kind_names);
    return kind != NULL ? (int32_t)(kind - game->kinds.items) : NG_NO_KIND;
}

ng_result ng_host_game_take_kind(const ng_host_game *game, const char *name, int32_t *kind,
                                 ng_session_error *error)
{
    if (name == NULL)
        return ng_session_report(error, ng_missing("kind"));
    *kind = ng_host_game_find_kind(game, name);
    return *kind != NG_NO_KIND ? NG_OK
                               : ng_session_fail(error, NG_ERROR_NOT_FOUND, "the game has no kind named '%s'",
                                                 ng_text_excerpt(ng_text_of(name)).text);
}

uint32_t ng_host_game_up(const ng_host_game *game)
{
    const ng_host_space *space = &game->scenery.space;
    const int axis = ng_host_axis(space, 2);
    return (uint32_t)(2 * axis + (space->axes.axis[2].axis[axis] < 0));
}
