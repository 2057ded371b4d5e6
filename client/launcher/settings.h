// What the editor remembers for a user, in one JSON file. It holds no password.
//
// Several editors may be open at once, so each change reads the file again before it writes it.
#pragma once

#include "client/launcher/paths.h"

#define NG_MOST_REMEMBERED_MAPS 200
#define NG_MOST_REMEMBERED_SERVERS 10

typedef struct ng_recent_map {
    char *path;
    ng_paths game_paths; // files of entity definitions, and folders of textures and models
} ng_recent_map;

typedef struct ng_recent_server {
    char *address;
    bool needs_password;
} ng_recent_server;

/// All zero has no file, and remembers only while it lasts.
typedef struct ng_settings {
    char *path;
    ng_name name; // empty for the login name
    double scale; // 0 follows the display
    bool has_smooth_textures;
    NG_ARRAY(ng_recent_map) maps; // both have the latest first
    NG_ARRAY(ng_recent_server) servers;
    ng_error warning; // of the last read or write that failed; for the owner to show, and to clear
} ng_settings;

/// From the user's configuration folder. A damaged file gives what can be read of it, and a warning.
ng_settings ng_settings_load(void);
void ng_settings_free(ng_settings *settings);

/// NULL if it has not been opened before. Valid until the next change.
const ng_recent_map *ng_settings_find_map(const ng_settings *settings, const char *map);

/// With no `game_paths`, the map keeps those that it had.
void ng_settings_note_map(ng_settings *settings, const char *map, const ng_paths *game_paths);
void ng_settings_note_server(ng_settings *settings, const char *address, bool needs_password);
void ng_settings_set_name(ng_settings *settings, ng_name name);
void ng_settings_set_scale(ng_settings *settings, double scale);
void ng_settings_set_smooth_textures(ng_settings *settings, bool is_smooth);
