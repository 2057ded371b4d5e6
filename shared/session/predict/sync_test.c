#include "shared/session/predict/sync_test.h"

#include "shared/base/hash.h"

static const char *const entity_names[] = {"props",   "players",    "last editors", "histories",
                                           "widgets", "undo steps", "blobs"};

/// One for each ng_entity_type, and the last for blobs. Each is a sum, since a replay may leave a table in
/// another order.
typedef struct digests {
    uint64_t sums[NG_COUNT(entity_names)];
} digests;

static uint64_t digest_widget(uint64_t key, const ng_widget *widget)
{
    const uint64_t hash =
        ng_hash_bytes(ng_hash(key, ng_id_key(widget->lead)), &widget->gizmo_frame, sizeof(ng_gizmo_frame));
    return ng_hash_bytes(hash, widget->targets, widget->count * sizeof(ng_id));
}

static digests digest_world(const ng_world *world)
{
    digests all = {{world->hash}};
    const ng_table *plain[] = {&world->props, &world->players, &world->last_editors_by_id, &world->histories};
    const size_t sizes[] = {sizeof(ng_prop), sizeof(ng_player), sizeof(ng_last_editors), sizeof(ng_history)};
    for (size_t type = 0; type < NG_COUNT(plain); type++)
        for (size_t i = 0; i < plain[type]->count; i++)
            all.sums[type] += ng_hash_bytes(plain[type]->keys[i], ng_table_at(plain[type], i), sizes[type]);
    for (size_t i = 0; i < world->widgets.count; i++)
        all.sums[NG_ENTITY_WIDGET] +=
            digest_widget(world->widgets.keys[i], *(const ng_widget **)ng_table_at(&world->widgets, i));
    for (size_t i = 0; i < world->undo_steps.count; i++) {
        const ng_undo_step *step = *(const ng_undo_step **)ng_table_at(&world->undo_steps, i);
        all.sums[NG_ENTITY_UNDO_STEP] +=
            ng_hash_bytes(world->undo_steps.keys[i], step->changes, step->count * sizeof(ng_change));
    }
    for (size_t i = 0; i < world->blobs.records.count; i++)
        all.sums[NG_COUNT(entity_names) - 1] += world->blobs.records.keys[i];
    return all;
}

static const char *check_rollback(ng_predictor *predictor)
{
    ng_predictor_roll_back(predictor);
    const ng_player_state left = ng_world_player_state(predictor->world, predictor->player);
    const char *field = ng_player_state_difference(&left, &predictor->confirmed_player_state);
    return field == NULL && predictor->world->hash != predictor->confirmed_hash ? "props" : field;
}

const char *ng_sync_test(ng_predictor *predictor)
{
    ng_predictor_end_preview(predictor);
    const digests before = digest_world(predictor->world);
    const char *left_over = check_rollback(predictor);
    const char *replayed = ng_predictor_replay(predictor);
    if (left_over != NULL || replayed != NULL)
        return left_over != NULL ? left_over : replayed;
    const digests after = digest_world(predictor->world);
    for (size_t type = 0; type < NG_COUNT(entity_names); type++)
        if (before.sums[type] != after.sums[type])
            return entity_names[type];
    return NULL;
}
