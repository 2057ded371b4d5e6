// Inside the server: each client's reliable stream, read from parts that the clients share.
#pragma once

#include "server/state.h"

void ng_client_streams_start(ng_server *server, ng_session *session);

/// False until the session's baseline and undo history are whole. Only then can it be sent anything. The
/// changes of the history that it writes are taken from the budget.
bool ng_client_streams_prepare(const ng_server *server, ng_session *session, size_t *history_budget);

/// False if the client claims bytes that do not exist.
bool ng_client_streams_acknowledge(ng_server *server, ng_session *session, const ng_reliable_ack *ack);

/// Sends the segments that are due. The last NG_RELIABLE_TAIL bytes are left to the snapshots.
void ng_client_streams_send(ng_server *server, ng_session *session);

/// The unacknowledged end of the reliable stream, copied into `buffer`.
ng_segment ng_client_streams_tail(const ng_server *server, const ng_session *session,
                                  uint8_t buffer[NG_RELIABLE_TAIL]);

/// How much of the log the client has yet to acknowledge.
uint64_t ng_client_streams_lag(const ng_server *server, const ng_session *session);

/// Forgets the events that every client has.
void ng_client_streams_trim_log(ng_server *server);
