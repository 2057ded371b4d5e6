#include "shared/sim/world/player_state.h"

#define STATUS(member) offsetof(ng_player_state, status.member)
#define HOLD(member) offsetof(ng_player_state, hold.member)
#define COUNTER 0, 0
#define WITHIN(limit) -(limit), (limit)
#define PUBLIC true
#define PRIVATE false

// Recordings store these names and reports show them, so they stay when a member is renamed.
// Causes come before their effects, so the first difference is the one that explains the rest.
static const ng_field player_state_rows[] = {
    {"last_command", STATUS(last_command), COUNTER, PUBLIC},
    {"tick", STATUS(tick), COUNTER, PUBLIC},
    {"walk.is_on", STATUS(input.walk.is_on), 0, 1, PUBLIC},
    {"walk.ticks", STATUS(input.walk.ticks), 0, NG_LONGEST_WALK, PRIVATE},
    {"walk.runs", STATUS(input.walk.runs), 0, 1, PRIVATE},
    {"walk.jumps", STATUS(input.walk.jumps), 0, 1, PRIVATE},
    {"walk.heading", STATUS(input.walk.heading), 0, NG_FULL_TURN - 1, PRIVATE},
    {"walker.state", STATUS(walker.state), NG_HOVERING, NG_FALLING, PRIVATE},
    {"walker.feet.x", STATUS(walker.feet.x), WITHIN(NG_POINT_LIMIT), PRIVATE},
    {"walker.feet.y", STATUS(walker.feet.y), WITHIN(NG_POINT_LIMIT), PRIVATE},
    {"walker.feet.z", STATUS(walker.feet.z), WITHIN(NG_POINT_LIMIT), PRIVATE},
    {"walker.velocity.x", STATUS(walker.velocity.x), WITHIN(NG_FASTEST_WALKER *NG_STEPS_PER_UNIT), PRIVATE},
    {"walker.velocity.y", STATUS(walker.velocity.y), WITHIN(NG_FASTEST_WALKER *NG_STEPS_PER_UNIT), PRIVATE},
    {"walker.velocity.z", STATUS(walker.velocity.z), WITHIN(NG_FASTEST_WALKER *NG_STEPS_PER_UNIT), PRIVATE},
    {"walker.foothold.x", STATUS(walker.foothold.x), WITHIN(NG_POINT_LIMIT), PRIVATE},
    {"walker.foothold.y", STATUS(walker.foothold.y), WITHIN(NG_POINT_LIMIT), PRIVATE},
    {"walker.foothold.z", STATUS(walker.foothold.z), WITHIN(NG_POINT_LIMIT), PRIVATE},
    {"eye.x", STATUS(eye.x), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {"eye.y", STATUS(eye.y), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {"eye.z", STATUS(eye.z), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {"stance.view.yaw", STATUS(input.view.yaw), 0, NG_FULL_TURN - 1, PUBLIC},
    {"stance.view.pitch", STATUS(input.view.pitch), WITHIN(NG_FULL_TURN / 4), PUBLIC},
    {"stance.aim.u", STATUS(input.aim.u), WITHIN(NG_AIM_LIMIT), PRIVATE},
    {"stance.aim.v", STATUS(input.aim.v), WITHIN(NG_AIM_LIMIT), PRIVATE},
    {"stance.widget_scale", STATUS(input.widget_scale), NG_LEAST_WIDGET_SCALE, NG_WIDGET_SCALE_ONE, PRIVATE},
    {"stance.tool.mode", STATUS(input.tool.mode), NG_TOOL_SELECT, NG_TOOL_BRUSH, PUBLIC},
    {"stance.tool.kind", STATUS(input.tool.kind), 0, NG_MAX_KINDS - 1, PUBLIC},
    {"stance.tool.yaw", STATUS(input.tool.yaw), 0, NG_FULL_TURN - 1, PRIVATE},
    {"stance.tool.reach", STATUS(input.tool.reach), 1, NG_FARTHEST_REACH, PRIVATE},
    {"stance.tool.skip", STATUS(input.tool.skip), 0, NG_FARTHEST_REACH, PRIVATE},
    {"stance.tool.handles", STATUS(input.tool.handles), NG_HANDLES_BOTH, NG_HANDLES_TEXTURE, PUBLIC},
    {"stance.tool.face", STATUS(input.tool.face), 0, NG_HULL_MAX_SIDES - 1, PRIVATE},
    {"stance.tool.switches", STATUS(input.tool.switches), 0, NG_SWITCH_ALL, PUBLIC},
    {"stance.tool.snap.distance", STATUS(input.tool.snap.distance), 0, NG_LARGEST_SNAP *NG_STEPS_PER_UNIT,
     PRIVATE},
    {"stance.tool.snap.angle", STATUS(input.tool.snap.angle), 0, NG_FULL_TURN, PRIVATE},
    {"stance.tool.snap.scale", STATUS(input.tool.snap.scale), 0, 10 * NG_SCALE_ONE, PRIVATE},
    {"stance.tool.typed.state", STATUS(input.tool.typed.state), NG_TYPED_NOTHING, NG_TYPED_NONSENSE, PRIVATE},
    {"stance.tool.typed.numbers[0]", STATUS(input.tool.typed.numbers[0]), WITHIN(NG_TYPED_LIMIT), PRIVATE},
    {"stance.tool.typed.numbers[1]", STATUS(input.tool.typed.numbers[1]), WITHIN(NG_TYPED_LIMIT), PRIVATE},
    {"stance.tool.typed.numbers[2]", STATUS(input.tool.typed.numbers[2]), WITHIN(NG_TYPED_LIMIT), PRIVATE},
    {"stance.tool.orthographic_size", STATUS(input.tool.orthographic_size), 0, NG_POINT_LIMIT, PRIVATE},
    {"is_viewer", STATUS(is_viewer), 0, 1, PUBLIC},
    {"next_serial", STATUS(next_serial), COUNTER, PRIVATE},
    {"evictions", STATUS(evictions), COUNTER, PRIVATE},
    {"vetoes", STATUS(vetoes), COUNTER, PRIVATE},
    {"veto", STATUS(veto), COUNTER, PRIVATE},
    {"vetoed.creator", STATUS(vetoed.creator), COUNTER, PRIVATE},
    {"vetoed.serial", STATUS(vetoed.serial), COUNTER, PRIVATE},
    {"bone", STATUS(bone), 0, NG_MAX_BONES - 1, PUBLIC},
    {"handle", HOLD(handle), NG_HANDLE_NONE, NG_HANDLE_COUNT - 1, PUBLIC},
    {"grab", HOLD(grab), COUNTER, PUBLIC},
    {"notice.reason", STATUS(notice.reason), 0, NG_REFUSAL_COUNT - 1, PRIVATE},
    {"notice.detail", STATUS(notice.detail), COUNTER, PRIVATE},
    {"notice.count", STATUS(notice.count), COUNTER, PRIVATE},
    {"outcome", STATUS(outcome), COUNTER, PRIVATE},
    {"blocked_step", STATUS(blocked_step), COUNTER, PRIVATE},
    {"marquee.is_open", STATUS(marquee.is_open), 0, 1, PRIVATE},
    {"marquee.corner.u", STATUS(marquee.corner.u), WITHIN(NG_AIM_LIMIT), PRIVATE},
    {"marquee.corner.v", STATUS(marquee.corner.v), WITHIN(NG_AIM_LIMIT), PRIVATE},
    // A game's own kind of widget may keep anything in these five.
    {"drag.second_anchor", HOLD(drag.second_anchor), COUNTER, PRIVATE},
    {"drag.anchor", HOLD(drag.anchor), COUNTER, PRIVATE},
    {"drag.grip", HOLD(drag.grip), COUNTER, PRIVATE},
    {"drag.tangent_heading", HOLD(drag.tangent_heading), COUNTER, PRIVATE},
    {"drag.tangent_radius", HOLD(drag.tangent_radius), COUNTER, PRIVATE},
    {"drag.amount", HOLD(drag.amount), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {"drag.second_amount", HOLD(drag.second_amount), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {"slip[0]", HOLD(fine_offset[0]), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {"slip[1]", HOLD(fine_offset[1]), WITHIN(NG_DRAG_LIMIT), PRIVATE},
    {"stop", HOLD(stop), 0, NG_REFUSAL_COUNT - 1, PRIVATE},
    {"reading.values[0]", HOLD(delta.values[0]), WITHIN(NG_DRAG_LIMIT), PUBLIC},
    {"reading.values[1]", HOLD(delta.values[1]), WITHIN(NG_DRAG_LIMIT), PUBLIC},
    {"reading.values[2]", HOLD(delta.values[2]), WITHIN(NG_DRAG_LIMIT), PUBLIC},
    {"ghost.verdict", STATUS(ghost.verdict), 0, NG_VERDICT_COUNT - 1, PUBLIC},
    {"ghost.position.x", STATUS(ghost.position.x), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {"ghost.position.y", STATUS(ghost.position.y), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {"ghost.position.z", STATUS(ghost.position.z), WITHIN(NG_POINT_LIMIT), PUBLIC},
    {"ghost.rotation.x", STATUS(ghost.rotation.x), WITHIN(NG_ROTATION_ONE), PUBLIC},
    {"ghost.rotation.y", STATUS(ghost.rotation.y), WITHIN(NG_ROTATION_ONE), PUBLIC},
    {"ghost.rotation.z", STATUS(ghost.rotation.z), WITHIN(NG_ROTATION_ONE), PUBLIC},
    {"ghost.rotation.w", STATUS(ghost.rotation.w), 0, NG_ROTATION_ONE, PUBLIC},
    {0},
};

_Static_assert(sizeof(ng_player_state) == (NG_COUNT(player_state_rows) - 1) * sizeof(int32_t),
               "every member of ng_player_state needs a field");

const ng_field *const ng_player_state_fields = player_state_rows;

const char *ng_player_state_difference(const ng_player_state *a, const ng_player_state *b)
{
    for (const ng_field *field = ng_player_state_fields; field->name != NULL; field++)
        if (ng_player_state_get(a, field) != ng_player_state_get(b, field))
            return field->name;
    return NULL;
}

ng_player_state ng_world_player_state(const ng_world *world, uint32_t number)
{
    const ng_player *player = ng_world_player(world, number);
    return (ng_player_state){player->status, player->hold};
}

bool ng_world_put_player_state(ng_world *world, uint32_t number, const ng_player_state *player_state)
{
    const ng_player *known = ng_world_player(world, number);
    if (known == NULL || (size_t)player_state->status.input.tool.kind >= world->level->kinds.count)
        return false;
    ng_player player = *known;
    player.status = player_state->status;
    if (player.hold.handle == player_state->hold.handle && player.hold.grab == player_state->hold.grab)
        player.hold = player_state->hold;
    ng_world_put_player(world, &player);
    return true;
}
