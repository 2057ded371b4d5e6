#include "shared/session/predict/chat.h"

#include "shared/sim/edit/action.h"

#include <stdio.h>

/// Old lines are dropped this many at a time.
#define SPARE_LINES 1000

/// More than any server has.
#define MOST_LISTED 1000

static void drop_lines(ng_chat_lines *lines, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ng_free(lines->items[i].text);
    NG_DROP_FRONT(*lines, count);
}

void ng_chat_free(ng_chat *chat)
{
    drop_lines(&chat->lines, chat->lines.count);
    drop_lines(&chat->unconfirmed, chat->unconfirmed.count);
    ng_free(chat->lines.items);
    ng_free(chat->unconfirmed.items);
    ng_free(chat->checkpoints.items);
}

static void add_line(ng_chat_lines *lines, uint32_t player, const ng_post *post, ng_time shown_at)
{
    if (lines->count == NG_KEPT_CHAT_LINES + SPARE_LINES)
        drop_lines(lines, SPARE_LINES);
    char *text = ng_text_copy(post->text.length > 0 ? post->text : ng_text_of(""));
    NG_PUSH(*lines, (ng_chat_line){post->type, player, post->number, post->name, text, post->spot, post->eye,
                                   shown_at});
}

static NG_LARGE_FRAME void add_refusal(ng_chat *chat, uint32_t self, ng_text why, ng_time now)
{
    add_line(&chat->lines, self, &(ng_post){NG_POST_REFUSED, .text = why}, now);
    chat->refusals++;
    chat->last_refusal = ng_post_text_from(why);
}

static bool is_within_limits(ng_chat *chat, uint32_t self, ng_text said, ng_time now)
{
    char why[128];
    if (said.length > NG_LONGEST_POST)
        snprintf(why, sizeof(why), "Not sent: that is too long. A line of chat has at most %d bytes",
                 NG_LONGEST_POST);
    else if (!ng_bucket_take(&chat->rate, (ng_rate){NG_POSTS_PER_SECOND, NG_POST_BURST}, now))
        snprintf(why, sizeof(why), "Not sent: that is too fast. After %d in a row, you can send %d a second",
                 NG_POST_BURST, NG_POSTS_PER_SECOND);
    else
        return true;
    add_refusal(chat, self, ng_text_of(why), now);
    return false;
}

NG_LARGE_FRAME bool ng_chat_submit(ng_chat *chat, const ng_player *self, uint32_t number,
                                   const ng_action *action, ng_time now)
{
    if (action->type == NG_ACTION_LIST_CHECKPOINTS) {
        chat->has_asked_for_list = true;
        return true;
    }
    const bool says = action->type == NG_ACTION_SAY;
    const ng_text typed = says ? ng_action_text(action, 0) : ng_text_of("");
    if ((says && typed.length == 0) || !is_within_limits(chat, self->number, typed, now))
        return false;
    chat->has_posted = true;
    if (!says && action->type != NG_ACTION_PING) {
        chat->unanswered++;
        return true;
    }
    const ng_post_text line = ng_post_text_from(typed);
    const ng_post post = {says ? NG_POST_SAY : NG_POST_PING,
                          number,
                          self->name,
                          ng_text_of(line.text),
                          action->destination,
                          .eye = self->status.eye};
    add_line(&chat->unconfirmed, self->number, &post, now);
    return true;
}

/// The player's own keeps the time at which it first showed, so that a ping does not start again.
static void hear(ng_chat *chat, const ng_event *event, uint32_t self, ng_time now)
{
    const bool is_awaited = event->player == self && chat->unconfirmed.count > 0 &&
                            chat->unconfirmed.items[0].number == event->post.number;
    add_line(&chat->lines, event->player, &event->post,
             is_awaited ? chat->unconfirmed.items[0].shown_at : now);
    drop_lines(&chat->unconfirmed, is_awaited);
    chat->last_heard = (uint64_t)event->player << 32 | event->post.number;
}

static void take_post(ng_chat *chat, const ng_event *event, uint32_t self, ng_time now)
{
    const ng_post *post = &event->post;
    const bool is_own = event->player == self;
    const bool is_answer = post->type == NG_POST_DONE || post->type == NG_POST_REFUSED;
    chat->unanswered -= is_own && is_answer && chat->unanswered > 0;
    if (post->type == NG_POST_SAY || post->type == NG_POST_PING) {
        hear(chat, event, self, now);
    } else if (post->type == NG_POST_DONE) {
        add_line(&chat->lines, event->player, post, now);
    } else if (post->type == NG_POST_REFUSED && is_own) {
        add_refusal(chat, self, post->text, now);
    } else if (post->type == NG_POST_RIGHTS && is_own) {
        chat->may_restore = post->number != 0;
    } else if (post->type == NG_POST_LIST) {
        chat->checkpoints.count = 0;
        chat->has_list = true;
    } else if (post->type == NG_POST_CHECKPOINT && chat->checkpoints.count < MOST_LISTED) {
        NG_PUSH(chat->checkpoints, (ng_listed_checkpoint){post->name, post->time, post->number});
    }
}

/// The server may have forgotten what was under way, so each such line is given back to the player.
static NG_LARGE_FRAME void start_session(ng_chat *chat, uint32_t self, ng_time now)
{
    NG_EACH (const ng_chat_line, line, chat->unconfirmed) {
        char why[NG_LONGEST_POST + 64];
        snprintf(why, sizeof(why), "This may not have been sent before the link was lost: %s", line->text);
        if (line->type == NG_POST_SAY)
            add_refusal(chat, self, ng_text_of(why), now);
    }
    drop_lines(&chat->unconfirmed, chat->unconfirmed.count);
    chat->last_heard = chat->unanswered = 0;
    chat->checkpoints.count = 0;
    chat->has_asked_for_list = chat->has_list = chat->may_restore = false;
}

void ng_chat_take(ng_chat *chat, const ng_events *events, uint32_t self, bool is_join, ng_time now)
{
    // A join's stream may have some of the log from before it.
    size_t first = 0;
    for (size_t i = 0; is_join && i < events->count; i++)
        first = events->items[i].type == NG_EVENT_JOIN && events->items[i].player == self ? i : first;
    if (is_join)
        start_session(chat, self, now);
    for (size_t i = first; i < events->count; i++)
        if (events->items[i].type == NG_EVENT_POST)
            take_post(chat, &events->items[i], self, now);
}

const ng_chat_line *ng_chat_last_ping(const ng_chat *chat)
{
    for (size_t i = ng_chat_count(chat); i-- > 0;)
        if (ng_chat_line_at(chat, i)->type == NG_POST_PING)
            return ng_chat_line_at(chat, i);
    return NULL;
}
