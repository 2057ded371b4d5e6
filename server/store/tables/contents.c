#include "server/store/tables/contents.h"

void ng_saved_histories_free(ng_saved_histories *histories)
{
    free(histories->players.items);
    free(histories->changes.items);
}

void ng_bans_copy(ng_bans *to, const ng_bans *from)
{
    to->count = 0;
    NG_EACH (const ng_ban, ban, *from)
        NG_PUSH(*to, *ban);
}

uint64_t ng_prop_list_hash(const ng_level *level, const ng_prop_list *props)
{
    uint64_t hash = 0;
    NG_EACH (const ng_prop, prop, *props)
        hash += ng_prop_hash(level, prop);
    return hash;
}

ng_contents ng_contents_of_level(const ng_level *level)
{
    ng_contents contents = {0};
    NG_EACH (const ng_initial_prop, initial_prop, level->initial_props)
        NG_PUSH(contents.props,
                ng_prop_from_initial(*initial_prop, (ng_id){0, ++contents.counters.host_serial}));
    return contents;
}

void ng_contents_free(ng_contents *contents)
{
    free(contents->props.items);
    free(contents->members.items);
    free(contents->bans.items);
    ng_saved_histories_free(&contents->histories);
    *contents = (ng_contents){0};
}
