// Makes the file of a new, empty map, which names the game's WADs for its compiler.
#pragma once

#include "shared/map/blank_map.h"
#include "shared/map/load.h"

/// A row for the table of a program that makes one.
#define NG_NEW_MAP_GAME_FLAG(name)                                            \
    {                                                                         \
        "--for", "GAME", "of a new map: " NG_BLANK_MAP_NAMES, .text = &(name) \
    }

/// Writes `files.map`, and never replaces a file. It leaves none if the map does not load with `files`.
bool ng_new_map_create(const ng_blank_map *blank, ng_level_files files, ng_error *error);
