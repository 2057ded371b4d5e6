#include "shared/map/export/export_claim.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/xattr.h>

#define PROP_ATTRIBUTE "user.netgizmo.placed"
#define BRUSH_ATTRIBUTE "user.netgizmo.brushes"

static void write_prop(const ng_world *world, const char *path)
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
    setxattr(path, PROP_ATTRIBUTE, text.items, text.count, 0);
    free(text.items);
}

static void write_brushes(const ng_world *world, const char *path)
{
    uint64_t digest = 0;
    for (size_t i = 0; i < world->props.count; i++)
        digest += ng_made_brush_digest(world->level, ng_world_prop_at(world, i));
    ng_buffer text = {0};
    ng_buffer_print(&text, "%" PRIx64, digest);
    if (digest != 0)
        setxattr(path, BRUSH_ATTRIBUTE, text.items, text.count, 0);
    free(text.items);
}

void ng_export_claim_write(const ng_world *world, const char *path)
{
    write_prop(world, path);
    write_brushes(world, path);
}

static uint64_t read_brushes(const char *path)
{
    char text[32] = "";
    return getxattr(path, BRUSH_ATTRIBUTE, text, sizeof(text) - 1) > 0 ? strtoull(text, NULL, 16) : 0;
}

ng_export_claim ng_export_claim_read(const char *path)
{
    char text[128];
    double n[6];
    const ssize_t length = getxattr(path, PROP_ATTRIBUTE, text, sizeof(text));
    if (length <= 0 || !ng_text_to_numbers((ng_text){text, (size_t)length}, n, NG_COUNT(n)))
        return (ng_export_claim){.brushes = read_brushes(path)};
    return (ng_export_claim){ng_identity_from(n), ng_point_from(ng_dv(n[3], n[4], n[5])), read_brushes(path)};
}
