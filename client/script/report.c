#include "client/script/report.h"

#include "shared/map/export/export.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/parents/hierarchy.h"

#include <inttypes.h>

ng_report ng_report_from_clients(const ng_scenario_runner *runner)
{
    return (ng_report){runner, ng_client_scene(runner->actors.items[0].client)->world,
                       ng_scenario_runner_is_in_sync(runner)};
}

ng_hash_digits ng_report_hash(const ng_world *world)
{
    ng_hash_digits hash;
    snprintf(hash.text, sizeof(hash.text), "%016" PRIx64, world->hash);
    return hash;
}

static ng_time duration_of(const ng_scenario_runner *runner)
{
    return runner->ended_at - runner->started_at;
}

ng_client_stats ng_report_stats(const ng_actor *actor)
{
    ng_client_stats stats = ng_client_statistics(actor->client);
    stats.bytes_up -= actor->at_start.bytes_up;
    stats.bytes_down -= actor->at_start.bytes_down;
    return stats;
}

void ng_report_add_heard(json_t *heard, const ng_name *from, const char *text)
{
    json_array_append_new(heard, json_pack("{ss ss}", "from", from->text, "text", text));
}

static json_t *chat_json(const ng_actor *actor)
{
    json_t *heard = json_array();
    json_t *pings = json_array();
    NG_EACH (const ng_chat_line, line, ng_client_session_chat(ng_client_session_of(actor->client))->lines) {
        if (line->type == NG_POST_SAY)
            ng_report_add_heard(heard, &line->name, line->text);
        else if (line->type == NG_POST_PING)
            json_array_append_new(pings, json_pack("{ss so}", "from", line->name.text, "position",
                                                   ng_json_vector(ng_point_vector(line->spot))));
    }
    return json_pack("{so so}", "heard", heard, "pings", pings);
}

static json_t *player_json(const ng_actor *actor)
{
    const ng_client_stats stats = ng_report_stats(actor);
    const char *notice = actor->scripted_player.last_notice.text;
    json_t *player = json_pack(
        "{ss sI sI sI sI sI sI sI ss? ss? ss?}", "name", actor->scripted_player.timeline->player.text,
        "commands", (json_int_t)stats.commands, "mispredictions", (json_int_t)stats.mispredictions,
        "response_ticks", (json_int_t)stats.response_ticks, "bytes_up", (json_int_t)stats.bytes_up,
        "bytes_down", (json_int_t)stats.bytes_down, "longest_queue_ms",
        (json_int_t)(stats.longest_queue / NG_MILLISECOND), "rejoins", (json_int_t)stats.rejoins,
        "last_rejoin", stats.last_rejoin, "last_misprediction", stats.last_misprediction, "last_notice",
        notice[0] != '\0' ? notice : NULL);
    json_object_set_new(player, "eye",
                        ng_json_vector(ng_point_vector(ng_client_self(actor->client)->status.eye)));
    json_object_update_new(player, chat_json(actor));
    return player;
}

/// In units or degrees; NULL for a prop with no control.
static json_t *travel_json(const ng_world *world, const ng_prop *prop)
{
    const bool has_control = ng_control_handle(world->level, prop) != NG_HANDLE_NONE;
    return has_control ? ng_json_number(ng_control_travel(world->level, prop)) : NULL;
}

/// NULL for a prop with no skeleton.
static json_t *bones_json(const ng_world *world, const ng_prop *prop)
{
    const ng_skeleton *skeleton = ng_prop_kind(world->level, prop)->skeleton;
    if (skeleton == NULL)
        return NULL;
    const ng_affine to_world = ng_pose_affine(prop->pose);
    ng_bone_frames frames;
    ng_prop_bone_frames(world->level, &world->blobs, prop, &frames);
    json_t *bones = json_array();
    for (size_t i = 0; i < skeleton->bones.count; i++) {
        const ng_bone *bone = &skeleton->bones.items[i];
        const char *above =
            bone->joint_above != NG_ROOT_BONE ? skeleton->bones.items[bone->joint_above].name.text : NULL;
        if (bone->is_joint)
            json_array_append_new(bones,
                                  json_pack("{ss so ss*}", "name", bone->name.text, "position",
                                            ng_json_vector(ng_affine_point(&to_world, frames.of[i].to)),
                                            "parent", above));
    }
    return bones;
}

static json_t *output_json(const ng_output *output)
{
    json_t *object = json_pack("{so}", "id", json_sprintf("%u:%u", output->id.creator, output->id.serial));
    for (ng_output_field field = NG_OUTPUT_NAME; field < NG_OUTPUT_FIELD_COUNT; field++) {
        ng_buffer text = {0};
        ng_key_text_decode(ng_output_get(output->line, field), &text);
        json_object_set_new(object, ng_output_field_names[field], json_string(text.items));
        free(text.items);
    }
    return object;
}

/// Either may be NULL.
typedef struct entity_json {
    json_t *keys, *outputs;
} entity_json;

typedef struct entity_table {
    bool of_brushes; // or else of point entities
    ng_table by_id;  // of entity_json
} entity_table;

static void add_keys_json(void *context, const ng_prop *prop, ng_keys keys, const ng_output_list *outputs)
{
    entity_table *table = context;
    if (ng_prop_is_of_brushes(prop) != table->of_brushes)
        return;
    json_t *object = json_object();
    for (const ng_map_key *key = keys.items; key < keys.items + keys.count; key++) {
        if (ng_keys_find(keys, key->name) != key || ng_text_starts_with(key->name, "_netgizmo_"))
            continue;
        ng_buffer name = {0};
        ng_buffer value = {0};
        ng_key_text_decode(key->name, &name);
        ng_key_text_decode(key->value, &value);
        json_object_set_new(object, name.items, json_string(value.items));
        free(name.items);
        free(value.items);
    }
    json_t *array = outputs->count > 0 ? json_array() : NULL;
    NG_EACH (const ng_output, output, *outputs)
        json_array_append_new(array, output_json(output));
    *(entity_json *)ng_table_put(&table->by_id, ng_id_key(prop->id)) = (entity_json){object, array};
}

/// As its own entry in the report has it.
static json_t *id_json(const ng_prop *prop)
{
    return ng_prop_is_of_brushes(prop) ? json_sprintf("%u:%u", prop->id.creator, prop->id.serial)
                                       : json_integer((json_int_t)ng_id_key(prop->id));
}

static json_t *parent_json(const ng_world *world, const ng_prop *prop)
{
    return ng_world_parent(world, prop) != NULL ? id_json(ng_world_parent(world, prop)) : NULL;
}

/// Takes over `entity`.
static json_t *prop_json(const ng_world *world, const ng_prop *prop, entity_json entity)
{
    const ng_rotation turn = prop->pose.rotation;
    const int32_t parts[] = {turn.x, turn.y, turn.z, turn.w};
    json_t *rotation = json_array();
    for (size_t i = 0; i < NG_COUNT(parts); i++)
        json_array_append_new(rotation, ng_json_number((double)parts[i] / NG_ROTATION_ONE));
    return json_pack("{so ss so so so so* so* so* so* so*}", "id", id_json(prop), "kind",
                     ng_name_from(ng_prop_class(world->level, &world->blobs, prop)).text, "position",
                     ng_json_vector(ng_point_vector(prop->pose.position)), "rotation", rotation, "scale",
                     ng_json_vector(ng_growth_scale(prop->pose.growth)), "travel", travel_json(world, prop),
                     "parent", parent_json(world, prop), "bones", bones_json(world, prop), "keys",
                     entity.keys, "outputs", entity.outputs);
}

/// Takes over `entity`.
static json_t *brush_entity_json(const ng_prop *prop, entity_json entity)
{
    return json_pack("{so sb so* so* so*}", "id", id_json(prop), "deleted", !ng_prop_exists(prop), "position",
                     ng_prop_exists(prop) ? ng_json_vector(ng_point_vector(prop->pose.position)) : NULL,
                     "keys", entity.keys, "outputs", entity.outputs);
}

static bool is_listed(const ng_prop *prop, bool of_brushes)
{
    return ng_prop_is_of_brushes(prop) == of_brushes && !ng_prop_is_brush(prop) &&
           prop->id.creator != NG_BRUSH_CREATOR;
}

static json_t *list_json(const ng_world *world, bool of_brushes)
{
    ng_id *ids = ng_alloc(world->props.count, sizeof(*ids));
    size_t count = 0;
    for (size_t i = 0; i < world->props.count; i++)
        if (is_listed(ng_world_prop_at(world, i), of_brushes))
            ids[count++] = ng_world_prop_at(world, i)->id;
    qsort(ids, count, sizeof(*ids), ng_id_compare);
    json_t *list = json_array();
    entity_table keys = {of_brushes, NG_TABLE_OF(entity_json)};
    if (count > 0)
        ng_export_visit_keys(world, add_keys_json, &keys);
    for (size_t i = 0; i < count; i++) {
        const ng_prop *prop = ng_world_prop(world, ids[i]);
        const entity_json entity = *(entity_json *)ng_table_put(&keys.by_id, ng_id_key(ids[i]));
        json_array_append_new(list,
                              of_brushes ? brush_entity_json(prop, entity) : prop_json(world, prop, entity));
    }
    ng_table_free(&keys.by_id);
    free(ids);
    return list;
}

json_t *ng_report_props(const ng_world *world)
{
    return list_json(world, false);
}

json_t *ng_report_brush_entities(const ng_world *world)
{
    return list_json(world, true);
}

json_t *ng_report_json(const ng_report *report)
{
    json_t *players = json_array();
    NG_EACH (const ng_actor, actor, report->runner->actors)
        json_array_append_new(players, player_json(actor));
    return json_pack("{sb ss sf so so so}", "converged", report->converged, "world_hash",
                     ng_report_hash(report->world).text, "seconds",
                     ng_time_to_seconds(duration_of(report->runner)), "players", players, "props",
                     ng_report_props(report->world), "brush_entities",
                     ng_report_brush_entities(report->world));
}

static void print_table(const ng_report *report)
{
    const ng_time span = duration_of(report->runner);
    const size_t props = ng_world_prop_count(report->world);
    printf("%s after %.2f s: %zu prop%s, world hash %s\n\n",
           report->converged ? "Converged" : "NOT converged", ng_time_to_seconds(span), props,
           ng_plural(props), ng_report_hash(report->world).text);
    printf("commands  mispredictions  response ticks  kbit/s up  kbit/s down  player\n");
    NG_EACH (const ng_actor, actor, report->runner->actors) {
        const ng_client_stats stats = ng_report_stats(actor);
        printf("%8" PRIu64 "  %14" PRIu64 "  %14" PRId64 "  %9.1f  %11.1f  %s", stats.commands,
               stats.mispredictions, stats.response_ticks, ng_kbits_per_second(stats.bytes_up, span),
               ng_kbits_per_second(stats.bytes_down, span), actor->scripted_player.timeline->player.text);
        if (stats.last_misprediction != NULL)
            printf(", last corrected in %s", stats.last_misprediction);
        if (stats.longest_queue >= NG_MILLISECOND)
            printf(", queued for up to %" PRId64 " ms", stats.longest_queue / NG_MILLISECOND);
        if (actor->scripted_player.last_notice.text[0] != '\0')
            printf(", last told \"%s\"", actor->scripted_player.last_notice.text);
        putchar('\n');
    }
}

void ng_report_print(const ng_report *report, bool as_json)
{
    if (as_json)
        ng_json_print(ng_report_json(report));
    else
        print_table(report);
}
