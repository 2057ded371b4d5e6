#include "server/store/tables/contents.h"

#include "shared/base/hash.h"
#include "shared/sim/world/prop_fields.h"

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

uint64_t ng_bans_hash(const ng_bans *bans)
{
    uint64_t hash = 0;
    NG_EACH (const ng_ban, ban, *bans)
        hash += ng_hash_bytes(ban->host, ban->token.bytes, NG_KEY_SIZE);
    return hash;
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
    NG_EACH (const ng_prop, prop, level->initial_props) {
        NG_PUSH(contents.props, *prop);
        ng_blobs_keep_prop(&contents.blobs, &level->initial_data, prop);
    }
    contents.counters.host_serial = (uint32_t)level->initial_props.count;
    return contents;
}

void ng_contents_free(ng_contents *contents)
{
    free(contents->props.items);
    free(contents->members.items);
    free(contents->bans.items);
    ng_saved_histories_free(&contents->histories);
    ng_blobs_free(&contents->blobs);
    *contents = (ng_contents){0};
}

void ng_blobs_keep(ng_blobs *blobs, const ng_blobs *from, ng_blob_id id)
{
    const ng_blob old = ng_blobs_get(blobs, id);
    if (id == 0 || ng_blob_equal(old, ng_blobs_get(from, id)))
        return;
    if (old.size > 0)
        ng_blobs_release(blobs, id);
    ng_blobs_copy(blobs, from, id);
}

void ng_blobs_keep_prop(ng_blobs *blobs, const ng_blobs *from, const ng_prop *prop)
{
    NG_EACH_PROP_FIELD (field)
        if (field->type == NG_FIELD_BLOB && ng_prop_get(prop, field) != 0)
            ng_blobs_keep(blobs, from, (ng_blob_id)ng_prop_get(prop, field));
}
