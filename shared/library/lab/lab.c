// The lag lab: a session server and its clients, joined by simulated links.
#include "shared/library/lab/lab_state.h"
#include "shared/library/server/server_state.h"
#include "shared/math/problem.h"

// In frames, which are ticks.
#define LONGEST_JOIN (600 * NG_TICKS_PER_SECOND)
#define LONGEST_SETTLE (60 * NG_TICKS_PER_SECOND)
#define REST_FRAMES NG_TICKS_PER_SECOND // for the last snapshots, and for smoothing

#define LONGEST_LAB_RUN 86400 // seconds

static ng_time lab_time(const ng_lab *lab)
{
    return ng_ticks_to_time(lab->frame);
}

static double lab_seconds(const ng_lab *lab)
{
    return ng_time_to_seconds(lab_time(lab));
}

static void lab_send_down(void *context, const void *address, size_t address_size, const void *bytes,
                          size_t size)
{
    const ng_lab *lab = context;
    uint32_t index = UINT32_MAX; // a test may have handed the server datagrams from addresses of its own
    if (address_size == sizeof(index))
        memcpy(&index, address, sizeof(index));
    if (index < lab->players.count)
        ng_link_send(&lab->players.items[index]->link, false, bytes, size, lab_time(lab));
}

static void lab_send_up(void *context, const void *bytes, size_t size)
{
    ng_lab_player *player = context;
    ng_link_send(&player->link, true, bytes, size, lab_time(player->lab));
}

static void lab_deliver(void *context, bool upwards, const uint8_t *bytes, size_t size)
{
    const ng_lab_player *player = context;
    const double now = lab_seconds(player->lab);
    if (upwards)
        ng_session_server_receive(player->lab->server, &player->index, sizeof(player->index), bytes, size,
                                  now);
    else
        ng_session_client_receive(player->client, bytes, size, now);
}

ng_result ng_lab_create(const ng_session_server_desc *desc, uint64_t seed, ng_lab **lab,
                        ng_session_error *error)
{
    if (desc == NULL || lab == NULL)
        return ng_session_report(error, ng_missing(desc == NULL ? "desc" : "lab"));
    ng_session_server_desc own = *desc;
    own.send = lab_send_down;
    ng_session_server *server = NULL;
    const ng_result result = ng_session_server_create(&own, &server, error);
    if (result != NG_OK)
        return result;
    *lab = ng_alloc(1, sizeof(**lab));
    **lab = (ng_lab){server, .seed = seed, .cause = ""};
    server->send_context = *lab;
    return NG_OK;
}

void ng_lab_destroy(ng_lab *lab)
{
    if (lab == NULL)
        return;
    NG_EACH (ng_lab_player *, player, lab->players) {
        ng_session_client_destroy((*player)->client);
        ng_link_free(&(*player)->link);
        ng_free(*player);
    }
    ng_free(lab->players.items);
    ng_session_server_destroy(lab->server);
    ng_free(lab);
}

ng_session_server *ng_lab_server(const ng_lab *lab)
{
    return lab != NULL ? lab->server : NULL;
}

static void run_lab_player(ng_lab *lab, ng_lab_player *player)
{
    ng_link_deliver(&player->link, lab_time(lab), lab_deliver, player);
    ng_session_client_update(player->client, lab_seconds(lab));
    const char *failure = ng_session_client_test_sync(player->client);
    lab->sync_failure = lab->sync_failure != NULL ? lab->sync_failure : failure;
    if (player->corrections != player->client->news.corrections)
        lab->cause = player->client->news.cause.text;
    player->corrections = player->client->news.corrections;
}

void ng_lab_run_frames(ng_lab *lab, int64_t count)
{
    lab->is_running = true;
    for (int64_t i = 0; i < count; i++) {
        lab->frame++;
        NG_EACH (ng_lab_player *, player, lab->players)
            run_lab_player(lab, *player);
        ng_session_server_update(lab->server, lab_seconds(lab));
    }
    lab->is_running = false;
}

ng_result ng_lab_enter(const ng_lab *lab, ng_session_error *error)
{
    return lab != NULL ? ng_session_check_idle(lab->is_running, error)
                       : ng_session_report(error, ng_missing("lab"));
}

static ng_result take_lab_link(const ng_lab_link *given, ng_link_faults *faults, ng_session_error *error)
{
    const ng_lab_link link = given != NULL ? *given : (ng_lab_link){0};
    ng_link_faults made = {
        link.rtt_ms, link.jitter_ms,       link.loss_percent,          link.duplicate_percent,
        link.burst,  link.corrupt_percent, .cap_kbits = link.cap_kbits};
    for (const ng_fault *fault = ng_faults; fault < ng_faults + NG_FAULT_COUNT; fault++)
        if (!(*ng_fault_value(&made, fault) >= 0 && *ng_fault_value(&made, fault) <= fault->most))
            return ng_session_fail(error, NG_ERROR_RANGE, "the link's %s must be from 0 to %u",
                                   ng_fault_name(fault), (unsigned)fault->most);
    if (!ng_is_zeroed(link.reserved, sizeof(link.reserved)))
        return ng_session_report(error, ng_out_of_range("link.reserved", NG_RULE_ZERO));
    *faults = made;
    return NG_OK;
}

ng_result ng_lab_join(ng_lab *lab, const ng_session_client_desc *desc, const ng_lab_link *link,
                      ng_session_client **client, ng_session_error *error)
{
    if (desc == NULL || client == NULL)
        return ng_session_report(error, ng_missing(desc == NULL ? "desc" : "client"));
    ng_session_client_desc own = *desc;
    own.send = lab_send_up;
    ng_link_faults faults;
    ng_session_client *made = NULL;
    ng_result result = ng_lab_enter(lab, error);
    result = result == NG_OK ? take_lab_link(link, &faults, error) : result;
    result = result == NG_OK ? ng_session_client_create(&own, lab_seconds(lab), &made, error) : result;
    if (result != NG_OK)
        return result;
    ng_lab_player *player = ng_alloc(1, sizeof(*player));
    *player = (ng_lab_player){lab, (uint32_t)lab->players.count, made,
                              .link = {faults, .random.seed = ng_hash(lab->seed, lab->players.count)}};
    made->send_context = player;
    NG_PUSH(lab->players, player);
    for (int i = 0; i < LONGEST_JOIN && made->state == NG_SESSION_JOINING; i++)
        ng_lab_run_frames(lab, 1);
    player->has_joined = made->state == NG_SESSION_PLAYING;
    if (!player->has_joined)
        return ng_session_fail(error, NG_ERROR_NOT_NOW, "%s",
                               made->state == NG_SESSION_CLOSED ? made->reason.text
                                                                : "it is still joining after ten minutes");
    *client = made;
    return NG_OK;
}

ng_lab_player *ng_lab_player_of(const ng_lab *lab, const ng_session_client *client)
{
    NG_EACH (ng_lab_player *const, player, lab->players)
        if ((*player)->client == client)
            return *player;
    return NULL;
}

ng_result ng_lab_set_link(ng_lab *lab, const ng_session_client *client, const ng_lab_link *link)
{
    if (lab == NULL || client == NULL)
        return NG_ERROR_MISSING;
    ng_lab_player *player = ng_lab_player_of(lab, client);
    return player != NULL ? take_lab_link(link, &player->link.faults, &player->client->error)
                          : NG_ERROR_NOT_FOUND;
}

ng_result ng_lab_run(ng_lab *lab, double seconds)
{
    const ng_result result = ng_lab_enter(lab, NULL);
    if (result != NG_OK || !(seconds >= 0 && seconds <= LONGEST_LAB_RUN))
        return result != NG_OK ? result : NG_ERROR_RANGE;
    ng_lab_run_frames(lab, (int64_t)ng_max(ng_nearest_whole(seconds * NG_TICKS_PER_SECOND), seconds > 0));
    return NG_OK;
}

static bool has_lost_session(const ng_lab_player *player)
{
    const ng_session_client *client = player->client;
    return player->has_joined && client->state == NG_SESSION_CLOSED &&
           (client->has_timed_out || client->is_broken);
}

static bool has_caught_up(const ng_lab *lab, const ng_session_client *client)
{
    return client->state != NG_SESSION_PLAYING ||
           ng_session_client_world(client)->hash == ng_session_server_hash(lab->server);
}

static bool is_lab_at_rest(const ng_lab *lab)
{
    NG_EACH (ng_lab_player *const, player, lab->players) {
        const ng_session_client *client = (*player)->client;
        if ((*player)->has_joined && client->state != NG_SESSION_CLOSED &&
            (client->state != NG_SESSION_PLAYING || !has_caught_up(lab, client) ||
             ng_client_session_statistics(client->session).unconfirmed > 0))
            return false;
    }
    return true;
}

ng_lab_report ng_lab_settle(ng_lab *lab)
{
    if (ng_lab_enter(lab, NULL) != NG_OK)
        return (ng_lab_report){.cause = ""};
    for (int i = 0, rested = 0; i < LONGEST_SETTLE && rested < REST_FRAMES; i++) {
        ng_lab_run_frames(lab, 1);
        rested = is_lab_at_rest(lab) ? rested + 1 : 0;
    }
    bool has_player = false;
    ng_lab_report report = {.agrees = true, .cause = lab->cause, .sync_failure = lab->sync_failure};
    NG_EACH (ng_lab_player *const, player, lab->players) {
        const ng_client_stats stats = ng_client_session_statistics((*player)->client->session);
        report.agrees = report.agrees && has_caught_up(lab, (*player)->client) && !has_lost_session(*player);
        has_player = has_player || (*player)->has_joined;
        report.corrections += stats.mispredictions;
        report.unprovoked += stats.unprovoked;
    }
    report.agrees = report.agrees && has_player;
    return report;
}
