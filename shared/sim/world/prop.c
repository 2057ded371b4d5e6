#include "shared/sim/world/prop.h"

#include "shared/base/hash.h"

static bool is_as_in_map(const ng_level *level, const ng_prop *prop)
{
    const ng_prop *original = ng_prop_is_brush(prop) ? &ng_level_solid(level, prop->entity)->original
                                                     : ng_prop_kind(level, prop)->original;
    return original != NULL && ng_prop_equal(original, prop);
}

uint64_t ng_prop_hash(const ng_level *level, const ng_prop *prop)
{
    if (ng_prop_is_of_brushes(prop) && is_as_in_map(level, prop))
        return 0;
    uint64_t hash = ng_hash(0, ng_id_key(prop->id));
    NG_EACH_PROP_FIELD (field)
        if (field->hashing == NG_HASHED_ALWAYS)
            hash = ng_hash(hash, (uint32_t)ng_prop_get(prop, field));
    if (prop->kind != NG_NO_KIND)
        hash = ng_hash_text(hash, ng_prop_kind(level, prop)->name.text);
    NG_EACH_PROP_FIELD (field)
        if (field->hashing == NG_HASHED_IF_SET && ng_prop_get(prop, field) != 0)
            hash = ng_hash(ng_hash_text(hash, field->name), (uint64_t)ng_prop_get(prop, field));
    return hash;
}

ng_basis ng_prop_basis(const ng_level *level, const ng_prop *prop)
{
    return ng_prop_kind(level, prop)->body.is_unturned ? ng_basis_identity()
                                                       : ng_rotation_basis(prop->pose.rotation);
}

uint64_t ng_hull_rank(ng_id prop, size_t hull)
{
    return ng_hash(ng_hash(0, ng_id_key(prop)), hull) >> 3 | NG_RANK_PROP;
}

static inline void visit_hulls(const ng_kind *kind, const ng_prop *prop, ng_pose pose, size_t first,
                               size_t end, ng_body_visitor *visit, void *context)
{
    const ng_basis basis = kind->body.is_unturned ? ng_basis_identity() : ng_rotation_basis(pose.rotation);
    ng_body body = {NULL, &basis, ng_point_vector(pose.position), ng_growth_vector(pose.growth)};
    for (size_t i = first; i < end; i++) {
        body.hull = kind->hulls.items[i];
        visit(context, &body, ng_hull_rank(prop->id, i));
    }
}

ng_affine ng_pose_affine(ng_pose pose)
{
    ng_affine affine = {ng_rotation_basis(pose.rotation), .to = ng_point_vector(pose.position)};
    for (int i = 0; i < 3; i++)
        affine.linear.axis[i] = ng_scale(affine.linear.axis[i], ng_growth_scale(pose.growth).axis[i]);
    return affine;
}

static NG_LARGE_FRAME void find_frames(const ng_kind *kind, ng_blob data, ng_bone_frames *frames)
{
    ng_bone_turns turns;
    ng_bone_turns_read(kind->skeleton, data, &turns);
    ng_bone_frames_find(kind->skeleton, &turns, frames);
}

/// The caller frees them. They are too large for a small stack.
static ng_bone_frames *new_frames(const ng_kind *kind, ng_blob data)
{
    ng_bone_frames *frames = ng_alloc_unset(1, sizeof(*frames));
    find_frames(kind, data, frames);
    return frames;
}

void ng_prop_bone_frames(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop,
                         ng_bone_frames *frames)
{
    find_frames(ng_prop_kind(level, prop), ng_blobs_get(blobs, prop->data), frames);
}

static bool is_moved(const ng_kind *kind, const ng_bone_frames *frames, size_t hull)
{
    return hull < kind->hulls.count && frames->is_moved[kind->skeleton->hull_bones.items[hull]];
}

/// A body cannot be sheared, as a turned limb is in a model that is scaled unevenly. It then keeps the middle
/// and the longest axis that the sheared hull has. The body points to `basis`, which this fills.
static ng_body moved_body(const ng_kind *kind, const ng_bone_frames *frames, ng_pose pose, size_t index,
                          ng_basis *basis)
{
    const ng_hull *hull = kind->hulls.items[index];
    const ng_affine motion = ng_bone_motion(kind->skeleton, frames, kind->skeleton->hull_bones.items[index]);
    const ng_affine to_world = ng_pose_affine(pose);
    ng_basis sheared;
    for (int i = 0; i < 3; i++)
        sheared.axis[i] = ng_to_world(&to_world.linear, motion.linear.axis[i]);
    *basis = ng_basis_squared(&sheared, ng_major_axis(ng_bounds_half(hull->bounds)));
    ng_dvec scale;
    for (int i = 0; i < 3; i++)
        scale.axis[i] = ng_dot(sheared.axis[i], basis->axis[i]);
    const ng_dvec middle = ng_bounds_centre(hull->bounds);
    ng_body body = {hull, basis, .growth = ng_growth_vector(ng_growth_from(scale))};
    body.origin =
        ng_sub(ng_affine_point(&to_world, ng_affine_point(&motion, middle)), ng_body_point(&body, middle));
    return body;
}

ng_pose ng_posed_hull_pose(const ng_kind *kind, const ng_bone_frames *frames, ng_pose pose, size_t hull)
{
    if (!is_moved(kind, frames, hull))
        return pose;
    ng_basis basis;
    const ng_body body = moved_body(kind, frames, pose, hull, &basis);
    return (ng_pose){ng_point_from(body.origin), ng_quat_to_rotation(ng_quat_from_axes(&basis)),
                     ng_growth_from(ng_body_scale(&body))};
}

ng_pose ng_kind_hull_pose(const ng_kind *kind, const ng_blobs *blobs, const ng_prop *prop, size_t hull)
{
    if (kind->skeleton == NULL || prop->data == 0)
        return kind->ops->hull_pose != NULL ? kind->ops->hull_pose(kind, prop, hull) : prop->pose;
    ng_bone_frames *frames = new_frames(kind, ng_blobs_get(blobs, prop->data));
    const ng_pose pose = ng_posed_hull_pose(kind, frames, prop->pose, hull);
    ng_free(frames);
    return pose;
}

static void visit_posed(const ng_kind *kind, ng_blob data, const ng_prop *prop, ng_body_visitor *visit,
                        void *context)
{
    ng_bone_frames *frames = new_frames(kind, data);
    for (size_t i = 0; i < kind->hulls.count; i++) {
        if (!is_moved(kind, frames, i)) {
            visit_hulls(kind, prop, prop->pose, i, i + 1, visit, context);
            continue;
        }
        ng_basis basis;
        const ng_body body = moved_body(kind, frames, prop->pose, i, &basis);
        visit(context, &body, ng_hull_rank(prop->id, i));
    }
    ng_free(frames);
}

void ng_prop_visit(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop, ng_body_visitor *visit,
                   void *context)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    if (kind->skeleton != NULL) {
        if (prop->data != 0)
            visit_posed(kind, ng_blobs_get(blobs, prop->data), prop, visit, context);
        else
            visit_hulls(kind, prop, prop->pose, 0, kind->hulls.count, visit, context);
        return;
    }
    for (size_t first = 0, end = 0; first < kind->hulls.count; first = end) {
        end = ng_kind_piece_end(kind, first);
        visit_hulls(kind, prop, ng_kind_hull_pose(kind, blobs, prop, first), first, end, visit, context);
    }
}

typedef struct hull_trace {
    ng_ray ray;
    bool look_out;
    double distance;
} hull_trace;

static void trace_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    hull_trace *trace = context;
    const double entry = ng_body_trace(body, trace->ray);
    if (entry >= 0 || !trace->look_out)
        trace->distance = ng_min(trace->distance, ng_max(entry, 0));
}

double ng_prop_trace_hulls(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop, ng_ray ray,
                           bool look_out)
{
    hull_trace trace = {ray, look_out, HUGE_VAL};

    ng_prop_visit(level, blobs, prop, trace_hull, &trace);
    return trace.distance;
}

static void grow_bounds(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    ng_bounds *bounds = context;
    *bounds = ng_bounds_union(*bounds, ng_body_bounds(body));
}

ng_bounds ng_prop_bounds(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop)
{
    ng_bounds bounds = ng_bounds_empty();
    ng_prop_visit(level, blobs, prop, grow_bounds, &bounds);
    return bounds.low.x <= bounds.high.x ? bounds
                                         : ng_bounds_including(bounds, ng_point_vector(prop->pose.position));
}

void ng_prop_visit_body(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop, double clearance,
                        ng_body_visitor *visit, void *context)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    if (kind->ops->obstacle == NULL || kind->hulls.count == 0) {
        ng_prop_visit(level, blobs, prop, visit, context);
        return;
    }
    const ng_basis basis = ng_prop_basis(level, prop);
    ng_body body = {.basis = &basis, .origin = ng_point_vector(prop->pose.position)};
    kind->ops->obstacle(kind, clearance, &body);
    visit(context, &body, ng_hull_rank(prop->id, 0) | NG_RANK_STOPS_NO_RAYS | NG_RANK_HOLDS_NOTHING_UP);
}

ng_bounds ng_prop_body_bounds(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop,
                              double clearance)
{
    ng_bounds bounds = ng_bounds_empty();
    ng_prop_visit_body(level, blobs, prop, clearance, grow_bounds, &bounds);
    return bounds;
}

ng_bounds ng_prop_extent(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop)
{
    const ng_bounds drawn = ng_prop_bounds(level, blobs, prop);
    return ng_kind_has_body(ng_prop_kind(level, prop))
               ? ng_bounds_union(drawn, ng_prop_body_bounds(level, blobs, prop, NG_ENTITY_CLEARANCE))
               : drawn;
}

ng_handle ng_control_handle(const ng_level *level, const ng_prop *prop)
{
    const ng_control_ops *control = ng_prop_kind(level, prop)->ops->control;
    if (control == NULL || control->frame == NULL)
        return NG_HANDLE_NONE;
    return control->motion == NG_WIDGET_TURNS ? NG_HANDLE_HINGE : NG_HANDLE_SLIDE;
}

ng_limits ng_control_limits(const ng_level *level, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    return kind->ops->control != NULL ? kind->ops->control->limits(kind, prop) : (ng_limits){0};
}

double ng_control_travel(const ng_level *level, const ng_prop *prop)
{
    const bool turns = ng_control_handle(level, prop) == NG_HANDLE_HINGE;
    return (double)prop->travel / (turns ? NG_STEPS_PER_DEGREE : NG_STEPS_PER_UNIT);
}

ng_pose ng_control_pose(const ng_level *level, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    return ng_kind_hull_pose(kind, NULL, prop, kind->hulls.count - 1);
}

ng_gizmo_frame ng_control_gizmo_frame(const ng_level *level, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    if (ng_control_handle(level, prop) == NG_HANDLE_NONE)
        return (ng_gizmo_frame){prop->pose.position, prop->pose.rotation};
    return kind->ops->control->frame(kind, prop);
}
