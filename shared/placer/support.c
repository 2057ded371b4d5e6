#include "shared/placer/support.h"

/// The range of heights that is searched for steps is cut into this many bands, one for each bit of a mask.
#define BANDS 64

/// A shape lies flat if it has ground this share of the way from the middle of its underside to each corner.
#define FLAT_SHARE 0.9

/// A shape that rests on a rim this wide all round spans a groove or a grate, and overhangs no step.
#define RIM_SHARE (1.0 / 16)

typedef struct step_query {
    const ng_probe *probe;
    ng_dvec base, half; // of the underside; `half` is along the shape's axes
    double height, slack;
    uint64_t covered; // the bands that some surface reaches
} step_query;

/// The lowest and highest that a level enough plane is over the underside.
static ng_extent plane_heights(const step_query *query, ng_plane plane)
{
    const double level = ng_dot(plane.normal, query->probe->up);
    const double middle = -ng_plane_height(plane, query->base);
    const double spread = ng_dot(ng_abs(ng_to_local(&query->probe->query->basis, plane.normal)), query->half);
    return (ng_extent){(middle - spread) / level, (middle + spread) / level};
}

/// The range of heights of the solid's top, over the underside. Both are HUGE_VAL if no side is level enough.
static ng_extent top_heights(const step_query *query, const ng_body *body)
{
    ng_extent top = {HUGE_VAL, HUGE_VAL};
    const ng_dvec local_up = ng_body_unturn(body, query->probe->up);
    for (uint32_t i = 0; i < body->hull->side_count; i++) {
        if (!ng_body_is_scaled(body) &&
            ng_dot(body->hull->sides[i].plane.normal, local_up) < NG_FLOOR_NORMAL / 2)
            continue; // which saves turning most of the sides
        const ng_plane plane = ng_body_plane(body, i);
        if (!ng_probe_is_floor(query->probe, plane.normal))
            continue;
        const ng_extent heights = plane_heights(query, plane);
        top = (ng_extent){ng_min(top.low, heights.low), ng_min(top.high, heights.high)};
    }
    return top;
}

static uint64_t bands_of(const step_query *query, ng_extent heights)
{
    const double first = (heights.low - query->slack) / query->height * BANDS;
    const double last = (heights.high + query->slack) / query->height * BANDS;
    if (!(first < BANDS && last >= 0))
        return 0;
    return (UINT64_MAX << (int)ng_max(first, 0)) & (UINT64_MAX >> (BANDS - 1 - (int)ng_min(last, BANDS - 1)));
}

/// A triangle scores 1 if it could mark another band.
static double may_mark_band(const void *context, const ng_extent extents[3])
{
    const step_query *query = context;
    return (bands_of(query, extents[2]) & ~query->covered) != 0;
}

static double cover_triangle_bands(void *context, const ng_triangle *triangle, double best)
{
    step_query *query = context;
    if (!ng_triangle_is_steep(triangle, query->probe->up)) {
        const ng_dvec normal = ng_triangle_normal(triangle, query->probe->up);
        const ng_plane plane = {normal, ng_dot(normal, ng_add(query->base, triangle->corners[0]))};
        query->covered |= bands_of(query, ng_triangle_extent(triangle, query->probe->up)) &
                          bands_of(query, plane_heights(query, plane));
    }
    return query->covered == UINT64_MAX ? HUGE_VAL : best;
}

static void cover_mesh_bands(step_query *query, const ng_body *mesh)
{
    ng_mesh_search search = {mesh,          ng_probe_slabs(query->probe, query->base),
                             may_mark_band, .visit = cover_triangle_bands,
                             query,         NG_SLOPE_LEVEL};
    for (int i = 0; i < 2; i++) {
        const double half = query->half.axis[(query->probe->local_up + 1 + i) % 3] + query->slack;
        search.region.extents[i] = (ng_extent){-half, half};
    }
    search.region.extents[2] = (ng_extent){-query->slack, query->height + query->slack};
    ng_mesh_search_run(&search, 0);
}

/// Marks the bands that the solid's top reaches. Returns false once all are marked.
static bool cover_bands(void *context, const ng_solid *solid)
{
    step_query *query = context;
    if (!ng_probe_may_rest_on(query->probe, solid->rank))
        return true;
    if (ng_hull_is_mesh(solid->body.hull))
        cover_mesh_bands(query, &solid->body);
    else
        query->covered |= bands_of(query, top_heights(query, &solid->body));
    return query->covered != UINT64_MAX;
}

static int longest_run(uint64_t bits)
{
    int length = 0;
    for (; bits != 0; bits &= bits << 1)
        length++;
    return length;
}

// Unbroken ground passes through every height between its lowest and its highest, so a step shows as a run of
// heights at which no solid has its top.
double ng_highest_step(const ng_probe *probe, ng_dvec position, double height, double margin)
{
    if (height <= 2 * NG_RESTING_GAP * probe->unit)
        return 0;
    step_query query = {probe, ng_add(position, probe->base),
                        ng_bounds_half(ng_bounds_grown(probe->local, margin)), height,
                        .slack = NG_RESTING_GAP * probe->unit};
    query.half.axis[probe->local_up] = 0;
    const ng_bounds underside = ng_bounds_moved(
        ng_bounds_turned(ng_bounds_around(ng_dv(0, 0, 0), query.half), &probe->query->basis), query.base);
    const ng_bounds region = ng_bounds_grown(
        ng_bounds_union(underside, ng_bounds_moved(underside, ng_scale(probe->up, height))), query.slack);
    ng_collision_cache_cover(&probe->memory->cache, &region);
    ng_collision_cache_visit(&probe->memory->cache, &region, cover_bands, &query);
    return longest_run(~query.covered) * height / BANDS;
}

/// Whether the underside rests on something along each of its four edges, within `share` of its width.
static bool bridges_gap(const ng_probe *probe, ng_dvec position, double share)
{
    const int up = probe->local_up;
    const double gap = NG_RESTING_GAP * probe->unit;
    const bool is_upside_down = ng_dot(probe->query->basis.axis[up], probe->up) < 0;
    ng_bounds underside = probe->local;
    underside.low.axis[up] = is_upside_down ? probe->local.high.axis[up] : probe->local.low.axis[up] - gap;
    underside.high.axis[up] = underside.low.axis[up] + gap;
    for (int side = 0; side < 4; side++) {
        const int axis = (up + 1 + side / 2) % 3;
        const ng_dvec inner = ng_lerp(underside.low, underside.high, side % 2 == 0 ? 1 - share : share);
        ng_bounds strip = underside;
        (side % 2 == 0 ? &strip.low : &strip.high)->axis[axis] = inner.axis[axis];
        if (!ng_probe_box_meets_ground(probe, position, strip))
            return false;
    }
    return true;
}

/// How far the ground is below a point of the underside; HUGE_VAL if that is more than the shape could climb.
static double gap_below(const ng_probe *probe, ng_dvec point)
{
    const double slack = NG_RESTING_GAP * probe->unit;
    const double length = probe->highest_climb + 2 * slack;
    const double fall = ng_probe_trace(probe, ng_along(point, probe->up, slack), probe->down, length);
    return fall < length ? ng_max(fall - slack, 0) : HUGE_VAL;
}

ng_support ng_support_at(const ng_probe *probe, ng_dvec position)
{
    const double gap = gap_below(probe, ng_add(position, probe->base));
    if (isinf(gap))
        return (ng_support){.is_perched = !bridges_gap(probe, position, 0.5)};
    const double step = ng_highest_step(probe, ng_along(position, probe->down, gap), gap, 0);
    return (ng_support){gap, .step = step > 0 && !bridges_gap(probe, position, RIM_SHARE) ? step : 0};
}

bool ng_lies_flat(const ng_probe *probe, ng_dvec position, ng_support support, double step)
{
    ng_dvec half = ng_scale(ng_bounds_half(probe->local), FLAT_SHARE);
    half.axis[probe->local_up] = 0;
    const ng_bounds inset = ng_bounds_around(ng_dv(0, 0, 0), half);
    const ng_dvec base = ng_add(position, probe->base);
    bool is_flat = support.step == 0;
    for (int i = 0; i < 8 && is_flat; i++) {
        if ((i >> probe->local_up & 1) != 0)
            continue;
        const double gap =
            gap_below(probe, ng_add(base, ng_to_world(&probe->query->basis, ng_bounds_corner(inset, i))));
        // On a slope, the gap under the lowest corner is twice that under the middle.
        is_flat = isinf(gap) || gap < 2 * support.gap + step / 2;
    }
    return is_flat;
}
