#include "shared/map/model_prop.h"

#include "shared/assets/readers/gltf.h"
#include "shared/map/mesh_hulls.h"

#include <string.h>

#define COLOUR 0xB89A78 // until the model has come

ng_point ng_model_prop_centre(ng_asset *model)
{
    const ng_point origin = ng_point_from(ng_scale(ng_bounds_centre(ng_asset_bounds(model)), -1));
    NG_EACH (ng_vertex, vertex, model->vertices)
        for (int axis = 0; axis < 3; axis++)
            vertex->position[axis] += (float)ng_point_vector(origin).axis[axis];
    return origin;
}

/// Games keep their models under "models", so the path is from the last folder of that name, or as if the
/// file were in one.
static char *path_in_game(const char *folder, const char *name)
{
    char *whole = realpath(folder, NULL);
    ng_buffer path = {0};
    ng_buffer_print(&path, "/models/%s", name);
    ng_buffer_print(&path, "%s/%s", whole != NULL ? whole : "", name);
    const size_t fallback = strlen("/models/") + strlen(name);
    const char *start = NULL;
    for (const char *at = path.items + fallback; (at = strstr(at, "/models/")) != NULL; at++)
        start = at;
    char *found =
        ng_text_copy(start != NULL ? ng_text_of(start + 1) : (ng_text){path.items + 1, fallback - 1});
    for (char *c = found; *c != '\0'; c++) // it goes between the quotes of a map
        *c = (char)((uint8_t)*c < ' ' || *c == '"' || *c == '\\' ? '_' : *c);
    free(path.items);
    free(whole);
    return found;
}

static bool fit_kind(ng_kind *kind, ng_asset *model, ng_error *error)
{
    const ng_bounds bounds = ng_asset_bounds(model);
    if (!ng_inside_world(bounds.low) || !ng_inside_world(bounds.high))
        return ng_fail(error, "it reaches past %d metres from its origin",
                       NG_WORLD_LIMIT / NG_UNITS_PER_METRE);
    kind->file_origin = ng_model_prop_centre(model);
    if (kind->skeleton == NULL) {
        ng_kind_add_mesh_hulls(kind, model, COLOUR);
        return true;
    }
    kind->skeleton->bones.items[NG_ROOT_BONE].translation = ng_point_vector(kind->file_origin);
    if (!ng_skeleton_finish(kind->skeleton, error))
        return false;
    ng_kind_add_bone_hulls(kind, model, COLOUR);
    return true;
}

static bool shape_kind(ng_kind *kind, ng_mounted_file file, ng_error *error)
{
    ng_asset model;
    const bool is_shaped =
        ng_read_gltf(file, false, &model, &kind->skeleton, error) && fit_kind(kind, &model, error);
    ng_asset_free(&model);
    return is_shaped;
}

bool ng_kind_load_model(ng_kind *kind, const char *folder, const char *name, ng_error *error)
{
    ng_mount *mount = ng_mount_open(folder, error);
    if (mount == NULL)
        return false;
    const ng_mounted_file file = ng_mount_find(mount, ng_text_of(name));
    const bool is_loaded = file.path != NULL
                               ? shape_kind(kind, file, error)
                               : ng_fail(error, "it is a link or a folder, and not a plain file");
    ng_mount_close(mount);
    if (is_loaded)
        kind->model = path_in_game(folder, name);
    return is_loaded;
}
