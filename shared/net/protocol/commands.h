#pragma once

#include "shared/codec/stream.h"
#include "shared/sim/world/command.h"

/// A run of a player's commands, each as its difference from those before it.
void ng_stream_commands(ng_stream *s, ng_command *commands, size_t *count, size_t most);

void ng_stream_id(ng_stream *s, ng_id *id);

/// One of a player's. Recordings hold these too, so a change needs a reader for the old ones.
void ng_stream_action(ng_stream *s, ng_action *action);
