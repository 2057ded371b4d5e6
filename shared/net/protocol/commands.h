#pragma once

#include "shared/codec/stream.h"
#include "shared/sim/edit/action.h"

/// A run of a player's commands, each as its difference from those before it. A reader's texts point
/// into the stream's data. Of a large argument it has only the size; see large_arguments.h.
void ng_stream_commands(ng_stream *s, ng_command *commands, size_t *count, size_t most);

void ng_stream_id(ng_stream *s, ng_id *id);
