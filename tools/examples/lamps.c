// A kind of a game's own, with a widget of its own and a veto, tested in the lag lab. It is in metres with Y
// up.
//
//     cc lamps.c -ffp-contract=off $(pkg-config --cflags --libs netgizmo) -o lamps
//
// A lamp has a radius, which one of our arrows drags, and watts, which a dimmer drags in notches. The server
// lets the lamps draw only so much power.
#include <netgizmo/session.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RADIUS,
    WATTS
}; // a lamp's fields
enum {
    ALLOWED,
    NO_POWER
};                                    // the veto's reasons
#define MOST_WATTS 100                // of all lamps
#define KNOB 0.15                     // in widget sizes
#define NOTCH (8 * NG_STEPS_PER_UNIT) // a quarter of a metre

// ---- The dimmer: a knob at the origin of its own space, which slides along X. Widgets work in map units.

/// Where the cursor's ray passes nearest to the X axis.
static bool nearest_to_axis(const ng_gaze *gaze, ng_dvec *point, double *distance)
{
    const ng_dvec eye = gaze->eye;
    const ng_dvec way = gaze->direction;
    const double across = way.y * way.y + way.z * way.z;
    if (across < 1e-4)
        return false;
    *distance = -(eye.y * way.y + eye.z * way.z) / across;
    *point = ng_dv(eye.x + way.x * *distance, eye.y + way.y * *distance, eye.z + way.z * *distance);
    return *distance > 0 && point->x > -NG_WORLD_LIMIT && point->x < NG_WORLD_LIMIT;
}

static bool pick_dimmer(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const double radius = KNOB * gaze->size;
    ng_dvec at;
    if (!nearest_to_axis(gaze, &at, &hit->distance) ||
        at.x * at.x + at.y * at.y + at.z * at.z > radius * radius)
        return false;
    hit->drag.anchor = (int32_t)(at.x * NG_STEPS_PER_UNIT);
    return true;
}

static ng_drag drag_dimmer(const ng_gaze *gaze, ng_drag drag)
{
    ng_dvec at;
    double distance = 0;
    if (nearest_to_axis(gaze, &at, &distance)) {
        const int32_t steps = (int32_t)(at.x * NG_STEPS_PER_UNIT) - drag.anchor;
        drag.amount = (steps + (steps < 0 ? -NOTCH : NOTCH) / 2) / NOTCH * NOTCH;
    }
    return drag;
}

static size_t dimmer_shapes(const ng_gaze *gaze, ng_shape *shapes)
{
    shapes[0] = (ng_shape){NG_SHAPE_CUBE, .radius = KNOB * gaze->size, .opacity = 1};
    return 1;
}

static const ng_widget_kind dimmer = {NG_WIDGET_SLIDES, .pick = pick_dimmer, .drag = drag_dimmer,
                                      .shapes = dimmer_shapes};

// ---- The game.

static const ng_object_field fields[] = {{"radius", 2, .least = 0.5, .most = 20},
                                         {"watts", 20, .least = 0, .most = 200}};
static const ng_object_widget widgets[] = {
    {{&ng_arrow, .axis = NG_AXIS_X}, .fields = {"radius"}},
    {{&dimmer, .axis = NG_AXIS_X}, {"watts"}, .offset = {{0, 2, 0}}, .rate = 40}, // watts a metre
};
static const ng_object_kind lamp = {"lamp",
                                    {{{-0.2, -0.2, -0.2}}, {{0.2, 0.2, 0.2}}},
                                    .fields = fields,
                                    .field_count = 2,
                                    .widgets = widgets,
                                    .widget_count = 2};
static const ng_session_game game = {"lamps 1", &lamp, 1, NG_UNIT_METRES, .up = {{0, 1, 0}}};

static double watts_of(const ng_object *object)
{
    return object != NULL ? object->fields[WATTS].number : 0;
}

/// It sees new lamps, copies and undo as well as drags, so nothing gets round it.
static uint32_t limit_power(void *context, const ng_session_edit *edit)
{
    double *drawn = context;
    double wanted = *drawn;
    for (size_t i = 0; i < edit->change_count; i++)
        wanted += watts_of(edit->changes[i].after) - watts_of(edit->changes[i].before);
    if (wanted > MOST_WATTS)
        return NO_POWER;
    *drawn = wanted;
    return ALLOWED;
}

// ---- The test.

static ng_session_error error;

static void check(ng_result result)
{
    if (result != NG_OK) {
        fprintf(stderr, "lamps: %s. %s\n", ng_result_text(result), error.text);
        exit(1);
    }
}

static void show(const char *when, ng_session_client *client, ng_object_id id)
{
    ng_object object;
    for (ng_session_event event; ng_session_client_next_event(client, &event);)
        if (event.type == NG_EDIT_VETOED && event.veto == NO_POWER)
            puts("there is not enough power for that");
    if (ng_session_client_object(client, id, &object))
        printf("%s: %.1f m, %g W\n", when, object.fields[RADIUS].number, watts_of(&object));
}

int main(void)
{
    double drawn = 0;
    ng_lab *lab = NULL;
    ng_session_client *ana = NULL;
    ng_session_client *ben = NULL;
    const ng_lab_link link = {.rtt_ms = 200, .jitter_ms = 20, .loss_percent = 5};
    check(ng_lab_create(&(ng_session_server_desc){&game, .veto = limit_power, .context = &drawn}, 1, &lab,
                        &error));
    check(ng_lab_join(lab, &(ng_session_client_desc){&game, .name = "ana"}, &link, &ana, &error));
    check(ng_lab_join(lab, &(ng_session_client_desc){&game, .name = "ben"}, &link, &ben, &error));

    ng_object_id id = 0;
    const ng_session_input input = {.ray.origin = {{0, 2, 8}}, .forward = {{0, 0, -1}}};
    check(ng_session_client_add(ana, "lamp", &(ng_transform){.position = {{0, 0, 0}}}, NULL, &id));
    check(ng_lab_drag(lab, ana, &input, ng_dv(0, 0, 0), ng_dv(0, 0, 0)));      // a click selects it
    check(ng_lab_drag(lab, ana, &input, ng_dv(2.5, 0, 0), ng_dv(4, 0, 0)));    // the arrow
    check(ng_lab_drag(lab, ana, &input, ng_dv(0.5, 2, 0), ng_dv(1.55, 2, 0))); // the dimmer
    show("ana at once", ana, id);
    ng_lab_report report = ng_lab_settle(lab);
    show("ben", ben, id);
    printf("%d corrections\n", (int)report.corrections);

    check(ng_lab_drag(lab, ana, &input, ng_dv(1.5, 2, 0), ng_dv(3, 2, 0)));
    show("ana at once", ana, id);
    ng_lab_settle(lab);
    show("ana later", ana, id);
    check(ng_session_client_command(ana, NG_COMMAND_UNDO));
    report = ng_lab_settle(lab);
    show("ben after her undo", ben, id);
    printf("%d correction: %s\n", (int)report.corrections, report.cause);
    ng_lab_destroy(lab);
    return !report.agrees || report.unprovoked > 0 || report.sync_failure != NULL;
}
