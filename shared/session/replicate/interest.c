#include "shared/session/replicate/interest.h"

#include "shared/math/glm.h"

#include <float.h>

/// For at least so long after a command, a player counts as moving.
#define MOVING_TIME NG_SECOND

/// Who is near is worked out again so many snapshots after a change, or at once if someone goes this far in
/// one upload.
#define NEARBY_LIFE 8
#define JUMP 128.0F

/// On a slow link the nearest can fill every snapshot. After so many of those, one of the rest goes first.
#define MOST_MISSED_TURNS 3

typedef struct player_choice {
    ng_interest *interest;
    ng_client_interest *client_interest;
    ng_sent_players *sent;
    uint8_t *bytes;
    size_t size, room;
    bool is_full, is_urgent;
} player_choice;

void ng_interest_free(ng_interest *interest)
{
    ng_free(interest->encoded_players.items);
    ng_free(interest->locations.items);
}

void ng_client_interest_free(ng_client_interest *client_interest)
{
    ng_free(client_interest->known.items);
    ng_free(client_interest->sent);
}

void ng_interest_enter(ng_interest *interest, ng_client_interest *client_interest, uint32_t player)
{
    uint32_t slot = 0;
    while (slot < interest->encoded_players.count && interest->encoded_players.items[slot].player != 0)
        slot++;
    if (slot == interest->encoded_players.count) {
        NG_PUSH(interest->encoded_players, (ng_encoded_player){0});
        NG_PUSH(interest->locations, (ng_player_location){.is_moving = false});
    }
    interest->encoded_players.items[slot].player = player;
    *client_interest =
        (ng_client_interest){slot, .lacks_some = true, .major_moves = interest->major_moves - 1,
                             .sent = ng_alloc(NG_REMEMBERED_SNAPSHOTS, sizeof(ng_sent_players))};
}

void ng_interest_leave(ng_interest *interest, const ng_client_interest *client_interest)
{
    interest->encoded_players.items[client_interest->slot].player = 0;
    interest->locations.items[client_interest->slot].is_moving = false;
    interest->minor_moves++;
}

void ng_interest_encode(ng_interest *interest, const ng_client_interest *client_interest,
                        const ng_player_update *player_update, ng_player_change change, ng_time now)
{
    const bool has_moved = change == NG_PLAYER_MOVED;
    ng_encoded_player *encoded_player = &interest->encoded_players.items[client_interest->slot];
    ng_player_location *where = &interest->locations.items[client_interest->slot];
    const vec3s eye = ng_narrow(ng_point_vector(player_update->player_state.status.eye));
    const float moved = glms_vec3_distance2(eye, where->eye);
    interest->major_moves += has_moved && (!where->is_moving || moved > JUMP * JUMP);
    interest->minor_moves += moved > 0;
    *where = (ng_player_location){eye, where->is_moving || has_moved};
    encoded_player->moved_at = has_moved ? now : encoded_player->moved_at;
    encoded_player->size = (uint32_t)ng_player_update_write(*player_update, encoded_player->bytes);
    encoded_player->version = (ng_update_version)(encoded_player->version % UINT16_MAX + 1);
    encoded_player->ping_versions =
        change == NG_PLAYER_NEW_PING ? (uint16_t)(encoded_player->ping_versions + 1) : 0;
    interest->changes++;
}

static void notice_who_has_stopped(ng_interest *interest, ng_time now)
{
    if (now - interest->checked_at < MOVING_TIME)
        return;
    for (size_t slot = 0; slot < interest->encoded_players.count; slot++) {
        ng_player_location *where = &interest->locations.items[slot];
        if (where->is_moving && interest->encoded_players.items[slot].moved_at < interest->checked_at) {
            where->is_moving = false;
            interest->minor_moves++;
        }
    }
    interest->checked_at = now;
}

static void find_nearby(const ng_interest *interest, ng_client_interest *client_interest)
{
    const ng_player_location *all = interest->locations.items;
    float distances[NG_NEARBY];
    float farthest = FLT_MAX;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < interest->encoded_players.count; slot++) {
        const float distance = glms_vec3_distance2(all[slot].eye, all[client_interest->slot].eye);
        if (distance >= farthest || slot == client_interest->slot || !all[slot].is_moving)
            continue;
        count += count < NG_NEARBY;
        uint32_t place = count - 1;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            client_interest->nearby[place] = client_interest->nearby[place - 1];
        }
        distances[place] = distance;
        client_interest->nearby[place] = (uint16_t)slot;
        farthest = count == NG_NEARBY ? distances[NG_NEARBY - 1] : farthest;
    }
    client_interest->nearby_count = count;
    client_interest->nearby_age = 0;
    client_interest->major_moves = interest->major_moves;
    client_interest->minor_moves = interest->minor_moves;
}

/// Adds the player, if the client lacks their update and there is room. Returns whether it did.
static inline bool try_add(player_choice *c, uint32_t slot)
{
    ng_encoded_player *encoded_player = &c->interest->encoded_players.items[slot];
    if (encoded_player->version == c->client_interest->known.items[slot] ||
        encoded_player->chosen_for == c->interest->choices || encoded_player->player == 0)
        return false;
    c->is_full = c->size + encoded_player->size > c->room || c->sent->count == NG_MAX_SNAPSHOT_OTHERS;
    if (c->is_full)
        return false;
    memcpy(c->bytes + c->size, encoded_player->bytes,
           NG_LONGEST_PLAYER_UPDATE); // a fixed size takes a few instructions
    c->size += encoded_player->size;
    const ng_update_version known = c->client_interest->known.items[slot];
    c->is_urgent = c->is_urgent || encoded_player->ping_versions == 0 || known == 0 ||
                   (uint16_t)(encoded_player->version - known) > encoded_player->ping_versions;
    encoded_player->chosen_for = c->interest->choices;
    c->sent->items[c->sent->count].slot = (uint16_t)slot;
    c->sent->items[c->sent->count++].version = encoded_player->version;
    return true;
}

/// Adds the next that is wanted of `count` slots, which are those in `slots` or else all. Each call uses up
/// some of `*untried`, so that none is looked at twice.
static void choose_in_turn(player_choice *c, const uint16_t *slots, uint32_t count, uint32_t *turn,
                           uint32_t *untried)
{
    for (bool is_taken = false; !is_taken && !c->is_full && *untried > 0; --*untried) {
        *turn = *turn < count ? *turn : 0;
        is_taken = try_add(c, slots != NULL ? slots[*turn] : *turn);
        *turn += !c->is_full;
    }
}

static void fill_choice(player_choice *c)
{
    ng_client_interest *client_interest = c->client_interest;
    const uint32_t slots = (uint32_t)c->interest->encoded_players.count;
    const uint32_t first_turn = client_interest->general_turn;
    uint32_t untried_nearby = client_interest->nearby_count;
    uint32_t untried = slots;
    if (client_interest->missed_turns >= MOST_MISSED_TURNS)
        choose_in_turn(c, NULL, slots, &client_interest->general_turn, &untried);
    const uint32_t most = c->sent->count + NG_FULL_RATE_OTHERS;
    for (uint32_t i = 0; i < client_interest->nearby_count && c->sent->count < most && !c->is_full; i++)
        try_add(c, client_interest->nearby[i]);
    while (!c->is_full && untried > 0) {
        choose_in_turn(c, NULL, slots, &client_interest->general_turn, &untried);
        choose_in_turn(c, client_interest->nearby, client_interest->nearby_count,
                       &client_interest->nearby_turn, &untried_nearby);
    }
    const bool has_missed = c->is_full && client_interest->general_turn == first_turn;
    client_interest->missed_turns = has_missed ? client_interest->missed_turns + 1 : 0;
}

bool ng_client_interest_may_lack(const ng_client_interest *client_interest, const ng_interest *interest)
{
    return client_interest->lacks_some || client_interest->seen_changes != interest->changes;
}

ng_player_updates ng_interest_choose(ng_interest *interest, ng_client_interest *client_interest,
                                     uint32_t snapshot, uint8_t *bytes, size_t room, ng_time now)
{
    player_choice c = {interest, client_interest, &client_interest->sent[snapshot % NG_REMEMBERED_SNAPSHOTS],
                       .room = room};
    c.bytes = bytes;
    c.sent->snapshot = snapshot;
    c.sent->count = 0;
    client_interest->is_urgent = false;
    if (!ng_client_interest_may_lack(client_interest, interest))
        return (ng_player_updates){0};
    while (client_interest->known.count < interest->encoded_players.count)
        NG_PUSH(client_interest->known, 0);
    notice_who_has_stopped(interest, now);
    if (client_interest->major_moves != interest->major_moves ||
        (client_interest->minor_moves != interest->minor_moves &&
         ++client_interest->nearby_age >= NEARBY_LIFE))
        find_nearby(interest, client_interest);
    interest->encoded_players.items[client_interest->slot].chosen_for = ++interest->choices;
    fill_choice(&c);
    client_interest->seen_changes = interest->changes;
    client_interest->lacks_some = c.size > 0 || c.is_full;
    client_interest->is_urgent = c.is_urgent || (c.is_full && c.size > 0);
    return (ng_player_updates){(uint32_t)c.size, bytes};
}

void ng_client_interest_acknowledge(ng_client_interest *client_interest, uint32_t snapshot)
{
    const ng_sent_players *sent = &client_interest->sent[snapshot % NG_REMEMBERED_SNAPSHOTS];
    for (uint32_t i = 0; sent->snapshot == snapshot && i < sent->count; i++)
        client_interest->known.items[sent->items[i].slot] = sent->items[i].version;
}
