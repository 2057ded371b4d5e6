// The store of entities. While its journal is recording, every change can be taken back at a cost
// that depends on what was touched, not on the size of the world.
#pragma once

#include "shared/base/table.h"
#include "shared/sim/entities.h"

#define NG_MAX_PROPS (1U << 20)

typedef enum ng_entity_type {
    NG_ENTITY_PROP,
    NG_ENTITY_PLAYER,
    NG_ENTITY_WIDGET,
} ng_entity_type;

/// What an entity was before a change.
typedef struct ng_journal_entry {
    ng_entity_type type;
    bool existed;
    uint64_t key;
    union {
        ng_prop prop;
        ng_player player;
        ng_widget widget;
    };
} ng_journal_entry;

/// A point in the journal, which stays valid when older entries are forgotten.
typedef uint64_t ng_mark;

typedef struct ng_world {
    const ng_level *level;
    ng_table props, players, widgets;
    ng_tree prop_tree; // of the props that nobody holds; items are their keys
    uint64_t hash;     // of every prop's id, kind and committed pose
    bool recording;
    NG_ARRAY(ng_journal_entry) journal;
    ng_mark journal_start;
} ng_world;

/// `level` must outlive the world.
ng_world *ng_world_create(const ng_level *level);
void ng_world_destroy(ng_world *world);

/// NULL if there is no such entity. A pointer lasts until the next change to the world.
const ng_prop *ng_world_prop(const ng_world *world, ng_id id);
const ng_player *ng_world_player(const ng_world *world, uint32_t number);
const ng_widget *ng_world_widget(const ng_world *world, uint32_t owner, ng_handle handle);

/// For loops up to `props.count` and `players.count`, in no particular order.
const ng_prop *ng_world_prop_at(const ng_world *world, size_t index);
const ng_player *ng_world_player_at(const ng_world *world, size_t index);

/// The committed pose, with the holder's drag applied.
ng_pose ng_world_live_pose(const ng_world *world, const ng_prop *prop);

/// These add or replace an entity. They are for ng_step() and ng_world_apply(), which keep the rules.
void ng_world_put_prop(ng_world *world, ng_prop prop);
void ng_world_put_player(ng_world *world, const ng_player *player);
void ng_world_put_widget(ng_world *world, ng_widget widget);
void ng_world_remove_player(ng_world *world, uint32_t number);
void ng_world_remove_widget(ng_world *world, uint32_t owner, ng_handle handle);

ng_mark ng_world_mark(const ng_world *world);
void ng_world_roll_back(ng_world *world, ng_mark mark);

/// Makes the changes before `mark` permanent.
void ng_world_forget(ng_world *world, ng_mark mark);
