// A brush is stored as a difference from its source solid. This stores the same brush against a solid of the
// new map, or against none.
#pragma once

#include "server/merge/brushes/history.h"

/// `source` is the paired brush whose solid is to be the source, and may be NULL. It sets the prop's
/// `entity`, position and data. False, with nothing changed, if the brush cannot do without its old source:
/// as when it is curved, and gets no other.
///
/// Most states come several times: live, in the log, in undo steps and in checkpoints. `known` is a table of
/// ng_blob_id that keeps the results.
bool ng_brush_rebase(const ng_brush_history *history, ng_table *known, const ng_tracked_brush *source,
                     ng_prop *brush);
