// Every name that the world's entities have or refer to, as an export would write it.
//
// That differs from their keys for the few copies that an export renames: see shared/map/keys/links.h.
#pragma once

#include "shared/sim/links/mention.h"
#include "shared/sim/world/world.h"

typedef struct ng_mention {
    ng_id prop;
    ng_key_role role; // NG_ROLE_NAME, or one of the three for targets
    ng_map_key line;  // the key or the output that has it
    ng_id output;     // if it is in one
    ng_text written;  // a part of the line
    ng_text name;     // as exported; but a name that Doom 3's export numbers is here made from the prop's id
    bool is_final;    // a player has set it on this very prop
} ng_mention;

/// It borrows text from the world, so it lasts until that changes.
typedef struct ng_name_index {
    NG_ARRAY(const ng_prop *) entities; // all that an export gives keys, in order of id
    NG_ARRAY(ng_mention) mentions;      // in the same order
    NG_ARRAY(char *) texts;             // of the names that differ
} ng_name_index;

ng_name_index ng_name_index_make(const ng_world *world);

/// Only the mentions of these props, which need not be in the world, as their keys have them. Items' teams
/// are among them.
ng_name_index ng_name_index_as_written(const ng_world *world, const ng_prop *props, size_t count);

void ng_name_index_free(ng_name_index *index);

/// Whether it could mention a name. A prop that was exported earlier has its entity's keys.
static inline bool ng_prop_may_have_names(const ng_level *level, const ng_prop *prop)
{
    return ng_prop_exists(prop) && !ng_prop_is_brush(prop) &&
           (prop->entity != 0 || ng_kind_has_keys(ng_prop_kind(level, prop)));
}

static inline bool ng_mention_is_renamed(const ng_mention *mention)
{
    return mention->name.start != mention->written.start;
}
