// The order in which the palette and the search offer a level's kinds: the classes that the map uses, the
// commonest first; then all classes, by the first part of their names; then the props.
#pragma once

#include "shared/sim/world/level.h"

typedef struct ng_category {
    ng_name name;
    size_t first, count; // in `kinds`
    bool is_prefix;      // the names of its kinds start with its own
} ng_category;

typedef struct ng_categories {
    NG_ARRAY(ng_category) list; // none is empty
    NG_ARRAY(int32_t) kinds;
} ng_categories;

ng_categories ng_categories_make(const ng_level *level);
void ng_categories_free(ng_categories *all);

/// NG_NO_KIND if there is no such place.
int32_t ng_category_kind(const ng_categories *all, size_t category, size_t place);

/// The category's count of kinds if it lacks this one.
size_t ng_category_place(const ng_categories *all, size_t category, int32_t kind);

/// Moves `*category` to one that has the kind, unless it is there. False if none has.
bool ng_categories_find(const ng_categories *all, int32_t kind, size_t *category);

/// The kind `step` places on, through all the categories and round again; `*category` follows. If that lacks
/// `kind`, it is its first.
int32_t ng_categories_step(const ng_categories *all, size_t *category, int32_t kind, int32_t step);
