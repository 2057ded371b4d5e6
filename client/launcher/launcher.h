// The state of the File menu's dialogs, which make or open a map, join a server, let others in, save a prefab
// or show a leak. It has no window and no socket: the dialogs show it and send it actions, and the switcher
// does what it then asks for.
#pragma once

#include "client/launcher/browser.h"
#include "client/launcher/leak_watch.h"
#include "client/launcher/settings.h"
#include "shared/map/blank_map.h"
#include "shared/transport/address.h"
#include "shared/transport/keys.h"

#define NG_SHORTEST_INVITE_PASSWORD 8

typedef enum ng_launch_action {
    NG_LAUNCH_SHOW_NEW,
    NG_LAUNCH_SHOW_OPEN,
    NG_LAUNCH_SHOW_DEFINITIONS,
    NG_LAUNCH_SHOW_GAME_FOLDERS,
    NG_LAUNCH_USE_FOLDER, // that is shown, for textures and models
    NG_LAUNCH_SHOW_JOIN,
    NG_LAUNCH_SHOW_INVITE,
    NG_LAUNCH_SHOW_PREFAB,
    NG_LAUNCH_SHOW_LEAK,
    NG_LAUNCH_WORKSHOP,
    NG_LAUNCH_ACCEPT, // the dialog's main button
    NG_LAUNCH_CANCEL,
    NG_LAUNCH_OVERRIDE, // takes up the offer that came with a failure
    NG_LAUNCH_STOP_INVITING,
    NG_LAUNCH_MERGE, // the open map's file
    NG_LAUNCH_MERGE_ANYWAY,
    NG_LAUNCH_DISMISS_MERGE,

    // With a text.
    NG_LAUNCH_OPEN_FILE,   // a recent or dropped one
    NG_LAUNCH_JOIN_RECENT, // an address
    NG_LAUNCH_BROWSE,      // a folder, from the one that is shown
    NG_LAUNCH_PICK,        // a file's name
    NG_LAUNCH_CHOOSE_GAME, // a blank map's name
    NG_LAUNCH_REMOVE_GAME_PATH,
    NG_LAUNCH_TYPE_PATH,
    NG_LAUNCH_TYPE_ADDRESS,
    NG_LAUNCH_TYPE_NAME,
    NG_LAUNCH_TYPE_PASSWORD,
    NG_LAUNCH_TYPE_PORT,
    NG_LAUNCH_TYPE_PREFAB_NAME,
    NG_LAUNCH_COPY, // to the clipboard, which is the editor's job
} ng_launch_action;

typedef enum ng_launch_dialog {
    NG_NO_DIALOG,
    NG_OPEN_DIALOG,
    NG_DEFINITIONS_DIALOG,
    NG_JOIN_DIALOG,
    NG_INVITE_DIALOG,
    NG_PREFAB_DIALOG,
    NG_LEAK_DIALOG,
} ng_launch_dialog;

typedef enum ng_launch_stage {
    NG_LAUNCH_FILLING_IN,
    NG_LAUNCH_WANTED,  // for the switcher to start
    NG_LAUNCH_ASKING,  // whether to leave; `message` has what that would cost
    NG_LAUNCH_JOINING, // the new world is on its way
} ng_launch_stage;

typedef enum ng_launch_offer {
    NG_NO_OFFER,
    NG_OFFER_CARRY_OVER,
    NG_OFFER_NEW_KEY,
    NG_OFFER_REPLACE,
} ng_launch_offer;

/// While others can join from the network.
typedef struct ng_invitation {
    bool is_open;
    ng_host_list hosts;
    uint16_t port;
    ng_key key;
    char *password;
} ng_invitation;

typedef enum ng_merge_stage {
    NG_NO_MERGE,
    NG_MERGE_OFFERED,
    NG_MERGE_DOUBTED, // it is offered, though the file looks cut off
    NG_MERGE_WANTED,  // these two are for the switcher to start
    NG_MERGE_FORCED,
    NG_MERGE_FAILED,
    NG_MERGE_CONFLICTED,
} ng_merge_stage;

/// The offer to merge the open map's file, and then the outcome.
typedef struct ng_merge_notice {
    ng_merge_stage stage;
    ng_error message;
    ng_paths conflicts; // a sentence for each
    ng_name checkpoint; // that has our side of those
} ng_merge_notice;

typedef struct ng_launcher {
    ng_settings settings;
    ng_launch_dialog dialog;
    ng_launch_stage stage;
    ng_error message; // why the last try failed; may be empty
    ng_launch_offer offer;
    bool takes_offer, may_leave; // as the user has answered, for this try

    ng_browser maps, definition_files, leak_files;
    char *map;                   // that is wanted; NULL for the workshop
    const ng_blank_map *new_map; // the dialog that opens a map is to make it first, as this; or NULL
    ng_paths game_paths;
    bool wants_folder;          // the dialog of definitions is to choose a game's folder
    bool has_chosen_game_paths; // otherwise they follow the map that is picked

    char *address, *name, *password, *port, *prefab_name; // as typed
    bool needs_password;
    ng_key new_key; // that is offered

    // Of the open world. The switcher keeps them up to date.
    bool is_hosting;
    char *open_map;    // may be NULL
    ng_game open_game; // while it hosts
    ng_paths open_game_paths;
    ng_leak_watch leaks;
    size_t guests;
    ng_invitation invitation;
    double progress; // of the join
    bool stops_inviting;
    ng_merge_notice merge;
    uint64_t exported_hash; // of the bytes that the editor last exported; the editor sets it
} ng_launcher;

/// Takes the settings. `name` may be NULL, for the remembered name or else the login name.
ng_launcher ng_launcher_make(ng_settings settings, const char *name);
void ng_launcher_free(ng_launcher *launcher);

/// `text` is ignored by the actions that take none.
void ng_launcher_apply(ng_launcher *launcher, ng_launch_action action, const char *text);

/// Goes back to the dialog, which shows the cause.
void ng_launcher_fail(ng_launcher *launcher, const char *cause, ng_launch_offer offer);

/// Closes the dialog, and forgets the password that was typed.
void ng_launcher_close(ng_launcher *launcher);
