// A change that a game's own code asks for. It is a large argument only if it does not fit a datagram.
#include "shared/sim/edit/action.h"
#include "shared/sim/edit/put_edit.h"

static void run_put(const ng_step_context *context, const ng_action *action)
{
    ng_put put;
    if (ng_put_read(ng_action_text(action, 0), &put))
        ng_step_put(context, &put);
    else
        ng_step_refuse(context, NG_REFUSED_INVALID_EDIT, 0);
}

/// The client may have predicted a new prop, and its later props must keep their ids.
static void skip_put_id(const ng_step_context *context, const ng_action *action)
{
    ng_put put;
    if (ng_put_read(ng_action_text(action, 0), &put) && !ng_id_is_set(put.id))
        ng_step_take_ids(context, 1);
}

const ng_action_ops ng_put_action = {
    .name = "put",
    .parameters = {{"CHANGE", 0, NG_LONGEST_ACTION_TEXT, true, .is_checked_by_step = true}},
    .run = run_put,
    .refused = skip_put_id,
};

const ng_action_ops ng_put_large_action = {
    .name = "put large",
    .parameters = {{"CHANGE", .most = 2 * NG_LARGEST_BLOB, .is_large = true}},
    .run = run_put,
    .refused = skip_put_id,
};
