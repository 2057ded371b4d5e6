// Editing a game's own objects through <netgizmo/session.h>.
#include "tests/support/session_lab.h"

SUITE(session_editing);

#define NOBODY ((ng_session_client_desc){0})
#define NAMED(text) ((ng_session_client_desc){.name = (text)})

static double number_of(ng_object object, size_t field)
{
    return object.fields[field].number;
}

static void command(ng_session_client *client, ng_session_command which)
{
    assert_ok(ng_session_client_command(client, which));
}

Test(session_editing, placing_dragging_and_every_command_are_predicted_on_a_bad_link)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    const ng_lab_link link = {200, 40, 10, .duplicate_percent = 5, .corrupt_percent = 5};
    ng_session_client *ana = lab_join(lab, NOBODY, &link);
    ng_session_input input = session_input();
    input.placing = "crate";
    assert_ok(ng_lab_drag(lab, ana, &input, ng_dv(0, 0, 0), ng_dv(0, 0, 0)));
    const ng_object_id crate = last_event(ana, NG_OBJECT_ADDED).object;
    const ng_dvec at = seen_by(ana, crate).transform.position;
    cr_assert(fabs(at.y - 0.5) < 0.01 && fabs(at.x) < 0.01 && seen_by(ana, crate).kind_index == 1);
    const ng_transform raised = standing_at(0, 1, 0);
    assert_ok(ng_session_client_move(ana, crate, &raised));
    lab_drag(lab, ana, raised.position, raised.position);
    lab_drag(lab, ana, ng_dv(0, 1.6, 0), ng_dv(0, 3.6, 0));
    assert_at(seen_by(ana, crate).transform.position, 0, 3, 0);
    command(ana, NG_COMMAND_DUPLICATE);
    const ng_object_id copy = last_event(ana, NG_OBJECT_ADDED).object;
    command(ana, NG_COMMAND_DROP);
    command(ana, NG_COMMAND_SELECT_ALL);
    command(ana, NG_COMMAND_DELETE);
    cr_assert_not(ng_session_client_object_at(ana, 0, &(ng_object){0}));
    command(ana, NG_COMMAND_UNDO);
    ng_session_client *late = lab_join(lab, NOBODY, &link);
    lab_settle(lab, 0);
    assert_at(seen_by(late, copy).transform.position, 0, 0.5, 0);
    cr_assert_eq(on_server(lab, crate).transform.position.y, seen_by(ana, crate).transform.position.y);
    cr_assert(seen_by(ana, copy).is_selected && !seen_by(late, copy).is_selected);
    ng_lab_destroy(lab);
}

Test(session_editing, any_axis_may_be_up_and_any_length_the_unit)
{
    for (int way = 0; way < 6; way++) {
        const ng_dvec up = ng_scale(ng_unit_axis(way / 2), way % 2 == 0 ? 1 : -1);
        const ng_dvec side = ng_unit_axis((way / 2 + 1) % 3);
        ng_hull *slab = NULL;
        ng_scenery *floor = NULL;
        assert_ok(ng_hull_create_box((ng_bounds){{{-500, -500, -500}}, {{500, 500, 500}}}, &slab));
        assert_ok(ng_scenery_create(&(ng_body){slab, .origin = ng_scale(up, -500)}, 1, &floor));
        const ng_object_kind kind = {"brick", {{{-10, -20, -30}}, {{10, 20, 30}}}};
        ng_session_game game = {"", &kind, 1, 2.54, up, ng_scenery_collision(floor)};
        game.scenery.trace = way < 3 ? game.scenery.trace : NULL;
        ng_lab *lab = lab_start((ng_session_server_desc){&game});
        ng_session_client *ana = lab_join(lab, (ng_session_client_desc){&game}, NULL);
        const ng_session_input input = {.ray.origin = ng_along(ng_scale(side, 70), up, 300),
                                        .placing = "brick"};
        assert_ok(ng_lab_drag(lab, ana, &input, ng_scale(side, 70), ng_scale(side, 70)));
        const ng_object_id id = last_event(ana, NG_OBJECT_ADDED).object;
        const ng_dvec wanted = ng_along(ng_scale(side, 70), up, kind.box.high.axis[way / 2]);
        cr_assert_lt(ng_distance(seen_by(ana, id).transform.position, wanted), 0.2, "way %d", way);
        const ng_transform odd = {{{254, -508, 127}}, {0.1, -0.3, 0.3, 0.9}, {{1, 2, 3}}};
        assert_ok(ng_session_client_move(ana, id, &odd));
        lab_settle(lab, 0);
        const ng_transform kept = on_server(lab, id).transform;
        assert_at(kept.position, 254, -508, 127);
        assert_at(ng_dv(kept.rotation.x, kept.rotation.y, kept.rotation.z), 0.1, -0.3, 0.3);
        assert_at(kept.scale, 1, 2, 3);
        ng_lab_destroy(lab);
        ng_scenery_destroy(floor);
        ng_hull_destroy(slab);
    }
}

Test(session_editing, objects_are_placed_and_dropped_on_a_height_field)
{
    static const float heights[] = {0, 1, 2, 0, 1, 2, 0, 1, 2}; // a slope of one in ten
    ng_hull *hill = NULL;
    ng_scenery *scenery = NULL;
    assert_ok(ng_hull_create_height_field(
        &(ng_height_field_desc){heights, 3, 3, {{10, 0, 0}}, {{0, 0, 10}}, {{0, 1, 0}}}, &hill));
    assert_ok(ng_scenery_create(&(ng_body){hill, .origin = {{-10, -1, -10}}}, 1, &scenery));
    ng_session_game game = session_game();
    game.scenery = ng_scenery_collision(scenery);
    ng_lab *lab = lab_start((ng_session_server_desc){&game});
    const ng_object_id dropped = lab_add(lab, "crate", standing_at(5, 4, 0));
    ng_session_client *ana = lab_join(lab, (ng_session_client_desc){&game}, FAR_LINK);
    assert_ok(ng_session_client_select(ana, &dropped, 1));
    command(ana, NG_COMMAND_DROP);
    last_event(ana, NG_OBJECT_ADDED);
    ng_session_input input = session_input();
    input.placing = "crate";
    input.tilts = true;
    assert_ok(ng_lab_drag(lab, ana, &input, ng_dv(0, 0, 0), ng_dv(0, 0, 0)));
    lab_settle(lab, 0);
    assert_at(on_server(lab, dropped).transform.position, 5, 1.05, 0);
    const ng_transform placed = on_server(lab, last_event(ana, NG_OBJECT_ADDED).object).transform;
    cr_assert(fabs(placed.position.y - 0.5) < 0.02 && fabs(placed.rotation.z - 0.05) < 0.001);
    ng_lab_destroy(lab);
    ng_scenery_destroy(scenery);
    ng_hull_destroy(hill);
}

static ng_object_id select_lamp(ng_lab *lab, ng_session_client **client)
{
    const ng_object_id lamp = lab_add(lab, "lamp", standing_at(0, 1, 0));
    *client = lab_join(lab, NAMED("ana"), FAR_LINK);
    assert_ok(ng_session_client_select(*client, &lamp, 1));
    return lamp;
}

Test(session_editing, each_motion_of_a_widget_drags_its_fields_and_is_one_undo_step)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    ng_session_client *ana = NULL;
    const ng_object_id lamp = select_lamp(lab, &ana);
    const uint64_t before = ng_session_client_status(ana).hash;
    lab_drag(lab, ana, ng_dv(2.5, 1, 0), ng_dv(9, 1, 0));
    cr_assert_eq(number_of(seen_by(ana, lamp), LAMP_RADIUS), 6); // its limit
    lab_drag(lab, ana, ng_dv(0.95, 5, 0), ng_dv(0, 5.95, 0));
    cr_assert_float_eq(number_of(seen_by(ana, lamp), LAMP_ANGLE), 90, 0.1);
    lab_drag(lab, ana, ng_dv(4, 3, 0), ng_dv(5, 3, 0));
    cr_assert_float_eq(number_of(seen_by(ana, lamp), LAMP_GAIN), 6, 0.01);
    lab_drag(lab, ana, ng_dv(-3, 1, 0), ng_dv(-4, 1.5, 0));
    ng_object seen = seen_by(ana, lamp);
    assert_at(ng_dv(number_of(seen, LAMP_X), number_of(seen, LAMP_Y), number_of(seen, LAMP_Z)), -4, 0.5, 0);
    const ng_gizmo_shape *shapes = NULL;
    size_t count = 0;
    assert_ok(ng_session_client_shapes(ana, &shapes, &count));
    while (count > 0 && shapes[count - 1].handle != NG_FIRST_WIDGET + 3)
        count--;
    cr_assert_gt(count, 0);
    const ng_dvec pad = shapes[count - 1].shape.start;
    lab_drag(lab, ana, pad, ng_add(pad, ng_dv(1, -0.25, 0)));
    lab_settle(lab, 0);
    seen = on_server(lab, lamp);
    assert_at(ng_dv(number_of(seen, LAMP_X), number_of(seen, LAMP_Y), number_of(seen, LAMP_Z)), -3, 0.25, 0);
    for (int i = 0; i < 5; i++)
        command(ana, NG_COMMAND_UNDO);
    cr_assert_eq(ng_session_client_status(ana).hash, before);
    lab_settle(lab, 0);
    ng_lab_destroy(lab);
}

Test(session_editing, widgets_snap_take_typed_values_turn_with_their_object_and_suit_an_orthographic_camera)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    ng_session_client *ana = NULL;
    const ng_object_id lamp = select_lamp(lab, &ana);
    ng_session_input input = session_input();
    input.typed = "0,25";
    assert_ok(ng_lab_drag(lab, ana, &input, ng_dv(2.5, 1, 0), ng_dv(4, 1, 0)));
    cr_assert_eq(number_of(seen_by(ana, lamp), LAMP_RADIUS), 2.25);
    input.typed = "1 2 3";
    input.handles = NG_MOVE_HANDLES;
    assert_ok(ng_lab_drag(lab, ana, &input, ng_dv(0, 1, 0), ng_dv(0, 1, 0)));
    assert_at(seen_by(ana, lamp).transform.position, 1, 3, 3);
    assert_ok(ng_session_client_move(ana, lamp, &(ng_transform){{{0, 1, 0}}, {0, 0, 1, 1}}));
    input = session_input();
    input.snap_distance = 1;
    input.modifiers = NG_MODIFIER_ABSOLUTE;
    input.orthographic_size = 1;
    assert_ok(ng_lab_drag(lab, ana, &input, ng_dv(0, 3.75, 0), ng_dv(0, 5.4, 0)));
    lab_settle(lab, 0);
    cr_assert_eq(number_of(on_server(lab, lamp), LAMP_RADIUS), 4);
    ng_lab_destroy(lab);
}

Test(session_editing, holds_conflicts_and_undo_go_by_field_and_each_player_has_a_drag_of_their_own)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    ng_session_client *ana = NULL;
    const ng_object_id lamp = select_lamp(lab, &ana);
    ng_session_client *ben = lab_join(lab, NAMED("ben"), FAR_LINK);
    assert_ok(ng_session_client_select(ben, &lamp, 1));
    lab_point(ana, ng_dv(2.5, 1, 0), NG_BUTTON_GRAB);
    lab_point(ana, ng_dv(3.5, 1, 0), NG_BUTTON_GRAB);
    lab_settle(lab, 0);
    cr_assert(ng_session_client_status(ana).is_dragging && !ng_session_client_status(ben).is_dragging);
    cr_assert_float_eq(number_of(seen_by(ben, lamp), LAMP_RADIUS), 3, 0.01);
    cr_assert(seen_by(ben, lamp).holder == 1 && number_of(on_server(lab, lamp), LAMP_RADIUS) == 2);
    assert_ok(ng_session_client_set(ben, lamp, "radius", &(ng_field_value){5}));
    cr_assert_str_eq(last_event(ben, NG_EDIT_REFUSED).text, "ana is holding that");
    lab_drag(lab, ben, ng_dv(4, 3, 0), ng_dv(5, 3, 0));
    lab_point(ana, ng_dv(3.5, 1, 0), 0);
    lab_settle(lab, 0);
    command(ana, NG_COMMAND_UNDO);
    assert_ok(ng_session_client_set(ana, lamp, "gain",
                                    &(ng_field_value){number_of(seen_by(ana, lamp), LAMP_GAIN) + 1}));
    lab_settle(lab, 0);
    cr_assert_eq(number_of(on_server(lab, lamp), LAMP_RADIUS), 2);
    cr_assert_float_eq(number_of(on_server(lab, lamp), LAMP_GAIN), 7, 0.01);
    command(ben, NG_COMMAND_UNDO);
    assert_mentions(last_event(ben, NG_EDIT_REFUSED).text, "ana has changed that since");
    ng_lab_destroy(lab);
}

Test(session_editing, the_later_of_two_grabs_is_corrected_and_told_why)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    ng_session_client *ana = NULL;
    const ng_object_id lamp = select_lamp(lab, &ana);
    ng_session_client *ben = lab_join(lab, NAMED("ben"), NULL);
    assert_ok(ng_session_client_select(ben, &lamp, 1));
    lab_point(ana, ng_dv(2.5, 1, 0), NG_BUTTON_GRAB);
    lab_point(ben, ng_dv(2.5, 1, 0), NG_BUTTON_GRAB);
    lab_settle(lab, 1);
    cr_assert_str_eq(last_event(ana, NG_EDIT_CORRECTED).text, "the server differed on who had hold (handle)");
    cr_assert(!ng_session_client_status(ana).is_dragging && ng_session_client_status(ben).is_dragging);
    ng_lab_destroy(lab);
}

Test(session_editing, bytes_of_any_size_that_fits_are_set_and_undone)
{
    static char text[4001];
    memset(text, 0xFF, sizeof(text));
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    ng_session_client *ana = NULL;
    const ng_object_id lamp = select_lamp(lab, &ana);
    assert_ok(ng_session_client_set(ana, lamp, "label", &(ng_field_value){.bytes = "a\0b", 3}));
    assert_ok(ng_session_client_set(ana, lamp, "label", &(ng_field_value){.bytes = text, 4000}));
    cr_assert_eq(ng_session_client_set(ana, lamp, "label", &(ng_field_value){.bytes = text, 4001}),
                 NG_ERROR_NO_ROOM);
    lab_settle(lab, 0);
    cr_assert_eq(on_server(lab, lamp).fields[LAMP_LABEL].size, 4000);
    command(ana, NG_COMMAND_UNDO);
    lab_settle(lab, 0);
    const ng_field_value label = on_server(lab, lamp).fields[LAMP_LABEL];
    cr_assert(label.size == 3 && memcmp(label.bytes, "a\0b", 3) == 0);
    ng_lab_destroy(lab);
}

typedef struct customs {
    ng_session_server *server;
    int asked, undos;
    ng_result meddling;
} customs;

/// Nothing may go past x = 1.
static uint32_t guard_border(void *context, const ng_session_edit *edit)
{
    customs *c = context;
    if (c != NULL) {
        cr_assert_str_eq(edit->player_name, "ana");
        c->asked++;
        c->undos += edit->is_undo;
        c->meddling = ng_session_server_kick(c->server, edit->player, "");
    }
    for (size_t i = 0; i < edit->change_count; i++)
        if (edit->changes[i].after != NULL && edit->changes[i].after->transform.position.x > 1)
            return 42;
    return 0;
}

Test(session_editing, a_veto_is_a_correction_with_a_reason_unless_the_client_foresees_it)
{
    for (int foresees = 0; foresees < 2; foresees++) {
        customs c = {0};
        ng_lab *lab = lab_start((ng_session_server_desc){.veto = guard_border, .context = &c});
        c.server = ng_lab_server(lab);
        const ng_object_id crate = lab_add(lab, "crate", standing_at(0, 1, 0));
        ng_session_client *ana = lab_join(
            lab, (ng_session_client_desc){.veto = foresees ? guard_border : NULL, .name = "ana"}, FAR_LINK);
        assert_ok(ng_session_client_select(ana, &crate, 1));
        lab_drag(lab, ana, ng_dv(0.6, 1, 0), ng_dv(1.1, 1, 0));
        lab_drag(lab, ana, ng_dv(1.1, 1, 0), ng_dv(3.1, 1, 0));
        assert_at(seen_by(ana, crate).transform.position, foresees ? 0.5 : 2.5, 1, 0);
        lab_settle(lab, !foresees);
        const ng_session_event vetoed = last_event(ana, NG_EDIT_VETOED);
        cr_assert(vetoed.veto == 42 && vetoed.object == crate);
        assert_at(seen_by(ana, crate).transform.position, 0.5, 1, 0);
        command(ana, NG_COMMAND_UNDO);
        lab_settle(lab, !foresees);
        assert_at(on_server(lab, crate).transform.position, 0, 1, 0);
        cr_assert(c.asked == 3 && c.undos == 1 && c.meddling == NG_ERROR_NOT_NOW);
        ng_lab_destroy(lab);
    }
}

static double shown_length(const ng_session_client *client, ng_object_id lamp)
{
    return seen_by(client, lamp).transform.position.x + number_of(seen_by(client, lamp), LAMP_RADIUS);
}

/// Snapshots alone would move it in only every other frame. The drag is left under way.
static void assert_smooth(ng_lab *lab, ng_session_client *dragger, const ng_session_client *watcher,
                          ng_object_id lamp, double from)
{
    int moves = 0;
    for (int frame = 0; frame < 100; frame++) {
        const double last = shown_length(watcher, lamp);
        lab_point(dragger, ng_dv(from + frame * 0.01, 1, 0), NG_BUTTON_GRAB);
        assert_ok(ng_lab_run(lab, 1.0 / 60));
        moves += frame >= 50 && shown_length(watcher, lamp) > last;
    }
    cr_assert_gt(moves, 40);
}

Test(session_editing, others_see_drags_smoothed_and_the_host_can_end_one)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    ng_session_client *ana = NULL;
    const ng_object_id lamp = select_lamp(lab, &ana);
    ng_session_client *ben = lab_join(lab, NAMED("ben"), &(ng_lab_link){100});
    assert_smooth(lab, ana, ben, lamp, 2.5);
    lab_point(ana, ng_dv(0, 0, 0), NG_BUTTON_CANCEL);
    lab_point(ana, ng_dv(0, 0, 0), 0);
    cr_assert_eq(shown_length(ana, lamp), 2);
    assert_smooth(lab, ana, ben, lamp, 0.6);
    ng_session_player player;
    cr_assert(ng_session_client_player_at(ben, 0, &player) && strcmp(player.name, "ben") == 0);
    cr_assert(ng_session_client_player_at(ben, 1, &player) && strcmp(player.name, "ana") == 0);
    assert_at(player.eye, 0, 3, 8);
    assert_at(player.forward, 0, 0, -1);
    const ng_transform away = standing_at(-5, 1, 0);
    assert_ok(ng_session_server_move(ng_lab_server(lab), lamp, &away));
    lab_settle(lab, 1);
    cr_assert_not(ng_session_client_status(ana).is_dragging);
    assert_at(seen_by(ana, lamp).transform.position, -5, 1, 0);
    assert_ok(ng_session_server_remove(ng_lab_server(lab), lamp));
    cr_assert_eq(last_event(ben, NG_OBJECT_ADDED).object, lamp);
    lab_settle(lab, 1);
    cr_assert_eq(last_event(ben, NG_OBJECT_REMOVED).object, lamp);
    ng_lab_destroy(lab);
}

Test(session_editing, a_box_selects_and_what_is_picked_up_keeps_its_heading)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    const ng_object_id crate = lab_add(lab, "crate", (ng_transform){{{0, 0.5, 0}}, {0, 0.6, 0, 0.8}});
    ng_session_client *ana = lab_join(lab, NOBODY, FAR_LINK);
    lab_point(ana, ng_dv(-2, 2, 0), NG_BUTTON_GRAB);
    lab_point(ana, ng_dv(2, 0, 0), NG_BUTTON_GRAB);
    const ng_gizmo_shape *shapes = NULL;
    size_t count = 0;
    assert_ok(ng_session_client_shapes(ana, &shapes, &count));
    cr_assert(count == 4 && shapes[0].handle == -1);
    lab_point(ana, ng_dv(2, 0, 0), 0);
    cr_assert(seen_by(ana, crate).is_selected);
    command(ana, NG_COMMAND_PICK_UP);
    lab_drag(lab, ana, ng_dv(0, 0, -4), ng_dv(0, 0, -4));
    lab_settle(lab, 0);
    const ng_transform put = on_server(lab, crate).transform;
    cr_assert(put.position.z < -2 && fabs(put.rotation.y - 0.6) < 0.001, "%g, %g", put.position.z,
              put.rotation.y);
    ng_lab_destroy(lab);
}

static ng_drag drag_with_odd_state(const ng_gaze *gaze, ng_drag drag)
{
    static int32_t calls;
    drag = ng_arrow.drag(gaze, drag);
    drag.grip = drag.second_anchor = INT32_MIN;
    drag.tangent_heading = *(const bool *)gaze->data ? calls++ : -1;
    drag.second_amount = INT32_MAX;
    return drag;
}

Test(session_editing, a_kind_of_widget_may_keep_any_state_and_the_lab_names_one_that_is_impure)
{
    for (int impure = 0; impure < 2; impure++) {
        ng_widget_kind kind = ng_arrow;
        kind.drag = drag_with_odd_state;
        ng_object_kind lamp = session_kinds[0];
        const bool is_impure = impure;
        const ng_object_widget widget = {{&kind, NG_AXIS_X, .data = &is_impure}, {"radius"}};
        lamp.widgets = &widget;
        lamp.widget_count = 1;
        const ng_session_game game = {"", &lamp, 1, NG_UNIT_METRES};
        ng_lab *lab = lab_start((ng_session_server_desc){&game});
        const ng_object_id id = lab_add(lab, "lamp", standing_at(0, 1, 0));
        ng_session_client *ana = lab_join(lab, (ng_session_client_desc){&game}, FAR_LINK);
        assert_ok(ng_session_client_select(ana, &id, 1));
        lab_drag(lab, ana, ng_dv(2.5, 1, 0), ng_dv(3.5, 1, 0));
        const ng_lab_report report = ng_lab_settle(lab);
        cr_assert_float_eq(number_of(on_server(lab, id), LAMP_RADIUS), 3, 0.01);
        cr_assert_eq(report.unprovoked > 0, is_impure);
        cr_assert_str_eq(report.sync_failure != NULL ? report.sync_failure : "",
                         is_impure ? "drag.tangent_heading" : "");
        ng_lab_destroy(lab);
    }
}

static uint32_t veto_some(void *random, const ng_session_edit *edit)
{
    (void)edit;
    return random_below(random, 10) == 0;
}

/// Aims at a handle or an object, mostly.
static ng_dvec random_target(ng_session_client *client, ng_random *random)
{
    const ng_gizmo_shape *shapes = NULL;
    size_t count = 0;
    ng_object object;
    CHECK(ng_session_client_shapes(client, &shapes, &count) == NG_OK, "no shapes");
    const size_t index = random_below(random, count + 4);
    if (index < count)
        return shapes[index].shape.start;
    return ng_session_client_object_at(client, random_below(random, 6), &object) ? object.transform.position
                                                                                 : random_vector(random, 3);
}

static void edit_at_random(ng_lab *lab, ng_session_client *client, ng_session_input *input, ng_random *random)
{
    const ng_transform somewhere = {.position = random_vector(random, 3)};
    const uint32_t choice = random_below(random, 40);
    ng_object object = {0};
    ng_session_client_object_at(client, random_below(random, 6), &object);
    if (choice < 10) {
        input->buttons ^= NG_BUTTON_GRAB;
        input->ray.direction = ng_sub(random_target(client, random), input->ray.origin);
    } else if (choice < 12) {
        input->placing = (const char *[]){"lamp", "crate", NULL, NULL, NULL, NULL}[random_below(random, 6)];
        input->handles = random_below(random, NG_NO_HANDLES + 1);
    } else if (choice < 15) {
        ng_session_client_command(client, random_below(random, NG_COMMAND_DESELECT + 1));
    } else if (choice == 15) {
        ng_session_client_set(client, object.id, "radius", &(ng_field_value){somewhere.position.x});
        ng_session_client_add(client, "lamp", &somewhere, NULL, NULL);
    } else if (choice == 18) {
        ng_session_client_group(client, random_below(random, 3) > 0);
    } else if (choice == 16) {
        ng_session_server_move(ng_lab_server(lab), object.id, &somewhere);
    } else if (choice == 17) {
        ng_session_server_remove(ng_lab_server(lab), object.id);
    } else {
        input->ray.direction = ng_add(input->ray.direction, random_vector(random, 0.1));
    }
    CHECK(ng_session_client_input(client, input) == NG_OK, "%s", ng_session_client_error(client));
}

Test(session_editing, players_and_a_host_that_edit_at_random_agree_in_the_end)
{
    ng_random random = {.seed = 1};
    ng_lab *lab = lab_start((ng_session_server_desc){.veto = veto_some, .context = &random});
    ng_session_client *clients[3];
    ng_session_input inputs[3];
    for (size_t i = 0; i < 3; i++) {
        clients[i] = lab_join(lab, NOBODY, FAR_LINK);
        inputs[i] = session_input();
    }
    for (int turn = 0; turn < 900; turn++) {
        edit_at_random(lab, clients[turn % 3], &inputs[turn % 3], &random);
        ng_lab_run(lab, turn % 3 == 2 ? 1.0 / 60 : 0);
    }
    const ng_lab_report report = ng_lab_settle(lab);
    cr_assert(report.agrees && report.sync_failure == NULL && report.corrections > 0 &&
                  report.unprovoked == 0,
              "%d unprovoked", (int)report.unprovoked);
    for (size_t i = 0; i < 3; i++)
        cr_assert_eq(ng_session_client_status(clients[i]).state, NG_SESSION_PLAYING);
    ng_lab_destroy(lab);
}
