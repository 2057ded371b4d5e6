// What a game's definition files say of each entity class, with inheritance worked out. It is part of the
// level, so a player who joins needs no files.
//
// Every text is terminated, valid UTF-8 and never NULL. Only `help` has line breaks, and nothing has any
// other control character. Show it as text: it may hold '%' or "##".
#pragma once

#include "shared/base/table.h"
#include "shared/base/text.h"

// In bytes. Longer text is cut.
#define NG_LONGEST_LABEL 255
#define NG_LONGEST_HELP 4095

#define NG_MOST_CHOICES 4096
#define NG_MOST_CLASS_DEF_BYTES ((size_t)24 << 20) // of all the classes together

/// These numbers are stored.
typedef enum ng_value_type {
    NG_VALUE_STRING,
    NG_VALUE_INTEGER,
    NG_VALUE_FLOAT,
    NG_VALUE_BOOLEAN, // 0 or 1
    NG_VALUE_CHOICES, // though any other value may be typed
    NG_VALUE_FLAGS,
    NG_VALUE_COLOUR_1,   // red, green and blue up to 1...
    NG_VALUE_COLOUR_255, // ...or up to 255. A light's brightness may follow them
    NG_VALUE_NAME,       // the entity's own
    NG_VALUE_TARGET,     // another entity's name
    NG_VALUE_POINT,      // of the world
    NG_VALUE_AXIS,       // two points of the world, with a comma between them
    NG_VALUE_VECTOR,     // three numbers that are no point of the world
    NG_VALUE_ANGLES,     // a yaw; or pitch, yaw and roll
    NG_VALUE_NODE,       // another entity's "nodeid"
    NG_VALUE_VOID,       // of an input or an output that has no parameter
    NG_VALUE_TYPE_COUNT,
} ng_value_type;

/// One of a key's choices, or one of its flags.
typedef struct ng_choice_def {
    const char *value, *label, *help;
    uint32_t mask; // of a flag: `value` as a number
    bool is_on;    // of a flag: by default
} ng_choice_def;

/// These numbers are stored.
typedef enum ng_member_type {
    NG_MEMBER_KEY,
    NG_MEMBER_INPUT,
    NG_MEMBER_OUTPUT,
    NG_MEMBER_HELPER, // such as sphere(radius)
    NG_MEMBER_TYPE_COUNT,
} ng_member_type;

/// A key of a class, or one of its inputs, outputs or helpers. Classes share those that they inherit.
typedef struct ng_member_def {
    ng_member_type member;
    const char *name, *label, *help; // the label is the name, if the file gives none
    const char *value; // the default, or ""; of a helper, its arguments with blanks between them
    ng_value_type type;
    bool is_read_only;
    const ng_choice_def *choices; // flags are in the order of their masks, and include the bases'
    uint32_t choice_count;
    uint32_t index; // in ng_class_defs.members
} ng_member_def;

/// Loop over it with NG_EACH (const ng_member_def *const, key, list).
typedef struct ng_member_list {
    const ng_member_def **items;
    size_t count;
} ng_member_list;

typedef struct ng_class_def {
    const char *name, *help;
    bool is_solid;    // made of brushes, as worldspawn is
    bool is_built_in; // no file defines it: these are its usual keys in this game
    bool has_colour;
    uint32_t colour;                              // 0xRRGGBB
    ng_member_list members[NG_MEMBER_TYPE_COUNT]; // the bases' come first
} ng_class_def;

/// All zero is empty.
typedef struct ng_class_defs {
    NG_ARRAY(ng_class_def *) classes; // in the order of the files
    NG_ARRAY(ng_member_def *) members;
    NG_ARRAY(void *) memory; // that those point into
    ng_table by_name;
    size_t size; // in bytes, and no less than a level's encoding of it
} ng_class_defs;

void ng_class_defs_free(ng_class_defs *defs);

/// These two copy their argument. Text may be NULL or in any encoding. They return NULL past
/// NG_MOST_CLASS_DEF_BYTES. A class's members must come from the same `defs`.
const ng_member_def *ng_class_defs_add_member(ng_class_defs *defs, const ng_member_def *member);
const ng_class_def *ng_class_defs_add(ng_class_defs *defs, const ng_class_def *def);

/// Copies each class of `from` that `defs` lacks, except the built-in ones.
void ng_class_defs_add_missing(ng_class_defs *defs, const ng_class_defs *from);

/// NULL if the class has no definition. Letter case is ignored. One whose name starts with "light" has the
/// built-in "light", if there is that.
const ng_class_def *ng_class_defs_find(const ng_class_defs *defs, ng_text name);

/// NULL if there is none, or if `def` is NULL. Letter case is ignored.
const ng_member_def *ng_class_def_find(const ng_class_def *def, ng_member_type member, ng_text name);

static inline const ng_member_def *ng_class_def_key(const ng_class_def *def, ng_text name)
{
    return ng_class_def_find(def, NG_MEMBER_KEY, name);
}
