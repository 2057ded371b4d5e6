#include "tools/bench/predicted_player.h"

#include "client/view/camera.h"
#include "shared/sim/edit/step.h"

ng_predictor ng_bench_player_join(ng_world *world)
{
    ng_step(world, NG_BENCH_PLAYER,
            &(ng_command){.action = {NG_ACTION_JOIN, .join = {&(ng_name){"ana"}, .next_serial = 1}}}, NULL);
    return (ng_predictor){world, NG_BENCH_PLAYER, .mode.predicts = true};
}

const ng_player *ng_bench_player_self(const ng_predictor *predictor)
{
    return ng_world_player(predictor->world, NG_BENCH_PLAYER);
}

ng_command ng_bench_player_command(const ng_predictor *predictor, ng_tool tool, ng_dvec target,
                                   ng_action action)
{
    const ng_status *status = &ng_bench_player_self(predictor)->status;
    ng_input_state input = status->input;
    input.aim = ng_aim_from(ng_normalize(ng_sub(target, ng_point_vector(status->eye))));
    input.widget_scale = ng_camera_widget_scale(720);
    input.tool = tool;
    return (ng_command){status->tick + 1, input, .action = action};
}

void ng_bench_player_run(ng_predictor *predictor, ng_tool tool, ng_dvec target, ng_action action)
{
    const ng_command command = ng_bench_player_command(predictor, tool, target, action);
    predictor->world->recording = true;
    ng_predictor_run(predictor, &command, 0);
}

bool ng_bench_player_replay(ng_predictor *predictor)
{
    ng_predictor_roll_back(predictor);
    return ng_predictor_replay(predictor) == NULL;
}
