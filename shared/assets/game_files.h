// The folders, archives and WADs that a host takes assets from. They are settled at the start, so nothing
// that a player sets or asks for adds to them.
#pragma once

#include "shared/assets/readers/mount.h"
#include "shared/base/table.h"
#include "shared/map/load.h"

typedef struct ng_game_mount {
    ng_mount *mount;
    bool is_guessed;  // the host did not name it, so only the folders that games have are read in it
    bool is_textures; // it has no folder "textures", and may be one itself
} ng_game_mount;

typedef struct ng_wad_texture {
    ng_mounted_file wad;
    uint32_t offset, size;
    bool has_palette;
    char name[17];
    size_t mounts_below; // it wins over these, and loses to a picture in a later one
} ng_wad_texture;

typedef struct ng_game_files {
    NG_ARRAY(ng_game_mount) mounts;   // the last wins
    NG_ARRAY(ng_mount *) wad_folders; // in which only the WADs are read
    NG_ARRAY(ng_mounted_file) wads;   // that have textures; the last wins
    ng_table wad_textures;            // by ng_text_hash() of their names
} ng_game_files;

/// What cannot be opened is left out, with a warning.
ng_game_files ng_game_files_open(const ng_level *level, const ng_level_files *files, ng_warnings *warnings);
void ng_game_files_close(ng_game_files *game);

ng_mounted_file ng_game_mount_find(const ng_game_mount *mount, ng_text path);

/// In the last mount that has it.
ng_mounted_file ng_game_files_find(const ng_game_files *game, ng_text path);
