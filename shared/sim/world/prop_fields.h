// A prop, and the table of its fields. The table drives equality, the hash, undo, the wire, recordings and
// the naming of differences, so a new field is a member of ng_prop and a row here.
#pragma once

#include "shared/math/quant.h"
#include "shared/sim/world/kind.h"

#include <string.h>

/// A prop's creator is a player's number, or 0 for the host. All zero names nothing.
typedef struct ng_id {
    uint32_t creator, serial;
} ng_id;

static inline uint64_t ng_id_key(ng_id id)
{
    return (uint64_t)id.creator << 32 | id.serial;
}

static inline ng_id ng_id_from_key(uint64_t key)
{
    return (ng_id){(uint32_t)(key >> 32), (uint32_t)key};
}

static inline bool ng_id_equal(ng_id a, ng_id b)
{
    return ng_id_key(a) == ng_id_key(b);
}

static inline bool ng_id_is_set(ng_id id)
{
    return ng_id_key(id) != 0;
}

/// Borrowed.
typedef struct ng_ids {
    const ng_id *items;
    size_t count;
} ng_ids;

typedef NG_ARRAY(ng_id) ng_id_array;

/// For qsort() and bsearch(), on anything that starts with an ng_id.
int ng_id_compare(const void *a, const void *b);

bool ng_ids_contain(ng_ids sorted, ng_id id);

typedef struct ng_prop {
    ng_id id;
    int32_t kind;    // in an edit, NG_NO_KIND stands for a prop that is not there
    ng_pose pose;    // as committed; while it is held, see ng_world_live()
    int32_t travel;  // how far its control has moved, in steps
    uint32_t entity; // the map's entity whose keys it has, or a brush's solid, counting from 1; or 0
    uint32_t batch;  // shared by copies of entities that were made together, below 2^31; or 0
    uint32_t holder; // the player who is dragging or carrying it; or 0
    ng_id parent;    // that it is attached to, or a brush's entity; or none
    ng_blob_id data; // what only its kind understands, such as an entity's keys
} ng_prop;

typedef NG_ARRAY(ng_prop) ng_prop_list;

/// Borrowed.
typedef struct ng_props {
    const ng_prop *items;
    size_t count;
    const ng_blobs *blobs; // has all their data; NULL if the world has
} ng_props;

/// NULL if none has that id. They must be in order of id.
const ng_prop *ng_props_find(ng_props props, ng_id id);

/// Undo, conflicts and holds go by these, and within the data by the parts of its blob.
typedef enum ng_field_part {
    NG_PART_IDENTITY = 1 << 0, // changes when the prop is made or deleted, which touches every part
    NG_PART_POSE = 1 << 1,     // with the travel, the kind and the parent
    NG_PART_DATA = 1 << 2,
    NG_PART_HOLDER = 1 << 3, // is no edit: it is not undone, saved, or sent with the prop
} ng_field_part;

typedef enum ng_prop_field_type {
    NG_FIELD_INT32,
    NG_FIELD_UINT32,
    NG_FIELD_BLOB,
} ng_prop_field_type;

/// Hashes are stored, so a new field is hashed only if it is not 0.
typedef enum ng_field_hashing {
    NG_HASHED_NEVER,
    NG_HASHED_ALWAYS,
    NG_HASHED_IF_SET,
} ng_field_hashing;

typedef struct ng_prop_field {
    const char *name; // recordings store it, so it stays when the member is renamed
    size_t offset;
    ng_prop_field_type type;
    int32_t least, most; // of a 32-bit field, as an int32_t
    ng_field_part part;
    ng_field_hashing hashing;
} ng_prop_field;

#define NG_INT32(member, least, most) offsetof(ng_prop, member), NG_FIELD_INT32, least, most
#define NG_UINT32(member) offsetof(ng_prop, member), NG_FIELD_UINT32, INT32_MIN, INT32_MAX
#define NG_BLOB(member) offsetof(ng_prop, member), NG_FIELD_BLOB, 0, 0
#define NG_POSE(member, least, most) NG_INT32(member, least, most), NG_PART_POSE, NG_HASHED_ALWAYS

/// All but the id. The kind is first, since a prop of NG_NO_KIND has nothing else; its name is what is
/// hashed. The table is in the header so that loops over it compile to straight code.
static const ng_prop_field ng_prop_fields[] = {
    {"kind", NG_INT32(kind, NG_NO_KIND, NG_SINGLE_BRUSH_KIND), NG_PART_POSE, NG_HASHED_NEVER},
    {"position.x", NG_POSE(pose.position.x, -NG_POINT_LIMIT, NG_POINT_LIMIT)},
    {"position.y", NG_POSE(pose.position.y, -NG_POINT_LIMIT, NG_POINT_LIMIT)},
    {"position.z", NG_POSE(pose.position.z, -NG_POINT_LIMIT, NG_POINT_LIMIT)},
    {"rotation.x", NG_POSE(pose.rotation.x, -NG_ROTATION_ONE, NG_ROTATION_ONE)},
    {"rotation.y", NG_POSE(pose.rotation.y, -NG_ROTATION_ONE, NG_ROTATION_ONE)},
    {"rotation.z", NG_POSE(pose.rotation.z, -NG_ROTATION_ONE, NG_ROTATION_ONE)},
    {"rotation.w", NG_POSE(pose.rotation.w, 0, NG_ROTATION_ONE)},
    {"growth.x", NG_POSE(pose.growth.x, NG_LEAST_GROWTH, NG_LARGEST_GROWTH)},
    {"growth.y", NG_POSE(pose.growth.y, NG_LEAST_GROWTH, NG_LARGEST_GROWTH)},
    {"growth.z", NG_POSE(pose.growth.z, NG_LEAST_GROWTH, NG_LARGEST_GROWTH)},
    {"travel", NG_POSE(travel, -NG_POINT_LIMIT, NG_POINT_LIMIT)},
    {"entity", NG_UINT32(entity), NG_PART_IDENTITY, NG_HASHED_NEVER},
    {"batch", NG_INT32(batch, 0, INT32_MAX), NG_PART_IDENTITY, NG_HASHED_NEVER},
    {"holder", NG_UINT32(holder), NG_PART_HOLDER, NG_HASHED_NEVER},
    {"parent.creator", NG_UINT32(parent.creator), NG_PART_POSE, NG_HASHED_IF_SET},
    {"parent.serial", NG_UINT32(parent.serial), NG_PART_POSE, NG_HASHED_IF_SET},
    {"data", NG_BLOB(data), NG_PART_DATA, NG_HASHED_IF_SET},
};

#undef NG_INT32
#undef NG_UINT32
#undef NG_BLOB
#undef NG_POSE

#define NG_PROP_FIELD_COUNT NG_COUNT(ng_prop_fields)

_Static_assert(sizeof(ng_prop) ==
                   sizeof(ng_id) + (NG_PROP_FIELD_COUNT - 1) * sizeof(int32_t) + sizeof(ng_blob_id),
               "every member of ng_prop needs a row");

// clang-format off
#define NG_EACH_PROP_FIELD(field) \
    _Pragma("GCC unroll 32")      \
    for (const ng_prop_field *field = ng_prop_fields; field != ng_prop_fields + NG_PROP_FIELD_COUNT; field++)
// clang-format on

/// A blob's id keeps its bits, and so may be negative.
static inline int64_t ng_prop_get(const ng_prop *prop, const ng_prop_field *field)
{
    int64_t wide = 0;
    int32_t narrow = 0;
    if (field->type == NG_FIELD_BLOB) {
        memcpy(&wide, (const char *)prop + field->offset, sizeof(wide));
        return wide;
    }
    memcpy(&narrow, (const char *)prop + field->offset, sizeof(narrow));
    return field->type == NG_FIELD_UINT32 ? (int64_t)(uint32_t)narrow : narrow;
}

static inline void ng_prop_set(ng_prop *prop, const ng_prop_field *field, int64_t value)
{
    const uint32_t narrow = (uint32_t)value;
    if (field->type == NG_FIELD_BLOB)
        memcpy((char *)prop + field->offset, &value, sizeof(value));
    else
        memcpy((char *)prop + field->offset, &narrow, sizeof(narrow));
}

/// The ng_field_part bits of the fields that differ.
unsigned ng_prop_changed_parts(const ng_prop *a, const ng_prop *b);

/// Such a change can be made, and undone, while another player holds the prop. A brush's data is its
/// shape, which only its holder may change.
static inline bool ng_changes_only_data(const ng_prop *a, const ng_prop *b)
{
    return a->data != b->data && a->kind != NG_SINGLE_BRUSH_KIND &&
           (ng_prop_changed_parts(a, b) & (NG_PART_IDENTITY | NG_PART_POSE)) == 0;
}

/// Copies the fields of those parts.
void ng_prop_copy_parts(ng_prop *to, const ng_prop *from, unsigned parts);

/// Whether they are the same but for who holds them.
bool ng_prop_equal(const ng_prop *a, const ng_prop *b);
