#include "server/control/request.h"

#include "server/control/admin.h"
#include "server/control/metrics.h"
#include "server/control/reports.h"
#include "server/restore.h"
#include "server/store/tables/checkpoints.h"
#include "server/store/tables/world_rows.h"
#include "shared/os/clock.h"
#include "shared/os/file_watch.h"
#include "shared/os/logging.h"

#include <stdarg.h>
#include <string.h>
#include <time.h>

#define LONGEST_REVERT_MINUTES 1e7

/// For a map that is being written.
#define LONGEST_WAIT (2 * NG_SECOND)

typedef struct verb verb;

struct ng_request {
    ng_job job; // first, so that a pointer to it is one to the request
    const ng_control_target *target;
    ng_server_parts server;
    const verb *verb;
    json_t *input, *answer;
    const char *argument; // in `input`
    bool is_waiting, is_job_running;
    uint32_t reloads; // as it started
    ng_time deadline; // of the wait
    ng_file_watch watch;
    uint64_t revision; // that must be on the disk before it is answered

    // The job's arguments and results.
    ng_person person;
    int64_t since, last_lost_edit;
    ng_checkpoints checkpoints;
    ng_prop_list props;
    ng_edits edits;
    ng_blobs blobs; // of both
};

/// Any of its three parts may be NULL. They run in order, until one fails.
struct verb {
    const char *name;
    bool (*prepare)(ng_request *request, ng_error *error);
    bool (*on_file)(ng_request *request, ng_prop_rows rows); // on the store's thread, in a transaction
    bool (*finish)(ng_request *request, ng_error *error);    // sets the answer
    bool (*is_ready)(ng_request *request);                   // in place of `on_file`: asked until it is
    bool needs_store; // the checkpoints that a reload keeps in memory are not enough for it
};

static ng_time uptime(const ng_request *request)
{
    return ng_server_statistics(request->target->hosting->server).now - request->target->started_at;
}

/// For a request that has changed something: the answer is `details` and a message, which is logged.
static bool answer_change(ng_request *request, json_t *details, const char *format, ...) NG_PRINTF(3);

static bool answer_change(ng_request *request, json_t *details, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    ng_log_line(request->server.log, NG_INFO, "the host %s", message);
    json_object_set_new(details, "message", ng_json_text(message));
    json_object_set_new(details, "complete", json_true());
    request->answer = details;
    return true;
}

/// Adds to such an answer something that could not be done, which makes the command fail.
static void add_failure(ng_request *request, const char *format, ...) NG_PRINTF(2);

static void add_failure(ng_request *request, const char *format, ...)
{
    ng_error failure;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure.message, sizeof(failure.message), format, arguments);
    va_end(arguments);
    ng_log_line(request->server.log, NG_WARNING, "%s: %s", request->verb->name, failure.message);
    const char *earlier = json_string_value(json_object_get(request->answer, "error"));
    ng_buffer all = {0};
    ng_buffer_print(&all, "%s%s%s", earlier != NULL ? earlier : "", earlier != NULL ? "; and " : "",
                    failure.message);
    json_object_set_new(request->answer, "error", ng_json_text(all.items));
    json_object_set_new(request->answer, "complete", json_false());
    free(all.items);
}

static bool answer_report(ng_request *request, ng_error *error)
{
    (void)error;
    ng_server *server = request->target->hosting->server;
    const char *name = request->verb->name;
    if (strcmp(name, "status") == 0)
        request->answer = ng_report_status(server, request->target->world, uptime(request));
    else if (strcmp(name, "metrics") == 0)
        request->answer = ng_metrics_with_players(server, uptime(request));
    else
        request->answer = (strcmp(name, "players") == 0 ? ng_report_players : ng_report_bans)(server);
    return true;
}

/// NULL for none. netgizmo-ctl has another current folder.
static json_t *whole_path(const char *path)
{
    char *whole = path != NULL ? realpath(path, NULL) : NULL;
    json_t *text = json_string(whole);
    free(whole);
    return text;
}

/// With the folders of its assets, which netgizmo-ctl reads by itself.
static bool answer_world(ng_request *request, ng_error *error)
{
    (void)error;
    const ng_control_target *target = request->target;
    request->answer = ng_report_world(target->hosting->server);
    json_object_set_new(request->answer, "map", json_string(target->hosting->map));
    json_t *game = json_array();
    for (const char *const *folder = target->hosting->files.game; *folder != NULL; folder++)
        json_array_append_new(game, whole_path(*folder));
    json_object_update_new(request->answer, json_pack("{so so*}", "game", game, "props",
                                                      whole_path(target->hosting->files.props)));
    return true;
}

static bool find_person(ng_request *request, ng_error *error)
{
    return ng_admin_find(&request->server, request->argument, &request->person, error);
}

static json_t *person_json(const ng_person *person)
{
    return json_pack("{sI ss}", "number", (json_int_t)person->number, "name", person->name.text);
}

static bool kick(ng_request *request, ng_error *error)
{
    const ng_person *person = &request->person;
    if (!ng_sessions_kick(request->server.sessions, person->number))
        return ng_fail(error, "%s is not here", ng_quote(person->name.text).text);
    return answer_change(request, person_json(person), "kicked %s, player %u",
                         ng_quote(person->name.text).text, person->number);
}

static bool ban(ng_request *request, ng_error *error)
{
    ng_ban made;
    if (!ng_admin_ban(&request->server, request->argument, &made, error))
        return false;
    json_t *details = ng_report_ban(&made);
    const char *address = json_string_value(json_object_get(details, "address"));
    return answer_change(request, details, "banned %s%s%s",
                         made.name.text[0] != '\0' ? ng_quote(made.name.text).text : "everyone",
                         address != NULL ? (made.name.text[0] != '\0' ? ", and everyone at " : " at ") : "",
                         address != NULL ? address : "");
}

static bool unban(ng_request *request, ng_error *error)
{
    const size_t lifted = ng_admin_unban(&request->server, request->argument);
    if (lifted == 0)
        return ng_fail(error, "%s is not banned; 'netgizmo-ctl bans' lists who is",
                       ng_quote(request->argument).text);
    return answer_change(request, json_pack("{sI}", "lifted", (json_int_t)lifted), "lifted the ban on %s",
                         ng_quote(request->argument).text);
}

static bool check_name(ng_request *request, ng_error *error)
{
    return ng_checkpoint_name_check(ng_text_of(request->argument), error);
}

static bool make_checkpoint(ng_request *request, ng_prop_rows rows)
{
    return ng_checkpoints_make(rows.db, request->argument, time(NULL)) &&
           ng_checkpoints_list(rows.db, &request->checkpoints);
}

static json_t *checkpoint_json(const ng_checkpoint *checkpoint)
{
    return json_pack("{ss ss sI}", "name", checkpoint->name.text, "time",
                     ng_utc_text((time_t)checkpoint->time).text, "props", (json_int_t)checkpoint->props);
}

static bool answer_checkpoint(ng_request *request, ng_error *error)
{
    if (request->checkpoints.count == 0)
        return ng_fail(error, "the world file's list of checkpoints is damaged");
    const ng_checkpoint *made = &request->checkpoints.items[request->checkpoints.count - 1];
    return answer_change(request, checkpoint_json(made), "made the checkpoint %s, of %lld prop%s",
                         ng_quote(made->name.text).text, (long long)made->props,
                         ng_plural((uint64_t)made->props));
}

static bool list_checkpoints(ng_request *request, ng_prop_rows rows)
{
    return ng_checkpoints_list(rows.db, &request->checkpoints);
}

static bool answer_checkpoints(ng_request *request, ng_error *error)
{
    (void)error;
    json_t *list = json_array();
    NG_EACH (const ng_checkpoint, checkpoint, request->checkpoints)
        json_array_append_new(list, checkpoint_json(checkpoint));
    request->answer = json_pack("{so}", "checkpoints", list);
    return true;
}

static bool remove_checkpoint(ng_request *request, ng_prop_rows rows)
{
    return ng_checkpoints_remove(rows.db, request->argument);
}

static bool answer_removal(ng_request *request, ng_error *error)
{
    (void)error;
    return answer_change(request, json_object(), "removed the checkpoint %s",
                         ng_quote(request->argument).text);
}

static bool read_backup(ng_request *request, ng_prop_rows rows)
{
    ng_world_file backup;
    ng_error cause;
    if (!ng_world_file_read(&backup, request->argument, rows.level, &cause))
        ng_database_refuse(rows.db, "not restored from %s", cause.message);
    request->props = backup.contents.props;
    request->blobs = backup.contents.blobs;
    backup.contents.props = (ng_prop_list){0};
    backup.contents.blobs = (ng_blobs){0};
    ng_world_file_close(&backup);
    return ng_database_is_ok(rows.db);
}

static bool read_restored_props(ng_request *request, ng_prop_rows rows)
{
    return request->argument[0] == '/' ? read_backup(request, rows)
                                       : ng_checkpoints_read(rows, request->argument, &request->props);
}

static const char *undo_hint(ng_reverted reverted)
{
    return ng_has_reverted(reverted) ? "; restore " NG_SAFETY_CHECKPOINT " to go back" : "";
}

static void add_failure_for_room(ng_request *request, size_t props)
{
    if (props > 0)
        add_failure(request,
                    "%zu prop%s could not be put back, since the world is full or has data that conflicts",
                    props, ng_plural(props));
}

static bool restore(ng_request *request, ng_error *error)
{
    ng_reverted restored;
    if (!ng_saving_check_no_reload(request->server.saving, request->reloads, error) ||
        !ng_restore(request->server.replicator, request->server.saving, request->server.roster,
                    &request->props, &request->blobs, &restored, error))
        return false;
    answer_change(
        request,
        json_pack("{sI sI}", "changed", (json_int_t)restored.props, "brushes", (json_int_t)restored.brushes),
        "restored '%s', which changed %s%s", request->argument, ng_reverted_text(restored).message,
        undo_hint(restored));
    add_failure_for_room(request, restored.without_room);
    return true;
}

static bool prepare_revert(ng_request *request, ng_error *error)
{
    const double minutes = json_number_value(json_object_get(request->input, "minutes"));
    request->since = time(NULL) - (int64_t)(60 * ng_clamp(minutes, 0, LONGEST_REVERT_MINUTES));
    return find_person(request, error);
}

static bool read_edits(ng_request *request, ng_prop_rows rows)
{
    request->last_lost_edit = ng_prop_rows_last_lost_edit(rows.db, request->person.number);
    return ng_prop_rows_read_edits(rows, request->person.number, request->since, &request->edits);
}

static bool revert(ng_request *request, ng_error *error)
{
    if (!ng_saving_check_no_reload(request->server.saving, request->reloads, error))
        return false;
    const ng_reverted reverted =
        ng_revert(request->server.replicator, request->server.saving, &request->edits, &request->blobs);
    json_t *details = person_json(&request->person);
    json_object_update_new(details,
                           json_pack("{sI sI sI}", "changed", (json_int_t)reverted.props, "brushes",
                                     (json_int_t)reverted.brushes, "left", (json_int_t)reverted.left));
    const ng_quoted name = ng_quote(request->person.name.text);
    const bool has_lost_edits = request->last_lost_edit != 0 && request->last_lost_edit >= request->since;
    answer_change(request, details,
                  has_lost_edits || reverted.without_room > 0
                      ? "reverted only part of what %s did, in %s, since %s, and left %zu that others have "
                        "changed since%s"
                      : "reverted what %s did to %s since %s, and left %zu that others have changed since%s",
                  name.text, ng_reverted_text(reverted).message, ng_utc_text((time_t)request->since).text,
                  reverted.left, undo_hint(reverted));
    if (has_lost_edits) {
        const time_t time = (time_t)request->last_lost_edit;
        json_object_set_new(details, "lost_until", json_string(ng_utc_text(time).text));
        add_failure(
            request,
            "the history has run out: what %s did up to %s is no longer all in the log of edits, and was "
            "not reverted; restore a checkpoint or a backup to go further back",
            name.text, ng_utc_text(time).text);
    }
    add_failure_for_room(request, reverted.without_room);
    return true;
}

static const char *map_to_reload(const ng_request *request)
{
    return request->argument[0] != '\0' ? request->argument : request->target->hosting->map;
}

static bool is_forced(const ng_request *request)
{
    return json_is_true(json_object_get(request->input, "force"));
}

static bool prepare_reload(ng_request *request, ng_error *error)
{
    request->deadline = ng_clock_now() + LONGEST_WAIT;
    if (map_to_reload(request) == NULL)
        return ng_fail(error, "this server was started with no --map, so name the file to reload");
    return map_to_reload(request)[0] == '/' || ng_fail(error, "a map to reload goes by its whole path");
}

static bool has_map_settled(ng_request *request)
{
    return is_forced(request) ||
           ng_file_watch_has_settled(&request->watch, map_to_reload(request), ng_clock_now());
}

/// A file that is missing from the start is not waited for.
static bool is_map_ready(ng_request *request)
{
    return has_map_settled(request) || request->watch.changed_at == 0 || ng_clock_now() > request->deadline;
}

static bool reload(ng_request *request, ng_error *error)
{
    ng_hosting *hosting = request->target->hosting;
    ng_carried carried;
    ng_error cause;
    ng_reload_result result = NG_RELOAD_SUSPECT;
    if (has_map_settled(request) || request->watch.stamp == 0)
        result = ng_hosting_reload(hosting, map_to_reload(request), is_forced(request), &carried, &cause);
    else
        ng_fail(&cause, "%s is still being written", map_to_reload(request));
    if (result >= NG_RELOAD_SUSPECT) {
        ng_log_line(request->server.log, NG_WARNING, "not reloaded: %s", cause.message);
        return ng_fail(error, "%s. Nothing was changed%s", cause.message,
                       result == NG_RELOAD_SUSPECT ? "; if the file is as it should be, add --force" : "");
    }
    request->answer = ng_report_reload(hosting, result == NG_RELOAD_MERGED, &carried);
    ng_carried_free(&carried);
    return true;
}

static const verb verbs[] = {
    {"status", .finish = answer_report},
    {"players", .finish = answer_report},
    {"bans", .finish = answer_report},
    {"metrics", .finish = answer_report},
    {"export", .finish = answer_world},
    {"kick", find_person, .finish = kick},
    {"ban", .finish = ban},
    {"unban", .finish = unban},
    {"checkpoint", check_name, make_checkpoint, answer_checkpoint, .needs_store = true},
    {"checkpoints", NULL, list_checkpoints, .finish = answer_checkpoints},
    {"forget", check_name, remove_checkpoint, .finish = answer_removal},
    {"restore", NULL, read_restored_props, .finish = restore},
    {"revert", prepare_revert, read_edits, revert, .needs_store = true},
    {"reload", prepare_reload, NULL, reload, .is_ready = is_map_ready},
};

static bool run_on_file(ng_job *job, ng_world_file *file)
{
    ng_request *request = (ng_request *)job;
    ng_world_rows_begin(&file->db);
    request->verb->on_file(request, (ng_prop_rows){&file->db, file->level, &request->blobs});
    return ng_world_rows_end(&file->db) || ng_fail(&job->error, "%s", file->db.error.message);
}

static bool finish(ng_request *request, ng_error *error)
{
    const uint64_t before = request->server.saving->revision;
    const bool has_succeeded = request->verb->finish(request, error);
    if (request->verb->on_file != NULL)
        ng_checkpoint_requests_note_change(request->server.checkpoint_requests);
    request->revision = request->server.saving->revision != before ? request->server.saving->revision : 0;
    return has_succeeded;
}

static bool begin(ng_request *request, ng_error *error)
{
    const char *name = "";
    if (json_unpack(request->input, "{ss s?s}", "command", &name, "argument", &request->argument) != 0)
        return ng_fail(error,
                       "a request is one line of JSON, with a \"command\" and perhaps an \"argument\"");
    for (size_t i = 0; i < NG_COUNT(verbs); i++)
        request->verb = strcmp(verbs[i].name, name) == 0 ? &verbs[i] : request->verb;
    const verb *chosen = request->verb;
    ng_saving *saving = request->server.saving;
    if (chosen == NULL)
        return ng_fail(error, "this server has no command %s", ng_quote(name).text);
    if (chosen->needs_store ? saving->desc.store == NULL
                            : chosen->on_file != NULL && !ng_saving_has_checkpoints(saving))
        return ng_fail(error, "%s needs a world file, and this server runs with --no-save", name);
    if (chosen->prepare != NULL && !chosen->prepare(request, error))
        return false;
    request->is_waiting = chosen->is_ready != NULL;
    if (chosen->on_file == NULL)
        return request->is_waiting || finish(request, error);
    request->is_job_running = true;
    request->reloads = saving->reloads;
    ng_saving_start_job(saving, &request->job);
    return true;
}

static void refuse(ng_request *request, const ng_error *error)
{
    request->answer = json_pack("{so}", "error", ng_json_text(error->message));
}

ng_request *ng_request_start(const ng_control_target *target, ng_text text)
{
    ng_request *request = ng_alloc(1, sizeof(*request));
    *request = (ng_request){.job.run = run_on_file,
                            .target = target,
                            .server = ng_server_parts_of(target->hosting->server),
                            .input = json_loadb(text.start, text.length, 0, NULL),
                            .argument = ""};
    ng_error error;
    if (!begin(request, &error))
        refuse(request, &error);
    return request;
}

json_t *ng_request_advance(ng_request *request)
{
    const ng_saving *saving = request->server.saving;
    if ((request->is_waiting && !request->verb->is_ready(request)) ||
        (request->is_job_running && !ng_saving_has_done(saving, &request->job)))
        return NULL;
    const bool has_failed = request->is_job_running && !request->job.has_succeeded;
    if (has_failed ||
        ((request->is_waiting || request->is_job_running) && !finish(request, &request->job.error)))
        refuse(request, &request->job.error);
    request->is_waiting = request->is_job_running = false;
    const char *trouble = ng_save_trouble_text(saving->progress.trouble);
    if (request->revision > saving->progress.revision && trouble == NULL)
        return NULL;
    if (request->revision > saving->progress.revision && trouble != NULL) {
        json_object_set_new(request->answer, "saving_trouble", json_string(trouble));
        add_failure(request, "that is in effect, but not saved yet: %s", trouble);
    }
    json_t *answer = request->answer;
    json_decref(request->input);
    free(request->checkpoints.items);
    free(request->props.items);
    free(request->edits.items);
    ng_blobs_free(&request->blobs);
    free(request);
    return answer;
}
