// Does what the File menu's dialogs ask for.
//
// The next world is opened beside the present one, which is left only once the next is playing, so a failure
// loses nothing. The exception is the map that is open already, whose world file cannot be opened twice: it
// is loaded on trial, and then closed and opened again.
#pragma once

#include "client/live_link.h"

typedef struct ng_switcher {
    ng_launcher launcher;
    ng_workspace *current;
    ng_workspace *next;      // that is being joined, or NULL
    ng_workspace_desc usual; // the flags that hold for every world
    ng_live_link live_link;  // of `current`
    bool is_first;           // `current` is the command line's
    bool is_noted;           // among the recent ones
    bool has_own_game_paths; // and not the remembered ones
    ng_error notice;         // for the owner to show, and to clear
    ng_error news;           // likewise, of something that went well
} ng_switcher;

typedef enum ng_switch_result {
    NG_SAME_WORLD,
    NG_OTHER_WORLD,    // the last client is gone
    NG_REOPENED_WORLD, // likewise
} ng_switch_result;

/// Takes the settings, from which `desc` gets a name and definitions if it has none. Hosts, but does not
/// connect. Close it even if this fails.
bool ng_switcher_open(ng_switcher *switcher, ng_workspace_desc desc, ng_settings settings, ng_error *error);

/// As ng_workspace_close().
bool ng_switcher_close(ng_switcher *switcher, ng_error *error);

/// Call it after drawing, since loading a map takes a while.
ng_switch_result ng_switcher_update(ng_switcher *switcher, bool has_unsaved_work);
