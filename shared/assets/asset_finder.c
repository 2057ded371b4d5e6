#include "shared/assets/asset_finder.h"

#include "shared/assets/picture_finder.h"
#include "shared/assets/readers/any_model.h"
#include "shared/assets/readers/gltf.h"
#include "shared/map/model_prop.h"
#include "shared/os/file.h"

struct ng_asset_finder {
    ng_picture_finder pictures;
    ng_mount *props;     // may be NULL
    ng_table prop_files; // the path of each glTF in it, by the name of its kind
    ng_warnings *warnings;
    ng_table warned; // the hash of each warning so far
};

/// A model whose skins are being looked for.
typedef struct skin_search {
    ng_asset_finder *finder;
    const char *model;
} skin_search;

static void note_prop_file(void *context, ng_mount *mount, const char *path)
{
    (void)mount;
    ng_asset_finder *finder = context;
    if (ng_is_gltf_path(path))
        *(const char **)ng_table_put(&finder->prop_files,
                                     ng_text_hash(ng_text_of(ng_name_from(ng_file_stem(path)).text))) = path;
}

ng_asset_finder *ng_asset_finder_create(const ng_level *level, const ng_level_files *files,
                                        ng_warnings *warnings)
{
    ng_asset_finder *finder = ng_alloc(1, sizeof(*finder));
    ng_error unused; // the level would not have loaded
    *finder = (ng_asset_finder){{ng_game_files_open(level, files, warnings), .game = level->keys.game},
                                files->props != NULL ? ng_mount_open(files->props, &unused) : NULL,
                                NG_TABLE_OF(const char *),
                                warnings,
                                NG_TABLE_OF(char)};
    if (finder->props != NULL)
        ng_mount_visit(finder->props, ng_text_of(""), 0, note_prop_file, finder);
    return finder;
}

void ng_asset_finder_destroy(ng_asset_finder *finder)
{
    ng_picture_finder_free(&finder->pictures);
    ng_mount_close(finder->props);
    ng_table_free(&finder->prop_files);
    ng_table_free(&finder->warned);
    free(finder);
}

/// Once, however often players ask for the file.
static void warn(ng_asset_finder *finder, const char *text)
{
    const size_t before = finder->warned.count;
    ng_table_put(&finder->warned, ng_text_hash(ng_text_of(text)));
    if (finder->warned.count > before)
        NG_PUSH(*finder->warnings, ng_text_copy(ng_text_of(text)));
}

static bool is_somewhere(ng_picture_place place)
{
    return place.in_wad != NULL || place.file.path != NULL;
}

/// It has no pixels on failure.
static ng_image load_picture(ng_asset_finder *finder, ng_picture_place place)
{
    ng_image image = {0};
    ng_error error;
    if (is_somewhere(place) && !ng_picture_load(&finder->pictures, place, &image, &error))
        warn(finder, error.message);
    return image;
}

/// By the name, by that beside the model, or else as the model is named.
static ng_image find_skin(void *context, ng_text name)
{
    const skin_search *search = context;
    ng_picture_finder *pictures = &search->finder->pictures;
    char *own = ng_text_copy(name);
    for (char *slash = strchr(own, '\\'); slash != NULL; slash = strchr(slash, '\\'))
        *slash = '/';
    char *paths[] = {own, ng_file_beside(search->model, ng_text_of(ng_file_name(own))),
                     ng_file_beside(search->model, ng_file_stem(search->model))};
    ng_picture_place place = {0};
    for (size_t i = 0; i < NG_COUNT(paths); i++) {
        place = is_somewhere(place) ? place : ng_find_picture(pictures, ng_text_of(paths[i]));
        free(paths[i]);
    }
    return load_picture(search->finder, place);
}

/// No other file is even opened.
static ng_mounted_file find_model(ng_asset_finder *finder, const char *path)
{
    static const char *const endings[] = {".mdl", ".md2", ".md3", ".bsp", ".spr", ".gltf", ".glb"};
    for (size_t i = 0; i < NG_COUNT(endings); i++)
        if (ng_file_has_ending(path, endings[i]))
            return ng_game_files_find(&finder->pictures.files, ng_text_of(path));
    return (ng_mounted_file){0};
}

static bool read_model(ng_asset_finder *finder, ng_mounted_file file, const ng_asset_name *name,
                       ng_asset *asset, ng_error *error)
{
    if (ng_is_gltf_path(file.path)) {
        ng_skeleton *skeleton = NULL; // the level has it, and the model needs only its weights
        const bool is_read =
            ng_read_gltf(file, true, asset, name->type == NG_ASSET_PROP ? &skeleton : NULL, error);
        ng_skeleton_destroy(skeleton);
        return is_read;
    }
    ng_buffer bytes = {0};
    const bool needs_palette =
        !ng_file_has_ending(file.path, ".md2") && !ng_file_has_ending(file.path, ".md3");
    const bool is_read = ng_mounted_file_read(file, &bytes, error) &&
                         ng_read_model(&(ng_model_source){ng_buffer_text(&bytes), name->skin, name->frame,
                                                          needs_palette ? ng_find_palette(&finder->pictures)
                                                                        : &finder->pictures.palette,
                                                          find_skin, &(skin_search){finder, file.path}},
                                       asset, error);
    free(bytes.items);
    return is_read;
}

static ng_mounted_file find_prop(const ng_asset_finder *finder, const char *kind)
{
    const char *const *path = ng_table_find(&finder->prop_files, ng_text_hash(ng_text_of(kind)));
    return (ng_mounted_file){finder->props, path != NULL ? *path : NULL};
}

static bool load_model(ng_asset_finder *finder, const ng_asset_name *name, ng_asset *asset)
{
    const bool is_prop = name->type == NG_ASSET_PROP;
    const ng_mounted_file file = is_prop ? find_prop(finder, name->text) : find_model(finder, name->text);
    ng_error error;
    if (file.path == NULL)
        return false;
    if (read_model(finder, file, name, asset, &error)) {
        if (is_prop)
            ng_model_prop_centre(asset);
        return true;
    }
    ng_mounted_file_blame(file, &error);
    warn(finder, error.message);
    return false;
}

bool ng_asset_finder_has(ng_asset_finder *finder, const ng_asset_name *name)
{
    return name->type == NG_ASSET_TEXTURE
               ? is_somewhere(ng_find_texture(&finder->pictures, ng_text_of(name->text)))
               : find_model(finder, name->text).path != NULL;
}

static bool load(ng_asset_finder *finder, const ng_asset_name *name, ng_asset *asset)
{
    if (name->type == NG_ASSET_TEXTURE_LIST) {
        ng_list_textures(&finder->pictures, &asset->text);
        return true;
    }
    if (name->type != NG_ASSET_TEXTURE)
        return load_model(finder, name, asset);
    const ng_image image = load_picture(finder, ng_find_texture(&finder->pictures, ng_text_of(name->text)));
    return image.pixels != NULL && ng_asset_add_image(asset, image) > 0;
}

bool ng_asset_finder_load(ng_asset_finder *finder, const ng_asset_name *name, ng_asset *asset)
{
    *asset = (ng_asset){0};
    const bool is_loaded = load(finder, name, asset);
    if (finder->pictures.has_sought_palette && !finder->pictures.has_palette &&
        finder->pictures.game != NG_GAME_HALF_LIFE)
        warn(finder, "no game folder has gfx/palette.lmp or pics/colormap.pcx, so textures and skins are "
                     "grey; give one with --game");
    return is_loaded;
}
