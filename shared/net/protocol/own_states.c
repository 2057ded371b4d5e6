#include "shared/net/protocol/own_states.h"

void ng_own_states_free(ng_own_states *states)
{
    ng_free(states->slots);
}

static void keep_own_state(ng_own_states *states, const ng_snapshot *snapshot)
{
    if (states->slots == NULL)
        states->slots = ng_alloc(NG_BASE_AGES, sizeof(*states->slots));
    states->slots[snapshot->number % NG_BASE_AGES] =
        (ng_own_state){true, snapshot->number, snapshot->world_hash, snapshot->own};
}

static const ng_own_state *find(const ng_own_states *states, uint32_t snapshot)
{
    const ng_own_state *slot = states->slots != NULL ? &states->slots[snapshot % NG_BASE_AGES] : NULL;
    return slot != NULL && slot->is_set && slot->snapshot == snapshot ? slot : NULL;
}

void ng_own_states_subtract(ng_own_states *sent, ng_snapshot *snapshot, const uint32_t *applied)
{
    keep_own_state(sent, snapshot);
    const ng_own_state *base = applied != NULL ? find(sent, *applied) : NULL;
    if (base == NULL)
        return;
    ng_player_state differences;
    size_t changed = 0;
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++) {
        const uint32_t difference = (uint32_t)ng_player_state_get(&snapshot->own, field) -
                                    (uint32_t)ng_player_state_get(&base->state, field);
        ng_player_state_set(&differences, field, (int32_t)difference);
        changed += difference != 0;
    }
    if (changed <= NG_MOST_OWN_DIFFERENCES) {
        snapshot->own = differences;
        snapshot->world_hash -= base->world_hash;
        snapshot->base_age = snapshot->number - *applied;
    }
}

static bool add_base(ng_player_state *state, const ng_player_state *base)
{
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++) {
        const int32_t value = (int32_t)((uint32_t)ng_player_state_get(state, field) +
                                        (uint32_t)ng_player_state_get(base, field));
        if (field->least != field->most && (value < field->least || value > field->most))
            return false;
        ng_player_state_set(state, field, value);
    }
    return true;
}

bool ng_own_states_add(ng_own_states *applied, ng_snapshot *snapshot)
{
    if (snapshot->base_age > 0) {
        const ng_own_state *base = find(applied, snapshot->number - snapshot->base_age);
        if (base == NULL || !add_base(&snapshot->own, &base->state))
            return false;
        snapshot->world_hash += base->world_hash;
        snapshot->base_age = 0;
    }
    keep_own_state(applied, snapshot);
    return true;
}
