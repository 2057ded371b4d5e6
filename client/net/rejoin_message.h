// What a player is told after the server has lost their session, and they have joined afresh.
#pragma once

#include "shared/base/sentence.h"
#include "shared/session/predict/rejoin.h"

ng_sentence ng_rejoin_message(const ng_rejoin *rejoin);
