// The tokens by which a server knows its users again.
#pragma once

#include "shared/transport/keys.h"

/// A user's second window under one name is a second player, with a token of its own. Window 0 has the
/// user's.
ng_key ng_token_of_window(const ng_key *user, uint32_t window);

/// Whether they are tokens of one user's windows, so that a ban of either covers both.
bool ng_tokens_are_of_one_user(const ng_key *a, const ng_key *b);
