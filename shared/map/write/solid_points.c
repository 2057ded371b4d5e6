#include "shared/map/write/solid_points.h"

#include "shared/map/parse/vmf_blocks.h"
#include "shared/map/write/entity_space.h"

#define POINT_DECIMALS 6 // which hold 1/64 exactly

static void set_vector(ng_splices *splices, const ng_numbers *old, size_t first, ng_dvec vector)
{
    for (size_t i = 0; i < 3 && first + 3 <= old->count; i++)
        ng_splices_set_number(splices, old, first + i, vector.axis[i], POINT_DECIMALS);
}

void ng_splice_patch(ng_splices *splices, const ng_map *map, const ng_solid_edit *edit,
                     const ng_affine *space)
{
    const ng_affine old_space = ng_entity_space(map->dialect, ng_map_keys(map, edit->entity));
    const double tolerance = ng_tolerance_between(&old_space, space).distance;
    const ng_dvec *point = &map->points.items[edit->patch->first_point];
    ng_lexer lexer = ng_lexer_over(edit->patch->points_text);
    for (ng_token token; (token = ng_lexer_take(&lexer)).type != NG_TOKEN_END;) {
        // A control point is the first three numbers in the innermost brackets.
        if (!ng_token_is(token, '(') || ng_lexer_peek(&lexer) == '(')
            continue;
        const ng_numbers old = ng_numbers_take(&lexer, 3);
        // It is in its entity's space, but has the origin added.
        const ng_dvec now =
            ng_add(ng_point_in_space(space, ng_affine_point(&edit->motion, *point++)), space->to);
        const ng_dvec carried = ng_add(ng_numbers_vector(old.items), ng_sub(space->to, old_space.to));
        set_vector(splices, &old, 0, ng_distance(now, carried) <= tolerance ? carried : now);
    }
}

static void turn_rows(ng_splices *splices, ng_text rows, const ng_basis *turn)
{
    for (ng_vmf_item row; ng_vmf_take_item(&rows, &row);) {
        ng_lexer lexer = ng_lexer_over(row.value);
        for (ng_numbers old;
             ng_text_starts_with(row.name, "row") && (old = ng_numbers_take(&lexer, 3)).count == 3;)
            set_vector(splices, &old, 0, ng_to_world(turn, ng_numbers_vector(old.items)));
    }
}

void ng_splice_displacement(ng_splices *splices, const ng_map_face *side, const ng_affine *motion)
{
    ng_text rest = ng_vmf_find_block(side->text, "dispinfo").value;
    for (ng_vmf_item item; ng_vmf_take_item(&rest, &item);) {
        if (ng_text_is(item.name, "startposition")) {
            const ng_numbers old = ng_numbers_of(item.value);
            set_vector(splices, &old, 0, ng_affine_point(motion, ng_numbers_vector(old.items)));
        } else if (!ng_affine_only_moves(motion) &&
                   NG_TEXT_ANY(ng_text_is, item.name, "normals", "offsets", "offset_normals")) {
            turn_rows(splices, item.value, &motion->linear);
        }
    }
}

typedef NG_ARRAY(ng_numbers) corner_list;

/// The last three numbers of each are its place. The caller frees the items.
static corner_list listed_corners(ng_text block)
{
    corner_list corners = {0};
    for (ng_vmf_item item; ng_vmf_take_item(&block, &item);)
        if (NG_TEXT_ANY(ng_text_is, item.name, "v", "point") && ng_numbers_of(item.value).count >= 3)
            NG_PUSH(corners, ng_numbers_of(item.value));
    return corners;
}

static ng_dvec place_of(const ng_numbers *corner)
{
    return ng_numbers_vector(&corner->items[corner->count - 3]);
}

static uint32_t nearest_corner(const ng_hull *hull, ng_face outline, ng_dvec point)
{
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < outline.corner_count; i++)
        if (ng_distance(ng_hull_corner(hull, outline, i), point) <
            ng_distance(ng_hull_corner(hull, outline, nearest), point))
            nearest = i;
    return nearest;
}

/// They are listed clockwise. `shift` says roughly where the first has gone.
static void move_corners(ng_splices *splices, const corner_list *listed, const ng_hull *hull, ng_face outline,
                         ng_dvec shift)
{
    const uint32_t first = nearest_corner(hull, outline, ng_add(place_of(listed->items), shift));
    for (uint32_t i = 0; i < outline.corner_count; i++) {
        const ng_numbers *old = &listed->items[i];
        const ng_dvec corner = ng_hull_corner(hull, outline, first + outline.corner_count - i);
        if (ng_distance(corner, place_of(old)) > NG_ROUNDING.distance)
            set_vector(splices, old, old->count - 3, corner);
    }
}

void ng_splice_corners(ng_splices *splices, const ng_map_face *side, const ng_brush_face *before,
                       const ng_solid_edit *edit, uint32_t index)
{
    static const char *const names[] = {"vertices_plus", "point_data"};
    const ng_face outline = edit->hull->faces[index];
    for (size_t i = 0; i < NG_COUNT(names); i++) {
        const ng_vmf_item block = ng_vmf_find_block(side->text, names[i]);
        const corner_list listed = listed_corners(block.value);
        if (listed.count > 0 && listed.count == outline.corner_count)
            move_corners(splices, &listed, edit->hull, outline,
                         ng_sub(edit->now.items[index].points[0], before->points[0]));
        else if (listed.count > 0)
            ng_splices_remove(splices, side->text, block.text);
        free(listed.items);
    }
}
