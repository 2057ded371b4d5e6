// What the new map has done to each brush and brush entity, once all are paired.
#pragma once

#include "server/merge/brushes/history.h"

/// Fills in the rest of each ng_tracked_brush.
void ng_judge_brushes(ng_brush_history *history);

/// Whether two states of one brush differ at most in its entity.
bool ng_have_same_solid(const ng_brush_history *history, const ng_prop *a, const ng_prop *b);

/// The entity that a paired brush was in when the new map's author took it.
static inline ng_id ng_base_parent(const ng_tracked_brush *brush)
{
    return (ng_prop_exists(&brush->base->prop) ? brush->base : brush->origin)->prop.parent;
}

/// Whether both sides have moved, reshaped or textured a paired brush, or it has been deleted here.
static inline bool ng_loses_solid(const ng_brush_history *history, const ng_tracked_brush *brush)
{
    return brush->match != 0 && !brush->is_same &&
           !ng_have_same_solid(history, ng_tracked_now(brush), &brush->origin->prop);
}
