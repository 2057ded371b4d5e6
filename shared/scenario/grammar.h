// Inside the parser: one line's words.
#pragma once

#include "shared/scenario/scenario.h"

/// Reads a line with no comment. For `map` and `player`, `*rest` is the file or the name. A failure's
/// message does not say where it is.
bool ng_grammar_read(ng_text line, ng_instruction *instruction, ng_text *rest, ng_error *error);
