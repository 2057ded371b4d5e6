// After a new contact, the move goes on along that plane alone. Only when it meets a plane for the second
// time is it held to all of them at once. So the edge of a seam, which the box meets only while it presses
// into the wall beside it, stops nothing.
#include "shared/sim/move/slide.h"

#define MOST_BUMPS 12

/// Of the dot product of two normals.
#define SAME_PLANE (1 - 1e-12)

/// In units: how far a move may go into a plane that it runs along.
#define SLIDE_ROUNDING_ERROR 1e-10

typedef struct contacts {
    ng_dvec normals[MOST_BUMPS];
    size_t count;
} contacts;

static bool is_ground(ng_dvec normal)
{
    return normal.z >= NG_LEAST_GROUND_NORMAL;
}

/// On ground only the height changes, so that a slope neither slows nor turns a walker.
static ng_dvec along_plane(ng_dvec move, ng_dvec normal)
{
    const double into = ng_min(ng_dot(move, normal), 0);
    return is_ground(normal) ? ng_dv(move.x, move.y, move.z - into / normal.z)
                             : ng_along(move, normal, -into);
}

static ng_dvec along_crease(ng_dvec move, ng_dvec a, ng_dvec b)
{
    const ng_dvec crease = ng_normalize(ng_cross(a, b));
    return ng_scale(crease, ng_dot(move, crease));
}

static bool is_allowed(const contacts *c, ng_dvec move)
{
    for (size_t i = 0; i < c->count; i++)
        if (ng_dot(move, c->normals[i]) < -SLIDE_ROUNDING_ERROR)
            return false;
    return true;
}

/// The move along one plane or one crease that goes into no plane, and keeps the most of `wanted`.
static ng_dvec along_all(const contacts *c, ng_dvec wanted)
{
    ng_dvec best = ng_dv(0, 0, 0);
    for (size_t i = 0; i < c->count; i++) {
        for (size_t j = i; j < c->count; j++) {
            const ng_dvec move = i == j ? along_plane(wanted, c->normals[i])
                                        : along_crease(wanted, c->normals[i], c->normals[j]);
            if (ng_dot(move, wanted) > ng_dot(best, wanted) && is_allowed(c, move))
                best = move;
        }
    }
    return best;
}

/// False if it is there already.
static bool add_contact(contacts *c, ng_dvec normal)
{
    for (size_t i = 0; i < c->count; i++) {
        if (ng_dot(c->normals[i], normal) > SAME_PLANE) {
            c->normals[i] = normal;
            return false;
        }
    }
    c->normals[c->count++] = normal;
    return true;
}

ng_slide ng_box_slide(const ng_box_tracer *tracer, ng_dvec feet, ng_dvec move, ng_slide_mode mode)
{
    ng_slide slide = {feet, move, false, false};
    contacts c = {.count = 0};
    double share_left = 1;
    for (int bump = 0; bump < MOST_BUMPS; bump++) {
        const ng_box_hit hit = ng_box_trace(tracer, slide.feet, ng_scale(slide.move, share_left));
        slide.feet = ng_along(slide.feet, slide.move, share_left * hit.fraction);
        if (!hit.is_hit)
            return slide;
        share_left *= 1 - hit.fraction;
        ng_dvec normal = hit.normal;
        if (is_ground(normal)) {
            slide.has_met_ground = true;
            move.z = ng_max(move.z, 0);
        } else {
            slide.is_blocked = true;
            if (mode == NG_SLIDE_ON_GROUND && normal.z > 0)
                normal = ng_normalize(ng_dv(normal.x, normal.y, 0));
        }
        slide.move = add_contact(&c, normal) ? along_plane(move, normal) : along_all(&c, move);
    }
    slide.move = along_all(&c, move);
    return slide;
}

ng_descent ng_box_descend(const ng_box_tracer *tracer, ng_dvec feet, double distance)
{
    const ng_box_hit hit = ng_box_trace(tracer, feet, ng_dv(0, 0, -distance));
    feet.z -= distance * hit.fraction;
    if (!hit.is_hit || is_ground(hit.normal))
        return (ng_descent){feet, hit.is_hit, hit.is_hit};
    // It stands if it would slide down no more steeply than on the steepest ground.
    const ng_slide slide = ng_box_slide(tracer, feet, ng_dv(0, 0, -NG_GROUND_GAP), NG_SLIDE_IN_AIR);
    const double share_kept = -slide.move.z / NG_GROUND_GAP;
    return (ng_descent){feet, true, share_kept <= 1 - NG_LEAST_GROUND_NORMAL * NG_LEAST_GROUND_NORMAL};
}
