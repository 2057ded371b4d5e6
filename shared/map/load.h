// From files to a level that can be played.
#pragma once

#include "shared/map/compile/compile.h"
#include "shared/os/program.h"

#include <stdio.h>

#define NG_MOST_DEFINITION_FILES 64
#define NG_MOST_GAME_FOLDERS 64

/// Any may be NULL; with no map, it is the workshop.
typedef struct ng_level_files {
    const char *map;
    const char *fgd[NG_MOST_DEFINITION_FILES + 1]; // NULL follows the last
    const char *props;
    const char
        *game[NG_MOST_GAME_FOLDERS + 1]; // likewise. They are for shared/assets; a level has nothing of them
    FILE *log;                           // to take the warnings in place of standard error
} ng_level_files;

/// Rows for the table of any program that hosts a world.
#define NG_CATALOGUE_FLAGS(files)                                                                          \
    {"--fgd", "FILE", "the game's entity definitions (.fgd, .def or .ent); may be repeated",               \
     .texts = (files).fgd, .most = NG_MOST_DEFINITION_FILES},                                              \
        {"--game", "DIR", "textures and models: a folder such as id1, or of WADs; may be repeated",        \
         .texts = (files).game, .most = NG_MOST_GAME_FOLDERS},                                             \
    {                                                                                                      \
        "--props", "DIR", "each .map, .vmf, .gltf or .glb in it is a kind of prop", .text = &(files).props \
    }

static inline bool ng_level_files_have_catalogue(const ng_level_files *files)
{
    return files->fgd[0] != NULL || files->props != NULL || files->game[0] != NULL;
}

/// NULL on failure. With no `info` to take the warnings, they go to standard error; otherwise the
/// caller frees them.
ng_level *ng_level_load(ng_level_files files, ng_map_info *info, ng_error *error);

/// The same with the built-in catalogue, from a map's bytes; `path` is for messages.
ng_level *ng_level_parse(const char *path, ng_text bytes, ng_map_info *info, ng_error *error);

/// With `old`'s map, unless `files` names one, and with every kind that `old` has: as it was, unless
/// `files` defines it anew. Warnings go to standard error. Its prefabs lack their entities until
/// ng_level_set_carried_entities(), since saved props go by the numbers of those that are carried already.
ng_level *ng_level_reload(const ng_level *old, ng_level_files files, ng_error *error);

/// The same from the bytes of the map at `path`, with no new definitions, so each kind keeps its index.
ng_level *ng_level_reparse(const ng_level *old, const char *path, ng_text bytes, FILE *log, ng_error *error);
