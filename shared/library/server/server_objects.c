#include "shared/library/server/server_objects.h"

#include "shared/library/session/objects.h"

static bool read_server_object(const ng_session_server *server, const ng_prop *prop, ng_object *object)
{
    const ng_world *world = ng_replicator_world(server->replicator);
    if (prop == NULL || object == NULL)
        return false;
    ng_object_from(server->game, world, &world->blobs, prop, object);
    return true;
}

bool ng_session_server_object(const ng_session_server *server, ng_object_id id, ng_object *object)
{
    return server != NULL &&
           read_server_object(
               server, ng_world_prop(ng_replicator_world(server->replicator), ng_id_from_key(id)), object);
}

bool ng_session_server_object_at(const ng_session_server *server, size_t index, ng_object *object)
{
    const ng_world *world = server != NULL ? ng_replicator_world(server->replicator) : NULL;
    return world != NULL && index < world->props.count &&
           read_server_object(server, ng_world_prop_at(world, index), object);
}

uint64_t ng_session_server_hash(const ng_session_server *server)
{
    return server != NULL ? ng_replicator_world(server->replicator)->hash : 0;
}

void ng_session_server_spawn(ng_session_server *server, const ng_prop *prop, const ng_blobs *blobs)
{
    const ng_prop before = ng_world_prop_or_none(ng_replicator_world(server->replicator), prop->id);
    if (ng_prop_equal(&before, prop))
        return;
    const uint32_t holder = before.holder;
    if (holder != 0 && !ng_changes_only_data(&before, prop))
        ng_replicator_evict(server->replicator, holder);
    ng_prop unheld = *prop;
    unheld.holder = 0;
    ng_replicator_act(server->replicator, ng_spawn_action_from(&unheld, blobs));
}

/// Frees the request.
static ng_result put_on_server(ng_session_server *server, ng_put_request request, ng_object_id *id)
{
    if (request.result != NG_OK)
        return request.result;
    const ng_world *world = ng_replicator_world(server->replicator);
    const bool adds = !ng_id_is_set(request.put.id);
    ng_blobs made = {.outer = &world->blobs};
    ng_prop prop;
    const bool has_room =
        ng_put_apply(world, &request.put, &made, &prop) == NG_REFUSED_NOTHING &&
        (ng_blobs_has(&world->blobs, prop.data) || world->blobs.size + made.size <= NG_MOST_BLOB_BYTES) &&
        (!adds || (world->props.count < NG_MAX_PROPS && server->last_serial < INT32_MAX));
    if (has_room) {
        prop.id = adds ? (ng_id){0, ++server->last_serial} : prop.id;
        ng_session_server_spawn(server, &prop, &made);
    }
    if (has_room && id != NULL)
        *id = ng_id_key(prop.id);
    ng_blobs_free(&made);
    ng_free(request.patch.items);
    return has_room
               ? NG_OK
               : ng_session_fail(&server->error, NG_ERROR_NO_ROOM,
                                 "a world holds 1,048,576 objects and 256 MiB of data, and an object 16 KiB");
}

ng_result ng_session_server_add(ng_session_server *server, const char *kind, const ng_transform *transform,
                                const ng_field_value *fields, ng_object_id *id)
{
    const ng_result result = ng_session_server_enter(server);
    if (result != NG_OK)
        return result;
    const ng_world *world = ng_replicator_world(server->replicator);
    return put_on_server(server, ng_request_add(server->game, world, kind, transform, fields, &server->error),
                         id);
}

ng_result ng_session_server_move(ng_session_server *server, ng_object_id id, const ng_transform *transform)
{
    const ng_result result = ng_session_server_enter(server);
    if (result != NG_OK)
        return result;
    const ng_world *world = ng_replicator_world(server->replicator);
    return put_on_server(server, ng_request_move(world, id, transform, &server->error), NULL);
}

ng_result ng_session_server_set(ng_session_server *server, ng_object_id id, const char *field,
                                const ng_field_value *value)
{
    const ng_result result = ng_session_server_enter(server);
    if (result != NG_OK)
        return result;
    const ng_world *world = ng_replicator_world(server->replicator);
    return put_on_server(server, ng_request_set(world, id, field, value, &server->error), NULL);
}

ng_result ng_session_server_remove(ng_session_server *server, ng_object_id id)
{
    const ng_result result = ng_session_server_enter(server);
    if (result != NG_OK)
        return result;
    if (ng_find_object(ng_replicator_world(server->replicator), id, &server->error) == NULL)
        return NG_ERROR_NOT_FOUND;
    ng_session_server_spawn(server, &(ng_prop){ng_id_from_key(id), .kind = NG_NO_KIND}, NULL);
    return NG_OK;
}
