#include "tests/support/session_game.h"

const ng_object_field lamp_fields[LAMP_FIELDS] = {
    {"radius", 2, 0.5, 6}, {"angle"}, {"label", .room = 4000}, {"gain", 3}, {"x", -3}, {"y"}, {"z"}};

const ng_object_widget lamp_widgets[LAMP_WIDGETS] = {
    {{&ng_arrow, NG_AXIS_X}, {"radius"}},
    {{&ng_disc, NG_AXIS_Z}, {"angle"}, {{0, 4, 0}}},
    {{&ng_stalk, NG_AXIS_X}, {"gain"}, {{3, 2, 0}}},
    {{&ng_pad, NG_AXIS_Z}, {"x", "y"}, {{0, 3, 0}}},
    {{&ng_dot_handle, NG_AXIS_VIEW}, {"x", "y", "z"}},
};

const ng_object_kind session_kinds[2] = {
    {"lamp",
     {{{-0.25, -0.25, -0.25}}, {{0.25, 0.25, 0.25}}},
     .fields = lamp_fields,
     LAMP_FIELDS,
     lamp_widgets,
     LAMP_WIDGETS},
    {"crate", {{{-0.5, -0.5, -0.5}}, {{0.5, 0.5, 0.5}}}},
};

ng_session_game session_game(void)
{
    static ng_hull *slab;
    static ng_scenery *floor;
    if (floor == NULL) {
        ng_hull_create_box((ng_bounds){{{-20, -1, -20}}, {{20, 0, 20}}}, &slab);
        ng_scenery_create(&(ng_body){slab}, 1, &floor);
    }
    return (ng_session_game){"test 1",       session_kinds, 2,
                             NG_UNIT_METRES, {{0, 1, 0}},   ng_scenery_collision(floor)};
}

ng_session_input session_input(void)
{
    return (ng_session_input){{{{0, 3, 8}}, {{0, 0, -1}}}, {{0, 0, -1}}};
}
