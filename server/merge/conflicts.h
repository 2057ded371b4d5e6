// Where the work here and a new map have changed one thing, and the map has won.
#pragma once

#include "shared/sim/world/prop.h"

/// As `part`: the thing was deleted on one side, or is no longer a thing of its own.
#define NG_WHOLE_THING "whole"

typedef struct ng_conflict {
    ng_id id; // in the old world
    ng_name what;
    ng_point where;
    const char *part;    // static: a word such as "position", "key" or "output"
    char *name;          // of the key or the output; otherwise NULL
    char *ours, *theirs; // printable; NULL where that side has removed it
    /// The prop of the new level with our side of all its conflicts; may be of NG_NO_KIND. It has no id for a
    /// brush or a brush entity, since our side of those is worked out for all at once.
    ng_prop restored;
    uint32_t player; // who made our change; 0 unless the log of edits shows it
    ng_name player_name;
} ng_conflict;

/// Those of one prop are together. All zero is empty.
typedef NG_ARRAY(ng_conflict) ng_conflicts;

/// One prop's conflicts are added through this.
typedef struct ng_conflict_site {
    ng_conflicts *conflicts;
    ng_id id;
    ng_name what; // as users call it
    ng_point where;
    ng_prop restored;
} ng_conflict_site;

/// The texts are copied, and may be in a map's encoding. One with no `start` is absent.
void ng_conflict_add(const ng_conflict_site *site, const char *part, ng_text name, ng_text ours,
                     ng_text theirs);

/// The same, for values that are up to three numbers.
void ng_conflict_add_numbers(const ng_conflict_site *site, const char *part, ng_dvec ours, ng_dvec theirs,
                             size_t count);

/// For a thing that one side has changed, and the other has removed.
void ng_conflict_add_removal(const ng_conflict_site *site, bool is_ours);

/// Such as `light at 0 64 8, key "style": the file's "3" replaces ana's "2"`. The caller frees it.
char *ng_conflict_describe(const ng_conflict *conflict);

/// The merged props with our side of each conflict, in order of id. The caller frees the items.
ng_prop_list ng_conflicts_restore(const ng_conflicts *conflicts, const ng_prop_list *merged);

void ng_conflicts_free(ng_conflicts *conflicts);
