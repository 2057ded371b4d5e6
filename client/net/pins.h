// Servers' keys, pinned at first use: a text file with a line of "HOST:PORT KEY" for each.
#pragma once

#include "shared/base/error.h"
#include "shared/transport/keys.h"

typedef struct ng_pin {
    uint32_t line; // 0 if there is none
    ng_text whole_line;
    ng_key key;
} ng_pin;

/// False if the address's line is damaged. `path` is for that message.
bool ng_pins_find(const char *text, const char *path, const char *address, ng_pin *pin, ng_error *error);

/// Pins `key` if the address is new, or if it `replaces` the pinned one; otherwise fails if they differ.
/// A file that cannot be written is a warning on standard error.
bool ng_pins_check(const char *path, const char *address, const ng_key *key, bool replaces, ng_error *error);
