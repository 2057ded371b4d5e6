// A session's objects as bytes: a head, each object in order of id, and a checksum. docs/protocol.md has the
// format.
#include "shared/base/hash.h"
#include "shared/library/server/server_objects.h"
#include "shared/math/problem.h"
#include "shared/net/protocol/commands.h"
#include "shared/sim/fields/put.h"

#define SAVE_MAGIC 0x5753474EU // "NGSW"
#define SAVE_VERSION 1

// In bytes.
#define LONGEST_SAVE_HEAD 40
#define LONGEST_SAVED_OBJECT 160 // without its data
#define SAVE_CHECKSUM 8

typedef struct save_head {
    uint32_t magic, version;
    double unit;
    uint32_t up, last_player, last_serial, count;
} save_head;

static void stream_save_head(ng_stream *s, save_head *head)
{
    ng_stream_bits(s, &head->magic, 32);
    ng_stream_bits(s, &head->version, 32);
    ng_stream_double(s, &head->unit);
    ng_stream_bits(s, &head->up, 32);
    ng_stream_bits(s, &head->last_player, 32);
    ng_stream_bits(s, &head->last_serial, 32);
    ng_stream_bits(s, &head->count, 32);
}

/// It ends on a whole byte.
static void stream_saved_object(ng_stream *s, ng_saved_object *object, ng_blob *data)
{
    ng_stream_id(s, &object->prop.id);
    ng_stream_name(s, &object->kind);
    ng_stream_pose(s, &object->prop.pose);
    uint32_t size = (uint32_t)data->size;
    ng_stream_count(s, &size);
    ng_stream_bytes(s, &data->bytes, size);
    data->size = s->failed ? 0 : size;
}

static ng_stream writer_after(ng_bytes *bytes, size_t room)
{
    NG_RESERVE(*bytes, bytes->count + room);
    return ng_stream_writer(bytes->items + bytes->count, room);
}

static void write_saved_object(ng_session_server *server, ng_saved_object object, ng_bytes *scratch)
{
    const ng_world *world = ng_replicator_world(server->replicator);
    const int32_t kind = ng_host_game_find_kind(server->game, object.kind.text);
    ng_blob data = kind == NG_NO_KIND
                       ? ng_blobs_get(&server->unknown.blobs, object.prop.data)
                       : ng_fields_with_initials(&server->game->kinds.items[kind].fields,
                                                 ng_blobs_get(&world->blobs, object.prop.data), scratch);
    if (data.size > NG_LARGEST_BLOB) // with the fields of earlier games, there is no room for initial values
        data = ng_blobs_get(&world->blobs, object.prop.data);
    data.bytes = data.size > 0 ? data.bytes : (const uint8_t *)"";
    ng_stream s = writer_after(&server->saved, LONGEST_SAVED_OBJECT + data.size);
    stream_saved_object(&s, &object, &data);
    server->saved.count += ng_stream_size(&s);
}

static void write_saved_objects(ng_session_server *server)
{
    const ng_world *world = ng_replicator_world(server->replicator);
    NG_ARRAY(ng_saved_object) all = {0};
    NG_EACH (const ng_saved_object, object, server->unknown.objects)
        NG_PUSH(all, *object);
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        NG_PUSH(all, (ng_saved_object){*prop, ng_prop_kind(world->level, prop)->name});
    }
    NG_SORT(all, ng_id_compare);
    ng_bytes scratch = {0};
    NG_EACH (const ng_saved_object, object, all)
        write_saved_object(server, *object, &scratch);
    ng_free(scratch.items);
    ng_free(all.items);
}

ng_result ng_session_server_save(ng_session_server *server, const void **bytes, size_t *size)
{
    const ng_result result = ng_session_server_enter(server);
    if (result != NG_OK)
        return result;
    if (bytes == NULL || size == NULL)
        return ng_session_report(&server->error, ng_missing(bytes == NULL ? "bytes" : "size"));
    ng_bytes *saved = &server->saved;
    const size_t count = ng_replicator_world(server->replicator)->props.count + server->unknown.objects.count;
    saved->count = 0;
    ng_stream s = writer_after(saved, LONGEST_SAVE_HEAD);
    stream_save_head(&s, &(save_head){SAVE_MAGIC, SAVE_VERSION, server->game->scenery.space.unit,
                                      ng_host_game_up(server->game), server->last_player, server->last_serial,
                                      (uint32_t)count});
    saved->count = ng_stream_size(&s);
    write_saved_objects(server);
    const uint64_t checksum = ng_little_endian_64(ng_hash_bytes(0, saved->items, saved->count));
    ng_bytes_append(saved, &checksum, sizeof(checksum));
    *bytes = saved->items;
    *size = saved->count;
    return NG_OK;
}

static ng_result refuse_damaged_save(ng_session_error *error)
{
    return ng_session_fail(error, NG_ERROR_ENCODING, "the saved world is cut short or damaged");
}

/// Leaves the stream at the first object.
static ng_result read_save_head(ng_session_server *server, const uint8_t *bytes, size_t size, ng_stream *s,
                                save_head *head)
{
    const size_t checked = size > SAVE_CHECKSUM ? size - SAVE_CHECKSUM : 0;
    *s = ng_stream_reader(bytes, checked);
    stream_save_head(s, head);
    if (head->magic != SAVE_MAGIC)
        return ng_session_fail(&server->error, NG_ERROR_ENCODING, "those bytes are not a saved world");
    if (head->version > SAVE_VERSION)
        return ng_session_fail(&server->error, NG_ERROR_ENCODING,
                               "the saved world has version %u, and this release reads up to %u",
                               (unsigned)head->version, (unsigned)SAVE_VERSION);
    const uint64_t checksum = ng_little_endian_64(ng_hash_bytes(0, bytes, checked));
    if (s->failed || memcmp(&checksum, bytes + checked, SAVE_CHECKSUM) != 0 ||
        head->last_player > INT32_MAX || head->last_serial > INT32_MAX)
        return refuse_damaged_save(&server->error);
    if (head->unit != server->game->scenery.space.unit || head->up != ng_host_game_up(server->game))
        return ng_session_fail(&server->error, NG_ERROR_RANGE,
                               "the world was saved by a game with another unit or up");
    return NG_OK;
}

/// Each object gets its kind's index, or NG_NO_KIND.
static ng_result read_saved_objects(ng_session_server *server, ng_stream *s, const save_head *head,
                                    ng_saved_objects *read)
{
    const ng_world *world = ng_replicator_world(server->replicator);
    ng_bytes scratch = {0};
    uint64_t last_key = 0;
    size_t known = 0;
    for (uint32_t i = 0; i < head->count && !s->failed; i++) {
        ng_saved_object object = {0};
        ng_blob data = {0};
        stream_saved_object(s, &object, &data);
        const ng_id id = object.prop.id;
        object.prop.kind = ng_host_game_find_kind(server->game, object.kind.text);
        ng_stream_require(s, ng_id_key(id) > last_key && id.creator <= head->last_player &&
                                 (id.creator != 0 || id.serial <= head->last_serial) &&
                                 ng_blob_is_valid(data));
        if (object.prop.kind != NG_NO_KIND)
            data = ng_fields_without_initials(&server->game->kinds.items[object.prop.kind].fields, data,
                                              &scratch);
        ng_stream_require(s, ng_blobs_add(&read->blobs, data, &object.prop.data) &&
                                 ng_blobs_can_copy(&world->blobs, &read->blobs, object.prop.data));
        NG_PUSH(read->objects, object);
        known += object.prop.kind != NG_NO_KIND;
        last_key = ng_id_key(id);
    }
    ng_free(scratch.items);
    if (!ng_stream_finish(s) || known > NG_MAX_PROPS)
        return refuse_damaged_save(&server->error);
    return NG_OK;
}

/// A world that another run saved may have ids that a player of this one has yet to use.
static void free_players_ids(ng_session_server *server, ng_saved_objects *read)
{
    const ng_world *world = ng_replicator_world(server->replicator);
    NG_EACH (ng_saved_object, object, read->objects) {
        const ng_player *creator = ng_world_player(world, object->prop.id.creator);
        if (creator != NULL && object->prop.id.serial >= creator->status.next_serial)
            object->prop.id = (ng_id){0, ++server->last_serial};
    }
    NG_SORT(read->objects, ng_id_compare);
}

static void replace_objects(ng_session_server *server, const ng_saved_objects *read)
{
    const ng_world *world = ng_replicator_world(server->replicator);
    for (size_t i = world->props.count; i-- > 0;) { // backwards, since a removal moves the last
        const ng_id id = ng_world_prop_at(world, i)->id;
        const ng_saved_object *kept =
            read->objects.count > 0
                ? bsearch(&id, read->objects.items, read->objects.count, sizeof(*kept), ng_id_compare)
                : NULL;
        if (kept == NULL || kept->prop.kind == NG_NO_KIND)
            ng_session_server_spawn(server, &(ng_prop){id, .kind = NG_NO_KIND}, NULL);
    }
    server->unknown.objects.count = 0;
    ng_blobs_free(&server->unknown.blobs);
    NG_EACH (const ng_saved_object, object, read->objects) {
        if (object->prop.kind != NG_NO_KIND) {
            ng_session_server_spawn(server, &object->prop, &read->blobs);
        } else {
            ng_blobs_copy(&server->unknown.blobs, &read->blobs, object->prop.data);
            NG_PUSH(server->unknown.objects, *object);
        }
    }
}

ng_result ng_session_server_load(ng_session_server *server, const void *bytes, size_t size)
{
    ng_result result = ng_session_server_enter(server);
    if (result != NG_OK)
        return result;
    if (bytes == NULL)
        return ng_session_report(&server->error, ng_missing("bytes"));
    ng_stream s;
    save_head head = {0};
    ng_saved_objects read = {0};
    result = read_save_head(server, bytes, size, &s, &head);
    result = result == NG_OK ? read_saved_objects(server, &s, &head, &read) : result;
    if (result == NG_OK) {
        server->last_player = head.last_player > server->last_player ? head.last_player : server->last_player;
        server->last_serial = head.last_serial > server->last_serial ? head.last_serial : server->last_serial;
        free_players_ids(server, &read);
        replace_objects(server, &read);
    }
    ng_free(read.objects.items);
    ng_blobs_free(&read.blobs);
    return result;
}
