#include "tools/map/info.h"

#include "shared/os/json.h"

static size_t count_solids(const ng_level *level)
{
    size_t count = 0;
    NG_EACH (const ng_brush, brush, level->brushes)
        count += brush->matter == NG_MATTER_SOLID;
    return count;
}

/// To a millionth of a unit, which hides the rounding of plane intersections.
static ng_bounds tidy_bounds(const ng_map_info *info)
{
    ng_bounds bounds = {0};
    for (int i = 0; i < 3 && info->bounds.low.x <= info->bounds.high.x; i++) {
        bounds.low.axis[i] = round(info->bounds.low.axis[i] * 1e6) / 1e6 + 0.0;
        bounds.high.axis[i] = round(info->bounds.high.axis[i] * 1e6) / 1e6 + 0.0;
    }
    return bounds;
}

void ng_print_info(const ng_level *level, const ng_map_info *info)
{
    const ng_bounds bounds = tidy_bounds(info);
    const ng_dvec eye = ng_point_vector(level->start_eye);
    printf("entities  %zu\n", info->entities);
    printf("brushes   %zu, of which %zu are solid\n", info->brushes, count_solids(level));
    printf("bounds    %g %g %g to %g %g %g\n", bounds.low.x, bounds.low.y, bounds.low.z, bounds.high.x,
           bounds.high.y, bounds.high.z);
    printf("start     %g %g %g\n", eye.x, eye.y, eye.z);
    NG_EACH (char *, warning, info->warnings)
        printf("warning: %s\n", *warning);
}

void ng_print_info_json(const ng_level *level, const ng_map_info *info)
{
    json_t *warnings = json_array();
    NG_EACH (char *, warning, info->warnings)
        json_array_append_new(warnings, ng_json_text(*warning));
    const ng_bounds bounds = tidy_bounds(info);
    // The reader refuses the dialects that have patches and displacements.
    ng_json_print(json_pack("{sI sI sI si si s[oo] so so}", "entities", (json_int_t)info->entities, "brushes",
                            (json_int_t)info->brushes, "solids", (json_int_t)count_solids(level), "patches",
                            0, "displacements", 0, "bounds", ng_json_vector(bounds.low),
                            ng_json_vector(bounds.high), "start",
                            ng_json_vector(ng_point_vector(level->start_eye)), "warnings", warnings));
}
