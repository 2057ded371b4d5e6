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
    const char *help; // may be NULL
    ng_span bases, members;
    uint32_t replaced; // the earlier definition of its name, counting from 1; or 0
    uint32_t visitor;  // the last class that inherited from it, counting from 1
} ng_definition;

typedef struct ng_declared_member {
    ng_member_def def; // with its text as the file has it, and no choices
    ng_span choices;
    bool is_implied;            // by a flag of a Radiant file, which names no key
    const ng_member_def *added; // the level's copy, once a class has needed one
} ng_declared_member;

typedef struct ng_definitions {
    NG_ARRAY(ng_definition) classes;
    NG_ARRAY(ng_text) bases;
    NG_ARRAY(ng_declared_member) members;
    NG_ARRAY(ng_choice_def) choices;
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

/// A class gets the bases and the members that are pushed between these two calls.
ng_definition ng_definition_start(const ng_definitions *all, ng_definition_type role);
void ng_definition_finish(ng_definitions *all, ng_definition definition);

/// The type that has this among its names, which end with NULL; or else a string.
ng_value_type ng_value_type_named(ng_text name, const char *const names[NG_VALUE_TYPE_COUNT][4]);

/// From three numbers, a whole size round the origin, or from two corners. Commas and round brackets count
/// as blanks. False, with `look` unchanged, if the text is anything else.
bool ng_look_read_size(ng_class_look *look, ng_text text);

/// The same for three numbers, up to 1 or up to 255.
bool ng_look_read_colour(ng_class_look *look, ng_text text);

/// The base of this name that the class `heir` means. Both count from 1, and 0 is none.
uint32_t ng_definitions_find_base(const ng_definitions *all, uint32_t heir, ng_text name);

/// Adds a key with no more than its name and type. The pointer lasts until the next is added.
ng_declared_member *ng_definitions_add_key(ng_definitions *all, ng_text name, ng_value_type type);

/// Adds the helper "model", whose help is the expression as it is written.
void ng_definitions_add_model(ng_definitions *all, ng_text expression);

/// The same for a plain path, unless it is empty.
void ng_definitions_add_model_path(ng_definitions *all, ng_text path);

/// Adds one choice to the member that was added last.
void ng_definitions_add_choice(ng_definitions *all, ng_choice_def choice);

/// Adds a key "spawnflags" with that one flag. A class's flags are merged.
void ng_definitions_add_spawnflag(ng_definitions *all, uint32_t bit, ng_choice_def flag);

/// The readers of each format. `text` is terminated, has plain line ends, and lasts as long as the
/// definitions.
bool ng_parse_fgd(ng_definitions *all, const char *path, const char *text);
bool ng_parse_def(ng_definitions *all, const char *path, const char *text);
bool ng_parse_ent(ng_definitions *all, const char *path, const char *text);
