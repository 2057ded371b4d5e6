#include "shared/map/entity.h"

#include "shared/math/trig.h"

#include <assert.h>

#define POSITION_DECIMALS 6 // which hold 1/64 exactly
#define ANGLE_DECIMALS 3
#define AXIS_DECIMALS 6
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
    double numbers[3]; // 0 if it has no such key yet
} heading_key;

static heading_key find_heading(const ng_map *map, const ng_map_entity *entity)
{
    // The compiler's lights put the yaw first, and the game's cameras second.
    const bool is_light = ng_text_starts_with(ng_map_value(map, entity, "classname"), "light");
    heading_key keys[] = {{"angles", 3, 1, .has_all = true},
                          {"mangle", 3, !is_light, .has_all = false},
                          {"angle", 1, 0, .has_all = false}};
    for (size_t i = map->dialect == NG_DOOM_3 ? 2 : 0; i < (map->dialect == NG_VMF ? 1 : NG_COUNT(keys)); i++)
        if (ng_map_numbers(map, entity, keys[i].name, keys[i].numbers, keys[i].count))
            return keys[i];
    return keys[map->dialect == NG_VMF ? 0 : 2];
}

/// Round X, Y and Z.
static ng_dvec angles_of(heading_key key)
{
    const double yaw = key.numbers[key.yaw];
    if (key.has_all)
        return ng_dv(key.numbers[2], key.numbers[0], yaw);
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

/// Each row keeps its length, by which Doom 3's editors scale a model.
static void edit_matrix(const ng_map *map, const ng_map_entity *entity, const ng_basis *axes,
                        ng_key_edits *edits)
{
    ng_basis old = ng_basis_identity();
    read_matrix(map, entity, &old);
    number_edit edit = {"rotation", 9, AXIS_DECIMALS, .same = 5e-6};
    for (size_t i = 0; i < 9; i++) {
        const double length = ng_length(old.axis[i / 3]);
        edit.before[i] = old.axis[i / 3].axis[i % 3];
        edit.after[i] = axes->axis[i / 3].axis[i % 3] * (fabs(length - 1) > 1e-4 && length > 0 ? length : 1);
    }
    edit_numbers(map, entity, edit, edits);
}

static void edit_rotation(const ng_map *map, const ng_map_entity *entity, ng_rotation rotation,
                          ng_key_edits *edits)
{
    ng_basis axes = ng_rotation_basis(rotation);
    const ng_dvec angles = ng_basis_angles(&axes);
    ng_basis unused;
    if (map->dialect == NG_DOOM_3 &&
        (read_matrix(map, entity, &unused) || ng_max(fabs(angles.x), fabs(angles.y)) > SAME_ANGLE)) {
        edit_matrix(map, entity, &axes, edits);
        return;
    }
    const heading_key key = find_heading(map, entity);
    number_edit edit = {key.name, key.count, ANGLE_DECIMALS, SAME_ANGLE, .cyclic = true};
    for (size_t i = 0; i < key.count; i++)
        edit.before[i] = edit.after[i] = key.numbers[i];
    edit.after[key.yaw] = angles.z < -SAME_ANGLE ? angles.z + 360 : ng_max(angles.z, 0);
    if (key.count == 1 && (key.numbers[0] == -1 || key.numbers[0] == -2))
        edit.before[0] = NAN; // it is no heading, so it is never the same as one
    if (key.has_all) {
        edit.after[0] = angles.y;
        edit.after[2] = angles.x;
    }
    edit_numbers(map, entity, edit, edits);
    // Source's lights take their pitch from a key of its own, which Hammer keeps equal to the other.
    if (map->dialect == NG_VMF && ng_map_find_key(map, entity, "pitch") != NULL &&
        fabs(remainder(angles.y - key.numbers[0], 360)) > SAME_ANGLE)
        ng_buffer_add_numbers(ng_key_edits_add(edits, "pitch"), &angles.y, 1, ANGLE_DECIMALS);
}

void ng_entity_edit_pose(const ng_map *map, const ng_map_entity *entity, ng_pose before, ng_pose after,
                         ng_key_edits *edits)
{
    number_edit origin = {"origin", 3, .decimals = POSITION_DECIMALS};
    for (int i = 0; i < 3; i++) {
        origin.before[i] = ng_point_vector(before.position).axis[i];
        origin.after[i] = ng_point_vector(after.position).axis[i];
    }
    edit_numbers(map, entity, origin, edits);
    // A turn and its opposite may leave the last bits different, which is no change to a map.
    const ng_basis old = ng_rotation_basis(before.rotation);
    const ng_basis now = ng_rotation_basis(after.rotation);
    if (ng_max(ng_distance(old.axis[0], now.axis[0]), ng_distance(old.axis[1], now.axis[1])) >
        SAME_ANGLE * NG_RADIANS_PER_DEGREE)
        edit_rotation(map, entity, after.rotation, edits);
}
