// What a world file holds, apart from its level, its checkpoints and its log of edits.
#pragma once

#include "shared/sim/events/history_part.h"
#include "shared/transport/keys.h"

/// Past this, whoever edited longest ago is forgotten, and gets a new number if they come back.
#define NG_MOST_MEMBERS 10000
#define NG_MOST_BANS 10000

/// The limit on changes in the undo histories of all who are away. Past it, whoever edited longest ago loses
/// theirs.
#define NG_MOST_ABSENT_CHANGES (8 * (size_t)NG_MAX_UNDO_CHANGES)

/// Someone who has edited the world.
typedef struct ng_member {
    uint32_t number, next_serial;
    ng_key token; // a hash of the one that the client sends
    ng_name name;
    uint64_t turn; // the number of their last edit, counting everyone's
} ng_member;

/// A ban on a token, an address, or both.
typedef struct ng_ban {
    ng_key token;
    uint32_t host; // an IPv4 address in network byte order; 0 for none
    ng_name name;
} ng_ban;

typedef NG_ARRAY(ng_ban) ng_bans;

typedef struct ng_counters {
    uint32_t host_serial;       // of the last prop that the map or the host made
    uint32_t highest_forgotten; // of the numbers of members who have been forgotten
    uint64_t last_turn;         // how many edits players have made
} ng_counters;

typedef struct ng_saved_history {
    uint32_t player;
    ng_step_numbers steps;
} ng_saved_history;

typedef struct ng_saved_change {
    uint32_t player, step;
    ng_change change;
    uint32_t editors[2];     // of the prop's last-editors record...
    ng_blob_id part_editors; // ...and so is this
} ng_saved_change;

typedef struct ng_saved_histories {
    NG_ARRAY(ng_saved_history) players;
    NG_ARRAY(ng_saved_change) changes; // those of a step are together, in order of id
} ng_saved_histories;

typedef struct ng_contents {
    ng_prop_list props;
    NG_ARRAY(ng_member) members;
    ng_bans bans;
    ng_counters counters;
    ng_saved_histories histories; // read only from a world that is to be served
    ng_blobs blobs;               // of the props and the histories
} ng_contents;

void ng_saved_histories_free(ng_saved_histories *histories);
void ng_bans_copy(ng_bans *to, const ng_bans *from);
uint64_t ng_bans_hash(const ng_bans *bans);

/// The hash that a world of these props has.
uint64_t ng_prop_list_hash(const ng_level *level, const ng_prop_list *props);

/// The contents of a world that nobody has edited.
ng_contents ng_contents_of_level(const ng_level *level);
void ng_contents_free(ng_contents *contents);

/// Copy a blob, or those of a prop, unless `blobs` has them. One that has the same hash but other bytes is
/// replaced, since it must have left the world for the new one to enter.
void ng_blobs_keep(ng_blobs *blobs, const ng_blobs *from, ng_blob_id id);
void ng_blobs_keep_prop(ng_blobs *blobs, const ng_blobs *from, const ng_prop *prop);

static inline void ng_blobs_keep_change(ng_blobs *blobs, const ng_blobs *from, const ng_change *change)
{
    ng_blobs_keep_prop(blobs, from, &change->before);
    ng_blobs_keep_prop(blobs, from, &change->after);
}
