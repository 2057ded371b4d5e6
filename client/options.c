#include "client/options.h"

#include <string.h>

#define SMALLEST_SIDE 16
#define LARGEST_SIDE 8192

static bool read_side(ng_text text, int *side)
{
    double number = 0;
    if (!ng_text_to_number(text, &number) || number < SMALLEST_SIDE || number > LARGEST_SIDE ||
        number != floor(number))
        return false;
    *side = (int)number;
    return true;
}

static bool read_size(const char *text, ng_window_desc *window)
{
    const size_t split = strcspn(text, "xX");
    return text[split] != '\0' && read_side((ng_text){text, split}, &window->width) &&
           read_side(ng_text_of(text + split + 1), &window->height);
}

static void read_new_map(ng_options *options, const char *path, const char *game)
{
    const ng_program *program = &options->program;
    if (path == NULL && game != NULL)
        ng_program_misused(program, "--for goes only with --new");
    if (path == NULL)
        return;
    if (options->files.map != NULL || options->connect != NULL)
        ng_program_misused(program, "give only one of a MAP, --new and --connect");
    ng_error error;
    options->files.map = path;
    options->new_map = ng_blank_map_choose(game, path, &error);
    if (options->new_map == NULL)
        ng_program_misused(program, "%s", error.message);
}

static void check(const ng_options *options)
{
    const ng_program *program = &options->program;
    if (options->files.map != NULL && options->connect != NULL)
        ng_program_misused(program, "give a MAP or --connect, not both: a server sends its own map");
    if (ng_level_files_have_catalogue(&options->files) && options->connect != NULL)
        ng_program_misused(
            program,
            "--fgd and --props are for whoever hosts, as --game is: a server sends its own catalogue");
    if ((options->saving.world != NULL || options->saving.carries_over) && options->connect != NULL)
        ng_program_misused(program,
                           "--world and --carry-over are for whoever hosts: a server saves its own world");
    ng_saving_flags_check(&options->saving, program);
    if (options->json && options->script == NULL)
        ng_program_misused(program, "--json is for the report of a --script");
    if (options->name != NULL &&
        (strlen(options->name) >= sizeof(ng_name) || !ng_text_is_printable(ng_text_of(options->name))))
        ng_program_misused(program, "--name takes at most %zu bytes of printable UTF-8", sizeof(ng_name) - 1);
}

ng_options ng_options_parse(int argc, char **argv)
{
    ng_options options = {
        .program = {.name = "netgizmo",
                    .usage = "[MAP | --new MAP | --connect HOST[:PORT]] [OPTIONS]",
                    .about =
                        "Places, moves and turns props, alone or with others. By itself it hosts MAP, a\n"
                        ".map or .vmf file, or else the built-in workshop.",
                    .most_operands = 1}};
    const char *size = "1280x720";
    const char *new_map = NULL;
    const char *new_game = NULL;
    int64_t samples = NG_AUTOMATIC_SAMPLES;
    ng_link_flags link;
    ng_link_flags_init(&link);
    const ng_flag flags[] = {
        {"--new", "MAP", "make an empty map, and host it; no file is replaced", .text = &new_map},
        NG_NEW_MAP_GAME_FLAG(new_game),
        {"--connect", "HOST[:PORT]", "join a server", .text = &options.connect},
        {"--name", "NAME", "what others see (default: your login name)", .text = &options.name},
        NG_CREDENTIAL_FLAGS(options.secrets),
        NG_CATALOGUE_FLAGS(options.files),
        NG_SAVING_FLAGS(options.saving),
        NG_EXPORT_FLAGS(options.export, "where Ctrl+S, or the end of a script, exports the map or a .glb"),
        {"--leak", "FILE", "show a compiler's .pts or .lin (default: one beside the map or its export)",
         .text = &options.leak},
        {"--size", "WxH", "of the window (default 1280x720)", .text = &size},
        {"--scale", "FACTOR", "of the panels, text and handles (default: as the display needs)",
         .number = &options.window.scale, .least = NG_LEAST_UI_SCALE, .most = NG_MOST_UI_SCALE},
        {"--msaa", "N", "samples a pixel (default 4; 0 on a software renderer)", .integer = &samples,
         .most = 16},
        {"--dialogs", NULL, "show what stops it in a box too, as for a launcher", .on = &options.has_dialogs},
        {"--script", "SCENARIO", "play its first player, print the report and exit", .text = &options.script},
        {"--json", NULL, "print that report as JSON", .on = &options.json},
        {"--screenshot", "FILE.png", "save the last frame", .text = &options.screenshot},
        {0},
    };
    ng_program program = options.program;
    program.flags[0] = flags;
    program.flags[1] = link.table;
    options.files.map = ng_program_parse(&program, argc, argv).items[0];
    if (!read_size(size, &options.window))
        ng_program_misused(&program, "--size takes WIDTHxHEIGHT, each from %d to %d, not '%s'", SMALLEST_SIDE,
                           LARGEST_SIDE, ng_text_excerpt(ng_text_of(size)).text);
    options.window.samples = (int)samples;
    options.faults = ng_link_flags_resolve(&link, &program);
    options.no_predict = link.no_predict;
    read_new_map(&options, new_map, new_game);
    check(&options);
    options.saving.no_save =
        options.saving.no_save || (options.script != NULL && options.saving.world == NULL);
    return options;
}
