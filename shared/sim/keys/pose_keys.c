// Each key is turned or moved from the value that it has. So keys that agree go on agreeing, and one that
// points elsewhere than the entity keeps its offset.
#include "shared/sim/keys/pose_keys.h"

#include "shared/math/trig.h"
#include "shared/sim/keys/heading.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/motion.h"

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
    ng_key_list *list;
    ng_pose pose;
    const ng_motion *motion; // of the key in hand
    bool has_cone;
    bool has_light_pitch; // the pitch of "angles" is upwards, and a "pitch" other than 0 overrides it
    double pitch;         // that key's value, or 0
} follower;

typedef struct number {
    ng_text text;
    double value;
} number;

static bool take_pose_number(ng_text *rest, number *taken)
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
    while (take_pose_number(&text, &taken))
        count++;
    return taken.text.length == 0 ? count : 0;
}

static ng_dvec take_vector(ng_text *rest)
{
    ng_dvec vector;
    for (int i = 0; i < 3; i++) {
        number taken = {0};
        take_pose_number(rest, &taken);
        vector.axis[i] = taken.value;
    }
    return vector;
}

/// A value that is being rewritten, number by number.
typedef struct rewriter {
    ng_text rest;
    const char *copied; // `out` has the value up to here
    ng_buffer out;
} rewriter;

static rewriter start_rewriting(ng_text value)
{
    return (rewriter){value, .copied = value.start};
}

/// Replaces those of the next numbers that differ by as much as `decimals` can show. A NaN leaves one alone.
static void rewrite_numbers(rewriter *r, const double *numbers, size_t count, int decimals)
{
    double least_change = 0.75;
    for (int i = 0; i < decimals; i++)
        least_change /= 10;
    for (size_t i = 0; i < count; i++) {
        number old = {0};
        take_pose_number(&r->rest, &old);
        if (!(fabs(numbers[i] - old.value) > least_change))
            continue;
        ng_buffer_add(&r->out, (ng_text){r->copied, (size_t)(old.text.start - r->copied)});
        ng_buffer_add_numbers(&r->out, &numbers[i], 1, decimals);
        r->copied = r->rest.start;
    }
}

static void finish_rewriting(const follower *f, size_t key, rewriter *r)
{
    if (r->out.count == 0)
        return;
    ng_buffer_add(&r->out, (ng_text){r->copied, (size_t)(r->rest.start + r->rest.length - r->copied)});
    f->list->keys.items[key].value = ng_key_list_own(f->list, r->out);
}

static void replace_numbers(const follower *f, size_t key, const double *numbers, size_t count, int decimals)
{
    rewriter r = start_rewriting(f->list->keys.items[key].value);
    rewrite_numbers(&r, numbers, count, decimals);
    finish_rewriting(f, key, &r);
}

/// Adds the key, or replaces its whole value. It is then at the entity's pose, and follows no further.
static void put_numbers(const follower *f, const char *name, const double *numbers, size_t count,
                        int decimals)
{
    ng_buffer value = {0};
    ng_buffer_add_numbers(&value, numbers, count, decimals);
    const size_t key = ng_key_list_put_owned(f->list, name, value);
    f->list->states.items[key].pose = f->pose;
}

static ng_keys follower_keys(const follower *f)
{
    return ng_key_list_view(f->list);
}

static int point_decimals(const ng_motion *motion)
{
    return motion->is_turned ? TURNED_DECIMALS : MOVED_DECIMALS;
}

static void follow_triples(const follower *f, size_t key, ng_key_role role)
{
    rewriter r = start_rewriting(f->list->keys.items[key].value);
    number point_count;
    if (role == NG_ROLE_CURVE && !take_pose_number(&r.rest, &point_count))
        return;
    const bool are_points = role != NG_ROLE_VECTORS;
    const size_t count = count_numbers(r.rest);
    for (size_t i = 0; i < count && count % 3 == 0; i += 3) {
        ng_text triple = r.rest;
        const ng_dvec old = take_vector(&triple);
        const ng_dvec now =
            are_points ? ng_motion_point(f->motion, old) : ng_motion_direction(f->motion, old);
        rewrite_numbers(&r, now.axis, 3, are_points ? point_decimals(f->motion) : AXIS_DECIMALS);
    }
    finish_rewriting(f, key, &r);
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

/// Of pitch, yaw and roll.
static ng_basis axes_of(ng_dvec angles)
{
    return ng_rotation_basis(ng_rotation_from_angles(ng_dv(angles.z, angles.x, angles.y)));
}

static ng_dvec angles_of_yaw(double yaw)
{
    if (ng_is_vertical_yaw(yaw))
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

/// NaN if it stays. With `may_tip`, a level direction can become UP or DOWN.
static double turned_yaw(const ng_motion *motion, double yaw, bool may_tip)
{
    const ng_dvec angles = turned_angles(motion, angles_of_yaw(yaw), false);
    if (!ng_is_vertical_yaw(yaw) && !(may_tip && fabs(angles.x) > 45))
        return is_same_angle(angles.y, yaw) ? NAN : angles.y;
    if (fabs(angles.x) > 45) // the nearest that one number can say
        return angles.x < 0 ? UP : DOWN;
    return angles.y;
}

static void follow_pitch(const follower *f, double old, double now)
{
    const ng_kind *kind = f->list->kind;
    const bool is_expected = ng_kind_find_key(kind, ng_text_of("pitch")) != NULL ||
                             ng_class_matches(kind, "light_spot light_dynamic light_environment");
    if (!is_same_angle(old, now) && (ng_keys_find(follower_keys(f), ng_text_of("pitch")) != NULL ||
                                     (is_expected && !ng_key_list_state(f->list, "pitch").is_set)))
        put_numbers(f, "pitch", &now, 1, ANGLE_DECIMALS);
}

/// Whether the key is the way that brushes move or face. Doom 3's "angle" turns them instead.
static bool is_travel(const follower *f, ng_map_key key)
{
    return f->list->kind->ops->has_brushes &&
           (f->list->game != NG_GAME_DOOM_3 || ng_text_is(key.name, "movedir"));
}

static void follow_three_angles(const follower *f, size_t index)
{
    const ng_map_key key = f->list->keys.items[index];
    ng_text rest = key.value;
    ng_dvec old = take_vector(&rest);
    if (f->list->game != NG_GAME_SOURCE && old.x == 0 && ng_is_vertical_yaw(old.y) && old.z == 0) {
        // The games before Source take these for up and down too.
        if (is_travel(f, key))
            replace_numbers(f, index, (const double[]){NAN, turned_yaw(f->motion, old.y, true)}, 2,
                            ANGLE_DECIMALS);
        return;
    }
    const bool pitches_up = f->has_light_pitch && ng_text_is(key.name, "angles");
    old.x = pitches_up && f->pitch != 0 ? f->pitch : old.x;
    ng_dvec now = turned_angles(f->motion, old, pitches_up);
    if (pitches_up && index == ng_key_list_index(f->list, key.name))
        follow_pitch(f, old.x, now.x);
    for (int i = 0; i < 3; i++)
        now.axis[i] = is_same_angle(old.axis[i], now.axis[i]) ? NAN : now.axis[i];
    replace_numbers(f, index, now.axis, 3, ANGLE_DECIMALS);
}

static void follow_angles(const follower *f, size_t index, ng_key_role role)
{
    const ng_map_key key = f->list->keys.items[index];
    const size_t count = count_numbers(key.value);
    ng_text rest = key.value;
    const double first = take_vector(&rest).x;
    if (count == 3 && role == NG_ROLE_YAW_FIRST)
        replace_numbers(f, index, (const double[]){as_yaw(first + f->motion->yaw)}, 1, ANGLE_DECIMALS);
    else if (count == 3)
        follow_three_angles(f, index);
    else if (count == 1 && !(f->has_cone && ng_text_is(key.name, "angle")))
        replace_numbers(f, index, (const double[]){turned_yaw(f->motion, first, is_travel(f, key))}, 1,
                        ANGLE_DECIMALS);
}

static void follow_origin(const follower *f, size_t index)
{
    ng_dvec now = f->motion->to;
    for (int i = 0; i < 3; i++) // `from` is rounded, which is no reason to change the key
        now.axis[i] = now.axis[i] == f->motion->from.axis[i] ? NAN : now.axis[i];
    replace_numbers(f, index, now.axis, 3, MOVED_DECIMALS);
}

static void follow_key(follower f, size_t index)
{
    const ng_map_key key = f.list->keys.items[index];
    const ng_pose from = f.list->states.items[index].pose;
    if (key.value.start == NULL || ng_pose_equal(from, f.pose))
        return;
    const ng_key_role role = ng_key_role_of(f.list->game, f.list->kind, key.name);
    if (!ng_role_follows_pose(role))
        return;
    const ng_motion motion = ng_motion_between(from, f.pose);
    f.motion = &motion;
    if (role == NG_ROLE_ORIGIN && f.list->kind->ops->has_brushes)
        follow_triples(&f, index, NG_ROLE_POINTS);
    else if (role == NG_ROLE_ORIGIN && index == ng_key_list_index(f.list, key.name))
        follow_origin(&f, index);
    else if (((role == NG_ROLE_POINTS || role == NG_ROLE_CURVE) && (motion.is_moved || motion.is_turned)) ||
             (role == NG_ROLE_VECTORS && motion.is_turned))
        follow_triples(&f, index, role);
    else if ((role == NG_ROLE_ANGLES || role == NG_ROLE_YAW_FIRST) && motion.is_turned)
        follow_angles(&f, index, role);
}

static bool has_numbers(const follower *f, const char *key, size_t count)
{
    double unused[9];
    return ng_keys_numbers(follower_keys(f), key, unused, count);
}

static void add_angles(const follower *f, const char *key, const double *angles, size_t count)
{
    put_numbers(f, key, angles, count, ANGLE_DECIMALS);
}

static void add_quake_heading(const follower *f, double yaw)
{
    const ng_kind *kind = f->list->kind;
    const bool is_light = ng_class_matches(kind, "light*");
    const bool is_camera = ng_class_matches(kind, "info_intermission"); // which ignores "angle"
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
        put_numbers(f, "rotation", matrix, 9, AXIS_DECIMALS);
    else if (!has_numbers(f, "angle", 1))
        add_angles(f, "angle", (const double[]){as_yaw(f->motion->yaw)}, 1);
}

static void add_source_heading(const follower *f)
{
    double yaw = 0; // an "angle" that a player has set is in the pose already
    const bool has_yaw =
        !ng_key_list_state(f->list, "angle").is_set && ng_keys_numbers(follower_keys(f), "angle", &yaw, 1);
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

/// A light keeps its pose when a "target" makes its "angle" the width of a cone. That is no turn.
static bool is_cone_unturned(const follower *f)
{
    const size_t angle = ng_key_list_index(f->list, ng_text_of("angle"));
    return f->has_cone && angle < f->list->keys.count &&
           !ng_motion_between(f->list->states.items[angle].pose, f->pose).is_turned;
}

/// For an entity that has no key that can hold the turn.
static void add_heading(follower f)
{
    const ng_game game = f.list->game;
    const ng_pose by_keys = {f.pose.position, ng_keys_rotation(game, follower_keys(&f)), f.pose.growth};
    if (ng_pose_equal(by_keys, f.pose))
        return;
    const ng_motion motion = ng_motion_between((ng_pose){.rotation = by_keys.rotation}, f.pose);
    if (!motion.is_turned || is_cone_unturned(&f))
        return;
    f.motion = &motion;
    const ng_basis axes = ng_motion_axes(&motion, ng_keys_axes(game, follower_keys(&f)));
    if (game == NG_GAME_SOURCE)
        add_source_heading(&f);
    else if (game == NG_GAME_DOOM_3)
        add_doom_heading(&f, axes);
    else
        add_quake_heading(&f, as_yaw(ng_basis_angles(&axes).z));
}

/// Left out, a point would be the world's origin, and a direction would be east. So a new entity has its
/// points on itself, as in Hammer, and its directions the way that it faces.
static void add_declared_keys(const follower *f)
{
    const ng_motion motion = ng_motion_between((ng_pose){.rotation = NG_NO_ROTATION}, f->pose);
    NG_EACH (const ng_class_key, key, f->list->kind->keys) {
        const ng_text name = ng_text_of(key->name.text);
        const ng_key_role role = ng_key_role_of(f->list->game, f->list->kind, name);
        if (ng_key_list_index(f->list, name) < f->list->keys.count)
            continue;
        if (role == NG_ROLE_ANGLES && motion.is_turned && !ng_matches_any(name, "angle angles"))
            add_angles(f, name.start, turned_angles(&motion, ng_dv(0, 0, 0), false).axis, 3);
        else if (role == NG_ROLE_POINTS && !ng_matches_any(name, "axis Basis*"))
            put_numbers(f, name.start, motion.to.axis, 3, MOVED_DECIMALS);
    }
}

void ng_keys_follow_motion(ng_key_list *list, ng_pose pose)
{
    for (size_t i = 0; i < list->keys.count; i++)
        follow_key((follower){list, .pose = pose}, i);
}

void ng_keys_follow_pose(ng_key_list *list, ng_pose pose)
{
    const bool is_source = list->game == NG_GAME_SOURCE;
    follower f = {list, pose, .has_cone = ng_keys_have_cone(list->game, ng_key_list_view(list)),
                  .has_light_pitch = is_source && ng_class_matches(list->kind, "light* env_sun")};
    ng_keys_numbers(follower_keys(&f), "pitch", &f.pitch, 1);
    if (!has_numbers(&f, "origin", 3))
        put_numbers(&f, "origin", ng_point_vector(pose.position).axis, 3, MOVED_DECIMALS);
    add_heading(f);
    for (size_t i = 0; i < list->stored_count; i++)
        follow_key(f, i);
    if (list->source.count == 0 && is_source)
        add_declared_keys(&f);
}
