// Checks what each command does to the keys of entities.
#pragma once

#include "shared/sim/edit/step_result.h"

typedef struct ng_key_audit {
    ng_table written; // by a hash of the player, the prop, the key and the value that they gave it
    ng_table notices; // by player: how many refusals they have had
    uint64_t edits;   // by `set` and `unset`
    uint64_t dragged; // the hash of the key that this step's drag has changed; or 0
} ng_key_audit;

ng_key_audit ng_key_audit_make(void);
void ng_key_audit_free(ng_key_audit *audit);

/// For every step of the server. It fails if a `set` or an `unset` that was not refused has left a selected
/// entity without its effect, or has changed an unrelated key; if a drag has changed two; or if an undo or a
/// redo has overwritten a value that its player did not write.
bool ng_key_audit_step(ng_key_audit *audit, const ng_step_result *result, ng_error *violation);
