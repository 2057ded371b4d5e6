// Plays one scenario over a grid of round trips and losses.
#pragma once

#include "tools/lagsim/simulation.h"

#define NG_LONGEST_SWEEP_AXIS 32

typedef struct ng_sweep_axis {
    double values[NG_LONGEST_SWEEP_AXIS];
    size_t count;
} ng_sweep_axis;

typedef struct ng_sweep_grid {
    ng_sweep_axis round_trips, losses;
} ng_sweep_grid;

/// Reads numbers from 0 to `most` with commas between them.
bool ng_sweep_axis_read(const char *list, double most, ng_sweep_axis *axis);

/// Prints a row for each run, and fails if any of them did.
bool ng_sweep(ng_simulation_desc desc, const ng_sweep_grid *grid, bool json, ng_error *error);
