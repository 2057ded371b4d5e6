// A server's answers, for a person or for Prometheus.
#pragma once

#include "shared/os/json.h"

typedef void ng_printer(json_t *answer);

ng_printer ng_print_message, ng_print_status, ng_print_players, ng_print_bans, ng_print_checkpoints,
    ng_print_reload, ng_print_metrics;
