// Random edits, exports and changes in a map editor: a merge loses nothing and doubles nothing.
#include "server/merge/merge.h"
#include "shared/base/hash.h"
#include "shared/map/compile/source.h"
#include "shared/map/export/export.h"
#include "shared/map/export/identity.h"
#include "shared/map/load.h"
#include "shared/map/parse/parse.h"
#include "shared/map/write/splice.h"
#include "shared/sim/keys/set_key.h"
#include "tests/support/check.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"

#include <string.h>

TestSuite(merge, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

typedef struct session {
    ng_random random;
    ng_level *level;
    ng_world *world;
    NG_ARRAY(ng_change) log; // newest first
    uint32_t placed;
    ng_blobs blobs; // of the log and the world
} session;

/// Few enough that props often share one, and come back to one.
static ng_point random_spot(ng_random *random)
{
    return ng_point_from(ng_dv(64.0 * (double)random_below(random, 5), 0, 32));
}

static ng_level *parse(const char *name, ng_text text)
{
    ng_error error;
    ng_level *level = ng_level_parse(name, text, NULL, &error);
    CHECK(level != NULL, "%s", error.message);
    return level;
}

/// Its entities have two classes, and many are alike in every key.
static session start(uint64_t seed)
{
    session s = {.random.seed = seed};
    ng_buffer map = {0};
    ng_buffer_add(&map, ng_text_of(WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")));
    for (int i = 0; i < 6; i++)
        ng_buffer_print(&map, ENTITY("%s", "\"origin\" \"%d 0 32\"\n\"style\" \"%d\"\n"),
                        i % 3 ? "light" : "item", random_spot(&s.random).x / NG_STEPS_PER_UNIT,
                        (int)random_below(&s.random, 3));
    s.level = parse("a.map", ng_buffer_text(&map));
    free(map.items);
    s.world = ng_world_create(s.level);
    for (uint32_t i = 0; i < s.level->initial_props.count; i++)
        ng_world_put_prop(s.world, s.level->initial_props.items[i]);
    return s;
}

static void finish(session *s)
{
    ng_world_destroy(s->world);
    ng_level_destroy(s->level);
    free(s->log.items);
    ng_blobs_free(&s->blobs);
}

static void commit(session *s, ng_prop after)
{
    const ng_change change = {ng_world_prop_or_none(s->world, after.id), after};
    NG_PUSH(s->log, change);
    memmove(s->log.items + 1, s->log.items, (s->log.count - 1) * sizeof(change));
    s->log.items[0] = change;
    ng_world_put_prop_from(s->world, after, &s->blobs);
}

static void place_crate(session *s)
{
    commit(s, (ng_prop){{1, ++s->placed},
                        ng_level_find_kind(s->level, ng_text_of("crate")),
                        .pose = {random_spot(&s->random), NG_NO_ROTATION}});
}

/// Changes the style of an entity, or its class.
static void set_key(session *s)
{
    static const char *const values[] = {NULL, "0", "1", "2", "light", "item"};
    ng_prop prop = *ng_world_prop_at(s->world, random_below(&s->random, s->world->props.count));
    const size_t choice = random_below(&s->random, NG_COUNT(values));
    const ng_map_key key = {ng_text_of(choice < 4 ? "style" : "classname"),
                            choice > 0 ? ng_text_of(values[choice]) : (ng_text){0}};
    ng_point_entity entity = ng_point_entity_of(s->level, &s->blobs, &prop);
    ng_bytes room = {0};
    if (ng_kind_is_entity(entity.kind) &&
        ng_point_entity_set(&entity, s->level, key, &room).reason == NG_REFUSED_NOTHING) {
        prop.kind = (int32_t)(entity.kind - s->level->kinds.items);
        CHECK(ng_blobs_add(&s->blobs, entity.data, &prop.data), "stored");
        commit(s, prop);
    }
    free(room.items);
}

/// Moves, copies, deletes and places.
static void edit(session *s, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t choice = random_below(&s->random, 5);
        if (choice == 0 || s->world->props.count == 0) {
            place_crate(s);
            continue;
        }
        ng_prop prop = *ng_world_prop_at(s->world, random_below(&s->random, s->world->props.count));
        prop.pose.position = random_spot(&s->random);
        prop.id = choice == 1 ? (ng_id){1, ++s->placed} : prop.id;
        commit(s, choice == 2 ? (ng_prop){prop.id, .kind = NG_NO_KIND} : prop);
    }
}

static ng_buffer export(const session *s)
{
    ng_buffer text = {0};
    ng_export_map(s->world, &text);
    return text;
}

/// Of each exported entity's kind, position and style, in any order.
static uint64_t summary(const session *s)
{
    const ng_buffer text = export(s);
    ng_level *level = parse("x.map", ng_buffer_text(&text));
    ng_map map;
    ng_level_parse_source(level, &map);
    uint64_t sum = 0;
    NG_EACH (const ng_prop, initial_prop, level->initial_props) {
        const ng_text style = ng_map_value(&map, &map.entities.items[initial_prop->entity - 1], "style");
        sum += ng_hash_text(ng_pose_hash(ng_text_hash(style), initial_prop->pose),
                            level->kinds.items[initial_prop->kind].name.text);
    }
    ng_map_free(&map);
    ng_level_destroy(level);
    free(text.items);
    return sum;
}

/// As a world file would, which stores kinds by name.
static void rename_kind(const ng_level *from, const ng_level *to, ng_prop *prop)
{
    if (prop->kind != NG_NO_KIND)
        prop->kind = ng_level_find_kind(to, ng_text_of(ng_prop_kind(from, prop)->name.text));
}

static void carry_over(session *s, const char *name, ng_buffer map)
{
    ng_error error;
    write_bytes(name, map.items, map.count);
    free(map.items);
    ng_level *to = ng_level_reload(s->level, (ng_level_files){.map = name}, &error);
    ng_prop_list live = {0};
    for (size_t i = 0; i < s->world->props.count; i++) {
        NG_PUSH(live, *ng_world_prop_at(s->world, i));
        rename_kind(s->level, to, &live.items[i]);
    }
    NG_EACH (ng_change, change, s->log) {
        rename_kind(s->level, to, &change->before);
        rename_kind(s->level, to, &change->after);
    }
    const ng_props props = {live.items, live.count};
    ng_merge *merge = ng_merge_create(&(ng_merge_desc){
        s->level, to, .mode = NG_MERGE_CARRY_OVER, props, {s->log.items, s->log.count}, .blobs = &s->blobs});
    const ng_prop_list merged = ng_merge_apply(merge, props);
    NG_EACH (ng_change, change, s->log)
        CHECK(ng_merge_translate(merge, &change->before) && ng_merge_translate(merge, &change->after),
              "merged");
    ng_level_set_carried_entities(to, ng_merge_carried_entities(merge));
    ng_merge_destroy(merge);
    ng_world_destroy(s->world);
    ng_level_destroy(s->level);
    s->level = to;
    s->world = ng_world_create(to);
    NG_EACH (const ng_prop, prop, merged)
        ng_world_put_prop_from(s->world, *prop, &s->blobs);
    free(live.items);
    free(merged.items);
}

#define SEEDS 200

Test(merge, exports_from_any_moment_change_nothing)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        session s = start(seed);
        for (int round = 0; round < 2; round++) {
            edit(&s, random_below(&s.random, 8));
            const ng_buffer exported = export(&s);
            edit(&s, random_below(&s.random, 8));
            const uint64_t expected = summary(&s);
            carry_over(&s, "b.map", exported);
            cr_assert_eq(summary(&s), expected, "seed %d, round %d", (int)seed, round);
        }
        finish(&s);
    }
}

Test(merge, nor_do_exports_with_keys_and_classes_that_were_set)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        session s = start(seed);
        for (int round = 0; round < 2; round++) {
            ng_buffer exported = {0};
            for (int half = 0; half < 2; half++) {
                edit(&s, random_below(&s.random, 3));
                for (uint32_t left = random_below(&s.random, 6); left > 0 && s.world->props.count > 0; left--)
                    set_key(&s);
                exported = half == 0 ? export(&s) : exported;
            }
            const uint64_t expected = summary(&s);
            carry_over(&s, "b.map", exported);
            cr_assert_eq(summary(&s), expected, "seed %d, round %d", (int)seed, round);
        }
        finish(&s);
    }
}

Test(merge, nor_does_an_export_from_before_the_last_carry_over)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        session s = start(seed);
        const ng_buffer bare = export(&s);
        edit(&s, random_below(&s.random, 8));
        const ng_buffer exported = export(&s);
        edit(&s, random_below(&s.random, 8));
        const uint64_t expected = summary(&s);
        carry_over(&s, "a.map", bare);
        cr_assert_eq(summary(&s), expected, "seed %d", (int)seed);
        carry_over(&s, "b.map", exported);
        cr_assert_eq(summary(&s), expected, "seed %d", (int)seed);
        finish(&s);
    }
}

/// Takes the text, and returns it without some of the entities that the export added, though never the first.
static ng_buffer delete_added(session *s, ng_buffer text, ng_id *deleted, size_t *count)
{
    ng_error error;
    ng_map map;
    ng_splices splices = {0};
    ng_buffer rest = {0};
    size_t seen = 0;
    CHECK(ng_map_parse(&map, "", ng_buffer_text(&text), &error), "%s", error.message);
    NG_EACH (const ng_map_entity, entity, map.entities) {
        const ng_id id = ng_identity_read(&map, entity).id;
        if (ng_id_is_set(id) && seen++ > 0 && random_below(&s->random, 2) == 0) {
            ng_splices_remove(&splices, map.text, entity->text);
            deleted[(*count)++] = id;
        }
    }
    ng_splices_apply(&splices, map.text, &rest);
    ng_map_free(&map);
    free(text.items);
    return rest;
}

Test(merge, what_is_deleted_from_an_export_goes_and_nothing_else_does)
{
    size_t total = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        session s = start(seed);
        ng_id deleted[12];
        size_t count = 0;
        edit(&s, NG_COUNT(deleted));
        const ng_buffer changed = delete_added(&s, export(&s), deleted, &count);
        edit(&s, random_below(&s.random, 8));
        session expected = s;
        expected.world = ng_world_create(s.level);
        for (size_t i = 0; i < s.world->props.count; i++)
            ng_world_put_prop_from(expected.world, *ng_world_prop_at(s.world, i), &s.blobs);
        for (size_t i = 0; i < count; i++)
            ng_world_put_prop(expected.world, (ng_prop){deleted[i], .kind = NG_NO_KIND});
        const uint64_t wanted = summary(&expected);
        ng_world_destroy(expected.world);
        carry_over(&s, "b.map", changed);
        cr_assert_eq(summary(&s), wanted, "seed %d", (int)seed);
        total += count;
        finish(&s);
    }
    cr_assert_gt(total, SEEDS);
}
