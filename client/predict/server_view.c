#include "client/predict/server_view.h"

#include "shared/sim/ghost.h"
#include "shared/sim/hold.h"

void ng_server_view_take(ng_server_view *view, const ng_world *world, uint32_t player)
{
    view->props.count = 0;
    for (size_t i = 0; i < world->props.count; i++)
        NG_PUSH(view->props, ng_world_live(world, ng_world_prop_at(world, i)));
    const ng_player *self = ng_world_player(world, player);
    view->has_ghost = ng_has_ghost(self);
    if (view->has_ghost)
        view->ghost = ng_ghost_prop(world, self, self->status.ghost);
}

/// Both go through the same rounding, which a pose at rest then survives alike.
static bool is_drawn_there(const ng_prop *said, ng_shown_pose drawn)
{
    const ng_prop a = ng_shown_as_prop(ng_shown_from_prop(*said), *said);
    const ng_prop b = ng_shown_as_prop(drawn, *said);
    return ng_prop_equal(&a, &b);
}

void ng_server_view_compare(const ng_server_view *view, const ng_scene *scene,
                            void (*tell)(void *context, const ng_prop *prop), void *context)
{
    NG_EACH (const ng_prop, said, view->props) {
        const ng_prop *known = ng_world_prop(scene->world, said->id);
        if (known == NULL || !is_drawn_there(said, ng_scene_prop_pose(scene, known)))
            tell(context, said);
    }
    const ng_player *self = ng_world_player(scene->world, scene->player);
    if (view->has_ghost &&
        !(ng_has_ghost(self) && is_drawn_there(&view->ghost, ng_shown_from_prop(ng_ghost_prop(
                                                                 scene->world, self, self->status.ghost)))))
        tell(context, &view->ghost);
}
