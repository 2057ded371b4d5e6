#include "shared/export/glb_shapes.h"

#include "shared/assets/entity_model.h"
#include "shared/export/glb_model.h"
#include "shared/export/glb_skin.h"
#include "shared/sim/keys/point_entity.h"

/// Any travel will do to tell which hulls move.
#define SOME_TRAVEL 100

/// Hulls that move as one. The first part has those that stay with the prop.
typedef struct part {
    size_t hull, mesh;
} part;

typedef struct ng_glb_shape {
    NG_ARRAY(part) parts;
    NG_ARRAY(size_t) part_of_hull;
    ng_glb_rig rig; // if it is skinned
} shape;

typedef struct entity_shape {
    size_t mesh;
    ng_model_style style;
} entity_shape;

ng_glb_shapes ng_glb_shapes_make(ng_glb_faces *faces)
{
    return (ng_glb_shapes){faces, ng_alloc(faces->world->level->kinds.count + 1, sizeof(shape *)),
                           NG_TABLE_OF(entity_shape)};
}

void ng_glb_shapes_free(ng_glb_shapes *shapes)
{
    for (size_t i = 0; i < shapes->faces->world->level->kinds.count; i++) {
        if (shapes->of_kinds[i] == NULL)
            continue;
        free(shapes->of_kinds[i]->parts.items);
        free(shapes->of_kinds[i]->part_of_hull.items);
        free(shapes->of_kinds[i]);
    }
    free(shapes->of_kinds);
    ng_table_free(&shapes->of_entities);
}

static ng_glb *file_of(const ng_glb_shapes *shapes)
{
    return shapes->faces->meshes->materials.glb;
}

/// Empty if there is none.
static ng_asset load(const ng_glb_shapes *shapes, const ng_asset_name *name)
{
    const ng_asset_source *source = &shapes->faces->meshes->materials.assets;
    ng_asset model = {0};
    source->load(source->context, name, &model);
    return model;
}

/// It is named after the prop's node.
static ng_glb_node add_part_node(ng_glb *glb, const ng_glb_node *prop, const char *ending, ng_affine local,
                                 size_t mesh)
{
    ng_buffer name = {0};
    ng_buffer_print(&name, "%s of %s", ending,
                    json_string_value(json_object_get(ng_glb_item(glb, "nodes", prop->index), "name")));
    const ng_glb_node node = ng_glb_add_node(glb, prop, name.items, local);
    ng_glb_node_set(glb, &node, "mesh", ng_glb_index(mesh));
    free(name.items);
    return node;
}

// Point entities.

static entity_shape entity_shape_of(ng_glb_shapes *shapes, const ng_asset_name *name)
{
    const uint64_t key = ng_asset_name_hash(name);
    if (ng_table_find(&shapes->of_entities, key) == NULL) {
        ng_asset model = load(shapes, name);
        ng_glb_add_model(shapes->faces->meshes, &model, ng_text_of(name->text), NULL);
        *(entity_shape *)ng_table_put(&shapes->of_entities, key) = (entity_shape){
            ng_glb_end_mesh(shapes->faces->meshes, ng_text_of(name->text), false), model.style};
        ng_asset_free(&model);
    }
    return *(const entity_shape *)ng_table_find(&shapes->of_entities, key);
}

static void add_entity_model(ng_glb_shapes *shapes, const ng_prop *prop, const ng_glb_node *node)
{
    const ng_world *world = shapes->faces->world;
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, prop);
    ng_key_list keys = ng_point_entity_keys(&entity);
    const ng_entity_model model = ng_entity_model_of(world->level, ng_key_list_view(&keys));
    ng_key_list_free(&keys);
    if (model.name.text[0] == '\0')
        return;
    const entity_shape found = entity_shape_of(shapes, &model.name);
    ng_pose pose = prop->pose;
    const ng_dvec angles = ng_rotation_angles(pose.rotation);
    if (found.style == NG_MODEL_PITCHES_UP && (pose.rotation.x != 0 || pose.rotation.y != 0))
        pose.rotation = ng_rotation_from_angles(ng_dv(angles.x, -angles.y, angles.z));
    if (found.mesh == NG_GLB_NONE ||
        (ng_pose_equal(pose, prop->pose) && ng_is_within(ng_sub(model.scale, ng_dv(1, 1, 1)), 0))) {
        ng_glb_node_set(file_of(shapes), node, "mesh", ng_glb_index(found.mesh));
        return;
    }
    ng_affine frame = ng_pose_affine(pose);
    for (int i = 0; i < 3; i++)
        frame.linear.axis[i] = ng_scale(frame.linear.axis[i], model.scale.axis[i]);
    if (ng_basis_volume(&frame.linear) != 0)
        add_part_node(file_of(shapes), node, "model", ng_glb_relative(&node->frame, &frame), found.mesh);
}

// The catalogue's kinds.

/// A moving part has its origin on its hinge or its handle.
static ng_dvec origin_of(const ng_kind *kind, size_t index)
{
    return index > 0 ? ng_point_vector(kind->control.origin) : ng_dv(0, 0, 0);
}

static void find_parts(shape *made, const ng_kind *kind, int32_t number)
{
    const ng_prop moved = {.kind = number, .pose.rotation = NG_NO_ROTATION, .travel = SOME_TRAVEL};
    ng_pose last = moved.pose;
    NG_PUSH(made->parts, (part){0});
    for (size_t hull = 0; hull < kind->hulls.count; hull++) {
        const ng_pose pose = ng_kind_hull_pose(kind, NULL, &moved, hull);
        const bool stays = ng_pose_equal(pose, moved.pose);
        if (!stays && !ng_pose_equal(pose, last))
            NG_PUSH(made->parts, (part){.hull = hull});
        last = stays ? last : pose;
        NG_PUSH(made->part_of_hull, stays ? 0 : made->parts.count - 1);
    }
}

static void add_hulls(ng_glb_faces *faces, const shape *made, const ng_kind *kind, size_t index)
{
    for (size_t hull = 0; hull < kind->hulls.count; hull++)
        if (made->part_of_hull.items[hull] == index)
            ng_glb_add_kind_hull(
                faces, kind->hulls.items[hull], origin_of(kind, index),
                kind->skeleton != NULL ? made->rig.joints[kind->skeleton->hull_bones.items[hull]] : 0);
}

static bool follows_no_joint(const ng_skeleton *skeleton, const ng_asset *model)
{
    NG_EACH (const ng_influences, influences, model->influences)
        for (size_t i = 0; i < NG_MOST_INFLUENCES; i++)
            if (influences->weights[i] > 0 && !ng_skeleton_has_joint(skeleton, influences->bones[i]))
                return true;
    for (size_t i = 0; i < skeleton->hull_bones.count && model->corners.count == 0; i++)
        if (!ng_skeleton_has_joint(skeleton, skeleton->hull_bones.items[i]))
            return true;
    return false;
}

/// A model whose file is gone, or has another skeleton by now, is shown as its hulls.
static shape *make_shape(const ng_glb_shapes *shapes, const ng_kind *kind, int32_t number)
{
    const ng_text name = ng_text_of(kind->name.text);
    const ng_asset_name wanted = ng_asset_name_make(NG_ASSET_PROP, name);
    const bool is_skinned = kind->skeleton != NULL;
    ng_asset model = kind->model != NULL ? load(shapes, &wanted) : (ng_asset){0};
    if (is_skinned && model.bone_count != kind->skeleton->bones.count)
        ng_asset_free(&model);
    shape *made = ng_alloc(1, sizeof(*made));
    find_parts(made, kind, number);
    if (is_skinned)
        made->rig = ng_glb_add_rig(file_of(shapes), kind->skeleton, follows_no_joint(kind->skeleton, &model));
    for (size_t i = 0; i < made->parts.count; i++) {
        if (model.corners.count > 0)
            ng_glb_add_model(shapes->faces->meshes, &model, name, is_skinned ? made->rig.joints : NULL);
        else
            add_hulls(shapes->faces, made, kind, i);
        made->parts.items[i].mesh = ng_glb_end_mesh(shapes->faces->meshes, name, is_skinned);
    }
    ng_asset_free(&model);
    return made;
}

static ng_glb_node *add_skinned(const ng_glb_shapes *shapes, const ng_prop *prop, const ng_glb_node *node)
{
    const ng_world *world = shapes->faces->world;
    const shape *found = shapes->of_kinds[prop->kind];
    ng_glb *glb = file_of(shapes);
    ng_bone_frames frames;
    ng_prop_bone_frames(world->level, &world->blobs, prop, &frames);
    ng_glb_node *joints = ng_alloc(found->rig.skeleton->bones.count, sizeof(*joints));
    const size_t skin = ng_glb_add_skin(glb, &found->rig, &frames, node, joints);
    const ng_glb_node skinned =
        add_part_node(glb, node, "mesh", ng_glb_root().frame, found->parts.items[0].mesh);
    ng_glb_node_set(glb, &skinned, "skin", ng_glb_index(skin));
    return joints;
}

static ng_glb_node *add_rigid(const ng_glb_shapes *shapes, const ng_prop *prop, const ng_glb_node *node)
{
    const ng_world *world = shapes->faces->world;
    const ng_kind *kind = ng_prop_kind(world->level, prop);
    const shape *found = shapes->of_kinds[prop->kind];
    ng_glb_node_set(file_of(shapes), node, "mesh", ng_glb_index(found->parts.items[0].mesh));
    if (found->parts.count == 1)
        return NULL;
    ng_glb_node *parts = ng_alloc(found->parts.count, sizeof(*parts));
    parts[0] = *node;
    for (size_t i = 1; i < found->parts.count; i++) {
        ng_affine frame =
            ng_pose_affine(ng_kind_hull_pose(kind, &world->blobs, prop, found->parts.items[i].hull));
        frame.to = ng_affine_point(&frame, origin_of(kind, i));
        parts[i] = add_part_node(file_of(shapes), node, "moving part", ng_glb_relative(&node->frame, &frame),
                                 found->parts.items[i].mesh);
    }
    return parts;
}

ng_glb_node *ng_glb_add_shape(ng_glb_shapes *shapes, const ng_prop *prop, const ng_glb_node *node)
{
    const ng_kind *kind = ng_prop_kind(shapes->faces->world->level, prop);
    if (ng_kind_is_entity(kind)) {
        add_entity_model(shapes, prop, node);
        return NULL;
    }
    if (shapes->of_kinds[prop->kind] == NULL)
        shapes->of_kinds[prop->kind] = make_shape(shapes, kind, prop->kind);
    return kind->skeleton != NULL ? add_skinned(shapes, prop, node) : add_rigid(shapes, prop, node);
}

const ng_glb_node *ng_glb_hull_node(const ng_glb_shapes *shapes, const ng_prop *prop,
                                    const ng_glb_node *parts, uint32_t hull)
{
    const ng_kind *kind = ng_prop_kind(shapes->faces->world->level, prop);
    if (parts == NULL || hull >= kind->hulls.count)
        return NULL;
    return &parts[kind->skeleton != NULL ? kind->skeleton->hull_bones.items[hull]
                                         : shapes->of_kinds[prop->kind]->part_of_hull.items[hull]];
}
