// Linking entities, and the graph that shows their links.
#include "client/view/link_graph.h"
#include "shared/map/export/export.h"
#include "shared/map/load.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/links/link_cursor.h"
#include "shared/sim/links/name_index.h"
#include "shared/sim/world/filter.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

TestSuite(targets, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define AT(x) KEY("origin", #x " 0 40")
#define NAMED(name) KEY("targetname", name)
#define TO(name) KEY("target", name)
#define RELAY(x, keys) ENTITY("trigger_relay", AT(x) keys)
#define OGRE(x, keys) ENTITY("monster_ogre", AT(x) keys)
#define CORNER(x, keys) ENTITY("path_corner", AT(x) keys)
#define DOOM_3(entities) "Version 2\n" WORLD(DOOM_SLAB("\"stone\"")) entities
#define OUTPUT(target) "connections\n{\n" KEY("OnTrigger", target ",Trigger,,0,-1") "}\n"

static ng_refusal link_ids(editing *e, ng_id from, const char *key, ng_id to)
{
    editing_select(e, (ng_ids){&from, 1});
    const ng_status before = ng_world_player(e->world, EDITING_PLAYER)->status;
    ng_command command = {.input = before.input, .action = ng_link_action(ng_text_of(key), to)};
    ng_step(e->world, EDITING_PLAYER, &command, NULL);
    ng_action_free(&command.action);
    const ng_notice notice = ng_world_player(e->world, EDITING_PLAYER)->status.notice;
    return notice.count != before.notice.count ? notice.reason : NG_REFUSED_NOTHING;
}

/// Links the map's first entity to its last, and undoes that in one step.
static void assert_links(const char *map, const char *key, const char *expected)
{
    editing e = editing_start(map, NULL);
    const uint64_t before = e.world->hash;
    cr_assert_eq(link_ids(&e, fixture_id(1), key, fixture_id((uint32_t)e.level->initial_props.count)), 0);
    char *text = export_without_marks(e.world);
    cr_assert_str_eq(text, expected, "%s", text);
    free(text);
    editing_act(&e, NG_ACTION_UNDO);
    cr_assert_eq(e.world->hash, before);
    free(editing_finish(&e));
}

#define ASSERT_LINKS(map, expected) assert_links(WORLD("") map, "target", WORLD("") expected)

Test(targets, a_name_comes_from_the_class_and_avoids_all_that_the_map_mentions)
{
    ASSERT_LINKS(RELAY(0, "") OGRE(1, ""), RELAY(0, TO("ogre1")) OGRE(1, NAMED("ogre1")));
    ASSERT_LINKS(RELAY(0, "") OGRE(1, TO("OGRE2")) OGRE(2, ""),
                 RELAY(0, TO("ogre4")) OGRE(1, TO("OGRE2")) OGRE(2, NAMED("ogre4")));
    assert_links(WORLD("") RELAY(0, TO("a")) OGRE(1, ""), "killtarget",
                 WORLD("") RELAY(0, TO("a") KEY("killtarget", "ogre1")) OGRE(1, NAMED("ogre1")));
}

Test(targets, a_second_target_shares_the_name_of_the_first_unless_its_own_is_needed)
{
    ASSERT_LINKS(RELAY(0, TO("a")) OGRE(1, NAMED("a")) OGRE(2, ""),
                 RELAY(0, TO("a")) OGRE(1, NAMED("a")) OGRE(2, NAMED("a")));
    ASSERT_LINKS(RELAY(0, TO("a")) OGRE(1, NAMED("a")) OGRE(2, NAMED("b")),
                 RELAY(0, TO("a")) OGRE(1, NAMED("a")) OGRE(2, NAMED("a")));
    ASSERT_LINKS(RELAY(0, TO("a")) OGRE(1, NAMED("a")) RELAY(2, TO("b")) OGRE(3, NAMED("b")),
                 RELAY(0, TO("b")) OGRE(1, NAMED("b")) RELAY(2, TO("b")) OGRE(3, NAMED("b")));
}

Test(targets, names_stay_apart_if_both_are_needed_or_one_is_killed_or_would_fire_itself)
{
#define ASSERT_REPLACES(others) \
    ASSERT_LINKS(RELAY(0, TO("a")) others OGRE(4, NAMED("b")), RELAY(0, TO("b")) others OGRE(4, NAMED("b")))
    ASSERT_REPLACES(OGRE(1, NAMED("a")) RELAY(2, TO("a")) RELAY(3, TO("b")));
    ASSERT_REPLACES(OGRE(1, NAMED("a")) RELAY(2, KEY("killtarget", "a")));
    ASSERT_REPLACES(OGRE(1, NAMED("a")) RELAY(2, KEY("killtarget", "b")));
    ASSERT_REPLACES(RELAY(1, NAMED("a") TO("b")));
}

Test(targets, in_source_a_link_is_an_output_unless_the_class_reads_a_target)
{
    static const char defined[] = "@PointClass = a [ output OnUser1(void) : \"\" output OnRing(void) : \"\" ]"
                                  "@PointClass = b [ target(target_destination) output OnRing(void) : \"\" "
                                  "input Kill(void) : \"\" input Chime(void) : \"\" ]";
    editing e = editing_start(VMF("", SOURCE_ENTITY("a", AT(0)) SOURCE_ENTITY("b", AT(1))
                                          SOURCE_ENTITY("logic_relay", AT(2)) SOURCE_ENTITY("light", AT(3))),
                              defined);
    const uint32_t links[][2] = {{1, 2}, {2, 1}, {3, 4}, {3, 4}};
    for (size_t i = 0; i < NG_COUNT(links); i++)
        cr_assert_eq(link_ids(&e, fixture_id(links[i][0]), "target", fixture_id(links[i][1])),
                     NG_REFUSED_NOTHING);
    char *text = editing_finish(&e);
    assert_mentions(text, KEY("OnRing", "b1,Chime,,0,-1"));
    assert_mentions(text, TO("a1"));
    assert_mentions(text, KEY("OnTrigger", "light1,Toggle,,0,-1"));
    cr_assert(strstr(text, TO("light1")) == NULL && strstr(strstr(text, "Toggle") + 1, "Toggle") == NULL,
              "%s", text);
    free(text);
}

Test(targets, a_path_does_not_fork_and_nothing_comes_to_fire_itself)
{
    ASSERT_LINKS(CORNER(0, TO("a")) CORNER(1, NAMED("a")) CORNER(2, ""),
                 CORNER(0, TO("corner3")) CORNER(1, NAMED("a")) CORNER(2, NAMED("corner3")));
    ASSERT_LINKS(RELAY(0, TO("a")) RELAY(1, NAMED("a")) OGRE(2, TO("a")),
                 RELAY(0, TO("ogre1")) RELAY(1, NAMED("a")) OGRE(2, TO("a") NAMED("ogre1")));
}

Test(targets, a_name_that_nothing_has_is_taken_over_unless_others_wait_for_it)
{
    ASSERT_LINKS(RELAY(0, TO("a")) OGRE(1, ""), RELAY(0, TO("a")) OGRE(1, NAMED("a")));
    ASSERT_LINKS(RELAY(0, TO("a")) RELAY(1, TO("a")) OGRE(2, ""),
                 RELAY(0, TO("ogre1")) RELAY(1, TO("a")) OGRE(2, NAMED("ogre1")));
}

Test(targets, doom_3_keeps_the_old_target_in_a_numbered_key)
{
    assert_links(
        DOOM_3(RELAY(0, TO("a") KEY("target0", "c")) OGRE(1, KEY("name", "a")) OGRE(2, KEY("name", "b"))),
        "target",
        DOOM_3(RELAY(0, TO("b") KEY("target0", "c") KEY("target1", "a")) OGRE(1, KEY("name", "a"))
                   OGRE(2, KEY("name", "b"))));
}

Test(targets, an_output_can_be_given_its_target)
{
    assert_links(VMF("", SOURCE_ENTITY("logic_relay", AT(0) OUTPUT("")) SOURCE_ENTITY("npc_crow", AT(1))),
                 "output:0:1",
                 VMF("", SOURCE_ENTITY("logic_relay", AT(0) OUTPUT("crow1"))
                             SOURCE_ENTITY("npc_crow", AT(1) NAMED("crow1"))));
}

Test(targets, what_cannot_be_linked_is_refused)
{
    editing e = editing_start(WORLD("") RELAY(0, "") OGRE(1, ""), NULL);
    const ng_id crate = editing_place(&e, "crate");
    cr_assert_eq(link_ids(&e, fixture_id(1), "target", fixture_id(1)), NG_REFUSED_OWN_TARGET);
    cr_assert_eq(link_ids(&e, fixture_id(1), "target", crate), NG_REFUSED_NO_TARGET);
    cr_assert_eq(link_ids(&e, fixture_id(1), "target", (ng_id){0}), NG_REFUSED_NO_TARGET);
    cr_assert_eq(link_ids(&e, fixture_id(1), "target", (ng_id){NG_MAP_CREATOR, 1}), NG_REFUSED_NO_TARGET);
    cr_assert_eq(link_ids(&e, fixture_id(1), "classname", fixture_id(2)), NG_REFUSED_KEY_NOT_TARGET);
    cr_assert_eq(link_ids(&e, fixture_id(1), "\"target", fixture_id(2)), NG_REFUSED_KEY_QUOTE);
    cr_assert_eq(link_ids(&e, fixture_id(1), "output:0:1", fixture_id(2)), NG_REFUSED_NO_SUCH_OUTPUT);
    cr_assert_eq(link_ids(&e, crate, "target", fixture_id(2)), NG_REFUSED_NO_ENTITY);
    free(editing_finish(&e));
}

/// A sum over its lines of where their ends are, which is the same in a world that is read from the export.
static uint64_t hash_links(const ng_world *world, size_t *count)
{
    ng_link_graph graph = {0};
    ng_link_graph_update(&graph, world, 0);
    uint64_t sum = graph.broken.count;
    NG_EACH (const ng_link_line, line, graph.lines)
        sum += ng_hash(ng_hash(line->type, (uint32_t)ng_world_prop(world, line->from)->pose.position.x),
                       (uint32_t)ng_world_prop(world, line->to)->pose.position.x);
    *count = graph.lines.count;
    ng_link_graph_free(&graph);
    return sum;
}

static size_t assert_drawn_as_exported(const ng_world *world)
{
    char *text = export_without_marks(world);
    ng_error error;
    ng_level *level = ng_level_parse("a.map", ng_text_of(text), NULL, &error);
    CHECK(level != NULL, "%s", error.message);
    editing read = editing_of(level);
    size_t counts[2];
    CHECK(hash_links(world, &counts[0]) == hash_links(read.world, &counts[1]), "%zu lines, but %zu in\n%s",
          counts[0], counts[1], text);
    free(editing_finish(&read));
    free(text);
    return counts[0];
}

static bool has_line(const ng_world *world, ng_id from, ng_id to)
{
    ng_link_graph graph = {0};
    ng_link_graph_update(&graph, world, 0);
    bool has = false;
    NG_EACH (const ng_link_line, line, graph.lines)
        has = has || (ng_id_equal(line->from, from) && ng_id_equal(line->to, to));
    ng_link_graph_free(&graph);
    return has;
}

static ng_id any_prop(const editing *e, ng_random *random)
{
    return ng_world_prop_at(e->world, random_below(random, e->world->props.count))->id;
}

static void duplicate_some(editing *e, ng_random *random, int32_t *last_x)
{
    const size_t before = e->world->props.count;
    ng_id ids[3];
    size_t count = 0;
    for (size_t i = random_below(random, before); i < before && count < NG_COUNT(ids); i++)
        ids[count++] = ng_world_prop_at(e->world, i)->id;
    qsort(ids, count, sizeof(*ids), ng_id_compare);
    editing_select(e, (ng_ids){ids, count});
    editing_act(e, NG_ACTION_DUPLICATE);
    for (size_t i = before; i < e->world->props.count; i++) {
        const ng_prop *copy = ng_world_prop_at(e->world, i);
        editing_move(e, copy->id, ng_dv(++*last_x - ng_point_vector(copy->pose.position).x, 0, 0),
                     ng_dv(0, 0, 0));
    }
}

static const char *const linked_maps[] = {
    WORLD("") RELAY(0, TO("a")) RELAY(1, NAMED("a") KEY("killtarget", "b")) OGRE(2, NAMED("b")) OGRE(3, ""),
    DOOM_3(RELAY(0, KEY("name", "c") TO("a")) RELAY(1, KEY("name", "a") KEY("bind", "b"))
               OGRE(2, KEY("name", "b"))),
    VMF("", SOURCE_ENTITY("logic_relay", AT(0) OUTPUT("A"))
                SOURCE_ENTITY("logic_relay", AT(1) NAMED("a") OUTPUT("b"))
                    SOURCE_ENTITY("npc_crow", AT(2) NAMED("b")) SOURCE_ENTITY("npc_crow", AT(3)))};

Test(targets, through_copies_and_links_what_is_drawn_is_what_is_exported)
{
    size_t lines = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        ng_random random = {seed, 0};
        editing e = editing_start(linked_maps[seed % NG_COUNT(linked_maps)], NULL);
        int32_t last_x = 3;
        for (int step = 0; step < 10; step++) {
            const ng_id from = any_prop(&e, &random);
            const ng_id to = any_prop(&e, &random);
            if (step % 3 == 0)
                duplicate_some(&e, &random, &last_x);
            else if (step == 7)
                editing_delete(&e, to);
            else if (link_ids(&e, from, "target", to) == NG_REFUSED_NOTHING)
                CHECK(has_line(e.world, from, to), "seed %d, step %d", (int)seed, step);
            lines += assert_drawn_as_exported(e.world);
        }
        free(editing_finish(&e));
    }
    cr_assert_gt(lines, 240, "more than two lines for each step");
}

Test(targets, a_link_to_a_renamed_copy_misses_its_original_and_outlasts_its_batch)
{
    for (size_t i = 0; i < NG_COUNT(linked_maps); i++) {
        editing e = editing_start(linked_maps[i], NULL);
        editing_select(&e, (ng_ids){(const ng_id[]){{0, 1}, {0, 2}}, 2});
        editing_act(&e, NG_ACTION_DUPLICATE);
        const ng_id copies[] = {{EDITING_PLAYER, 1}, {EDITING_PLAYER, 2}};
        cr_assert_eq(link_ids(&e, fixture_id(3), "target", copies[1]), NG_REFUSED_NOTHING);
        cr_assert(has_line(e.world, copies[0], copies[1]), "map %zu", i);
        assert_drawn_as_exported(e.world);
        editing_delete(&e, copies[0]);
        cr_assert(has_line(e.world, fixture_id(3), copies[1]) &&
                  !has_line(e.world, fixture_id(3), fixture_id(2)));
        assert_drawn_as_exported(e.world);
        free(editing_finish(&e));
    }
}

Test(targets, source_names_may_be_patterns_classes_or_words_of_the_game)
{
    editing e = editing_start(
        VMF("", SOURCE_ENTITY("logic_relay",
                              AT(0) OUTPUT("LAMP*") OUTPUT("npc_crow") OUTPUT("!activator") OUTPUT("lam"))
                    SOURCE_ENTITY("light", AT(1) NAMED("lamp")) SOURCE_ENTITY("light", AT(2) NAMED("Lamp2"))
                        SOURCE_ENTITY("npc_crow", AT(3)) SOURCE_ENTITY("light", AT(4) NAMED("lantern"))),
        NULL);
    ng_link_graph graph = {0};
    ng_link_graph_update(&graph, e.world, 0);
    cr_assert_eq(graph.lines.count, 3);
    cr_assert(!has_line(e.world, fixture_id(1), fixture_id(5)));
    cr_assert_eq(graph.broken.count, 1);
    cr_assert_str_eq(graph.broken.items[0].name.text, "lam");
    ng_link_graph_free(&graph);
    free(editing_finish(&e));
}

Test(targets, many_of_one_name_get_a_line_each_and_a_move_reads_no_keys)
{
    ng_buffer map = {0};
    ng_buffer_add(&map, ng_text_of(WORLD("")));
    for (int i = 0; i < 1000; i++)
        ng_buffer_print(&map, RELAY(% d, TO("a")) OGRE(% d, NAMED("a")), 32 * i, 32 * i);
    editing e = editing_start(map.items, NULL);
    ng_link_graph graph = {0};
    ng_link_graph_update(&graph, e.world, EDITING_PLAYER);
    cr_assert_eq(graph.lines.count, 1000);
    editing_move(&e, fixture_id(1), ng_dv(0, 8, 0), ng_dv(0, 0, 0));
    editing_select(&e, (ng_ids){&(ng_id){0, 1}, 1});
    ng_link_graph_update(&graph, e.world, EDITING_PLAYER);
    cr_assert_eq(graph.selected.count, 1000, "the selection's are all there");
    ng_filter *filter = ng_filter_create();
    ng_filter_put(filter, (ng_ids){&(ng_id){0, 2}, 1}, NG_HIDDEN, true);
    ng_link_graph_update(&graph, ng_filter_apply(filter, e.world), EDITING_PLAYER);
    cr_assert_eq(graph.selected.count, 999);
    cr_assert_eq(graph.version, 1);
    ng_filter_destroy(filter);
    ng_link_graph_free(&graph);
    free(editing_finish(&e));
    free(map.items);
}
