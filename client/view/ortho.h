// Top, front and side views. Each is orthographic, and cuts away all that is nearer than a plane.
//
// The simulation needs nothing new for them. A command's ray runs straight into the screen, and its eye moves
// with the cursor: on the cut for the ghost, or as far from the selection as gives the handles their size.
// Only the client knows the cut, so it picks and fills boxes itself, as it does round hidden props.
#pragma once

#include "client/view/camera.h"
#include "shared/sim/edit/marquee.h"

typedef enum ng_projection {
    NG_PERSPECTIVE,
    NG_TOP,
    NG_FRONT,
    NG_SIDE,
} ng_projection;

typedef struct ng_ortho {
    ng_projection projection;
    ng_dvec centre; // of the window, on the cut
    double zoom;    // how long one unit looks
} ng_ortho;

ng_view ng_ortho_view(const ng_ortho *ortho);
ng_camera ng_ortho_camera(const ng_ortho *ortho, double width, double height);
ng_plane ng_ortho_cut(const ng_ortho *ortho);

/// By forward, left and up, in units. Forward moves the cut.
void ng_ortho_move(ng_ortho *ortho, ng_dvec offset);

/// Keeps `fixed` where it is on the screen.
void ng_ortho_zoom(ng_ortho *ortho, double factor, ng_dvec fixed);

/// Centres the selection, and puts the cut just before it, inside its room. It zooms out if it must.
void ng_ortho_frame(ng_ortho *ortho, const ng_world *world, const ng_widget *selection, double height);

/// The props that are seen between two corners on the cut. `world` is the filtered one.
void ng_ortho_box(const ng_ortho *ortho, const ng_world *world, ng_dvec from, ng_dvec to,
                  ng_found_props *found);

/// The brushes of those matters that are wholly between the corners, and not wholly cut away. It takes those
/// behind others too, so that a box round a room takes all of it.
void ng_ortho_brush_box(const ng_ortho *ortho, const ng_world *world, ng_dvec from, ng_dvec to,
                        ng_matters matters, ng_found_props *found);
