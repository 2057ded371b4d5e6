// A command's large argument does not fit its upload. The client sends all such arguments, in the order of
// their commands, on a reliable stream of their own. Each is its packed size and then its bytes, which are
// compressed if that size is less than the one in the command.
#pragma once

#include "shared/base/memory.h"
#include "shared/sim/edit/action.h"

#define NG_ARGUMENT_HEAD 4
#define NG_LARGEST_PACKED_ARGUMENT (NG_ARGUMENT_HEAD + NG_LARGEST_ARGUMENT)

/// Returns the size of what it wrote; 0 if that would be more than `room`.
typedef size_t ng_compressor(ng_text plain, uint8_t *out, size_t room);

/// False unless `packed` holds exactly `size` bytes.
typedef bool ng_expander(ng_text packed, uint8_t *out, size_t size);

/// Appends an argument, which is not empty. `compress` may be NULL.
void ng_large_argument_write(ng_bytes *stream, ng_text argument, ng_compressor *compress);

typedef enum ng_argument_state {
    NG_ARGUMENT_AWAITED,
    NG_ARGUMENT_WHOLE,
    NG_ARGUMENT_MALFORMED,
} ng_argument_state;

/// Looks at the start of `stream` for an argument of `size` bytes. If it is whole, `packed` is what follows
/// its head.
ng_argument_state ng_large_argument_find(ng_text stream, size_t size, ng_text *packed);

/// The argument's `size` bytes, which the caller frees; NULL if it is malformed. `expand` may be NULL.
char *ng_large_argument_unpack(ng_text packed, size_t size, ng_expander *expand);
