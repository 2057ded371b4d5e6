#include "shared/map/export/mover.h"

#include "shared/math/trig.h"

#define USUAL_SWING (90 * NG_STEPS_PER_DEGREE)
#define SQUARE_TOLERANCE 1e-4 // of a direction that counts as along an axis
#define DECIMALS 3

// A door's spawnflags.
#define REVERSE 2U
#define ONE_WAY 16U // in Half-Life and Source
#define ROUND_X 64U
#define ROUND_Y 128U
#define USE_OR_TOUCH_OPENS (256U | 1024U) // in Source

typedef struct game_rules {
    const char *swing_key; // for a rotating door's degrees; NULL if the game has none
    double size_padding;   // that the engine adds to a model's size, and the game leaves in a door's travel
    bool has_platforms;
    bool is_valves;       // a door has no usable default for its wait, and swings away from the player
    bool sums_with_signs; // a door's length is its size along its direction, with no absolute value for each
                          // axis
} game_rules;

static const game_rules games[] = {
    [NG_GAME_QUAKE] = {.has_platforms = true, .sums_with_signs = true},
    [NG_GAME_HEXEN_2] = {"flags", .has_platforms = true, .sums_with_signs = true},
    [NG_GAME_HALF_LIFE] = {"distance", .has_platforms = true, .is_valves = true},
    [NG_GAME_QUAKE_2] = {"distance", .has_platforms = true, .size_padding = 2},
    [NG_GAME_QUAKE_3] = {.has_platforms = true, .size_padding = 2},
    [NG_GAME_DOOM_3] = {.has_platforms = true, .size_padding = 2},
    [NG_GAME_SOURCE] = {"distance", .is_valves = true},
};

static bool is_along(ng_dvec direction, int axis)
{
    return ng_length(ng_cross(direction, ng_unit_axis(axis))) < SQUARE_TOLERANCE;
}

/// In steps, and negative for the other way.
static int32_t opening_of(const ng_level *level, const ng_prop *prop, bool swings)
{
    const ng_limits limits = ng_control_limits(level, prop);
    int32_t whole = prop->travel < 0 || limits.most == 0 ? limits.least : limits.most;
    if (swings)
        whole = (int32_t)ng_clamp(whole, -USUAL_SWING, USUAL_SWING);
    return 2 * abs(prop->travel) >= abs(whole) ? prop->travel : whole;
}

/// Towards its hinge, by its own width.
static void slide_aside(const ng_kind *kind, const ng_prop *prop, ng_mover *mover)
{
    ng_bounds leaf = ng_bounds_empty();
    for (size_t i = (size_t)kind->control.first_hull; i < kind->hulls.count; i++)
        leaf = ng_bounds_union(leaf, kind->hulls.items[i]->bounds);
    ng_dvec to_hinge = ng_sub(ng_point_vector(kind->control.origin), ng_bounds_centre(leaf));
    to_hinge.axis[kind->control.axis] = 0;
    const int axis = ng_major_axis(to_hinge);
    mover->type = NG_MOVER_SLIDING;
    mover->direction =
        ng_scale(ng_rotation_basis(prop->pose.rotation).axis[axis], to_hinge.axis[axis] < 0 ? -1 : 1);
    mover->distance = 2 * ng_bounds_half(leaf).axis[axis] * ng_growth_scale(prop->pose.growth).axis[axis];
}

static ng_dvec size_of(const ng_level *level, const ng_prop_part *part)
{
    ng_bounds bounds = ng_bounds_empty();
    for (size_t i = part->first_hull; i < part->end_hull; i++) {
        ng_basis basis;
        const ng_body body = ng_part_body(level, part, i, &basis);
        bounds = ng_bounds_union(bounds, ng_body_tight_bounds(&body));
    }
    return ng_sub(bounds.high, bounds.low);
}

ng_mover ng_plan_mover(const ng_level *level, ng_game game, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    const bool swings = kind->control.motion == NG_WIDGET_TURNS;
    const int32_t opening = opening_of(level, prop, swings);
    const ng_dvec axis = ng_rotation_basis(prop->pose.rotation).axis[kind->control.axis];
    ng_mover mover = {swings ? NG_MOVER_SWINGING : NG_MOVER_SLIDING, ng_mover_part(level, prop, 0),
                      ng_scale(axis, opening < 0 ? -1 : 1),
                      fabs((double)opening) / (swings ? NG_STEPS_PER_DEGREE : NG_STEPS_PER_UNIT),
                      .is_one_way = prop->travel != 0};
    const ng_dvec pivot = ng_point_vector(ng_control_gizmo_frame(level, &mover.part.prop).pivot);
    mover.pivot = ng_dv(round(pivot.x), round(pivot.y), round(pivot.z));
    if (swings && (games[game].swing_key == NULL || !is_along(axis, ng_major_axis(axis))))
        slide_aside(kind, prop, &mover);
    if (!swings && games[game].has_platforms && is_along(axis, 2) && mover.direction.z > 0) {
        mover.type = NG_MOVER_PLATFORM;
        mover.part.prop.travel = opening;
    }
    if (game == NG_GAME_DOOM_3 && mover.type == NG_MOVER_SLIDING) // whose doors move only level or upright
        mover.direction = ng_normalize(ng_stretch(
            mover.direction, ng_major_axis(mover.direction) == 2 ? ng_dv(0, 0, 1) : ng_dv(1, 1, 0)));
    mover.size = size_of(level, &mover.part);
    return mover;
}

static void add_text(ng_key_edits *keys, const char *name, const char *value)
{
    ng_buffer_add(ng_key_edits_add(keys, name), ng_text_of(value));
}

static void add_number(ng_key_edits *keys, const char *name, double value)
{
    ng_buffer_add_numbers(ng_key_edits_add(keys, name), &value, 1, DECIMALS);
}

static void add_direction(ng_key_edits *keys, ng_game game, ng_dvec direction)
{
    const bool is_upright = is_along(direction, 2);
    const double yaw =
        is_upright ? 0 : ng_degrees(ng_heading_from(ng_atan2_degrees(direction.y, direction.x)));
    const double pitch = -ng_atan2_degrees(direction.z, ng_length(ng_dv(direction.x, direction.y, 0)));
    if (game == NG_GAME_SOURCE || (!is_upright && fabs(direction.z) > SQUARE_TOLERANCE))
        ng_buffer_add_numbers(ng_key_edits_add(keys, game == NG_GAME_SOURCE ? "movedir" : "angles"),
                              (const double[]){pitch, yaw, 0}, 3, 2);
    else // -1 is up, and -2 down
        add_number(keys, game == NG_GAME_DOOM_3 ? "movedir" : "angle",
                   is_upright ? -1 - (direction.z < 0) : yaw);
}

/// A door moves by its own length less this. Quake 2 reads a whole number, and several games take 0 for 8.
static double lip_of(const ng_mover *mover, const game_rules *rules)
{
    const ng_dvec size = ng_along(mover->size, ng_dv(1, 1, 1), rules->size_padding);
    const double length =
        fabs(ng_dot(rules->sums_with_signs ? mover->direction : ng_abs(mover->direction), size));
    const double lip = round(length - mover->distance);
    return lip != 0 ? lip : 1;
}

void ng_mover_keys(const ng_mover *mover, ng_game game, ng_key_edits *keys)
{
    static const char *const classes[] = {[NG_MOVER_SLIDING] = "func_door",
                                          [NG_MOVER_SWINGING] = "func_door_rotating",
                                          [NG_MOVER_PLATFORM] = "func_plat"};
    add_text(keys, "classname", classes[mover->type]);
    if (mover->type == NG_MOVER_PLATFORM) {
        add_number(keys, "height", mover->distance);
        return;
    }
    if (mover->type == NG_MOVER_SWINGING) {
        add_number(keys, games[game].swing_key, mover->distance);
    } else {
        add_direction(keys, game, mover->direction);
        add_number(keys, "lip", lip_of(mover, &games[game]));
    }
    if (games[game].is_valves) {
        add_text(keys, "speed", "100");
        add_text(keys, "wait", "4");
    }
}

uint32_t ng_mover_spawnflags(const ng_mover *mover, ng_game game)
{
    const uint32_t flags = game == NG_GAME_SOURCE ? USE_OR_TOUCH_OPENS : 0;
    if (mover->type != NG_MOVER_SWINGING)
        return flags;
    const int axis = ng_major_axis(mover->direction);
    return flags | (const uint32_t[]){ROUND_X, ROUND_Y, 0}[axis] |
           (mover->direction.axis[axis] < 0 ? REVERSE : 0) |
           (mover->is_one_way && games[game].is_valves ? ONE_WAY : 0);
}
