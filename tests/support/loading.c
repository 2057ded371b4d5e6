#include "tests/support/loading.h"

#include "tests/support/check.h"

ng_level *load_level(ng_level_files files, ng_map_info *info)
{
    ng_error error;
    ng_level *level = ng_level_load(files, info, &error);
    CHECK(level != NULL, "%s", error.message);
    return level;
}

const ng_kind *kind_named(const ng_level *level, const char *name)
{
    const int32_t kind = ng_level_find_kind(level, ng_text_of(name));
    CHECK(kind != NG_NO_KIND, "there is no %s", name);
    return &level->kinds.items[kind];
}
