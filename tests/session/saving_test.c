// A game's objects saved as bytes, and damage to those and to its datagrams.
#include "tests/support/damage.h"
#include "tests/support/session_lab.h"

SUITE(session_saving);

/// The caller frees the items.
static ng_bytes saved_by(const ng_lab *lab)
{
    const void *bytes = NULL;
    size_t size = 0;
    ng_bytes copy = {0};
    assert_ok(ng_session_server_save(ng_lab_server(lab), &bytes, &size));
    ng_bytes_append(&copy, bytes, size);
    return copy;
}

/// A crate of the host's, and a lamp of the first player's.
static ng_lab *furnished_lab(void)
{
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    lab_add(lab, "crate", (ng_transform){{{1, 2, 3}}, {0, 0.6, 0, 0.8}, {{2, 1, 1}}});
    const ng_field_value fields[LAMP_FIELDS] = {{2}, {45}, {.bytes = "hall", 4}, {7}};
    assert_ok(ng_session_client_add(lab_join(lab, (ng_session_client_desc){0}, NULL), "lamp",
                                    &(ng_transform){0}, fields, NULL));
    lab_settle(lab, 0);
    return lab;
}

#define SAVED_CRATE 1
#define SAVED_LAMP (UINT64_C(1) << 32 | 1)

Test(session_saving, a_world_survives_a_game_that_lacks_its_kinds_and_fields)
{
    ng_lab *first = furnished_lab();
    ng_bytes saved = saved_by(first);
    const ng_object_field fields[] = {{"gain", 1, 0, 5}, {"radius", 9}};
    const ng_object_kind kinds[] = {{"barrel", session_kinds[1].box},
                                    {"lamp", session_kinds[1].box, .fields = fields, 2}};
    ng_lab *other =
        lab_start((ng_session_server_desc){&(ng_session_game){"2", kinds, 2, NG_UNIT_METRES, {{0, 1, 0}}}});
    assert_ok(ng_session_server_load(ng_lab_server(other), saved.items, saved.count));
    const ng_object lamp = on_server(other, SAVED_LAMP);
    cr_assert(lamp.kind_index == 1 && lamp.fields[0].number == 5 && lamp.fields[1].number == 2);
    cr_assert_not(ng_session_server_object(ng_lab_server(other), SAVED_CRATE, &(ng_object){0}));
    free(saved.items);
    saved = saved_by(other);
    ng_lab *last = lab_start((ng_session_server_desc){0});
    assert_ok(ng_session_server_load(ng_lab_server(last), saved.items, saved.count));
    cr_assert_eq(ng_session_server_hash(ng_lab_server(last)), ng_session_server_hash(ng_lab_server(first)));
    cr_assert_eq(lab_add(last, "crate", standing_at(0, 0, 0)), SAVED_CRATE + 1);
    cr_assert_eq(ng_session_client_status(lab_join(last, (ng_session_client_desc){0}, NULL)).player, 2);
    free(saved.items);
    ng_lab_destroy(first);
    ng_lab_destroy(other);
    ng_lab_destroy(last);
}

Test(session_saving, the_first_version_loads_under_a_player_whose_ids_it_has)
{
    const ng_bytes saved = file_bytes(WORLDS "/objects-1.ngsw");
    ng_lab *lab = lab_start((ng_session_server_desc){0});
    lab_add(lab, "lamp", standing_at(0, 1, 0));
    const ng_object_id doomed = lab_add(lab, "crate", standing_at(5, 1, 0));
    ng_session_client *ana = lab_join(lab, (ng_session_client_desc){0}, FAR_LINK);
    assert_ok(ng_session_server_load(ng_lab_server(lab), saved.items, saved.count));
    ng_object_id made = 0;
    assert_ok(ng_session_client_add(ana, "crate", &(ng_transform){0}, NULL, &made));
    lab_settle(lab, 0);
    cr_assert(made == SAVED_LAMP && !ng_session_client_object(ana, doomed, &(ng_object){0}));
    assert_at(seen_by(ana, SAVED_CRATE).transform.position, 1, 2, 3);
    assert_at(seen_by(ana, SAVED_CRATE).transform.scale, 2, 1, 1);
    const ng_object lamp = seen_by(ana, doomed + 1);
    cr_assert(lamp.fields[LAMP_ANGLE].number == 45 && memcmp(lamp.fields[LAMP_LABEL].bytes, "hall", 4) == 0);
    free(saved.items);
    ng_lab_destroy(lab);
}

Test(session_saving, damaged_or_later_bytes_change_nothing)
{
    ng_lab *lab = furnished_lab();
    ng_session_server *server = ng_lab_server(lab);
    const ng_bytes saved = saved_by(lab);
    assert_ok(ng_session_server_remove(server, SAVED_CRATE));
    const uint64_t hash = ng_session_server_hash(server);
    for (size_t i = 0; i < saved.count; i++) {
        cr_assert_eq(ng_session_server_load(server, saved.items, i), NG_ERROR_ENCODING);
        saved.items[i] ^= 4;
        cr_assert_eq(ng_session_server_load(server, saved.items, saved.count), NG_ERROR_ENCODING);
        if (i == 4)
            assert_mentions(ng_session_server_error(server), "has version 5, and this release reads up to 1");
        saved.items[i] ^= 4;
    }
    cr_assert_eq(ng_session_server_hash(server), hash);
    free(saved.items);
    ng_lab_destroy(lab);
}

SUITE(fuzz_games);

Test(fuzz_games, saved_worlds_whose_damage_passes_the_checksum)
{
    fuzz(fuzz_saved_objects, "saved_objects", file_bytes(WORLDS "/objects-1.ngsw"), SIZE_MAX, 300);
}

Test(fuzz_games, datagrams_whose_damage_passes_the_checksum)
{
    fuzz(fuzz_session, "session", fuzz_session_traffic(), SIZE_MAX, 100);
}
