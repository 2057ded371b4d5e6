#include "shared/sim/world/prop_fields.h"

int ng_id_compare(const void *a, const void *b)
{
    const uint64_t first = ng_id_key(*(const ng_id *)a);
    const uint64_t second = ng_id_key(*(const ng_id *)b);
    return (first > second) - (first < second);
}

bool ng_ids_contain(ng_ids sorted, ng_id id)
{
    return sorted.count > 0 && bsearch(&id, sorted.items, sorted.count, sizeof(id), ng_id_compare) != NULL;
}

const ng_prop *ng_props_find(ng_props props, ng_id id)
{
    return props.count > 0 ? bsearch(&id, props.items, props.count, sizeof(ng_prop), ng_id_compare) : NULL;
}

unsigned ng_prop_changed_parts(const ng_prop *a, const ng_prop *b)
{
    unsigned parts = (a->kind == NG_NO_KIND) != (b->kind == NG_NO_KIND) ? NG_PART_IDENTITY : 0;
    NG_EACH_PROP_FIELD (field)
        parts |= ng_prop_get(a, field) != ng_prop_get(b, field) ? field->part : 0;
    return parts;
}

void ng_prop_copy_parts(ng_prop *to, const ng_prop *from, unsigned parts)
{
    NG_EACH_PROP_FIELD (field)
        if ((field->part & parts) != 0)
            ng_prop_set(to, field, ng_prop_get(from, field));
}

bool ng_prop_equal(const ng_prop *a, const ng_prop *b)
{
    NG_EACH_PROP_FIELD (field)
        if (field->part != NG_PART_HOLDER && ng_prop_get(a, field) != ng_prop_get(b, field))
            return false;
    return ng_id_equal(a->id, b->id);
}
