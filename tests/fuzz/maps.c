#include "tests/fuzz/targets.h"

#include "shared/map/definitions/definition_files.h"
#include "shared/map/export/export.h"
#include "shared/map/load.h"

#include <stdio.h>
#include <string.h>

size_t fuzz_inputs_read;

void fuzz_require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "%s\n", what);
        abort();
    }
}

static ng_level *parse(ng_text bytes, ng_error *error)
{
    ng_map_info info;
    ng_level *level = ng_level_parse("a.map", bytes, &info, error);
    ng_warnings_free(&info.warnings);
    return level;
}

/// Deletes, moves and copies by turns, and adds a crate.
static void edit(ng_world *world)
{
    const ng_pose pose = {{64, -32, 1}, ng_view_rotation((ng_view){.yaw = 1234})};
    for (uint32_t i = 0; i < world->level->initial_props.count; i++) {
        ng_prop prop = world->level->initial_props.items[i];
        prop.kind = i % 3 == 2 ? NG_NO_KIND : prop.kind;
        prop.pose = pose;
        ng_world_put_prop(world, prop);
        prop.id.creator = 1;
        prop.batch = 1;
        ng_world_put_prop(world, prop);
    }
    ng_world_put_prop(world, (ng_prop){{2, 1}, 0, pose});
}

void fuzz_edit_and_export(const ng_level *level)
{
    ng_world *world = ng_world_create(level);
    ng_buffer out = {0};
    edit(world);
    for (uint32_t kind = 0; kind < level->kinds.count; kind++)
        ng_world_put_prop(world, (ng_prop){{3, kind + 1}, (int32_t)kind, {.rotation = NG_NO_ROTATION}});
    ng_export_map(world, &out);
    free(out.items);
    ng_world_destroy(world);
}

static void check_exports(const ng_level *level, ng_text bytes)
{
    ng_world *world = ng_world_create(level);
    for (uint32_t i = 0; i < level->initial_props.count; i++)
        ng_world_put_prop(world, level->initial_props.items[i]);
    ng_buffer out = {0};
    ng_export_map(world, &out);
    fuzz_require(out.count == bytes.length && memcmp(out.items, bytes.start, out.count) == 0,
                 "an export with no edits differs");
    edit(world);
    out.count = 0;
    ng_export_map(world, &out);
    ng_error error;
    ng_level *again = parse(ng_buffer_text(&out), &error);
    fuzz_require(again != NULL, error.message);
    fuzz_require(again->initial_props.count == world->props.count, "the export has other props");
    ng_level_destroy(again);
    free(out.items);
    ng_world_destroy(world);
}

int fuzz_map(const uint8_t *data, size_t size)
{
    const ng_text bytes = {(const char *)data, size};
    ng_error error;
    ng_level *level = parse(bytes, &error);
    if (level != NULL)
        check_exports(level, bytes);
    else
        fuzz_require(strncmp(error.message, "a.map:", 6) == 0 && error.message[6] >= '1' &&
                         error.message[6] <= '9',
                     error.message);
    fuzz_inputs_read += level != NULL;
    ng_level_destroy(level);
    return 0;
}

static int fuzz_definitions(const char *path, const uint8_t *data, size_t size)
{
    ng_level *level = ng_level_create();
    ng_warnings warnings = {0};
    ng_error error;
    const bool was_read =
        ng_level_add_definition_text(level, path, (ng_text){(const char *)data, size}, &warnings, &error);
    fuzz_require(was_read || ng_text_starts_with(ng_text_of(error.message), path), error.message);
    fuzz_inputs_read += was_read;
    ng_warnings_free(&warnings);
    ng_level_destroy(level);
    return 0;
}

int fuzz_fgd(const uint8_t *data, size_t size)
{
    return fuzz_definitions("a.fgd", data, size);
}

int fuzz_def(const uint8_t *data, size_t size)
{
    return fuzz_definitions("a.def", data, size);
}

int fuzz_ent(const uint8_t *data, size_t size)
{
    return fuzz_definitions("a.ent", data, size);
}
