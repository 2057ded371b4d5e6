// Reads the entries of recordings of format 1, which the first release wrote.
#pragma once

#include "shared/record/format.h"

/// As ng_stream_entry() does.
void ng_read_entry_1(ng_stream *s, ng_entry_coder *coder, ng_entry *entry);
