// Text as editors save it.
#pragma once

#include "shared/base/buffer.h"

typedef enum ng_encoding {
    NG_BYTES, // UTF-8, or any other that agrees with ASCII
    NG_UTF16_LITTLE,
    NG_UTF16_BIG,
} ng_encoding;

/// Going by the byte-order mark.
ng_encoding ng_encoding_of(ng_text bytes);

/// Appends UTF-8 as UTF-16. The mark is a character like any other. False if the text is damaged.
bool ng_encode(ng_text text, ng_encoding to, ng_buffer *bytes);

/// Points `*text` at `bytes`, which must be terminated, or if they are UTF-16 at `*room`, which the
/// caller frees. Refuses a binary file; `path` is for that message.
bool ng_text_from_file(const char *path, ng_text bytes, ng_buffer *room, ng_text *text, ng_error *error);

/// Without a byte-order mark at its start, or old editors' padding at its end.
ng_text ng_text_body(ng_text text);

/// Whether a line ends at this character, be it with LF, CR LF or CR.
static inline bool ng_ends_line(const char *at)
{
    return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}
