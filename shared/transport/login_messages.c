#include "shared/transport/login_messages.h"

#include <assert.h>
#include <string.h>

static bool stream_role_keys(ng_stream *s, bool are_there, ng_role_keys *keys)
{
    are_there = ng_stream_flag(s, are_there);
    for (size_t role = 0; are_there && role < NG_ROLE_COUNT; role++)
        ng_stream_array(s, keys->of[role].bytes, NG_KEY_SIZE);
    return are_there;
}

static bool stream_message(ng_stream *s, ng_login_message *message)
{
    message->type = ng_stream_choice(s, message->type, 256);
    switch (message->type) {
    case NG_LOGIN_MESSAGE_JOIN:
        message->join.only_views = ng_stream_flag(s, message->join.only_views);
        message->join.has_proofs = stream_role_keys(s, message->join.has_proofs, &message->join.proofs);
        ng_stream_array(s, message->join.token.bytes, NG_KEY_SIZE);
        ng_stream_hello(s, &message->join.hello);
        break;
    case NG_LOGIN_MESSAGE_OFFER:
        ng_stream_wide(s, &message->offer.client);
        ng_stream_array(s, message->offer.share.bytes, NG_KEY_SIZE);
        break;
    case NG_LOGIN_MESSAGE_REPLY:
        message->reply.needs_password =
            stream_role_keys(s, message->reply.needs_password, &message->reply.shares);
        break;
    case NG_LOGIN_MESSAGE_CONFIRMATION:
        ng_stream_array(s, message->confirmation.bytes, NG_KEY_SIZE);
        break;
    default:
        return false;
    }
    return ng_stream_finish(s);
}

ng_datagram ng_login_message_write(ng_login_message message)
{
    ng_datagram datagram;
    ng_stream s = ng_stream_writer(datagram.bytes, sizeof(datagram.bytes));
    const bool written = stream_message(&s, &message);
    assert(written);
    datagram.size = written ? ng_stream_size(&s) : 0;
    return datagram;
}

bool ng_login_message_read(ng_login_message *message, const ng_datagram *datagram)
{
    memset(message, 0, sizeof(*message));
    ng_stream s = ng_stream_reader(datagram->bytes, datagram->size);
    return stream_message(&s, message);
}
