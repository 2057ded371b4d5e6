// A child keeps where it is relative to one hull of its parent, in a part of its data. Its pose in the world
// is derived from that, so however often the parent turns, no rounding adds up.
//
// World files and recordings store the part. It has the hull's number, the rotation and the scale which that
// had when the child was last put somewhere, and the child's offset, rotation, scale and travel at that
// moment. With the hull as it was, the child is therefore exactly where it was put.
#pragma once

#include "shared/sim/world/prop.h"

/// Brushes, their entities and worldspawn cannot be children, since a turn would round their faces.
static inline bool ng_prop_can_be_child(const ng_prop *prop)
{
    return ng_prop_exists(prop) && !ng_prop_is_of_brushes(prop);
}

static inline bool ng_prop_can_be_parent(const ng_level *level, const ng_prop *prop)
{
    return ng_prop_exists(prop) && !ng_prop_is_brush(prop) && ng_prop_kind(level, prop)->freedom != NG_FIXED;
}

bool ng_has_attachment(const ng_blobs *blobs, const ng_prop *prop);

/// The hull of its parent that a child goes with.
uint32_t ng_attachment_hull(const ng_blobs *blobs, const ng_prop *child);

/// The child, as it is when that hull has the pose `frame`.
ng_prop ng_attachment_apply(const ng_level *level, const ng_blobs *blobs, ng_pose frame, ng_prop child);

/// The pose of that hull.
ng_pose ng_attachment_frame(const ng_level *level, const ng_blobs *blobs, const ng_prop *parent,
                            uint32_t hull);

/// The child, where a parent like this has it. `blobs` has the data of both.
ng_prop ng_follow_parent(const ng_level *level, const ng_blobs *blobs, const ng_prop *parent, ng_prop child);

// These leave the child where it is, and put its new data in `blobs`. They return false, with nothing
// changed, if that is too large.
bool ng_attach(const ng_level *level, ng_blobs *blobs, const ng_prop *parent, uint32_t hull, ng_prop *child);
bool ng_detach(ng_blobs *blobs, ng_prop *child);

/// For a child that may have been moved away from where its parent has it.
bool ng_attachment_update(const ng_level *level, ng_blobs *blobs, const ng_prop *parent, ng_prop *child);

/// With only the data that its kind reads. It keeps its `parent`.
ng_prop ng_without_attachment(ng_blobs *blobs, ng_prop prop);

/// Gives `prop` the attachment that `model` has, but to `parent`. If that is unset, it is detached.
void ng_copy_attachment(ng_blobs *blobs, const ng_prop *model, ng_id parent, ng_prop *prop);
