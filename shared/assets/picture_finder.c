#include "shared/assets/picture_finder.h"

#include "shared/assets/readers/shaders.h"
#include "shared/os/file.h"

#include <strings.h>

#define FOLDER "textures/"
#define DEEPEST_TEXTURE 8
#define MOST_SCRIPT_BYTES ((size_t)64 << 20)

/// In the order that they are tried. A WAL comes first, since a map's alignment goes by its size.
static const char *const endings[] = {".wal", ".tga", ".png", ".jpg", ".jpeg", ".pcx"};

void ng_picture_finder_free(ng_picture_finder *finder)
{
    ng_game_files_close(&finder->files);
    ng_table_free(&finder->shaders);
    NG_EACH (char *, script, finder->scripts)
        free(*script);
    free(finder->scripts.items);
}

const ng_palette_colours *ng_find_palette(ng_picture_finder *finder)
{
    if (finder->has_sought_palette)
        return &finder->palette;
    finder->has_sought_palette = true;
    finder->palette = ng_grey_palette();
    const char *paths[] = {"gfx/palette.lmp", "pics/colormap.pcx", "palette.lmp"};
    for (size_t i = 0; i < NG_COUNT(paths) && !finder->has_palette; i++) {
        const bool swaps = finder->game >= NG_GAME_QUAKE_2 && i < 2;
        const ng_mounted_file file = ng_game_files_find(&finder->files, ng_text_of(paths[swaps ? 1 - i : i]));
        ng_buffer bytes = {0};
        ng_error unused;
        finder->has_palette = file.path != NULL && ng_mounted_file_read(file, &bytes, &unused) &&
                              ng_palette_colours_read(ng_buffer_text(&bytes), &finder->palette);
        free(bytes.items);
    }
    return &finder->palette;
}

typedef struct script_reader {
    ng_picture_finder *finder;
    size_t size;
} script_reader;

static void read_script(void *context, ng_mount *mount, const char *path)
{
    script_reader *r = context;
    ng_buffer bytes = {0};
    ng_error unused;
    if (ng_file_has_ending(path, ".shader") && r->size < MOST_SCRIPT_BYTES &&
        ng_mounted_file_read((ng_mounted_file){mount, path}, &bytes, &unused))
        ng_read_shaders(ng_buffer_text(&bytes), &r->finder->shaders);
    r->size += bytes.count;
    NG_PUSH(r->finder->scripts, bytes.items);
}

static const ng_table *shaders_of(ng_picture_finder *finder)
{
    script_reader r = {finder, 0};
    finder->shaders = finder->has_read_shaders ? finder->shaders : NG_TABLE_OF(ng_shader_look);
    for (size_t i = 0; i < finder->files.mounts.count && !finder->has_read_shaders; i++)
        ng_mount_visit(finder->files.mounts.items[i].mount, ng_text_of("scripts"), 0, read_script, &r);
    finder->has_read_shaders = true;
    return &finder->shaders;
}

/// Without the ending of a picture, if it has one.
static ng_text stem_of(ng_text path)
{
    for (size_t i = 0; i < NG_COUNT(endings); i++) {
        const size_t length = path.length - strlen(endings[i]);
        if (path.length > strlen(endings[i]) && ng_text_is(ng_text_skip(path, length), endings[i]))
            return (ng_text){path.start, length};
    }
    return path;
}

static ng_mounted_file find_in_mount(const ng_game_mount *mount, ng_text path)
{
    const ng_text stem = stem_of(path);
    ng_mounted_file file = stem.length < path.length ? ng_game_mount_find(mount, path) : (ng_mounted_file){0};
    ng_buffer tried = {0};
    for (size_t i = 0; i < NG_COUNT(endings) && file.path == NULL; i++) {
        tried.count = 0;
        ng_buffer_print(&tried, "%.*s%s", (int)stem.length, stem.start, endings[i]);
        file = ng_game_mount_find(mount, ng_buffer_text(&tried));
    }
    free(tried.items);
    return file;
}

static ng_mounted_file find_file(const ng_picture_finder *finder, ng_text path)
{
    ng_mounted_file file = {0};
    for (size_t i = finder->files.mounts.count; i-- > 0 && file.path == NULL && path.length > 0;)
        file = find_in_mount(&finder->files.mounts.items[i], path);
    return file;
}

/// In Quake 3 and later, a picture's alpha may mean anything, and only its shader says that it is for holes.
static bool needs_shader_for_holes(const ng_picture_finder *finder, ng_mounted_file file)
{
    return finder->game >= NG_GAME_QUAKE_3 && file.path != NULL && !ng_file_has_ending(file.path, ".png");
}

static ng_picture_place find_by_shader(ng_picture_finder *finder, ng_text name)
{
    const ng_shader_look *shader = ng_table_find(shaders_of(finder), ng_text_hash(name));
    ng_picture_place place = {.ignores_alpha = shader != NULL && !shader->has_holes};
    for (size_t i = 0; shader != NULL && i < NG_MOST_SHADER_PICTURES && place.file.path == NULL; i++)
        place.file = find_file(finder, shader->pictures[i]);
    return place;
}

ng_picture_place ng_find_picture(ng_picture_finder *finder, ng_text path)
{
    const ng_picture_place place = find_by_shader(finder, stem_of(path));
    const ng_mounted_file file = place.file.path == NULL ? find_file(finder, path) : place.file;
    return place.file.path != NULL
               ? place
               : (ng_picture_place){file, .ignores_alpha = needs_shader_for_holes(finder, file)};
}

/// Some systems cannot have Quake's first characters in a file's name. `variant` counts the ways round that.
static bool write_file_name(ng_buffer *out, ng_text name, size_t variant)
{
    static const char *const stand_ins[][2] = {
        {"", ""}, {"*", "#"}, {"*", "star_"}, {"+", "plus_"}, {"-", "minu_"}};
    const char *const *pair = stand_ins[variant / 2 % NG_COUNT(stand_ins)];
    const ng_text rest = ng_text_skip(name, ng_text_starts_with(name, pair[0]) ? strlen(pair[0]) : 0);
    out->count = 0;
    ng_buffer_print(out, FOLDER "%s%.*s%s", rest.length < name.length ? pair[1] : "", (int)rest.length,
                    rest.start, variant % 2 == 1 ? "_fbr" : "");
    return variant < 2 * NG_COUNT(stand_ins);
}

static ng_mounted_file find_texture_file(const ng_game_mount *mount, ng_text name)
{
    ng_mounted_file file = {0};
    ng_buffer path = {0};
    for (size_t variant = 0; file.path == NULL && write_file_name(&path, name, variant); variant++)
        file = find_in_mount(mount,
                             ng_text_skip(ng_buffer_text(&path), mount->is_textures ? strlen(FOLDER) : 0));
    free(path.items);
    const bool is_texture =
        file.path != NULL && (mount->is_textures || ng_text_starts_with(ng_text_of(file.path), FOLDER));
    return is_texture ? file : (ng_mounted_file){0};
}

ng_picture_place ng_find_texture(ng_picture_finder *finder, ng_text name)
{
    ng_picture_place place = {.in_wad = ng_table_find(&finder->files.wad_textures, ng_text_hash(name))};
    if (name.length == 0)
        return place;
    name = ng_text_skip(name, ng_text_starts_with(name, FOLDER) ? strlen(FOLDER) : 0);
    ng_buffer path = {0};
    write_file_name(&path, name, 0);
    place = place.in_wad != NULL ? place : find_by_shader(finder, ng_buffer_text(&path));
    free(path.items);
    const size_t first = place.in_wad != NULL ? place.in_wad->mounts_below : 0;
    for (size_t i = finder->files.mounts.count; i-- > first && place.file.path == NULL;) {
        place.file = find_texture_file(&finder->files.mounts.items[i], name);
        place.ignores_alpha = needs_shader_for_holes(finder, place.file);
    }
    return place;
}

static bool decode(ng_picture_finder *finder, ng_picture_place place, ng_text bytes, ng_image *image,
                   ng_error *error)
{
    if (place.in_wad != NULL)
        return ng_read_miptex(bytes, place.in_wad->has_palette ? NULL : ng_find_palette(finder),
                              place.in_wad->name[0] == '{', image, error);
    if (ng_file_has_ending(place.file.path, ".wal"))
        return ng_read_wal(bytes, ng_find_palette(finder), image, error);
    return (ng_file_has_ending(place.file.path, ".pcx") ? ng_read_pcx : ng_read_picture)(bytes, image, error);
}

/// The place has a file or a WAD's texture, and not both.
static bool load(ng_picture_finder *finder, ng_picture_place place, ng_image *image, ng_error *error)
{
    const ng_wad_texture *texture = place.in_wad;
    ng_buffer bytes = {0};
    *image = (ng_image){0};
    const bool is_read = (texture != NULL ? ng_mounted_file_read_range(texture->wad, texture->offset,
                                                                       texture->size, &bytes, error)
                                          : ng_mounted_file_read(place.file, &bytes, error)) &&
                         decode(finder, place, ng_buffer_text(&bytes), image, error);
    free(bytes.items);
    image->alpha_mode = place.ignores_alpha ? NG_ALPHA_OPAQUE : image->alpha_mode;
    if (!is_read && texture != NULL) {
        const ng_error cause = *error;
        ng_fail(error, "the texture '%s': %.400s", ng_text_excerpt(ng_text_of(texture->name)).text,
                cause.message);
    }
    return is_read || ng_mounted_file_blame(texture != NULL ? texture->wad : place.file, error);
}

/// The map was aligned to the WAD's texture, and a picture that replaces one is often larger.
static void take_size_of(const ng_wad_texture *texture, ng_image *image)
{
    ng_buffer bytes = {0};
    ng_error unused;
    ng_mounted_file_read_range(texture->wad, (uint64_t)texture->offset + NG_MIPTEX_NAME, 8, &bytes, &unused);
    ng_byte_reader r = ng_byte_reader_at(ng_buffer_text(&bytes), 0);
    const uint32_t width = ng_read_u32(&r);
    const uint32_t height = ng_read_u32(&r);
    if (width > 0 && height > 0 && width <= NG_LONGEST_FILE_SIDE && height <= NG_LONGEST_FILE_SIDE) {
        image->full_width = width;
        image->full_height = height;
    }
    free(bytes.items);
}

bool ng_picture_load(ng_picture_finder *finder, ng_picture_place place, ng_image *image, ng_error *error)
{
    const ng_wad_texture *replaced = place.file.path != NULL ? place.in_wad : NULL;
    place.in_wad = replaced != NULL ? NULL : place.in_wad;
    const bool is_read = load(finder, place, image, error);
    if (is_read && replaced != NULL)
        take_size_of(replaced, image);
    return is_read;
}

typedef struct lister {
    NG_ARRAY(char *) names;
    size_t skipped; // of each path
} lister;

static void list_file(void *context, ng_mount *mount, const char *path)
{
    (void)mount;
    lister *l = context;
    const ng_text stem = stem_of(ng_text_of(path));
    if (stem.length < strlen(path) && stem.length > l->skipped)
        NG_PUSH(l->names, ng_text_copy(ng_text_skip(stem, l->skipped)));
}

static int compare_names(const void *a, const void *b)
{
    return strcasecmp(*(char *const *)a, *(char *const *)b);
}

void ng_list_textures(ng_picture_finder *finder, ng_buffer *text)
{
    lister l = {0};
    for (size_t i = 0; i < finder->files.wad_textures.count; i++)
        NG_PUSH(l.names, ng_text_copy(ng_text_of(
                             ((const ng_wad_texture *)ng_table_at(&finder->files.wad_textures, i))->name)));
    for (size_t i = 0; i < shaders_of(finder)->count; i++) {
        const ng_text name = ((const ng_shader_look *)ng_table_at(&finder->shaders, i))->name;
        if (ng_text_starts_with(name, FOLDER) && find_by_shader(finder, name).file.path != NULL)
            NG_PUSH(l.names, ng_text_copy(ng_text_skip(name, strlen(FOLDER))));
    }
    NG_EACH (const ng_game_mount, mount, finder->files.mounts) {
        l.skipped = mount->is_textures ? 0 : strlen(FOLDER);
        ng_mount_visit(mount->mount, (ng_text){FOLDER, l.skipped}, DEEPEST_TEXTURE, list_file, &l);
    }
    NG_SORT(l.names, compare_names);
    for (size_t i = 0; i < l.names.count; i++) {
        const ng_text name = ng_text_of(l.names.items[i]);
        if ((i + 1 == l.names.count || compare_names(&l.names.items[i], &l.names.items[i + 1]) != 0) &&
            ng_text_is_printable(name) && text->count + name.length < NG_LONGEST_ASSET_TEXT)
            ng_buffer_print(text, "%s\n", name.start);
        free(l.names.items[i]);
    }
    free(l.names.items);
}
