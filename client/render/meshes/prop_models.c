#include "client/render/meshes/prop_models.h"

#include "shared/assets/entity_model.h"
#include "shared/base/hash.h"
#include "shared/math/glm.h"
#include "shared/sim/keys/point_entity.h"

/// Each value that a dragged key passes through makes a choice, so they are forgotten past this many.
#define MOST_CHOICES ((size_t)2 * NG_MAX_PROPS)

typedef struct model_trace {
    ng_prop_models *models;
    const ng_world *world;
    ng_ray ray;
    double length;
    ng_id nearest;
} model_trace;

ng_prop_models ng_prop_models_make(ng_loaded_assets *assets)
{
    return (ng_prop_models){assets, .numbers = NG_TABLE_OF(uint32_t)};
}

void ng_prop_models_free(ng_prop_models *models)
{
    free(models->choices.items);
    ng_table_free(&models->numbers);
    *models = ng_prop_models_make(models->assets);
}

static void allow_for(ng_prop_models *models, ng_model_choice choice)
{
    const ng_loaded_asset *model = ng_loaded_model(models->assets, choice.asset);
    const ng_dvec scale = ng_abs(choice.scale);
    if (model != NULL)
        models->overhang = ng_max(models->overhang, model->radius * scale.axis[ng_major_axis(scale)]);
}

static ng_model_choice choose(const ng_prop_models *models, const ng_world *world, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(world->level, prop);
    if (kind->model != NULL) { // it is within its hulls, so it has no overhang
        const ng_asset_name name = ng_asset_name_make(NG_ASSET_PROP, ng_text_of(kind->name.text));
        return (ng_model_choice){.asset = ng_loaded_assets_want(models->assets, &name)};
    }
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    ng_key_list keys = ng_point_entity_keys(&entity);
    const ng_entity_model model = ng_entity_model_of(world->level, ng_key_list_view(&keys));
    ng_key_list_free(&keys);
    return (ng_model_choice){ng_loaded_assets_want(models->assets, &model.name), model.scale};
}

ng_model_choice ng_prop_models_choose(ng_prop_models *models, const ng_world *world, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(world->level, prop);
    if (kind->model == NULL && !ng_kind_is_entity(kind))
        return (ng_model_choice){0};
    if (models->choices.count == MOST_CHOICES) {
        models->choices.count = 0;
        ng_table_clear(&models->numbers);
    }
    const ng_blob_id keys = kind->model == NULL ? prop->data : 0;
    uint32_t *number = ng_table_put(&models->numbers,
                                    ng_hash(ng_hash(ng_hash(0, (uint64_t)prop->kind), prop->entity), keys));
    if (*number == 0) {
        NG_PUSH(models->choices, choose(models, world, prop));
        *number = (uint32_t)models->choices.count;
        allow_for(models, models->choices.items[*number - 1]);
    }
    return models->choices.items[*number - 1];
}

void ng_prop_models_update(ng_prop_models *models)
{
    if (models->arrivals == models->assets->arrivals)
        return;
    models->arrivals = models->assets->arrivals;
    NG_EACH (const ng_model_choice, choice, models->choices)
        allow_for(models, *choice);
}

static ng_basis basis_of(versors rotation)
{
    return ng_rotation_basis(ng_rotation_from(rotation));
}

static versors rotation_of(const ng_loaded_asset *model, ng_shown_pose pose, ng_dvec eye)
{
    const bool is_level = pose.rotation.x == 0 && pose.rotation.y == 0;
    if (model->shape.style == NG_MODEL_RIGID || (model->shape.style == NG_MODEL_PITCHES_UP && is_level))
        return pose.rotation;
    const ng_basis basis = basis_of(pose.rotation);
    ng_dvec angles = ng_basis_angles(&basis);
    const ng_dvec to_eye = ng_sub(eye, pose.position);
    if (model->shape.style == NG_MODEL_SPRITE)
        angles = ng_scale(ng_dv(0, atan2(to_eye.z, hypot(to_eye.x, to_eye.y)), atan2(to_eye.y, to_eye.x)),
                          180 / GLM_PI);

    return ng_rotation_quaternion(ng_rotation_from_angles(ng_dv(angles.x, -angles.y, angles.z)));
}

ng_placed_model ng_prop_models_place(ng_prop_models *models, const ng_world *world, const ng_prop *prop,
                                     ng_shown_pose pose, ng_dvec eye)
{
    const ng_model_choice choice = ng_prop_models_choose(models, world, prop);
    const ng_loaded_asset *model = ng_loaded_model(models->assets, choice.asset);
    const ng_kind *kind = ng_prop_kind(world->level, prop);
    if (model == NULL || !ng_kind_is_entity(kind))
        return (ng_placed_model){choice.asset, model, pose};
    if (ng_bounds_distances(kind->bounds, ng_sub(eye, pose.position)).enter == 0)
        return (ng_placed_model){.pose = pose};
    pose.rotation = rotation_of(model, pose, eye);
    pose.growth = ng_sub(choice.scale, ng_dv(1, 1, 1));
    return (ng_placed_model){choice.asset, model, pose};
}

ng_bounds ng_placed_model_bounds(const ng_placed_model *model)
{
    const ng_dvec scale = ng_abs(ng_add(model->pose.growth, ng_dv(1, 1, 1)));
    return ng_bounds_around(
        model->pose.position,
        ng_scale(ng_dv(1, 1, 1), model->asset->radius * scale.axis[ng_major_axis(scale)]));
}

/// By Moller and Trumbore's method, from either side. HUGE_VAL for a miss.
static double trace_triangle(const ng_asset *shape, size_t first, ng_ray ray)
{
    const ng_dvec corner = ng_asset_corner(shape, first);
    const ng_dvec edges[] = {ng_sub(ng_asset_corner(shape, first + 1), corner),
                             ng_sub(ng_asset_corner(shape, first + 2), corner)};
    const ng_dvec offset = ng_sub(ray.origin, corner);
    const ng_dvec across = ng_cross(ray.direction, edges[1]);
    const ng_dvec up = ng_cross(offset, edges[0]);
    const double volume = ng_dot(edges[0], across);
    if (volume == 0)
        return HUGE_VAL;
    const double u = ng_dot(offset, across) / volume;
    const double v = ng_dot(ray.direction, up) / volume;
    const double distance = ng_dot(edges[1], up) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : HUGE_VAL;
}

static bool meets(ng_bounds bounds, ng_ray ray, double length)
{
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_grown(bounds, 0.01));
    return ng_hull_trace(&box.hull, &ray) < length;
}

static double trace_model(const ng_placed_model *model, ng_ray ray)
{
    const ng_basis basis = basis_of(model->pose.rotation);
    const ng_dvec scale = ng_add(model->pose.growth, ng_dv(1, 1, 1));
    const ng_ray local = {ng_unstretch(ng_to_local(&basis, ng_sub(ray.origin, model->pose.position)), scale),
                          ng_unstretch(ng_to_local(&basis, ray.direction), scale)};
    double nearest = HUGE_VAL;
    if (meets(model->asset->bounds, local, HUGE_VAL))
        for (size_t first = 0; first < model->asset->shape.corners.count; first += 3)
            nearest = ng_min(nearest, trace_triangle(&model->asset->shape, first, local));
    return nearest;
}

/// How far along the ray it shows, or HUGE_VAL.
static double distance_to(const model_trace *trace, const ng_prop *prop)
{
    const ng_placed_model model =
        ng_prop_models_place(trace->models, trace->world, prop, ng_shown_from_prop(*prop), trace->ray.origin);
    if (model.asset != NULL && ng_kind_is_entity(ng_prop_kind(trace->world->level, prop)))
        return trace_model(&model, trace->ray);
    return ng_prop_trace_hulls(trace->world->level, &trace->world->blobs, prop, trace->ray,
                               !ng_world_is_cut(trace->world));
}

static bool may_meet(void *context, ng_bounds bounds)
{
    const model_trace *trace = context;
    return meets(ng_bounds_grown(bounds, trace->models->overhang), trace->ray, trace->length);
}

static void trace_prop(void *context, uint64_t key)
{
    model_trace *trace = context;
    const ng_prop *prop = ng_world_prop(trace->world, ng_id_from_key(key));
    const double distance =
        ng_filter_flags(trace->world->filter, prop->id) == 0 ? distance_to(trace, prop) : HUGE_VAL;
    if (distance < trace->length) {
        trace->length = distance;
        trace->nearest = prop->id;
    }
}

/// An entity's box still takes a click that meets nothing else, so that a thin model is easy to pick.
static ng_id pick(void *context, const ng_world *world, ng_ray ray, double length, ng_id by_hulls)
{
    model_trace trace = {context, world, ray, length, by_hulls};
    const ng_prop *found = ng_id_is_set(by_hulls) ? ng_world_prop(world, by_hulls) : NULL;
    if (found != NULL && found->holder != 0)
        return by_hulls;
    if (found != NULL)
        trace.length = ng_min(length, distance_to(&trace, found));
    ng_tree_search(&world->prop_tree, may_meet, trace_prop, &trace);
    return trace.nearest;
}

ng_model_picker ng_prop_models_picker(ng_prop_models *models)
{
    return (ng_model_picker){models, pick};
}
