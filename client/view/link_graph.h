// Which entities target which, by the names that an export would write, and the lines that show it.
#pragma once

#include "shared/sim/world/world.h"

typedef enum ng_link_type {
    NG_LINK_TARGET,
    NG_LINK_KILL,
    NG_LINK_PATH,
    NG_LINK_OUTPUT,
    NG_LINK_OTHER, // such as a parent or a filter
    NG_LINK_TYPE_COUNT,
} ng_link_type;

/// Whose links are drawn.
typedef enum ng_link_view {
    NG_LINKS_OF_ALL,
    NG_LINKS_OF_SELECTION,
    NG_LINKS_OF_NONE,
    NG_LINK_VIEW_COUNT,
} ng_link_view;

/// A key or an output that names some entities.
typedef struct ng_reference {
    ng_id from;
    ng_link_type type;
    ng_span to; // of the graph's `named`
} ng_reference;

/// One that names none. The texts are UTF-8.
typedef struct ng_broken_link {
    ng_id from;
    ng_name key, name;
} ng_broken_link;

typedef struct ng_link_line {
    ng_id from, to;
    ng_link_type type;
} ng_link_line;

typedef NG_ARRAY(ng_link_line) ng_link_lines;

/// All zero is empty. In a large world it may be some frames old, so its ids may be of props that have gone.
typedef struct ng_link_graph {
    uint32_t version; // rises when the next five are worked out again
    NG_ARRAY(ng_id) entities;
    NG_ARRAY(ng_id) named;             // in order of name
    NG_ARRAY(ng_reference) references; // those to the same entities are together
    NG_ARRAY(ng_broken_link) broken;
    NG_ARRAY(ng_id) unreferenced; // have a name, and nothing refers to them; in order of id

    ng_link_lines lines;    // between entities that are shown and not selected
    ng_link_lines selected; // to and from the selection

    uint64_t world_hash, keys_hash, view_hash; // that those are from
    size_t updates_to_skip;
} ng_link_graph;

/// Call it once a frame, with the world as the player sees it. A move or a drag reads no keys.
void ng_link_graph_update(ng_link_graph *graph, const ng_world *world, uint32_t player);

/// Leaves it empty.
void ng_link_graph_free(ng_link_graph *graph);
