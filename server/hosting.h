// A server with its level and its world file, as the dedicated server and the editor both host one.
#pragma once

#include "server/server.h"

typedef struct ng_saving_flags {
    const char *world; // NULL for the map's own file in the user's data folder
    bool no_save, carries_over;
} ng_saving_flags;

/// Rows for a program's table of flags.
#define NG_SAVING_FLAGS(flags)                                                            \
    {"--world", "FILE.db", "where the world is saved (default: in your data folder)",     \
     .text = &(flags).world},                                                             \
        {"--carry-over", NULL, "move the saved props over to a map that has changed",     \
         .on = &(flags).carries_over},                                                    \
    {                                                                                     \
        "--no-save", NULL, "start from the map, and save nothing", .on = &(flags).no_save \
    }

/// Exits if the flags do not go together.
void ng_saving_flags_check(const ng_saving_flags *flags, const ng_program *program);

/// All zero is a new one. Call the functions in order; the last even after a failure.
typedef struct ng_hosting {
    ng_world_file file; // has only a level if nothing is saved, which the caller may put there itself
    ng_asset_worker *assets;
    ng_store *store;
    ng_server *server;
    ng_level_files files; // as it was started with; their paths must outlive it
    char *map;            // the whole path of the map that it was started with or last reloaded; may be NULL
    uint64_t flag_hash;   // of the text that `files.map` had when it was last read; see ng_last_merge
} ng_hosting;

bool ng_hosting_load(ng_hosting *hosting, ng_level_files files, const ng_saving_flags *flags, FILE *log,
                     ng_error *error);

/// Fills in the level, the contents, the assets and the store of `server`, and the file of `store`.
bool ng_hosting_start(ng_hosting *hosting, ng_level_files files, ng_server_desc server, ng_store_desc store,
                      ng_error *error);

typedef enum ng_reload_result {
    NG_RELOAD_MERGED,
    NG_RELOAD_SAME_MAP,
    NG_RELOAD_SUSPECT, // it would be merged if it were forced
    NG_RELOAD_FAILED,
} ng_reload_result;

/// Merges the map at `path`, which is a whole one, into the running world. Nothing changes unless the result
/// says so, and only then is there anything in `carried`, for the caller to free. No other thread may use the
/// server.
ng_reload_result ng_hosting_reload(ng_hosting *hosting, const char *path, bool is_forced, ng_carried *carried,
                                   ng_error *error);

/// The players hear that their last edits are saved, if that is quick, and then that the server is going.
void ng_hosting_disconnect_all(const ng_hosting *hosting);

/// False unless the world file has the whole world.
bool ng_hosting_close(ng_hosting *hosting, ng_error *error);
