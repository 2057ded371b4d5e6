// The promises, checked from outside while a simulation runs.
#pragma once

#include "client/script/scenario_runner.h"
#include "server/server.h"
#include "tools/lagsim/key_audit.h"

typedef struct ng_audit {
    uint32_t checks;         // of ng_check
    ng_table owed;           // by player: digests of the commands that were made and have not been run
    ng_table left_histories; // by player: the digest of the undo history that they left this server with
    ng_key_audit keys;
    uint64_t ticks, placements, grabs, brush_edits, poses, sync_tests;
    bool has_failed;
    ng_error violation; // the first
} ng_audit;

ng_audit ng_audit_make(uint32_t checks);
void ng_audit_free(ng_audit *audit);

/// For the clients' and the server's watchers, whose context is the audit.
void ng_audit_make_command(void *context, uint32_t player, const ng_command *command);
void ng_audit_run_command(void *context, const ng_step_result *result, ng_time now);

/// The histories that players left with are gone, after a restart; or renumbered, after a reload.
void ng_audit_note_restart(ng_audit *audit);

/// Fails the scenario runner at the first violation. `server` is NULL while it is down.
void ng_audit_tick(ng_audit *audit, ng_scenario_runner *runner, const ng_server *server, ng_time now);

/// Whether each held prop has one holder, who knows it.
bool ng_audit_holds(const ng_world *world, ng_error *violation);

/// Of a player's undo history: the numbers of its steps, and every prop in them.
uint64_t ng_history_digest(const ng_world *world, uint32_t player);
