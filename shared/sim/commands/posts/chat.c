// `say TEXT` and `ping`. They leave the player's `outcome` alone, since there is nothing to mispredict.
#include "shared/sim/edit/action.h"

static void publish(const ng_step_context *context, ng_post post)
{
    const ng_player player = ng_step_player(context);
    post.number = player.status.last_command;
    post.name = player.name;
    post.eye = player.status.eye;
    ng_step_record(context, &(ng_event){NG_EVENT_POST, player.number, player.status.tick, .post = post});
}

static void say(const ng_step_context *context, const ng_action *action)
{
    const ng_text typed = ng_action_text(action, 0);
    const ng_post_text line = ng_post_text_from(typed);
    if (typed.length > 0 && typed.length <= NG_LONGEST_POST) // a client refuses any other, and says why
        publish(context, (ng_post){NG_POST_SAY, .text = ng_text_of(line.text)});
}

static void ping(const ng_step_context *context, const ng_action *action)
{
    publish(context, (ng_post){NG_POST_PING, .spot = action->destination});
}

const ng_action_ops ng_say_action = {
    .name = "say",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .parameters = {{"TEXT", 0, NG_LONGEST_POST + 1, true, .is_checked_by_step = true}},
    .runs_in_drag = true,
    .posts = true,
    .run = say,
};

const ng_action_ops ng_ping_action = {
    .name = "ping",
    .issuer = NG_ISSUER_ANY_PLAYER,
    .target = NG_TARGET_POINT,
    .runs_in_drag = true,
    .posts = true,
    .run = ping,
};
