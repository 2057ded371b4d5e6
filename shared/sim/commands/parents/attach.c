// `attach-to ID HULL` and `detach`. The client names the parent, so that it is the one that the player saw.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/id_list.h"
#include "shared/sim/parents/hierarchy.h"
#include "shared/sim/parents/parent_hull.h"

/// `chosen` counts from 1. With 0, or if the hulls all move as one, it does not matter what was clicked.
static uint32_t hull_for(const ng_world *world, const ng_prop *parent, uint32_t chosen, const ng_prop *child)
{
    const ng_kind *kind = ng_prop_kind(world->level, parent);
    if (ng_kind_piece_end(kind, 0) >= kind->hulls.count)
        return 0;
    return chosen - 1 < kind->hulls.count ? chosen - 1 : ng_parent_hull_nearest(world, parent, child);
}

/// The parent may be selected along with its children-to-be. Leaves those in `*children`.
static ng_refusal attach_all(const ng_world *world, const ng_prop *parent, uint32_t hull,
                             ng_prop_list *children, ng_blobs *made)
{
    size_t count = 0;
    NG_EACH (ng_prop, child, *children) {
        if (ng_id_equal(child->id, parent->id))
            continue;
        if (!ng_prop_can_be_child(child))
            return NG_REFUSED_BRUSH_CHILD;
        if (!ng_attach(world->level, made, parent, hull_for(world, parent, hull, child), child))
            return NG_REFUSED_INVALID_EDIT;
        children->items[count++] = *child;
    }
    children->count = count;
    return count > 0 ? NG_REFUSED_NOTHING : NG_REFUSED_CYCLE;
}

static void attach(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    const ng_world *world = context->world;
    ng_found_props named;
    const bool is_one_id = ng_id_list_read(ng_action_text(action, 0), &named) && named.count <= 1;
    const ng_prop parent =
        ng_world_prop_or_none(world, is_one_id && named.count > 0 ? named.ids[0] : (ng_id){0});
    ng_prop_list children = {props, .count = count};
    ng_blobs made = {.outer = &world->blobs};
    ng_refusal refusal = is_one_id ? NG_REFUSED_NO_PARENT : NG_REFUSED_NOT_IDS;
    if (ng_prop_can_be_parent(world->level, &parent))
        refusal = attach_all(world, &parent, (uint32_t)action->arguments.values[1], &children, &made);
    if (refusal != NG_REFUSED_NOTHING)
        ng_step_refuse(context, refusal, 0);
    else
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, children.count, &made});
    ng_blobs_free(&made);
}

static void detach(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    (void)action;
    ng_blobs made = {.outer = &context->world->blobs};
    size_t detached = 0;
    for (size_t i = 0; i < count; i++)
        if (ng_id_is_set(ng_attached_to(&props[i])) && ng_detach(&made, &props[i]))
            props[detached++] = props[i];
    if (detached == 0)
        ng_step_refuse(context, NG_REFUSED_NOT_ATTACHED, 0);
    else
        ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, detached, &made});
    ng_blobs_free(&made);
}

const ng_action_ops ng_attach_action = {
    .name = "attach-to",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"ID", 0, sizeof("4294967295:4294967295"), true, .referent = NG_REFERS_TO_PROPS},
                   {"HULL", .most = UINT16_MAX}},
    .edit = attach,
};

const ng_action_ops ng_detach_action = {
    .name = "detach",
    .target = NG_TARGET_SELECTION,
    .edit = detach,
    .keys = "Ctrl+Shift+P",
    .help = "detach from the parent",
};
