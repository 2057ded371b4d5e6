#include "client/predict/notices.h"

#include "shared/base/time.h"

#include <stdio.h>

static ng_sentence describe(const ng_world *world, ng_notice notice)
{
    static const char *const fixed[NG_REFUSAL_COUNT] = {
        [NG_REFUSED_NOTHING] = "",
        [NG_REFUSED_HELD] = "Someone else was holding that",
        [NG_REFUSED_CHANGED] = "Someone changed that just before your click, so the click did nothing",
        [NG_REFUSED_NO_PLACE] = "Not placed",
        [NG_REFUSED_EVICTED] = "Your link went quiet, so someone else took what you were holding",
        [NG_REFUSED_WORLD_FULL] = "Not placed: the world holds as many props as it can",
    };
    ng_sentence sentence;
    const ng_player *holder = ng_world_player(world, notice.detail);
    if (notice.reason == NG_REFUSED_HELD && holder != NULL)
        snprintf(sentence.text, sizeof(sentence.text), "%s is holding that", holder->name.text);
    else if (notice.reason == NG_REFUSED_NO_PLACE && notice.detail < NG_VERDICT_COUNT)
        snprintf(sentence.text, sizeof(sentence.text), "Not placed: %s", ng_verdict_text(notice.detail));
    else
        snprintf(sentence.text, sizeof(sentence.text), "%s", fixed[notice.reason]);
    return sentence;
}

bool ng_notice_take(const ng_world *world, const ng_player *player, ng_notice *seen, ng_sentence *sentence)
{
    const ng_notice notice = player->status.notice;
    // The count goes back where a refusal was predicted and the server allowed the action after all.
    const bool is_news =
        ng_counter_after(notice.count, seen->count) ||
        (notice.count == seen->count && (notice.reason != seen->reason || notice.detail != seen->detail));
    *seen = notice;
    if (is_news)
        *sentence = describe(world, notice);
    return is_news;
}
