#include "shared/map/marks.h"

#define POSE_NUMBERS 11

/// Editors round the points of brushes that they save again.
#define SAME_SHAPE 0.1

static bool is_plain(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-' || c == '.';
}

void ng_mark_write_kind(ng_buffer *value, const ng_name *name)
{
    for (const char *c = name->text; *c != '\0'; c++)
        ng_buffer_print(value, is_plain(*c) ? "%c" : "%%%02X", (uint8_t)*c);
}

static int32_t find_kind(const ng_level *level, ng_text value)
{
    int32_t found = NG_NO_KIND;
    ng_buffer name = {0};
    for (size_t i = 0;
         i < level->kinds.count && found == NG_NO_KIND && !ng_kind_is_entity(&level->kinds.items[i]); i++) {
        name.count = 0;
        ng_mark_write_kind(&name, &level->kinds.items[i].name);
        found = name.count > 0 && ng_text_is(value, name.items) ? (int32_t)i : NG_NO_KIND;
    }
    free(name.items);
    return found;
}

void ng_mark_write_pose(ng_buffer *value, const ng_prop *prop)
{
    const ng_dvec at = ng_point_vector(prop->pose.position);
    const ng_rotation turn = prop->pose.rotation;
    const ng_dvec scale = ng_growth_scale(prop->pose.growth);
    const double one = NG_ROTATION_ONE;
    const double numbers[POSE_NUMBERS] = {at.x,         at.y,         at.z,         turn.x / one,
                                          turn.y / one, turn.z / one, turn.w / one, scale.x,
                                          scale.y,      scale.z,      prop->travel};
    ng_buffer_add_numbers(value, numbers, POSE_NUMBERS, 7);
}

static bool read_pose(const ng_map *map, const ng_level *level, const ng_map_entity *entity, ng_prop *prop)
{
    double n[POSE_NUMBERS];
    if (!ng_map_numbers(map, entity, NG_POSE_KEY, n, POSE_NUMBERS) ||
        !(fabs(n[3] * n[3] + n[4] * n[4] + n[5] * n[5] + n[6] * n[6] - 1) < 1e-4) || n[6] < 0)
        return false;
    int32_t turn[4];
    for (int i = 0; i < 4; i++)
        turn[i] = ng_round(n[3 + i] * NG_ROTATION_ONE, NG_ROTATION_ONE);
    prop->pose = (ng_pose){ng_point_from(ng_dv(n[0], n[1], n[2])),
                           {turn[0], turn[1], turn[2], turn[3]},
                           ng_growth_from(ng_dv(n[7], n[8], n[9]))};
    const ng_limits limits = ng_control_limits(level, prop);
    prop->travel = (int32_t)ng_clamp(n[10], limits.least, limits.most);
    return true;
}

/// A prop's hulls against the entity's brushes, one by one.
typedef struct comparison {
    ng_solids *solids;
    const ng_map_brush *brush;
    ng_bounds shifts; // of the brushes' bounds from the hulls'
    ng_bounds bounds;
    double misfit; // the most that a corner of one is outside the other
} comparison;

static double farthest_outside(const ng_body *corners, const ng_body *solid)
{
    double farthest = 0;
    for (uint32_t side = 0; side < solid->hull->side_count; side++)
        farthest = ng_max(farthest, ng_body_height(corners, ng_body_plane(solid, side)));
    return farthest;
}

static void compare_hull(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    comparison *c = context;
    ng_hull *found = ng_solids_brush_hull(c->solids, c->brush++);
    if (found == NULL) // as the thinnest part of a tiny prop may be
        return;
    ng_bounds expected = ng_bounds_empty();
    for (uint32_t i = 0; i < body->hull->vertex_count; i++) {
        const ng_dvec corner = ng_body_point(body, body->hull->vertices[i]);
        expected = ng_bounds_including(expected, corner);
    }
    const ng_dvec shifts[] = {ng_sub(found->bounds.low, expected.low),
                              ng_sub(found->bounds.high, expected.high)};
    for (size_t i = 0; i < NG_COUNT(shifts); i++)
        c->shifts = ng_bounds_including(c->shifts, shifts[i]);
    c->bounds = ng_bounds_union(c->bounds, found->bounds);
    const ng_body moved_back = {found, .origin = ng_scale(ng_add(shifts[0], shifts[1]), -0.5)};
    c->misfit =
        ng_max(c->misfit, ng_max(farthest_outside(body, &moved_back), farthest_outside(&moved_back, body)));
    free(found);
}

/// A map editor moves the brushes and knows nothing of the key, so the prop follows them.
static bool follow_brushes(ng_solids *solids, const ng_level *level, const ng_map_entity *entity,
                           ng_prop *prop)
{
    if (entity->brushes.count != ng_prop_kind(level, prop)->hulls.count || entity->patches.count > 0)
        return false;
    comparison c = {solids, &solids->map->brushes.items[entity->brushes.first], ng_bounds_empty(),
                    ng_bounds_empty(), 0};
    ng_prop_visit(level, prop, compare_hull, &c);
    if (!(ng_length(ng_bounds_half(c.shifts)) < SAME_SHAPE && c.misfit < SAME_SHAPE))
        return false;
    if (ng_length(ng_bounds_centre(c.shifts)) > SAME_SHAPE)
        prop->pose.position =
            ng_point_from(ng_add(ng_point_vector(prop->pose.position), ng_bounds_centre(c.shifts)));
    solids->bounds = ng_bounds_union(solids->bounds, c.bounds);
    return true;
}

bool ng_mark_read(ng_solids *solids, ng_level *level, const ng_map_entity *entity, ng_fixture *fixture)
{
    const ng_map *map = solids->map;
    const ng_text name = ng_map_value(map, entity, NG_KIND_KEY);
    if (name.length == 0 || entity->is_hidden)
        return false;
    ng_prop prop = {.kind = find_kind(level, name)};
    if (prop.kind == NG_NO_KIND) {
        ng_warn(
            solids->warnings, map->path, entity->line,
            "the catalogue has no '%s', so this prop stays as plain brushes; give its folder with --props",
            ng_text_excerpt(name).text);
        return false;
    }
    const bool has_pose = read_pose(map, level, entity, &prop);
    const ng_point exported_at = prop.pose.position;
    const bool is_prop = has_pose && follow_brushes(solids, level, entity, &prop);
    if (has_pose && !(is_prop && ng_point_equal(exported_at, prop.pose.position)))
        NG_PUSH(level->strays,
                (ng_stray){prop.kind, exported_at, is_prop ? (uint32_t)level->fixtures.count + 1 : 0,
                           fixture->entity});
    if (!is_prop) {
        ng_warn(solids->warnings, map->path, entity->line,
                "this '%s' has been turned or reshaped elsewhere, so it stays as plain brushes",
                ng_text_excerpt(name).text);
        return false;
    }
    *fixture = (ng_fixture){prop.kind, prop.pose, prop.travel, fixture->entity};
    return true;
}
