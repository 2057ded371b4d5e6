#include "shared/map/export/overlays.h"

#include "shared/sim/events/selection.h"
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
    uint32_t id, source_id; // its own, and that of the map's side that it is or has come from
    double depth;
    bool is_terrain; // which is uneven, so that all of it counts
} face_under;

typedef NG_ARRAY(face_under) face_list;

typedef struct search {
    ng_exporter *e;
    overlay overlay;
    face_list found;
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

static void consider_face(search *s, const ng_body *body, uint32_t side, face_under face)
{
    const overlay *o = &s->overlay;
    const ng_face outline = body->hull->faces[side];
    if (ng_dot(ng_body_plane(body, side).normal, o->axes.axis[2]) < LEAST_FACING)
        return;
    ng_bounds bounds = ng_bounds_empty();
    for (uint32_t i = 0; i < outline.corner_count; i++) {
        const ng_dvec corner = ng_body_point(body, ng_hull_corner(body->hull, outline, i));
        bounds = ng_bounds_including(bounds, ng_to_local(&o->axes, ng_sub(corner, o->origin)));
    }
    for (int i = 0; i < 3; i++)
        if (bounds.low.axis[i] > o->area.high.axis[i] - 0.01 ||
            bounds.high.axis[i] < o->area.low.axis[i] + 0.01)
            return;
    face.depth = fabs(ng_clamp(0, bounds.low.z, bounds.high.z));
    NG_PUSH(s->found, face);
}

static void consider_map_brush(void *context, uint64_t index)
{
    search *s = context;
    const ng_map *map = &s->e->map;
    const ng_hull *hull = s->e->world->level->brushes.items[index].hull;
    const bool is_terrain =
        hull->sides[0].tag == hull->sides[1].tag; // a triangle, whose first side is its top
    for (uint32_t side = 0; side < (is_terrain ? 1 : hull->side_count); side++)
        if (hull->sides[side].tag < map->faces.count)
            consider_face(s, &(ng_body){.hull = hull}, side,
                          (face_under){map->faces.items[hull->sides[side].tag].id, .is_terrain = is_terrain});
}

static void consider_world_brush(search *s, const ng_prop *brush)
{
    const ng_map *map = &s->e->map;
    const ng_level *level = s->e->world->level;
    const ng_brush_shape shape = ng_world_brush_shape(s->e->world, brush);
    const bool is_terrain = ng_brush_is_curved(level, brush);
    ng_solid_edit edit = ng_solid_edit_of(s->e->world->level, &s->e->world->blobs, map, brush);
    for (uint32_t i = 0; i < edit.now.count && shape.matter < NG_MATTER_CLIP; i++) {
        const uint32_t source = edit.now.items[i].source;
        const face_under face = {ng_side_id(map, &edit, ng_exporter_solid_ids(s->e, brush->id, &edit), i),
                                 source != 0 ? ng_map_faces(map, edit.brush)[source - 1].id : 0,
                                 .is_terrain = is_terrain};
        for (uint32_t hull = 0; hull < ng_brush_hull_count(&shape); hull++) {
            const ng_body body = ng_brush_body(level, &shape, hull);
            if (!is_terrain ||
                body.hull->sides[0].tag == ng_level_solid(level, brush->entity)->first_face + source - 1)
                consider_face(s, &body, is_terrain ? 0 : i, face);
        }
    }
    ng_solid_edit_free(&edit);
}

static void search_world(search *s, ng_bounds bounds)
{
    ng_id_array brushes = {0};
    ng_world_brushes_in(s->e->world, bounds, &brushes);
    NG_SORT(brushes, ng_id_compare);
    NG_EACH (const ng_id, id, brushes)
        consider_world_brush(s, ng_world_prop(s->e->world, *id));
    free(brushes.items);
}

static int compare_ids(const void *a, const void *b)
{
    const face_under *first = a;
    const face_under *second = b;
    return (first->id > second->id) - (first->id < second->id);
}

/// In order of id, in the world or else in the map as it was opened. The caller frees the items.
static face_list find_faces_under(ng_exporter *e, overlay o, bool is_in_world)
{
    search s = {e, .overlay = o};
    ng_bounds bounds = ng_bounds_empty();
    for (int i = 0; i < 8; i++)
        bounds =
            ng_bounds_including(bounds, ng_add(o.origin, ng_to_world(&o.axes, ng_bounds_corner(o.area, i))));
    if (is_in_world)
        search_world(&s, bounds);
    else
        ng_bvh_overlap(&e->world->level->solids, bounds, consider_map_brush, &s);
    NG_SORT(s.found, compare_ids);
    double nearest = REACH;
    NG_EACH (const face_under, face, s.found)
        nearest = ng_min(nearest, face->depth);
    size_t count = 0;
    NG_EACH (const face_under, face, s.found)
        if (face->id != (count > 0 ? s.found.items[count - 1].id : 0) && count < MOST_SIDES &&
            (face->is_terrain || face->depth <= nearest + SAME_DEPTH))
            s.found.items[count++] = *face;
    s.found.count = count;
    return s.found;
}

/// As the value of "sides". It frees the faces.
static ng_buffer list_of(face_list faces)
{
    ng_buffer list = {0};
    NG_EACH (const face_under, face, faces)
        ng_buffer_print(&list, "%s%u", list.count > 0 ? " " : "", face->id);
    free(faces.items);
    return list;
}

static void follow_move(ng_exporter *e, ng_key_list *list, overlay old, overlay now)
{
    const ng_buffer before = list_of(find_faces_under(e, old, false));
    const ng_buffer after = list_of(find_faces_under(e, now, true));
    // Over the same faces, the designer's own choice among them is kept.
    if (after.count > 0 && !ng_text_is(ng_buffer_text(&before), after.items))
        ng_key_list_put_owned(list, "sides", after);
    else
        free(after.items);
    free(before.items);
}

static bool lists_side(ng_text sides, uint32_t id)
{
    double number = 0;
    for (ng_text word; (word = ng_text_take_word(&sides)).length > 0;)
        if (ng_text_to_number(word, &number) && number == id)
            return true;
    return false;
}

static void add_pieces(ng_exporter *e, ng_key_list *list, overlay o)
{
    const ng_text sides = ng_keys_value(ng_key_list_view(list), "sides");
    const face_list faces = find_faces_under(e, o, true);
    ng_buffer more = {0};
    ng_buffer_add(&more, sides);
    NG_EACH (const face_under, face, faces)
        if (lists_side(sides, face->source_id) && !lists_side(sides, face->id))
            ng_buffer_print(&more, " %u", face->id);
    ng_key_list_put_owned(list, "sides", more);
    free(faces.items);
}

void ng_overlay_follow(ng_exporter *e, ng_key_list *list, ng_pose pose)
{
    overlay now = {0};
    if (e->map.dialect != NG_VMF || !read_overlay(ng_key_list_view(list), &now))
        return;
    const ng_motion back = ng_motion_between(pose, ng_key_list_state(list, "sides").pose);
    if (back.is_moved || back.is_turned)
        follow_move(e, list,
                    (overlay){ng_motion_point(&back, now.origin), ng_motion_axes(&back, now.axes), now.area},
                    now);
    else if (e->world->brush_rows > 0)
        add_pieces(e, list, now);
}

bool ng_overlay_may_change(const ng_exporter *e, const ng_map_entity *entity)
{
    return e->map.dialect == NG_VMF && e->world->brush_rows > 0 &&
           ng_map_find_key(&e->map, entity, "sides") != NULL;
}
