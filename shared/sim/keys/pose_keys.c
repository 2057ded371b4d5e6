// Each key is turned or moved from the value that it has. So keys that agree go on agreeing, and one that
// points elsewhere than the entity keeps its offset.
#include "shared/sim/keys/pose_keys.h"

#include "shared/math/trig.h"

#include <string.h>

#define MOVED_DECIMALS 6 // which hold 1/64 exactly
#define TURNED_DECIMALS 3
#define ANGLE_DECIMALS 3
#define AXIS_DECIMALS 5
#define SEPARATORS " \t\r\n,()[]"

// Of a yaw.
#define UP (-1)
#define DOWN (-2)

typedef struct follower {
    ng_typed_entity typed;
    const ng_motion *motion;
    ng_splices *splices;
    ng_key_edits *added;
    bool has_cone;
    bool has_light_pitch; // the pitch of "angles" is upwards, and a "pitch" other than 0 overrides it
    double pitch;         // that key's value, or 0
} follower;

typedef struct number {
    ng_text text;
    double value;
} number;

static bool take_number(ng_text *rest, number *taken)
{
    while (rest->length > 0 && strchr(SEPARATORS, rest->start[0]) != NULL)
        *rest = ng_text_skip(*rest, 1);
    taken->text = (ng_text){rest->start, 0};
    while (taken->text.length < rest->length && strchr(SEPARATORS, rest->start[taken->text.length]) == NULL)
        taken->text.length++;
    *rest = ng_text_skip(*rest, taken->text.length);
    return ng_text_to_number(taken->text, &taken->value) && fabs(taken->value) <= NG_FARTHEST_MAP_POINT;
}

/// 0 if the text has anything else.
static size_t count_numbers(ng_text text)
{
    size_t count = 0;
    number taken;
    while (take_number(&text, &taken))
        count++;
    return taken.text.length == 0 ? count : 0;
}

static ng_dvec take_vector(ng_text *rest)
{
    ng_dvec vector;
    for (int i = 0; i < 3; i++) {
        number taken = {0};
        take_number(rest, &taken);
        vector.axis[i] = taken.value;
    }
    return vector;
}

/// Replaces the numbers of `value` that differ by as much as `decimals` can show. A NaN leaves one alone.
static void splice_numbers(ng_splices *splices, ng_text value, const double *numbers, size_t count,
                           int decimals)
{
    double least_change = 0.75;
    for (int i = 0; i < decimals; i++)
        least_change /= 10;
    for (size_t i = 0; i < count; i++) {
        number old = {0};
        take_number(&value, &old);
        if (fabs(numbers[i] - old.value) > least_change)
            ng_buffer_add_numbers(ng_splices_add(splices, old.text), &numbers[i], 1, decimals);
    }
}

static int point_decimals(const ng_motion *motion)
{
    return motion->is_turned ? TURNED_DECIMALS : MOVED_DECIMALS;
}

static void follow_triples(const follower *f, ng_text value, bool are_points)
{
    const size_t count = count_numbers(value);
    for (size_t i = 0; i < count && count % 3 == 0; i += 3) {
        const ng_text triple = value;
        const ng_dvec old = take_vector(&value);
        const ng_dvec now =
            are_points ? ng_motion_point(f->motion, old) : ng_motion_direction(f->motion, old);
        splice_numbers(f->splices, triple, now.axis, 3,
                       are_points ? point_decimals(f->motion) : AXIS_DECIMALS);
    }
}

/// Turns are made in steps, so an angle that is all but on one is off only by rounding.
static double tidied(double degrees)
{
    const double nearest = round(degrees * NG_STEPS_PER_DEGREE) / NG_STEPS_PER_DEGREE;
    return fabs(degrees - nearest) < NG_SAME_ANGLE / 3 ? nearest : degrees;
}

/// From 0 up to 360, so never UP or DOWN.
static double as_yaw(double degrees)
{
    const double yaw = tidied(remainder(degrees, 360));
    return yaw < -NG_SAME_ANGLE ? yaw + 360 : ng_max(yaw, 0);
}

static bool is_same_angle(double a, double b)
{
    return fabs(remainder(a - b, 360)) <= NG_SAME_ANGLE;
}

static bool is_vertical(double yaw)
{
    return yaw == UP || yaw == DOWN;
}

/// Of pitch, yaw and roll.
static ng_basis axes_of(ng_dvec angles)
{
    return ng_rotation_basis(ng_rotation_from_angles(ng_dv(angles.z, angles.x, angles.y)));
}

static ng_dvec angles_of_yaw(double yaw)
{
    if (is_vertical(yaw))
        return ng_dv(yaw == UP ? -90 : 90, 0, 0);
    return ng_dv(0, yaw, 0);
}

/// Both are pitch, yaw and roll.
static ng_dvec turned_angles(const ng_motion *motion, ng_dvec angles, bool pitches_up)
{
    if (motion->is_level)
        return ng_dv(angles.x, as_yaw(angles.y + motion->yaw), angles.z);
    const double down = pitches_up ? -1 : 1;
    const ng_basis axes = ng_motion_axes(motion, axes_of(ng_dv(down * angles.x, angles.y, angles.z)));
    const ng_dvec round_axes = ng_basis_angles(&axes);
    return ng_dv(down * tidied(round_axes.y), as_yaw(round_axes.z), tidied(round_axes.x));
}

/// NaN if it stays.
static double turned_yaw(const ng_motion *motion, double yaw)
{
    const ng_dvec angles = turned_angles(motion, angles_of_yaw(yaw), false);
    if (!is_vertical(yaw))
        return is_same_angle(angles.y, yaw) ? NAN : angles.y;
    if (fabs(angles.x) > 45) // the nearest that one number can say
        return angles.x < 0 ? UP : DOWN;
    return angles.y;
}

static void follow_pitch(const follower *f, double old, double now)
{
    const ng_typed_entity typed = f->typed;
    if (!is_same_angle(old, now) && (ng_map_find_key(typed.map, typed.entity, "pitch") != NULL ||
                                     ng_kind_find_key(typed.kind, ng_text_of("pitch")) != NULL ||
                                     ng_class_matches(typed, "light_spot light_dynamic light_environment")))
        ng_buffer_add_numbers(ng_key_edits_add(f->added, "pitch"), &now, 1, ANGLE_DECIMALS);
}

static void follow_three_angles(const follower *f, const ng_map_key *key)
{
    ng_text rest = key->value;
    ng_dvec old = take_vector(&rest);
    if (f->typed.map->dialect != NG_VMF && old.x == 0 && is_vertical(old.y) && old.z == 0)
        return; // the games before Source take these for up and down too
    const bool pitches_up = f->has_light_pitch && ng_text_is(key->name, "angles");
    old.x = pitches_up && f->pitch != 0 ? f->pitch : old.x;
    ng_dvec now = turned_angles(f->motion, old, pitches_up);
    if (pitches_up && key == ng_map_find_key(f->typed.map, f->typed.entity, "angles"))
        follow_pitch(f, old.x, now.x);
    for (int i = 0; i < 3; i++)
        now.axis[i] = is_same_angle(old.axis[i], now.axis[i]) ? NAN : now.axis[i];
    splice_numbers(f->splices, key->value, now.axis, 3, ANGLE_DECIMALS);
}

static void follow_angles(const follower *f, const ng_map_key *key, ng_key_role role)
{
    const size_t count = count_numbers(key->value);
    ng_text rest = key->value;
    const double first = take_vector(&rest).x;
    if (count == 3 && role == NG_ROLE_YAW_FIRST)
        splice_numbers(f->splices, key->value, (const double[]){as_yaw(first + f->motion->yaw)}, 1,
                       ANGLE_DECIMALS);
    else if (count == 3)
        follow_three_angles(f, key);
    else if (count == 1 && !(f->has_cone && ng_text_is(key->name, "angle")))
        splice_numbers(f->splices, key->value, (const double[]){turned_yaw(f->motion, first)}, 1,
                       ANGLE_DECIMALS);
}

static bool is_added(const follower *f, ng_text name)
{
    for (size_t i = 0; i < f->added->count; i++)
        if (ng_text_is(name, f->added->names[i]))
            return true;
    return false;
}

static void follow_key(const follower *f, const ng_map_key *key)
{
    const ng_key_role role = ng_key_role_of(f->typed, key->name);
    ng_text points = key->value;
    number count;
    if (role == NG_ROLE_POINTS || (role == NG_ROLE_CURVE && take_number(&points, &count)))
        follow_triples(f, points, true);
    else if (role == NG_ROLE_VECTORS && f->motion->is_turned)
        follow_triples(f, key->value, false);
    else if ((role == NG_ROLE_ANGLES || role == NG_ROLE_YAW_FIRST) && f->motion->is_turned)
        follow_angles(f, key, role);
}

static bool has_numbers(const follower *f, const char *key, size_t count)
{
    double unused[9];
    return ng_map_numbers(f->typed.map, f->typed.entity, key, unused, count);
}

static void add_angles(const follower *f, const char *key, const double *angles, size_t count)
{
    ng_buffer_add_numbers(ng_key_edits_add(f->added, key), angles, count, ANGLE_DECIMALS);
}

static void add_quake_heading(const follower *f, double yaw)
{
    const ng_kind *kind = f->typed.kind;
    const bool is_light = ng_class_matches(f->typed, "light*");
    const bool is_camera = ng_class_matches(f->typed, "info_intermission"); // which ignores "angle"
    if (has_numbers(f, "angles", 3) || has_numbers(f, "mangle", 3) ||
        (has_numbers(f, "angle", 1) && !f->has_cone && !is_camera))
        return;
    if (ng_kind_find_key(kind, ng_text_of("angles")) != NULL)
        add_angles(f, "angles", ng_dv(0, yaw, 0).axis, 3);
    else if (f->has_cone) // any other light would become a spotlight
        add_angles(f, "mangle", ng_dv(yaw, 0, 0).axis, 3);
    else if (is_camera || (!is_light && ng_kind_find_key(kind, ng_text_of("mangle")) != NULL))
        add_angles(f, "mangle", ng_dv(0, yaw, 0).axis, 3);
    else
        add_angles(f, "angle", &yaw, 1);
}

static void add_doom_heading(const follower *f, ng_basis axes)
{
    if (has_numbers(f, "rotation", 9))
        return;
    double matrix[9];
    for (size_t i = 0; i < NG_COUNT(matrix); i++)
        matrix[i] = axes.axis[i / 3].axis[i % 3];
    if (!f->motion->is_level)
        ng_buffer_add_numbers(ng_key_edits_add(f->added, "rotation"), matrix, 9, AXIS_DECIMALS);
    else if (!has_numbers(f, "angle", 1))
        add_angles(f, "angle", (const double[]){as_yaw(f->motion->yaw)}, 1);
}

static void add_source_heading(const follower *f)
{
    double yaw = 0;
    const bool has_yaw = ng_map_numbers(f->typed.map, f->typed.entity, "angle", &yaw, 1);
    if (has_numbers(f, "angles", 3) || (has_yaw && f->motion->is_level))
        return;
    ng_dvec old = angles_of_yaw(yaw);
    if (f->has_light_pitch)
        old.x = f->pitch != 0 ? f->pitch : -old.x;
    const ng_dvec now = turned_angles(f->motion, old, f->has_light_pitch);
    add_angles(f, "angles", now.axis, 3);
    if (f->has_light_pitch)
        follow_pitch(f, old.x, now.x);
}

/// For an entity that has no key that can hold the turn.
static void add_heading(const follower *f)
{
    const ng_map *map = f->typed.map;
    const ng_basis axes = ng_motion_axes(f->motion, ng_entity_axes(map, f->typed.entity));
    if (map->dialect == NG_VMF)
        add_source_heading(f);
    else if (map->dialect == NG_DOOM_3)
        add_doom_heading(f, axes);
    else
        add_quake_heading(f, as_yaw(ng_basis_angles(&axes).z));
}

/// Left out, a point would be the world's origin, and a direction would be east. So a new entity has its
/// points on itself, as in Hammer, and its directions the way that it faces.
static void add_declared_keys(const follower *f)
{
    NG_EACH (const ng_class_key, key, f->typed.kind->keys) {
        const char *name = key->name.text;
        const ng_key_role role = ng_key_role_of(f->typed, ng_text_of(name));
        if (role == NG_ROLE_ANGLES && f->motion->is_turned &&
            !ng_matches_any(ng_text_of(name), "angle angles"))
            add_angles(f, name, turned_angles(f->motion, ng_dv(0, 0, 0), false).axis, 3);
        else if (role == NG_ROLE_POINTS && !ng_matches_any(ng_text_of(name), "axis Basis*"))
            ng_buffer_add_numbers(ng_key_edits_add(f->added, name), f->motion->to.axis, 3, MOVED_DECIMALS);
    }
}

static void follow_origin(const follower *f)
{
    const ng_map_key *key = ng_map_find_key(f->typed.map, f->typed.entity, "origin");
    ng_dvec now = f->motion->to;
    if (!has_numbers(f, "origin", 3)) {
        ng_buffer_add_numbers(ng_key_edits_add(f->added, "origin"), now.axis, 3, MOVED_DECIMALS);
        return;
    }
    for (int i = 0; i < 3; i++) // `from` is rounded, which is no reason to change the key
        now.axis[i] = now.axis[i] == f->motion->from.axis[i] ? NAN : now.axis[i];
    splice_numbers(f->splices, key->value, now.axis, 3, MOVED_DECIMALS);
}

ng_motion ng_entity_motion(const ng_map *map, const ng_map_entity *entity, ng_pose pose)
{
    ng_dvec origin = ng_dv(0, 0, 0);
    ng_map_numbers(map, entity, "origin", origin.axis, 3);
    return ng_motion_between((ng_pose){ng_point_from(origin), .rotation = ng_entity_rotation(map, entity)},
                             pose);
}

void ng_entity_follow(ng_typed_entity typed, const ng_motion *motion, ng_splices *splices,
                      ng_key_edits *added)
{
    const ng_map *map = typed.map;
    const ng_span keys = typed.entity->keys;
    follower f = {typed,
                  motion,
                  splices,
                  added,
                  ng_entity_has_cone(map, typed.entity),
                  .has_light_pitch = map->dialect == NG_VMF && ng_class_matches(typed, "light* env_sun")};
    ng_map_numbers(map, typed.entity, "pitch", &f.pitch, 1);
    follow_origin(&f);
    if (motion->is_turned)
        add_heading(&f);
    for (uint32_t i = 0; i < keys.count && (motion->is_moved || motion->is_turned); i++)
        if (!is_added(&f, map->keys.items[keys.first + i].name))
            follow_key(&f, &map->keys.items[keys.first + i]);
    if (keys.count == 0 && map->dialect == NG_VMF)
        add_declared_keys(&f);
}
