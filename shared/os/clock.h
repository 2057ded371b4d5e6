#pragma once

#include "shared/base/time.h"

/// Monotonic. It runs on while the process is stopped.
ng_time ng_clock_now(void);
void ng_clock_sleep(ng_time duration);
