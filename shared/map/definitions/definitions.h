// A game's entity classes as its definition files give them, before they become kinds.
#pragma once

#include "shared/map/compile/classes.h"
#include "shared/map/parse/mapfile.h"
#include "shared/map/parse/warnings.h"

typedef enum ng_definition_type {
    NG_DEFINITION_BASE,
    NG_DEFINITION_BRUSH,
    NG_DEFINITION_POINT,
    NG_DEFINITION_EXTENSION, // adds to the earlier class of its name
} ng_definition_type;

typedef struct ng_definition {
    ng_text name;
    ng_definition_type role;
    ng_class_look look;
    ng_span bases, keys;
    uint32_t replaced; // the earlier definition of its name, counting from 1; or 0
    uint32_t visitor;  // the last class that inherited from it, counting from 1
} ng_definition;

typedef struct ng_declared_key {
    ng_text name;
    ng_key_type type;
} ng_declared_key;

typedef struct ng_definitions {
    NG_ARRAY(ng_definition) classes;
    NG_ARRAY(ng_text) bases;
    NG_ARRAY(ng_declared_key) keys;
    ng_table by_spelling, by_name; // the latest of each, counting from 1; the second ignores letter case
    NG_ARRAY(char *) texts;        // what all the others point into
    NG_ARRAY(const char *) paths;  // of the files that have been read
    bool follows_includes;
    ng_warnings *warnings;
    ng_error *error;
} ng_definitions;

ng_definitions ng_definitions_make(ng_warnings *warnings, ng_error *error);
void ng_definitions_free(ng_definitions *all);

/// A terminated copy that lasts as long as the definitions.
const char *ng_definitions_keep(ng_definitions *all, ng_text text);

/// A class gets the bases and the keys that are pushed between these two calls.
ng_definition ng_definition_start(const ng_definitions *all, ng_definition_type role);
void ng_definition_finish(ng_definitions *all, ng_definition definition);

/// From three numbers, a whole size round the origin, or from two corners. Commas and round brackets count
/// as blanks. False, with `look` unchanged, if the text is anything else.
bool ng_look_read_size(ng_class_look *look, ng_text text);

/// The same for three numbers, up to 1 or up to 255.
bool ng_look_read_colour(ng_class_look *look, ng_text text);

/// Adds a kind for each point class, with what it inherits. `path` is for messages.
bool ng_definitions_add_kinds(ng_definitions *all, ng_level *level, const char *path);

/// The readers of each format. `text` is terminated, has plain line ends, and lasts as long as the
/// definitions.
bool ng_parse_fgd(ng_definitions *all, const char *path, const char *text);
bool ng_parse_def(ng_definitions *all, const char *path, const char *text);
bool ng_parse_ent(ng_definitions *all, const char *path, const char *text);
