// Which texture a face has, and how it lies there.
#pragma once

#include "shared/math/dvec.h"

/// A point's texture coordinate i is dot(axes[i], point) / scales[i] + offsets[i].
typedef struct ng_alignment {
    ng_dvec axes[2];
    double offsets[2], scales[2];
    double rotation; // in degrees. Where a dialect has axes, this only tells the editor how they came about
} ng_alignment;

/// These numbers are stored.
typedef enum ng_alignment_form {
    NG_ALIGNMENT_UNREADABLE, // as when an editor has written "nan"
    NG_ALIGNMENT_IN_TEXELS,  // classic, Valve 220 or VMF
    NG_ALIGNMENT_IN_REPEATS, // a matrix or a patch's, which cannot be turned into texels without the image
} ng_alignment_form;

typedef struct ng_face_look {
    uint32_t texture; // in a list of names, from 1; or 0 for none
    ng_alignment_form form;
    ng_alignment alignment;
    bool is_visible, is_sky; // in the game; a face of a kind has neither set
} ng_face_look;

static inline double ng_alignment_coordinate(const ng_alignment *alignment, int i, ng_dvec point)
{
    return ng_dot(ng_scale(alignment->axes[i], 1 / alignment->scales[i]), point) + alignment->offsets[i];
}

/// Whether every number in it is finite, and of a size that can be written in a map.
static inline bool ng_alignment_is_sound(const ng_alignment *alignment)
{
    bool is_sound = fabs(alignment->rotation) < 1e9;
    for (int i = 0; i < 2; i++)
        is_sound = is_sound && ng_length(alignment->axes[i]) < 1e6 && fabs(alignment->offsets[i]) < 1e9 &&
                   fabs(alignment->scales[i]) > 1e-6 && fabs(alignment->scales[i]) < 1e6;
    return is_sound;
}

/// For points that have `origin` taken off.
static inline ng_alignment ng_alignment_about(ng_alignment alignment, ng_dvec origin)
{
    for (int i = 0; i < 2; i++)
        alignment.offsets[i] = ng_alignment_coordinate(&alignment, i, origin);
    return alignment;
}
