// How much of a world is on the server's disk. The store finds it out, and snapshots tell the players.
#pragma once

typedef enum ng_save_state {
    NG_SAVE_OFF,
    NG_SAVE_DONE,
    NG_SAVE_OWN_DONE, // this player's edits are, and someone else's are on their way
    NG_SAVE_UNDER_WAY,
    // With these it has failed, and the server keeps trying.
    NG_SAVE_DISK_FULL,
    NG_SAVE_READ_ONLY,
    NG_SAVE_FAILED,
    NG_SAVE_STATE_COUNT,
} ng_save_state;

/// "the server's disk is full", and so on; NULL unless it has failed.
const char *ng_save_trouble_text(ng_save_state state);
