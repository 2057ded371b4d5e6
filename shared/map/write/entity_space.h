// Doom 3 writes an entity's solids relative to its origin and its axes. In any other dialect, and in
// worldspawn, an entity's space is the world's.
#pragma once

#include "shared/brush/affine.h"
#include "shared/map/parse/mapfile.h"
#include "shared/map/write/face_match.h"

/// What takes a point of the entity with these keys into the world.
ng_affine ng_entity_space(ng_dialect dialect, ng_keys keys);

/// These take what is in the world into that space.
ng_dvec ng_point_in_space(const ng_affine *space, ng_dvec point);
ng_brush_face ng_face_in_space(const ng_affine *space, ng_brush_face face);

/// How much a solid may differ in the two spaces and still count as having moved with its entity. The keys
/// that turn one are written to a few decimals.
ng_tolerance ng_tolerance_between(const ng_affine *before, const ng_affine *now);
