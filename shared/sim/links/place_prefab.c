#include "shared/sim/links/place_prefab.h"

#include "shared/sim/edit/copy_batch.h"
#include "shared/sim/edit/step_cursor.h"
#include "shared/sim/keys/motion.h"
#include "shared/sim/links/copy_names.h"
#include "shared/sim/world/brush.h"

/// An entity that cannot tilt takes only the turn round Z.
static ng_rotation turned(ng_rotation own, ng_rotation turn, ng_freedom freedom)
{
    if (freedom != NG_UPRIGHT || (turn.x == 0 && turn.y == 0))
        return ng_rotation_then(own, turn);
    return ng_rotation_turn(own, ng_vec3(0, 0, 1), ng_rotation_twist(turn, ng_dv(0, 0, 1)));
}

/// False if one of them would be outside the world.
static bool lay_out(const ng_level *level, const ng_prop *whole, ng_prop *props, ng_blobs *blobs)
{
    const ng_kind *kind = ng_prop_kind(level, whole);
    const ng_motion motion = ng_motion_between((ng_pose){.rotation = NG_NO_ROTATION}, whole->pose);
    const ng_affine affine = {motion.turn, ng_scale(ng_point_vector(kind->file_origin), -1), motion.to};
    ng_id entity = {0}; // whose brushes follow it
    for (uint32_t i = 0; i < kind->prefab.contents.count; i++) {
        ng_prop prop = kind->prefab.contents.items[i];
        prop.id = (ng_id){whole->id.creator, whole->id.serial + i};
        if (ng_prop_is_brush(&prop)) {
            props[i] = prop;
            props[i].parent = entity;
            if (ng_brush_transform(level, blobs, &props[i], &affine, true) != NG_REFUSED_NOTHING)
                return false;
            continue;
        }
        entity = prop.id;
        const ng_dvec position = ng_motion_point(
            &motion, ng_add(ng_point_vector(prop.pose.position), ng_point_vector(kind->file_origin)));
        if (!ng_inside_world(position))
            return false;
        prop.pose.position = ng_point_from(position);
        prop.pose.rotation =
            turned(prop.pose.rotation, whole->pose.rotation, ng_prop_kind(level, &prop)->freedom);
        props[i] = prop;
    }
    return true;
}

void ng_step_place_prefab(const ng_step_context *context, const ng_prop *whole)
{
    const ng_world *world = context->world;
    const size_t count = ng_prop_kind(world->level, whole)->prefab.contents.count;
    ng_prop *props = ng_alloc(count, sizeof(*props));
    ng_blobs made = {.outer = &world->blobs};
    if (lay_out(world->level, whole, props, &made)) {
        ng_copy_batch_start(props, count);
        ng_name_prefab_entities(world, props, count, &made);
        if (ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, count, &made}))
            ng_step_select_props(context, (ng_props){props, .count = count}, whole->id);
    } else {
        ng_step_refuse(context, NG_REFUSED_NO_PLACE, NG_OUTSIDE_WORLD);
    }
    ng_blobs_free(&made);
    ng_free(props);
}
