// What a finished scenario runner measured, on standard output.
#pragma once

#include "client/script/scenario_runner.h"
#include "shared/os/json.h"

typedef struct ng_report {
    const ng_scenario_runner *runner;
    const ng_world *world;
    bool converged;
} ng_report;

/// For a scenario runner on real sockets, which sees the server's world only through its clients.
ng_report ng_report_from_clients(const ng_scenario_runner *runner);

void ng_report_print(const ng_report *report, bool as_json);
json_t *ng_report_json(const ng_report *report);

typedef struct ng_hash_digits {
    char text[17];
} ng_hash_digits;

ng_hash_digits ng_report_hash(const ng_world *world);

/// Adds a line of chat to a player's "heard".
void ng_report_add_heard(json_t *heard, const ng_name *from, const char *text);

/// In order of id.
json_t *ng_report_props(const ng_world *world);

/// Those that differ from the map, copies and worldspawn included.
json_t *ng_report_brush_entities(const ng_world *world);

/// With the bytes counted from the start of the timelines.
ng_client_stats ng_report_stats(const ng_actor *actor);
