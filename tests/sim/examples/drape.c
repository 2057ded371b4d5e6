// Lifts each selected prop by the height under it in a picture, which has a byte for each square unit.
#include "shared/sim/edit/action.h"

static void drape_props(const ng_step_context *context, const ng_action *action, ng_prop *props, size_t count)
{
    const size_t width = (size_t)action->arguments.values[0];
    const ng_text heights = ng_action_text(action, 1);
    for (size_t i = 0; i < count && heights.length > 0; i++) {
        const ng_point at = props[i].pose.position;
        const size_t x = (uint32_t)(at.x / NG_STEPS_PER_UNIT) % width;
        const size_t y = (uint32_t)(at.y / NG_STEPS_PER_UNIT);
        const uint8_t height = (uint8_t)heights.start[(y * width + x) % heights.length];
        props[i].pose.position = ng_point_add(at, (ng_point){0, 0, height * NG_STEPS_PER_UNIT});
    }
    ng_step_edit(context, NG_EDIT_NEW, (ng_props){props, .count = count});
}

const ng_action_ops ng_drape_action = {
    .name = "drape",
    .target = NG_TARGET_SELECTION,
    .parameters = {{"WIDTH", .least = 1, .most = 4096},
                   {"HEIGHTS", .most = NG_LARGEST_ARGUMENT, .is_large = true}},
    .edit = drape_props,
};
