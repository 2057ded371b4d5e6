// Requests about the world's checkpoints. The step does nothing with them: the server sees each one go by,
// decides whether its player may, and answers with a post.
#include "shared/sim/edit/action.h"

#define REQUEST .issuer = NG_ISSUER_ANY_PLAYER, .runs_in_drag = true, .posts = true
#define NAMED .parameters = {{"NAME", 0, sizeof(ng_name), true, .is_checked_by_step = true}}

const ng_action_ops ng_list_checkpoints_action = {.name = "checkpoint list", REQUEST};
const ng_action_ops ng_make_checkpoint_action = {.name = "checkpoint make", REQUEST, NAMED};
const ng_action_ops ng_restore_checkpoint_action = {.name = "checkpoint restore", REQUEST, NAMED};
const ng_action_ops ng_delete_checkpoint_action = {.name = "checkpoint delete", REQUEST, NAMED};
