#include "shared/brush/texturing.h"

#include <string.h>

#define USUAL_REPEATS_PER_UNIT (1.0 / 128)

/// The cosine of the angle past which a texture is too stretched to keep its direction of projection.
#define LEAST_FACING 0.5

void ng_style_align_to_world(ng_texturing rules, ng_face_style *style, ng_dvec normal, ng_dvec origin)
{
    const double scale = rules.game == NG_GAME_SOURCE ? 0.25 : rules.game == NG_GAME_QUAKE_3 ? 0.5 : 1;
    if (rules.syntax == NG_TEXTURES_WITH_MATRIX) {
        style->form = NG_ALIGNMENT_IN_REPEATS;
        style->alignment = ng_alignment_from_matrix(
            (const double[]){USUAL_REPEATS_PER_UNIT, 0, 0, 0, USUAL_REPEATS_PER_UNIT, 0}, normal, origin);
    } else {
        style->form = NG_ALIGNMENT_IN_TEXELS;
        style->alignment = ng_alignment_from_classic_along((const double[]){0, 0, 0, scale, scale},
                                                           ng_classic_axis(rules.game, normal));
    }
}

static bool is_classic(ng_texturing rules, const ng_face_style *style)
{
    return rules.syntax == NG_TEXTURES_CLASSIC && style->form == NG_ALIGNMENT_IN_TEXELS;
}

/// The axes keep their lengths, so a stretch shows in the scales.
static ng_alignment moved(const ng_alignment *alignment, const ng_affine *affine)
{
    ng_alignment result = *alignment;
    for (int i = 0; i < 2; i++) {
        const ng_dvec axis = ng_gradient_in_world(&affine->linear, alignment->axes[i]);
        const double stretch =
            ng_length(axis) > 0 ? ng_tidy(ng_length(alignment->axes[i]) / ng_length(axis)) : 1;
        result.axes[i] = ng_scale(axis, stretch);
        result.scales[i] *= stretch;
        result.offsets[i] = ng_alignment_coordinate(alignment, i, affine->from) -
                            ng_dot(result.axes[i], affine->to) / result.scales[i];
    }
    return result;
}

void ng_face_move_texture(ng_texturing rules, ng_brush_face *face, const ng_affine *affine, ng_dvec anchor)
{
    ng_alignment alignment = moved(&face->style.alignment, affine);
    if (is_classic(rules, &face->style)) {
        const ng_dvec normal = ng_plane_through(face->points).normal;
        const int axis = ng_classic_axis(rules.game, normal);
        double numbers[5];
        ng_alignment_to_classic_along(&alignment, axis, normal, anchor, numbers);
        for (size_t i = 0; i < NG_COUNT(numbers); i++)
            numbers[i] = ng_tidy(numbers[i]);
        alignment = ng_alignment_from_classic_along(numbers, axis);
    }
    if (ng_alignment_is_sound(&alignment))
        face->style.alignment = alignment;
    else
        ng_face_refit_texture(rules, face);
}

void ng_face_refit_texture(ng_texturing rules, ng_brush_face *face)
{
    ng_alignment *alignment = &face->style.alignment;
    const ng_dvec normal = ng_plane_through(face->points).normal;
    const ng_dvec projection = ng_normalize(ng_cross(alignment->axes[0], alignment->axes[1]));
    if (!is_classic(rules, &face->style) && fabs(ng_dot(projection, normal)) >= LEAST_FACING)
        return;
    const ng_alignment fitted = ng_alignment_from_classic_along(
        (const double[]){0, 0, alignment->rotation, 1, 1}, ng_classic_axis(rules.game, normal));
    for (int i = 0; i < 2; i++)
        alignment->axes[i] = ng_scale(
            fitted.axes[i], face->style.form == NG_ALIGNMENT_IN_REPEATS ? ng_length(alignment->axes[i]) : 1);
}

ng_brush_face ng_face_like(ng_texturing rules, const ng_brush_face *model, const ng_dvec points[3])
{
    ng_brush_face face = {.style = model->style};
    memcpy(face.points, points, sizeof(face.points));
    ng_face_refit_texture(rules, &face);
    return face;
}
