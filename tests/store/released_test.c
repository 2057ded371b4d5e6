// What an earlier release stored opens whole. tests/worlds/README.md describes the files.
#include "shared/map/load.h"
#include "shared/sim/world/rules.h"
#include "tests/support/hosts.h"

HOSTING_SUITE(released);

typedef struct stored {
    const char *world, *props, *export, *recording, *ending;
    uint64_t checkpoint_hash, hash;
} stored;

#define STORED(name, ending, ...)                                                           \
    {                                                                                       \
        WORLDS "/" name "-v1.db", WORLDS "/" name "-v1.json", WORLDS "/" name "-v1" ending, \
            RECORDINGS "/" name "-v1.ngr", ending, __VA_ARGS__                              \
    }

static const stored files[] = {
    STORED("source", ".vmf", 0x09d6869172495931, 0x462cf7fff3ec077b),
    STORED("doom3", ".map", 0x2b80fa7a599db982, 0x37aa6db3ff737400),
    STORED("patches", ".map", 0x38227c5aaca2baac, 0x444bef945278752a),
};

/// Later releases may add fields. Takes the report.
static void assert_has_stored_props(json_t *report, const stored *file)
{
    json_t *expected = json_load_file(file->props, 0, NULL);
    const json_t *props = json_object_get(report, "props");
    cr_assert(json_array_size(expected) == 12 && json_array_size(props) == 12, "%s", file->props);
    for (size_t i = 0; i < json_array_size(expected); i++) {
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach (json_array_get(expected, i), name, value) {
            cr_assert(json_equal(value, json_object_get(json_array_get(props, i), name)),
                      "%s: %s of prop %zu", file->props, name, i);
        }
    }
    json_decref(expected);
    cr_assert_eq(hash_in(report), file->hash);
}

static void remove_world(void)
{
    assert_succeeds(ARGS("sh", "-c", "rm w.db*"), "");
}

Test(released, a_world_has_its_props_its_edit_log_and_its_checkpoint)
{
    for (const stored *file = files; file < files + NG_COUNT(files); file++) {
        copy_file(file->world, "w.db");
        for (int start = 0; start < 2; start++) {
            server_process server = server_start("--world", "w.db");
            assert_has_stored_props(bot_play(&server, "player cy\nwait 5", NULL, NULL), file);
            server_stop(&server);
        }
        server_process server = server_start("--world", "w.db");
        cr_assert_eq(number_in(ctl("revert", "bo", "--minutes", "1e7"), "changed"), 5);
        cr_assert_eq(hash_in(ctl("status")), file->checkpoint_hash);
        json_decref(ctl("restore", "before-last-change"));
        cr_assert_eq(hash_in(ctl("status")), file->hash);
        json_decref(ctl("restore", "first"));
        cr_assert_eq(hash_in(ctl("status")), file->checkpoint_hash);
        server_stop(&server);
        remove_world();
    }
}

static bool has_fixture_for(const ng_level *level, const json_t *prop)
{
    const json_t *at = json_object_get(prop, "position");
    const ng_point position = ng_point_from(ng_dv(json_number_value(json_array_get(at, 0)),
                                                  json_number_value(json_array_get(at, 1)),
                                                  json_number_value(json_array_get(at, 2))));
    const double travel = json_number_value(json_object_get(prop, "travel"));
    NG_EACH (const ng_prop, initial_prop, level->initial_props) {
        const ng_prop found = *initial_prop;
        if (strcmp(ng_prop_kind(level, &found)->name.text,
                   json_string_value(json_object_get(prop, "kind"))) == 0 &&
            ng_point_equal(found.pose.position, position) && ng_control_travel(level, &found) == travel)
            return true;
    }
    return false;
}

static void assert_map_has_stored_props(const char *map, const stored *file)
{
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){map}, NULL, &error);
    cr_assert_not_null(level, "%s", error.message);
    json_t *expected = json_load_file(file->props, 0, NULL);
    cr_assert_eq(level->initial_props.count, json_array_size(expected), "%s", map);
    for (size_t i = 0; i < json_array_size(expected); i++)
        cr_assert(has_fixture_for(level, json_array_get(expected, i)), "%s lacks prop %zu", map, i);
    json_decref(expected);
    ng_level_destroy(level);
}

Test(released, an_export_has_its_props_and_so_has_a_new_export_of_the_world)
{
    for (const stored *file = files; file < files + NG_COUNT(files); file++) {
        char fresh[16];
        snprintf(fresh, sizeof(fresh), "%d%s", (int)(file - files), file->ending);
        assert_map_has_stored_props(file->export, file);
        json_decref(ctl("export", fresh, "--world", file->world));
        assert_map_has_stored_props(fresh, file);
    }
}

Test(released, a_world_is_carried_over_to_its_export_with_nothing_doubled)
{
    for (const stored *file = files; file < files + NG_COUNT(files); file++) {
        char carried[16];
        snprintf(carried, sizeof(carried), "%d%s", (int)(file - files), file->ending);
        copy_file(file->world, "w.db");
        server_process server = server_start("--world", "w.db", "--map", file->export, "--carry-over");
        json_decref(ctl("export", carried));
        assert_same_file(carried, file->export);
        server_stop(&server);
        remove_world();
    }
}

Test(released, a_recording_ends_on_its_hash_and_says_where_the_rules_now_differ)
{
    for (const stored *file = files; file < files + NG_COUNT(files); file++) {
        json_t *report = run_json(ARGS(LAGSIM_PROGRAM, "--replay", file->recording, "--json"));
        cr_assert(json_is_true(json_object_get(report, "converged")));
        cr_assert_eq(json_integer_value(json_object_get(report, "rules")), 1);
        cr_assert_eq(json_integer_value(json_object_get(report, "current_rules")), NG_RULES_VERSION);
        const json_t *difference = json_object_get(report, "difference");
        char said[64];
        snprintf(said, sizeof(said), "Under today's rules, version %d, command %d (", NG_RULES_VERSION,
                 (int)json_integer_value(json_object_get(difference, "command")));
        // The first to differ is the ghost of the crate that used to rest on the light.
        assert_mentions(json_string_value(json_object_get(difference, "field")), "ghost.position");
        assert_succeeds(ARGS(LAGSIM_PROGRAM, "--replay", file->recording), said);
        assert_has_stored_props(report, file);
    }
}
