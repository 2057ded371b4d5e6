#include "shared/map/export/export_claim.h"

#include <sys/xattr.h>

#define ATTRIBUTE "user.netgizmo.placed"

void ng_export_claim_write(const ng_world *world, const char *path)
{
    const ng_prop *placed = NULL;
    size_t count = 0;
    for (size_t i = 0; i < world->props.count; i++)
        if (ng_world_prop_at(world, i)->id.creator != 0 &&
            !ng_prop_is_of_brushes(ng_world_prop_at(world, i))) {
            placed = ng_world_prop_at(world, i);
            count++;
        }
    if (count != 1)
        return;
    ng_buffer text = {0};
    ng_buffer_print(&text, "%u %u %u ", placed->id.creator, placed->id.serial, ng_id_digest(placed->id));
    ng_buffer_add_numbers(&text, ng_point_vector(placed->pose.position).axis, 3, 6);
    setxattr(path, ATTRIBUTE, text.items, text.count, 0);
    free(text.items);
}

ng_export_claim ng_export_claim_read(const char *path)
{
    char text[128];
    double n[6];
    const ssize_t length = getxattr(path, ATTRIBUTE, text, sizeof(text));
    if (length <= 0 || !ng_text_to_numbers((ng_text){text, (size_t)length}, n, NG_COUNT(n)))
        return (ng_export_claim){0};
    return (ng_export_claim){ng_identity_from(n), ng_point_from(ng_dv(n[3], n[4], n[5]))};
}
