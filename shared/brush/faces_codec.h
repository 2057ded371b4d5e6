// A brush's faces as bytes, which world files and recordings store. Every bit of every number is kept.
#pragma once

#include "shared/brush/faces.h"
#include "shared/codec/stream.h"

/// Appends them as they are seen from `origin`, so that a brush and its textures move with no new bytes.
void ng_faces_encode(const ng_brush_faces *faces, ng_dvec origin, ng_bytes *out);

/// Replaces the faces, which then borrow their textures' names from `bytes`. False if those are malformed;
/// the faces may still enclose nothing.
bool ng_faces_decode(ng_text bytes, ng_dvec origin, ng_brush_faces *faces);

/// A whole number of steps takes few bits. Any other must be finite, and less than 10^12.
void ng_stream_exact(ng_stream *s, double *value);
