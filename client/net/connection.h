// The client's connection: connects, checks the server's key, logs in, reconnects, and explains failures.
//
// When the server goes quiet, a second connection is attempted beside the first, in case our address has
// changed or the server has restarted. Whichever is answered first is kept, and the hello on a new one names
// the session to go on with.
#pragma once

#include "client/net/credentials.h"
#include "client/net/login.h"
#include "shared/transport/endpoint.h"
#include "shared/transport/relay.h"

typedef enum ng_connection_state {
    NG_CONNECTION_CONNECTING, // for the first time
    NG_CONNECTION_OPEN,
    NG_CONNECTION_CLOSING,
    NG_CONNECTION_CLOSED,
    NG_CONNECTION_FAILED, // `error` says why
} ng_connection_state;

typedef struct ng_connection_desc {
    const char *address; // HOST[:PORT]
    ng_link_faults faults;
    uint64_t seed;              // of the faults
    bool retries_first_connect; // keep trying, however long the server takes to answer at first
    bool retries_reconnect;     // likewise for a server that has answered before
    bool caches_maps;           // in the user's folder
    uint32_t protocol_version;  // to claim; 0 for the true one
    ng_credentials credentials; // its `pins` must outlive the connection
} ng_connection_desc;

typedef struct ng_connection {
    ng_connection_desc desc;
    ng_connection_state state;
    ng_error error;
    ng_endpoint *endpoint;
    ng_relay relay;
    uint64_t malformed;               // packets from a peer that were invalid
    char *name;                       // HOST:PORT, as its key is pinned
    ng_key server_key;                // none until it has been trusted
    ng_secure_channel secure_channel; // of `peer`
    ng_client_login login;
    ng_time handshake_sent_at;
    ng_peer *peer, *attempt; // the connection in use, and the one being made; either may be NULL
    bool has_heard;          // a message from `peer`, and not only ENet's handshake
    bool has_sent;           // to it
    bool has_ever_heard;
    bool lost_session;                  // the server has said so; for the owner to clear
    bool is_refused;                    // for now, and trying again; `error` says why
    bool needs_password, is_unanswered; // why it has FAILED, if for one of these...
    ng_key refused_key;                 // ...or for a key that is not the expected one
    ng_time heard_at, checked_at;
    ng_time since;      // when the state or the peer changed, or the last message came
    ng_time unanswered; // for how long we have been running, with a link, and heard nothing
} ng_connection;

/// Returns whether the packet was valid.
typedef bool ng_packet_reader(void *context, const uint8_t *bytes, size_t size);

/// Close the connection even if this fails.
bool ng_connection_open(ng_connection *connection, const ng_connection_desc *desc, ng_time now);
void ng_connection_close(ng_connection *connection);

void ng_connection_receive(ng_connection *connection, ng_time now, ng_packet_reader *read, void *context);

/// How many datagrams have been dropped as malformed.
uint64_t ng_connection_malformed(const ng_connection *connection);

/// The secure channel must be ready.
void ng_connection_send(ng_connection *connection, const ng_datagram *datagram, ng_time now);

/// Sends the hello with our credentials, or the offer of a password exchange if that must come first. The
/// secure channel must be ready. Repeat it until `has_heard`.
void ng_connection_send_hello(ng_connection *connection, const ng_hello *hello, ng_time now);

/// Starts to disconnect. Keep receiving until the state is CLOSED.
void ng_connection_leave(ng_connection *connection, ng_time now);

/// Gives up, with "the server at ADDRESS " and then the text as the error.
void ng_connection_fail(ng_connection *connection, const char *what);
