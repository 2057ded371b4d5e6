#pragma once

#include <stdbool.h>

/// From now on SIGINT, SIGTERM and SIGHUP ask the main loop to finish, and do not kill the process.
void ng_signals_catch(void);
bool ng_signals_stop_requested(void);
