#include "shared/map/compile/prop_part.h"

#include "shared/map/parse/materials.h"

ng_prop_part ng_whole_part(const ng_level *level, const ng_prop *prop)
{
    return (ng_prop_part){*prop, .end_hull = ng_prop_kind(level, prop)->hulls.count};
}

ng_prop_part ng_frame_part(const ng_level *level, const ng_prop *prop)
{
    const size_t first_moving = (size_t)ng_prop_kind(level, prop)->control.first_hull;
    return first_moving > 0 ? (ng_prop_part){*prop, .end_hull = first_moving} : ng_whole_part(level, prop);
}

ng_prop_part ng_mover_part(const ng_level *level, const ng_prop *prop, int32_t travel)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    ng_prop_part part = {*prop, (size_t)kind->control.first_hull, kind->hulls.count, .is_mover = true};
    part.prop.travel = travel;
    return part;
}

ng_body ng_part_body(const ng_level *level, const ng_prop_part *part, size_t hull, ng_basis *basis)
{
    const ng_kind *kind = ng_prop_kind(level, &part->prop);
    const ng_pose pose = ng_kind_hull_pose(kind, part->blobs, &part->prop, hull);
    *basis = ng_rotation_basis(pose.rotation);
    return (ng_body){kind->hulls.items[hull], basis, ng_point_vector(pose.position),
                     ng_growth_vector(pose.growth)};
}

bool ng_is_origin_brush(const ng_map *map, const ng_map_brush *brush)
{
    const ng_map_face *face = ng_map_faces(map, brush);
    return face != NULL &&
           (ng_text_is(face->texture, "origin") || ng_text_contains(face->texture, "/origin") ||
            (face->contents & NG_CONTENTS_ORIGIN) != 0);
}
