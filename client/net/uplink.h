// Joins a session's outbox to a connection.
#pragma once

#include "client/net/connection.h"
#include "shared/session/predict/outbox.h"

/// The connection must outlive it, and not move.
ng_uplink ng_connection_uplink(ng_connection *connection);

/// The uplink may be called only while this is true.
bool ng_connection_can_send(const ng_connection *connection);

/// Whether it has reconnected or got further with the password, so that a hello should go at once.
bool ng_connection_needs_hello(const ng_connection *connection);
