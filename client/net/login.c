#include "client/net/login.h"

ng_client_login ng_login_make(const ng_key *password)
{
    return (ng_client_login){.password = *password, .client = ng_secret_number()};
}

void ng_login_end_attempt(ng_client_login *login)
{
    ng_password_wipe(&login->exchange);
    login->is_not_needed = false;
}

ng_login_message ng_login_next_message(ng_client_login *login, const ng_password_channel *channel,
                                       ng_join_request join)
{
    ng_password_exchange *exchange = &login->exchange;
    // A session is resumed by its own secret, so a bad link makes no further exchanges that it could drop.
    join.has_proofs = ng_key_is_set(&login->password) && !login->is_not_needed &&
                      (!join.hello.resumes || login->trust == NG_SERVER_UNTESTED);
    if (!join.has_proofs || exchange->has_reply) {
        join.proofs = exchange->proofs;
        return (ng_login_message){NG_LOGIN_MESSAGE_JOIN, .join = join};
    }
    if (!ng_key_is_set(&exchange->offer))
        ng_password_offer(exchange, channel, &login->password);
    return (ng_login_message){NG_LOGIN_MESSAGE_OFFER, .offer = {login->client, exchange->offer}};
}

static ng_login_outcome take_reply(ng_client_login *login, const ng_password_channel *channel,
                                   const ng_reply *reply)
{
    if (!reply->needs_password) {
        login->is_not_needed = true;
        login->trust = NG_SERVER_OPEN;
        return NG_LOGIN_NOT_NEEDED;
    }
    if (login->trust != NG_SERVER_CONFIRMED && ++login->unconfirmed_proofs > NG_MOST_UNCONFIRMED_PROOFS)
        return NG_LOGIN_FAILED;
    return ng_password_prove(&login->exchange, channel, &reply->shares) ? NG_LOGIN_REPLIED : NG_LOGIN_FAILED;
}

ng_login_outcome ng_login_take(ng_client_login *login, const ng_password_channel *channel,
                               const ng_login_message *message)
{
    const ng_password_exchange *exchange = &login->exchange;
    const bool awaits_reply = ng_key_is_set(&exchange->scalar) && !login->is_not_needed;
    if (message->type == NG_LOGIN_MESSAGE_REPLY && awaits_reply)
        return take_reply(login, channel, &message->reply);
    if (message->type != NG_LOGIN_MESSAGE_CONFIRMATION || !exchange->has_reply)
        return NG_LOGIN_IGNORED;
    if (!ng_password_is_confirmed(exchange, &message->confirmation))
        return NG_LOGIN_FAILED;
    login->trust = NG_SERVER_CONFIRMED;
    login->unconfirmed_proofs = 0;
    return NG_LOGIN_CONFIRMED;
}

bool ng_login_awaits_confirmation(const ng_client_login *login)
{
    return ng_key_is_set(&login->password) && login->trust == NG_SERVER_UNTESTED;
}
