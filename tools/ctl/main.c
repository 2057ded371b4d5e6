#include "shared/os/file.h"
#include "shared/os/program.h"
#include "tools/ctl/call.h"
#include "tools/ctl/export.h"
#include "tools/ctl/print.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#define DEFAULT_MINUTES 60

typedef struct command {
    const char *name, *argument;
    ng_printer *print;
    bool is_optional; // its argument is
} command;

static const command commands[] = {
    {"status", NULL, .print = ng_print_status},
    {"players", NULL, .print = ng_print_players},
    {"kick", "PLAYER", .print = ng_print_message},
    {"ban", "PLAYER or ADDRESS", .print = ng_print_message},
    {"unban", "NAME or ADDRESS", .print = ng_print_message},
    {"bans", NULL, .print = ng_print_bans},
    {"checkpoint", "NAME", .print = ng_print_message},
    {"checkpoints", NULL, .print = ng_print_checkpoints},
    {"forget", "NAME", .print = ng_print_message},
    {"restore", "NAME or FILE", .print = ng_print_message},
    {"revert", "PLAYER", .print = ng_print_message},
    {"reload", "FILE", ng_print_reload, .is_optional = true},
    {"export", "FILE", .print = ng_print_message},
    {"metrics", NULL, .print = ng_print_metrics},
};

static const char about[] =
    "Administers a running netgizmo-server. With only one running, it need not be named.\n\n"
    "  status                 its address, key, world and whether that is saved\n"
    "  players                who is here, and who has edited before\n"
    "  kick PLAYER            by name or number\n"
    "  ban PLAYER|ADDRESS     until unban NAME|ADDRESS; bans lists them\n"
    "  checkpoint NAME        keep the props as they are; checkpoints lists them, forget NAME removes one\n"
    "  restore NAME|FILE      go back to a checkpoint, or to a backup of the world file\n"
    "  revert PLAYER          take back their recent edits, but not what others have changed since\n"
    "  reload [FILE]          merge a changed map into the running world; nobody is disconnected\n"
    "  export FILE            write everyone's work as a map or a .glb; with --world, no server is needed\n"
    "  metrics                in Prometheus's text format";

typedef struct options {
    ng_server_choice server;
    const command *command;
    const char *argument;
    double minutes;
    ng_export_target export;
    ng_level_files files;
    bool json, force;
} options;

static const command *choose_command(const ng_program *program, ng_operands operands)
{
    if (operands.count == 0)
        ng_program_misused(program, "name a command, such as status");
    for (const command *chosen = commands; chosen < commands + NG_COUNT(commands); chosen++) {
        if (strcmp(chosen->name, operands.items[0]) != 0)
            continue;
        if ((chosen->argument != NULL) != (operands.count == 2) && !chosen->is_optional)
            ng_program_misused(program, "%s takes %s", chosen->name,
                               chosen->argument != NULL ? chosen->argument : "no argument");
        return chosen;
    }
    ng_program_misused(program, "there is no command '%s'",
                       ng_text_excerpt(ng_text_of(operands.items[0])).text);
}

static bool is_command(const options *o, const char *name)
{
    return strcmp(o->command->name, name) == 0;
}

/// A backup or a map goes by its whole path, since the server has another current folder.
static json_t *make_request(const options *o, ng_error *error)
{
    const char *argument = o->argument != NULL && !is_command(o, "export") ? o->argument : "";
    const bool is_backup = is_command(o, "restore") &&
                           (strchr(argument, '/') != NULL ||
                            (strchr(argument, '.') != NULL && stat(argument, &(struct stat){0}) == 0));
    const bool is_file = is_backup || (is_command(o, "reload") && o->argument != NULL);
    if (is_file && stat(argument, &(struct stat){0}) != 0) {
        ng_fail(error, "%s: %s", argument, strerror(errno));
        return NULL;
    }
    char *whole = is_file ? ng_path_absolute(argument) : NULL;
    json_t *request = json_pack("{ss ss sf sb}", "command", o->command->name, "argument",
                                is_file ? whole : argument, "minutes", o->minutes, "force", o->force);
    if (request == NULL)
        ng_fail(error, "'%s' is not UTF-8", ng_text_excerpt(ng_text_of(argument)).text);
    free(whole);
    return request;
}

static json_t *run(const options *o, ng_error *error)
{
    char *path = ng_call_find(&o->server, error);
    if (path == NULL)
        return is_command(o, "export") && o->server.world != NULL
                   ? ng_export_world_file(o->server.world, o->export, error)
                   : NULL;
    json_t *request = make_request(o, error);
    json_t *answer = request != NULL ? ng_call(path, request, error) : NULL;
    free(path);
    if (answer == NULL || !is_command(o, "export"))
        return answer;
    json_t *result = ng_export_answer(answer, o->export, error);
    json_decref(answer);
    return result;
}

int main(int argc, char **argv)
{
    options o = {.minutes = DEFAULT_MINUTES};
    const ng_flag flags[] = {
        {"--port", "N", "the server that listens on this port", .integer = &o.server.port, .least = 1,
         .most = UINT16_MAX},
        {"--world", "FILE.db", "the server that has this world", .text = &o.server.world},
        {"--control", "SOCKET", "the server that was given this socket", .text = &o.server.control},
        {"--minutes", "N", "how far back revert goes (default 60)", .number = &o.minutes, .most = 1e7},
        {"--overwrite", NULL, NG_OVERWRITE_HELP, .on = &o.export.may_overwrite},
        {"--game", "DIR", "textures and models for a .glb (default: the server's); may be repeated",
         .texts = o.files.game, .most = NG_MOST_GAME_FOLDERS},
        {"--props", "DIR", "the models of props for a .glb (default: the server's)", .text = &o.files.props},
        {"--force", NULL, "let reload take a map that looks cut off, or is open for writing", .on = &o.force},
        {"--json", NULL, "print the answer as JSON", .on = &o.json},
        {0},
    };
    const ng_program program = {.name = "netgizmo-ctl",
                                .usage = "COMMAND [ARGUMENT] [OPTIONS]",
                                .about = about,
                                .flags = {flags},
                                .most_operands = 2};
    const ng_operands operands = ng_program_parse(&program, argc, argv);
    o.command = choose_command(&program, operands);
    o.argument = o.export.path = operands.items[1];
    o.export.files = &o.files;
    ng_error error;
    json_t *answer = run(&o, &error);
    if (answer != NULL && o.json)
        ng_json_print(json_incref(answer));
    else if (answer != NULL)
        o.command->print(answer);
    const char *failure = json_string_value(json_object_get(answer, "error"));
    const bool done = answer != NULL && (failure == NULL || ng_fail(&error, "%s", failure));
    json_decref(answer);
    return (int)ng_program_finish(&program, done, &error);
}
