// What a merge has made of the live props.
#pragma once

#include <stddef.h>

/// Of single brushes, as below.
typedef struct ng_brush_counts {
    size_t kept, in_map, dropped, removed;
} ng_brush_counts;

typedef struct ng_merge_counts {
    size_t kept;     // placed props, and edits to the map's entities
    size_t in_map;   // of those, how many the new map has already, as it would if it came from an export
    size_t outdated; // props of the new map that have been changed or deleted here since that export
    size_t dropped;  // edits to entities that the new map has changed in the same part, or removed
    size_t followed; // exported props that a map editor has moved, changed or made plain brushes of
    size_t removed;  // exported props that a map editor has deleted
    size_t unmapped; // placed props that the new map lacks, where nothing shows whether its export had them
    ng_brush_counts brushes;
} ng_merge_counts;
