#include "shared/sim/place/place_request.h"

#include "shared/placer/align.h"
#include "shared/placer/query.h"

static void use_box(ng_place_request *request, ng_bounds box, ng_basis basis)
{
    ng_box_hull_init(&request->box, box);
    request->box_hull = &request->box.hull;
    request->query.hulls = &request->box_hull;
    request->query.hull_count = 1;
    request->query.basis = basis;
    request->query.growth = ng_dv(0, 0, 0);
}

void ng_place_request_use_box(ng_place_request *request, ng_bounds box)
{
    use_box(request, box, ng_basis_identity());
}

static void add_posed_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    ng_place_request *request = context;
    ng_hull *hull = ng_hull_copy(body->hull);
    ng_hull_shape(hull, ng_body_scale(body), body->basis);
    ng_hull_move(hull, body->origin);
    NG_PUSH(request->posed, hull);
}

/// The placer turns and scales all hulls alike.
static void use_posed_hulls(ng_place_request *request, const ng_level *level, const ng_blobs *blobs,
                            ng_prop prop)
{
    prop.pose = (ng_pose){.rotation = NG_NO_ROTATION, .growth = prop.pose.growth};
    ng_prop_visit(level, blobs, &prop, add_posed_hull, request);
    request->query.hulls = (const ng_hull *const *)request->posed.items;
    request->query.growth = ng_dv(0, 0, 0);
}

void ng_place_request_init(ng_place_request *request, const ng_level *level, const ng_blobs *blobs,
                           const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    request->query = (ng_place_query){.hulls = (const ng_hull *const *)kind->hulls.items,
                                      .hull_count = kind->hulls.count,
                                      .basis = ng_prop_basis(level, prop),
                                      .growth = ng_growth_vector(prop->pose.growth)};
    request->rules = (ng_place_rules){NG_RANK_STOPS_NO_RAYS, NG_RANK_HOLDS_NOTHING_UP,
                                      .is_whole = ng_kind_is_entity(kind)};
    request->posed.items = NULL;
    request->posed.count = request->posed.capacity = 0;
    if (ng_prop_is_posed(level, blobs, prop))
        use_posed_hulls(request, level, blobs, *prop);
    if (kind->body.role == NG_BODY_MONSTER && kind->freedom == NG_UPRIGHT)
        request->rules.footing_inset = NG_ENTITY_CLEARANCE;
    if (ng_kind_is_entity(kind))
        use_box(request, ng_box_with_clearance(kind->body.box, NG_ENTITY_CLEARANCE), request->query.basis);
}

void ng_place_request_mount(ng_place_request *request, const ng_kind *kind, ng_dvec normal)
{
    const ng_basis basis = request->query.basis;
    request->query.up = ng_axis_nearest(&basis, normal);
    if (request->query.up.z != 1)
        request->rules.footing_inset = 0;
    if (ng_kind_is_entity(kind) && normal.z < NG_FLOOR_NORMAL) // with clearance below too, it is centred
        use_box(request, ng_bounds_grown(kind->body.box, NG_ENTITY_CLEARANCE), basis);
}

static void include_corners(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    ng_bounds *bounds = context;
    *bounds = ng_bounds_union(*bounds, ng_body_tight_bounds(body));
}

void ng_place_request_snap(ng_place_request *request, const ng_level *level, const ng_blobs *blobs,
                           const ng_prop *prop, double grid)
{
    if (grid <= 0)
        return;
    ng_prop centred = *prop;
    centred.pose.position = (ng_point){0};
    ng_bounds bounds = ng_bounds_empty();
    ng_prop_visit_body(level, blobs, &centred, 0, include_corners, &bounds);
    request->query.grid = grid;
    request->rules.grid_anchor = ng_point_vector(ng_point_from(bounds.low));
}

ng_placement ng_place_request_run(ng_place_request *request, const ng_collision *collision)
{
    // A server's catalogue may hold a kind that the library refuses.
    ng_placement placement = {NG_NO_ROOM, .position = request->query.ray.origin};
    ng_place_by_rules(collision, &request->query, &request->rules, &placement);
    NG_EACH (ng_hull *, hull, request->posed)
        ng_free(*hull);
    ng_free(request->posed.items);
    return placement;
}
