// What the reliable stream holds: a welcome, the level, and then events for as long as the client stays.
#pragma once

#include "shared/codec/stream.h"
#include "shared/sim/events/event.h"

#define NG_DIGEST_SIZE 32
#define NG_WELCOME_SIZE (12 + NG_DIGEST_SIZE)

typedef struct ng_welcome {
    uint32_t player;
    uint32_t level_size; // of the bytes that follow
    uint32_t run;        // differs each time the server starts
    uint8_t level_digest[NG_DIGEST_SIZE];
} ng_welcome;

void ng_welcome_write(ng_welcome welcome, uint8_t bytes[NG_WELCOME_SIZE]);
ng_welcome ng_welcome_read(const uint8_t bytes[NG_WELCOME_SIZE]);

void ng_event_write(ng_event event, ng_bytes *reliable);

/// The same, as a listener whose context is the bytes.
void ng_event_append(void *bytes, const ng_event *event);

/// Adds the event at the front to `events`, and returns its size; 0 if it is cut short or invalid.
size_t ng_event_read(ng_events *events, const uint8_t *bytes, size_t size);

/// False unless the bytes are whole events.
bool ng_events_read(ng_events *events, const uint8_t *bytes, size_t size);

/// The events that would build the world from an empty one. The caller frees the items.
ng_bytes ng_world_write_events(const ng_world *world);
