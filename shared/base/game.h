#pragma once

/// Each stands also for the games that were built on it.
typedef enum ng_game {
    NG_GAME_QUAKE,
    NG_GAME_HEXEN_2,
    NG_GAME_HALF_LIFE,
    NG_GAME_QUAKE_2,
    NG_GAME_QUAKE_3,
    NG_GAME_DOOM_3,
    NG_GAME_SOURCE,
} ng_game;
