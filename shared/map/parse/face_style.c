#include "shared/map/parse/face_style.h"

#include "shared/brush/affine.h"
#include "shared/map/parse/numbers.h"
#include "shared/map/parse/vmf_blocks.h"
#include "shared/sim/keys/pose_keys.h"

#include <string.h>

#define LEAST_SCALE 1e-6

/// Four numbers: an axis and an offset.
static void set_axis(ng_alignment *alignment, int i, const double *numbers, double scale)
{
    alignment->axes[i] = ng_dv(numbers[0], numbers[1], numbers[2]);
    alignment->offsets[i] = numbers[3];
    alignment->scales[i] = scale;
}

static void read_side_style(ng_face_style *style, ng_text side)
{
    ng_lexer lexer = ng_lexer_over(side);
    bool has_axis[2] = {false, false};
    int depth = 0;
    for (ng_token name; (name = ng_lexer_take(&lexer)).type != NG_TOKEN_END;) {
        depth += ng_token_is(name, '{') - ng_token_is(name, '}');
        if (name.type != NG_TOKEN_STRING || depth != 1 || ng_lexer_peek(&lexer) != '"')
            continue;
        const ng_text value = ng_lexer_take(&lexer).text;
        if (!NG_TEXT_ANY(ng_text_is, name.text, "uaxis", "vaxis", "rotation", "lightmapscale",
                         "smoothing_groups"))
            continue;
        const ng_numbers n = ng_numbers_of(value);
        if (ng_text_is(name.text, "rotation")) {
            style->alignment.rotation = n.items[0];
        } else if (ng_text_is(name.text, "lightmapscale")) {
            style->lightmap_scale = n.items[0];
        } else if (ng_text_is(name.text, "smoothing_groups")) {
            style->smoothing_groups = n.items[0];
        } else {
            const int i = ng_text_is(name.text, "vaxis");
            set_axis(&style->alignment, i, n.items, n.items[4]);
            has_axis[i] = n.count == 5 && !n.is_flawed;
        }
    }
    style->form = has_axis[0] && has_axis[1] ? NG_ALIGNMENT_IN_TEXELS : NG_ALIGNMENT_UNREADABLE;
}

static void read_line(ng_game game, ng_face_style *style, const ng_map_face *face, ng_dvec origin)
{
    const size_t name_start = (size_t)(face->texture.start - face->text.start) - face->is_quoted;
    const size_t name_end = name_start + face->texture.length + (face->is_quoted ? 2 : 0);
    const ng_numbers before = ng_numbers_of((ng_text){face->text.start, name_start});
    const ng_numbers after = ng_numbers_of(ng_text_skip(face->text, name_end));
    style->trailing_count = face->trailing_numbers;
    memcpy(style->trailing, &after.items[after.count - style->trailing_count],
           style->trailing_count * sizeof(double));
    if (before.is_flawed || after.is_flawed)
        return;
    style->form = after.count == style->trailing_count ? NG_ALIGNMENT_IN_REPEATS : NG_ALIGNMENT_IN_TEXELS;
    if (style->form == NG_ALIGNMENT_IN_REPEATS) {
        style->alignment =
            ng_alignment_from_matrix(&before.items[before.count - 6], face->plane.normal, origin);
    } else if (after.has_axes) {
        set_axis(&style->alignment, 0, &after.items[0], after.items[9]);
        set_axis(&style->alignment, 1, &after.items[4], after.items[10]);
        style->alignment.rotation = after.items[8];
    } else {
        style->alignment =
            ng_alignment_from_classic_along(after.items, ng_classic_axis(game, face->plane.normal));
    }
}

ng_face_style ng_face_style_read(const ng_map *map, const ng_map_face *face, ng_dvec origin)
{
    ng_face_style style = {face->texture, face->is_quoted, .lightmap_scale = NG_USUAL_LIGHTMAP_SCALE};
    if (map->dialect == NG_VMF)
        read_side_style(&style, face->text);
    else
        read_line(map->game, &style, face, origin);
    for (int i = 0; i < 2; i++) // the compilers take a scale of 0 for 1
        if (fabs(style.alignment.scales[i]) < LEAST_SCALE)
            style.alignment.scales[i] = 1;
    return style;
}

ng_face_style ng_face_style_in_world(const ng_map *map, const ng_map_face *face, ng_keys keys)
{
    if (map->dialect != NG_DOOM_3 || ng_text_is(ng_keys_value(keys, "classname"), "worldspawn"))
        return ng_face_style_read(map, face, ng_dv(0, 0, 0));
    const ng_basis axes = ng_keys_axes(NG_GAME_DOOM_3, keys);
    ng_dvec origin = ng_dv(0, 0, 0);
    ng_keys_numbers(keys, "origin", origin.axis, 3);
    ng_map_face local = *face;
    local.plane.normal = ng_normalize(ng_to_local(&axes, face->plane.normal));
    ng_face_style style = ng_face_style_read(map, &local, ng_dv(0, 0, 0));
    for (int i = 0; i < 2; i++)
        style.alignment.axes[i] = ng_gradient_in_world(&axes, style.alignment.axes[i]);
    style.alignment = ng_alignment_about(style.alignment, ng_scale(origin, -1));
    return style;
}

static uint32_t flags_of(const ng_face_style *style, size_t index)
{
    return style->trailing_count >= 3 ? (uint32_t)(int64_t)style->trailing[index] : 0;
}

ng_map_face ng_face_of_style(const ng_face_style *style)
{
    return (ng_map_face){
        .texture = style->texture, .contents = flags_of(style, 0), .surface = flags_of(style, 1)};
}

bool ng_face_points_read(const ng_map *map, const ng_map_face *face, ng_dvec points[3])
{
    const ng_numbers n =
        ng_numbers_of(map->dialect == NG_VMF ? ng_vmf_find_key(face->text, "plane").value : face->text);
    for (size_t i = 0; i < 3; i++)
        points[i] = ng_numbers_vector(&n.items[3 * i]);
    return n.count >= 9 && ng_planes_agree(ng_plane_through(points), face->plane);
}

ng_texture_syntax ng_texture_syntax_of(ng_dialect dialect, bool has_axes)
{
    if (dialect == NG_QUAKE_3_BRUSHDEF || dialect == NG_DOOM_3)
        return NG_TEXTURES_WITH_MATRIX;
    return has_axes || dialect == NG_VMF ? NG_TEXTURES_WITH_AXES : NG_TEXTURES_CLASSIC;
}
