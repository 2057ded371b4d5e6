#include "tools/bench/brushes/brush_mouse.h"

#include "shared/sim/edit/cursor.h"
#include "shared/sim/edit/step.h"

ng_brush_mouse ng_brush_mouse_make(const ng_level *level, ng_dvec eye)
{
    const ng_brush_mouse mouse = {.predictor = ng_bench_player_join(ng_world_create(level))};
    const ng_command go = {.input = ng_bench_player_self(&mouse.predictor)->status.input,
                           .action = {NG_ACTION_GOTO, .destination = ng_point_from(eye)}};
    ng_step(mouse.predictor.world, NG_BENCH_PLAYER, &go, NULL);
    return mouse;
}

void ng_brush_mouse_act(ng_brush_mouse *mouse, ng_action_type action)
{
    ng_predictor *predictor = &mouse->predictor;
    const ng_tool tool = {.mode = NG_TOOL_BRUSH, .handles = mouse->handles};
    ng_player self = *ng_bench_player_self(predictor);
    self.status.input = ng_bench_player_command(predictor, tool, mouse->point, (ng_action){0}).input;
    const ng_pick seen = ng_cursor_hover(predictor->world, &self, NG_EVERY_MATTER).pick;
    const ng_action press = {NG_ACTION_PRESS, .expected = seen};
    ng_bench_player_run(predictor, tool, mouse->point,
                        action == NG_ACTION_PRESS ? press : (ng_action){.type = action});
}

void ng_brush_mouse_drag(ng_brush_mouse *mouse, ng_dvec step, int ticks)
{
    ng_brush_mouse_act(mouse, NG_ACTION_PRESS);
    for (int i = 0; i < ticks; i++) {
        mouse->point = ng_add(mouse->point, step);
        ng_brush_mouse_act(mouse, NG_ACTION_NONE);
    }
    ng_brush_mouse_act(mouse, NG_ACTION_RELEASE);
}
