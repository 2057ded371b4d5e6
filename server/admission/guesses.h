// Counts one address's password guesses, which are its wrong passwords and the exchanges
// that it has started and dropped.
#pragma once

#include "shared/base/time.h"

#include <stddef.h>

#define NG_MOST_GUESSES 5
#define NG_GUESS_SPAN (60 * NG_SECOND)

/// Enough for everyone behind one address to join at once. Further exchanges go uncounted, which is safe:
/// if these are dropped, the address is locked out already.
#define NG_MOST_UNFINISHED 32

/// An exchange that has had no proof yet.
typedef struct ng_unfinished_exchange {
    uint64_t client;    // as its offer names it
    ng_time dropped_at; // from when it counts as a guess, which may be yet to come
} ng_unfinished_exchange;

/// All zero is none.
typedef struct ng_guesses {
    uint64_t wrong_count;
    ng_time wrong_at[NG_MOST_GUESSES]; // a ring of the latest
    size_t unfinished_count;
    ng_unfinished_exchange unfinished[NG_MOST_UNFINISHED];
} ng_guesses;

/// Notes the start of an exchange and returns 0, or returns for how long the address is locked out. A client
/// that has dropped an exchange may start it again, and is not counted twice.
ng_time ng_guesses_start(ng_guesses *guesses, uint64_t client, ng_time now);

/// The exchange's connection has ended.
void ng_guesses_drop(ng_guesses *guesses, uint64_t client, ng_time now);

/// Notes the proof that ends an exchange and returns 0, or returns for how long the address is locked out.
ng_time ng_guesses_finish(ng_guesses *guesses, uint64_t client, bool is_right, ng_time now);

/// When the last wrong password came; INT64_MIN for never.
ng_time ng_guesses_last_wrong(const ng_guesses *guesses);
