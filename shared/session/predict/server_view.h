// Where the server last said things are, kept beside the predicted world for comparison.
#pragma once

#include "shared/session/predict/scene.h"

typedef struct ng_prediction_mode {
    bool predicts;          // if not, the world holds only what is confirmed
    bool keeps_server_view; // at the cost of a rollback and a replay for every snapshot
} ng_prediction_mode;

/// Holds only what the world's journal does not. All zero is empty.
typedef struct ng_server_view {
    bool is_taken;
    NG_ARRAY(ng_prop) props; // those that were held, with their holders' drags applied
    ng_blobs blobs;          // the shapes and the poses that those gave; its outer table is the world's
    bool has_ghost;
    ng_prop ghost; // this player's
} ng_server_view;

/// Call it while the world holds exactly what is confirmed.
void ng_server_view_take(ng_server_view *view, const ng_world *world, uint32_t player);

/// Frees all that it has, and leaves it empty.
void ng_server_view_clear(ng_server_view *view);

/// Visits each prop, and the ghost, that the scene draws elsewhere or not at all. The world's journal must
/// start where the view was taken.
void ng_server_view_compare(const ng_server_view *view, const ng_scene *scene, ng_prop_visitor *visit,
                            void *context);
