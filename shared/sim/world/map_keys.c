#include "shared/sim/world/map_keys.h"

#include <string.h>

ng_keys ng_key_index_get(const ng_key_index *index, uint32_t entity)
{
    const bool exists = entity > 0 && entity <= index->entities.count;
    const ng_span span = exists ? index->entities.items[entity - 1] : (ng_span){0};
    return (ng_keys){span.count > 0 ? index->keys.items + span.first : NULL, span.count};
}

ng_keys ng_key_index_outputs(const ng_key_index *index, uint32_t entity)
{
    const bool exists = entity > 0 && entity <= index->output_spans.count;
    const ng_span span = exists ? index->output_spans.items[entity - 1] : (ng_span){0};
    return (ng_keys){span.count > 0 ? index->outputs.items + span.first : NULL, span.count};
}

void ng_key_index_free(ng_key_index *index)
{
    ng_free(index->keys.items);
    ng_free(index->entities.items);
    ng_free(index->outputs.items);
    ng_free(index->output_spans.items);
    ng_free(index->decoded.items);
}

const ng_map_key *ng_keys_find(ng_keys keys, ng_text name)
{
    for (size_t i = keys.count; i-- > 0;)
        if (ng_is_same_key_name(keys.items[i].name, name) && keys.items[i].value.start != NULL)
            return &keys.items[i];
    return NULL;
}

ng_text ng_keys_value(ng_keys keys, const char *name)
{
    const ng_map_key *key = ng_keys_find(keys, ng_text_of(name));
    return key != NULL ? ng_text_trim(key->value) : ng_text_of("");
}

bool ng_keys_numbers(ng_keys keys, const char *name, double *numbers, size_t count)
{
    double read[16];
    const bool is_valid = ng_text_to_numbers(ng_keys_value(keys, name), read, count);
    if (is_valid)
        memcpy(numbers, read, count * sizeof(*read));
    return is_valid;
}

bool ng_is_same_key_name(ng_text a, ng_text b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (ng_lower_case(a.start[i]) != ng_lower_case(b.start[i]))
            return false;
    return true;
}

bool ng_is_same_key_value(ng_text a, ng_text b)
{
    if (a.start == NULL || b.start == NULL)
        return a.start == b.start;
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}
