// Inside recordings: the file's blocks, and the entry that each command makes. docs/lag-lab.md describes the
// format.
//
// Fields and commands are stored by name, and no width depends on a limit or on the size of an enum. A
// release can therefore add either without a new version of the format.
#pragma once

#include "shared/codec/stream.h"
#include "shared/sim/events/event.h"
#include "shared/sim/events/resumed_player.h"
#include "shared/sim/world/rules.h"

#define NG_RECORDING_MAGIC "netgizmo recording\n"
#define NG_RECORDING_MAGIC_SIZE (sizeof(NG_RECORDING_MAGIC) - 1)
#define NG_RECORDING_VERSION 2

// In bytes. A 32-bit number takes at most five. An entry's blobs and large argument come on top.
#define NG_BLOCK_HEAD 5
#define NG_BLOCK_TAIL 8
#define NG_LONGEST_ENTRY (4096 + sizeof(ng_history_change) / 4 * 5 * NG_MAX_EDIT)

typedef enum ng_block_type {
    NG_BLOCK_RULES = 'V', // since version 2
    NG_BLOCK_LEVEL = 'L', // each after the first is a reload, which starts an empty world
    NG_BLOCK_FIELDS = 'F',
    NG_BLOCK_PROP_FIELDS = 'P', // since version 2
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
    ng_resumed_player resumed;    // and a RESUME here
    ng_player_state player_state; // unless the player is the host, or has left
    ng_props props;               // that changed, as they became
    ng_pack pack;                 // the blobs of those or of the history that no prop had before
} ng_entry;

/// Entries are coded as differences, so it must see them all.
typedef struct ng_entry_coder {
    NG_ARRAY(const ng_field *) fields; // of a player, that the file has
    NG_ARRAY(const ng_prop_field *) prop_fields;
    NG_ARRAY(ng_action_type) actions; // that the file has named so far
    ng_name unknown_action;           // why a reader failed, unless the file is damaged
    ng_table player_states;
    ng_history_changes history_buffer;
    ng_prop buffer[2 * NG_MAX_EDIT]; // in the middle of a restore, one tree may hang from another
    ng_id selection[NG_MAX_SELECTION];
} ng_entry_coder;

ng_entry_coder *ng_entry_coder_create(void);
void ng_entry_coder_destroy(ng_entry_coder *coder);

/// A reader starts from a zeroed entry, whose lists last until the next.
void ng_stream_entry(ng_stream *s, ng_entry_coder *coder, ng_entry *entry);

static inline bool ng_entry_has_player_state(const ng_entry *entry)
{
    return entry->player != 0 && entry->command.action.type != NG_ACTION_LEAVE;
}

/// These pieces of an entry are the same in format 1, so they never change.
void ng_stream_entry_input(ng_stream *s, ng_entry_coder *coder, ng_entry *entry);
void ng_stream_entry_player_state(ng_stream *s, ng_entry_coder *coder, ng_entry *entry);
void ng_stream_entry_join(ng_stream *s, ng_entry *entry);
void ng_stream_entry_id(ng_stream *s, ng_id *id, ng_id last);

/// Each depends on the last, so that no block can go missing or change places.
uint64_t ng_block_checksum(uint64_t last, uint32_t type, const uint8_t *payload, size_t size);
