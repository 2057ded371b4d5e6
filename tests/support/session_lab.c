#include "tests/support/session_lab.h"

ng_lab *lab_start(ng_session_server_desc desc)
{
    const ng_session_game game = session_game();
    ng_session_error error = {""};
    ng_lab *lab = NULL;
    desc.game = desc.game != NULL ? desc.game : &game;
    cr_assert_eq(ng_lab_create(&desc, 7, &lab, &error), NG_OK, "%s", error.text);
    return lab;
}

ng_session_client *lab_join(ng_lab *lab, ng_session_client_desc desc, const ng_lab_link *link)
{
    const ng_session_game game = session_game();
    ng_session_error error = {""};
    ng_session_client *client = NULL;
    desc.game = desc.game != NULL ? desc.game : &game;
    cr_assert_eq(ng_lab_join(lab, &desc, link, &client, &error), NG_OK, "%s", error.text);
    return client;
}

ng_object_id lab_add(ng_lab *lab, const char *kind, ng_transform transform)
{
    ng_object_id id = 0;
    assert_ok(ng_session_server_add(ng_lab_server(lab), kind, &transform, NULL, &id));
    return id;
}

void lab_drag(ng_lab *lab, ng_session_client *client, ng_dvec from, ng_dvec to)
{
    const ng_session_input input = session_input();
    assert_ok(ng_lab_drag(lab, client, &input, from, to));
}

void lab_point(ng_session_client *client, ng_dvec point, uint32_t buttons)
{
    ng_session_input input = session_input();
    input.ray.direction = ng_sub(point, input.ray.origin);
    input.buttons = buttons;
    assert_ok(ng_session_client_input(client, &input));
}

void lab_settle(ng_lab *lab, uint64_t corrections)
{
    const ng_lab_report report = ng_lab_settle(lab);
    cr_assert(report.agrees);
    cr_assert_null(report.sync_failure, "%s", report.sync_failure);
    cr_assert(report.corrections == corrections && report.unprovoked == 0,
              "%d corrections, %d unprovoked: %s", (int)report.corrections, (int)report.unprovoked,
              report.cause);
}

ng_object seen_by(const ng_session_client *client, ng_object_id id)
{
    ng_object object;
    cr_assert(ng_session_client_object(client, id, &object));
    return object;
}

ng_object on_server(const ng_lab *lab, ng_object_id id)
{
    ng_object object;
    cr_assert(ng_session_server_object(ng_lab_server(lab), id, &object));
    return object;
}

ng_session_event last_event(ng_session_client *client, ng_session_event_type type)
{
    static char text[400];
    ng_session_event last = {.text = NULL};
    for (ng_session_event event; ng_session_client_next_event(client, &event);) {
        if (event.type == type) {
            snprintf(text, sizeof(text), "%s", event.text);
            last = event;
            last.text = text;
        }
    }
    cr_assert_not_null(last.text, "no event of type %d", type);
    return last;
}
