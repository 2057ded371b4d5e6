// Pasting map text: where it goes, and what the player is told.
#pragma once

#include "shared/base/sentence.h"
#include "shared/session/predict/client_session.h"

/// Where a paste goes, if not to the text's own coordinates.
typedef struct ng_paste_aim {
    ng_ray ray;
    int32_t snap; // in steps; 0 for whole units
    bool is_flat; // the view is along an axis, on which the paste then keeps its place
} ng_paste_aim;

/// What takes these bounds to the surface that the ray meets, with their middle under the cursor. It is a
/// multiple of the grid, but for what it takes to touch that surface.
ng_dvec ng_paste_shift(const ng_world *world, ng_paste_aim aim, ng_bounds bounds);

/// `aim` may be NULL. `text` must be terminated, and `name` is for the message. Returns whether all of the
/// text was submitted; the server, or the prediction, may still refuse it.
bool ng_paste_submit(ng_client_session *session, const char *name, ng_text text, const ng_paste_aim *aim,
                     ng_sentence *message);
