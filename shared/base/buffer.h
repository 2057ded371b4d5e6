// Text that is built piece by piece.
#pragma once

#include "shared/base/error.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

/// All zero is empty. Once anything has been added, a terminator follows the last character.
typedef NG_ARRAY(char) ng_buffer;

void ng_buffer_add(ng_buffer *buffer, ng_text text);

/// Not for fractions, which it would write as the locale does.
void ng_buffer_print(ng_buffer *buffer, const char *format, ...) NG_PRINTF(2);

/// With a space between them, at most `decimals` after each point, and no exponent or minus zero.
void ng_buffer_add_numbers(ng_buffer *buffer, const double *numbers, size_t count, int decimals);

static inline ng_text ng_buffer_text(const ng_buffer *buffer)
{
    return (ng_text){buffer->items != NULL ? buffer->items : "", buffer->count};
}
