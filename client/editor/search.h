// Finding a kind of prop by typing part of its name.
#pragma once

#include "shared/sim/world/level.h"

#define NG_SEARCH_RESULTS 10

/// All zero is closed.
typedef struct ng_search {
    bool is_open;
    ng_name text;
    int choice; // among the results; it wraps
} ng_search;

typedef struct ng_search_results {
    int32_t kinds[NG_SEARCH_RESULTS];
    int count, chosen;
    size_t more; // matches that did not fit
} ng_search_results;

/// Lower is closer. Of equal matches the shorter name is, unless nothing is typed. SIZE_MAX is no match.
size_t ng_search_rank(const char *name, ng_text words);

/// The kinds whose names have each of the typed words, the closest matches first.
ng_search_results ng_search_run(const ng_search *search, const ng_level *level);
