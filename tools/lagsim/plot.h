// Follows what each player works on: where the cursor asks for it, where that player draws it, and
// where the server has it.
#pragma once

#include "tools/lagsim/simulation.h"

#define NG_MOST_PLOTTED_PLAYERS 8

typedef enum ng_series {
    NG_SERIES_CURSOR,
    NG_SERIES_DRAWN,
    NG_SERIES_SERVER,
    NG_SERIES_COUNT,
} ng_series;

/// Each of the first three is followed by its y and its z.
typedef enum ng_channel {
    NG_CHANNEL_POSITION = 0,
    NG_CHANNEL_ANGLE = 3,
    NG_CHANNEL_SCALE = 6,
    NG_CHANNEL_TRAVEL = 9,
    NG_CHANNEL_COUNT,
} ng_channel;

typedef struct ng_sample {
    double seconds;
    ng_id subject;                                    // none for a ghost
    double values[NG_SERIES_COUNT][NG_CHANNEL_COUNT]; // NAN where there is nothing to show
} ng_sample;

typedef struct ng_plotted_player {
    NG_ARRAY(ng_sample) samples;
    ng_sample last;
    ng_prop pressed; // the subject, as it was when the mouse grabbed it
    bool was_holding;
} ng_plotted_player;

/// All zero is a new one. A long run is thinned, so its size is bounded.
typedef struct ng_plot {
    ng_plotted_player players[NG_MOST_PLOTTED_PLAYERS];
    uint64_t steps;
    unsigned halvings;
} ng_plot;

/// Call it after each step.
void ng_plot_sample(ng_plot *plot, const ng_simulation *simulation);
void ng_plot_free(ng_plot *plot);
