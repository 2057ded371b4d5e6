#include "shared/placer/mesh_contact.h"

/// A side that leans by less than this, in radians, is upright.
#define UPRIGHT_SIDE 1e-9

typedef struct mesh_fall {
    const ng_mesh_pair *pair;
    double length;
    double enough; // the search ends at a contact that comes before this
    bool has_landed;
    ng_contact first; // its distance is negative from inside a triangle
    ng_triangle triangle;
} mesh_fall;

bool ng_triangle_expand(const ng_triangle *triangle, const ng_body *part, ng_planes_visitor *visit,
                        void *context)
{
    ng_triangle_hull flat;
    ng_triangle_hull_init(&flat, triangle);
    return ng_expand_fully(&(ng_body){.hull = &flat.hull}, part, visit, context);
}

ng_slabs ng_mesh_pair_core(const ng_mesh_pair *pair)
{
    ng_slabs core = pair->box;
    for (int i = 0; i < 3; i++)
        core.extents[i] =
            (ng_extent){core.extents[i].low + pair->touching, core.extents[i].high - pair->touching};
    return core;
}

static ng_sweep_query sweep_down(const ng_mesh_pair *pair, double touching)
{
    const ng_dvec zero = ng_dv(0, 0, 0);
    return (ng_sweep_query){{zero, ng_sub(zero, pair->box.axes[2])}, touching, .inside = NG_WHOLE_RAY};
}

/// Whether the part goes through the triangle's plane within `length`. On smooth ground this rules out
/// nearly all the triangles that their corners do not.
static bool falls_through_plane(const ng_mesh_pair *pair, const ng_triangle *triangle, double length)
{
    const ng_dvec normal = ng_triangle_normal(triangle, pair->box.axes[2]);
    const double level = ng_dot(normal, pair->box.axes[2]);
    const double distance = ng_dot(normal, triangle->corners[0]);
    const ng_extent part = ng_body_extent(&pair->part, normal);
    const double sunk = level >= NG_FLOOR_NORMAL ? 0 : pair->touching;
    return part.low - distance + sunk < length * level && part.high - distance > pair->touching;
}

/// Whether it is outside a side of the part that the fall does not bring nearer. A box has no need of this,
/// as the search's region has its sides.
static bool passes_beside(const ng_mesh_pair *pair, const ng_triangle *triangle)
{
    const ng_body *part = &pair->part;
    const ng_dvec inverse = ng_unstretch(ng_dv(1, 1, 1), ng_body_scale(part));
    const ng_dvec up = ng_stretch(ng_body_unturn(part, pair->box.axes[2]), inverse);
    ng_triangle local;
    for (int i = 0; i < 3; i++)
        local.corners[i] = ng_stretch(ng_body_unturn(part, triangle->corners[i]), inverse);
    for (const ng_side *side = part->hull->sides; side < part->hull->sides + part->hull->side_count; side++)
        if (ng_plane_height(side->plane, local.corners[0]) > 0 &&
            ng_dot(side->plane.normal, up) > -UPRIGHT_SIDE &&
            ng_triangle_extent(&local, side->plane.normal).low > side->plane.distance)
            return true;
    return false;
}

/// A triangle scores the height at which it stops the part's underside.
static double keep_first_triangle(void *context, const ng_triangle *triangle, double best)
{
    mesh_fall *fall = context;
    const ng_mesh_pair *pair = fall->pair;
    const double underside = pair->box.extents[2].low;
    ng_sweep_query sweep = sweep_down(pair, pair->touching);
    sweep.inside.leave = ng_max(underside - best, 0) + 2 * pair->touching; // a later contact cannot win
    if ((!pair->part.hull->is_box && passes_beside(pair, triangle)) ||
        !falls_through_plane(pair, triangle, underside - best) ||
        !ng_triangle_expand(triangle, &pair->part, ng_clip_sweep, &sweep) ||
        sweep.inside.enter >= fall->length)
        return best;
    const ng_contact contact = ng_fall_contact(&sweep);
    if (fall->has_landed && contact.distance >= fall->first.distance)
        return best;
    fall->has_landed = true;
    fall->first = contact;
    fall->triangle = *triangle;
    return contact.distance < fall->enough ? HUGE_VAL
                                           : underside - contact.distance + NG_MESH_TIE * pair->unit;
}

static mesh_fall fall_onto_mesh(const ng_mesh_pair *pair, double length, double enough)
{
    mesh_fall fall = {pair, length, .enough = enough};
    const ng_dvec up = pair->box.axes[2];
    ng_mesh_search search = {pair->mesh, ng_mesh_pair_core(pair), .direction = up, keep_first_triangle,
                             &fall};
    for (int i = 0; i < 3; i++) {
        const double shift = -length * ng_dot(up, pair->box.axes[i]);
        search.region.extents[i].low += ng_min(shift, 0);
        search.region.extents[i].high += ng_max(shift, 0);
    }
    ng_mesh_search_run(&search, pair->box.extents[2].low - length);
    return fall;
}

bool ng_mesh_fall(const ng_mesh_pair *pair, double length, ng_contact *contact)
{
    const mesh_fall fall = fall_onto_mesh(pair, length, -HUGE_VAL);
    *contact = fall.first;
    return fall.has_landed;
}

/// To where the part only just touches the triangle.
static ng_overlap climb_onto_triangle(const ng_mesh_pair *pair, const ng_triangle *triangle)
{
    ng_sweep_query sweep = sweep_down(pair, 0);
    ng_triangle_expand(triangle, &pair->part, ng_clip_sweep, &sweep);
    return (ng_overlap){-sweep.inside.enter,
                        .is_steep = ng_dot(sweep.normal, pair->box.axes[2]) < NG_FLOOR_NORMAL};
}

/// A mesh has no inside, so a thin part overlaps only the foot of a slope or a wall. This looks above the
/// part, as far up as the blocker's plane leads. If it finds a wall, that becomes the blocker.
static ng_overlap climb_past_triangle(const ng_mesh_pair *pair, ng_triangle *blocker, ng_overlap found,
                                      double highest_climb)
{
    const ng_dvec up = pair->box.axes[2];
    const ng_dvec normal = ng_triangle_normal(blocker, up);
    const double level = ng_dot(normal, up);
    const double depth = ng_dot(normal, blocker->corners[0]) - ng_body_extent(&pair->part, normal).low;
    const double rise = depth < highest_climb * level ? depth / level : highest_climb;
    if (rise <= found.climb + NG_PLACER_EXACT * pair->unit)
        return found;
    ng_mesh_pair raised = *pair;
    raised.box.origin = ng_along(pair->box.origin, up, rise);
    const mesh_fall fall = fall_onto_mesh(&raised, rise - found.climb, rise - highest_climb);
    if (!fall.has_landed)
        return found;
    found = climb_onto_triangle(&raised, &fall.triangle);
    found.climb += rise;
    for (int i = 0; i < 3 && found.climb > highest_climb && ng_triangle_is_steep(&fall.triangle, up); i++)
        blocker->corners[i] = ng_along(fall.triangle.corners[i], up, rise);
    return found;
}

ng_overlap ng_mesh_overlap(const ng_mesh_pair *pair, double highest_climb, ng_triangle *blocker)
{
    const mesh_fall fall = fall_onto_mesh(pair, 0, -highest_climb);
    if (!fall.has_landed)
        return (ng_overlap){0};
    *blocker = fall.triangle;
    ng_depth_query measured = {.depth = HUGE_VAL};
    ng_triangle_expand(blocker, &pair->part, ng_measure_depth, &measured);
    const ng_overlap wall = {HUGE_VAL, .depth = ng_max(measured.depth, pair->touching)};
    if (-fall.first.distance > highest_climb)
        return wall;
    ng_overlap found = climb_onto_triangle(pair, blocker);
    if (found.climb > pair->box.extents[2].high - pair->box.extents[2].low)
        found = climb_past_triangle(pair, blocker, found, highest_climb);
    found.depth = wall.depth;
    return found.climb <= highest_climb ? found : wall;
}
