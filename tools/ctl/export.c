#include "tools/ctl/export.h"

#include "server/store/world_file.h"
#include "shared/map/level_codec.h"
#include "shared/net/protocol/messages.h"
#include "shared/net/protocol/reliable_messages.h"

#include <sodium.h>

static json_t *save(const ng_world *world, ng_export_target target, ng_error *error)
{
    if (!ng_export_save(world, target, error))
        return NULL;
    ng_buffer message = {0};
    ng_buffer_print(&message, "exported %s with %zu prop%s to %s", world->level->title.text,
                    ng_world_prop_count(world), ng_plural(ng_world_prop_count(world)), target.path);
    json_t *result =
        json_pack("{so sI so}", "file", ng_json_text(target.path), "props",
                  (json_int_t)ng_world_prop_count(world), "message", ng_json_text(message.items));
    free(message.items);
    return result;
}

static ng_bytes decode(const json_t *text)
{
    ng_bytes bytes = {0};
    NG_RESERVE(bytes, json_string_length(text) + 1);
    if (json_is_string(text) &&
        sodium_base642bin(bytes.items, bytes.capacity, json_string_value(text), json_string_length(text),
                          NULL, &bytes.count, NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        bytes.count = 0;
    return bytes;
}

static bool apply_events(ng_world *world, const ng_bytes *bytes)
{
    ng_events events = {0};
    bool is_whole = ng_events_read(&events, bytes->items, bytes->count);
    NG_EACH (const ng_event, event, events)
        is_whole = is_whole && ng_world_apply(world, event);
    ng_events_free(&events);
    return is_whole;
}

/// The server's folders, but for those that the user has named. They last as long as the answer.
static ng_level_files files_of(const json_t *answer, const ng_level_files *named)
{
    ng_level_files files = *named;
    for (size_t i = 0; i < NG_MOST_GAME_FOLDERS && named->game[0] == NULL; i++)
        files.game[i] = json_string_value(json_array_get(json_object_get(answer, "game"), i));
    if (named->props == NULL)
        files.props = json_string_value(json_object_get(answer, "props"));
    return files;
}

json_t *ng_export_answer(const json_t *answer, ng_export_target target, ng_error *error)
{
    const ng_bytes level_bytes = decode(json_object_get(answer, "level"));
    const ng_bytes events = decode(json_object_get(answer, "events"));
    const bool is_same_protocol =
        json_integer_value(json_object_get(answer, "protocol")) == NG_PROTOCOL_VERSION;
    ng_level *level = is_same_protocol ? ng_level_decode(level_bytes.items, level_bytes.count) : NULL;
    ng_world *world = level != NULL ? ng_world_create(level) : NULL;
    json_t *result = NULL;
    const ng_level_files files = files_of(answer, target.files);
    target.files = &files;
    target.source = json_string_value(json_object_get(answer, "map"));
    if (world != NULL && apply_events(world, &events))
        result = save(world, target, error);
    else
        ng_fail(error, "the server is of another version; use the netgizmo-ctl that came with it");
    ng_world_destroy(world);
    ng_level_destroy(level);
    free(level_bytes.items);
    free(events.items);
    return result;
}

json_t *ng_export_world_file(const char *path, ng_export_target target, ng_error *error)
{
    ng_world_file file;
    json_t *result = NULL;
    if (ng_world_file_read(&file, path, NULL, error)) {
        ng_world *world = ng_world_create(file.level);
        NG_EACH (const ng_prop, prop, file.contents.props)
            ng_world_put_prop_from(world, *prop, &file.contents.blobs);
        result = save(world, target, error);
        ng_world_destroy(world);
    }
    ng_world_file_close(&file);
    if (result != NULL && ng_world_file_is_served(path))
        fprintf(stderr,
                "warning: a server or an editor has %s open, and the export has only what it has saved; to "
                "ask a server itself, give its --control\n",
                path);
    return result;
}
