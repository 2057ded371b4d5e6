// The client's end of the wire: finding the server, staying with it, and saying why not.
#pragma once

#include "shared/net/link.h"

typedef enum ng_connection_state {
    NG_CONNECTION_CALLING,
    NG_CONNECTION_OPEN,
    NG_CONNECTION_CLOSING,
    NG_CONNECTION_CLOSED,
    NG_CONNECTION_FAILED, // `error` says why
} ng_connection_state;

typedef struct ng_connection_desc {
    const char *address; // HOST[:PORT]
    ng_link_faults faults;
    uint64_t seed;             // of the faults
    bool patient;              // keep calling, however long the server takes to answer
    uint32_t protocol_version; // to claim; 0 for the true one
} ng_connection_desc;

typedef struct ng_connection {
    ng_connection_desc desc;
    ng_connection_state state;
    ng_error error;
    ng_endpoint endpoint;
    ng_link link;
    ENetPeer *peer;
    bool has_heard; // a message, and not only ENet's handshake
    ng_time since;  // when the state began, or the last message came
} ng_connection;

/// Returns whether the packet made sense.
typedef bool ng_packet_reader(void *context, const uint8_t *bytes, size_t size);

/// Close the connection even if this fails.
bool ng_connection_open(ng_connection *connection, const ng_connection_desc *desc, ng_time now);
void ng_connection_close(ng_connection *connection);

void ng_connection_receive(ng_connection *connection, ng_time now, ng_packet_reader *read, void *context);
void ng_connection_send(ng_connection *connection, ng_message *message, ng_time now);

/// Starts to say goodbye. Keep receiving until the state is CLOSED.
void ng_connection_leave(ng_connection *connection, ng_time now);

/// Gives up, with "the server at ADDRESS " and then the text as the error.
void ng_connection_fail(ng_connection *connection, const char *format, ...) NG_PRINTF(2);
