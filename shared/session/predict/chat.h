// What a client has been posted: the chat with its pings, and the list of checkpoints. The player's own lines
// show from the moment that they are made, after all those that the server has put in order.
#pragma once

#include "shared/net/channel/bucket.h"
#include "shared/sim/events/event.h"

/// At least this many of the newest lines are kept.
#define NG_KEPT_CHAT_LINES 10000

typedef struct ng_chat_line {
    ng_post_type type; // up to NG_POST_REFUSED
    uint32_t player, number;
    ng_name name;
    char *text;
    ng_point spot, eye;
    ng_time shown_at;
} ng_chat_line;

typedef NG_ARRAY(ng_chat_line) ng_chat_lines;

typedef struct ng_listed_checkpoint {
    ng_name name;
    int64_t time;
    uint32_t props;
} ng_listed_checkpoint;

/// All zero is a new one.
typedef struct ng_chat {
    ng_chat_lines lines;
    ng_chat_lines unconfirmed; // the player's own
    ng_bucket rate;
    uint64_t last_heard; // names the newest line or ping since the join, alike on every client; or 0
    bool has_posted;
    uint32_t refusals; // so far...
    ng_post_text last_refusal;

    NG_ARRAY(ng_listed_checkpoint) checkpoints; // oldest first
    bool has_asked_for_list, has_list, may_restore;
    uint32_t unanswered; // requests to make, restore or delete one
} ng_chat;

void ng_chat_free(ng_chat *chat);

/// For an action that posts, before it becomes the command of that number. If it is past a limit, a line says
/// which, and the result is false.
bool ng_chat_submit(ng_chat *chat, const ng_player *self, uint32_t number, const ng_action *action,
                    ng_time now);

/// Takes the posts among the server's events. `is_join`: they are the first of a session.
void ng_chat_take(ng_chat *chat, const ng_events *events, uint32_t self, bool is_join, ng_time now);

/// Of all the lines as they are shown, the unconfirmed ones included.
static inline size_t ng_chat_count(const ng_chat *chat)
{
    return chat->lines.count + chat->unconfirmed.count;
}

static inline const ng_chat_line *ng_chat_line_at(const ng_chat *chat, size_t index)
{
    return index < chat->lines.count ? &chat->lines.items[index]
                                     : &chat->unconfirmed.items[index - chat->lines.count];
}

/// NULL if there has been none.
const ng_chat_line *ng_chat_last_ping(const ng_chat *chat);
