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

ng_pose ng_kind_hull_pose(const ng_kind *kind, const ng_prop *prop, size_t hull)
{
    return kind->ops->hull_pose != NULL ? kind->ops->hull_pose(kind, prop, hull) : prop->pose;
}

void ng_prop_visit(const ng_level *level, const ng_prop *prop, ng_body_visitor *visit, void *context)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    for (size_t first = 0, end = 0; first < kind->hulls.count; first = end) {
        end = ng_kind_piece_end(kind, first);
        visit_hulls(kind, prop, ng_kind_hull_pose(kind, prop, first), first, end, visit, context);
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

double ng_prop_trace_hulls(const ng_level *level, const ng_prop *prop, ng_ray ray, bool look_out)
{
    hull_trace trace = {ray, look_out, HUGE_VAL};

    ng_prop_visit(level, prop, trace_hull, &trace);
    return trace.distance;
}

static void grow_bounds(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    ng_bounds *bounds = context;
    *bounds = ng_bounds_union(*bounds, ng_body_bounds(body));
}

ng_bounds ng_prop_bounds(const ng_level *level, const ng_prop *prop)
{
    ng_bounds bounds = ng_bounds_empty();
    ng_prop_visit(level, prop, grow_bounds, &bounds);
    return bounds.low.x <= bounds.high.x ? bounds
                                         : ng_bounds_including(bounds, ng_point_vector(prop->pose.position));
}

void ng_prop_visit_body(const ng_level *level, const ng_prop *prop, double clearance, ng_body_visitor *visit,
                        void *context)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    if (kind->ops->obstacle == NULL || kind->hulls.count == 0) {
        ng_prop_visit(level, prop, visit, context);
        return;
    }
    const ng_basis basis = ng_prop_basis(level, prop);
    ng_body body = {.basis = &basis, .origin = ng_point_vector(prop->pose.position)};
    kind->ops->obstacle(kind, clearance, &body);
    visit(context, &body, ng_hull_rank(prop->id, 0) | NG_RANK_STOPS_NO_RAYS | NG_RANK_HOLDS_NOTHING_UP);
}

ng_bounds ng_prop_body_bounds(const ng_level *level, const ng_prop *prop, double clearance)
{
    ng_bounds bounds = ng_bounds_empty();
    ng_prop_visit_body(level, prop, clearance, grow_bounds, &bounds);
    return bounds;
}

ng_bounds ng_prop_extent(const ng_level *level, const ng_prop *prop)
{
    const ng_bounds drawn = ng_prop_bounds(level, prop);
    return ng_kind_has_body(ng_prop_kind(level, prop))
               ? ng_bounds_union(drawn, ng_prop_body_bounds(level, prop, NG_ENTITY_CLEARANCE))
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
    return ng_kind_hull_pose(kind, prop, kind->hulls.count - 1);
}

ng_gizmo_frame ng_control_gizmo_frame(const ng_level *level, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    if (ng_control_handle(level, prop) == NG_HANDLE_NONE)
        return (ng_gizmo_frame){prop->pose.position, prop->pose.rotation};
    return kind->ops->control->frame(kind, prop);
}
