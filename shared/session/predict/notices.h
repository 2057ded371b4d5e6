// Words for why an action did nothing, or was corrected.
#pragma once

#include "shared/base/sentence.h"
#include "shared/sim/world/world.h"

/// If `player` has a notice that is newer than `*seen`, puts it in words and returns true.
bool ng_notice_take(const ng_world *world, const ng_player *player, ng_notice *seen, ng_sentence *sentence);

/// What the server disagreed about, in words, given a misprediction's field.
const char *ng_misprediction_subject(const char *field);
