#include "client/view/ping_spot.h"

ng_ping_spot ng_ping_spot_find(const ng_camera *camera, ng_dvec position, ng_rect border)
{
    if (ng_camera_depth(camera, position) >= 1) {
        const ng_screen_point point = ng_camera_project(camera, position);
        if (ng_rect_contains((ng_rect){0, 0, camera->width, camera->height}, point))
            return (ng_ping_spot){.point = point};
    }
    const ng_dvec local = ng_to_local(&camera->basis, ng_sub(position, camera->eye));
    const double across = sqrt(local.y * local.y + local.z * local.z);
    const ng_screen_point way =
        across > 0 ? (ng_screen_point){-local.y / across, -local.z / across} : (ng_screen_point){0, 1};
    const double reach =
        1 / ng_max(2 * fabs(way.x) / ng_max(border.width, 1), 2 * fabs(way.y) / ng_max(border.height, 1));
    const ng_screen_point middle = {border.left + border.width / 2, border.top + border.height / 2};
    return (ng_ping_spot){ng_screen_offset(middle, way.x * reach, way.y * reach), true, way};
}
