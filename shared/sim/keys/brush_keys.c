#include "shared/sim/keys/brush_keys.h"

#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/motion.h"
#include "shared/sim/keys/pose_keys.h"
#include "shared/sim/world/prop.h"

/// These move east if no key says otherwise.
#define SLIDING_CLASSES "func_door func_button func_door_secret func_water func_conveyor func_movelinear"
/// Before Doom 3, the angles of these turn their model.
#define TURNING_CLASSES "*rotating *rotate *rot_button rotate_* *train func_pendulum func_static func_bobbing"

static bool is_all_zero(ng_text value)
{
    double number = 0;
    for (ng_text word; (word = ng_text_take_word(&value)).length > 0;)
        if (!ng_text_to_number(word, &number) || number != 0)
            return false;
    return true;
}

/// A Quake trigger with angles other than 0 fires only for those who face that way.
static bool is_trigger_angle(const ng_key_list *list, ng_text class_name, ng_map_key key)
{
    return list->game < NG_GAME_DOOM_3 && key.value.start != NULL && ng_text_is(key.name, "angle") &&
           ng_matches_any(class_name, "trigger_*");
}

static bool stays(const ng_key_list *list, ng_text class_name, ng_map_key key)
{
    if (list->game == NG_GAME_DOOM_3 || key.value.start == NULL)
        return false;
    if (ng_text_is(key.name, "origin")) // the Quakes add it to the brushes, and editors write 0 0 0 for none
        return list->game < NG_GAME_DOOM_3 && is_all_zero(key.value);
    if (!NG_TEXT_ANY(ng_text_is, key.name, "angle", "angles"))
        return false;
    return list->game == NG_GAME_SOURCE || ng_matches_any(class_name, TURNING_CLASSES) ||
           (is_all_zero(key.value) && !ng_matches_any(class_name, SLIDING_CLASSES));
}

static bool mentions(const ng_key_list *list, const char *name)
{
    return ng_key_list_index(list, ng_text_of(name)) < list->keys.count;
}

/// Gives a door that has no direction its default one, which can then follow the turn.
static void add_default_direction(ng_key_list *list)
{
    const bool is_source = list->game == NG_GAME_SOURCE;
    if (mentions(list, "movedir") || (!is_source && (mentions(list, "angle") || mentions(list, "angles"))))
        return;
    const ng_map_key east = {ng_text_of(list->game >= NG_GAME_DOOM_3 ? "movedir" : "angle"),
                             ng_text_of(is_source ? "0 0 0" : "0")};
    const size_t index = ng_key_list_put(list, east);
    list->states.items[index].pose = list->kind->original->pose;
}

void ng_brush_keys_follow_pose(ng_key_list *list, ng_pose pose)
{
    const ng_text class_name = ng_keys_value(ng_key_list_view(list), "classname");
    for (size_t i = 0; i < list->keys.count; i++)
        if (stays(list, class_name, list->keys.items[i]))
            list->states.items[i].pose = pose;
    if (ng_matches_any(class_name, SLIDING_CLASSES) &&
        ng_motion_between(list->kind->original->pose, pose).is_turned)
        add_default_direction(list);
    ng_keys_follow_motion(list, pose);
    for (size_t i = 0; i < list->keys.count; i++) {
        ng_map_key *key = &list->keys.items[i];
        if (is_trigger_angle(list, class_name, *key) && !ng_pose_equal(list->states.items[i].pose, pose) &&
            is_all_zero(key->value))
            key->value = ng_text_of("360");
    }
}
