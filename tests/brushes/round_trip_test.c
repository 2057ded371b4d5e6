// Whatever is done to the brushes of a map in any dialect, its export opens as what the editor shows.
#include "shared/map/export/export.h"
#include "shared/map/export/export_match.h"
#include "shared/map/load.h"
#include "shared/map/parse/parse.h"
#include "shared/sim/keys/entity_list.h"
#include "shared/sim/world/world_brushes.h"
#include "tests/support/brush_edits.h"
#include "tests/support/check.h"
#include "tests/support/maps.h"

SUITE(round_trip);

#define SEEDS 3
#define EDITS 30

#define BRUSH(rest) "// brush 0\n{\n" SLAB(rest) "}\n"
#define BRUSH_DEF "{\nbrushDef\n{\n" SLAB("( ( 0.01 0.002 3 ) ( 0 0.02 -1 ) ) base/a 0 4 0\n") "}\n}\n"
#define MAP_OF(solids) WORLD(solids) ENTITY("func_group", solids) ENTITY("func_door", solids solids)
#define DOOM_SOLIDS DOOM_SLAB("\"a/b\"") ARCH("\"a/b\"")
#define DOOM_ENTITY(class, name, keys) ENTITY(class, KEY("name", name) KEY("model", name) keys DOOM_SOLIDS)
#define AXES KEY("uaxis", "[1 0.5 0.25 7] 0.25") KEY("vaxis", "[0 -1 0.5 -9] 0.5")
#define DISPLACEMENT                                                                                \
    AXES "dispinfo\n{\n\"power\" \"1\"\n\"startposition\" \"[-256 -256 0]\"\n\"elevation\" \"2\"\n" \
         "normals\n{\n\"row0\" \"0 0.6 0.8 1 0 0\"\n}\ndistances\n{\n\"row0\" \"40 9\"\n}\n}\n"

static ng_level *open_map(const char *text)
{
    ng_error error;
    ng_level *level = ng_level_parse("a.map", ng_text_of(text), NULL, &error);
    CHECK(level != NULL, "%s in\n%s", error.message, text);
    return level;
}

/// A brush as a game gets it.
typedef struct shown_brush {
    ng_text class_name;
    ng_brush_faces faces; // none if it is curved
    ng_body body;         // its first
    bool is_taken;
} shown_brush;

typedef NG_ARRAY(shown_brush) shown_brushes;

static shown_brushes show(const ng_world *world, const ng_id_array *ids, ng_brush_shape *shapes)
{
    shown_brushes shown = {0};
    for (size_t i = 0; i < ids->count; i++) {
        const ng_prop *brush = ng_world_prop(world, ids->items[i]);
        const ng_prop *entity = ng_world_entity_of(world, brush);
        shapes[i] = ng_world_brush_shape(world, brush);
        NG_PUSH(shown, (shown_brush){entity != NULL ? ng_prop_class(world->level, &world->blobs, entity)
                                                    : ng_text_of(""),
                                     .body = ng_brush_body(world->level, &shapes[i], 0)});
        ng_brush_read(world->level, &world->blobs, brush, &shown.items[i].faces);
    }
    return shown;
}

/// At each corner of the face, to within that many units.
static bool has_same_face(const shown_brush *a, uint32_t side, const ng_brush_face *other, double tolerance)
{
    const ng_face_style *style = &a->faces.items[side].style;
    const ng_plane plane = ng_plane_through(other->points);
    bool is_same = ng_dot(plane.normal, ng_body_plane(&a->body, side).normal) > 0.999 &&
                   ng_is_same_key_value(style->texture, other->style.texture) &&
                   (style->trailing_count < 3 || style->trailing[1] == other->style.trailing[1]);
    for (uint32_t i = 0; i < a->body.hull->faces[side].corner_count * 2 && is_same; i++) {
        const ng_dvec corner =
            ng_body_point(&a->body, ng_hull_corner(a->body.hull, a->body.hull->faces[side], i / 2));
        const int axis = (int)i % 2;
        const double rate = ng_length(style->alignment.axes[axis]) / fabs(style->alignment.scales[axis]);
        is_same =
            fabs(ng_plane_height(plane, corner)) <= tolerance &&
            fabs(ng_alignment_coordinate(&style->alignment, axis, corner) -
                 ng_alignment_coordinate(&other->style.alignment, axis, corner)) <= rate * (tolerance + 2e-3);
    }
    return is_same;
}

static bool is_same_brush(const shown_brush *a, const shown_brush *b, double tolerance)
{
    if (b->is_taken || a->faces.count != b->faces.count ||
        !ng_is_same_key_value(a->class_name, b->class_name))
        return false;
    if (a->faces.count == 0) // a patch's triangles hang below it by as much as they are level
        return ng_distance(ng_bounds_centre(ng_body_tight_bounds(&a->body)),
                           ng_bounds_centre(ng_body_tight_bounds(&b->body))) < 0.2;
    for (uint32_t side = 0; side < a->faces.count; side++) {
        size_t other = 0;
        while (other < b->faces.count && !has_same_face(a, side, &b->faces.items[other], tolerance))
            other++;
        if (other == b->faces.count)
            return false;
    }
    return true;
}

static void free_shown(shown_brushes *shown)
{
    NG_EACH (shown_brush, brush, *shown)
        free(brush->faces.items);
    free(shown->items);
}

static void check_opens_the_same(const ng_world *world, const char *text, const char *history)
{
    editing again = editing_of(open_map(text));
    ng_id_array ids[] = {all_brushes(world), all_brushes(again.world)};
    CHECK(ids[0].count == ids[1].count, "%s: %zu brushes, not %zu, in\n%s", history, ids[1].count,
          ids[0].count, text);
    ng_brush_shape *shapes = ng_alloc(2 * ids[0].count + 1, sizeof(*shapes));
    shown_brushes shown = show(world, &ids[0], shapes);
    shown_brushes read = show(again.world, &ids[1], shapes + ids[0].count);
    // Doom 3's entities are turned by keys with five decimals.
    const double tolerance = world->level->keys.game == NG_GAME_DOOM_3 ? 0.02 : 2e-5;
    for (size_t i = 0; i < shown.count; i++) {
        size_t j = 0;
        while (j < read.count && !is_same_brush(&shown.items[i], &read.items[j], tolerance))
            j++;
        CHECK(j < read.count, "%s: brush %u:%u is not in\n%s", history, ids[0].items[i].creator,
              ids[0].items[i].serial, text);
        read.items[j].is_taken = true;
    }
    free_shown(&shown);
    free_shown(&read);
    free(shapes);
    free(ids[0].items);
    free(ids[1].items);
    ng_world_destroy(again.world);
    ng_level_destroy(again.level);
}

static ng_map parsed(const char *text)
{
    ng_map map;
    ng_error error;
    CHECK(ng_map_parse(&map, "", ng_text_of(text), &error), "%s", error.message);
    return map;
}

/// The sample's own sides all have one id, which only they may keep.
static void check_fresh_ids(const ng_map *file, const ng_map *source)
{
    ng_table ids = NG_TABLE_OF(bool);
    NG_EACH (const ng_map_face, face, file->faces) {
        bool *is_used = ng_table_put(&ids, face->id);
        CHECK(face->id != 0 && (face->id <= source->highest_id || !*is_used), "side %u", face->id);
        *is_used = true;
    }
    ng_table_free(&ids);
}

static void check_syntax(const ng_map *file, const ng_map *source)
{
    NG_EACH (const ng_map_face, face, file->faces)
        CHECK(face->trailing_numbers == source->faces.items[0].trailing_numbers, "in\n%s", file->text.start);
    CHECK(file->faces.count == 0 || file->has_axes == source->has_axes, "in\n%s", file->text.start);
    if (source->dialect == NG_VMF)
        check_fresh_ids(file, source);
}

static void check_export(const editing *e, const ng_map *source, const char *history)
{
    ng_buffer text = {0};
    ng_export_map(e->world, &text);
    check_opens_the_same(e->world, text.items, history);
    ng_map file = parsed(text.items);
    check_syntax(&file, source);
    CHECK(ng_map_is_export_of(&file, source, e->world), "%s: the guard does not know\n%s", history,
          text.items);
    ng_map_free(&file);
    free(text.items);
}

/// Returns a bit for each kind of edit that was made.
static uint32_t check_edits(const char *map, uint64_t seed)
{
    ng_random random = {.seed = seed};
    editing e = editing_of(open_map(map));
    ng_map source = parsed(map);
    ng_buffer history = {0};
    uint32_t made = 0;
    ng_buffer_print(&history, "seed %u, edits", (unsigned)seed);
    for (size_t i = 0; i < EDITS; i++) {
        const size_t kind =
            i < KINDS_OF_EDIT ? (i * 7 + seed) % KINDS_OF_EDIT : random_below(&random, KINDS_OF_EDIT);
        made |= (uint32_t)edit_at_random(&e, all_brushes(e.world), kind, &random) << kind;
        ng_buffer_print(&history, " %zu", kind);
        if (i % 10 == 9 || i == 2)
            check_export(&e, &source, history.items);
    }
    while (editing_act(&e, NG_ACTION_UNDO) == NG_REFUSED_NOTHING)
        ;
    char *undone = editing_finish(&e);
    cr_assert_str_eq(undone, map);
    free(undone);
    free(history.items);
    ng_map_free(&source);
    return made;
}

static void check_map(const char *map)
{
    uint32_t made = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++)
        made |= check_edits(map, seed + strlen(map));
    cr_assert_geq((size_t)__builtin_popcount(made), KINDS_OF_EDIT - 3, "too many were refused: %x", made);
}

Test(round_trip, quake)
{
    check_map(MAP_OF(BRUSH("wood 5 -3 30 0.5 2\n")));
}

Test(round_trip, valve_220)
{
    check_map(MAP_OF(BRUSH("wood [ 1 0.5 0.25 7 ] [ 0 -1 0.5 -9 ] 0 0.5 2\n")));
}

Test(round_trip, hexen_2)
{
    check_map(MAP_OF(BRUSH("wood 0 0 0 1 1 -1\n")));
}

Test(round_trip, quake_2)
{
    check_map(MAP_OF(BRUSH("e1u1/wood 5 -3 30 0.5 2 1 1 300\n")));
}

Test(round_trip, quake_3)
{
    check_map(MAP_OF(BRUSH("base/wood 5 -3 30 0.5 0.5 0 4 0\n") ARCH("base/wood")));
}

Test(round_trip, brush_def)
{
    check_map(MAP_OF(BRUSH_DEF));
}

Test(round_trip, doom_3)
{
    check_map("Version 2\n" WORLD(DOOM_SLAB("\"a/b\""))
                  DOOM_ENTITY("func_door", "a", KEY("origin", "8 16 24") KEY("angle", "30")) DOOM_ENTITY(
                      "func_static", "b", KEY("origin", "1 2 3") KEY("rotation", "0 1 0 -1 0 0 0 0 1")));
}

Test(round_trip, vmf)
{
    check_map(VMF(VMF_SLAB("wood/a", AXES) VMF_SLAB("wood/b", DISPLACEMENT),
                  SOURCE_ENTITY("func_door", KEY("id", "9") VMF_SLAB("wood/c", AXES))));
}
