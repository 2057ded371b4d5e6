#include "shared/record/difference.h"

#include <string.h>

static ng_difference compare_props(const ng_prop *recorded, const ng_prop *replayed)
{
    const size_t count = recorded->kind == NG_NO_KIND ? 1 : NG_PROP_FIELD_COUNT;
    for (const ng_prop_field *field = ng_prop_fields; field < ng_prop_fields + count; field++) {
        const int64_t values[] = {ng_prop_get(recorded, field), ng_prop_get(replayed, field)};
        if (values[0] != values[1]) // of a blob's id, the low half is enough to show
            return (ng_difference){field->name, true, recorded->id, (int32_t)values[0], (int32_t)values[1]};
    }
    return (ng_difference){0};
}

static ng_difference find_in_props(const ng_entry *entry, const ng_step_result *result)
{
    ng_difference found = {0};
    for (size_t i = 0; i < entry->props.count && found.field == NULL; i++) {
        const ng_prop replayed = ng_world_prop_or_none(result->world, entry->props.items[i].id);
        found = compare_props(&entry->props.items[i], &replayed);
    }
    // A prop that the recording does not list was left as it had been.
    for (size_t i = 0; i < result->changes.count && found.field == NULL; i++) {
        const ng_change *change = &result->changes.items[i];
        if (bsearch(&change->after, entry->props.items, entry->props.count, sizeof(ng_prop), ng_id_compare) ==
            NULL)
            found = compare_props(&change->before, &change->after);
    }
    return found;
}

static ng_difference find_in_player(const ng_entry_coder *coder, const ng_entry *entry,
                                    const ng_step_result *result)
{
    if (!ng_entry_has_player_state(entry))
        return (ng_difference){0};
    const ng_player_state replayed = ng_world_player_state(result->world, entry->player);
    NG_EACH (const ng_field *const, field, coder->fields) {
        const ng_difference found = {(*field)->name,
                                     .recorded = ng_player_state_get(&entry->player_state, *field),
                                     .replayed = ng_player_state_get(&replayed, *field)};
        if (found.recorded != found.replayed)
            return found;
    }
    return (ng_difference){0};
}

ng_difference ng_difference_find(const ng_entry_coder *coder, const ng_entry *entry,
                                 const ng_step_result *result)
{
    // The player's fields are the causes, but for `outcome`, which is a digest of the props.
    const ng_difference in_player = find_in_player(coder, entry, result);
    if (in_player.field != NULL && strcmp(in_player.field, "outcome") != 0)
        return in_player;
    const ng_difference in_props = find_in_props(entry, result);
    return in_props.field != NULL ? in_props : in_player;
}
