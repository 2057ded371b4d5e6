// Players' requests about checkpoints: who may do what, the work on the world file, and the answers.
//
// Anyone may list them. An editor may make one, within limits that leave room for the host. Restoring
// replaces everyone's work and deleting loses some, so those are only for the players whom the host trusts.
#pragma once

#include "server/saving.h"
#include "server/sessions.h"

/// A player who is not trusted can make no checkpoint in a world that has this many, or is this large.
#define NG_MOST_GUEST_CHECKPOINTS 50
#define NG_LARGEST_GUEST_WORLD_MB 256

typedef struct ng_checkpoint_requests ng_checkpoint_requests;

/// All of these must outlive the requests.
typedef struct ng_checkpoint_requests_desc {
    ng_replicator *replicator;
    ng_saving *saving;
    const ng_roster *roster;
    const ng_sessions *sessions;
    bool trusts_editors; // and not only the owner
    FILE *log;           // may be NULL
} ng_checkpoint_requests_desc;

ng_checkpoint_requests *ng_checkpoint_requests_create(const ng_checkpoint_requests_desc *desc);

/// The store must have finished.
void ng_checkpoint_requests_destroy(ng_checkpoint_requests *requests);

/// Notes the step's command, if it is such a request. It does not call the replicator.
void ng_checkpoint_requests_take(ng_checkpoint_requests *requests, const ng_step_result *result);

/// Someone else may have changed the checkpoints, so the players need the list again.
void ng_checkpoint_requests_note_change(ng_checkpoint_requests *requests);

void ng_checkpoint_requests_update(ng_checkpoint_requests *requests, ng_time now);
bool ng_checkpoint_requests_are_busy(const ng_checkpoint_requests *requests);
