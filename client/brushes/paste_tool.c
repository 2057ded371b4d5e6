#include "client/brushes/paste_tool.h"

#include "client/brushes/draw_tool.h"
#include "shared/map/paste/paste_reader.h"

#include <stdio.h>

/// How far ahead its near side is when the cursor is on nothing, in units.
#define MID_AIR_DISTANCE 256

static ng_dvec on_grid(ng_dvec shift, int32_t snap)
{
    const double step = snap > 0 ? (double)snap / NG_STEPS_PER_UNIT : 1;
    return ng_scale(ng_whole_units(ng_scale(shift, 1 / step)), step);
}

ng_dvec ng_paste_shift(const ng_world *world, ng_paste_aim aim, ng_bounds bounds)
{
    const ng_dvec middle = ng_bounds_centre(bounds);
    const double distance = MID_AIR_DISTANCE + ng_length(ng_bounds_half(bounds));
    ng_surface_point at;
    if (aim.is_flat || !ng_surface_along(world, aim.ray, 0, &at)) {
        ng_dvec shift = on_grid(ng_sub(ng_ray_at(aim.ray, distance), middle), aim.snap);
        if (aim.is_flat)
            shift.axis[ng_major_axis(aim.ray.direction)] = 0;
        return shift;
    }
    const int axis = ng_major_axis(at.normal);
    const ng_dvec near_side = at.normal.axis[axis] > 0 ? bounds.low : bounds.high;
    ng_dvec shift = on_grid(ng_sub(at.point, middle), aim.snap);
    shift.axis[axis] = ng_surface_point_snapped(at, aim.snap).axis[axis] - near_side.axis[axis];
    if (fabs(shift.axis[axis] - ng_nearest_whole(shift.axis[axis])) >
        0.5 / NG_STEPS_PER_UNIT) // keeps whole numbers
        shift.axis[axis] = at.normal.axis[axis] > 0 ? ceil(shift.axis[axis]) : floor(shift.axis[axis]);
    return shift;
}

static void describe(const ng_paste *paste, ng_sentence *message)
{
    ng_buffer text = {0};
    ng_buffer_print(&text, "Pasted %zu object%s", paste->count, ng_plural(paste->count));
    if (paste->losses.count > 0)
        ng_buffer_print(&text, ", with a loss at %s", paste->losses.items[0]);
    if (paste->losses.count > 1)
        ng_buffer_print(&text, "; and at %zu more line%s", paste->losses.count - 1,
                        ng_plural(paste->losses.count - 1));
    ng_text_printable(ng_buffer_text(&text), message->text, sizeof(message->text));
    free(text.items);
}

bool ng_paste_submit(ng_client_session *session, const char *name, ng_text text, const ng_paste_aim *aim,
                     ng_sentence *message)
{
    const ng_world *world = ng_client_session_filtered(session);
    ng_paste paste = {0};
    ng_error cause = {"the server is not answering"};
    const bool is_read =
        !ng_client_session_is_paused(session) && ng_paste_read(&paste, world->level, name, text, &cause);
    if (is_read) {
        const ng_dvec shift = aim != NULL ? ng_paste_shift(world, *aim, paste.bounds) : ng_dv(0, 0, 0);
        ng_client_session_submit(session, ng_paste_make_action(&paste, shift));
        describe(&paste, message);
    } else {
        ng_error error;
        ng_fail(&error, "Not pasted: %.900s", cause.message);
        ng_text_printable(ng_text_of(error.message), message->text, sizeof(message->text));
    }
    const bool is_whole = is_read && paste.losses.count == 0;
    ng_paste_free(&paste);
    return is_whole;
}
