#include "shared/map/compile/exported_props.h"

#include "shared/base/hash.h"
#include "shared/map/compile/model_keys.h"

/// Editors round the points of brushes that they save again.
#define SAME_SHAPE 0.1

/// A mover is looked for by its prop's position, on a grid of this size.
#define PLACE_SIZE 0.25

typedef struct ng_found_mover {
    uint32_t entity; // an index
    uint32_t next;   // at the same place, counting from 1; or 0
    bool is_claimed;
} found_mover;

/// A prop's hulls against the entity's brushes, one by one.
typedef struct comparison {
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

static void compare_hull(comparison *c, const ng_body *body, const ng_hull *found)
{
    const ng_bounds expected = ng_body_tight_bounds(body);
    const ng_dvec shifts[] = {ng_sub(found->bounds.low, expected.low),
                              ng_sub(found->bounds.high, expected.high)};
    for (size_t i = 0; i < NG_COUNT(shifts); i++)
        c->shifts = ng_bounds_including(c->shifts, shifts[i]);
    c->bounds = ng_bounds_union(c->bounds, found->bounds);
    const ng_body moved_back = {found, .origin = ng_scale(ng_add(shifts[0], shifts[1]), -0.5)};
    c->misfit =
        ng_max(c->misfit, ng_max(farthest_outside(body, &moved_back), farthest_outside(&moved_back, body)));
}

/// A map editor moves the brushes and knows nothing of the key, so the part follows them.
static bool follow_brushes(ng_solids *solids, const ng_level *level, const ng_map_entity *entity,
                           ng_prop_part *part)
{
    comparison c = {ng_bounds_empty(), ng_bounds_empty(), 0};
    size_t hull = part->first_hull;
    for (uint32_t i = 0; i < entity->brushes.count; i++) {
        const ng_map_brush *brush = &solids->map->brushes.items[entity->brushes.first + i];
        if (part->is_mover && ng_is_origin_brush(solids->map, brush))
            continue;
        if (hull == part->end_hull)
            return false;
        ng_basis basis;
        const ng_body body = ng_part_body(level, part, hull++, &basis);
        ng_hull *found = ng_solids_brush_hull(solids, brush);
        if (found != NULL) // which the thinnest part of a tiny prop may be
            compare_hull(&c, &body, found);
        free(found);
    }
    const bool is_too_thin_to_tell = c.bounds.low.x > c.bounds.high.x;
    if (hull != part->end_hull || entity->patches.count > 0)
        return false;
    if (is_too_thin_to_tell)
        return part->is_mover;
    if (!(ng_length(ng_bounds_half(c.shifts)) < SAME_SHAPE && c.misfit < SAME_SHAPE))
        return false;
    ng_point *position = &part->prop.pose.position;
    if (ng_length(ng_bounds_centre(c.shifts)) > SAME_SHAPE)
        *position = ng_point_from(ng_add(ng_point_vector(*position), ng_bounds_centre(c.shifts)));
    solids->bounds = ng_bounds_union(solids->bounds, c.bounds);
    return true;
}

bool ng_read_exported_part(ng_solids *solids, const ng_level *level, const ng_map_entity *entity,
                           int32_t kind, ng_blobs *blobs, ng_prop_part *part)
{
    ng_prop prop = {.kind = kind};
    if (entity->is_hidden || !ng_export_key_read_pose(solids->map, level, entity, &prop))
        return false;
    ng_export_key_read_turns(solids->map, level, entity, blobs, &prop);
    if (ng_is_exported_mover(solids->map, entity))
        *part = ng_mover_part(level, &prop, prop.travel);
    else if (entity->brushes.count == ng_prop_kind(level, &prop)->hulls.count)
        *part = ng_whole_part(level, &prop);
    else
        *part = ng_frame_part(level, &prop);
    part->blobs = blobs;
    return follow_brushes(solids, level, entity, part);
}

static int32_t find_kind(ng_exported_props *props, ng_text name)
{
    const ng_level *level = props->level;
    ng_buffer written = {0};
    const bool is_indexed = props->kinds.count > 0;
    for (size_t i = 0; i < level->kinds.count && !is_indexed && !ng_kind_is_entity(&level->kinds.items[i]);
         i++) {
        written.count = 0;
        ng_export_key_write_kind(&written, &level->kinds.items[i].name);
        const uint64_t hash = ng_text_hash(ng_buffer_text(&written));
        if (written.count > 0 && ng_table_find(&props->kinds, hash) == NULL)
            *(int32_t *)ng_table_put(&props->kinds, hash) = (int32_t)i;
    }
    free(written.items);
    const int32_t *kind = ng_table_find(&props->kinds, ng_text_hash(name));
    return kind != NULL ? *kind : NG_NO_KIND;
}

/// The same for a frame and a mover that have been moved together, give or take `nudge`.
static uint64_t place_of(const ng_prop *prop, ng_dvec nudge)
{
    const ng_dvec at = ng_scale(ng_add(ng_point_vector(prop->pose.position), nudge), 1 / PLACE_SIZE);
    ng_pose pose = prop->pose;
    pose.position = (ng_point){(int32_t)round(at.x), (int32_t)round(at.y), (int32_t)round(at.z)};
    return ng_pose_hash(ng_hash(0, (uint64_t)prop->kind), pose);
}

ng_exported_props ng_exported_props_make(ng_solids *solids, ng_level *level)
{
    ng_exported_props props = {solids, level, NG_TABLE_OF(int32_t), .places = NG_TABLE_OF(uint32_t)};
    const ng_map *map = solids->map;
    for (uint32_t i = (uint32_t)map->entities.count;
         i-- > 0;) { // so that each place lists its first one first
        const ng_map_entity *entity = &map->entities.items[i];
        if (!ng_is_exported_mover(map, entity))
            continue;
        const int32_t kind = find_kind(&props, ng_export_key_kind_name(map, entity));
        found_mover mover = {.entity = i};
        ng_prop_part part;
        if (kind != NG_NO_KIND &&
            ng_read_exported_part(solids, level, entity, kind, &level->initial_data, &part)) {
            uint32_t *first = ng_table_put(&props.places, place_of(&part.prop, ng_dv(0, 0, 0)));
            mover.next = *first;
            *first = (uint32_t)props.movers.count + 1;
        }
        NG_PUSH(props.movers, mover);
    }
    return props;
}

/// Copies made in a map editor have the same keys, so only its place tells whose a mover is.
static bool claim_mover(ng_exported_props *props, const ng_prop *frame, uint32_t frame_entity)
{
    const ng_bounds nudges = ng_bounds_around(ng_dv(0, 0, 0), ng_scale(ng_dv(1, 1, 1), SAME_SHAPE));
    for (int i = 0; i < 8; i++) {
        uint32_t *first = ng_table_find(&props->places, place_of(frame, ng_bounds_corner(nudges, i)));
        if (first == NULL || *first == 0)
            continue;
        found_mover *mover = &props->movers.items[*first - 1];
        mover->is_claimed = true;
        *first = mover->next;
        NG_PUSH(props->level->movers, (ng_mover_link){frame_entity, mover->entity + 1});
        return true;
    }
    return false;
}

bool ng_exported_props_read(ng_exported_props *props, const ng_map_entity *entity, ng_prop *initial_prop)
{
    ng_solids *solids = props->solids;
    ng_level *level = props->level;
    const ng_map *map = solids->map;
    const ng_text name = ng_map_value(map, entity, NG_KIND_KEY);
    if (name.length == 0 || entity->is_hidden)
        return false;
    const ng_prop exported = {.kind = find_kind(props, name)};
    if (exported.kind == NG_NO_KIND) {
        ng_warn(
            solids->warnings, map->path, entity->line,
            "the catalogue has no '%s', so this prop stays as plain brushes; give its folder with --props",
            ng_text_excerpt(name).text);
        return false;
    }
    ng_prop_part part;
    const bool has_shape =
        ng_read_exported_part(solids, level, entity, exported.kind, &level->initial_data, &part);
    const bool is_prop = has_shape && (part.end_hull == ng_prop_kind(level, &exported)->hulls.count ||
                                       claim_mover(props, &part.prop, initial_prop->entity));
    if (!is_prop) {
        ng_warn(solids->warnings, map->path, entity->line,
                "this '%s' %s elsewhere, so it stays as plain brushes", ng_text_excerpt(name).text,
                has_shape ? "has had its moving part moved, reshaped or deleted"
                          : "has been turned or reshaped");
        return false;
    }
    ng_prop_copy_parts(initial_prop, &part.prop, NG_PART_POSE);
    initial_prop->data = part.prop.data;
    return true;
}

bool ng_exported_props_read_model(ng_exported_props *props, const ng_map_entity *entity,
                                  ng_prop *initial_prop)
{
    const ng_map *map = props->solids->map;
    const ng_text name = ng_map_value(map, entity, NG_KIND_KEY);
    ng_prop prop = {.kind = name.length > 0 ? find_kind(props, name) : NG_NO_KIND};
    if (prop.kind == NG_NO_KIND || !ng_export_key_read_pose(map, props->level, entity, &prop))
        return false;
    const ng_kind *kind = ng_prop_kind(props->level, &prop);
    if (!ng_is_model_entity(map->game, kind, prop.pose))
        return false;
    prop.pose = ng_model_entity_pose(map->game, kind, ng_map_keys(map, entity), prop.pose);
    ng_prop_copy_parts(initial_prop, &prop, NG_PART_POSE);
    ng_export_key_read_turns(map, props->level, entity, &props->level->initial_data, initial_prop);
    return true;
}

void ng_exported_props_finish(ng_exported_props *props)
{
    NG_EACH (const found_mover, mover, props->movers)
        if (!mover->is_claimed)
            ng_solids_add_entity(props->solids, &props->solids->map->entities.items[mover->entity]);
    ng_table_free(&props->kinds);
    ng_table_free(&props->places);
    free(props->movers.items);
}
