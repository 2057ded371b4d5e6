// Where a ping goes on the screen.
#pragma once

#include "client/view/camera.h"

typedef struct ng_ping_spot {
    ng_screen_point point;
    bool is_at_edge;         // since it is out of view; then `point` is on the border...
    ng_screen_point outward; // ...and this, of unit length, is the way to turn
} ng_ping_spot;

ng_ping_spot ng_ping_spot_find(const ng_camera *camera, ng_dvec position, ng_rect border);
