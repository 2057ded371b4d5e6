// The part of a world that never changes: the map, its solids and the catalogue of props.
#pragma once

#include "shared/base/buffer.h"
#include "shared/geometry/bvh.h"
#include "shared/math/quant.h"
#include "shared/placer/placer.h"
#include "shared/sim/world/role.h"
#include "shared/widget/widget.h"

#define NG_MAX_KINDS 65535
#define NG_NO_KIND (-1)

typedef enum ng_matter {
    NG_MATTER_SOLID,
    NG_MATTER_LIQUID, // drawn, but rays and props pass through
    // Clips are not drawn, and stop only the bodies of entities.
    NG_MATTER_CLIP,
    NG_MATTER_PLAYER_CLIP,
    NG_MATTER_MONSTER_CLIP,
    NG_MATTER_BARRIER, // a clip that nothing may stand on
    NG_MATTER_MONSTER_BARRIER,
} ng_matter;

typedef struct ng_brush {
    ng_hull *hull;
    ng_matter matter;
} ng_brush;

/// An arrow or a disc that belongs to nobody, and moves part of its prop between limits.
typedef struct ng_control {
    int32_t first_hull; // this and the later ones move; 0 if the kind has no control
    ng_widget_motion motion;
    int32_t axis;
    ng_point origin;     // of the widget, which is also a disc's hinge
    int32_t least, most; // in steps; the hulls are drawn at 0
} ng_control;

/// How a prop may be posed. A map's entities are held to what its dialect can store.
typedef enum ng_freedom {
    NG_FREE,
    NG_UNSCALED,
    NG_UPRIGHT, // and turned only round the world's Z
} ng_freedom;

/// What a key holds, as far as an export must know. These numbers are stored.
typedef enum ng_key_type {
    NG_KEY_OTHER,
    NG_KEY_ANGLES, // a direction of the world: a yaw, or pitch, yaw and roll
    NG_KEY_POINTS, // one or more points of the world
    NG_KEY_NAME,   // the entity's own
    NG_KEY_TARGET, // another entity's name
    NG_KEY_NODE,   // another entity's "nodeid"
    NG_KEY_TYPE_COUNT,
} ng_key_type;

typedef struct ng_class_key {
    ng_name name;
    ng_key_type type;
} ng_class_key;

typedef struct ng_kind {
    ng_name name;
    ng_freedom freedom;
    NG_ARRAY(ng_hull *) hulls;
    ng_bounds bounds;
    bool hangs; // its ghost goes on walls and ceilings without being asked
    ng_control control;
    bool has_size;               // of an entity class: its definition gives one
    ng_entity_body body;         // worked out as the map is compiled
    NG_ARRAY(ng_class_key) keys; // that the definition of an entity's class declares
} ng_kind;

/// A prop that the world starts with.
typedef struct ng_initial_prop {
    int32_t kind;
    ng_pose pose;
    int32_t travel;
    uint32_t entity; // of the map, counting from 1; or 0
    uint32_t batch;  // as a prop has it
} ng_initial_prop;

/// The two entities that an exported door, drawer or lift is, counting from 1. The frame is the initial prop.
typedef struct ng_mover_link {
    uint32_t frame, mover;
} ng_mover_link;

typedef struct ng_level {
    ng_name title;
    ng_buffer source; // the map file, byte for byte
    ng_buffer spares; // the text of entities that an earlier map had, and whose keys some props still have
    NG_ARRAY(char *) textures;  // of the kinds; a side's tag counts these from 1
    NG_ARRAY(ng_brush) brushes; // solids and liquids
    NG_ARRAY(ng_brush) clips;
    NG_ARRAY(ng_kind) kinds;
    NG_ARRAY(ng_initial_prop) initial_props; // each becomes the host's prop with the same number
    NG_ARRAY(ng_mover_link) movers;          // in the order of their frames
    ng_bvh solids;                           // items are indices into `brushes`
    ng_bvh clip_tree;                        // items are indices into `clips`
    ng_point start_eye;
    ng_view start_view;
} ng_level;

/// Whether it stands for a point entity of the map, such as a light.
static inline bool ng_kind_is_entity(const ng_kind *kind)
{
    return kind->freedom != NG_FREE;
}

/// Whether it fits an ng_name, and can be written between the quotes of a map.
bool ng_is_plain_name(ng_text text);

ng_level *ng_level_create(void);
void ng_level_destroy(ng_level *level);

/// These two take ownership of `hull`.
void ng_level_add_brush(ng_level *level, ng_hull *hull, ng_matter matter);
void ng_kind_add_hull(ng_kind *kind, ng_hull *hull);

/// Once the last brush is added: until then, rays and shapes meet none of them.
void ng_level_index_brushes(ng_level *level);

/// The pointer lasts until the next is added.
ng_kind *ng_level_add_kind(ng_level *level, ng_name name);

/// Leaves it with its name and nothing else.
void ng_kind_clear(ng_kind *kind);

/// An index into `kinds`, or NG_NO_KIND.
int32_t ng_level_find_kind(const ng_level *level, ng_text name);

/// Of its brushes, liquids included; empty if it has none.
ng_bounds ng_level_bounds(const ng_level *level);

/// The distance to the first solid brush, or `length`. From inside one it is 0, unless
/// `look_out` is set: then that brush is ignored, as it is invisible from there.
double ng_level_trace(const ng_level *level, ng_ray ray, double length, bool look_out);

/// The solid brushes, for the placer. Their ranks are below 2^32.
ng_collision ng_level_collision(const ng_level *level);
