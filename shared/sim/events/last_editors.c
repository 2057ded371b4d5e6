#include "shared/sim/events/last_editors.h"

#include "shared/base/byte_order.h"

typedef void editors_rule(uint32_t editors[2], uint32_t player);

static void note(uint32_t editors[2], uint32_t player)
{
    if (editors[0] == player)
        return;
    editors[1] = editors[0];
    editors[0] = player;
}

static void blame(uint32_t editors[2], uint32_t player)
{
    if (editors[0] == player)
        editors[1] = player;
}

static void read_editors(ng_text value, uint32_t editors[2])
{
    uint32_t stored[2] = {NG_UNKNOWN_EDITOR, NG_UNKNOWN_EDITOR};
    if (value.length == sizeof(stored))
        memcpy(stored, value.start, sizeof(stored));
    editors[0] = ng_little_endian_32(stored[0]);
    editors[1] = ng_little_endian_32(stored[1]);
}

/// Returns a new reference to `old` with the rule applied to each part that the change touches. If that would
/// be too large, the editors of the other parts are forgotten.
static ng_blob_id update_parts(ng_blobs *blobs, ng_blob_id old, const ng_change *change, editors_rule *rule,
                               uint32_t player)
{
    ng_bytes diff = {0};
    ng_bytes patch = {0};
    ng_blob touched = ng_blob_diff(ng_blobs_get(blobs, change->before.data),
                                   ng_blobs_get(blobs, change->after.data), &diff);
    ng_blob known = ng_blobs_get(blobs, old);
    for (ng_blob_part part; ng_blob_next(&touched, &part);) {
        uint32_t editors[2];
        read_editors(ng_blob_seek(&known, part.name), editors);
        rule(editors, player);
        const uint32_t stored[2] = {ng_little_endian_32(editors[0]), ng_little_endian_32(editors[1])};
        ng_blob_append(&patch, (ng_blob_part){part.name, {(const char *)stored, sizeof(stored)}});
    }
    ng_blob_id updated = old;
    if (!ng_blobs_patch(blobs, &updated, ng_blob_of(&patch)) &&
        !ng_blobs_add(blobs, ng_blob_of(&patch), &updated))
        updated = 0;
    ng_free(diff.items);
    ng_free(patch.items);
    return updated;
}

static void update(ng_world *world, const ng_undo_step *step, editors_rule *rule, uint32_t player)
{
    for (const ng_change *change = step->changes; change < step->changes + step->count; change++) {
        const ng_last_editors *old = ng_world_last_editors(world, change->after.id);
        if (old == NULL)
            continue;
        ng_last_editors last = *old;
        const bool changes_data = change->before.data != change->after.data;
        if (changes_data)
            last.part_editors = update_parts(&world->blobs, last.part_editors, change, rule, player);
        if (!ng_changes_only_data(&change->before, &change->after))
            rule(last.editors, player);
        if (memcmp(&last, old, sizeof(last)) != 0)
            ng_world_put_last_editors(world, change->after.id, last);
        if (changes_data)
            ng_blobs_release(&world->blobs, last.part_editors);
    }
}

void ng_last_editors_note(ng_world *world, uint32_t player, const ng_undo_step *step)
{
    update(world, step, note, player);
}

void ng_last_editors_blame(ng_world *world, uint32_t player, const ng_undo_step *step)
{
    update(world, step, blame, player);
}

void ng_last_editors_mention(ng_world *world, const ng_undo_step *step, bool adds)
{
    for (size_t i = 0; i < step->count; i++) {
        const ng_id id = step->changes[i].after.id;
        const ng_last_editors *known = ng_world_last_editors(world, id);
        ng_last_editors last = known != NULL ? *known : (ng_last_editors){0};
        last.mentions = adds ? last.mentions + 1 : last.mentions - 1;
        ng_world_put_last_editors(world, id, last);
    }
}

uint32_t ng_last_other_editor(const ng_world *world, uint32_t player, ng_id id, ng_text part)
{
    ng_last_editors last = *ng_world_last_editors(world, id);
    if (part.length > 0)
        read_editors(ng_blob_find(ng_blobs_get(&world->blobs, last.part_editors), part), last.editors);
    return last.editors[last.editors[0] == player];
}
