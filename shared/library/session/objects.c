#include "shared/library/session/objects.h"

#include "shared/math/problem.h"
#include "shared/sim/events/history.h"
#include "shared/sim/fields/field_drag.h"
#include "shared/sim/place/ghost.h"

ng_transform ng_transform_to_host(const ng_host_space *space, ng_pose pose)
{
    ng_transform own = {.scale = {{1, 1, 1}}};
    ng_pose_transform(&pose, space->unit, &own);
    const ng_dvec axis = ng_direction_to_host(space, ng_dv(own.rotation.x, own.rotation.y, own.rotation.z));
    return (ng_transform){ng_direction_to_host(space, own.position),
                          {axis.x, axis.y, axis.z, own.rotation.w},
                          ng_abs(ng_direction_to_host(space, own.scale))};
}

static ng_result pose_from_host(const ng_kind *kind, const ng_transform *given, ng_pose *pose,
                                ng_session_error *error)
{
    const ng_host_space *space = &kind->fields->space;
    const ng_problem problem = ng_check_transform(given, space->unit);
    if (ng_is_problem(problem))
        return ng_session_report(error, problem);
    const ng_dvec axis =
        ng_direction_from_host(space, ng_dv(given->rotation.x, given->rotation.y, given->rotation.z));
    const ng_transform own = {ng_direction_from_host(space, given->position),
                              {axis.x, axis.y, axis.z, given->rotation.w},
                              ng_abs(ng_direction_from_host(space, given->scale))};
    if (ng_pose_make(&own, space->unit, pose) != NG_OK || !ng_kind_allows_pose(kind, *pose))
        return ng_session_fail(error, NG_ERROR_RANGE,
                               "the kind '%s' is unscaled or upright, and the transform is not",
                               kind->name.text);
    return NG_OK;
}

void ng_object_from(const ng_host_game *game, const ng_world *world, const ng_blobs *blobs,
                    const ng_prop *prop, ng_object *object)
{
    const ng_host_kind *kind = &game->kinds.items[prop->kind];
    *object = (ng_object){ng_id_key(prop->id), kind->name.text, kind->index,
                          ng_transform_to_host(&game->scenery.space, prop->pose), .holder = prop->holder};
    ng_fields_read(&kind->fields, ng_blobs_get(blobs, prop->data), object->fields);
    if (object->holder == 0 && kind->fields.widgets.count > 0)
        object->holder = ng_field_holder(world, 0, prop->id, UINT32_MAX);
}

ng_session_player ng_session_player_from(const ng_host_game *game, const ng_world *world,
                                         const ng_player *player)
{
    const ng_host_space *space = &game->scenery.space;
    const ng_status *status = &player->status;
    ng_session_player made = {player->number, .eye = ng_position_to_host(space, ng_point_vector(status->eye)),
                              .forward =
                                  ng_direction_to_host(space, ng_view_basis(status->input.view).axis[0])};
    memcpy(made.name, player->name.text, sizeof(made.name));
    if (ng_has_ghost(player)) {
        const ng_prop ghost = ng_ghost_prop(world, player, status->ghost);
        made.ghost_kind = game->kinds.items[ghost.kind].name.text;
        made.ghost = ng_transform_to_host(space, ghost.pose);
        made.ghost_verdict = status->ghost.verdict;
    }
    return made;
}

/// `room` is used unless the prop is not there.
static const ng_object *object_or_none(const ng_host_game *game, const ng_world *world, const ng_blobs *blobs,
                                       const ng_prop *prop, ng_object *room)
{
    if (prop->kind == NG_NO_KIND)
        return NULL;
    ng_object_from(game, world, blobs, prop, room);
    return room;
}

static uint32_t ask_veto(void *context, const ng_world *world, uint32_t player, uint32_t cause,
                         ng_props props)
{
    const ng_host_game *game = context;
    ng_object *objects = ng_alloc(2 * props.count, sizeof(*objects));
    ng_object_change *changes = ng_alloc(props.count, sizeof(*changes));
    ng_session_edit edit = {player, ng_world_player(world, player)->name.text, cause == NG_EDIT_UNDO,
                            cause == NG_EDIT_REDO, .changes = changes};
    for (size_t i = 0; i < props.count; i++) {
        const ng_prop before = ng_world_prop_or_none(world, props.items[i].id);
        if (!ng_prop_equal(&before, &props.items[i]))
            changes[edit.change_count++] =
                (ng_object_change){object_or_none(game, world, &world->blobs, &before, &objects[2 * i]),
                                   object_or_none(game, world, ng_world_blobs_or(world, props.blobs),
                                                  &props.items[i], &objects[2 * i + 1])};
    }
    const uint32_t veto = edit.change_count > 0 ? game->veto(game->veto_context, &edit) : 0;
    ng_free(changes);
    ng_free(objects);
    return veto;
}

void ng_host_game_set_veto(ng_host_game *game, ng_session_veto *veto, void *context)
{
    game->veto = veto;
    game->veto_context = context;
    game->host.veto = veto != NULL ? ask_veto : NULL;
    game->host.veto_context = game;
}

const ng_prop *ng_find_object(const ng_world *world, ng_object_id id, ng_session_error *error)
{
    const ng_prop *prop = ng_world_prop(world, ng_id_from_key(id));
    if (prop == NULL)
        ng_session_fail(error, NG_ERROR_NOT_FOUND,
                        "there is no object with that id; it may have been deleted");
    return prop;
}

static void request_value(ng_put_request *request, const ng_kind_field *field, ng_field_value value,
                          ng_session_error *error)
{
    const char *name = field->name.text;
    if (field->room == 0 && (!isfinite(value.number) || value.size > 0))
        request->result =
            ng_session_fail(error, NG_ERROR_RANGE, "the field '%s' takes a finite number", name);
    else if (value.size > field->room)
        request->result = ng_session_fail(error, NG_ERROR_NO_ROOM, "the field '%s' has room for %u bytes",
                                          name, (unsigned)field->room);
    else if (value.size > 0 && value.bytes == NULL)
        request->result =
            ng_session_fail(error, NG_ERROR_MISSING, "the bytes for the field '%s' are NULL", name);
    else
        ng_field_patch(field, value, &request->patch);
    if (request->result != NG_OK) {
        ng_free(request->patch.items);
        request->patch = (ng_bytes){0};
    }
    request->put.patch = ng_blob_of(&request->patch);
}

ng_put_request ng_request_add(const ng_host_game *game, const ng_world *world, const char *kind,
                              const ng_transform *transform, const ng_field_value *fields,
                              ng_session_error *error)
{
    ng_put_request request = {.put.has_pose = true};
    request.result = ng_host_game_take_kind(game, kind, &request.put.kind, error);
    if (request.result != NG_OK)
        return request;
    const ng_kind *own = &world->level->kinds.items[request.put.kind];
    request.result = pose_from_host(own, transform, &request.put.pose, error);
    for (size_t i = 0; fields != NULL && i < own->fields->fields.count && request.result == NG_OK; i++)
        request_value(&request, &own->fields->fields.items[i], fields[i], error);
    return request;
}

ng_put_request ng_request_move(const ng_world *world, ng_object_id id, const ng_transform *transform,
                               ng_session_error *error)
{
    const ng_prop *prop = ng_find_object(world, id, error);
    ng_put_request request = {NG_ERROR_NOT_FOUND, .put = {ng_id_from_key(id), .has_pose = true}};
    if (prop != NULL)
        request.result =
            pose_from_host(ng_prop_kind(world->level, prop), transform, &request.put.pose, error);
    return request;
}

ng_put_request ng_request_set(const ng_world *world, ng_object_id id, const char *field,
                              const ng_field_value *value, ng_session_error *error)
{
    if (field == NULL || value == NULL)
        return (ng_put_request){.result =
                                    ng_session_report(error, ng_missing(field == NULL ? "field" : "value"))};
    const ng_prop *prop = ng_find_object(world, id, error);
    if (prop == NULL)
        return (ng_put_request){.result = NG_ERROR_NOT_FOUND};
    const ng_kind *kind = ng_prop_kind(world->level, prop);
    const size_t index = ng_field_named(kind->fields, ng_text_of(field));
    ng_put_request request = {.put.id = prop->id};
    if (index < kind->fields->fields.count)
        request_value(&request, &kind->fields->fields.items[index], *value, error);
    else
        request.result = ng_session_fail(error, NG_ERROR_NOT_FOUND, "the kind '%s' has no field named '%s'",
                                         kind->name.text, ng_text_excerpt(ng_text_of(field)).text);
    return request;
}
