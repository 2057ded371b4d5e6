// A widget of the host's own, predicted and rolled back over the host's own delayed queue.
//
//     cc rollback.c -ffp-contract=off $(pkg-config --cflags --libs netgizmo) -o rollback
//
// The widget is a ratchet: a knob that slides along its axis in notches, and only forwards. The client sees
// it follow the cursor at once. In mid-drag the server has the target knocked aside, and the client has to
// roll back.
#include <netgizmo/netgizmo.h>
#include <stdio.h>
#include <stdlib.h>

#define DELAY 6 // ticks, each way
#define TICKS 60
#define KNOCK_TICK 20
#define KNOB 0.2 // in widget sizes

// ---- The widget. Its knob is a square at its origin, which is dragged in the plane z = 0 of its own space.

static bool cursor_on_plane(const ng_gaze *gaze, ng_dvec *point, double *distance)
{
    if (gaze->eye.z * gaze->direction.z >= 0)
        return false;
    *distance = -gaze->eye.z / gaze->direction.z;
    *point =
        ng_dv(gaze->eye.x + gaze->direction.x * *distance, gaze->eye.y + gaze->direction.y * *distance, 0);
    return point->x > -NG_WORLD_LIMIT && point->x < NG_WORLD_LIMIT;
}

static bool pick_ratchet(const ng_gaze *gaze, ng_widget_hit *hit)
{
    const double half = KNOB * gaze->size;
    ng_dvec at;
    if (!cursor_on_plane(gaze, &at, &hit->distance) || at.x * at.x > half * half || at.y * at.y > half * half)
        return false;
    hit->drag.anchor = (int32_t)(at.x * NG_STEPS_PER_UNIT);
    return true;
}

static ng_drag drag_ratchet(const ng_gaze *gaze, ng_drag drag)
{
    const int32_t notch = *(const int32_t *)gaze->data * NG_STEPS_PER_UNIT;
    ng_dvec at;
    double distance = 0;
    if (cursor_on_plane(gaze, &at, &distance)) {
        const int32_t reached = ((int32_t)(at.x * NG_STEPS_PER_UNIT) - drag.anchor) / notch * notch;
        drag.amount = reached > drag.amount ? reached : drag.amount;
    }
    return drag;
}

static size_t ratchet_shapes(const ng_gaze *gaze, ng_shape *shapes)
{
    shapes[0] = (ng_shape){NG_SHAPE_CUBE, .radius = KNOB * gaze->size, .opacity = 1};
    return 1;
}

static const ng_widget_kind ratchet = {NG_WIDGET_SLIDES, .pick = pick_ratchet, .drag = drag_ratchet,
                                       .shapes = ratchet_shapes};
static const int32_t notch_units = 8;
static const ng_gizmo_handle handle = {&ratchet, NG_AXIS_X, .data = &notch_units};
static const ng_gizmo_desc desc = {&handle, .handle_count = 1};

// ---- The netcode. What is sent in one tick is at that tick's place in the queue, and arrives DELAY ticks
// later.

typedef struct packet {
    uint8_t bytes[NG_LONGEST_ENCODING];
    size_t size;
} packet;

static void check(ng_result result)
{
    if (result != NG_OK) {
        fprintf(stderr, "rollback: %s\n", ng_result_text(result));
        exit(1);
    }
}

/// Presses on the knob, goes 100 units along X and 20 back, and lets go.
static ng_input play(int tick)
{
    const double x = tick < 40 ? 2.5 * tick : 100 - 2.0 * (tick < 50 ? tick - 40 : 10);
    ng_input input;
    check(ng_input_make(&(ng_input_desc){{ng_dv(0, -100, 200), ng_dv(x + 0.5 * (tick > 0), 100, -200)},
                                         ng_dv(0, 1, -2),
                                         .buttons = tick < 50 ? NG_BUTTON_GRAB : 0},
                        &input));
    return input;
}

/// Runs the input of `tick`, and answers with the state after it.
static void serve(ng_gizmo *truth, int tick, const packet *upload, packet *answer)
{
    ng_input input;
    size_t taken = 0;
    check(ng_input_decode(upload->bytes, upload->size, &input, &taken));
    if (tick == KNOCK_TICK)
        truth->start.position.y += 4 * NG_STEPS_PER_UNIT;
    check(ng_gizmo_step(&desc, truth, &input, truth));
    check(ng_gizmo_encode(truth, answer->bytes, sizeof(answer->bytes), &answer->size));
}

static uint64_t hash_of(const ng_gizmo *gizmo)
{
    uint64_t hash = 0;
    check(ng_gizmo_hash(gizmo, &hash));
    return hash;
}

/// `states[tick + 1]` is what the client predicted for after `inputs[tick]`. Returns whether that was wrong.
static bool reconcile(ng_gizmo *states, const ng_input *inputs, int made, int tick, const packet *answer)
{
    ng_gizmo confirmed;
    size_t taken = 0;
    check(ng_gizmo_decode(answer->bytes, answer->size, &confirmed, &taken));
    if (hash_of(&confirmed) == hash_of(&states[tick + 1]))
        return false;
    states[tick + 1] = confirmed;
    for (int later = tick + 1; later < made; later++)
        check(ng_gizmo_step(&desc, &states[later], &inputs[later], &states[later + 1]));
    printf("tick %d was mispredicted: replayed %d inputs\n", tick, made - tick - 1);
    return true;
}

int main(void)
{
    static packet uploads[TICKS];
    static packet answers[TICKS];
    static ng_input inputs[TICKS];
    static ng_gizmo states[TICKS + 1];
    static ng_gizmo truth;
    int rollbacks = 0;
    for (int now = 0; now < TICKS + 2 * DELAY; now++) {
        if (now < TICKS) {
            inputs[now] = play(now);
            check(ng_gizmo_step(&desc, &states[now], &inputs[now], &states[now + 1]));
            check(ng_input_encode(&inputs[now], uploads[now].bytes, NG_LONGEST_ENCODING, &uploads[now].size));
        }
        if (now >= DELAY && now - DELAY < TICKS)
            serve(&truth, now - DELAY, &uploads[now - DELAY], &answers[now - DELAY]);
        if (now >= 2 * DELAY)
            rollbacks += reconcile(states, inputs, now < TICKS ? now + 1 : TICKS, now - 2 * DELAY,
                                   &answers[now - 2 * DELAY]);
    }
    ng_transform end;
    check(ng_pose_transform(&states[TICKS].pose, 0, &end));
    const bool agree = hash_of(&states[TICKS]) == hash_of(&truth);
    printf("the target ends at %g %g %g after %d rollback; client and server %s\n", end.position.x,
           end.position.y, end.position.z, rollbacks, agree ? "agree" : "DIFFER");
    return !agree;
}
