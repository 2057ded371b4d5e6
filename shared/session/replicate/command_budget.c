#include "shared/session/replicate/command_budget.h"

#include "shared/sim/edit/action.h"

// A tenth more than a true clock makes, and a burst that takes in ten seconds of backlog at once.
// Actions have their own budget, since each may come on top of its tick's motion.
#define MOTION_RATE(slowdown) ((ng_rate){.per_second = 66 / (slowdown), .burst = 720 / (slowdown)})
#define ACTION_RATE ((ng_rate){.per_second = 180, .burst = 1440})

// The same for the ticks that a walker is moved by, whichever commands carry them.
#define WALKED_TICK (NG_SECOND / 66)
#define WALK_BURST (720 * WALKED_TICK)

// More than a client lets its player post, so that only a modified one has to wait.
#define POST_RATE ((ng_rate){.per_second = NG_POSTS_PER_SECOND + 1, .burst = NG_POST_BURST * 3 / 2})

// One action may change a thousand props, and everyone has to be sent the result.
#define OUTPUT_BYTES_PER_SECOND 12000
#define OUTPUT_PROPS_PER_SECOND 4000
#define OUTPUT_BURST (30 * NG_SECOND)

// Of large arguments, once they are expanded: they are read, and recorded.
#define INPUT_BYTES_PER_SECOND (128 << 10)
#define INPUT_BURST ((ng_time)4 * NG_LARGEST_ARGUMENT / INPUT_BYTES_PER_SECOND * NG_SECOND)

// A client gets a fifth of the CPU, and at most 200 ms of it at once.
#define WORK_COST 5
#define WORK_BURST NG_SECOND

/// The server was suspended in the middle of any command that seems to take longer.
#define LONGEST_WORK NG_SECOND

static bool take_action(ng_command_budget *budget, const ng_action *action, ng_time now)
{
    const ng_time input = (ng_time)ng_action_large_size(action) * NG_SECOND / INPUT_BYTES_PER_SECOND;
    if (ng_bucket_debt(&budget->output, now) > OUTPUT_BURST ||
        ng_bucket_debt(&budget->input, now) + input > INPUT_BURST ||
        (ng_actions[action->type]->posts && !ng_bucket_take(&budget->posts, POST_RATE, now)) ||
        !ng_bucket_take(&budget->actions, ACTION_RATE, now))
        return false;
    ng_bucket_charge(&budget->input, input, now);
    return true;
}

bool ng_command_budget_take(ng_command_budget *budget, const ng_command *command, uint32_t slowdown,
                            ng_time now)
{
    const ng_time walked = command->input.walk.ticks * WALKED_TICK;
    if (ng_bucket_debt(&budget->work, now) > WORK_BURST ||
        ng_bucket_debt(&budget->walking, now) + walked > WALK_BURST)
        return false;
    const bool is_taken = command->action.type == NG_ACTION_NONE
                              ? ng_bucket_take(&budget->motions, MOTION_RATE(slowdown), now)
                              : take_action(budget, &command->action, now);
    if (is_taken)
        ng_bucket_charge(&budget->walking, walked, now);
    return is_taken;
}

void ng_command_budget_charge_output(ng_command_budget *budget, uint64_t logged_bytes, size_t changed_props,
                                     ng_time now)
{
    const ng_time for_bytes = (ng_time)logged_bytes * NG_SECOND / OUTPUT_BYTES_PER_SECOND;
    const ng_time for_props = (ng_time)changed_props * NG_SECOND / OUTPUT_PROPS_PER_SECOND;
    ng_bucket_charge(&budget->output, for_bytes > for_props ? for_bytes : for_props, now);
}

void ng_command_budget_charge_work(ng_command_budget *budget, ng_time work, ng_time now)
{
    ng_bucket_charge(&budget->work, (work < LONGEST_WORK ? work : LONGEST_WORK) * WORK_COST, now);
}
