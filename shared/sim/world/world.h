// The tables of props, players, selections and undo histories, which are all "entities" here. While the
// journal is recording, every change can be rolled back, at a cost that depends on what was touched and not
// on the size of the world.
#pragma once

#include "shared/base/pool.h"
#include "shared/base/table.h"
#include "shared/sim/world/brush_index.h"
#include "shared/sim/world/originals.h"

#define NG_MAX_PROPS (1U << 20)

/// Of all the world's blobs, those of undo steps included. Past it, an edit that makes a new one is refused.
#define NG_MOST_BLOB_BYTES ((size_t)256 << 20)

typedef enum ng_entity_type {
    NG_ENTITY_PROP,
    NG_ENTITY_PLAYER,
    NG_ENTITY_LAST_EDITORS,
    NG_ENTITY_HISTORY,
    // These vary in size, so each is an allocation, which is replaced whole and never changed.
    NG_ENTITY_WIDGET,
    NG_ENTITY_UNDO_STEP,
} ng_entity_type;

/// What an entity was before a change.
typedef struct ng_journal_entry {
    ng_entity_type type;
    bool existed;
    uint64_t key;
    union {
        ng_prop prop;
        ng_player player;
        ng_last_editors last_editors;
        ng_history history;
        void *allocation; // owned by the entry
    };
} ng_journal_entry;

/// A point in the journal, which stays valid when older entries are forgotten.
typedef uint64_t ng_mark;

typedef struct ng_world {
    const ng_level *level;
    ng_table props, players, last_editors_by_id, histories, widgets, undo_steps;
    ng_tree prop_tree;    // of the props that nobody holds; items are their keys
    ng_tree control_tree; // of those that also have a control, with the bounds of its handle
    ng_tree held_tree;    // of the other props, where they are committed; only walkers meet them
    ng_brush_index brushes;
    ng_child_index children; // that are attached
    bool *is_masked;         // by the number of a solid; NULL until one has been
    size_t brush_rows;       // how many of `props` are of brushes; see originals.h
    ng_pool pool;            // for widgets and undo steps, and for scratch
    ng_blobs blobs;          // counts the references of its entities, those in the journal included
    uint64_t hash;           // of every prop as committed
    uint32_t undo_owner;     // the only player whose undo steps are kept, as on a client; 0 for all
    bool recording;
    NG_ARRAY(ng_journal_entry) journal;
    ng_mark journal_start;
    ng_table *drag_verdicts;        // a cache, which even a const world writes to; see brush_limit.c
    ng_table *door_shapes;          // likewise; see walk_collision.c
    void *place_scratch;            // likewise, for the placer
    const struct ng_filter *filter; // NULL but in the copy that ng_filter_apply() makes
} ng_world;

/// An undo step's key in the world. Its low half is the step's number.
static inline uint64_t ng_step_key(uint32_t player, uint32_t number)
{
    return (uint64_t)player << 32 | number;
}

static inline uint32_t ng_step_key_player(uint64_t key)
{
    return (uint32_t)(key >> 32);
}

/// `level` must outlive the world.
ng_world *ng_world_create(const ng_level *level);
void ng_world_destroy(ng_world *world);

/// NULL if there is no such entity. A pointer lasts until the next change to the world.
const ng_prop *ng_world_prop(const ng_world *world, ng_id id);
const ng_player *ng_world_player(const ng_world *world, uint32_t number);
const ng_player *ng_world_player_named(const ng_world *world, const char *name);
const ng_last_editors *ng_world_last_editors(const ng_world *world, ng_id id);

/// The same, but these last until that very entity is replaced.
const ng_widget *ng_world_widget(const ng_world *world, uint32_t owner);
const ng_undo_step *ng_world_undo_step(const ng_world *world, uint32_t player, uint32_t number);

/// For loops up to each table's `count`, in no particular order.
const ng_prop *ng_world_prop_at(const ng_world *world, size_t index);
const ng_player *ng_world_player_at(const ng_world *world, size_t index);

/// Whether the static hulls of the map's solid with that number are out of the world.
static inline bool ng_world_masks(const ng_world *world, uint32_t solid)
{
    return world->is_masked != NULL && world->is_masked[solid];
}

/// Of placed props and point entities.
static inline size_t ng_world_prop_count(const ng_world *world)
{
    return world->props.count - world->brush_rows;
}

/// False too for one of the map's own that has been deleted.
static inline bool ng_world_has(const ng_world *world, ng_id id)
{
    const ng_prop *prop = ng_world_prop(world, id);
    return prop != NULL && ng_prop_exists(prop);
}

/// The prop; or, if there is none, one of NG_NO_KIND.
ng_prop ng_world_prop_or_none(const ng_world *world, ng_id id);

/// All zero for a player who has none.
ng_history ng_world_history(const ng_world *world, uint32_t player);

/// These add, replace or remove an entity, for ng_step() and ng_world_apply(), which keep the rules.
/// NG_NO_KIND, no mentions, all zero and NULL each remove. The world takes the allocations, which are of its
/// pool. Any blob that an entity refers to must be in the world already.
void ng_world_put_prop(ng_world *world, ng_prop prop);
void ng_world_put_last_editors(ng_world *world, ng_id id, ng_last_editors last_editors);
void ng_world_put_history(ng_world *world, uint32_t player, ng_history history);
void ng_world_put_widget(ng_world *world, uint32_t owner, ng_widget *widget);
void ng_world_put_undo_step(ng_world *world, uint32_t player, uint32_t number, ng_undo_step *step);
void ng_world_put_player(ng_world *world, const ng_player *player);
void ng_world_remove_player(ng_world *world, uint32_t number);

/// Copies the prop's data from `blobs` first. False, with nothing changed, if ng_blobs_copy() refuses.
bool ng_world_put_prop_from(ng_world *world, ng_prop prop, const ng_blobs *blobs);

/// `blobs`, or the world's if that is NULL.
static inline const ng_blobs *ng_world_blobs_or(const ng_world *world, const ng_blobs *blobs)
{
    return blobs != NULL ? blobs : &world->blobs;
}

ng_mark ng_world_mark(const ng_world *world);
void ng_world_roll_back(ng_world *world, ng_mark mark);

/// Makes the changes before `mark` permanent.
void ng_world_forget(ng_world *world, ng_mark mark);
