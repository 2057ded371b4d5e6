#include "shared/map/export/export.h"
#include "shared/map/load.h"
#include "shared/map/parse/parse.h"
#include "shared/map/paste/paste_reader.h"
#include "shared/sim/edit/step.h"
#include "shared/sim/events/commit.h"
#include "tests/fuzz/targets.h"
#include "tools/lagsim/brush_audit.h"

#define PLAYER 1

static ng_world *empty_world(void)
{
    static ng_level *level;
    ng_error error;
    if (level == NULL)
        level = ng_level_parse("a.map", ng_text_of("{\n\"classname\" \"worldspawn\"\n}\n"), NULL, &error);
    ng_world *world = ng_world_create(level);
    ng_step(world, PLAYER, &(ng_command){.action = {NG_ACTION_JOIN, .join = {&(ng_name){"ana"}, 1}}}, NULL);
    return world;
}

/// Returns whether it changed anything.
static bool run(ng_world *world, ng_action action)
{
    ng_step_result result = {0};
    ng_error error;
    ng_step_with_result(
        world, PLAYER, &(ng_command){.input = ng_world_player(world, PLAYER)->status.input, .action = action},
        &result);
    fuzz_require(ng_audit_brush_step(&result, &error), error.message);
    const bool has_changed = result.changes.count > 0;
    ng_step_result_free(&result);
    return has_changed;
}

static void check_export(const ng_world *world)
{
    ng_buffer text = {0};
    ng_map map;
    ng_error error;
    ng_export_map(world, &text);
    fuzz_require(ng_map_parse(&map, "export", ng_buffer_text(&text), &error), error.message);
    ng_map_free(&map);
    free(text.items);
}

int fuzz_brush(const uint8_t *bytes, size_t size)
{
    ng_world *world = empty_world();
    ng_blobs blobs = {0};
    ng_prop brush = {{0, 1}, NG_SINGLE_BRUSH_KIND, {.rotation = NG_NO_ROTATION}};
    if (ng_blobs_add(&blobs, (ng_blob){bytes, size}, &brush.data) &&
        ng_world_can_commit(world, (ng_props){&brush, 1, &blobs})) {
        fuzz_inputs_read++;
        ng_world_put_prop_from(world, brush, &blobs);
        check_export(world);
        ng_step_select(&(ng_step_context){world, PLAYER}, NG_CHOICE_REPLACE, (ng_ids){&brush.id, 1});
        run(world, (ng_action){NG_ACTION_SET_ROTATION, .arguments = {{2, 2}, "17"}});
        run(world, (ng_action){NG_ACTION_CUT, .arguments = {{0, 0, 0, 64, 0, 9, 0, 64, 5}}});
        check_export(world);
    }
    ng_blobs_free(&blobs);
    ng_world_destroy(world);
    return 0;
}

int fuzz_paste(const uint8_t *bytes, size_t size)
{
    ng_world *world = empty_world();
    ng_buffer text = {0};
    ng_buffer_add(&text, (ng_text){size > 0 ? (const char *)bytes : "", size});
    ng_paste paste;
    ng_error error;
    const bool is_map_text = ng_paste_read(&paste, world->level, "clip", ng_buffer_text(&text), &error);
    const ng_paste raw = {{(uint8_t *)text.items, size < NG_LARGEST_ARGUMENT ? size : NG_LARGEST_ARGUMENT}};
    if (run(world, ng_paste_make_action(is_map_text ? &paste : &raw, ng_dv(16, 0, 0)))) {
        fuzz_inputs_read++;
        check_export(world);
        run(world, (ng_action){NG_ACTION_UNDO});
    }
    fuzz_require(world->props.count == 0, "a paste has left something behind");
    ng_paste_free(&paste);
    free(text.items);
    ng_world_destroy(world);
    return 0;
}
