#include "shared/map/load.h"

#include "shared/map/catalogue.h"
#include "shared/map/fgd.h"
#include "shared/map/prop_folder.h"
#include "shared/map/workshop.h"
#include "shared/os/file.h"

/// Takes the source.
static ng_level *build(ng_level_files files, ng_buffer source, ng_map_info *info, ng_error *error)
{
    ng_map_info own_info;
    ng_map_info *used = info != NULL ? info : &own_info;
    *used = (ng_map_info){0};
    ng_level *level = ng_level_create();
    level->source = source;
    level->title = ng_name_from(ng_text_of(ng_file_name(files.map)));
    ng_level_add_builtin_kinds(level);
    if ((files.props != NULL && !ng_level_add_prop_folder(level, files.props, &used->warnings, error)) ||
        (files.fgd != NULL && !ng_level_add_fgd(level, files.fgd, &used->warnings, error)) ||
        !ng_level_compile(level, files.map, used, error)) {
        ng_level_destroy(level);
        level = NULL;
    }
    if (info == NULL) {
        ng_warnings_print(&own_info.warnings);
        ng_warnings_free(&own_info.warnings);
    }
    return level;
}

ng_level *ng_level_parse(const char *path, ng_text bytes, ng_map_info *info, ng_error *error)
{
    ng_buffer source = {0};
    ng_buffer_add(&source, bytes);
    return build((ng_level_files){.map = path}, source, info, error);
}

ng_level *ng_level_load(ng_level_files files, ng_map_info *info, ng_error *error)
{
    if (files.map == NULL) {
        files.map = "workshop";
        ng_level *level = build(files, ng_workshop_source(), info, error);
        if (level != NULL)
            ng_workshop_furnish(level);
        return level;
    }
    ng_buffer source = {0};
    if (ng_file_read(files.map, &source, error))
        return build(files, source, info, error);
    free(source.items);
    return NULL;
}
