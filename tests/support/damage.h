// Runs a fuzz target on a valid input, and on seeded damage to it.
#pragma once

#include "tests/fuzz/targets.h"

/// Takes the bytes. The damage is in the last `span` of them. With NETGIZMO_CORPUS set to a folder, the valid
/// input is also written there.
void fuzz(fuzz_target *target, const char *name, ng_bytes valid, size_t span, int rounds);

/// The caller frees these two.
ng_bytes bytes_of(const char *text);
ng_bytes file_bytes(const char *path);

/// These two append to the input of a target that takes datagrams.
void add_datagram(ng_bytes *input, const uint8_t *bytes, size_t size);
void add_message(ng_bytes *input, ng_message *message);
