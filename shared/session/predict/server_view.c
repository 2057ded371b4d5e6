#include "shared/session/predict/server_view.h"

#include "shared/sim/events/hold.h"
#include "shared/sim/place/ghost.h"

static void keep_prop(void *view, const ng_prop *prop)
{
    NG_PUSH(((ng_server_view *)view)->props, *prop);
}

void ng_server_view_clear(ng_server_view *view)
{
    *view = (ng_server_view){.props = view->props};
    view->props.count = 0;
}

void ng_server_view_take(ng_server_view *view, const ng_world *world, uint32_t player)
{
    ng_server_view_clear(view);
    view->is_taken = true;
    ng_world_visit_held(world, keep_prop, view);
    NG_EACH (ng_prop, prop, view->props)
        *prop = ng_world_live(world, prop);
    const ng_player *self = ng_world_player(world, player);
    view->has_ghost = ng_has_ghost(self);
    if (view->has_ghost)
        view->ghost = ng_ghost_prop(world, self, self->status.ghost);
}

/// Both go through the same rounding, so that a pose at rest compares equal.
static bool is_drawn_there(const ng_prop *confirmed, ng_shown_pose drawn)
{
    const ng_prop a = ng_shown_as_prop(ng_shown_from_prop(*confirmed), *confirmed);
    const ng_prop b = ng_shown_as_prop(drawn, *confirmed);
    return ng_prop_equal(&a, &b);
}

static void note_if_new(void *props, const ng_prop *prop)
{
    if (ng_table_find(props, ng_id_key(prop->id)) == NULL)
        *(ng_prop *)ng_table_put(props, ng_id_key(prop->id)) = *prop;
}

/// The server's version of each prop that may be drawn elsewhere; of NG_NO_KIND if it knows of none.
static ng_table find_candidates(const ng_server_view *view, const ng_scene *scene)
{
    ng_table candidates = NG_TABLE_OF(ng_prop);
    NG_EACH (const ng_prop, held, view->props)
        note_if_new(&candidates, held);
    NG_EACH (const ng_journal_entry, entry, scene->world->journal) {
        const ng_prop none = ng_level_original_or_none(scene->world->level, ng_id_from_key(entry->key));
        if (entry->type == NG_ENTITY_PROP)
            note_if_new(&candidates, entry->existed ? &entry->prop : &none);
    }
    ng_scene_visit_moving(scene, note_if_new, &candidates);
    return candidates;
}

void ng_server_view_compare(const ng_server_view *view, const ng_scene *scene, ng_prop_visitor *visit,
                            void *context)
{
    if (!view->is_taken)
        return;
    ng_table candidates = find_candidates(view, scene);
    for (size_t i = 0; i < candidates.count; i++) {
        const ng_prop *confirmed = ng_table_at(&candidates, i);
        const ng_prop *known = ng_world_prop(scene->world, confirmed->id);
        if (confirmed->kind != NG_NO_KIND &&
            (known == NULL || !is_drawn_there(confirmed, ng_scene_prop_pose(scene, known))))
            visit(context, confirmed);
    }
    ng_table_free(&candidates);
    const ng_player *self = ng_world_player(scene->world, scene->player);
    if (view->has_ghost &&
        !(ng_has_ghost(self) && is_drawn_there(&view->ghost, ng_shown_from_prop(ng_ghost_prop(
                                                                 scene->world, self, self->status.ghost)))))
        visit(context, &view->ghost);
}
