#include "shared/session/predict/server_view.h"

#include "shared/sim/events/bone_drag.h"
#include "shared/sim/events/hold.h"
#include "shared/sim/place/ghost.h"

void ng_server_view_clear(ng_server_view *view)
{
    ng_free(view->props.items);
    ng_blobs_free(&view->blobs);
    *view = (ng_server_view){0};
}

static NG_LARGE_FRAME void keep_posed(ng_server_view *view, const ng_world *world, const ng_prop *model)
{
    ng_prop prop = ng_world_live(world, model);
    ng_bone_turns turns;
    ng_world_live_turns(world, model, &turns);
    if (ng_bone_turns_write(ng_prop_kind(world->level, model)->skeleton, &turns, &view->blobs, &prop.data))
        NG_PUSH(view->props, prop);
}

static void keep_held(ng_server_view *view, const ng_world *world, const ng_player *holder)
{
    if (ng_bone_drag_model(world, holder) != NULL)
        keep_posed(view, world, ng_bone_drag_model(world, holder));
    const ng_shown_drag shown = ng_shown_drag_of(world, holder);
    for (size_t i = 0; i < shown.held.count; i++) {
        ng_prop prop = *ng_world_prop(world, shown.held.items[i]);
        if (ng_prop_is_brush(&prop))
            ng_brush_drag_apply(world, &shown.drag, &view->blobs, &prop);
        else
            prop = ng_world_live(world, &prop);
        NG_PUSH(view->props, prop);
    }
}

void ng_server_view_take(ng_server_view *view, const ng_world *world, uint32_t player)
{
    ng_server_view_clear(view);
    view->is_taken = true;
    view->blobs.outer = &world->blobs;
    for (size_t i = 0; i < world->players.count; i++)
        keep_held(view, world, ng_world_player_at(world, i));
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

static bool has_same_turns(const ng_server_view *view, const ng_scene *scene, const ng_prop *confirmed,
                           const ng_prop *known)
{
    const ng_skeleton *skeleton = ng_prop_kind(scene->world->level, known)->skeleton;
    if (skeleton == NULL)
        return true;
    ng_bone_turns stored;
    ng_bone_turns drawn;
    ng_bone_turns_read(skeleton, ng_blobs_get(&view->blobs, confirmed->data), &stored);
    ng_scene_bone_turns(scene, known, &drawn);
    return memcmp(stored.of, drawn.of, skeleton->bones.count * sizeof(ng_rotation)) == 0;
}

static bool is_drawn_so(const ng_server_view *view, const ng_scene *scene, const ng_prop *confirmed,
                        const ng_prop *known)
{
    if (!ng_prop_is_brush(known))
        return ng_prop_exists(known) && is_drawn_there(confirmed, ng_scene_prop_pose(scene, known)) &&
               has_same_turns(view, scene, confirmed, known);
    ng_prop drawn = *known;
    if (known->holder != 0) {
        const ng_shown_drag shown = ng_scene_brush_drag(scene, known->holder);
        ng_blobs blobs = {.outer = &scene->world->blobs};
        ng_brush_drag_apply(scene->world, &shown.drag, &blobs, &drawn);
        ng_blobs_free(&blobs);
    }
    return ng_prop_equal(confirmed, &drawn);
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
        if (ng_prop_exists(confirmed) && (known == NULL || !is_drawn_so(view, scene, confirmed, known)))
            visit(context, confirmed);
    }
    ng_table_free(&candidates);
    const ng_player *self = ng_world_player(scene->world, scene->player);
    if (view->has_ghost &&
        !(ng_has_ghost(self) && is_drawn_there(&view->ghost, ng_shown_from_prop(ng_ghost_prop(
                                                                 scene->world, self, self->status.ghost)))))
        visit(context, &view->ghost);
}
