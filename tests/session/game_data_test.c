// What a game's own code does with objects: groups of edits, steps and wrapping, and the server's data.
#include "tests/support/session_lab.h"

SUITE(session_game_data);

static void set_number(ng_session_client *client, ng_object_id id, const char *field, double number)
{
    assert_ok(ng_session_client_set(client, id, field, &(ng_field_value){number}));
}

static size_t objects_on(const ng_lab *lab)
{
    size_t count = 0;
    while (ng_session_server_object_at(ng_lab_server(lab), count, &(ng_object){0}))
        count++;
    return count;
}

static void undo_and_settle(ng_lab *lab, ng_session_client *client)
{
    assert_ok(ng_session_client_command(client, NG_COMMAND_UNDO));
    lab_settle(lab, 0);
}

Test(session_game_data, a_group_is_one_undo_step_and_never_takes_back_anothers_edit)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    const ng_object_id lamp = lab_add(lab, "lamp", standing_at(0, 1, 0));
    ng_session_client *ana = lab_join(lab, (ng_session_client_desc){0}, FAR_LINK);
    ng_session_client *ben = lab_join(lab, (ng_session_client_desc){0}, FAR_LINK);
    set_number(ana, lamp, "radius", 3);
    assert_ok(ng_session_client_group(ana, true));
    for (int i = 0; i < 20; i++) {
        set_number(ana, lamp, "radius", i == 1 ? 3 : 4 + i / 10.0); // at first, there and back
        if (i > 1)
            assert_ok(ng_session_client_add(ana, "crate", &(ng_transform){0}, NULL, NULL));
        assert_ok(ng_lab_run(lab, 0.02));
    }
    undo_and_settle(lab, ana);
    cr_assert(objects_on(lab) == 1 && on_server(lab, lamp).fields[LAMP_RADIUS].number == 3);
    assert_ok(ng_session_client_command(ana, NG_COMMAND_REDO));
    lab_settle(lab, 0);
    cr_assert_eq(objects_on(lab), 19);

    set_number(ben, lamp, "gain", 7);
    lab_settle(lab, 0);
    set_number(ana, lamp, "radius", 1);
    assert_ok(ng_session_client_group(ana, false));
    for (int i = 0; i < 3; i++)
        undo_and_settle(lab, ana);
    const ng_object end = on_server(lab, lamp);
    cr_assert(objects_on(lab) == 1 && end.fields[LAMP_RADIUS].number == 2 &&
              end.fields[LAMP_GAIN].number == 7);
    ng_lab_destroy(lab);
}

static const ng_object_field turret_fields[] = {{"level", 1, 1, 5, .step = 1},
                                                {"heading", 0, 0, 360, .wraps = true}};
static const ng_object_widget level_arrow = {{&ng_arrow, NG_AXIS_X}, {"level"}};
static const ng_object_field gold = {"gold", 100};
static const ng_object_kind kinds[] = {
    {"turret", {{{-0.5, -0.5, -0.5}}, {{0.5, 0.5, 0.5}}}, .fields = turret_fields, 2, &level_arrow, 1},
    {"purse", .fields = &gold, 1, .is_server_data = true},
};
static const ng_session_game towers = {"", kinds, 2, NG_UNIT_METRES, {{0, 1, 0}}};

Test(session_game_data, fields_step_and_wrap_and_the_lab_finds_a_handle_or_says_that_it_missed)
{
    ng_lab *lab = lab_start((ng_session_server_desc){&towers});
    const ng_object_id turret = lab_add(lab, "turret", standing_at(0, 1, 0));
    ng_session_client *ana = lab_join(lab, (ng_session_client_desc){&towers}, FAR_LINK);
    const double headings[][2] = {{725, 5}, {-90, 270}, {360, 0}, {-1e-30, 0}, {1e300, 0}};
    for (size_t i = 0; i < NG_COUNT(headings); i++) {
        set_number(ana, turret, "heading", headings[i][0]);
        cr_assert_eq(seen_by(ana, turret).fields[1].number, headings[i][1], "%g", headings[i][0]);
    }
    const ng_session_input input = session_input();
    ng_dvec point;
    cr_assert_eq(ng_lab_find_handle(lab, ana, &input, NG_FIRST_WIDGET, &point), NG_ERROR_NOT_FOUND);
    cr_assert_eq(ng_lab_drag(lab, ana, &input, ng_dv(3, 3, 0), ng_dv(4, 4, 0)), NG_ERROR_NOT_FOUND);
    assert_ok(ng_session_client_select(ana, &turret, 1));
    assert_ok(ng_lab_find_handle(lab, ana, &input, NG_FIRST_WIDGET, &point));
    lab_drag(lab, ana, point, ng_add(point, ng_dv(1.7, 0, 0)));
    assert_ok(ng_lab_find_handle(lab, ana, &input, NG_AXIS_Y, &point));
    lab_drag(lab, ana, point, ng_add(point, ng_dv(0, 1, 0)));
    lab_settle(lab, 0);
    cr_assert_eq(on_server(lab, turret).fields[0].number, 3);
    assert_near(on_server(lab, turret).transform.position, ng_dv(0, 2, 0), 0.05);
    ng_lab_destroy(lab);
}

Test(session_game_data, the_servers_data_reaches_players_and_is_saved_but_is_not_theirs_to_change)
{
    ng_lab *lab = lab_start((ng_session_server_desc){&towers});
    ng_session_server *server = ng_lab_server(lab);
    const ng_object_id purse = lab_add(lab, "purse", standing_at(0, 0, 0));
    ng_session_client *ana = lab_join(lab, (ng_session_client_desc){&towers}, FAR_LINK);
    assert_ok(ng_session_server_set(server, purse, "gold", &(ng_field_value){60}));
    lab_settle(lab, 0);
    set_number(ana, purse, "gold", 1000);
    cr_assert_str_eq(last_event(ana, NG_EDIT_REFUSED).text, "Only the server can change that");
    assert_ok(ng_session_client_add(ana, "purse", &(ng_transform){0}, NULL, NULL));
    assert_ok(ng_session_client_select(ana, &purse, 1));
    assert_ok(ng_session_client_command(ana, NG_COMMAND_DELETE));
    assert_ok(ng_session_client_command(ana, NG_COMMAND_SELECT_ALL));
    assert_ok(ng_session_client_command(ana, NG_COMMAND_DUPLICATE));
    ng_session_input input = session_input();
    input.placing = "purse";
    cr_assert_eq(ng_session_client_input(ana, &input), NG_ERROR_RANGE);
    const void *saved = NULL;
    size_t size = 0;
    lab_settle(lab, 0);
    assert_ok(ng_session_server_save(server, &saved, &size));
    assert_ok(ng_session_server_remove(server, purse));
    assert_ok(ng_session_server_load(server, saved, size));
    lab_settle(lab, 0);
    cr_assert(objects_on(lab) == 1 && seen_by(ana, purse).fields[0].number == 60);
    ng_lab_destroy(lab);
}
