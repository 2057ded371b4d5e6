#include "shared/sim/move/walking.h"

#include "shared/sim/move/player_move.h"
#include "shared/sim/move/walk_collision.h"

ng_walker ng_walker_after(const ng_world *world, ng_walker walker, ng_walk_input input)
{
    const ng_collision collision = ng_walk_collision(world);
    return ng_player_move(walker, input, &collision);
}

void ng_status_move(const ng_world *world, ng_status *status, const ng_command *command)
{
    const bool is_goto = command->action.type == NG_ACTION_GOTO;
    const bool walks_on = ng_is_walking(status) && command->input.walk.is_on && !is_goto;
    if (!walks_on)
        status->eye = is_goto ? command->action.destination : ng_point_add(status->eye, command->move);
    if (!command->input.walk.is_on) {
        status->walker = (ng_walker){0};
        return;
    }
    status->walker =
        ng_walker_after(world, walks_on ? status->walker : ng_walker_at(status->eye), command->input.walk);
    status->eye = ng_point_add(ng_walker_eye(&status->walker), walks_on ? command->move : (ng_point){0});
}

void ng_world_free_walker(ng_world *world, uint32_t player)
{
    ng_player self = *ng_world_player(world, player);
    ng_status *status = &self.status;
    const ng_point was = status->walker.feet;
    status->walker = ng_walker_after(world, status->walker, (ng_walk_input){0});
    if (ng_point_equal(was, status->walker.feet))
        return;
    status->eye = ng_walker_eye(&status->walker);
    ng_world_put_player(world, &self);
}
