// Checkpoints that players ask for.
#include "server/checkpoint_requests.h"
#include "tests/support/hosts.h"

HOSTING_SUITE(checkpoint_requests);

#define PLACES(x) "goto " x " -150 110\ntool place crate\naim " x " 0 0\nclick\n"

/// `told` is part of the last refusal, or NULL if there must be none.
static void play(const server_process *server, const char *scenario, const char *flag, const char *told)
{
    json_t *report = bot_play(server, scenario, flag, NULL);
    const char *notice = json_string_value(
        json_object_get(json_array_get(json_object_get(report, "players"), 0), "last_notice"));
    cr_assert_eq(notice == NULL, told == NULL, "%s", notice);
    if (notice != NULL && told != NULL)
        cr_assert(strstr(notice, told) != NULL && strstr(notice, "w.db") == NULL, "%s", notice);
    json_decref(report);
}

static size_t count_checkpoints(void)
{
    json_t *answer = ctl("checkpoints");
    const size_t count = json_array_size(json_object_get(answer, "checkpoints"));
    json_decref(answer);
    return count;
}

Test(checkpoint_requests, a_guest_can_make_some_but_neither_restore_nor_delete)
{
    write_floor_map("floor.map", "");
    server_process server = server_start("--map", "floor.map", "--world", "w.db");
    play(&server, "player a\ncheckpoint make an empty room\n" PLACES("0"), NULL, NULL);
    play(&server, "player a\ncheckpoint restore an empty room", NULL, "only the host");
    play(&server, "player a\ncheckpoint delete an empty room", NULL, "only the host");
    play(&server, "player a\ncheckpoint make an empty room", NULL, "is taken");
    play(&server, "player a\ncheckpoint make /tmp/x", NULL, "no slash");
    play(&server, "player a\ncheckpoint make seen", "--view", "viewer");
    cr_assert(count_checkpoints() == 1 && number_in(ctl("status"), "props") == 1);

    ng_client *client = client_join(&server, (ng_client_desc){0});
    ng_client_session *session = ng_client_session_of(client);
    const ng_chat *chat = ng_client_session_chat(session);
    for (int i = 0; chat->refusals == 0; i++) {
        const char name[] = {(char)('0' + i / 10), (char)('0' + i % 10)};
        ng_client_session_submit(session, (ng_action){NG_ACTION_MAKE_CHECKPOINT, .arguments = {{2}, name}});
        FRAMES_UNTIL(client, chat->unanswered == 0);
    }
    assert_mentions(chat->last_refusal.text, "only its host can make more");
    ng_client_act(client, NG_ACTION_LIST_CHECKPOINTS);
    FRAMES_UNTIL(client, chat->checkpoints.count == NG_MOST_GUEST_CHECKPOINTS);
    json_decref(ctl("checkpoint", "the host's"));
    FRAMES_UNTIL(client, chat->checkpoints.count == NG_MOST_GUEST_CHECKPOINTS + 1);
    cr_assert(!chat->may_restore && chat->checkpoints.items[0].time > 0);
    cr_assert_str_eq(chat->checkpoints.items[0].name.text, "an empty room");
    ng_client_destroy(client);
    server_stop(&server);
}

Test(checkpoint_requests, no_run_of_restores_loses_work)
{
    write_floor_map("floor.map", "");
    server_process server = server_start("--map", "floor.map", "--world", "w.db", "--editors-restore");
    play(&server, "player a\ncheckpoint make none", NULL, NULL);
    play(&server, "player a\n" PLACES("0") "checkpoint make one", NULL, NULL);
    play(&server, "player a\n" PLACES("64"), NULL, NULL);
    const uint64_t work = hash_in(ctl("status"));
    play(&server, "player a\ncheckpoint restore one\ncheckpoint restore none", NULL, NULL);
    cr_assert_eq(number_in(ctl("status"), "props"), 0);
    play(&server, "player a\ncheckpoint restore before-change-1", "--view", "viewer");
    play(&server, "player a\ncheckpoint restore before-change-1\ncheckpoint delete none", NULL, NULL);
    cr_assert_eq(hash_in(ctl("status")), work);
    play(&server, "player a\ncheckpoint restore none", NULL, "there is no checkpoint 'none'");
    assert_logged(&server, "\"a\" restored the checkpoint \"one\", which changed 1 prop");
    server_stop(&server);
}

Test(checkpoint_requests, a_world_with_no_file_says_so)
{
    server_process server = server_start("--no-save");
    play(&server, "player a\ncheckpoint list\ncheckpoint make x", NULL, "has no file");
    server_stop(&server);
}
