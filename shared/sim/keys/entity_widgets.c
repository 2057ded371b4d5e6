#include "shared/sim/keys/entity_widgets.h"

#include "shared/math/trig.h"
#include "shared/sim/keys/heading.h"
#include "shared/sim/keys/key_roles.h"
#include "shared/sim/keys/point_entity.h"
#include "shared/sim/world/world_brushes.h"

#include <string.h>

#define MOST_NUMBERS 8
#define LONGEST_START 96      // of a value, which leaves room for its numbers to grow
#define SAME_WIDGET_PLACE 6.0 // in units

/// A light that only fades, and never ends, reaches to where it has this brightness, out of 255.
#define DIM 32.0

// The distances at which the compilers give a fading light its stated brightness.
#define QUAKE_FULL_AT 128.0
#define SOURCE_FULL_AT 100.0

// Quake 3's compiler multiplies a light by the first, and a linear one by the second too.
#define QUAKE_3_POINT_SCALE 7500.0
#define QUAKE_3_LINEAR_SCALE (1 / 8000.0)

typedef struct finder {
    const ng_world *world;
    const ng_prop *prop;
    ng_game game;
    ng_keys keys;
    ng_text class_name;
    const ng_class_def *def; // may be NULL
    ng_dvec origin;
    ng_key_widgets *found;
} finder;

/// A key's numbers, and the text that they came from.
typedef struct reading {
    ng_name key;
    ng_text text;
    size_t count;
    double numbers[MOST_NUMBERS];
} reading;

typedef struct aim {
    double yaw, pitch;
} aim;

static bool is_valve(const finder *f)
{
    return f->game == NG_GAME_HALF_LIFE || f->game == NG_GAME_SOURCE;
}

static bool has(const finder *f, const char *key)
{
    return ng_keys_value(f->keys, key).length > 0;
}

/// From the first that has at least `least` numbers: the key, its default in the definition, and `usual`.
static reading read_key(const finder *f, const char *key, size_t least, const char *usual)
{
    const ng_member_def *def = ng_class_def_key(f->def, ng_text_of(key));
    const ng_text texts[] = {ng_keys_value(f->keys, key), ng_text_of(def != NULL ? def->value : ""),
                             ng_text_of(usual)};
    reading r = {.key = ng_name_from(ng_text_of(key))};
    for (size_t i = 0; i < NG_COUNT(texts) && r.count < least; i++) {
        r.text = texts[i];
        r.count = r.text.length <= LONGEST_START ? ng_key_value_numbers(r.text, r.numbers, MOST_NUMBERS) : 0;
    }
    return r;
}

static double number_of(const finder *f, const char *key, const char *usual)
{
    return read_key(f, key, 1, usual).numbers[0];
}

/// The first tier in which the widget's arrow or arc is clear of the entity's gizmo and of the other widgets.
static uint32_t free_tier(const finder *f, const ng_key_widget *widget)
{
    uint32_t tier = widget->shape == NG_KEY_CONE ||
                    (widget->shape <= NG_KEY_TRAVEL && fabs(widget->measure) < SAME_WIDGET_PLACE);
    const bool may_overlap = widget->shape == NG_KEY_RADIUS || ng_key_widget_turns(widget);
    for (const ng_key_widget *other = f->found->items; other < f->found->items + f->found->count; other++)
        if (may_overlap && other->shape == widget->shape && other->tier >= tier)
            tier = other->tier + 1;
    return tier;
}

/// Completes a widget that has its shape, its direction and its formula. The first for a number wins.
static void add_key_widget(const finder *f, const reading *r, uint32_t number, ng_key_widget widget)
{
    const ng_member_def *def = ng_class_def_key(f->def, ng_text_of(r->key.text));
    if (f->found->count == NG_MOST_KEY_WIDGETS || number >= r->count || (def != NULL && def->is_read_only))
        return;
    for (const ng_key_widget *other = f->found->items; other < f->found->items + f->found->count; other++)
        if (other->number == number && ng_text_is(ng_text_of(other->key.text), r->key.text))
            return;
    widget.key = r->key;
    widget.number = number;
    memcpy(widget.value.text, r->text.start, r->text.length);
    widget.is_whole = def != NULL && def->type == NG_VALUE_INTEGER;
    widget.factor = widget.factor != 0 ? widget.factor : 1;
    const double unscaled = r->numbers[number] / widget.factor;
    widget.measure = ng_clamp((widget.is_squared ? sqrt(fabs(unscaled)) : unscaled) - widget.shift,
                              -2.0 * NG_WORLD_LIMIT, 2.0 * NG_WORLD_LIMIT);
    if (widget.shape == NG_KEY_YAW) {
        widget.measure = widget.yaw;
        widget.least = -(widget.most = 1e6);
    }
    widget.least = ng_min(widget.least, widget.measure);
    widget.most = ng_max(widget.most > 0 ? widget.most : NG_WORLD_LIMIT, widget.measure);
    widget.tier = free_tier(f, &widget);
    f->found->items[f->found->count++] = widget;
}

static ng_key_widget shaped(const finder *f, ng_key_shape shape, aim way)
{
    return (ng_key_widget){shape, .centre = f->origin, .yaw = way.yaw, .pitch = way.pitch};
}

static void add_radius(const finder *f, const char *key, const char *usual, ng_dvec centre)
{
    const reading r = read_key(f, key, 1, usual);
    add_key_widget(f, &r, 0, (ng_key_widget){NG_KEY_RADIUS, .centre = centre});
}

/// `count` is 1, or 2 for an axis. With no default, a point starts at the entity.
static void add_points(const finder *f, const char *key, uint32_t count)
{
    ng_buffer here = {0};
    for (uint32_t i = 0; i < count; i++) {
        ng_buffer_print(&here, "%s", i > 0 ? ", " : "");
        ng_buffer_add_numbers(&here, f->origin.axis, 3, 3);
    }
    const reading r = read_key(f, key, (size_t)3 * count, here.items);
    for (uint32_t first = 0; first < 3 * count; first += 3) {
        const ng_dvec point = ng_dv(r.numbers[first], r.numbers[first + 1], r.numbers[first + 2]);
        if (ng_inside_world(point))
            add_key_widget(f, &r, first, (ng_key_widget){NG_KEY_POINT, .centre = point});
    }
    ng_free(here.items);
}

static void add_pitch(const finder *f, const reading *r, uint32_t number, aim way, double sign)
{
    ng_key_widget pitch = shaped(f, NG_KEY_PITCH, way);
    pitch.least = -(pitch.most = 90);
    pitch.factor = sign;
    pitch.is_never_zero = ng_text_is(ng_text_of(r->key.text), "pitch") && has(f, "angles");
    add_key_widget(f, r, number, pitch);
}

/// For a key that is a yaw, or pitch, yaw and roll with a positive pitch down. Returns its direction.
static aim add_direction_widget(const finder *f, const char *key, const char *usual)
{
    const reading r = read_key(f, key, 1, usual);
    if (r.count < 3 && ng_is_vertical_yaw(r.numbers[0]))
        return (aim){0, r.numbers[0] == -1 ? 90 : -90};
    const aim way = {fmod(r.numbers[r.count >= 3], 360), r.count >= 3 ? -fmod(r.numbers[0], 360) : 0};
    add_key_widget(f, &r, r.count >= 3, shaped(f, NG_KEY_YAW, way));
    if (r.count >= 3)
        add_pitch(f, &r, 0, way, -1);
    return way;
}

/// `factor` is 2 for a key that is the cone's whole width.
static void add_cone(const finder *f, const char *key, const char *usual, aim way, double factor)
{
    const reading r = read_key(f, key, 1, usual);
    ng_key_widget cone = shaped(f, NG_KEY_CONE, way);
    cone.factor = factor;
    cone.least = 1;
    cone.most = 90;
    add_key_widget(f, &r, 0, cone);
}

static bool is_named(const ng_world *world, const ng_prop *prop, ng_text name)
{
    ng_key_part part;
    if (ng_key_part_find(ng_blobs_get(&world->blobs, prop->data), ng_text_of("targetname"), &part))
        return ng_is_same_key_value(part.key.value, name);
    return ng_is_same_key_value(
        ng_keys_value(ng_key_index_get(&world->level->keys, prop->entity), "targetname"), name);
}

/// Of several point entities with the name, the one with the lowest id.
static bool find_targeted_entity(const finder *f, ng_dvec *place, aim *way)
{
    const ng_text name = ng_keys_value(f->keys, "target");
    const ng_prop *best = NULL;
    for (size_t i = 0; name.length > 0 && i < f->world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(f->world, i);
        if ((best == NULL || ng_id_key(prop->id) < ng_id_key(best->id)) &&
            ng_kind_is_entity(ng_prop_kind(f->world->level, prop)) && is_named(f->world, prop, name))
            best = prop;
    }
    if (best == NULL)
        return false;
    *place = ng_point_vector(best->pose.position);
    const ng_dvec to = ng_sub(*place, f->origin);
    *way = (aim){ng_atan2_degrees(to.y, to.x), ng_atan2_degrees(to.z, ng_length(ng_dv(to.x, to.y, 0)))};
    return true;
}

/// The lights of Half-Life and Source pitch up, and prefer "pitch" to the first of their "angles".
static aim add_valve_direction(const finder *f)
{
    const bool has_angles = has(f, "angles") || f->game == NG_GAME_SOURCE;
    const reading turn = has_angles ? read_key(f, "angles", 3, "0 0 0") : read_key(f, "angle", 1, "0");
    const reading pitch = !has_angles || (has(f, "pitch") && number_of(f, "pitch", "0") != 0)
                              ? read_key(f, "pitch", 1, "0")
                              : turn;
    const aim way = {fmod(turn.numbers[has_angles], 360), fmod(pitch.numbers[0], 360)};
    add_key_widget(f, &turn, has_angles, shaped(f, NG_KEY_YAW, way));
    add_pitch(f, &pitch, 0, way, 1);
    return way;
}

static aim add_valve_spotlight(const finder *f, bool has_target, aim way)
{
    const bool is_spot = ng_matches_any(f->class_name, "light_spot light_dynamic");
    if (!has_target && (is_spot || ng_text_is(f->class_name, "light_environment")))
        way = add_valve_direction(f);
    if (is_spot) {
        add_cone(f, f->game == NG_GAME_SOURCE ? "_cone" : "_cone2", "45", way, 1);
        add_cone(f, f->game == NG_GAME_SOURCE ? "_inner_cone" : "_cone", "30", way, 1);
    }
    return way;
}

/// Returns the way that it shines.
static aim add_spotlight(const finder *f)
{
    aim way = {0};
    ng_dvec target;
    const bool has_target = f->game != NG_GAME_DOOM_3 && find_targeted_entity(f, &target, &way);
    if (is_valve(f)) {
        way = add_valve_spotlight(f, has_target, way);
    } else if (has_target && f->game == NG_GAME_QUAKE_3) {
        add_radius(f, "radius", "64", target);
    } else if (has_target) {
        const bool is_quake_2 = f->game == NG_GAME_QUAKE_2;
        add_cone(f, is_quake_2 ? "_cone" : "angle", is_quake_2 ? "10" : "40", way, is_quake_2 ? 1 : 2);
    } else if (f->game < NG_GAME_DOOM_3 && has(f, "mangle")) {
        const reading r = read_key(f, "mangle", 3, "0 0 0");
        way = (aim){fmod(r.numbers[0], 360), fmod(r.numbers[1], 360)};
        add_key_widget(f, &r, 0, shaped(f, NG_KEY_YAW, way));
        add_pitch(f, &r, 1, way, 1);
        add_cone(f, "angle", "40", way, 2);
    }
    return way;
}

static ng_key_widget falling_as_inverse(double full_at)
{
    return (ng_key_widget){.factor = DIM / full_at};
}

static ng_key_widget falling_as_inverse_square(double full_at)
{
    return (ng_key_widget){.factor = DIM / (full_at * full_at), .is_squared = true};
}

/// The formula from a light's reach to its brightness. It has no factor if the light does not fade.
static ng_key_widget falloff_of(const finder *f)
{
    if (f->game == NG_GAME_QUAKE_3)
        return fmod(number_of(f, "spawnflags", "0"), 2) == 1
                   ? (ng_key_widget){.factor = 1 / (QUAKE_3_POINT_SCALE * QUAKE_3_LINEAR_SCALE)}
                   : falling_as_inverse_square(sqrt(QUAKE_3_POINT_SCALE));
    if (is_valve(f)) {
        if (number_of(f, "_quadratic_attn", "0") == 0 && number_of(f, "_linear_attn", "0") > 0)
            return falling_as_inverse(SOURCE_FULL_AT);
        const bool is_even =
            number_of(f, "_quadratic_attn", "0") == 0 && number_of(f, "_constant_attn", "0") > 0;
        return is_even ? (ng_key_widget){0} : falling_as_inverse_square(SOURCE_FULL_AT);
    }
    const double wait = number_of(f, "wait", "1") > 1e-3 ? number_of(f, "wait", "1") : 1;
    const double delay = number_of(f, "delay", "0");
    if (delay == 1)
        return falling_as_inverse(QUAKE_FULL_AT / wait);
    ng_key_widget square = falling_as_inverse_square(QUAKE_FULL_AT / wait);
    square.shift = delay == 5 ? QUAKE_FULL_AT / wait : 0;
    return delay == 2 || delay == 5 ? square : (ng_key_widget){.factor = delay == 3 || delay == 4 ? 0 : wait};
}

static void add_reach(const finder *f)
{
    reading r = is_valve(f)
                    ? read_key(f, "_light", 1, "255 255 255 200")
                    : read_key(f, has(f, "_light") && !has(f, "light") ? "_light" : "light", 1, "300");
    ng_buffer longer = {0};
    if (r.count == 3) { // a colour alone is at full brightness
        ng_buffer_add(&longer, r.text);
        ng_buffer_print(&longer, " 255");
        r.text = ng_buffer_text(&longer);
        r.numbers[r.count++] = 255;
    }
    const uint32_t number = r.count >= 4 ? 3 : 0;
    ng_key_widget reach = falloff_of(f);
    reach.factor *= r.numbers[number] < 0 ? -1 : 1;
    reach.centre = f->origin;
    reach.is_reach = true;
    // The compilers take a brightness of 0 for the default.
    const double of_one = reach.factor != 0 ? 1 / fabs(reach.factor) : 0;
    reach.least = ng_max((reach.is_squared ? sqrt(of_one) : of_one) - reach.shift, 0);
    if (reach.factor != 0)
        add_key_widget(f, &r, number, reach);
    ng_free(longer.items);
}

static void add_light_box(const finder *f)
{
    const ng_basis axes = ng_rotation_basis(f->prop->pose.rotation);
    const reading r = read_key(f, "light_radius", 3, "300 300 300");
    for (uint32_t i = 0; i < 3; i++) {
        const ng_view way = ng_view_towards(axes.axis[i]);
        ng_key_widget extent = shaped(f, NG_KEY_EXTENT, (aim){ng_degrees(way.yaw), ng_degrees(way.pitch)});
        extent.least = 1;
        add_key_widget(f, &r, i, extent);
    }
}

/// Returns the way that it shines.
static aim add_light(const finder *f)
{
    if (f->game == NG_GAME_DOOM_3 && has(f, "light") && !has(f, "light_radius"))
        add_radius(f, "light", "300", f->origin);
    else if (f->game == NG_GAME_DOOM_3 && !has(f, "light_target"))
        add_light_box(f);
    else if (f->game < NG_GAME_DOOM_3 && number_of(f, "_falloff", "0") > 0)
        add_radius(f, "_falloff", "0", f->origin);
    else if (f->game != NG_GAME_DOOM_3 && number_of(f, "_fifty_percent_distance", "0") <= 0 &&
             !ng_matches_any(f->class_name, "light_environment light_dynamic light_directional"))
        add_reach(f);
    return add_spotlight(f);
}

static void add_platform(const finder *f, ng_dvec size)
{
    const double lip = f->game >= NG_GAME_QUAKE_2 ? number_of(f, "lip", "8") : 8;
    reading r = read_key(f, "height", 1, "0");
    r.numbers[0] = r.numbers[0] != 0 ? r.numbers[0] : size.z - lip;
    ng_key_widget travel = shaped(f, NG_KEY_TRAVEL, (aim){0, r.numbers[0] < 0 ? 90 : -90});
    travel.factor = r.numbers[0] < 0 ? -1 : 1;
    travel.least = 1; // a height of 0 means the default
    add_key_widget(f, &r, 0, travel);
}

static void add_door(const finder *f, ng_dvec size)
{
    const bool has_movedir = f->game == NG_GAME_SOURCE || (f->game == NG_GAME_DOOM_3 && has(f, "movedir"));
    const char *key = has_movedir ? "movedir" : has(f, "angles") ? "angles" : "angle";
    ng_key_widget travel =
        shaped(f, NG_KEY_TRAVEL, add_direction_widget(f, key, f->game == NG_GAME_SOURCE ? "0 0 0" : "0"));
    if (ng_text_is(f->class_name, "func_movelinear")) {
        const reading distance = read_key(f, "movedistance", 1, "100");
        add_key_widget(f, &distance, 0, travel);
        return;
    }
    const ng_dvec way = ng_key_widget_direction(&travel);
    const bool is_button = ng_text_is(f->class_name, "func_button");
    const char *usual = is_valve(f) || ng_text_is(f->class_name, "func_water") ? "0" : is_button ? "4" : "8";
    reading lip = read_key(f, "lip", 1, usual);
    if (lip.numbers[0] == 0 && f->game < NG_GAME_QUAKE_3) // these games take a lip of 0 for the default
        ng_text_to_number(ng_text_of(usual), &lip.numbers[0]);
    travel.factor = -1;
    travel.shift = f->game < NG_GAME_HALF_LIFE ? -fabs(ng_dot(way, size))
                                               : -ng_dot(ng_dv(fabs(way.x), fabs(way.y), fabs(way.z)), size);
    travel.is_never_zero = f->game < NG_GAME_QUAKE_3 && usual[0] != '0';
    add_key_widget(f, &lip, 0, travel);
}

static void add_helper(const finder *f, const ng_member_def *helper)
{
    ng_text arguments = ng_text_of(helper->value);
    const ng_name key = ng_name_from(ng_text_take_word(&arguments));
    const ng_text name = ng_text_of(helper->name);
    if (ng_text_is(name, "sphere"))
        add_radius(f, key.text[0] != '\0' ? key.text : "radius", "0", f->origin);
    else if (NG_TEXT_ANY(ng_text_is, name, "vecline", "origin") &&
             !NG_TEXT_ANY(ng_text_is, ng_text_of(key.text), "", "origin"))
        add_points(f, key.text, 1);
}

static void add_declared(const finder *f, const ng_member_def *key)
{
    const ng_text name = ng_text_of(key->name);
    if ((key->type == NG_VALUE_POINT || key->type == NG_VALUE_AXIS) && !ng_text_is(name, "origin"))
        add_points(f, key->name, key->type == NG_VALUE_AXIS ? 2 : 1);
    else if (key->type == NG_VALUE_ANGLES && !ng_matches_any(name, "angle angles mangle punchangle"))
        add_direction_widget(f, key->name, f->game == NG_GAME_SOURCE ? "0 0 0" : "0");
}

static void add_light_cones(const finder *f, aim way)
{
    const ng_member_def *helper = ng_class_def_find(f->def, NG_MEMBER_HELPER, ng_text_of("lightcone"));
    if (helper == NULL)
        return;
    ng_text arguments = ng_text_of(helper->value);
    const ng_name inner = ng_name_from(ng_text_take_word(&arguments));
    const ng_name outer = ng_name_from(ng_text_take_word(&arguments));
    if (outer.text[0] != '\0' || inner.text[0] == '\0')
        add_cone(f, outer.text[0] != '\0' ? outer.text : "_cone", "45", way, 1);
    if (inner.text[0] != '\0' || ng_class_def_key(f->def, ng_text_of("_inner_cone")) != NULL)
        add_cone(f, inner.text[0] != '\0' ? inner.text : "_inner_cone", "30", way, 1);
}

static void add_usual(const finder *f)
{
    const ng_level *level = f->world->level;
    const char *heading = ng_heading_key(f->game, f->keys);
    if (!ng_kind_is_entity(ng_prop_kind(level, f->prop))) {
        const ng_dvec size = ng_scale(ng_bounds_half(ng_world_prop_bounds(f->world, f->prop)), 2);
        if (ng_matches_any(f->class_name, "func_plat func_plat2 func_platrot"))
            add_platform(f, size);
        else if (ng_matches_any(f->class_name,
                                "func_door func_button func_water func_movelinear momentary_door"))
            add_door(f, size);
    } else if (ng_text_starts_with(f->class_name, "light")) {
        add_light_cones(f, add_light(f));
    } else if (strcmp(heading, "rotation") != 0) {
        add_light_cones(f, add_direction_widget(f, heading, strcmp(heading, "angle") == 0 ? "0" : "0 0 0"));
    }
}

void ng_entity_widgets(const ng_world *world, const ng_prop *prop, const ng_map_key *changed,
                       ng_key_widgets *widgets)
{
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    ng_key_list list = ng_point_entity_keys(&entity);
    if (changed != NULL)
        ng_key_list_put(&list, *changed);
    finder f = {world,
                prop,
                entity.game,
                ng_key_list_view(&list),
                .origin = ng_point_vector(prop->pose.position),
                .found = widgets};
    f.class_name = ng_keys_value(f.keys, "classname");
    f.def = ng_class_defs_find(&world->level->class_defs, f.class_name);
    if (!ng_text_is(f.class_name, "worldspawn")) {
        const ng_class_def def = f.def != NULL ? *f.def : (ng_class_def){0};
        NG_EACH (const ng_member_def *const, helper, def.members[NG_MEMBER_HELPER])
            add_helper(&f, *helper);
        add_usual(&f);
        NG_EACH (const ng_member_def *const, key, def.members[NG_MEMBER_KEY])
            add_declared(&f, *key);
    }
    ng_key_list_free(&list);
}
