#include "shared/brush/texturing.h"

#include <string.h>

#define USUAL_REPEATS_PER_UNIT (1.0 / 128)

/// The cosine of the angle past which a texture is too stretched to keep its direction of projection.
#define LEAST_FACING 0.5

static double usual_scale(ng_game game)
{
    return game == NG_GAME_SOURCE ? 0.25 : game == NG_GAME_QUAKE_3 ? 0.5 : 1;
}

void ng_style_align_to_world(ng_texturing rules, ng_face_style *style, ng_dvec normal, ng_dvec origin)
{
    const double scale = usual_scale(rules.game);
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

static void change_form(ng_texturing rules, ng_face_style *style, ng_alignment_form form)
{
    const double texels = 1 / (USUAL_REPEATS_PER_UNIT * usual_scale(rules.game)); // in a repeat
    const double factor = form == NG_ALIGNMENT_IN_TEXELS ? texels : 1 / texels;
    ng_alignment *alignment = &style->alignment;
    for (int i = 0; i < 2; i++) {
        const ng_dvec gradient = ng_scale(alignment->axes[i], factor / alignment->scales[i]);
        const double rate = ng_length(gradient);
        alignment->scales[i] = form == NG_ALIGNMENT_IN_TEXELS && rate > 0 ? ng_tidy(1 / rate) : 1;
        alignment->axes[i] = ng_scale(gradient, alignment->scales[i]);
        alignment->offsets[i] *= factor;
    }
    alignment->rotation = 0;
    style->form = form;
}

/// Hexen 2 has one number, and the games from Quake 2 to Quake 3 have flags: three, or Daikatana's six.
static bool takes_trailing_numbers(ng_game game, size_t count)
{
    if (game == NG_GAME_HEXEN_2)
        return count == 1;
    return (game == NG_GAME_QUAKE_2 && count == NG_MOST_TRAILING_NUMBERS) ||
           ((game == NG_GAME_QUAKE_2 || game == NG_GAME_QUAKE_3) && count == 3);
}

static bool has_classic_axes(ng_game game, const ng_alignment *alignment, ng_dvec normal)
{
    const ng_alignment classic = ng_alignment_from_classic_along(
        (const double[]){0, 0, alignment->rotation, 1, 1}, ng_classic_axis(game, normal));
    return ng_distance(classic.axes[0], alignment->axes[0]) +
               ng_distance(classic.axes[1], alignment->axes[1]) ==
           0;
}

void ng_face_convert(ng_texturing rules, ng_brush_face *face, ng_dvec anchor)
{
    ng_face_style *style = &face->style;
    const ng_dvec normal = ng_plane_through(face->points).normal;
    const ng_alignment_form form =
        rules.syntax == NG_TEXTURES_WITH_MATRIX ? NG_ALIGNMENT_IN_REPEATS : NG_ALIGNMENT_IN_TEXELS;
    face->source = 0;
    style->is_quoted = ng_texture_needs_quotes(style->texture);
    style->trailing_count =
        takes_trailing_numbers(rules.game, style->trailing_count) ? style->trailing_count : 0;
    if (style->form != form)
        change_form(rules, style, form);
    if (!ng_alignment_is_sound(&style->alignment))
        ng_style_align_to_world(rules, style, normal, ng_dv(0, 0, 0));
    if (is_classic(rules, style) && !has_classic_axes(rules.game, &style->alignment, normal))
        ng_face_move_texture(rules, face, &(ng_affine){.linear = ng_basis_identity()}, anchor);
}
