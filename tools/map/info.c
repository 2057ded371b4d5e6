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
static ng_bounds rounded_bounds(const ng_map_info *info)
{
    ng_bounds bounds = {0};
    for (int i = 0; i < 3 && info->bounds.low.x <= info->bounds.high.x; i++) {
        bounds.low.axis[i] = round(info->bounds.low.axis[i] * 1e6) / 1e6 + 0.0;
        bounds.high.axis[i] = round(info->bounds.high.axis[i] * 1e6) / 1e6 + 0.0;
    }
    return bounds;
}

/// The names are of use only if there is a game to look in.
static void print_tally(const char *title, const ng_asset_tally *tally)
{
    printf("%-9s %zu found, %zu missing", title, tally->found, tally->missing.count);
    for (size_t i = 0; i < tally->missing.count && tally->found > 0; i++) {
        char name[256];
        ng_text_printable(ng_text_of(tally->missing.items[i]), name, sizeof(name));
        printf("%s %s", i > 0 ? "," : ":", name);
    }
    printf("\n");
}

static json_t *tally_to_json(const ng_asset_tally *tally)
{
    json_t *missing = json_array();
    NG_EACH (char *const, name, tally->missing)
        json_array_append_new(missing, ng_json_text(*name));
    return json_pack("{sI so}", "found", (json_int_t)tally->found, "missing", missing);
}

void ng_print_info(const ng_level *level, const ng_map_info *info, const ng_survey *assets)
{
    const ng_bounds bounds = rounded_bounds(info);
    const ng_dvec eye = ng_point_vector(level->start_eye);
    printf("dialect   %s\n", ng_dialect_name(info->dialect));
    printf("entities  %zu, of which %zu become props\n", info->entities, level->initial_props.count);
    printf("brushes   %zu, with %zu patches and %zu displacements\n", info->brushes, info->patches,
           info->displacements);
    printf("solids    %zu brushes and triangles\n", count_solids(level));
    printf("bounds    %g %g %g to %g %g %g\n", bounds.low.x, bounds.low.y, bounds.low.z, bounds.high.x,
           bounds.high.y, bounds.high.z);
    printf("start     %g %g %g\n", eye.x, eye.y, eye.z);
    print_tally("textures", &assets->textures);
    print_tally("models", &assets->models);
    NG_EACH (char *, warning, info->warnings)
        printf("warning: %s\n", *warning);
}

void ng_print_info_json(const ng_level *level, const ng_map_info *info, const ng_survey *assets)
{
    json_t *warnings = json_array();
    NG_EACH (char *, warning, info->warnings)
        json_array_append_new(warnings, ng_json_text(*warning));
    const ng_bounds bounds = rounded_bounds(info);
    const struct {
        const char *name;
        size_t count;
    } counts[] = {{"entities", info->entities},           {"brushes", info->brushes},
                  {"degenerate", info->degenerate},       {"patches", info->patches},
                  {"displacements", info->displacements}, {"player_starts", info->player_starts},
                  {"solids", count_solids(level)},        {"props", level->initial_props.count}};
    json_t *report = json_pack("{ss}", "dialect", ng_dialect_name(info->dialect));
    for (size_t i = 0; i < NG_COUNT(counts); i++)
        json_object_set_new(report, counts[i].name, json_integer((json_int_t)counts[i].count));
    json_object_set_new(report, "bounds",
                        json_pack("[oo]", ng_json_vector(bounds.low), ng_json_vector(bounds.high)));
    json_object_set_new(report, "start", ng_json_vector(ng_point_vector(level->start_eye)));
    json_object_set_new(report, "textures", tally_to_json(&assets->textures));
    json_object_set_new(report, "models", tally_to_json(&assets->models));
    json_object_set_new(report, "warnings", warnings);
    ng_json_print(report);
}
