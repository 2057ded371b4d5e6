#include "shared/sim/world/level.h"

#include <assert.h>
#include <string.h>

static const ng_prop new_entity_original = {.pose.rotation = {0, 0, 0, NG_ROTATION_ONE}};

const ng_kind ng_no_shape = {.ops = &ng_deleted_ops, .freedom = NG_FIXED};
const ng_kind ng_new_shape = {
    {"brush entity"}, &ng_brush_entity_ops, NG_UNSCALED, .original = (ng_prop *)&new_entity_original};
const ng_kind ng_brush_kind = {{"brush"}, .ops = &ng_brush_ops};

bool ng_is_plain_name(ng_text text)
{
    return text.length > 0 && text.length < sizeof(ng_name) && ng_text_is_printable(text) &&
           !ng_text_contains(text, "\"") && !ng_text_contains(text, "\\");
}

ng_level *ng_level_create(void)
{
    return ng_alloc(1, sizeof(ng_level));
}

void ng_level_destroy(ng_level *level)
{
    if (level == NULL)
        return;
    NG_EACH (ng_brush, brush, level->brushes)
        ng_free(brush->hull);
    NG_EACH (ng_brush, clip, level->clips)
        ng_free(clip->hull);
    NG_EACH (ng_kind, kind, level->kinds)
        ng_kind_clear(kind);
    NG_EACH (ng_kind *, shape, level->shapes) {
        if (*shape != NULL)
            ng_kind_clear(*shape);
        ng_free(*shape);
    }
    ng_free(level->shapes.items);
    NG_EACH (ng_hull *, hull, level->other_hulls)
        ng_free(*hull);
    ng_free(level->other_hulls.items);
    ng_free(level->solid_hulls.items);
    ng_free(level->map_solids.items);
    ng_bvh_free(&level->solid_tree);
    if (level->reader != NULL)
        level->reader->destroy(level->reader);
    NG_EACH (char *, texture, level->textures)
        ng_free(*texture);
    ng_free(level->textures.items);
    ng_free(level->kind_faces.items);
    ng_free(level->source.items);
    ng_free(level->brushes.items);
    ng_free(level->clips.items);
    ng_free(level->kinds.items);
    ng_free(level->initial_props.items);
    ng_blobs_free(&level->initial_data);
    ng_free(level->carried_entities.items);
    ng_key_index_free(&level->keys);
    ng_free(level->movers.items);
    ng_class_defs_free(&level->class_defs);
    ng_bvh_free(&level->solids);
    ng_bvh_free(&level->clip_tree);
    ng_free(level);
}

ng_brush *ng_level_add_brush(ng_level *level, ng_hull *hull, ng_matter matter)
{
    const ng_brush brush = {hull, .matter = matter};
    if (matter == NG_MATTER_SOLID || matter == NG_MATTER_LIQUID) {
        NG_PUSH(level->brushes, brush);
        return &level->brushes.items[level->brushes.count - 1];
    }
    NG_PUSH(level->clips, brush);
    return &level->clips.items[level->clips.count - 1];
}

static void index_all_but_liquids(ng_bvh *tree, const ng_brush *brushes, size_t count)
{
    NG_ARRAY(ng_bvh_entry) entries = {0};
    for (uint32_t i = 0; i < count; i++)
        if (brushes[i].matter != NG_MATTER_LIQUID)
            NG_PUSH(entries, (ng_bvh_entry){ng_cull_box_from(brushes[i].hull->bounds), i});
    ng_bvh_free(tree);
    *tree = ng_bvh_build(entries.items, entries.count);
    ng_free(entries.items);
}

void ng_level_add_prop(ng_level *level, ng_prop prop)
{
    prop.id = (ng_id){0, (uint32_t)level->initial_props.count + 1};
    NG_PUSH(level->initial_props, prop);
}

static void index_brushes_by_solid(ng_level *level)
{
    for (uint32_t i = 0; i < level->brushes.count; i++) {
        const uint32_t solid = level->brushes.items[i].solid;
        if (solid == 0)
            continue;
        ng_span *span = &level->map_solids.items[solid - 1].brushes;
        span->first = span->count == 0 ? i : span->first;
        span->count = i + 1 - span->first;
    }
}

void ng_level_index_brushes(ng_level *level)
{
    index_brushes_by_solid(level);
    index_all_but_liquids(&level->solids, level->brushes.items, level->brushes.count);
    index_all_but_liquids(&level->clip_tree, level->clips.items, level->clips.count);
}

ng_kind *ng_level_add_kind(ng_level *level, ng_name name)
{
    NG_PUSH(level->kinds, (ng_kind){.name = name, .ops = &ng_solid_ops, .bounds = ng_bounds_empty()});
    return &level->kinds.items[level->kinds.count - 1];
}

void ng_level_build_kind(ng_level *level, const ng_kind_ops *ops)
{
    ng_kind *kind = ng_level_add_kind(level, ng_name_from(ng_text_of(ops->name)));
    kind->ops = ops;
    ops->build(kind);
    assert(kind->hulls.count > 0 && kind->control.least <= 0 && kind->control.most >= 0);
}

int32_t ng_level_find_kind(const ng_level *level, ng_text name)
{
    for (size_t i = 0; i < level->kinds.count; i++)
        if (ng_text_is(name, level->kinds.items[i].name.text))
            return (int32_t)i;
    return NG_NO_KIND;
}

ng_bounds ng_level_bounds(const ng_level *level)
{
    ng_bounds bounds = ng_bounds_empty();
    NG_EACH (const ng_brush, brush, level->brushes)
        bounds = ng_bounds_union(bounds, brush->hull->bounds);
    return bounds;
}

ng_bounds ng_level_solid_bounds(const ng_level *level, const ng_map_solid *solid)
{
    ng_bounds bounds = ng_bounds_empty();
    for (uint32_t i = 0; i < solid->hulls.count; i++)
        bounds = ng_bounds_union(bounds, level->solid_hulls.items[solid->hulls.first + i]->bounds);
    return bounds;
}

typedef struct level_trace {
    const ng_level *level;
    ng_ray ray;
    double nearest;
    bool look_out;
    const bool *is_masked;
} level_trace;

static double trace_level_brush(void *context, uint64_t index)
{
    level_trace *query = context;
    const ng_hull *hull = query->level->brushes.items[index].hull;
    const double distance = ng_hull_trace(hull, &query->ray);
    if (distance >= 0 || !query->look_out)
        query->nearest = ng_min(query->nearest, ng_max(distance, 0));
    return query->nearest;
}

double ng_level_trace(const ng_level *level, ng_ray ray, double length, bool look_out)
{
    if (level->host != NULL)
        return level->host->trace(level->host->context, ray, length, look_out);
    level_trace query = {level, ray, length, look_out, NULL};
    ng_bvh_trace(&level->solids, ray, length, trace_level_brush, &query);
    return query.nearest;
}

static double trace_unless_masked(void *context, uint64_t index)
{
    const level_trace *query = context;
    return query->is_masked[query->level->brushes.items[index].solid] ? query->nearest
                                                                      : trace_level_brush(context, index);
}

double ng_level_trace_unmasked(const ng_level *level, const bool *is_masked, ng_ray ray, double length,
                               bool look_out)
{
    level_trace query = {level, ray, length, look_out, is_masked};
    ng_bvh_trace(&level->solids, ray, length, is_masked != NULL ? trace_unless_masked : trace_level_brush,
                 &query);
    return query.nearest;
}

static double trace_solids(const void *level, ng_ray ray, double length)
{
    return ng_level_trace(level, ray, length, false);
}

typedef struct level_overlap {
    const ng_brush *brushes;
    ng_body_visitor *visit;
    void *context;
} level_overlap;

static void visit_brushes(void *context, const uint32_t *items, size_t count)
{
    const level_overlap *query = context;
    for (size_t i = 0; i < count; i++)
        ng_hull_prefetch(query->brushes[items[i]].hull);
    ng_body body = {0};
    for (size_t i = 0; i < count; i++) {
        body.hull = query->brushes[items[i]].hull;
        query->visit(query->context, &body, items[i]);
    }
}

static void overlap_solids(const void *world, ng_bounds bounds, ng_body_visitor *visit, void *context)
{
    const ng_level *level = world;
    if (level->host != NULL)
        level->host->overlap(level->host->context, bounds, visit, context);
    else
        ng_bvh_overlap_batches(&level->solids, bounds, visit_brushes,
                               &(level_overlap){level->brushes.items, visit, context});
}

ng_collision ng_level_collision(const ng_level *level)
{
    return (ng_collision){level, trace_solids, .overlap = overlap_solids};
}
