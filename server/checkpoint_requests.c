#include "server/checkpoint_requests.h"

#include "server/restore.h"
#include "server/store/tables/checkpoints.h"
#include "server/store/tables/world_rows.h"
#include "shared/os/logging.h"

#include <string.h>
#include <time.h>

/// Past this many that wait for the world file, a request is refused.
#define MOST_WAITING 16

/// Everyone is sent the list, so it goes no more often than this.
#define LIST_INTERVAL (NG_SECOND / 2)

typedef struct request {
    ng_action_type type;
    uint32_t player;
    ng_name player_name;
    bool is_viewer, is_trusted;
    char name[sizeof(ng_name) + 1]; // of the checkpoint; a byte more than is allowed
} request;

/// The one request that the store's thread works on.
typedef struct task {
    ng_job job; // first, so that a pointer to it is one to the task
    request request;
    uint32_t reloads; // as it started
    ng_checkpoints checkpoints;
    ng_prop_list props;
    ng_blobs blobs;
} task;

struct ng_checkpoint_requests {
    ng_checkpoint_requests_desc desc;
    NG_ARRAY(request) arrived, waiting; // before they are checked, and after
    task task;
    bool is_working;
    bool has_audience; // some player has asked for the list
    bool needs_list;
    ng_time list_due;
};

ng_checkpoint_requests *ng_checkpoint_requests_create(const ng_checkpoint_requests_desc *desc)
{
    ng_checkpoint_requests *requests = ng_alloc(1, sizeof(*requests));
    requests->desc = *desc;
    return requests;
}

static void free_task(task *t)
{
    free(t->checkpoints.items);
    free(t->props.items);
    ng_blobs_free(&t->blobs);
    *t = (task){0};
}

void ng_checkpoint_requests_destroy(ng_checkpoint_requests *requests)
{
    free_task(&requests->task);
    free(requests->arrived.items);
    free(requests->waiting.items);
    free(requests);
}

void ng_checkpoint_requests_take(ng_checkpoint_requests *requests, const ng_step_result *result)
{
    const ng_action *action = &result->command->action;
    const ng_action_type type = action->type;
    const bool is_named = type == NG_ACTION_MAKE_CHECKPOINT || type == NG_ACTION_RESTORE_CHECKPOINT ||
                          type == NG_ACTION_DELETE_CHECKPOINT;
    if (!is_named && type != NG_ACTION_LIST_CHECKPOINTS)
        return;
    const ng_player *player = ng_world_player(result->world, result->player);
    ng_session_info session = {0};
    ng_sessions_find(requests->desc.sessions, result->player, &session);
    request asked = {type, result->player, player->name, .is_viewer = player->status.is_viewer};
    asked.is_trusted = !asked.is_viewer && (session.is_owner || requests->desc.trusts_editors);
    const ng_text name = is_named ? ng_action_text(action, 0) : ng_text_of("");
    if (memchr(name.start, '\0', name.length) == NULL) // or it stays empty, and is refused
        memcpy(asked.name, name.start, name.length);
    NG_PUSH(requests->arrived, asked);
}

void ng_checkpoint_requests_note_change(ng_checkpoint_requests *requests)
{
    requests->needs_list = requests->has_audience && ng_saving_has_checkpoints(requests->desc.saving);
}

// On the store's thread.

static bool has_room_for_guest(ng_database *db)
{
    if (ng_checkpoints_count(db) >= NG_MOST_GUEST_CHECKPOINTS)
        return ng_database_refuse(db, "this world has %d checkpoints, so only its host can make more",
                                  NG_MOST_GUEST_CHECKPOINTS);
    const int64_t bytes = ng_database_number(db,
                                             "SELECT (page_count - freelist_count) * page_size FROM "
                                             "pragma_page_count, pragma_freelist_count, pragma_page_size",
                                             0);
    return bytes < (int64_t)NG_LARGEST_GUEST_WORLD_MB << 20 ||
           ng_database_refuse(db, "this world's file is over %d MB, so only its host can make more",
                              NG_LARGEST_GUEST_WORLD_MB);
}

/// The database's error, without the file's path, or advice that needs netgizmo-ctl.
static bool fail_for_player(const ng_database *db, ng_error *error)
{
    const ng_text message = ng_text_of(db->error.message);
    const bool has_path = ng_text_starts_with(message, db->path);
    ng_fail(error, "%s", ng_text_skip(message, has_path ? strlen(db->path) + 2 : 0).start);
    char *advice = strrchr(error->message, ';');
    if (advice != NULL && strstr(advice, "netgizmo-ctl") != NULL)
        *advice = '\0';
    return false;
}

static bool run_on_file(ng_job *job, ng_world_file *file)
{
    task *t = (task *)job;
    const request *asked = &t->request;
    ng_database *db = &file->db;
    ng_world_rows_begin(db);
    if (asked->type == NG_ACTION_LIST_CHECKPOINTS)
        ng_checkpoints_list(db, &t->checkpoints);
    else if (asked->type == NG_ACTION_DELETE_CHECKPOINT)
        ng_checkpoints_remove(db, asked->name);
    else if (asked->type == NG_ACTION_MAKE_CHECKPOINT && (asked->is_trusted || has_room_for_guest(db)))
        ng_checkpoints_make(db, asked->name, time(NULL));
    else if (asked->type == NG_ACTION_RESTORE_CHECKPOINT &&
             ng_checkpoints_read((ng_prop_rows){db, file->level, &t->blobs}, asked->name, &t->props))
        ng_checkpoints_keep_safety(db);
    if (ng_world_rows_end(db))
        return true;
    return fail_for_player(db, &job->error);
}

// On the server's.

static void publish(const ng_checkpoint_requests *requests, uint32_t player, ng_post post)
{
    ng_replicator_post(requests->desc.replicator, player, &post);
}

static void refuse(const ng_checkpoint_requests *requests, const request *asked, const char *why)
{
    const char *what = asked->type == NG_ACTION_MAKE_CHECKPOINT      ? "made"
                       : asked->type == NG_ACTION_RESTORE_CHECKPOINT ? "restored"
                                                                     : "deleted";
    char text[NG_LONGEST_POST];
    snprintf(text, sizeof(text), "The checkpoint was not %s: %.900s", what, why);
    const ng_post_text line = ng_post_text_from(ng_text_of(text));
    publish(requests, asked->player, (ng_post){NG_POST_REFUSED, .text = ng_text_of(line.text)});
}

static bool check(const ng_checkpoint_requests *requests, const request *asked, ng_error *error)
{
    const ng_saving *saving = requests->desc.saving;
    if (asked->type == NG_ACTION_MAKE_CHECKPOINT ? saving->desc.store == NULL
                                                 : !ng_saving_has_checkpoints(saving))
        return ng_fail(error, "this world has no file, since its host runs with --no-save");
    if (asked->is_viewer)
        return ng_fail(error, "you are a viewer here");
    if (asked->type != NG_ACTION_MAKE_CHECKPOINT && !asked->is_trusted)
        return ng_fail(error, "that affects everyone's work, so only the host can do it");
    if (requests->waiting.count >= MOST_WAITING)
        return ng_fail(error, "the server is busy with other checkpoints; try again");
    return ng_checkpoint_name_check(ng_text_of(asked->name), error);
}

static void admit(ng_checkpoint_requests *requests, const request *asked)
{
    ng_error error;
    if (asked->type == NG_ACTION_LIST_CHECKPOINTS) {
        publish(requests, asked->player, (ng_post){NG_POST_RIGHTS, .number = asked->is_trusted});
        requests->has_audience = true;
        ng_checkpoint_requests_note_change(requests);
    } else if (check(requests, asked, &error)) {
        NG_PUSH(requests->waiting, *asked);
    } else {
        refuse(requests, asked, error.message);
    }
}

static void start(ng_checkpoint_requests *requests, request asked)
{
    requests->task =
        (task){.job.run = run_on_file, .request = asked, .reloads = requests->desc.saving->reloads};
    requests->is_working = true;
    ng_saving_start_job(requests->desc.saving, &requests->task.job);
}

static void send_list(const ng_checkpoint_requests *requests)
{
    publish(requests, 0, (ng_post){.type = NG_POST_LIST});
    NG_EACH (const ng_checkpoint, each, requests->task.checkpoints)
        publish(requests, 0,
                (ng_post){NG_POST_CHECKPOINT, (uint32_t)each->props, each->name, .time = each->time});
}

/// Says in `text` what it did.
static bool restore(ng_checkpoint_requests *requests, ng_buffer *text)
{
    const ng_checkpoint_requests_desc *desc = &requests->desc;
    task *t = &requests->task;
    ng_reverted restored;
    if (!ng_saving_check_no_reload(desc->saving, t->reloads, &t->job.error) ||
        !ng_restore(desc->replicator, desc->saving, desc->roster, &t->props, &t->blobs, &restored,
                    &t->job.error))
        return false;
    ng_buffer_print(text, "restored the checkpoint %s, which changed %s", ng_quote(t->request.name).text,
                    ng_reverted_text(restored).message);
    if (ng_has_reverted(restored))
        ng_buffer_print(text, ". What it replaced is kept as " NG_SAFETY_CHECKPOINT);
    if (restored.without_room > 0)
        ng_buffer_print(text, ". The world had no room for %zu more", restored.without_room);
    return true;
}

static void answer(ng_checkpoint_requests *requests)
{
    const task *t = &requests->task;
    const request *asked = &t->request;
    const bool restores = asked->type == NG_ACTION_RESTORE_CHECKPOINT;
    ng_buffer text = {0};
    if (!restores)
        ng_buffer_print(&text, "%s the checkpoint %s",
                        asked->type == NG_ACTION_MAKE_CHECKPOINT ? "made" : "deleted",
                        ng_quote(asked->name).text);
    if (t->job.has_succeeded && (!restores || restore(requests, &text))) {
        ng_log_line(requests->desc.log, NG_INFO, "%s %s", ng_quote(asked->player_name.text).text, text.items);
        publish(requests, asked->player,
                (ng_post){NG_POST_DONE, .name = asked->player_name, .text = ng_buffer_text(&text)});
        ng_checkpoint_requests_note_change(requests);
    } else {
        const char *trouble = ng_save_trouble_text(requests->desc.saving->progress.trouble);
        refuse(requests, asked, trouble != NULL ? trouble : t->job.error.message);
    }
    free(text.items);
}

static void finish(ng_checkpoint_requests *requests, ng_time now)
{
    if (requests->task.request.type != NG_ACTION_LIST_CHECKPOINTS) {
        answer(requests);
    } else if (requests->task.job.has_succeeded) {
        send_list(requests);
        requests->list_due = now + LIST_INTERVAL;
    } else { // the file may come back
        requests->needs_list = true;
        requests->list_due = now + 10 * LIST_INTERVAL;
    }
    free_task(&requests->task);
    requests->is_working = false;
}

void ng_checkpoint_requests_update(ng_checkpoint_requests *requests, ng_time now)
{
    NG_EACH (const request, asked, requests->arrived)
        admit(requests, asked);
    requests->arrived.count = 0;
    if (requests->is_working && ng_saving_has_done(requests->desc.saving, &requests->task.job))
        finish(requests, now);
    if (!requests->is_working && requests->needs_list && now >= requests->list_due) {
        requests->needs_list = false;
        start(requests, (request){.type = NG_ACTION_LIST_CHECKPOINTS});
    } else if (!requests->is_working && requests->waiting.count > 0) {
        start(requests, requests->waiting.items[0]);
        NG_DROP_FRONT(requests->waiting, 1);
    }
}

bool ng_checkpoint_requests_are_busy(const ng_checkpoint_requests *requests)
{
    return requests->is_working;
}
