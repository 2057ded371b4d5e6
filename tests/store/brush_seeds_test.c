// Random edits of brushes, here and in a map editor: a merge loses none and doubles none.
#include "shared/sim/keys/entity_list.h"
#include "tests/support/brush_edits.h"
#include "tests/support/check.h"
#include "tests/support/maps.h"
#include "tests/support/merging.h"

SUITE(brush_seeds);

#define SEEDS 3
#define EDITS 8

/// Each side has the brushes of one half of the map, which are too far apart to carve one another.
#define APART 6000

#define SOLID(rest) "{\n" SLAB(rest) "}\n"
#define MAP_OF(solids) WORLD(solids) ENTITY("func_door", KEY("targetname", "d") solids)
#define AXES KEY("uaxis", "[1 0.5 0.25 7] 0.25") KEY("vaxis", "[0 -1 0.5 -9] 0.5")
#define DISPLACEMENT                                                           \
    AXES "dispinfo\n{\n\"power\" \"1\"\n\"startposition\" \"[-256 -256 0]\"\n" \
         "normals\n{\n\"row0\" \"0 0.6 0.8 1 0 0\"\n}\ndistances\n{\n\"row0\" \"40 9\"\n}\n}\n"

/// Sums, which any difference in a brush's place, textures or class is all but sure to change.
typedef struct tally {
    double brushes, entities, measure;
} tally;

static double weight_of(ng_text name)
{
    return 1 + (double)(ng_text_hash(name) % 1000) / 1000;
}

static double measure_point(ng_dvec point)
{
    return ng_dot(point, ng_dv(0.83, 1.07, 1.31));
}

/// Of its bounds, since rounding may split a corner in two.
static ng_dvec middle_of(const ng_body *body, uint32_t side)
{
    ng_bounds bounds = ng_bounds_empty();
    for (uint32_t i = 0; i < body->hull->faces[side].corner_count; i++)
        bounds = ng_bounds_including(
            bounds, ng_body_point(body, ng_hull_corner(body->hull, body->hull->faces[side], i)));
    return ng_bounds_centre(bounds);
}

static double measure_brush(const ng_world *world, const ng_prop *brush)
{
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    ng_brush_faces faces = {0};
    // A patch's triangles hang below it by as much as they are level, so it must count for less.
    if (!ng_brush_read(world->level, &world->blobs, brush, &faces))
        return measure_point(ng_bounds_centre(ng_body_tight_bounds(&body))) / 10;
    double sum = 0;
    for (uint32_t i = 0; i < faces.count; i++) {
        const ng_face_style *style = &faces.items[i].style;
        const ng_dvec centre = middle_of(&body, i);
        sum += weight_of(style->texture) *
               (measure_point(centre) + 0.1 * ng_alignment_coordinate(&style->alignment, 0, centre) +
                0.07 * ng_alignment_coordinate(&style->alignment, 1, centre));
    }
    free(faces.items);
    return sum;
}

static void count_entity(void *context, const ng_prop *entity)
{
    ((tally *)context)->entities += ng_prop_exists(entity);
}

static tally tally_of(const ng_world *world)
{
    const ng_id_array brushes = all_brushes(world);
    tally sums = {.brushes = (double)brushes.count};
    NG_EACH (const ng_id, id, brushes) {
        const ng_prop *brush = ng_world_prop(world, *id);
        const ng_prop *entity = ng_world_entity_of(world, brush);
        CHECK(entity != NULL || !ng_id_is_set(brush->parent), "%u:%u has lost its entity", id->creator,
              id->serial);
        sums.measure += measure_brush(world, brush) *
                        (entity != NULL ? weight_of(ng_prop_class(world->level, &world->blobs, entity)) : 1);
    }
    ng_world_visit_brush_entities(world, count_entity, &sums);
    free(brushes.items);
    return sums;
}

static void check_tally(const merging *m, tally wanted, const char *when, uint64_t seed)
{
    const tally found = tally_of(m->e.world);
    CHECK(found.brushes == wanted.brushes && found.entities == wanted.entities &&
              fabs(found.measure - wanted.measure) < 0.2,
          "seed %d, %s: %g brushes, %g entities and %f, not %g, %g and %f", (int)seed, when, found.brushes,
          found.entities, found.measure, wanted.brushes, wanted.entities, wanted.measure);
    CHECK(m->carried.conflicts.count == 0, "seed %d, %s: %s", (int)seed, when,
          ng_conflict_describe(m->carried.conflicts.items));
}

/// The map with a copy of all that it has, far to the east. The caller frees it.
static char *with_two_halves(const char *half)
{
    merging m = merging_start(half);
    const ng_id_array brushes = all_brushes(m.e.world);
    NG_EACH (const ng_id, id, brushes) {
        const ng_id parent = ng_world_prop(m.e.world, *id)->parent;
        editing_move(&m.e, *id, ng_dv(0, 0, 600.0 * (double)(id - brushes.items)), ng_dv(0, 0, 0));
        if (!ng_id_is_set(parent))
            editing_move(&m.e, editing_copy(&m.e, *id), ng_dv(APART, 0, 0), ng_dv(0, 0, 0));
    }
    editing_move(&m.e, editing_copy(&m.e, (ng_id){NG_MAP_CREATOR, 2}), ng_dv(APART, 0, 0), ng_dv(0, 0, 0));
    char *whole = export_without_marks(m.e.world);
    free(brushes.items);
    merging_free(&m);
    return whole;
}

static bool is_in_east(const ng_prop *brush)
{
    return ng_point_vector(brush->pose.position).x > APART / 2.0;
}

/// An edit that takes a brush into the other half is undone.
static void edit_half(merging *m, bool of_east, size_t count, ng_random *random)
{
    for (size_t i = 0; i < count; i++) {
        ng_id_array brushes = all_brushes(m->e.world);
        size_t kept = 0;
        NG_EACH (const ng_id, id, brushes)
            if (is_in_east(ng_world_prop(m->e.world, *id)) == of_east)
                brushes.items[kept++] = *id;
        brushes.count = kept;
        edit_at_random(&m->e, brushes, random_below(random, KINDS_OF_EDIT), random);
        const ng_ids moved = ng_selection_with_members(m->e.world, EDITING_PLAYER);
        for (size_t j = 0; j < moved.count; j++) {
            if (is_in_east(ng_world_prop(m->e.world, moved.items[j])) != of_east) {
                editing_act(&m->e, NG_ACTION_UNDO);
                break;
            }
        }
        merging_log(m);
    }
}

/// Takes the text.
static void reload(merging *m, char *text, bool is_resaved)
{
    char *resaved = is_resaved ? resaved_map(text) : NULL;
    merging_reload(m, "a.map", is_resaved ? resaved : text);
    free(resaved);
    free(text);
}

/// The map editor starts from the old map, or from an export.
static void check_both_sides(const char *map, uint64_t seed, bool is_resaved)
{
    ng_random random = {.seed = seed};
    merging ours = merging_start(map);
    edit_half(&ours, false, seed % 3 == 0 ? 0 : EDITS, &random);
    char *taken = merging_export(&ours);
    merging theirs = merging_start(taken);
    const tally shared = tally_of(theirs.e.world);
    edit_half(&ours, false, EDITS, &random);
    edit_half(&theirs, true, EDITS, &random);
    const tally sides[] = {tally_of(ours.e.world), tally_of(theirs.e.world)};
    const tally both = {sides[0].brushes + sides[1].brushes - shared.brushes,
                        sides[0].entities + sides[1].entities - shared.entities,
                        sides[0].measure + sides[1].measure - shared.measure};
    reload(&ours, export_without_marks(theirs.e.world), is_resaved);
    check_tally(&ours, both, "merged", seed);
    reload(&ours, merging_export(&ours), false);
    check_tally(&ours, both, "on its export", seed);
    merging_free(&ours);
    merging_free(&theirs);
    free(taken);
}

static void check_own_exports(const char *map, uint64_t seed, bool is_resaved)
{
    ng_random random = {.seed = ~seed};
    merging m = merging_start(map);
    const tally first = tally_of(m.e.world);
    edit_half(&m, false, EDITS, &random);
    char *earlier = merging_export(&m);
    edit_half(&m, false, EDITS, &random);
    const tally last = tally_of(m.e.world);
    reload(&m, earlier, is_resaved);
    check_tally(&m, last, "on an earlier export", seed);
    char *exported = merging_export(&m);
    merging_reload(&m, "a.map", exported);
    check_tally(&m, last, "on its export", seed);
    char *again = merging_export(&m);
    CHECK(strcmp(again, exported) == 0, "seed %d: the export of\n%s\nis\n%s", (int)seed, exported, again);
    ng_refusal refusal = NG_REFUSED_NOTHING;
    while (refusal == NG_REFUSED_NOTHING)
        refusal = editing_act(&m.e, NG_ACTION_UNDO);
    CHECK(refusal == NG_REFUSED_NOTHING_TO_UNDO, "seed %d: %d", (int)seed, refusal);
    check_tally(&m, first, "undone", seed);
    free(exported);
    free(again);
    merging_free(&m);
}

static void check_map(const char *half, bool can_be_resaved)
{
    char *map = with_two_halves(half);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        check_both_sides(map, seed, can_be_resaved);
        check_own_exports(map, seed, can_be_resaved && seed % 2 == 1);
    }
    free(map);
}

Test(brush_seeds, quake)
{
    check_map(MAP_OF(SOLID("wood 5 -3 30 0.5 2\n") SOLID("stone 0 0 0 1 1\n")), true);
}

Test(brush_seeds, valve_220)
{
    check_map(MAP_OF(SOLID("wood [ 1 0.5 0.25 7 ] [ 0 -1 0.5 -9 ] 0 0.5 2\n")), true);
}

Test(brush_seeds, quake_3)
{
    check_map(MAP_OF(SOLID("base/wood 5 -3 30 0.5 0.5 0 4 0\n") ARCH("base/wood")), true);
}

Test(brush_seeds, doom_3)
{
    check_map("Version 2\n" WORLD(DOOM_SLAB("\"a/b\"") ARCH("\"a/b\""))
                  ENTITY("func_door", KEY("name", "a") KEY("model", "a") KEY("origin", "8 16 24")
                                          KEY("angle", "90") DOOM_SLAB("\"a/c\"") ARCH("\"a/c\"")),
              false);
}

Test(brush_seeds, vmf)
{
    check_map(VMF(VMF_SLAB("wood/a", AXES) VMF_SLAB("wood/b", DISPLACEMENT),
                  SOURCE_ENTITY("func_door", KEY("id", "9") VMF_SLAB("wood/c", AXES))),
              false);
}
