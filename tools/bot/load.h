// Loads a server with bots for a while, and says how it coped.
#pragma once

#include "client/script/load_test.h"

typedef struct ng_load_desc {
    ng_connection_desc connection;
    size_t players;
    double seconds;
    bool json;
} ng_load_desc;

bool ng_load_run(const ng_load_desc *desc, ng_error *error);
