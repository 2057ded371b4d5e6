#include "tests/support/levels.h"

#include "shared/map/load.h"
#include "tests/support/check.h"

ng_map_builder floor_map(void)
{
    ng_map_builder map = ng_map_builder_begin();
    ng_map_builder_add_box(&map, ng_dv(-4096, -4096, -16), ng_dv(4096, 4096, 0), "floor");
    return map;
}

ng_level *finish_level(ng_map_builder *map)
{
    ng_map_builder_finish(map);
    ng_error error;
    ng_level *level = ng_level_parse("test.map", ng_buffer_text(map), NULL, &error);
    free(map->items);
    if (level == NULL) {
        cr_assert_fail("%s", error.message);
        abort();
    }
    level->start_eye = ng_point_from(ng_dv(-120, -150, 110));
    level->start_view = ng_view_from(50, -15);
    return level;
}

ng_level *floor_level(void)
{
    ng_map_builder map = floor_map();
    return finish_level(&map);
}
