#include "client/net/rejoin.h"

#include <stdio.h>

typedef struct losses {
    const char *items[3];
    size_t count;
} losses;

static void add_if(losses *list, bool is_lost, const char *what)
{
    if (is_lost)
        list->items[list->count++] = what;
}

static bool has_undo_steps(const ng_predictor *predictor)
{
    return ng_world_history(predictor->world, predictor->player).changes > 0;
}

static void list_losses(ng_buffer *text, const ng_predictor *old, const ng_predictor *fresh)
{
    const ng_player *self = ng_world_player(old->world, old->player);
    const size_t actions = ng_predictor_pending_actions(old);
    losses list = {0};
    add_if(&list, ng_is_holding(self), "your drag");
    add_if(&list, ng_world_widget(old->world, old->player) != NULL, "your selection");
    add_if(&list, has_undo_steps(old) && !has_undo_steps(fresh), "your undo history");
    for (size_t i = 0; i < list.count; i++)
        ng_buffer_print(text, "%s%s",
                        i == 0               ? " Discarded: "
                        : i + 1 < list.count ? ", "
                                             : " and ",
                        list.items[i]);
    ng_buffer_print(text, "%s",
                    list.count > 0 ? "."
                    : actions == 0 ? " Nothing of yours was under way."
                                   : "");
    if (actions > 0) // the server may have run them, and only its answer been lost
        ng_buffer_print(text, " %zu unconfirmed action%s may not have happened.", actions,
                        ng_plural(actions));
}

static size_t count_differing_props(const ng_world *old, const ng_world *fresh)
{
    size_t count = fresh->props.count;
    for (size_t i = 0; i < old->props.count; i++) {
        const ng_prop *was = ng_world_prop_at(old, i);
        const ng_prop *is = ng_world_prop(fresh, was->id);
        if (is == NULL)
            count++;
        else if (ng_prop_equal(was, is))
            count--;
    }
    return count;
}

ng_sentence ng_rejoin_describe(ng_rejoin_cause cause, const ng_predictor *old, const ng_predictor *fresh)
{
    static const char *const openings[] = {
        [NG_REJOIN_DROPPED] = "Rejoined after too long out of touch.",
        [NG_REJOIN_RESTARTED] = "Rejoined after the server restarted.",
        [NG_REJOIN_OTHER_MAP] = "Rejoined after the server restarted with another map.",
    };
    ng_buffer text = {0};
    ng_buffer_print(&text, "%s", openings[cause]);
    list_losses(&text, old, fresh);
    const size_t differing =
        cause != NG_REJOIN_OTHER_MAP ? count_differing_props(old->world, fresh->world) : 0;
    if (differing > 0)
        ng_buffer_print(&text, " %zu %s not as you last saw %s.", differing,
                        differing == 1 ? "prop is" : "props are", differing == 1 ? "it" : "them");
    ng_sentence sentence;
    snprintf(sentence.text, sizeof(sentence.text), "%s", text.items);
    free(text.items);
    return sentence;
}
