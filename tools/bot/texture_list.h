#pragma once

#include "client/net/connection.h"

/// Joins, and prints the name of every texture that the host has, a line each.
bool ng_print_texture_list(const ng_connection_desc *connection, ng_error *error);
