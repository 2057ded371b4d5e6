#include "client/render/meshes/edited_meshes.h"

#include "shared/base/hash.h"

// In each frame.
#define MESHES_SWEPT 32
#define PROPS_SWEPT 64

void ng_edited_meshes_free(ng_edited_meshes *edited)
{
    ng_mesh_pool_free(&edited->pool);
    ng_table_free(&edited->meshes);
}

static uint64_t hash_drag(uint64_t hash, const ng_brush_drag *drag)
{
    hash = ng_hash(ng_hash(ng_hash(hash, drag->type), drag->locks), drag->face);
    hash = ng_hash_bytes(hash, &drag->affine, sizeof(drag->affine));
    hash = ng_hash_bytes(hash, &drag->plane, sizeof(drag->plane));
    return ng_hash_bytes(hash, drag->corners, sizeof(drag->corners));
}

static uint64_t key_of(const ng_shown_brush *brush)
{
    const ng_prop *prop = brush->prop;
    const ng_point at = prop->pose.position;
    uint64_t hash = ng_hash(ng_hash(ng_hash(0, ng_id_key(prop->id)), prop->data), prop->entity);
    hash = ng_hash(ng_hash(ng_hash(hash, (uint32_t)at.x), (uint32_t)at.y), (uint32_t)at.z);
    return brush->drag != NULL ? hash_drag(hash, &brush->drag->drag) : hash;
}

static ng_edited_mesh make_mesh(ng_edited_meshes *edited, const ng_shown_brush *brush)
{
    ng_mesh_maker *maker = edited->maker;
    ng_shown_shape shape = ng_shown_shape_make(brush);
    ng_edited_mesh mesh = {ng_mesh_of_brush(maker, brush, &shape),
                           ng_shown_shape_bounds(maker->level, &shape), *brush->prop,
                           .is_dragged = brush->drag != NULL};
    mesh.made.mesh = ng_mesh_pool_add(&edited->pool, maker->textures, edited->surfaces, &maker->draft);
    ng_shown_shape_free(&shape);
    edited->made_in_frame++;
    return mesh;
}

ng_brush_mesh ng_edited_mesh_of(ng_edited_meshes *edited, const ng_shown_brush *brush)
{
    const uint64_t key = key_of(brush);
    edited->meshes.record_size = sizeof(ng_edited_mesh);
    ng_edited_mesh *mesh = ng_table_find(&edited->meshes, key);
    if (mesh == NULL) {
        mesh = ng_table_put(&edited->meshes, key);
        *mesh = make_mesh(edited, brush);
    }
    mesh->used_in = edited->frame;
    return mesh->made;
}

static bool is_of_use(const ng_edited_meshes *edited, const ng_edited_mesh *mesh, const ng_world *world)
{
    if (mesh->used_in == edited->frame)
        return true;
    const ng_prop *now = mesh->is_dragged ? NULL : ng_world_prop(world, mesh->brush.id);
    return now != NULL && ng_prop_equal(now, &mesh->brush);
}

/// It looks at more than were made, so that those of no use never pile up.
static void drop_some(ng_edited_meshes *edited, const ng_world *world)
{
    ng_table *meshes = &edited->meshes;
    for (size_t i = 0; i < MESHES_SWEPT + 3 * edited->made_in_frame && meshes->count > 0; i++) {
        edited->next_mesh %= meshes->count;
        const ng_edited_mesh *mesh = ng_table_at(meshes, edited->next_mesh);
        if (!is_of_use(edited, mesh, world)) {
            ng_mesh_pool_remove(&edited->pool, mesh->made.mesh);
            ng_table_remove(meshes, meshes->keys[edited->next_mesh]);
        }
        edited->next_mesh++;
    }
}

static void make_some(ng_edited_meshes *edited, const ng_world *world)
{
    for (size_t i = 0; i < PROPS_SWEPT && i < world->props.count; i++) {
        edited->next_prop = (edited->next_prop + 1) % world->props.count;
        const ng_prop *prop = ng_world_prop_at(world, edited->next_prop);
        if (ng_prop_is_brush(prop) && !ng_prop_is_original(world->level, prop))
            ng_edited_mesh_of(edited, &(ng_shown_brush){world, .prop = prop});
    }
}

void ng_edited_meshes_end_frame(ng_edited_meshes *edited, const ng_world *world)
{
    make_some(edited, world);
    drop_some(edited, world);
    edited->made_in_frame = 0;
    edited->frame++;
}
