#include "shared/map/entity.h"

#include "shared/math/trig.h"

#include <assert.h>

#define POSITION_DECIMALS 6 // which hold 1/64 exactly
#define ANGLE_DECIMALS 3
#define AXIS_DECIMALS 5
#define SAME_ANGLE 2e-3

ng_buffer *ng_key_edits_add(ng_key_edits *edits, const char *name)
{
    assert(edits->count < NG_MOST_KEY_EDITS);
    edits->names[edits->count] = name;
    return &edits->values[edits->count++];
}

void ng_key_edits_free(ng_key_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        free(edits->values[i].items);
}

ng_freedom ng_dialect_freedom(ng_dialect dialect)
{
    return dialect >= NG_DOOM_3 ? NG_UNSCALED : NG_UPRIGHT;
}

/// Which key holds an entity's heading, and how.
typedef struct heading_key {
    const char *name;
    size_t count;      // of its numbers
    size_t yaw;        // which of them that is
    bool has_all;      // they are pitch, yaw and roll
    bool pitches_up;   // where most pitch down
    double numbers[3]; // 0 if it has no such key yet
} heading_key;

static heading_key find_source_heading(const ng_map *map, const ng_map_entity *entity, bool is_light)
{
    heading_key key = {"angles", 3, 1, .has_all = true, .pitches_up = is_light};
    ng_map_numbers(map, entity, key.name, key.numbers, key.count);
    double pitch = 0;
    if (is_light && ng_map_numbers(map, entity, "pitch", &pitch, 1) && pitch != 0)
        key.numbers[0] = pitch; // the compiler goes by this one
    return key;
}

static heading_key find_heading(const ng_map *map, const ng_map_entity *entity)
{
    const bool is_light = ng_text_starts_with(ng_map_value(map, entity, "classname"), "light");
    if (map->dialect == NG_VMF)
        return find_source_heading(map, entity, is_light);
    // The compiler's lights put the yaw first, and the game's cameras second.
    heading_key keys[] = {{"angles", 3, 1, .has_all = true},
                          {"mangle", 3, !is_light, .has_all = false},
                          {"angle", 1, 0, .has_all = false}};
    // Of a light that is aimed at a target, "angle" is the width of the cone.
    const size_t last =
        is_light && map->dialect != NG_DOOM_3 && ng_map_value(map, entity, "target").length > 0 ? 1 : 2;
    for (size_t i = map->dialect == NG_DOOM_3 ? last : 0; i <= last; i++)
        if (ng_map_numbers(map, entity, keys[i].name, keys[i].numbers, keys[i].count))
            return keys[i];
    return keys[last];
}

/// Round X, Y and Z.
static ng_dvec angles_of(heading_key key)
{
    const double yaw = key.numbers[key.yaw];
    if (key.has_all)
        return ng_dv(key.numbers[2], key.pitches_up ? -key.numbers[0] : key.numbers[0], yaw);
    return ng_dv(0, 0, key.count == 1 && (yaw == -1 || yaw == -2) ? 0 : yaw); // those mean up and down
}

static bool read_matrix(const ng_map *map, const ng_map_entity *entity, ng_basis *axes)
{
    double numbers[9];
    if (map->dialect != NG_DOOM_3 || !ng_map_numbers(map, entity, "rotation", numbers, 9))
        return false;
    for (size_t i = 0; i < 9; i++)
        axes->axis[i / 3].axis[i % 3] = ng_clamp(numbers[i], -NG_FARTHEST_MAP_POINT, NG_FARTHEST_MAP_POINT);
    return true;
}

ng_basis ng_entity_axes(const ng_map *map, const ng_map_entity *entity)
{
    ng_basis axes;
    if (read_matrix(map, entity, &axes))
        return axes;
    const ng_sincos yaw = ng_sincos_degrees(fmod(angles_of(find_heading(map, entity)).z, 360));
    return (ng_basis){{ng_dv(yaw.cos, yaw.sin, 0), ng_dv(-yaw.sin, yaw.cos, 0), ng_unit_axis(2)}};
}

ng_rotation ng_entity_rotation(const ng_map *map, const ng_map_entity *entity)
{
    ng_basis axes;
    if (!read_matrix(map, entity, &axes))
        return ng_rotation_from_angles(angles_of(find_heading(map, entity)));
    for (int i = 0; i < 3; i++)
        axes.axis[i] = ng_normalize(axes.axis[i]);
    if (ng_dot(axes.axis[0], ng_cross(axes.axis[1], axes.axis[2])) < 0) // a mirror image
        axes.axis[1] = ng_scale(axes.axis[1], -1);
    return ng_rotation_from_angles(ng_basis_angles(&axes));
}

/// The old value with each number replaced that is not NaN in `numbers`; all of them, if there is none.
static void respell(ng_buffer *value, const ng_map_key *old, const double *numbers, size_t count,
                    int decimals)
{
    ng_text rest = old != NULL ? old->value : ng_text_of("");
    const char *copied = rest.start;
    for (size_t i = 0; i < count; i++) {
        const ng_text word = ng_text_take_word(&rest);
        ng_buffer_add(value, old != NULL ? (ng_text){copied, (size_t)(word.start - copied)}
                                         : ng_text_of(i > 0 ? " " : ""));
        if (isnan(numbers[i]))
            ng_buffer_add(value, word);
        else
            ng_buffer_add_numbers(value, &numbers[i], 1, decimals);
        copied = word.start + word.length;
    }
    if (old != NULL)
        ng_buffer_add(value, (ng_text){copied, (size_t)(old->value.start + old->value.length - copied)});
}

/// Sets the key to `numbers`, but for those within `same` of `before`. Angles are `cyclic`.
typedef struct number_edit {
    const char *name;
    size_t count;
    int decimals;
    double same;
    bool cyclic;
    double before[9], after[9];
} number_edit;

static void edit_numbers(const ng_map *map, const ng_map_entity *entity, number_edit edit,
                         ng_key_edits *edits)
{
    double unused[9];
    const bool has_key = ng_map_numbers(map, entity, edit.name, unused, edit.count);
    for (size_t i = 0; i < edit.count && has_key; i++) {
        const double change = edit.after[i] - edit.before[i];
        edit.after[i] =
            fabs(edit.cyclic ? remainder(change, 360) : change) <= edit.same ? NAN : edit.after[i];
    }
    respell(ng_key_edits_add(edits, edit.name), has_key ? ng_map_find_key(map, entity, edit.name) : NULL,
            edit.after, edit.count, edit.decimals);
}

/// From one pose to another.
typedef struct motion {
    ng_dvec from, to;
    ng_basis old, now;
} motion;

static ng_dvec turned(const motion *m, ng_dvec direction)
{
    return ng_to_world(&m->now, ng_to_local(&m->old, direction));
}

/// Turns the vectors of a key, if it has them, which keeps any scale or mirror that they hold.
static bool turn_vectors(const ng_map *map, const ng_map_entity *entity, const char *name, size_t count,
                         const motion *m, ng_key_edits *edits)
{
    number_edit edit = {name, 3 * count, AXIS_DECIMALS, .same = 1e-5};
    if (!ng_map_numbers(map, entity, name, edit.before, edit.count))
        return false;
    for (size_t i = 0; i < edit.count; i++) {
        const double *row = &edit.before[i / 3 * 3];
        edit.after[i] = ng_clamp(turned(m, ng_dv(row[0], row[1], row[2])).axis[i % 3], -NG_FARTHEST_MAP_POINT,
                                 NG_FARTHEST_MAP_POINT);
    }
    edit_numbers(map, entity, edit, edits);
    return true;
}

static void edit_heading(const ng_map *map, const ng_map_entity *entity, ng_dvec angles, ng_key_edits *edits)
{
    const heading_key key = find_heading(map, entity);
    number_edit edit = {key.name, key.count, ANGLE_DECIMALS, SAME_ANGLE, .cyclic = true};
    for (size_t i = 0; i < key.count; i++)
        edit.before[i] = edit.after[i] = key.numbers[i];
    edit.after[key.yaw] = angles.z < -SAME_ANGLE ? angles.z + 360 : ng_max(angles.z, 0);
    if (key.count == 1 && (key.numbers[0] == -1 || key.numbers[0] == -2))
        edit.before[0] = NAN; // it is no heading, so it is never the same as one
    if (key.has_all) {
        edit.after[0] = key.pitches_up ? -angles.y : angles.y;
        edit.after[2] = angles.x;
    }
    edit_numbers(map, entity, edit, edits);
    if (key.pitches_up && ng_map_find_key(map, entity, "pitch") != NULL &&
        fabs(remainder(edit.after[0] - edit.before[0], 360)) > SAME_ANGLE)
        ng_buffer_add_numbers(ng_key_edits_add(edits, "pitch"), &edit.after[0], 1, ANGLE_DECIMALS);
}

static void edit_rotation(const ng_map *map, const ng_map_entity *entity, const motion *m,
                          ng_key_edits *edits)
{
    static const char *const overlay_axes[] = {"BasisU", "BasisV", "BasisNormal"};
    for (size_t i = 0; i < NG_COUNT(overlay_axes); i++)
        turn_vectors(map, entity, overlay_axes[i], 1, m, edits);
    turn_vectors(map, entity, "light_rotation", 3, m, edits);
    if (map->dialect == NG_DOOM_3 && turn_vectors(map, entity, "rotation", 3, m, edits))
        return;
    const ng_dvec angles = ng_basis_angles(&m->now);
    if (map->dialect != NG_DOOM_3 || ng_max(fabs(angles.x), fabs(angles.y)) <= SAME_ANGLE) {
        edit_heading(map, entity, angles, edits);
        return;
    }
    number_edit matrix = {"rotation", 9, .decimals = AXIS_DECIMALS};
    for (size_t i = 0; i < matrix.count; i++)
        matrix.after[i] = m->now.axis[i / 3].axis[i % 3];
    edit_numbers(map, entity, matrix, edits);
}

/// Some entities say again, in a key of their own, where they or a part of them is.
static void carry_point(const ng_map *map, const ng_map_entity *entity, const char *name, const motion *m,
                        ng_key_edits *edits)
{
    number_edit edit = {name, 3, POSITION_DECIMALS, .same = 1e-3};
    if (!ng_map_numbers(map, entity, name, edit.before, 3))
        return;
    const ng_dvec point = ng_dv(edit.before[0], edit.before[1], edit.before[2]);
    const ng_dvec carried = ng_add(m->to, turned(m, ng_sub(point, m->from)));
    for (int i = 0; i < 3; i++)
        edit.after[i] = carried.axis[i];
    if (ng_inside_world(point))
        edit_numbers(map, entity, edit, edits);
}

void ng_entity_edit_pose(const ng_map *map, const ng_map_entity *entity, ng_pose before, ng_pose after,
                         ng_key_edits *edits)
{
    const motion m = {ng_point_vector(before.position), ng_point_vector(after.position),
                      ng_rotation_basis(before.rotation), ng_rotation_basis(after.rotation)};
    number_edit origin = {"origin", 3, .decimals = POSITION_DECIMALS};
    for (int i = 0; i < 3; i++) {
        origin.before[i] = m.from.axis[i];
        origin.after[i] = m.to.axis[i];
    }
    edit_numbers(map, entity, origin, edits);
    carry_point(map, entity, "light_origin", &m, edits);
    carry_point(map, entity, "BasisOrigin", &m, edits);
    // A turn and its opposite may leave the last bits different, which is no change to a map.
    if (ng_max(ng_distance(m.old.axis[0], m.now.axis[0]), ng_distance(m.old.axis[1], m.now.axis[1])) >
        SAME_ANGLE * NG_RADIANS_PER_DEGREE)
        edit_rotation(map, entity, &m, edits);
}
