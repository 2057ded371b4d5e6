// The outliner's tree: a world's props and entities by class, by TrenchBroom's layers and groups, or by
// parent.
#pragma once

#include "shared/sim/world/filter.h"

#define NG_MOST_TOGGLED 128

typedef enum ng_outline_grouping {
    NG_BY_CLASS,
    NG_BY_LAYER,
    NG_BY_PARENT,
} ng_outline_grouping;

/// All zero lists everything by class, with every group closed.
typedef struct ng_outline_settings {
    ng_name search;
    ng_outline_grouping grouping;
    int32_t toggled[NG_MOST_TOGGLED]; // the keys of the groups that are open; or in a search, closed
} ng_outline_settings;

typedef struct ng_outline_group {
    ng_name name;
    int32_t key;
    ng_id head; // by parent: the prop that its row stands for, which is also one of its own
    int depth;
    size_t parent, first_child, next_sibling; // 0, which is the root, for none
    size_t first, count;                      // of the outline's ids, with those of the groups inside it
    size_t own_count;                         // of those, the last so many are its own
    size_t hidden, locked;                    // of `count`
    bool is_open;
} ng_outline_group;

typedef struct ng_outline_row {
    size_t group;
    const ng_id *member; // NULL in the group's own row
} ng_outline_row;

/// All zero is a new one.
typedef struct ng_outline {
    NG_ARRAY(ng_outline_group) groups; // the first is the root, which has no row
    NG_ARRAY(ng_id) ids;
    NG_ARRAY(ng_outline_row) rows;

    // What it was made from.
    const ng_level *level;
    ng_outline_settings settings;
    uint64_t world_hash, contents;
    uint32_t filter_version;
} ng_outline;

void ng_outline_free(ng_outline *outline);

/// Does only the work that the changes need: a move rebuilds nothing. `world` may be a filtered one.
void ng_outline_update(ng_outline *outline, const ng_world *world, const ng_outline_settings *settings);

/// The prop of a member's row, or all that are in a group.
ng_ids ng_outline_row_ids(const ng_outline *outline, ng_outline_row row);

/// Opens or closes the group with that key.
void ng_outline_toggle(ng_outline_settings *settings, int32_t key);

/// The name by which other entities target it; empty if it has none.
ng_text ng_outline_name_of(const ng_world *world, const ng_prop *prop);
