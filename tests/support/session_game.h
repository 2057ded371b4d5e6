// A small game for the tests of <netgizmo/session.h>: in metres with Y up, on a floor, with crates and lamps.
#pragma once

#include <netgizmo/session.h>

enum {
    LAMP_RADIUS,
    LAMP_ANGLE,
    LAMP_LABEL,
    LAMP_GAIN,
    LAMP_X,
    LAMP_Y,
    LAMP_Z,
    LAMP_FIELDS
};

/// An arrow, a disc round Z, a stalk, a pad in X and Y, and a dot, each apart from the others.
#define LAMP_WIDGETS 5

extern const ng_object_field lamp_fields[LAMP_FIELDS];
extern const ng_object_widget lamp_widgets[LAMP_WIDGETS];

/// A lamp, and then a crate of one metre.
extern const ng_object_kind session_kinds[2];

/// Its scenery lasts as long as the program.
ng_session_game session_game(void);

/// From 8 m along Z, so that a widget in the plane z = 0 has a size of a metre.
ng_session_input session_input(void);

static inline ng_transform standing_at(double x, double y, double z)
{
    return (ng_transform){.position = ng_dv(x, y, z)};
}
