#include "shared/sim/edit/action.h"
#include "shared/sim/edit/copy_batch.h"
#include "shared/sim/edit/step_cursor.h"
#include "shared/sim/links/copy_names.h"

static void link_copies(const ng_world *world, ng_prop *copies, size_t count, ng_blobs *made)
{
    uint32_t *old_batches = ng_alloc(count, sizeof(*old_batches));
    for (size_t i = 0; i < count; i++)
        old_batches[i] = copies[i].batch;
    ng_copy_batch_assign(copies, count);
    ng_name_copies(world, copies, old_batches, count, made);
    ng_free(old_batches);
}

static void duplicate(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    (void)action;
    const ng_id old_lead = ng_world_widget(context->world, context->number)->lead;
    const ng_id first = ng_step_take_ids(context, count);
    if (ng_step_refuses_worldspawn(context, (ng_props){props, .count = count}))
        return;
    ng_id lead = first;
    for (size_t i = 0; i < count; i++) { // a copy that is made without its parent keeps that
        const ng_prop *parent = ng_props_find((ng_props){props, .count = count}, props[i].parent);
        if (parent != NULL)
            props[i].parent = (ng_id){first.creator, first.serial + (uint32_t)(parent - props)};
    }
    for (size_t i = 0; i < count; i++) {
        const ng_id id = {first.creator, first.serial + (uint32_t)i};
        lead = ng_id_equal(props[i].id, old_lead) ? id : lead;
        props[i].id = id;
    }
    ng_blobs made = {.outer = &context->world->blobs};
    if (ng_id_is_set(first))
        link_copies(context->world, props, count, &made);
    if (ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, count, &made}))
        ng_step_select_props(context, (ng_props){props, .count = count}, lead);
    ng_blobs_free(&made);
}

/// The client predicted these ids, and its later props must keep theirs.
static void skip_ids(const ng_step_context *context, const ng_action *action)
{
    ng_step_take_ids(context, action->subject.count);
}

const ng_action_ops ng_duplicate_action = {
    .name = "duplicate",
    .target = NG_TARGET_SELECTION,
    .takes_members = true,
    .edit = duplicate,
    .refused = skip_ids,
    .keys = "Ctrl+D",
    .help = "duplicate",
};
