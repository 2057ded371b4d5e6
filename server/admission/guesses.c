#include "server/admission/guesses.h"

/// By then a client has given its connection up, and is making another.
#define EXCHANGE_LIMIT (4 * NG_SECOND)

static ng_unfinished_exchange *find_unfinished(ng_guesses *guesses, uint64_t client)
{
    for (size_t i = 0; i < guesses->unfinished_count; i++)
        if (guesses->unfinished[i].client == client)
            return &guesses->unfinished[i];
    return NULL;
}

static void forget(ng_guesses *guesses, ng_unfinished_exchange *exchange)
{
    *exchange = guesses->unfinished[--guesses->unfinished_count];
}

/// Keeps the latest times, newest first.
static void insert_time(ng_time latest[NG_MOST_GUESSES], ng_time time)
{
    for (size_t i = 0; i < NG_MOST_GUESSES; i++) {
        const ng_time older = time > latest[i] ? latest[i] : time;
        latest[i] = time > latest[i] ? time : latest[i];
        time = older;
    }
}

/// How long until the address has a guess left.
static ng_time lockout(const ng_guesses *guesses, bool counts_dropped, ng_time now)
{
    ng_time latest[NG_MOST_GUESSES];
    for (size_t i = 0; i < NG_MOST_GUESSES; i++)
        latest[i] = now - NG_GUESS_SPAN;
    for (size_t i = 0; i < NG_MOST_GUESSES && i < guesses->wrong_count; i++)
        insert_time(latest, guesses->wrong_at[i]);
    for (size_t i = 0; counts_dropped && i < guesses->unfinished_count; i++)
        if (guesses->unfinished[i].dropped_at <= now)
            insert_time(latest, guesses->unfinished[i].dropped_at);
    return latest[NG_MOST_GUESSES - 1] + NG_GUESS_SPAN - now;
}

ng_time ng_guesses_start(ng_guesses *guesses, uint64_t client, ng_time now)
{
    for (size_t i = guesses->unfinished_count; i-- > 0;)
        if (now - guesses->unfinished[i].dropped_at >= NG_GUESS_SPAN)
            forget(guesses, &guesses->unfinished[i]);
    const bool is_new = find_unfinished(guesses, client) == NULL;
    const ng_time wait = lockout(guesses, is_new, now);
    if (wait == 0 && is_new && guesses->unfinished_count < NG_MOST_UNFINISHED)
        guesses->unfinished[guesses->unfinished_count++] =
            (ng_unfinished_exchange){client, now + EXCHANGE_LIMIT};
    return wait;
}

void ng_guesses_drop(ng_guesses *guesses, uint64_t client, ng_time now)
{
    ng_unfinished_exchange *exchange = find_unfinished(guesses, client);
    if (exchange != NULL && exchange->dropped_at > now)
        exchange->dropped_at = now;
}

ng_time ng_guesses_finish(ng_guesses *guesses, uint64_t client, bool is_right, ng_time now)
{
    // Checked again, since many exchanges can start before any of them has proved wrong.
    const ng_time wait = lockout(guesses, false, now);
    ng_unfinished_exchange *exchange = find_unfinished(guesses, client);
    if (exchange != NULL)
        forget(guesses, exchange);
    if (wait == 0 && !is_right)
        guesses->wrong_at[guesses->wrong_count++ % NG_MOST_GUESSES] = now;
    return wait;
}

ng_time ng_guesses_last_wrong(const ng_guesses *guesses)
{
    return guesses->wrong_count > 0 ? guesses->wrong_at[(guesses->wrong_count - 1) % NG_MOST_GUESSES]
                                    : INT64_MIN;
}
