// What the programs read from their own files, and from the control socket.
#include "client/net/pins.h"
#include "server/control/request.h"
#include "server/store/tables/checkpoints.h"
#include "server/store/tables/history_rows.h"
#include "server/store/tables/schema.h"
#include "server/store/tables/world_rows.h"
#include "shared/map/export/export.h"
#include "shared/map/parse/pointfile.h"
#include "shared/net/protocol/reliable_messages.h"
#include "shared/record/replay.h"
#include "shared/scenario/scenario.h"
#include "tests/fuzz/targets.h"

#include <string.h>

static char *terminated(const uint8_t *bytes, size_t size)
{
    return ng_text_copy((ng_text){size > 0 ? (const char *)bytes : "", size});
}

void fuzz_mend_checksums(uint8_t *bytes, size_t size)
{
    uint64_t checksum = 0;
    for (size_t at = NG_RECORDING_MAGIC_SIZE + 4; at + NG_BLOCK_HEAD + NG_BLOCK_TAIL <= size;) {
        uint32_t length = 0;
        ng_stream head = ng_stream_reader(bytes + at + 1, 4);
        ng_stream_bits(&head, &length, 32);
        if (length > size - at - NG_BLOCK_HEAD - NG_BLOCK_TAIL)
            return;
        checksum = ng_block_checksum(checksum, bytes[at], bytes + at + NG_BLOCK_HEAD, length);
        at += NG_BLOCK_HEAD + length;
        ng_stream tail = ng_stream_writer(bytes + at, NG_BLOCK_TAIL);
        ng_stream_wide(&tail, &checksum);
        at += NG_BLOCK_TAIL;
    }
}

int fuzz_recording(const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return 0;
    uint8_t *copy = memcpy(ng_alloc(size, 1), bytes, size);
    fuzz_mend_checksums(copy, size);
    FILE *file = fmemopen(copy, size, "rb");
    ng_replay replay;
    ng_error error;
    ng_replay_read(&replay, file, "a.ngr", &error);
    fuzz_inputs_read += replay.commands > 0;
    ng_replay_free(&replay);
    fclose(file);
    free(copy);
    return 0;
}

static void use_world(ng_database *db, const ng_level *level)
{
    ng_contents contents = {0};
    const ng_prop_rows rows = {db, level, &contents.blobs};
    ng_checkpoints checkpoints = {0};
    ng_edits edits = {0};
    if (ng_world_rows_read(db, level, &contents)) {
        fuzz_inputs_read++;
        ng_world *world = ng_world_create(rows.level);
        NG_EACH (const ng_prop, prop, contents.props) {
            fuzz_require(ng_world_can_commit(world, (ng_props){prop, 1, rows.blobs}),
                         "a prop that cannot be was read");
            ng_world_put_prop_from(world, *prop, rows.blobs);
        }
        ng_buffer map = {0};
        ng_export_map(world, &map);
        free(map.items);
        free(ng_world_write_events(world).items);
        ng_world_destroy(world);
    }
    ng_checkpoints_list(rows.db, &checkpoints);
    ng_prop_rows_read_edits(rows, 1, 0, &edits);
    ng_contents_free(&contents);
    free(checkpoints.items);
    free(edits.items);
}

static void use_histories(ng_database *db, const ng_level *level)
{
    ng_contents contents = {0};
    const ng_prop_rows rows = {db, level, &contents.blobs};
    ng_error error;
    if (ng_history_rows_read(rows, &contents.histories))
        ng_server_destroy(ng_server_create(&(ng_server_desc){rows.level, .contents = &contents}, &error));
    ng_contents_free(&contents);
}

int fuzz_world_file(const uint8_t *bytes, size_t size)
{
    ng_database db;
    ng_database_open(&db, NULL, "a.db");
    unsigned char *copy = sqlite3_malloc64(size + 1);
    if (size > 0)
        memcpy(copy, bytes, size);
    sqlite3_deserialize(db.handle, "main", copy, (sqlite3_int64)size, (sqlite3_int64)size,
                        SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE);
    const size_t version = (size_t)ng_database_number(&db, "PRAGMA user_version", 0);
    ng_level *level =
        ng_schema_migrate(&db, &ng_world_migrations, version) ? ng_world_rows_read_level(&db) : NULL;
    if (level != NULL) {
        use_world(&db, level);
        use_histories(&db, level);
    }
    ng_level_destroy(level);
    ng_database_close(&db);
    return 0;
}

int fuzz_request(const uint8_t *bytes, size_t size)
{
    static ng_hosting hosting;
    const ng_control_target target = {&hosting};
    ng_error error;
    if (hosting.server == NULL) {
        static ng_member members[] = {
            {1, 1, {{1}}, {"ana"}, 1}, {2, 1, {{2}}, {"bo"}, 2}, {3, 1, {{3}}, {"bo"}, 3}};
        const ng_contents contents = {.members = {members, NG_COUNT(members)}};
        hosting.server = ng_server_create(&(ng_server_desc){fuzz_workshop(), .contents = &contents}, &error);
    }
    json_t *answer =
        ng_request_advance(ng_request_start(&target, (ng_text){size > 0 ? (const char *)bytes : "", size}));
    fuzz_require(json_is_object(answer), "a request got no answer");
    fuzz_inputs_read += json_object_get(answer, "error") == NULL;
    json_decref(answer);
    return 0;
}

int fuzz_text(const uint8_t *bytes, size_t size)
{
    char *text = terminated(bytes, size);
    ng_error error;
    ng_pin pin;
    ng_key key;
    ng_scenario *scenario = ng_scenario_parse("a.scn", text, &error);
    fuzz_inputs_read += scenario != NULL;
    fuzz_inputs_read += ng_pins_find(text, "known_servers", "host:1", &pin, &error) && pin.line != 0;
    ng_key_parse(ng_text_of(text), &key);
    ng_polyline leak;
    fuzz_inputs_read += ng_pointfile_parse("a.lin", ng_text_of(text), &leak, &error) && leak.count > 0;
    free(leak.items);
    ng_scenario_destroy(scenario);
    free(text);
    return 0;
}
