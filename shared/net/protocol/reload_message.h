// The event that ends one level in the reliable stream and brings the next, with the props' new ids.
#pragma once

#include "shared/net/protocol/reliable_messages.h"

/// Stands for a prop that the new world lacks. No world has one of this id.
#define NG_GONE_ID ((ng_id){0, UINT32_MAX})

/// Consecutive serials that stay consecutive.
typedef struct ng_id_run {
    ng_id old_first, new_first;
    uint32_t count;
} ng_id_run;

/// In order of old id. All zero is empty; free its items.
typedef NG_ARRAY(ng_id_run) ng_renumbering;

/// Call it in order of `old_id`.
void ng_renumbering_add(ng_renumbering *renumbering, ng_id old_id, ng_id new_id);

/// An id that is not listed stays if a player made it, since a command in flight may yet make that prop. Any
/// other but the unset one becomes NG_GONE_ID.
ng_id ng_renumbered(const ng_renumbering *renumbering, ng_id old_id);

typedef struct ng_reload_message {
    ng_renumbering renumbering;
    ng_pack level; // as after a welcome; borrowed
} ng_reload_message;

/// Appends the event.
void ng_reload_message_write(ng_reload_message message, ng_bytes *reliable);

/// False if it is not valid. The caller frees the renumbering's items in any case.
bool ng_reload_message_read(const ng_event *event, ng_reload_message *message);
