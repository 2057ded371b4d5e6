// Inside the parser: one line's words.
#pragma once

#include "shared/scenario/instruction.h"

/// Reads a line with no comment. For a verb that takes the rest of the line, such as `map`, that is `*rest`.
/// A failure's message does not say where it is.
bool ng_grammar_read(ng_text line, ng_instruction *instruction, ng_text *rest, ng_error *error);
