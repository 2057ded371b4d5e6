// Parents in a world file, in an exported map, and through a reload.
#include "shared/map/export/export.h"
#include "shared/map/load.h"
#include "shared/sim/parents/hierarchy.h"
#include "tests/support/hosts.h"
#include "tests/support/maps.h"
#include "tests/support/merging.h"

HOSTING_SUITE(parents_stored);

#define FLOOR WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")
#define LAMP(origin) ENTITY("light", KEY("origin", origin))
#define DOOR ENTITY("func_door", CUBE("100", "132"))

static const ng_prop *find_kind(const ng_world *world, const char *name)
{
    for (size_t i = 0; i < world->props.count; i++)
        if (strcmp(ng_prop_kind(world->level, ng_world_prop_at(world, i))->name.text, name) == 0)
            return ng_world_prop_at(world, i);
    cr_assert_fail("there is no %s", name);
    return NULL;
}

static void run_on(editing *e, const char *kind, ng_action_type type, const char *words)
{
    const ng_id id = find_kind(e->world, kind)->id;
    editing_select(e, (ng_ids){&id, 1});
    cr_assert_eq(editing_command(e, type, "%s", words), NG_REFUSED_NOTHING, "%s %s", kind, words);
}

static void attach(editing *e, const char *kind, ng_id parent, uint32_t hull)
{
    char words[48];
    snprintf(words, sizeof(words), "%u:%u %u", parent.creator, parent.serial, hull);
    run_on(e, kind, NG_ACTION_ATTACH, words);
}

static bool hangs_from(const ng_world *world, const char *child, const char *parent)
{
    return ng_world_parent(world, find_kind(world, child)) ==
           (parent != NULL ? find_kind(world, parent) : NULL);
}

static ng_dvec position_of(const ng_world *world, const char *kind)
{
    return ng_point_vector(find_kind(world, kind)->pose.position);
}

static char *exported(const ng_world *world)
{
    ng_buffer text = {0};
    ng_export_map(world, &text);
    return text.items;
}

static editing reopen(const char *text)
{
    ng_error error;
    ng_level *level = ng_level_parse("b.map", ng_text_of(text), NULL, &error);
    cr_assert_not_null(level, "%s", error.message);
    return editing_of(level);
}

/// The map's light hangs from a box, which rides on a lift.
static void build_chain(editing *e)
{
    const ng_id lift = editing_place(e, "lift");
    const ng_id box = editing_place(e, "box");
    run_on(e, "box", NG_ACTION_SET_POSITION, "0 10.25");
    attach(e, "box", lift, (uint32_t)ng_prop_kind(e->level, ng_world_prop(e->world, lift))->hulls.count);
    attach(e, "light", box, 0);
}

Test(parents_stored, a_hierarchy_survives_an_export_in_every_dialect_and_can_be_changed_there)
{
    for (size_t i = 0; i < NG_COUNT(sample_maps); i++) {
        editing first = reopen(sample_maps[i].text);
        build_chain(&first);
        char *text = exported(first.world);
        editing second = reopen(text);
        cr_assert(hangs_from(second.world, "light", "box") && hangs_from(second.world, "box", "lift"), "%s",
                  text);
        cr_assert_eq(ng_attachment_hull(&second.world->blobs, find_kind(second.world, "box")),
                     ng_attachment_hull(&first.world->blobs, find_kind(first.world, "box")));
        char *again = exported(second.world);
        cr_assert_str_eq(again, text);
        free(again);

        run_on(&second, "lift", NG_ACTION_SET_POSITION, "2 8");
        assert_near(position_of(second.world, "light"), ng_dv(10, 20.5, 48), 0);
        run_on(&second, "box", NG_ACTION_DETACH, "");
        attach(&second, "lift", find_kind(second.world, "light")->id, 0);
        again = exported(second.world);
        editing third = reopen(again);
        cr_assert(hangs_from(third.world, "box", NULL) && hangs_from(third.world, "lift", "light") &&
                      hangs_from(third.world, "light", "box"),
                  "%s", again);
        free(again);
        free(text);
        free(editing_finish(&first));
        free(editing_finish(&second));
        free(editing_finish(&third));
    }
}

#define LABELLED(name, origin, label) ENTITY(name, KEY("origin", origin) KEY("_netgizmo_label", label))
#define CHILD(name, origin, key) ENTITY(name, KEY("origin", origin) KEY("_netgizmo_parent", key))
#define BOTH(name, label, key) \
    ENTITY(name, KEY("origin", "0 0 9") KEY("_netgizmo_label", label) KEY("_netgizmo_parent", key))

Test(parents_stored, copies_made_in_a_map_editor_keep_to_their_own_parent_and_bad_keys_attach_nothing)
{
    editing e = reopen(FLOOR LABELLED("a", "0 0 8", "1") CHILD("b", "5 0 8", "1 0 5 0 0")
                           LABELLED("c", "50 0 8", "1") CHILD("d", "55 0 8", "1 0 5 0 0")
                               CHILD("moved", "99 0 8", "1 0 5 0 0") CHILD("lost", "0 0 8", "7 0 0 0 0")
                                   CHILD("damaged", "0 0 8", "1 x") BOTH("self", "2", "2 0 0 0 0")
                                       BOTH("p", "3", "4 0 0 0 0") BOTH("q", "4", "3 0 0 0 0"));
    cr_assert(hangs_from(e.world, "b", "a") && hangs_from(e.world, "d", "c") &&
              hangs_from(e.world, "moved", "a"));
    cr_assert(hangs_from(e.world, "lost", NULL) && hangs_from(e.world, "damaged", NULL) &&
              hangs_from(e.world, "self", NULL));
    cr_assert(hangs_from(e.world, "p", NULL) && hangs_from(e.world, "q", "p"));
    free(editing_finish(&e));
}

Test(parents_stored, a_reload_keeps_attachments_and_their_undo_however_the_entities_are_renumbered)
{
    merging m = merging_start(FLOOR LAMP("0 0 40") DOOR);
    build_chain(&m.e);
    merging_log(&m);
    attach(&m.e, "lift", (ng_id){NG_MAP_CREATOR, 3}, 0);
    merging_log(&m);
    merging_reload(&m, "a.map",
                   FLOOR ENTITY("item", KEY("origin", "9 9 9")) DOOR ENTITY("item", KEY("origin", "1 9 9"))
                       LAMP("0 0 50"));
    cr_assert(hangs_from(m.e.world, "light", "box") && hangs_from(m.e.world, "box", "lift"));
    cr_assert(ng_prop_is_brush_entity(ng_world_parent(m.e.world, find_kind(m.e.world, "lift"))));
    run_on(&m.e, "lift", NG_ACTION_SET_POSITION, "2 8");
    assert_near(position_of(m.e.world, "light"), ng_dv(0, 0, 58), 0);
    for (int i = 0; i < 2; i++)
        cr_assert_eq(editing_act(&m.e, NG_ACTION_UNDO), NG_REFUSED_NOTHING);
    cr_assert(hangs_from(m.e.world, "lift", NULL));
    merging_free(&m);
}

Test(parents_stored, reloading_an_export_keeps_what_was_attached_and_detached_since)
{
    merging m = merging_start(FLOOR LAMP("0 0 40"));
    build_chain(&m.e);
    merging_log(&m);
    char *text = merging_export(&m);
    run_on(&m.e, "box", NG_ACTION_DETACH, "");
    merging_log(&m);
    run_on(&m.e, "box", NG_ACTION_SET_POSITION, "2 16");
    merging_log(&m);
    merging_reload(&m, "a.map", text);
    cr_assert(hangs_from(m.e.world, "light", "box") && hangs_from(m.e.world, "box", NULL));
    assert_near(position_of(m.e.world, "light"), ng_dv(0, 0, 56), 0);
    cr_assert_eq(m.carried.conflicts.count, 0);
    free(text);
    merging_free(&m);
}

Test(parents_stored,
     a_reload_takes_a_parent_that_only_the_file_has_and_frees_the_child_of_one_that_it_removes)
{
    merging m = merging_start(FLOOR LAMP("0 0 40") ENTITY("a", KEY("origin", "0 0 8"))
                                  ENTITY("gone", KEY("origin", "900 0 8")));
    editing_place(&m.e, "box");
    attach(&m.e, "box", find_kind(m.e.world, "gone")->id, 0);
    merging_log(&m);
    merging_reload(&m, "a.map", FLOOR CHILD("light", "0 0 40", "1 0 0 0 32") LABELLED("a", "0 0 8", "1"));
    cr_assert(hangs_from(m.e.world, "light", "a") && !ng_id_is_set(find_kind(m.e.world, "box")->parent));
    merging_free(&m);
}

#define AS(name) "player " name "\ngoto -90 -160 120\n"

Test(parents_stored, a_hierarchy_survives_kill_9_a_restore_that_turns_it_over_and_a_revert)
{
    write_text("a.map", FLOOR LAMP("0 0 40") LAMP("64 0 40") LAMP("0 64 40"));
    server_process server = server_start("--map", "a.map", "--world", "w.db");
    const uint64_t start = hash_in(ctl("status"));
    bot_check(&server, AS("ana") "select ids 2\nattach-to 1 0\nselect ids 1\nset-rotation 2 30\n");
    const uint64_t built = hash_in(ctl("status"));
    json_decref(ctl("checkpoint", "built"));
    server_kill(&server);
    server = server_start("--map", "a.map", "--world", "w.db");
    cr_assert_eq(hash_in(ctl("status")), built);
    bot_check(&server, AS("ana") "undo\nexpect prop 64 0 40\nundo\n");
    cr_assert(hash_in(ctl("status")) == start && start != built);

    bot_check(&server, AS("bo") "select ids 1\nattach-to 2 0\nselect ids 2\nset-position 2 90\n");
    const uint64_t turned_over = hash_in(ctl("status"));
    json_decref(ctl("restore", "built"));
    cr_assert_eq(hash_in(ctl("status")), built);
    json_decref(ctl("restore", "before-last-change"));
    cr_assert_eq(hash_in(ctl("status")), turned_over);

    bot_check(&server, AS("mal") "select ids 1\ndetach\n");
    bot_check(&server, AS("cy") "select ids 2\nattach-to 1 0\n");
    json_decref(ctl("revert", "mal")); // which would close a cycle
    bot_check(&server,
              AS("cy") "select ids 1\nset-position 2 70\nexpect prop 64 0 70\nexpect corrections 0\n");
    server_stop(&server);
}
