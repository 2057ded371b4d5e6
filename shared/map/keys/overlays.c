#include "shared/map/keys/overlays.h"

#include "shared/sim/keys/motion.h"

#define REACH 32.0       // along its normal, each way; a placed overlay stands off the wall by half its box
#define SAME_DEPTH 2.0   // faces that are further than this behind the nearest are another surface
#define LEAST_FACING 0.1 // a cosine
#define MOST_SIDES 64    // that the compiler takes

typedef struct overlay {
    ng_dvec origin;
    ng_basis axes;  // U, V and the normal
    ng_bounds area; // in those axes
} overlay;

typedef struct face_under {
    uint32_t id;
    double depth;
    bool is_terrain; // which is uneven, so that all of it counts
} face_under;

typedef struct search {
    const ng_level *level;
    const ng_map *map;
    overlay overlay;
    NG_ARRAY(face_under) found;
} search;

static bool read_overlay(ng_keys keys, overlay *o)
{
    static const char *const axes[] = {"BasisU", "BasisV", "BasisNormal"};
    static const char *const corners[] = {"uv0", "uv1", "uv2", "uv3"};
    bool is_whole = ng_keys_find(keys, ng_text_of("sides")) != NULL &&
                    ng_keys_numbers(keys, "BasisOrigin", o->origin.axis, 3);
    for (size_t i = 0; i < NG_COUNT(axes) && is_whole; i++) {
        is_whole =
            ng_keys_numbers(keys, axes[i], o->axes.axis[i].axis, 3) && ng_inside_world(o->axes.axis[i]);
        o->axes.axis[i] = ng_normalize(o->axes.axis[i]);
    }
    o->area = ng_bounds_around(ng_dv(0, 0, 0), ng_dv(0.5, 0.5, REACH));
    for (size_t i = 0; i < NG_COUNT(corners) && is_whole; i++) {
        ng_dvec corner;
        if (ng_keys_numbers(keys, corners[i], corner.axis, 3) && ng_inside_world(corner))
            o->area = ng_bounds_including(o->area, ng_dv(corner.x, corner.y, 0));
    }
    return is_whole && ng_inside_world(o->origin);
}

static void consider_face(search *s, const ng_hull *hull, uint32_t side, bool is_terrain)
{
    const overlay *o = &s->overlay;
    const uint32_t face = hull->sides[side].tag;
    if (face >= s->map->faces.count || ng_dot(hull->sides[side].plane.normal, o->axes.axis[2]) < LEAST_FACING)
        return;
    ng_bounds bounds = ng_bounds_empty();
    for (uint32_t i = 0; i < hull->faces[side].corner_count; i++)
        bounds = ng_bounds_including(
            bounds, ng_to_local(&o->axes, ng_sub(ng_hull_corner(hull, hull->faces[side], i), o->origin)));
    for (int i = 0; i < 3; i++)
        if (bounds.low.axis[i] > o->area.high.axis[i] - 0.01 ||
            bounds.high.axis[i] < o->area.low.axis[i] + 0.01)
            return;
    NG_PUSH(s->found, (face_under){s->map->faces.items[face].id,
                                   fabs(ng_clamp(0, bounds.low.z, bounds.high.z)), is_terrain});
}

static void consider_brush(void *context, uint64_t index)
{
    search *s = context;
    const ng_hull *hull = s->level->brushes.items[index].hull;
    const bool is_terrain =
        hull->sides[0].tag == hull->sides[1].tag; // a triangle, whose first side is its top
    for (uint32_t side = 0; side < (is_terrain ? 1 : hull->side_count); side++)
        consider_face(s, hull, side, is_terrain);
}

static int compare_ids(const void *a, const void *b)
{
    const face_under *first = a;
    const face_under *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

/// As the value of "sides".
static ng_buffer list_faces_under(const ng_level *level, const ng_map *map, overlay o)
{
    search s = {level, map, .overlay = o};
    ng_bounds bounds = ng_bounds_empty();
    for (int i = 0; i < 8; i++)
        bounds =
            ng_bounds_including(bounds, ng_add(o.origin, ng_to_world(&o.axes, ng_bounds_corner(o.area, i))));
    ng_bvh_overlap(&level->solids, bounds, consider_brush, &s);
    NG_SORT(s.found, compare_ids);
    double nearest = REACH;
    NG_EACH (const face_under, face, s.found)
        nearest = ng_min(nearest, face->depth);
    ng_buffer list = {0};
    uint32_t last = 0;
    size_t count = 0;
    NG_EACH (const face_under, face, s.found) {
        if (face->id != last && count < MOST_SIDES &&
            (face->is_terrain || face->depth <= nearest + SAME_DEPTH)) {
            ng_buffer_print(&list, "%s%u", count++ > 0 ? " " : "", face->id);
            last = face->id;
        }
    }
    free(s.found.items);
    return list;
}

void ng_overlay_follow(const ng_level *level, const ng_map *map, ng_key_list *list, ng_pose pose)
{
    overlay now = {0};
    if (map->dialect != NG_VMF || !read_overlay(ng_key_list_view(list), &now))
        return;
    const ng_motion back = ng_motion_between(pose, ng_key_list_state(list, "sides").pose);
    if (!back.is_moved && !back.is_turned)
        return;
    const overlay old = {ng_motion_point(&back, now.origin), ng_motion_axes(&back, now.axes), now.area};
    ng_buffer before = list_faces_under(level, map, old);
    ng_buffer after = list_faces_under(level, map, now);
    // Over the same faces, the designer's own choice among them is kept.
    if (after.count > 0 && !ng_text_is(ng_buffer_text(&before), after.items))
        ng_key_list_put_owned(list, "sides", after);
    else
        free(after.items);
    free(before.items);
}
