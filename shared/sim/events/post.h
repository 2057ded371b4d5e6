// A post is what an event says when it changes nothing in the world: a line of chat, a ping, or the server's
// answer about checkpoints. Posts are in the log, so everyone gets each once, and in one order.
#pragma once

#include "shared/base/text.h"
#include "shared/math/quant.h"

/// In bytes.
#define NG_LONGEST_POST 1000

/// A player may post this many at once, and then this many a second.
#define NG_POST_BURST 100
#define NG_POSTS_PER_SECOND 2

/// The event's player is who said, pinged or asked, and may have left since.
typedef enum ng_post_type {
    NG_POST_SAY,
    NG_POST_PING,
    // A request to make, restore or delete a checkpoint is answered by one of these two.
    NG_POST_DONE,
    NG_POST_REFUSED, // is shown only to its player
    // These answer a request for the list.
    NG_POST_RIGHTS,     // `number` is 1 if its player may restore and delete
    NG_POST_LIST,       // starts the list afresh
    NG_POST_CHECKPOINT, // one of the list, oldest first; `number` is its props
    NG_POST_TYPE_COUNT,
} ng_post_type;

typedef struct ng_post {
    ng_post_type type;
    uint32_t number;    // of the command that said or pinged
    ng_name name;       // of the player, or of the checkpoint
    ng_text text;       // printable
    ng_point spot, eye; // of a ping, and of its player then
    int64_t time;       // of a checkpoint, in seconds since 1970
} ng_post;

/// A line as it is posted: each blank is a space, and each other character that cannot be printed is '?'.
typedef struct ng_post_text {
    char text[NG_LONGEST_POST + 1];
} ng_post_text;

ng_post_text ng_post_text_from(ng_text typed);
