#include "shared/assets/new_map.h"
#include "shared/os/program.h"
#include "tools/map/info.h"
#include "tools/map/place.h"

#include <string.h>

static void describe(const ng_level *level, const ng_level_files *files, ng_map_info *info, bool json)
{
    ng_asset_finder *finder = ng_asset_finder_create(level, files, &info->warnings);
    ng_survey assets = ng_survey_make(finder, level, true);
    (json ? ng_print_info_json : ng_print_info)(level, info, &assets);
    ng_survey_free(&assets);
    ng_asset_finder_destroy(finder);
}

static ng_exit_status make_map(const ng_program *program, ng_level_files files, const char *game)
{
    ng_error error;
    const ng_blank_map *blank = ng_blank_map_choose(game, files.map, &error);
    if (blank == NULL)
        ng_program_misused(program, "%s", error.message);
    return ng_program_finish(program, ng_new_map_create(blank, files, &error), &error);
}

int main(int argc, char **argv)
{
    bool json = false;
    const char *game = NULL;
    ng_level_files files = {0};
    const ng_program program = {
        .name = "netgizmo-map",
        .usage = "info|place|new MAP [OPTIONS]",
        .about = "Answers questions about a .map or .vmf file, or makes an empty one.\n\n"
                 "  info     what is in the map\n"
                 "  place    where the ghost cursor puts a box. Each line of standard input is\n"
                 "           EX EY EZ DX DY DZ HX HY HZ YAW: the eye, the direction, the box's half\n"
                 "           extents and its yaw in degrees. Each answer is a line of JSON.\n"
                 "  new      writes an empty map, and never replaces a file",
        .flags = {(const ng_flag[]){{"--json", NULL, "print info as JSON", .on = &json},
                                    NG_NEW_MAP_GAME_FLAG(game),
                                    NG_CATALOGUE_FLAGS(files),
                                    {0}}},
        .most_operands = 2,
    };
    const ng_operands operands = ng_program_parse(&program, argc, argv);
    const bool is_info = operands.count > 0 && strcmp(operands.items[0], "info") == 0;
    const bool is_new = operands.count > 0 && strcmp(operands.items[0], "new") == 0;
    if (!is_info && !is_new && (operands.count == 0 || strcmp(operands.items[0], "place") != 0))
        ng_program_misused(&program, "the first argument must be 'info', 'place' or 'new'");
    if (operands.count < 2)
        ng_program_misused(&program, "name the map to %s", is_new ? "make" : "read");
    if (game != NULL && !is_new)
        ng_program_misused(&program, "--for goes only with 'new'");
    files.map = operands.items[1];
    if (is_new)
        return (int)make_map(&program, files, game);

    ng_error error;
    ng_map_info info = {0};
    ng_level *level = ng_level_load(files, is_info ? &info : NULL, &error);
    bool done = level != NULL;
    if (done && is_info)
        describe(level, &files, &info, json);
    else if (done)
        done = ng_answer_queries(level, &error);
    ng_warnings_free(&info.warnings);
    ng_level_destroy(level);
    return (int)ng_program_finish(&program, done, &error);
}
