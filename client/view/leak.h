// The way to a leak, and the camera's place on it.
#pragma once

#include "client/view/vantage.h"
#include "shared/map/parse/pointfile.h"

/// All zero is none.
typedef struct ng_leak {
    ng_polyline corners;
    size_t stop; // of the camera, from 1; 0 until it has been there
} ng_leak;

static inline bool ng_leak_is_shown(const ng_leak *leak)
{
    return leak->corners.count > 0;
}

void ng_leak_clear(ng_leak *leak);

/// Compilers differ in which end they write first. This puts first the one that is nearer to an entity.
void ng_leak_start_at_entity(ng_leak *leak, const ng_world *world);

double ng_leak_length(const ng_leak *leak);
size_t ng_leak_stop_count(const ng_leak *leak);

/// Goes to the next stop or the one before, as far as the ends, and looks along the way.
ng_vantage ng_leak_step(ng_leak *leak, int32_t direction);
