// What a finished troupe measured, on standard output.
#pragma once

#include "client/script/troupe.h"

typedef struct ng_report {
    const ng_troupe *troupe;
    const ng_world *world;
    bool converged;
} ng_report;

/// For a troupe on real sockets, which sees the server's world only through its clients.
ng_report ng_report_from_clients(const ng_troupe *troupe);

void ng_report_print(const ng_report *report, bool as_json);
