// A progress bar on standard error, if that is a terminal.
#pragma once

/// Call it as often as you like. `done` and `total` are in `unit`.
void ng_progress_show(double done, double total, const char *unit);

/// Wipes it, so that something else can be printed.
void ng_progress_clear(void);
