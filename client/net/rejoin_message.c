#include "client/net/rejoin_message.h"

#include "shared/base/buffer.h"

#include <stdio.h>

static void list_losses(ng_buffer *text, const ng_rejoin *rejoin)
{
    const char *losses[3];
    size_t count = 0;
    if (rejoin->lost_drag)
        losses[count++] = "your drag";
    if (rejoin->lost_selection)
        losses[count++] = "your selection";
    if (rejoin->lost_undo_history)
        losses[count++] = "your undo history";
    for (size_t i = 0; i < count; i++) {
        const char *separator = i + 1 < count ? ", " : " and ";
        ng_buffer_print(text, "%s%s", i == 0 ? " Discarded: " : separator, losses[i]);
    }
    if (count > 0)
        ng_buffer_print(text, ".");
    else if (rejoin->unconfirmed_actions == 0)
        ng_buffer_print(text, " Nothing of yours was under way.");
}

ng_sentence ng_rejoin_message(const ng_rejoin *rejoin)
{
    static const char *const openings[] = {
        [NG_REJOIN_DROPPED] = "Rejoined after too long out of touch.",
        [NG_REJOIN_RESTARTED] = "Rejoined after the server restarted.",
        [NG_REJOIN_OTHER_MAP] = "Rejoined after the server restarted with another map.",
    };
    const size_t actions = rejoin->unconfirmed_actions;
    const size_t differing = rejoin->differing_props;
    ng_buffer text = {0};
    ng_buffer_print(&text, "%s", openings[rejoin->cause]);
    list_losses(&text, rejoin);
    if (actions > 0)
        ng_buffer_print(&text, " %zu unconfirmed action%s may not have happened.", actions,
                        ng_plural(actions));
    if (differing > 0)
        ng_buffer_print(&text, " %zu %s not as you last saw %s.", differing,
                        differing == 1 ? "prop is" : "props are", differing == 1 ? "it" : "them");
    ng_sentence sentence;
    snprintf(sentence.text, sizeof(sentence.text), "%s", text.items);
    free(text.items);
    return sentence;
}
