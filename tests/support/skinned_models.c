#include "tests/support/skinned_models.h"

#include "tests/support/check.h"

void set_in_node(json_t *model, size_t node, const char *name, const char *json)
{
    json_t *value = json_loads(json, JSON_DECODE_ANY, NULL);
    cr_assert_eq(json_object_set_new(json_array_get(json_object_get(model, "nodes"), node), name, value), 0);
}

void save_model(json_t *model, const char *path)
{
    cr_assert_eq(json_dump_file(model, path, JSON_COMPACT), 0);
    json_decref(model);
}
