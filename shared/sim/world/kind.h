// A kind of prop is an entry of the level's catalogue: a name, hulls and limits, and the functions that say
// how they behave. Those are in a file of kinds/, with a row in kinds.def.
#pragma once

#include "shared/base/buffer.h"
#include "shared/codec/blob.h"
#include "shared/geometry/body.h"
#include "shared/sim/world/map_keys.h"
#include "shared/sim/world/role.h"
#include "shared/skeleton/bone_frames.h"
#include "shared/widget/handle.h"

#define NG_MAX_KINDS 65535
#define NG_NO_KIND (-1)

/// Three kinds that are not in the catalogue.
#define NG_BRUSH_ENTITY_KIND NG_MAX_KINDS
#define NG_DELETED_KIND (NG_MAX_KINDS + 1)
#define NG_SINGLE_BRUSH_KIND (NG_MAX_KINDS + 2)

/// The entry of every catalogue that stands for a point entity whose class has none, as a pasted one may. Its
/// class is one of its keys.
#define NG_OTHER_CLASS "other entity"

/// The name of the part of any prop's data that says where it is on its parent; see parents/attachment.h.
#define NG_ATTACHMENT_PART ((ng_text){"\x01", 1})

struct ng_key_widgets;
struct ng_kind;
struct ng_kind_fields;
struct ng_map_key;
struct ng_prop;
struct ng_world;

/// Where a kind's own arrow or disc is, and how far it goes. Any player can drag it without selecting the
/// prop.
typedef struct ng_control {
    int32_t first_hull; // if above 0, this and the later hulls are exported as a door or a platform
    ng_widget_motion motion;
    int32_t axis;
    ng_point origin;     // of the handle, which is also a disc's hinge
    int32_t least, most; // of a prop's travel, in steps; 0 lies between them
} ng_control;

/// These numbers are stored.
typedef enum ng_matter {
    NG_MATTER_SOLID,
    NG_MATTER_LIQUID, // rays and props pass through
    // Clips stop only the bodies of entities.
    NG_MATTER_CLIP,
    NG_MATTER_PLAYER_CLIP,
    NG_MATTER_MONSTER_CLIP,
    NG_MATTER_BARRIER, // a clip that nothing may stand on
    NG_MATTER_MONSTER_BARRIER,
    NG_MATTER_TRIGGER, // or any other brush of an entity that stops nothing
} ng_matter;

/// A set of them: a bit for each.
typedef unsigned ng_matters;
#define NG_SOLIDS (1U << NG_MATTER_SOLID)
#define NG_SOLIDS_AND_LIQUIDS (NG_SOLIDS | 1U << NG_MATTER_LIQUID)
#define NG_EVERY_MATTER (~0U)

/// How a prop may be posed. A map's entities are held to what its dialect can store.
typedef enum ng_freedom {
    NG_FREE,
    NG_UNSCALED,
    NG_UPRIGHT, // and turned only round the world's Z
    NG_FIXED,   // worldspawn, which is never moved, copied or deleted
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

/// A kind's own handle. kinds/mechanism.h has two that are ready to use.
typedef struct ng_control_ops {
    ng_widget_motion motion; // an arrow if it slides, a disc if it turns
    struct ng_limits (*limits)(const struct ng_kind *kind, const struct ng_prop *prop); // of its travel

    /// Where the handle is in the world. It slides along the frame's X, or turns round it. NULL hides it.
    ng_gizmo_frame (*frame)(const struct ng_kind *kind, const struct ng_prop *prop);

    /// Applies a drag of `steps` to the prop as it was grabbed. Its travel is then clamped to the limits.
    void (*drag)(const struct ng_kind *kind, struct ng_prop *prop, int32_t steps);
} ng_control_ops;

/// The functions must be pure and deterministic. All but the name is optional.
typedef struct ng_kind_ops {
    const char *name; // in the catalogue, if it has `build`. Stored worlds go by it, so it never changes

    /// Fills in the catalogue's entry: at least one hull, centred on the origin, and any control.
    void (*build)(struct ng_kind *kind);

    /// Where a hull is, for collision, drawing and export. With no travel it must be the prop's own pose.
    ng_pose (*hull_pose)(const struct ng_kind *kind, const struct ng_prop *prop, size_t hull);

    /// The end of the run of hulls that always have the same pose as `first`. It only saves time.
    size_t (*piece_end)(const struct ng_kind *kind, size_t first);

    /// The one solid that other props are kept out of, if that is not its hulls. `*solid` comes with the
    /// prop's basis and origin.
    void (*obstacle)(const struct ng_kind *kind, double clearance, ng_body *solid);

    const ng_control_ops *control;

    /// Whether a prop's data may have this part. Without it, any part is carried along unread.
    bool (*accepts_part)(ng_blob_part part);

    /// Adds the widgets of a prop's keys, as they would be with `changed`, which may be NULL.
    void (*list_widgets)(const struct ng_world *world, const struct ng_prop *prop,
                         const struct ng_map_key *changed, struct ng_key_widgets *widgets);

    bool is_entity;   // exported as a point entity, and not as brushes; it holds nothing up
    bool has_brushes; // a brush entity of the map, or its worldspawn
} ng_kind_ops;

/// Which prop is made of the brushes of a prefab that belong to no entity. These numbers are stored.
typedef enum ng_prefab_solid {
    NG_SOLID_WHOLE, // one of the prefab's own kind
    NG_SOLID_APART, // one of another kind, since the prefab's hulls include those of its entities
    NG_SOLID_NONE,
} ng_prefab_solid;

#define NG_MAX_PREFAB_ENTITIES 512

/// All zero unless a kind's file has entities.
typedef struct ng_prefab {
    ng_buffer entities; // as a map in the level's dialect
    ng_prefab_solid solid;
    NG_ARRAY(struct ng_prop) contents; // what placing it makes, in the file's coordinates
} ng_prefab;

typedef struct ng_kind {
    ng_name name;
    const ng_kind_ops *ops;
    ng_freedom freedom;
    NG_ARRAY(ng_hull *) hulls;
    ng_bounds bounds;
    bool hangs; // its ghost goes on walls and ceilings without being asked
    ng_control control;
    char *model;           // of a glTF prop: its path in the game. Owned, and NULL for any other kind
    ng_point file_origin;  // of a model or a prefab: where its file's own origin is
    ng_skeleton *skeleton; // of a model that is skinned. Owned, and NULL for any other kind
    const struct ng_kind_fields *fields; // of a kind that a game has registered; borrowed
    ng_prefab prefab;
    bool has_size;               // of an entity class: its definition gives one
    ng_entity_body body;         // worked out as the map is compiled
    NG_ARRAY(ng_class_key) keys; // that the definition of an entity's class declares

    // Of one of the map's brush entities; see originals.h.
    ng_span solids;           // the numbers of its brushes
    struct ng_prop *original; // owned
} ng_kind;

#define NG_KIND(ops, source) extern const ng_kind_ops ops;
#include "shared/sim/kinds.def"
#include "shared/sim/world/map_keys.h"
#undef NG_KIND

/// The rows of kinds.def, and then NULL.
extern const ng_kind_ops *const *const ng_kind_table;

/// Whether it stands for a point entity of the map, such as a light.
static inline bool ng_kind_is_entity(const ng_kind *kind)
{
    return kind->ops->is_entity;
}

/// Whether it is a class of point entity that players can choose.
static inline bool ng_kind_is_class(const ng_kind *kind)
{
    return kind->ops == &ng_entity_ops;
}

static inline bool ng_kind_has_keys(const ng_kind *kind)
{
    return kind->ops->is_entity || kind->ops->has_brushes;
}

/// Whether it is a game's kind that has no shape, and that only the game's server may change.
static inline bool ng_kind_is_server_data(const ng_kind *kind)
{
    return kind->fields != NULL && kind->hulls.count == 0;
}

/// Whether it is only made by placing a prefab, and so is not in the palette.
static inline bool ng_kind_is_part_of_prefab(const ng_kind *kind)
{
    return !ng_kind_is_entity(kind) && ng_text_contains(ng_text_of(kind->name.text), "/");
}

/// A piece is a run of hulls that move as one. This gives the end of the one that starts at `first`.
static inline size_t ng_kind_piece_end(const ng_kind *kind, size_t first)
{
    if (kind->skeleton != NULL)
        return first + 1;
    if (kind->ops->hull_pose == NULL)
        return kind->hulls.count;
    return kind->ops->piece_end != NULL ? kind->ops->piece_end(kind, first) : first + 1;
}

/// `blobs` has the prop's data, for the pose of its bones.
ng_pose ng_kind_hull_pose(const ng_kind *kind, const ng_blobs *blobs, const struct ng_prop *prop,
                          size_t hull);

/// The same for a kind with a skeleton, whose bones are at `frames` in a prop that has this pose.
ng_pose ng_posed_hull_pose(const ng_kind *kind, const ng_bone_frames *frames, ng_pose pose, size_t hull);

bool ng_kind_accepts_data(const ng_kind *kind, ng_blob data);

/// Takes ownership of `hull`.
void ng_kind_add_hull(ng_kind *kind, ng_hull *hull);

/// In units. The colour is 0xRRGGBB.
void ng_kind_add_box(ng_kind *kind, ng_dvec low, ng_dvec high, uint32_t colour);

/// Leaves a plain solid with its name and nothing else.
void ng_kind_clear(ng_kind *kind);

/// The functions that an entry's data alone calls for: an entity's, a mechanism's or a plain solid's.
const ng_kind_ops *ng_kind_usual_ops(const ng_kind *kind);

/// The row that builds a kind of this name, or else ng_unknown_kind_ops.
const ng_kind_ops *ng_kind_ops_named(ng_text name);
