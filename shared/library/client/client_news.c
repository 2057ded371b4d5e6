// Predictions come and go, so objects and players are not followed change by change. When the host has read
// every event, the world is compared with what it was last told.
#include "shared/library/client/client_news.h"

#include "shared/session/predict/notices.h"

ng_client_news ng_client_news_make(void)
{
    return (ng_client_news){.players = NG_TABLE_OF(ng_name), .objects = NG_TABLE_OF(ng_prop)};
}

void ng_client_news_free(ng_client_news *news)
{
    ng_event_queue_free(&news->events);
    ng_table_free(&news->players);
    ng_table_free(&news->objects);
}

void ng_client_news_note(ng_session_client *client)
{
    ng_client_news *news = &client->news;
    const ng_world *world = ng_session_client_world(client);
    if (world == NULL)
        return;
    const ng_player *self = ng_client_session_self(client->session);
    const ng_client_stats stats = ng_client_session_statistics(client->session);
    ng_sentence refusal;
    if (ng_counter_after(self->status.vetoes, news->vetoes))
        ng_event_queue_push(&news->events, (ng_session_event){NG_EDIT_VETOED, self->number, self->status.veto,
                                                              ng_id_key(self->status.vetoed),
                                                              .text = "That is not allowed"});
    if (ng_notice_take(world, self, &news->notice, &refusal))
        ng_event_queue_push(&news->events,
                            (ng_session_event){NG_EDIT_REFUSED, self->number, .text = refusal.text});
    if (stats.mispredictions != news->corrections) {
        ng_session_fail(&news->cause, NG_OK, "the server differed on %s (%s)",
                        ng_misprediction_subject(stats.last_misprediction), stats.last_misprediction);
        ng_event_queue_push(&news->events,
                            (ng_session_event){NG_EDIT_CORRECTED, self->number, .text = news->cause.text});
    }
    news->vetoes = self->status.vetoes;
    news->corrections = stats.mispredictions;
}

static void compare_players(ng_client_news *news, const ng_world *world)
{
    for (size_t i = news->players.count; i-- > 0;) {
        const uint32_t number = (uint32_t)news->players.keys[i];
        if (ng_world_player(world, number) != NULL)
            continue;
        const ng_name *name = ng_table_at(&news->players, i);
        ng_event_queue_push(&news->events, (ng_session_event){NG_PLAYER_LEFT, number, .text = name->text});
        ng_table_remove(&news->players, number);
    }
    for (size_t i = 0; i < world->players.count; i++) {
        const ng_player *player = ng_world_player_at(world, i);
        if (ng_table_find(&news->players, player->number) != NULL)
            continue;
        ng_event_queue_push(&news->events,
                            (ng_session_event){NG_PLAYER_JOINED, player->number, .text = player->name.text});
        *(ng_name *)ng_table_put(&news->players, player->number) = player->name;
    }
}

/// Half, so that what comes while the host reads these pushes none of them out.
static bool has_room_for_news(const ng_client_news *news)
{
    return ng_event_queue_unread(&news->events) < NG_MOST_UNREAD_EVENTS / 2;
}

/// What there is no room for is left for the next time.
static void compare_objects(ng_client_news *news, const ng_world *world)
{
    for (size_t i = news->objects.count; i-- > 0 && has_room_for_news(news);) {
        const uint64_t key = news->objects.keys[i];
        if (ng_world_prop(world, ng_id_from_key(key)) != NULL)
            continue;
        ng_event_queue_push(&news->events, (ng_session_event){NG_OBJECT_REMOVED, .object = key});
        news->hash -= ng_prop_hash(world->level, ng_table_at(&news->objects, i));
        ng_table_remove(&news->objects, key);
    }
    for (size_t i = 0; i < world->props.count && has_room_for_news(news); i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        const ng_prop *told = ng_table_find(&news->objects, ng_id_key(prop->id));
        if (told != NULL && ng_prop_equal(told, prop))
            continue;
        ng_event_queue_push(&news->events,
                            (ng_session_event){told != NULL ? NG_OBJECT_CHANGED : NG_OBJECT_ADDED,
                                               .object = ng_id_key(prop->id)});
        news->hash +=
            ng_prop_hash(world->level, prop) - (told != NULL ? ng_prop_hash(world->level, told) : 0);
        *(ng_prop *)ng_table_put(&news->objects, ng_id_key(prop->id)) = *prop;
    }
}

bool ng_session_client_next_event(ng_session_client *client, ng_session_event *event)
{
    if (client == NULL || event == NULL)
        return false;
    ng_client_news *news = &client->news;
    const ng_world *world = client->is_busy ? NULL : ng_session_client_world(client);
    if (world != NULL && ng_event_queue_unread(&news->events) == 0) {
        compare_players(news, world);
        if (news->hash != world->hash)
            compare_objects(news, world);
    }
    return ng_event_queue_take(&news->events, event);
}
