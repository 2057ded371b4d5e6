#include "tools/lagsim/brush_audit.h"

#include "shared/sim/world/world_brushes.h"

#include <stdlib.h>

/// How far a corner may be from its planes, in units. Compilers allow 0.01.
#define TOLERANCE 0.01

static bool check_planes(const ng_brush_faces *faces, const ng_body *body, ng_error *violation)
{
    const ng_hull *hull = body->hull;
    for (uint32_t side = 0; side < hull->side_count; side++) {
        const ng_dvec *points = faces->items[side].points;
        const ng_dvec normal =
            ng_normalize(ng_cross(ng_sub(points[2], points[0]), ng_sub(points[1], points[0])));
        double deepest = 0;
        for (uint32_t i = 0; i < hull->vertex_count; i++) {
            const double height = ng_dot(normal, ng_sub(ng_body_point(body, hull->vertices[i]), points[0]));
            if (height > TOLERANCE)
                return ng_fail(violation, "a corner is %g in front of face %u", height, side + 1);
            deepest = ng_min(deepest, height);
        }
        if (deepest > -1.0 / 512)
            return ng_fail(violation, "it has no thickness behind face %u", side + 1);
        for (uint32_t i = 0; i < hull->faces[side].corner_count; i++) {
            const ng_dvec corner = ng_body_point(body, ng_hull_corner(hull, hull->faces[side], i));
            if (ng_dot(normal, ng_sub(corner, points[0])) < -TOLERANCE)
                return ng_fail(violation, "a corner of face %u is not in its plane", side + 1);
        }
    }
    return true;
}

static uint64_t edge_key(const ng_hull *hull, ng_face face, uint32_t from, uint32_t to)
{
    return (uint64_t)hull->corners[face.first_corner + from % face.corner_count] << 32 |
           hull->corners[face.first_corner + to % face.corner_count];
}

/// Each edge must be walked once in each direction.
static bool check_edges(const ng_hull *hull, ng_error *violation)
{
    ng_table walks = NG_TABLE_OF(uint32_t);
    for (const ng_face *face = hull->faces; face < hull->faces + hull->side_count; face++)
        for (uint32_t i = 0; i < face->corner_count; i++)
            ++*(uint32_t *)ng_table_put(&walks, edge_key(hull, *face, i, i + 1));
    bool is_closed = true;
    for (const ng_face *face = hull->faces; face < hull->faces + hull->side_count; face++) {
        is_closed = is_closed && face->corner_count >= 3;
        for (uint32_t i = 0; i < face->corner_count && is_closed; i++) {
            const uint32_t *back = ng_table_find(&walks, edge_key(hull, *face, i + 1, i));
            is_closed = back != NULL && *back == 1;
        }
    }
    ng_table_free(&walks);
    return is_closed || ng_fail(violation, "an edge is not shared by just two faces");
}

bool ng_audit_solid(const ng_brush_faces *faces, const ng_body *body, ng_error *violation)
{
    if (faces->count != body->hull->side_count || faces->count < 4)
        return ng_fail(violation, "it has %zu faces, and its hull %u", faces->count, body->hull->side_count);
    return check_planes(faces, body, violation) && check_edges(body->hull, violation);
}

/// One that is only moved has the shape that the map gave it, which may be of any quality.
static bool check_brush(const ng_world *world, const ng_prop *brush, ng_error *violation)
{
    if (ng_id_is_set(brush->parent) && ng_world_entity_of(world, brush) == NULL)
        return ng_fail(violation, "its entity is not there");
    const ng_brush_shape shape = ng_world_brush_shape(world, brush);
    const ng_bounds bounds = ng_brush_shape_bounds(world->level, &shape);
    if (ng_brush_hull_count(&shape) == 0)
        return ng_fail(violation, "it has no hull");
    if (!ng_prop_is_original(world->level, brush) &&
        !(ng_inside_world(bounds.low) && ng_inside_world(bounds.high)))
        return ng_fail(violation, "it is outside the world");
    if (shape.own == NULL)
        return true;
    ng_brush_faces faces = {0};
    ng_brush_read(world->level, &world->blobs, brush, &faces);
    const ng_body body = ng_brush_body(world->level, &shape, 0);
    const bool is_solid = ng_audit_solid(&faces, &body, violation);
    free(faces.items);
    return is_solid;
}

static size_t count_members(const ng_world *world, ng_id entity)
{
    ng_id_array members = {0};
    ng_world_members(world, entity, &members);
    free(members.items);
    return members.count;
}

static bool may_empty_entities(ng_action_type type)
{
    return ng_action_is_of_host(type) || ng_actions[type]->target == NG_TARGET_UNDO_STEP ||
           ng_actions[type]->target == NG_TARGET_REDO_STEP;
}

static bool check_change(const ng_step_result *result, const ng_change *change, ng_error *violation)
{
    const ng_world *world = result->world;
    if (ng_prop_equal(&change->before, &change->after))
        return true;
    if (ng_id_is_set(ng_member_of(&change->before)) && ng_world_has(world, change->before.parent) &&
        count_members(world, change->before.parent) == 0 && !may_empty_entities(result->command->action.type))
        return ng_fail(violation, "its entity is left with no brushes");
    if (ng_prop_is_brush_entity(&change->before) && !ng_prop_exists(&change->after) &&
        count_members(world, change->before.id) > 0)
        return ng_fail(violation, "it has gone, and its brushes have not");
    return !ng_prop_is_brush(&change->after) || check_brush(world, &change->after, violation);
}

bool ng_audit_brush_step(const ng_step_result *result, ng_error *violation)
{
    ng_error cause;
    const ng_action_type type = result->command->action.type;
    NG_EACH (const ng_change, change, result->changes)
        if (type != NG_ACTION_SPAWN && !check_change(result, change, &cause)) // the host edits one at a time
            return ng_fail(violation, "after '%s' of %u:%u, %.900s", ng_action_name(type),
                           change->after.id.creator, change->after.id.serial, cause.message);
    return true;
}

static bool is_listed(const ng_id_array *ids, ng_id id)
{
    NG_EACH (const ng_id, next, *ids)
        if (ng_id_equal(*next, id))
            return true;
    return false;
}

static bool check_row(const ng_world *world, const ng_prop *brush, ng_error *violation)
{
    const ng_brush_shape fresh = ng_brush_shape_make(world->level, &world->blobs, brush);
    const ng_brush_shape kept = ng_world_brush_shape(world, brush);
    const ng_bounds bounds = ng_brush_shape_bounds(world->level, &fresh);
    const ng_bounds kept_bounds = ng_brush_shape_bounds(world->level, &kept);
    ng_id_array near = {0};
    ng_id_array members = {0};
    ng_world_brushes_in(world, (ng_bounds){bounds.high, bounds.high}, &near);
    ng_world_members(world, brush->parent, &members);
    const bool agrees =
        ng_distance(bounds.low, kept_bounds.low) + ng_distance(bounds.high, kept_bounds.high) == 0 &&
        fresh.matter == kept.matter && is_listed(&near, brush->id) &&
        is_listed(&members, brush->id) == ng_id_is_set(brush->parent);
    free(fresh.own);
    free(near.items);
    free(members.items);
    return agrees || ng_fail(violation, "the index does not have brush %u:%u as its row does",
                             brush->id.creator, brush->id.serial);
}

/// Adds the map's own that have no row to `*count`.
static bool check_masks(const ng_world *world, size_t *count, ng_error *violation)
{
    for (ng_id id = {NG_BRUSH_CREATOR, 1}; id.serial <= world->level->map_solid_count; id.serial++) {
        const ng_prop *original = ng_level_original(world->level, id);
        const ng_prop *now = ng_world_prop(world, id);
        if (ng_world_masks(world, id.serial) != (original != NULL && !ng_prop_equal(original, now)))
            return ng_fail(violation, "the mask of the map's brush %u does not follow its row", id.serial);
        *count += original != NULL && now == original;
    }
    return true;
}

bool ng_audit_brush_index(const ng_world *world, ng_error *violation)
{
    size_t count = 0;
    if (!check_masks(world, &count, violation))
        return false;
    for (size_t i = 0; i < world->props.count; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        count += ng_prop_is_brush(prop);
        if (ng_prop_is_brush(prop) && !check_row(world, prop, violation))
            return false;
    }
    ng_id_array all = {0};
    ng_world_brushes_in(world, ng_bounds_grown((ng_bounds){0}, 1e10), &all);
    free(all.items);
    return all.count == count || ng_fail(violation, "a search finds %zu brushes of %zu", all.count, count);
}
