#include "shared/sim/keys/key_widget.h"

#include "shared/math/trig.h"

#include <string.h>

// A part is the key's hash, then which number of the key, then which handle of that number's widget.
#define KEY_SHIFT 8
_Static_assert(NG_KEY_PART_BIT == 1 << KEY_SHIFT, "the lowest bit of the hash is always set");
#define NUMBER_SHIFT 4

#define POINT_SHARE 0.55F // inside the entity's own arrows, where the two are in one place
#define ARC_SHARE 2.7F    // beyond those arrows
#define ARC_TIER_SHARE 0.75F

// In units.
#define TIER_HEIGHT 10.0
#define LEAST_RADIUS_FOR_SIX 24.0

uint32_t ng_part_of_key(ng_text key)
{
    return ((uint32_t)ng_text_hash(key) | 1) << KEY_SHIFT;
}

static uint32_t first_part(const ng_key_widget *widget)
{
    return ng_part_of_key(ng_text_of(widget->key.text)) | widget->number << NUMBER_SHIFT;
}

bool ng_parts_share_key(uint32_t a, uint32_t b)
{
    return a >> KEY_SHIFT == b >> KEY_SHIFT;
}

const ng_key_widget *ng_key_widgets_find(const ng_key_widgets *widgets, uint32_t part)
{
    for (const ng_key_widget *widget = widgets->items; widget < widgets->items + widgets->count; widget++)
        if (first_part(widget) >> NUMBER_SHIFT == part >> NUMBER_SHIFT)
            return widget;
    return NULL;
}

static ng_dvec direction_of(double yaw, double pitch)
{
    const ng_sincos round = ng_sincos_degrees(yaw);
    const ng_sincos up = ng_sincos_degrees(pitch);
    return ng_dv(round.cos * up.cos, round.sin * up.cos, up.sin);
}

ng_dvec ng_key_widget_direction(const ng_key_widget *widget)
{
    return direction_of(widget->yaw, widget->pitch);
}

static ng_key_handle arrow_of(const ng_key_widget *widget, double yaw, double pitch, ng_handle alias)
{
    ng_dvec place = ng_along(widget->centre, direction_of(yaw, pitch), widget->measure);
    place.axis[fabs(pitch) < 45 ? 2 : 1] += widget->tier * TIER_HEIGHT;
    return (ng_key_handle){
        0, NG_HANDLE_SLIDE, alias, {ng_point_from(place), ng_rotation_from_angles(ng_dv(0, -pitch, yaw))}, 1};
}

/// Its frame's +Y is the direction that it turns.
static ng_key_handle arc_of(const ng_key_widget *widget)
{
    const bool is_yaw = widget->shape == NG_KEY_YAW;
    const double pitch = widget->pitch + (widget->shape == NG_KEY_CONE ? widget->measure : 0);
    const ng_dvec angles = ng_dv(is_yaw ? 0 : pitch, is_yaw ? -90 : 0, widget->yaw - 90);
    return (ng_key_handle){0,
                           NG_HANDLE_HINGE,
                           is_yaw ? NG_HANDLE_ROTATE_Z : NG_HANDLE_ROTATE_Y,
                           {ng_point_from(widget->centre), ng_rotation_from_angles(angles)},
                           ARC_SHARE + ARC_TIER_SHARE * (float)widget->tier};
}

size_t ng_key_widget_handles(const ng_key_widget *widget, ng_key_handle handles[NG_MOST_KEY_HANDLES])
{
    static const ng_handle moves[] = {NG_HANDLE_MOVE_X,   NG_HANDLE_MOVE_Y,  NG_HANDLE_MOVE_Z,
                                      NG_HANDLE_MOVE_YZ,  NG_HANDLE_MOVE_XZ, NG_HANDLE_MOVE_XY,
                                      NG_HANDLE_MOVE_VIEW};
    static const double sides[][2] = {{0, 0}, {90, 0}, {0, 90}, {180, 0}, {270, 0}, {0, -90}};
    size_t count = 0;
    if (widget->shape == NG_KEY_POINT) {
        for (; count < NG_COUNT(moves); count++)
            handles[count] = (ng_key_handle){
                0, moves[count], moves[count], {ng_point_from(widget->centre), NG_NO_ROTATION}, POINT_SHARE};
    } else if (widget->shape == NG_KEY_RADIUS) {
        for (; count < (widget->measure >= LEAST_RADIUS_FOR_SIX ? NG_COUNT(sides) : 1); count++)
            handles[count] =
                arrow_of(widget, sides[count][0], sides[count][1], count < 3 ? moves[count] : NG_HANDLE_NONE);
    } else if (ng_key_widget_turns(widget)) {
        handles[count++] = arc_of(widget);
    } else {
        const ng_dvec way = ng_key_widget_direction(widget);
        const int axis = fabs(way.z) > 0.7 ? 2 : fabs(way.y) > fabs(way.x);
        handles[count++] = arrow_of(widget, widget->yaw, widget->pitch, moves[axis]);
    }
    for (uint32_t i = 0; i < count; i++)
        handles[i].part = first_part(widget) | i;
    return count;
}

static bool is_separator(char c)
{
    return c == ',' || ng_is_blank(c);
}

static ng_text take_number_text(ng_text *rest)
{
    while (rest->length > 0 && is_separator(rest->start[0]))
        *rest = ng_text_skip(*rest, 1);
    ng_text word = {rest->start, 0};
    while (word.length < rest->length && !is_separator(word.start[word.length]))
        word.length++;
    *rest = ng_text_skip(*rest, word.length);
    return word;
}

size_t ng_key_value_numbers(ng_text value, double *numbers, size_t most)
{
    size_t count = 0;
    for (ng_text word = take_number_text(&value); word.length > 0; word = take_number_text(&value), count++)
        if (count == most || !ng_text_to_number(word, &numbers[count]) || fabs(numbers[count]) > 1e9)
            return 0;
    return count;
}

static double rounded_to_decimals(double number, int decimals)
{
    double scale = 1;
    for (; decimals > 0; decimals--)
        scale *= 10;
    return round(number * scale) / scale;
}

static double dragged_number(const ng_key_widget *widget, double old, double change, int decimals)
{
    if (widget->shape == NG_KEY_POINT)
        return rounded_to_decimals(ng_clamp(old + change, -NG_WORLD_LIMIT, NG_WORLD_LIMIT), decimals);
    if (widget->shape == NG_KEY_YAW) // never negative, since -1 and -2 mean up and down
        return fmod(fmod(rounded_to_decimals(widget->measure + change, decimals), 360) + 360, 360);
    const double moved = ng_clamp(widget->measure + change, widget->least, widget->most) + widget->shift;
    return rounded_to_decimals(widget->factor * moved * (widget->is_squared ? moved : 1), decimals);
}

ng_key_value ng_key_widget_dragged(const ng_key_widget *widget, ng_dvec change, int decimals)
{
    // A light's brightness is not its reach, and nobody wants the fractions that come of converting.
    if (widget->is_whole || (widget->is_reach && (widget->is_squared || fabs(widget->factor) != 1)))
        decimals = 0;
    const uint32_t end = widget->number + (widget->shape == NG_KEY_POINT ? 3 : 1);
    ng_buffer out = {0};
    ng_text rest = ng_text_of(widget->value.text);
    for (uint32_t i = 0; i < end; i++) {
        const char *from = rest.start;
        const ng_text word = take_number_text(&rest);
        const double by = i >= widget->number ? change.axis[i - widget->number] : 0;
        double number = 0;
        const bool changes = by != 0 && ng_text_to_number(word, &number);
        ng_buffer_add(&out, (ng_text){from, (size_t)((changes ? word.start : rest.start) - from)});
        if (!changes)
            continue;
        number = dragged_number(widget, number, by, decimals);
        if (number == 0 && widget->is_never_zero)
            ng_buffer_print(&out, "0.001");
        else
            ng_buffer_add_numbers(&out, &number, 1, decimals);
    }
    ng_buffer_add(&out, rest);
    ng_key_value value = widget->value;
    if (out.count < sizeof(value.text))
        memcpy(value.text, ng_buffer_text(&out).start, out.count + 1);
    ng_free(out.items);
    return value;
}
