// CPace, the CFRG's password-authenticated key exchange (draft-irtf-cfrg-cpace-21), on ristretto255 with
// SHA-512, between an initiator and a responder. Its messages allow no test of a password guess.
#pragma once

#include "shared/transport/keys.h"

#define NG_CPACE_KEY_SIZE 64

/// What both sides must agree on, which the draft calls PRS, CI and sid. Each is under 128 bytes.
typedef struct ng_cpace_inputs {
    ng_text password, channel, session;
} ng_cpace_inputs;

/// One side's message, which the draft calls Y and AD. `data` is under 128 bytes.
typedef struct ng_cpace_message {
    ng_key share;
    ng_text data;
} ng_cpace_message;

typedef struct ng_cpace_transcript {
    ng_cpace_message initiator, responder;
} ng_cpace_transcript;

typedef struct ng_cpace_result {
    uint8_t key[NG_CPACE_KEY_SIZE];      // the draft's ISK
    ng_key initiator_tag, responder_tag; // by which each side shows that it has that key
} ng_cpace_result;

/// A secret for one exchange.
ng_key ng_cpace_random_scalar(void);

ng_key ng_cpace_share(const ng_cpace_inputs *inputs, const ng_key *scalar);

/// False if the other side's share is not a point of the group, or is its neutral element.
bool ng_cpace_finish(ng_text session, const ng_key *scalar, bool is_initiator,
                     const ng_cpace_transcript *transcript, ng_cpace_result *result);
