// Interest management: which other players go into each client's snapshot.
//
// Each player's update is encoded once, when it changes. A snapshot has the nearest few that its client
// lacks, and the rest of its room goes by turns to those a little further off, and to everyone.
#pragma once

#include "shared/net/protocol/messages.h"

#define NG_NEARBY 24

/// An acknowledgement of an older snapshot than this counts for nothing.
#define NG_REMEMBERED_SNAPSHOTS 64

/// Small, since a server touches thousands in a tick. It wraps, but only after half an hour of moving, and a
/// client that listens hears of everyone every few seconds. 0 is none.
typedef uint16_t ng_update_version;

typedef struct ng_encoded_player {
    uint32_t player;           // 0 if the slot is free
    ng_update_version version; // goes on counting when the slot is used again
    uint16_t ping_versions;    // how many of the last versions changed only the ping
    uint32_t chosen_for;       // the value of `choices` when it last went into a snapshot
    uint32_t size;
    uint8_t bytes[NG_LONGEST_PLAYER_UPDATE];
    ng_time moved_at;
} ng_encoded_player;

/// Apart from the encoded players, since a search reads them all.
typedef struct ng_player_location {
    vec3s eye;
    bool is_moving;
} ng_player_location;

/// All zero is a new one.
typedef struct ng_interest {
    NG_ARRAY(ng_encoded_player) encoded_players;
    NG_ARRAY(ng_player_location) locations;
    ng_time checked_at;        // for who has stopped
    uint32_t changes, choices; // count the calls to encode and to choose
    uint32_t major_moves;      // counts each time that someone starts to move, or jumps
    uint32_t minor_moves;      // counts each time that someone stops, or moves at all
} ng_interest;

/// The player updates that went into one snapshot.
typedef struct ng_sent_players {
    uint32_t snapshot, count;
    struct {
        uint16_t slot;
        ng_update_version version;
    } items[NG_MAX_SNAPSHOT_OTHERS];
} ng_sent_players;

/// One client's side of it. All zero is one that has not entered.
typedef struct ng_client_interest {
    uint32_t slot; // of its own encoded player
    uint32_t seen_changes;
    NG_ARRAY(ng_update_version) known; // the version that it has acknowledged, for each slot
    bool lacks_some;
    bool is_urgent; // the last choice has more than new pings, which can wait for an idle snapshot
    uint32_t major_moves, minor_moves, nearby_age, nearby_count;
    uint16_t nearby[NG_NEARBY]; // of those who move, nearest first
    uint32_t nearby_turn, general_turn, missed_turns;
    ng_sent_players *sent; // a ring, by snapshot number
} ng_client_interest;

void ng_interest_free(ng_interest *interest);
void ng_client_interest_free(ng_client_interest *client_interest);

void ng_interest_enter(ng_interest *interest, ng_client_interest *client_interest, uint32_t player);
void ng_interest_leave(ng_interest *interest, const ng_client_interest *client_interest);

typedef enum ng_player_change {
    NG_PLAYER_MOVED,
    NG_PLAYER_CHANGED, // without moving
    NG_PLAYER_NEW_PING,
} ng_player_change;

/// The client's own player has changed.
void ng_interest_encode(ng_interest *interest, const ng_client_interest *client_interest,
                        const ng_player_update *player_update, ng_player_change change, ng_time now);

/// Copies the updates that the client lacks into `bytes`, as far as `room` allows but writing up to
/// NG_LONGEST_PLAYER_UPDATE past it, for the snapshot with this number.
ng_player_updates ng_interest_choose(ng_interest *interest, ng_client_interest *client_interest,
                                     uint32_t snapshot, uint8_t *bytes, size_t room, ng_time now);

void ng_client_interest_acknowledge(ng_client_interest *client_interest, uint32_t snapshot);

/// False once a choice has found nothing, until something changes.
bool ng_client_interest_may_lack(const ng_client_interest *client_interest, const ng_interest *interest);
