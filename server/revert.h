// Works out what taking back one player's edits makes of the props. It goes by parts, as undo does: a part
// that someone else has changed since stays as it is, and the prop's other parts go back.
#pragma once

#include "server/store/tables/batch.h"

typedef struct ng_revert_plan {
    ng_prop_list props; // each that the edits mention, as it should be; NG_NO_KIND removes it
    size_t left;        // how many keep some edit, since someone else has changed that part
} ng_revert_plan;

/// `edits` are newest first. `blobs` has their data and the world's, and gets that of the result. The caller
/// frees the props.
ng_revert_plan ng_revert_plan_make(const ng_world *world, const ng_edits *edits, ng_blobs *blobs);
