#include "tools/bench/geometry/random_edits.h"

#include "shared/base/hash.h"
#include "shared/brush/csg.h"
#include "shared/brush/primitives.h"
#include "shared/brush/reshape.h"
#include "shared/sim/world/world_brushes.h"

#define MOST_EDITS_PER_BRUSH 10

/// In units: the size of the selection box of an edit.
#define GROUP_SIZE 256

typedef struct editor {
    ng_world *world;
    ng_random random;
    ng_blobs blobs;
    ng_brush_faces faces; // of the brush that was read last
    ng_prop lead;
    ng_id_array selection; // has the lead
    uint32_t made;
} editor;

static size_t random_below(editor *e, size_t count)
{
    return ng_random_bits(&e->random) % count;
}

/// Whole units, and never 0.
static double small_distance(editor *e)
{
    const double distance = (double)(1 + random_below(e, 8));
    return random_below(e, 2) == 0 ? distance : -distance;
}

static bool read_faces(editor *e, ng_id brush)
{
    return ng_brush_read(e->world->level, &e->blobs, ng_world_prop(e->world, brush), &e->faces);
}

static void reshape(editor *e, ng_prop brush, const ng_brush_faces *faces)
{
    if (ng_brush_reshape(&e->blobs, &brush, faces) == NG_REFUSED_NOTHING)
        ng_world_put_prop_from(e->world, brush, &e->blobs);
}

static ng_prop new_brush(editor *e, uint32_t solid)
{
    return (ng_prop){{1, ++e->made}, NG_SINGLE_BRUSH_KIND, {.rotation = NG_NO_ROTATION}, .entity = solid};
}

static void move(editor *e)
{
    ng_dvec shift;
    for (int i = 0; i < 3; i++)
        shift.axis[i] = small_distance(e);
    NG_EACH (const ng_id, id, e->selection) {
        ng_prop brush = *ng_world_prop(e->world, *id);
        brush.pose.position = ng_point_add(brush.pose.position, ng_point_from(shift));
        ng_world_put_prop(e->world, brush);
    }
}

/// One of the lead's, and those of the others that are in its plane.
static void drag_face(editor *e)
{
    if (!read_faces(e, e->lead.id))
        return;
    const ng_plane plane = ng_plane_through(e->faces.items[random_below(e, e->faces.count)].points);
    const ng_dvec shift = ng_face_shift(plane.normal, small_distance(e), true);
    NG_EACH (const ng_id, id, e->selection) {
        if (!read_faces(e, *id))
            continue;
        const ng_brush_face *face = ng_faces_nearest(&e->faces, plane.normal);
        if (ng_planes_agree(ng_plane_through(face->points), plane) &&
            ng_faces_move_face(&e->faces, (size_t)(face - e->faces.items), shift))
            reshape(e, *ng_world_prop(e->world, *id), &e->faces);
    }
}

/// Upright through the lead's middle, either square or slanting.
static void cut(editor *e)
{
    const ng_dvec middle = ng_point_vector(e->lead.pose.position);
    const ng_dvec along = ng_dv(16, 16 * (double)random_below(e, 2), 0);
    const ng_dvec points[] = {middle, ng_add(middle, ng_dv(0, 0, 16)), ng_add(middle, along)};
    NG_EACH (const ng_id, id, e->selection) {
        if (!read_faces(e, *id))
            continue;
        const ng_prop brush = *ng_world_prop(e->world, *id);
        const ng_brush_face knife = ng_face_like(e->world->level->texturing, e->faces.items, points);
        ng_brush_pieces pieces = {0};
        if (ng_faces_split(&e->faces, &knife, &pieces)) {
            reshape(e, brush, &pieces.items[0]);
            reshape(e, new_brush(e, brush.entity), &pieces.items[1]);
        }
        ng_brush_pieces_free(&pieces);
    }
}

static void retexture(editor *e)
{
    NG_EACH (const ng_id, id, e->selection) {
        if (!read_faces(e, *id))
            continue;
        e->faces.items[random_below(e, e->faces.count)].style.texture = ng_text_of("stone");
        reshape(e, *ng_world_prop(e->world, *id), &e->faces);
    }
}

static void draw_on_lead(editor *e)
{
    const ng_dvec corner = ng_whole_units(ng_world_prop_bounds(e->world, &e->lead).high);
    const ng_primitive primitive = {(ng_primitive_shape)random_below(e, NG_PRIMITIVE_CYLINDER + 1),
                                    {corner, ng_add(corner, ng_dv(-32, -32, 16))},
                                    .axis = 2,
                                    .sides = 8,
                                    .texture = ng_text_of("stone")};
    if (ng_primitive_faces(e->world->level->texturing, &primitive, &e->faces))
        reshape(e, new_brush(e, 0), &e->faces);
}

static void delete_lead(editor *e)
{
    ng_world_put_prop(e->world, ng_deleted_prop(e->world->level, e->lead.id));
}

static void select_round_lead(editor *e, double size)
{
    const ng_dvec middle = ng_point_vector(e->lead.pose.position);
    const ng_bounds cube = ng_bounds_grown((ng_bounds){middle, middle}, size / 2);
    ng_id_array near = {0};
    ng_world_brushes_in(e->world, cube, &near);
    e->selection.count = 0;
    NG_PUSH(e->selection, e->lead.id);
    NG_EACH (const ng_id, id, near)
        if (!ng_id_equal(*id, e->lead.id) &&
            ng_bounds_hold(cube, ng_world_prop_bounds(e->world, ng_world_prop(e->world, *id))))
            NG_PUSH(e->selection, *id);
    free(near.items);
}

void ng_edit_at_random(ng_world *world, size_t brushes, ng_edit_mix mix)
{
    static void (*const edits[])(editor *) = {move,      move,      move, move,         drag_face,
                                              drag_face, drag_face, cut,  draw_on_lead, delete_lead};
    static void (*const in_place[])(editor *) = {retexture, retexture, retexture, cut};
    editor e = {world, .random.seed = 2};
    for (size_t i = 0; i < MOST_EDITS_PER_BRUSH * brushes && world->brush_rows < brushes; i++) {
        const uint32_t solid = 1 + (uint32_t)random_below(&e, world->level->map_solid_count);
        e.lead = ng_world_prop_or_none(world, (ng_id){NG_BRUSH_CREATOR, solid});
        if (!ng_prop_is_brush(&e.lead))
            continue;
        select_round_lead(&e, mix == NG_EDITS_BY_SELECTIONS ? GROUP_SIZE : 0);
        if (mix == NG_EDITS_IN_PLACE)
            in_place[random_below(&e, NG_COUNT(in_place))](&e);
        else
            edits[random_below(&e, NG_COUNT(edits))](&e);
    }
    ng_blobs_free(&e.blobs);
    free(e.faces.items);
    free(e.selection.items);
}
