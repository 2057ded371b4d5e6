#include "shared/sim/presence.h"

#define STATUS(member) #member, offsetof(ng_presence, status.member)
#define HOLD(member) #member, offsetof(ng_presence, hold.member)
#define COUNTER 0, 0
#define WITHIN(limit) -(limit), (limit)
#define PUBLIC true
#define PRIVATE false

// Causes come before their effects, so the first difference is the one that explains the rest.
const ng_field ng_presence_fields[] = {
    {STATUS(last_command), COUNTER, PUBLIC},
    {STATUS(tick), COUNTER, PUBLIC},
    {STATUS(eye.x), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {STATUS(eye.y), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {STATUS(eye.z), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {STATUS(stance.view.yaw), 0, NG_FULL_TURN - 1, PUBLIC},
    {STATUS(stance.view.pitch), WITHIN(NG_FULL_TURN / 4), PUBLIC},
    {STATUS(stance.aim.u), WITHIN(NG_AIM_LIMIT), PRIVATE},
    {STATUS(stance.aim.v), WITHIN(NG_AIM_LIMIT), PRIVATE},
    {STATUS(stance.widget_scale), NG_LEAST_WIDGET_SCALE, NG_WIDGET_SCALE_ONE, PRIVATE},
    {STATUS(stance.tool.mode), NG_TOOL_SELECT, NG_TOOL_PLACE, PUBLIC},
    {STATUS(stance.tool.kind), 0, NG_MAX_KINDS - 1, PUBLIC},
    {STATUS(stance.tool.yaw), 0, NG_FULL_TURN - 1, PRIVATE},
    {STATUS(stance.tool.reach), 1, NG_LONGEST_REACH, PRIVATE},
    {STATUS(stance.tool.handles), NG_HANDLES_BOTH, NG_HANDLES_SCALE, PUBLIC},
    {STATUS(stance.tool.switches), 0, NG_SWITCH_ALL, PUBLIC},
    {STATUS(stance.tool.snap.distance), 0, NG_LARGEST_SNAP *NG_STEPS_PER_UNIT, PRIVATE},
    {STATUS(stance.tool.snap.angle), 0, NG_FULL_TURN, PRIVATE},
    {STATUS(stance.tool.snap.scale), 0, 10 * NG_SCALE_ONE, PRIVATE},
    {STATUS(stance.tool.typed.state), NG_TYPED_NOTHING, NG_TYPED_NONSENSE, PRIVATE},
    {STATUS(stance.tool.typed.numbers[0]), WITHIN(NG_TYPED_LIMIT), PRIVATE},
    {STATUS(stance.tool.typed.numbers[1]), WITHIN(NG_TYPED_LIMIT), PRIVATE},
    {STATUS(stance.tool.typed.numbers[2]), WITHIN(NG_TYPED_LIMIT), PRIVATE},
    {STATUS(is_viewer), 0, 1, PUBLIC},
    {STATUS(next_serial), COUNTER, PRIVATE},
    {STATUS(evictions), COUNTER, PRIVATE},
    {HOLD(handle), NG_HANDLE_NONE, NG_HANDLE_COUNT - 1, PUBLIC},
    {HOLD(grab), COUNTER, PUBLIC},
    {STATUS(notice.reason), 0, NG_REFUSAL_COUNT - 1, PRIVATE},
    {STATUS(notice.detail), COUNTER, PRIVATE},
    {STATUS(notice.count), COUNTER, PRIVATE},
    {STATUS(outcome), COUNTER, PRIVATE},
    {STATUS(blocked_step), COUNTER, PRIVATE},
    {STATUS(marquee.is_open), 0, 1, PRIVATE},
    {STATUS(marquee.corner.u), WITHIN(NG_AIM_LIMIT), PRIVATE},
    {STATUS(marquee.corner.v), WITHIN(NG_AIM_LIMIT), PRIVATE},
    {HOLD(drag.second_anchor), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {HOLD(drag.anchor), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {HOLD(drag.grip), NG_GRIP_DIRECT, NG_GRIP_TANGENT, PRIVATE},
    {HOLD(drag.tangent_heading), 0, NG_FULL_TURN - 1, PRIVATE},
    {HOLD(drag.tangent_radius), 0, NG_DRAG_LIMIT, PRIVATE},
    {HOLD(drag.amount), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {HOLD(drag.second_amount), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {HOLD(slip[0]), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {HOLD(slip[1]), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {HOLD(stop), 0, NG_REFUSAL_COUNT - 1, PRIVATE},
    {HOLD(reading.values[0]), WITHIN(NG_DRAG_LIMIT), PUBLIC},
    {HOLD(reading.values[1]), WITHIN(NG_DRAG_LIMIT), PUBLIC},
    {HOLD(reading.values[2]), WITHIN(NG_DRAG_LIMIT), PUBLIC},
    {STATUS(ghost.verdict), 0, NG_VERDICT_COUNT - 1, PUBLIC},
    {STATUS(ghost.position.x), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {STATUS(ghost.position.y), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {STATUS(ghost.position.z), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {STATUS(ghost.rotation.x), WITHIN(NG_ROTATION_ONE), PUBLIC},
    {STATUS(ghost.rotation.y), WITHIN(NG_ROTATION_ONE), PUBLIC},
    {STATUS(ghost.rotation.z), WITHIN(NG_ROTATION_ONE), PUBLIC},
    {STATUS(ghost.rotation.w), 0, NG_ROTATION_ONE, PUBLIC},
    {0},
};

_Static_assert(sizeof(ng_presence) == (NG_COUNT(ng_presence_fields) - 1) * sizeof(int32_t),
               "every member of ng_presence needs a field");

const char *ng_presence_difference(const ng_presence *a, const ng_presence *b)
{
    for (const ng_field *field = ng_presence_fields; field->name != NULL; field++)
        if (ng_presence_get(a, field) != ng_presence_get(b, field))
            return field->name;
    return NULL;
}

ng_presence ng_world_presence(const ng_world *world, uint32_t number)
{
    const ng_player *player = ng_world_player(world, number);
    return (ng_presence){player->status, player->hold};
}

bool ng_world_put_presence(ng_world *world, uint32_t number, const ng_presence *presence)
{
    const ng_player *known = ng_world_player(world, number);
    if (known == NULL || (size_t)presence->status.stance.tool.kind >= world->level->kinds.count)
        return false;
    ng_player player = *known;
    player.status = presence->status;
    if (player.hold.handle == presence->hold.handle && player.hold.grab == presence->hold.grab)
        player.hold = presence->hold;
    ng_world_put_player(world, &player);
    return true;
}
