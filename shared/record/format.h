// Inside recordings: the file's blocks, and the entry that each command makes.
// docs/lag-lab.md describes the format.
#pragma once

#include "shared/net/protocol/reliable_messages.h"
#include "shared/sim/events/commit.h"
#include "shared/sim/world/player_state.h"
#include "shared/sim/world/rules.h"

/// Leaves `props` pointing into `room`, which takes NG_MAX_SELECTION. Holders are not sent. Recordings
/// hold these too, so a change needs a reader for the old ones.
void ng_stream_props(ng_stream *s, ng_props *props, ng_prop *room);

/// Follows that with the props' batches, which recordings of format 1 lack.
void ng_stream_batches(ng_stream *s, ng_prop *room, size_t count);

/// The most bytes that one change of a history takes.
#define NG_LONGEST_SIGNED_CHANGE 192

/// A reader is left pointing into `room`, which a writer does not use. Recordings hold these too.
void ng_stream_history_part(ng_stream *s, ng_history_part *part, ng_signed_changes *room);

#define NG_RECORDING_MAGIC "netgizmo recording\n"
#define NG_RECORDING_MAGIC_SIZE (sizeof(NG_RECORDING_MAGIC) - 1)
#define NG_RECORDING_VERSION 2

// In bytes.
#define NG_BLOCK_HEAD 5
#define NG_BLOCK_TAIL 8
#define NG_LONGEST_ENTRY (2048 + NG_MAX_SELECTION * NG_LONGEST_SIGNED_CHANGE)

typedef enum ng_block_type {
    NG_BLOCK_RULES = 'V', // since version 2
    NG_BLOCK_LEVEL = 'L',
    NG_BLOCK_FIELDS = 'F',
    NG_BLOCK_COMMANDS = 'C',
    NG_BLOCK_RESTART = 'R',
    NG_BLOCK_END = 'E',
} ng_block_type;

/// A command, and what came of it.
typedef struct ng_entry {
    uint32_t player, elapsed_ms;
    ng_command command;
    ng_name name;                 // a JOIN points here
    ng_history_part history;      // and a HISTORY here
    ng_prop spawned;              // and a SPAWN here
    ng_player_state player_state; // unless the player is the host, or has left
    ng_props props;               // that changed, as they became
} ng_entry;

/// Entries are coded as differences, so it must see them all.
typedef struct ng_entry_coder {
    uint32_t version;                  // of the file's format
    NG_ARRAY(const ng_field *) fields; // that the file has, so that a later release can add more
    ng_table player_states;
    ng_signed_changes history_room;
    ng_prop room[NG_MAX_SELECTION];
} ng_entry_coder;

ng_entry_coder *ng_entry_coder_create(void);
void ng_entry_coder_destroy(ng_entry_coder *coder);

/// A reader starts from a zeroed entry, whose lists last until the next.
void ng_stream_entry(ng_stream *s, ng_entry_coder *coder, ng_entry *entry);

static inline bool ng_entry_has_player_state(const ng_entry *entry)
{
    return entry->player != 0 && entry->command.action.type != NG_ACTION_LEAVE;
}

/// Each depends on the last, so that no block can go missing or change places.
uint64_t ng_block_checksum(uint64_t last, uint32_t type, const uint8_t *payload, size_t size);
