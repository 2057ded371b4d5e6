#include "shared/sim/keys/heading.h"

#include "shared/math/trig.h"

/// Which key holds an entity's heading, and how.
typedef struct heading_key {
    const char *name;
    size_t count;      // of its numbers
    size_t yaw;        // which of them that is
    bool has_all;      // they are pitch, yaw and roll
    bool pitches_up;   // where most pitch down
    double numbers[3]; // 0 if it has no such key yet
} heading_key;

static bool is_light(ng_keys keys)
{
    return ng_text_starts_with(ng_keys_value(keys, "classname"), "light");
}

bool ng_keys_are_quake_light(ng_game game, ng_keys keys)
{
    return game < NG_GAME_DOOM_3 && is_light(keys);
}

static bool is_targeted_light(ng_game game, ng_keys keys)
{
    return ng_keys_are_quake_light(game, keys) && ng_keys_value(keys, "target").length > 0;
}

bool ng_keys_have_cone(ng_game game, ng_keys keys)
{
    double mangle[3];
    return is_targeted_light(game, keys) ||
           (ng_keys_are_quake_light(game, keys) && ng_keys_numbers(keys, "mangle", mangle, 3));
}

size_t ng_mangle_yaw_index(ng_keys keys)
{
    return is_light(keys) ? 0 : 1; // the light compilers put the yaw first, and the game's cameras second
}

static heading_key find_source_heading(ng_keys keys)
{
    heading_key key = {"angles", 3, 1, .has_all = true, .pitches_up = is_light(keys)};
    ng_keys_numbers(keys, key.name, key.numbers, key.count);
    double pitch = 0;
    if (key.pitches_up && ng_keys_numbers(keys, "pitch", &pitch, 1) && pitch != 0)
        key.numbers[0] = pitch; // the compiler prefers this one
    return key;
}

static heading_key find_heading(ng_game game, ng_keys keys)
{
    if (game == NG_GAME_SOURCE)
        return find_source_heading(keys);
    heading_key choices[] = {{"angles", 3, 1, .has_all = true},
                             {"mangle", 3, ng_mangle_yaw_index(keys), .has_all = false},
                             {"angle", 1, 0, .has_all = false}};
    const size_t last = is_targeted_light(game, keys) ? 1 : 2;
    for (size_t i = game == NG_GAME_DOOM_3 ? last : 0; i <= last; i++)
        if (ng_keys_numbers(keys, choices[i].name, choices[i].numbers, choices[i].count))
            return choices[i];
    return choices[last];
}

/// Round X, Y and Z.
static ng_dvec angles_of(heading_key key)
{
    const double yaw = key.numbers[key.yaw];
    if (key.has_all)
        return ng_dv(key.numbers[2], key.pitches_up ? -key.numbers[0] : key.numbers[0], yaw);
    return ng_dv(0, 0, key.count == 1 && ng_is_vertical_yaw(yaw) ? 0 : yaw);
}

static bool read_matrix(ng_game game, ng_keys keys, ng_basis *axes)
{
    double numbers[9];
    if (game != NG_GAME_DOOM_3 || !ng_keys_numbers(keys, "rotation", numbers, 9))
        return false;
    for (size_t i = 0; i < 9; i++)
        axes->axis[i / 3].axis[i % 3] = ng_clamp(numbers[i], -NG_FARTHEST_MAP_POINT, NG_FARTHEST_MAP_POINT);
    return true;
}

const char *ng_heading_key(ng_game game, ng_keys keys)
{
    ng_basis unused;
    return read_matrix(game, keys, &unused) ? "rotation" : find_heading(game, keys).name;
}

ng_basis ng_keys_axes(ng_game game, ng_keys keys)
{
    ng_basis axes;
    if (read_matrix(game, keys, &axes))
        return axes;
    const ng_sincos yaw = ng_sincos_degrees(fmod(angles_of(find_heading(game, keys)).z, 360));
    return (ng_basis){{ng_dv(yaw.cos, yaw.sin, 0), ng_dv(-yaw.sin, yaw.cos, 0), ng_unit_axis(2)}};
}

ng_rotation ng_keys_rotation(ng_game game, ng_keys keys)
{
    ng_basis axes;
    if (!read_matrix(game, keys, &axes))
        return ng_rotation_from_angles(angles_of(find_heading(game, keys)));
    for (int i = 0; i < 3; i++)
        axes.axis[i] = ng_normalize(axes.axis[i]);
    if (ng_dot(axes.axis[0], ng_cross(axes.axis[1], axes.axis[2])) < 0) // a mirror image
        axes.axis[1] = ng_scale(axes.axis[1], -1);
    return ng_rotation_from_angles(ng_basis_angles(&axes));
}

ng_pose ng_keys_pose(ng_game game, ng_keys keys)
{
    ng_dvec origin = ng_dv(0, 0, 0);
    ng_keys_numbers(keys, "origin", origin.axis, 3);
    return (ng_pose){ng_point_from(origin), .rotation = ng_keys_rotation(game, keys)};
}
