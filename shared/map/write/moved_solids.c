#include "shared/map/write/moved_solids.h"

#include "shared/map/parse/lexer.h"

#define POINT_DECIMALS 6 // which hold 1/64 exactly
#define NORMAL_DECIMALS 10
#define AXIS_DECIMALS 8
#define TEXEL_DECIMALS 4
#define SCALE_DECIMALS 6
#define MATRIX_DECIMALS 10
/// Doom 3's keys are written to a few decimals. What is left of a motion by their rounding is no motion.
#define ROUNDED_AXIS 1e-4
#define ROUNDED_POINT 2e-3

typedef struct mover {
    ng_map_writer *writer;
    ng_splices *splices;
    ng_motion motion; // of the numbers as they are written
} mover;

/// Numbers of the map's text.
typedef struct numbers {
    size_t count;
    double values[16];
    ng_text texts[16];
} numbers;

typedef struct scanner {
    ng_lexer lexer;
    ng_error unused;
} scanner;

static void start_scanning(scanner *s, ng_text text)
{
    s->lexer = (ng_lexer){text.start, text.start + text.length, .path = "", .error = &s->unused};
}

/// A word ends with the scanner's text, though the file goes on.
static ng_token take_token(scanner *s)
{
    ng_token token = ng_lexer_take(&s->lexer);
    if (token.type == NG_TOKEN_WORD && token.text.start + token.text.length > s->lexer.end)
        token.text.length = (size_t)(s->lexer.end - token.text.start);
    return token;
}

/// Takes up to `most` words, whatever brackets they are in. One that is no number reads as 0.
static numbers take_numbers(scanner *s, size_t most)
{
    numbers taken = {0};
    for (ng_token token; taken.count < most && (token = take_token(s)).type != NG_TOKEN_END;) {
        if (token.type == NG_TOKEN_MARK)
            continue;
        double value = 0;
        const bool is_number = ng_text_to_number(token.text, &value) && fabs(value) <= NG_FARTHEST_MAP_POINT;
        taken.values[taken.count] = is_number ? value : 0;
        taken.texts[taken.count++] = token.text;
    }
    return taken;
}

static numbers numbers_of(ng_text text)
{
    scanner s;
    start_scanning(&s, text);
    return take_numbers(&s, NG_COUNT(((numbers *)NULL)->values));
}

static ng_dvec vector_at(const numbers *n, size_t first)
{
    return ng_dv(n->values[first], n->values[first + 1], n->values[first + 2]);
}

/// Replaces those of `count` numbers, from `first` on, that differ by as much as `decimals` can show.
static void replace(const mover *m, const numbers *old, size_t first, const double *values, size_t count,
                    int decimals)
{
    double least_change = 0.5;
    for (int i = 0; i < decimals; i++)
        least_change /= 10;
    for (size_t i = 0; i < count && first + count <= old->count; i++)
        if (fabs(values[i] - old->values[first + i]) > least_change)
            ng_buffer_add_numbers(ng_splices_add(m->splices, old->texts[first + i]), &values[i], 1, decimals);
}

static void move_point(const mover *m, const numbers *old, size_t first)
{
    replace(m, old, first, ng_motion_point(&m->motion, vector_at(old, first)).axis, 3, POINT_DECIMALS);
}

/// As a compiler will work it out from the points that are written. `text` is the face's, up to its texture.
static ng_dvec written_normal(const mover *m, ng_text text)
{
    ng_splices splices = {0};
    const numbers old = numbers_of(text);
    for (size_t first = 0; first < 9; first += 3)
        move_point(&(mover){m->writer, &splices, m->motion}, &old, first);
    ng_buffer written = {0};
    ng_splices_apply(&splices, text, &written);
    const numbers now = numbers_of(ng_buffer_text(&written));
    free(written.items);
    const ng_dvec middle = vector_at(&now, 3);
    return ng_normalize(ng_cross(ng_sub(vector_at(&now, 0), middle), ng_sub(vector_at(&now, 6), middle)));
}

static ng_plane moved_plane(const mover *m, ng_plane plane)
{
    const ng_dvec normal = ng_motion_direction(&m->motion, plane.normal);
    const ng_dvec point = ng_motion_point(&m->motion, ng_scale(plane.normal, plane.distance));
    return (ng_plane){normal, ng_dot(normal, point)};
}

static ng_alignment locked(const mover *m, const ng_alignment *alignment)
{
    return ng_alignment_moved(alignment, &(ng_face_frame){ng_basis_identity(), m->motion.from},
                              &(ng_face_frame){m->motion.turn, m->motion.to});
}

/// Its numbers are an axis and an offset, from `first` on.
static void replace_axis(const mover *m, const numbers *old, size_t first, const ng_alignment *now, int axis)
{
    replace(m, old, first, now->axes[axis].axis, 3, AXIS_DECIMALS);
    replace(m, old, first + 3, &now->offsets[axis], 1, TEXEL_DECIMALS);
}

static void replace_classic(const mover *m, const ng_map_face *face, const numbers *old,
                            const ng_alignment *now)
{
    const ng_game game = m->writer->map->game;
    const ng_plane plane = moved_plane(m, face->plane);
    const ng_text points = {face->text.start,
                            (size_t)(face->texture.start - face->text.start) - face->is_quoted};
    const int axis = ng_classic_axis(game, written_normal(m, points));
    double values[5] = {now->offsets[0], now->offsets[1]};
    if (m->motion.is_turned || axis != ng_classic_axis(game, face->plane.normal)) {
        const ng_dvec anchor = ng_along(m->motion.to, plane.normal, -ng_plane_height(plane, m->motion.to));
        ng_alignment_to_classic_along(now, axis, plane.normal, anchor, values);
        replace(m, old, 2, &values[2], 1, TEXEL_DECIMALS);
        replace(m, old, 3, &values[3], 2, SCALE_DECIMALS);
    }
    replace(m, old, 0, values, 2, TEXEL_DECIMALS);
}

/// Doom 3 gives a plane by its equation. Returns it as it was.
static ng_plane move_equation(const mover *m, const numbers *old)
{
    const ng_dvec normal = vector_at(old, 0);
    const double length = ng_length(normal);
    const ng_plane plane = {ng_normalize(normal), length > 0 ? -old->values[3] / length : 0};
    const ng_plane now = moved_plane(m, plane);
    replace(m, old, 0, ng_motion_direction(&m->motion, normal).axis, 3, NORMAL_DECIMALS);
    replace(m, old, 3, (const double[]){-now.distance * length}, 1, POINT_DECIMALS);
    return plane;
}

static void move_face_line(const mover *m, ng_map_face face)
{
    const size_t name_start = (size_t)(face.texture.start - face.text.start) - face.is_quoted;
    const size_t name_end = name_start + face.texture.length + (face.is_quoted ? 2 : 0);
    const numbers before = numbers_of((ng_text){face.text.start, name_start});
    const numbers after = numbers_of(ng_text_skip(face.text, name_end));
    if (before.count == 4 + 6)
        face.plane = move_equation(m, &before);
    for (size_t first = 0; first < 9 && before.count != 4 + 6; first += 3)
        move_point(m, &before, first);

    const ng_face_style style = ng_face_style_read(m->writer->map, &face, ng_dv(0, 0, 0));
    if (style.form == NG_ALIGNMENT_UNREADABLE || ng_length(face.plane.normal) == 0)
        return;
    const ng_alignment now = locked(m, &style.alignment);
    const ng_plane plane = moved_plane(m, face.plane);
    if (style.form == NG_ALIGNMENT_IN_REPEATS) {
        double matrix[6];
        ng_alignment_to_matrix(&now, plane, ng_dv(0, 0, 0), matrix);
        replace(m, &before, before.count - 6, matrix, 6, MATRIX_DECIMALS);
    } else if (after.count - style.trailing_count > 5) {
        replace_axis(m, &after, 0, &now, 0);
        replace_axis(m, &after, 4, &now, 1);
    } else {
        replace_classic(m, &face, &after, &now);
    }
}

/// A control point is the first three numbers in the innermost brackets. Its texture's coordinates follow.
static void move_patch(const mover *m, const ng_map_patch *patch)
{
    scanner s;
    start_scanning(&s, patch->points_text);
    for (ng_token token; (token = take_token(&s)).type != NG_TOKEN_END;) {
        if (ng_token_is(token, '(') && ng_lexer_peek(&s.lexer) != '(') {
            const numbers point = take_numbers(&s, 3);
            move_point(m, &point, 0);
        }
    }
}

static void turn_directions(const mover *m, ng_text row)
{
    scanner s;
    start_scanning(&s, row);
    for (numbers old; (old = take_numbers(&s, 3)).count == 3;)
        replace(m, &old, 0, ng_motion_direction(&m->motion, vector_at(&old, 0)).axis, 3, POINT_DECIMALS);
}

static void move_vmf_axis(const mover *m, const numbers *old)
{
    const double scale = old->values[4] != 0 ? old->values[4] : 1;
    const ng_alignment before = {{vector_at(old, 0)}, {old->values[3]}, .scales = {scale, 1}};
    const ng_alignment now = locked(m, &before);
    replace_axis(m, old, 0, &now, 0);
}

/// `block` is the name of the one that was opened last.
static void move_vmf_key(const mover *m, ng_text block, ng_map_key key)
{
    const numbers old = numbers_of(key.value);
    if (ng_text_is(key.name, "plane")) {
        for (size_t first = 0; first < 9; first += 3)
            move_point(m, &old, first);
    } else if (NG_TEXT_ANY(ng_text_is, key.name, "uaxis", "vaxis")) {
        move_vmf_axis(m, &old);
    } else if (NG_TEXT_ANY(ng_text_is, key.name, "startposition", "v")) { // "v" is a corner, in Hammer++
        move_point(m, &old, 0);
    } else if (ng_text_is(key.name, "point")) { // a corner with its number first, in Strata
        move_point(m, &old, 1);
    } else if (ng_text_starts_with(key.name, "row") &&
               NG_TEXT_ANY(ng_text_is, block, "normals", "offsets", "offset_normals")) {
        turn_directions(m, key.value);
    }
}

static void move_vmf_solid(const mover *m, const ng_map_brush *brush, bool is_copy)
{
    scanner s;
    start_scanning(&s, brush->text);
    ng_text block = ng_text_of("");
    for (ng_token name; (name = take_token(&s)).type != NG_TOKEN_END;) {
        if (!ng_token_is_text(name))
            continue;
        const ng_token value = take_token(&s);
        if (ng_token_is(value, '{'))
            block = name.text;
        else if (is_copy && ng_text_is(name.text, "id"))
            ng_buffer_print(ng_splices_add(m->splices, value.text), "%u", ++m->writer->last_id);
        else if (m->motion.is_moved || m->motion.is_turned)
            move_vmf_key(m, block, (ng_map_key){name.text, value.text});
    }
}

/// For axes that may be scaled.
static ng_dvec in_axes(const ng_basis *axes, ng_dvec vector)
{
    const ng_dvec *axis = axes->axis;
    const double volume = ng_dot(axis[0], ng_cross(axis[1], axis[2]));
    ng_dvec local = ng_dv(0, 0, 0);
    for (int i = 0; i < 3 && volume != 0; i++)
        local.axis[i] = ng_dot(vector, ng_cross(axis[(i + 1) % 3], axis[(i + 2) % 3])) / volume;
    return local;
}

static ng_dvec origin_of(ng_keys keys)
{
    ng_dvec origin = ng_dv(0, 0, 0);
    ng_keys_numbers(keys, "origin", origin.axis, 3);
    return origin;
}

/// What the entity's new origin and axes leave of the motion, in its own space.
static ng_motion local_motion(const ng_motion *motion, ng_keys before, ng_keys now)
{
    const ng_basis old_axes = ng_motion_axes(motion, ng_keys_axes(NG_GAME_DOOM_3, before));
    const ng_basis axes = ng_keys_axes(NG_GAME_DOOM_3, now);
    ng_motion local = {
        .to = in_axes(&axes, ng_sub(ng_motion_point(motion, origin_of(before)), origin_of(now)))};
    for (int i = 0; i < 3; i++) {
        local.turn.axis[i] = in_axes(&axes, old_axes.axis[i]);
        local.is_turned = local.is_turned || ng_distance(local.turn.axis[i], ng_unit_axis(i)) > ROUNDED_AXIS;
    }
    local.is_turned = local.is_turned && ng_length(local.turn.axis[0]) > 0;
    local.is_moved = ng_length(local.to) > ROUNDED_POINT;
    local.turn = local.is_turned ? local.turn : ng_basis_identity();
    local.to = local.is_moved ? local.to : ng_dv(0, 0, 0);
    return local;
}

void ng_splice_moved_solids(ng_map_writer *writer, ng_splices *splices, const ng_solids_move *move)
{
    const ng_map *map = writer->map;
    const ng_map_entity *entity = move->entity;
    mover of_brushes = {writer, splices, move->motion};
    mover of_patches = of_brushes;
    if (map->dialect == NG_DOOM_3 && !ng_text_is(ng_map_value(map, entity, "classname"), "worldspawn")) {
        of_patches.motion = of_brushes.motion =
            local_motion(&move->motion, ng_map_keys(map, entity), move->keys);
        // Its patches are in that space too, but have the origin added.
        of_patches.motion.from = origin_of(ng_map_keys(map, entity));
        of_patches.motion.to = ng_add(of_brushes.motion.to, origin_of(move->keys));
    }
    for (uint32_t i = 0; i < entity->brushes.count; i++) {
        const ng_map_brush *brush = &map->brushes.items[entity->brushes.first + i];
        if (map->dialect == NG_VMF)
            move_vmf_solid(&of_brushes, brush, move->is_copy);
        else if (of_brushes.motion.is_moved || of_brushes.motion.is_turned)
            for (uint32_t j = 0; j < brush->faces.count; j++)
                move_face_line(&of_brushes, map->faces.items[brush->faces.first + j]);
    }
    for (uint32_t i = 0; i < entity->patches.count; i++)
        move_patch(&of_patches, &map->patches.items[entity->patches.first + i]);
}
