// A session client's events.
#pragma once

#include "shared/library/client/client_state.h"

ng_client_news ng_client_news_make(void);
void ng_client_news_free(ng_client_news *news);

/// Queues any refusal, veto or correction. The player has only its last, so call it after every command.
void ng_client_news_note(ng_session_client *client);
