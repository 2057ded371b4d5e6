#include "shared/transport/password.h"

#include "shared/transport/cpace.h"

#include <sodium.h>

static ng_key share_of(const ng_password_channel *channel, const ng_key *password, const ng_key *scalar)
{
    const ng_cpace_inputs inputs = {ng_key_bytes(password), ng_key_bytes(&channel->server_key),
                                    ng_key_bytes(&channel->handshake_hash)};
    return ng_cpace_share(&inputs, scalar);
}

/// Finds the proof and the confirmation for one role, from the offer and that role's part of the reply.
static bool finish(ng_password_exchange *exchange, const ng_password_channel *channel, ng_role role,
                   const ng_key *scalar, bool is_client)
{
    static const char *const names[NG_ROLE_COUNT] = {"netgizmo server, editor", "netgizmo server, viewer"};
    const ng_cpace_transcript transcript = {{exchange->offer, ng_text_of("netgizmo client")},
                                            {exchange->reply.of[role], ng_text_of(names[role])}};
    ng_cpace_result result;
    if (!ng_cpace_finish(ng_key_bytes(&channel->handshake_hash), scalar, is_client, &transcript, &result))
        return false;
    exchange->proofs.of[role] = result.initiator_tag;
    exchange->confirmations.of[role] = result.responder_tag;
    sodium_memzero(&result, sizeof(result));
    return true;
}

void ng_password_offer(ng_password_exchange *exchange, const ng_password_channel *channel,
                       const ng_key *password)
{
    *exchange = (ng_password_exchange){.scalar = ng_cpace_random_scalar()};
    exchange->offer = share_of(channel, password, &exchange->scalar);
}

bool ng_password_reply(ng_password_exchange *exchange, const ng_password_channel *channel,
                       const ng_role_keys *passwords, const ng_key *offer)
{
    bool is_valid = true;
    exchange->offer = *offer;
    for (ng_role role = 0; role < NG_ROLE_COUNT && is_valid; role++) {
        // A role with no password gets one that nobody knows, so the reply does not show that it has none.
        const ng_key unknown = ng_key_random();
        const ng_key *password = ng_key_is_set(&passwords->of[role]) ? &passwords->of[role] : &unknown;
        ng_key scalar = ng_cpace_random_scalar();
        exchange->reply.of[role] = share_of(channel, password, &scalar);
        is_valid = finish(exchange, channel, role, &scalar, false);
        sodium_memzero(&scalar, sizeof(scalar));
    }
    exchange->has_reply = is_valid;
    return is_valid;
}

bool ng_password_prove(ng_password_exchange *exchange, const ng_password_channel *channel,
                       const ng_role_keys *reply)
{
    bool is_valid = true;
    exchange->reply = *reply;
    for (ng_role role = 0; role < NG_ROLE_COUNT && is_valid; role++)
        is_valid = finish(exchange, channel, role, &exchange->scalar, true);
    sodium_memzero(&exchange->scalar, sizeof(exchange->scalar));
    exchange->has_reply = is_valid;
    return is_valid;
}

bool ng_password_is_proven(const ng_password_exchange *exchange, const ng_role_keys *proofs, ng_role *role)
{
    const bool edits = ng_key_equal(&proofs->of[NG_ROLE_EDITOR], &exchange->proofs.of[NG_ROLE_EDITOR]);
    const bool views = ng_key_equal(&proofs->of[NG_ROLE_VIEWER], &exchange->proofs.of[NG_ROLE_VIEWER]);
    *role = edits ? NG_ROLE_EDITOR : NG_ROLE_VIEWER;
    return exchange->has_reply && (edits || views);
}

bool ng_password_is_confirmed(const ng_password_exchange *exchange, const ng_key *confirmation)
{
    return exchange->has_reply && (ng_key_equal(confirmation, &exchange->confirmations.of[NG_ROLE_EDITOR]) ||
                                   ng_key_equal(confirmation, &exchange->confirmations.of[NG_ROLE_VIEWER]));
}

void ng_password_wipe(ng_password_exchange *exchange)
{
    sodium_memzero(exchange, sizeof(*exchange));
}
