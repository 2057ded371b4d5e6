// How a texture lies on a face, in the terms of each dialect.
#pragma once

#include "shared/base/game.h"
#include "shared/geometry/shapes.h"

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

/// Quake's five numbers: two offsets, a rotation and two scales, on the plane of two of the world's axes.
ng_alignment ng_alignment_from_classic(const double numbers[5], ng_dvec normal);

/// The axis along which the game's compilers project a face. At 45 degrees the last digit decides, so
/// `normal` must be from its points as the map has them.
int ng_classic_axis(ng_game game, ng_dvec normal);

/// As ng_alignment_from_classic(), which takes a normal that is all but a tie for one.
ng_alignment ng_alignment_from_classic_along(const double numbers[5], int axis);

/// The five numbers cannot express a shear, so the texture is exact at `anchor`, a point of the face, and as
/// close as it can be elsewhere.
void ng_alignment_to_classic_along(const ng_alignment *alignment, int axis, ng_dvec normal, ng_dvec anchor,
                                   double numbers[5]);

/// The two rows of three of a brushDef or a brushDef3, whose points are relative to `origin`.
ng_alignment ng_alignment_from_matrix(const double numbers[6], ng_dvec normal, ng_dvec origin);
void ng_alignment_to_matrix(const ng_alignment *alignment, ng_plane plane, ng_dvec origin, double numbers[6]);

/// Where a face is: the axes of its prop, and a point that moves with it.
typedef struct ng_face_frame {
    ng_basis basis;
    ng_dvec anchor;
} ng_face_frame;

/// Texture lock: the texture moves and turns with the face, and is not stretched.
ng_alignment ng_alignment_moved(const ng_alignment *alignment, const ng_face_frame *from,
                                const ng_face_frame *to);

/// Whether they give the same coordinates to the face round `point`, but for the rounding of `a`'s numbers.
bool ng_alignments_agree(const ng_alignment *a, const ng_alignment *b, ng_dvec normal, ng_dvec point);
