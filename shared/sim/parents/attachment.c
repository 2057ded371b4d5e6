#include "shared/sim/parents/attachment.h"

#include "shared/codec/stream.h"
#include "shared/math/pose.h"

#define LONGEST_PART 128 // bytes

typedef struct attachment {
    uint32_t hull;
    ng_pose frame; // but for its position
    ng_pose child; // its position is the offset from the frame's, along the world's axes
    int32_t travel;
} attachment;

static void stream_orientation(ng_stream *s, ng_pose *pose)
{
    int32_t *const turn[] = {&pose->rotation.x, &pose->rotation.y, &pose->rotation.z};
    int32_t *const growth[] = {&pose->growth.x, &pose->growth.y, &pose->growth.z};
    for (size_t i = 0; i < NG_COUNT(turn); i++) {
        ng_stream_near(s, turn[i], 0, -NG_ROTATION_ONE, NG_ROTATION_ONE);
        ng_stream_near(s, growth[i], 0, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    }
    ng_stream_near(s, &pose->rotation.w, NG_ROTATION_ONE, 0, NG_ROTATION_ONE);
}

static bool stream_attachment(ng_stream *s, attachment *a)
{
    int32_t *const offset[] = {&a->child.position.x, &a->child.position.y, &a->child.position.z};
    ng_stream_count(s, &a->hull);
    stream_orientation(s, &a->frame);
    stream_orientation(s, &a->child);
    for (size_t i = 0; i < NG_COUNT(offset); i++)
        ng_stream_near(s, offset[i], 0, -2 * NG_POINT_LIMIT, 2 * NG_POINT_LIMIT);
    ng_stream_near(s, &a->travel, 0, -NG_POINT_LIMIT, NG_POINT_LIMIT);
    return ng_stream_finish(s);
}

static bool read_attachment(const ng_blobs *blobs, const ng_prop *child, attachment *a)
{
    const ng_text bytes = ng_blob_find(ng_blobs_get(blobs, child->data), NG_ATTACHMENT_PART);
    ng_stream s = ng_stream_reader((const uint8_t *)bytes.start, bytes.length);
    *a = (attachment){0};
    return bytes.start != NULL && stream_attachment(&s, a);
}

bool ng_has_attachment(const ng_blobs *blobs, const ng_prop *prop)
{
    return prop->data != 0 && ng_blob_find(ng_blobs_get(blobs, prop->data), NG_ATTACHMENT_PART).start != NULL;
}

uint32_t ng_attachment_hull(const ng_blobs *blobs, const ng_prop *child)
{
    attachment a;
    return read_attachment(blobs, child, &a) ? a.hull : 0;
}

ng_pose ng_attachment_frame(const ng_level *level, const ng_blobs *blobs, const ng_prop *parent,
                            uint32_t hull)
{
    const ng_kind *kind = ng_prop_kind(level, parent);
    return hull < kind->hulls.count ? ng_kind_hull_pose(kind, blobs, parent, hull) : parent->pose;
}

/// An upright child takes only the part of the turn that is round the world's Z.
static ng_rotation turned_with(ng_rotation from, ng_rotation to, ng_rotation child, ng_freedom freedom)
{
    if (memcmp(&from, &to, sizeof(from)) == 0)
        return child;
    const ng_rotation turn = ng_rotation_then((ng_rotation){-from.x, -from.y, -from.z, from.w}, to);
    return freedom == NG_UPRIGHT
               ? ng_rotation_turn(child, ng_vec3(0, 0, 1), ng_rotation_twist(turn, ng_unit_axis(2)))
               : ng_rotation_then(child, turn);
}

static ng_pose pose_in_frame(const attachment *a, ng_pose frame, ng_freedom freedom)
{
    const ng_basis then = ng_rotation_basis(a->frame.rotation);
    const ng_basis now = ng_rotation_basis(frame.rotation);
    const ng_dvec stretch = ng_unstretch(ng_growth_scale(frame.growth), ng_growth_scale(a->frame.growth));
    const ng_dvec local = ng_stretch(ng_to_local(&then, ng_point_vector(a->child.position)), stretch);
    // Rounded by itself, so that a move of the parent moves the child by just as much.
    const ng_dvec steps = ng_whole_units(ng_scale(ng_to_world(&now, local), NG_STEPS_PER_UNIT));
    return (ng_pose){ng_point_from(ng_along(ng_point_vector(frame.position), steps, 1.0 / NG_STEPS_PER_UNIT)),
                     turned_with(a->frame.rotation, frame.rotation, a->child.rotation, freedom),
                     freedom == NG_FREE ? ng_growth_from(ng_stretched_scale(&then, stretch, a->child))
                                        : a->child.growth};
}

ng_prop ng_attachment_apply(const ng_level *level, const ng_blobs *blobs, ng_pose frame, ng_prop child)
{
    attachment a;
    if (!read_attachment(blobs, &child, &a))
        return child;
    child.pose = pose_in_frame(&a, frame, ng_prop_kind(level, &child)->freedom);
    const ng_limits limits = ng_control_limits(level, &child); // scaling changes them
    child.travel = (int32_t)ng_clamp(a.travel, limits.least, limits.most);
    return child;
}

ng_prop ng_follow_parent(const ng_level *level, const ng_blobs *blobs, const ng_prop *parent, ng_prop child)
{
    const ng_pose frame = ng_attachment_frame(level, blobs, parent, ng_attachment_hull(blobs, &child));
    return ng_attachment_apply(level, blobs, frame, child);
}

bool ng_attach(const ng_level *level, ng_blobs *blobs, const ng_prop *parent, uint32_t hull, ng_prop *child)
{
    attachment a = {hull, ng_attachment_frame(level, blobs, parent, hull), child->pose, child->travel};
    const ng_point from = a.frame.position;
    const ng_point to = child->pose.position;
    a.child.position = (ng_point){to.x - from.x, to.y - from.y, to.z - from.z};
    uint8_t bytes[LONGEST_PART];
    ng_stream s = ng_stream_writer(bytes, sizeof(bytes));
    if (!stream_attachment(&s, &a) ||
        !ng_blobs_set(blobs, &child->data,
                      (ng_blob_part){NG_ATTACHMENT_PART, {(const char *)bytes, ng_stream_size(&s)}}))
        return false;
    child->parent = parent->id;
    return true;
}

bool ng_detach(ng_blobs *blobs, ng_prop *child)
{
    if (!ng_blobs_set(blobs, &child->data, (ng_blob_part){.name = NG_ATTACHMENT_PART}))
        return false;
    child->parent = (ng_id){0};
    return true;
}

bool ng_attachment_update(const ng_level *level, ng_blobs *blobs, const ng_prop *parent, ng_prop *child)
{
    const ng_prop followed = ng_follow_parent(level, blobs, parent, *child);
    return ng_prop_equal(&followed, child) ||
           ng_attach(level, blobs, parent, ng_attachment_hull(blobs, child), child);
}

ng_prop ng_without_attachment(ng_blobs *blobs, ng_prop prop)
{
    const ng_id parent = prop.parent;
    if (ng_has_attachment(blobs, &prop))
        ng_detach(blobs, &prop);
    prop.parent = parent;
    return prop;
}

void ng_copy_attachment(ng_blobs *blobs, const ng_prop *model, ng_id parent, ng_prop *prop)
{
    const ng_blob_part part = {NG_ATTACHMENT_PART,
                               ng_blob_find(ng_blobs_get(blobs, model->data), NG_ATTACHMENT_PART)};
    *prop = ng_without_attachment(blobs, *prop);
    const bool is_attached = ng_prop_exists(prop) && ng_id_is_set(parent) && part.value.start != NULL &&
                             ng_blobs_set(blobs, &prop->data, part);
    prop->parent = is_attached ? parent : (ng_id){0};
}
