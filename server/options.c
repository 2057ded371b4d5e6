#include "server/options.h"

#include "server/store/backups.h"
#include "shared/os/folders.h"
#include "shared/os/logging.h"
#include "shared/transport/key_files.h"

#define LONGEST_BACKUP_MINUTES 1e6

static void check(const ng_server_options *options, bool is_open)
{
    const ng_program *program = &options->program;
    const char *bind = options->server.bind;
    ng_address address = {0};
    ng_error unused; // the server says so when it tries to listen
    ng_saving_flags_check(&options->saving, program);
    if (options->password_file != NULL && is_open)
        ng_program_misused(program,
                           "give --password-file or --open, not both; --open-to-viewers lets anyone look");
    if (options->server.editors_restore && is_open)
        ng_program_misused(
            program,
            "with --open, --editors-restore would let any stranger wipe the world; use --password-file");
    if (options->password_file == NULL &&
        (options->viewer_password_file != NULL || options->server.is_open_to_viewers))
        ng_program_misused(program,
                           "with no --password-file everyone can edit, so there would be no viewers");
    if (options->password_file == NULL && !is_open && bind != NULL &&
        ng_address_parse(bind, false, &address, &unused) && !ng_address_is_loopback(address))
        ng_program_misused(
            program,
            "other machines can reach %s, so add --password-file FILE; or --open, to let anyone in and edit",
            bind);
}

/// `settings` is where one of the flags puts the file's path.
static ng_flag_sources read_flags(const ng_program *program, int argc, char **argv,
                                  const char *const *settings)
{
    // Kubernetes sets NETGIZMO_PORT by itself, for a service of that name.
    ng_flag_sources sources = {program, "NETGIZMO_OPT_",
                               .given = ng_program_parse(program, argc, argv).given};
    ng_flag_sources_read_environment(&sources);
    if (*settings != NULL)
        ng_flag_sources_read_file(&sources, *settings);
    sources.program = NULL;
    return sources;
}

/// `port` is negative for none.
static ng_address http_address(const ng_program *program, const char *bind, int64_t port)
{
    ng_address address = ng_loopback_address();
    ng_error error;
    if (bind != NULL && port < 0)
        ng_program_misused(program, "--http-bind needs --http-port");
    if (bind != NULL && !ng_address_parse(bind, false, &address, &error))
        ng_program_misused(program, "--http-bind: %s", error.message);
    address.port = (uint16_t)port;
    return address;
}

ng_server_options ng_server_options_parse(int argc, char **argv)
{
    ng_server_options o = {
        .program = {.name = "netgizmo-server",
                    .usage = "[OPTIONS]",
                    .about =
                        "Holds a world for editors to join, and saves it, until it gets SIGTERM or SIGINT.\n"
                        "An option may also be a variable: NETGIZMO_OPT_MAX_PLAYERS for --max-players."}};
    int64_t port = NG_DEFAULT_PORT;
    int64_t max_players = NG_DEFAULT_MAX_PLAYERS;
    int64_t max_per_address = 0;
    int64_t backups = NG_DEFAULT_BACKUPS;
    double backup_minutes = NG_DEFAULT_BACKUP_MINUTES;
    bool is_open = false;
    int64_t http_port = -1;
    const char *http_bind = NULL;
    const char *settings = NULL;
    const ng_flag flags[] = {
        {"--map", "FILE", "a .map or .vmf file (default: the world's own, or the workshop)",
         .text = &o.files.map},
        NG_CATALOGUE_FLAGS(o.files),
        NG_SAVING_FLAGS(o.saving),
        {"--scatter", "N", "add N props to a new world, to see how a large one runs", .integer = &o.scatter,
         .most = NG_MAX_PROPS},
        {"--backups", "N", "how many to keep beside the world file (default 5)", .integer = &backups,
         .most = NG_MOST_BACKUPS},
        {"--backup-minutes", "N", "between them, while there are edits (default 60)",
         .number = &backup_minutes, .most = LONGEST_BACKUP_MINUTES},
        {"--bind", "ADDR", "where to listen (default 127.0.0.1; 0.0.0.0 for everyone)",
         .text = &o.server.bind},
        {"--port", "N", "the UDP port (default 27717; 0 for any)", .integer = &port, .most = UINT16_MAX},
        {"--password-file", "FILE", "its first line is the editors' password", .text = &o.password_file},
        {"--viewer-password-file", "FILE", "and of those who may only look", .text = &o.viewer_password_file},
        {"--open-to-viewers", NULL, "let anyone look, with no password", .on = &o.server.is_open_to_viewers},
        {"--open", NULL, "let anyone who can reach it edit, with no password", .on = &is_open},
        {"--editors-restore", NULL, "let every editor restore and delete checkpoints",
         .on = &o.server.editors_restore},
        {"--key-file", "FILE", "the server's secret key (default: in your data folder)", .text = &o.key_file},
        {"--max-players", "N", "how many may join (default 256)", .integer = &max_players, .least = 1,
         .most = NG_MOST_PLAYERS},
        {"--max-per-address", "N", "and from one address (default 16; any from loopback)",
         .integer = &max_per_address, .least = 1, .most = NG_MOST_PLAYERS},
        {"--control", "SOCKET", "where netgizmo-ctl finds it (default: in your runtime folder)",
         .text = &o.control},
        {"--record", "FILE", "write every command, for netgizmo-lagsim --replay", .text = &o.recording},
        {"--http-port", "N", "answer /health and /metrics on this TCP port (0 for any)",
         .integer = &http_port, .most = UINT16_MAX},
        {"--http-bind", "ADDR", "and on this address (default 127.0.0.1)", .text = &http_bind},
        {"--settings", "FILE", "a JSON file with any of these options", .text = &settings},
        {0},
    };
    ng_program program = o.program;
    program.flags[0] = flags;
    o.sources = read_flags(&program, argc, argv, &settings);
    o.has_http = http_port >= 0;
    o.http = http_address(&o.program, http_bind, http_port);
    check(&o, is_open);
    o.server.port = (uint16_t)port;
    o.server.max_players = (uint32_t)max_players;
    o.server.max_per_address = (uint32_t)max_per_address;
    o.server.log = stderr;
    o.store = (ng_store_desc){
        .log = stderr, .backups = (uint32_t)backups, .backup_seconds = (int64_t)(60 * backup_minutes)};
    return o;
}

/// One key for all of a user's servers, as ssh has one for a machine, so that hosting another map on the
/// same port alarms nobody.
static bool load_usual_key(ng_server_options *options, ng_error *error)
{
    ng_error cause;
    ng_buffer beside = {0};
    char *path = ng_data_path("server.key", &cause);
    if (path == NULL && options->saving.world != NULL)
        ng_buffer_print(&beside, "%s.key", options->saving.world);
    path = path != NULL ? path : beside.items;
    if (path == NULL)
        ng_log_line(stderr, NG_WARNING, "the key lasts only until the server stops, so give --key-file: %s",
                    cause.message);
    const bool is_loaded = path == NULL || ng_key_file_load(path, &options->server.key_seed, &cause) ||
                           ng_fail(error, "%s; --key-file names another place", cause.message);
    free(path);
    return is_loaded;
}

bool ng_server_options_load_secrets(ng_server_options *options, ng_error *error)
{
    ng_server_desc *server = &options->server;
    if ((options->password_file != NULL &&
         !ng_password_file_load(options->password_file, &server->password, error)) ||
        (options->viewer_password_file != NULL &&
         !ng_password_file_load(options->viewer_password_file, &server->viewer_password, error)))
        return false;
    if (options->viewer_password_file != NULL && ng_key_equal(&server->password, &server->viewer_password))
        return ng_fail(error, "%s has the editors' password, so its viewers could edit",
                       options->viewer_password_file);
    return options->key_file != NULL ? ng_key_file_load(options->key_file, &server->key_seed, error)
                                     : load_usual_key(options, error);
}
