#include "shared/export/export_file.h"

#include "shared/assets/asset_finder.h"
#include "shared/base/hash.h"
#include "shared/export/glb_file.h"
#include "shared/map/compile/source.h"
#include "shared/map/export/export.h"
#include "shared/map/export/export_claim.h"
#include "shared/map/export/export_match.h"
#include "shared/map/parse/parse.h"
#include "shared/map/workshop.h"
#include "shared/os/file.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/xattr.h>

#define SUFFIX "-dressed"
#define DATABASE_MARK "SQLite format 3"
#define LONGEST_ENDING 8

/// An export's own text must not change to say what it is, so its hash goes in this extended attribute. That
/// identifies an export that equals its source, or whose source has changed since, and it shows any change
/// that was made to an export in place. With no such attribute, the text alone decides.
#define CHECKSUM_ATTRIBUTE "user.netgizmo.export"

#define HASH_DIGITS 16

/// The hashes of the file's bytes, of the level's title and of its source.
typedef struct checksum {
    char text[3 * HASH_DIGITS + 1];
} checksum;

typedef enum checksum_state {
    CHECKSUM_NONE, // or that of an export of another level
    CHECKSUM_OF_SOURCE,
    CHECKSUM_OF_NAMESAKE, // a map of this name, which may be an earlier version of this one
    CHECKSUM_OUTDATED,    // the file has been changed since it was exported
} checksum_state;

/// The file that an export would replace.
typedef enum existing_file {
    OWN_EXPORT,
    OPENED_MAP,
    CHANGED_MAP,
    OTHER_MAP,
    NOT_A_MAP,
    PROP_MODEL,
    CHANGED_SCENE,
    NOT_A_SCENE,
} existing_file;

/// What is to be exported. Before there is a world, or even a level, those are NULL.
typedef struct export_input {
    const ng_level *level;
    const ng_world *world;
    const ng_map *source; // the level's map
} export_input;

static checksum checksum_of(const ng_level *level, ng_text bytes)
{
    checksum made;
    snprintf(made.text, sizeof(made.text), "%016" PRIx64 "%016" PRIx64 "%016" PRIx64,
             ng_hash_bytes(0, bytes.start, bytes.length), ng_hash_text(0, level->title.text),
             ng_hash_bytes(0, level->source.items, level->source.count));
    return made;
}

static checksum_state read_checksum(const ng_level *level, const char *path, ng_text bytes)
{
    checksum found = {""};
    if (getxattr(path, CHECKSUM_ATTRIBUTE, found.text, sizeof(found.text) - 1) <= 0)
        return CHECKSUM_NONE;
    const checksum expected = checksum_of(level, bytes);
    if (strncmp(found.text, expected.text, HASH_DIGITS) != 0)
        return CHECKSUM_OUTDATED;
    if (strncmp(found.text, expected.text, 2 * (size_t)HASH_DIGITS) != 0)
        return CHECKSUM_NONE;
    return strcmp(found.text, expected.text) == 0 ? CHECKSUM_OF_SOURCE : CHECKSUM_OF_NAMESAKE;
}

static bool is_named_as(const ng_level *level, const char *path)
{
    return ng_text_is(ng_text_of(ng_name_from(ng_text_of(ng_file_name(path))).text), level->title.text);
}

/// A client, a recording and a world file know only the name of the map's file.
static bool may_be_source(const ng_level *level, ng_export_target target)
{
    if (target.source != NULL)
        return ng_file_is_same(target.path, target.source);
    char *linked = realpath(target.path, NULL);
    const bool is_named = linked != NULL && (is_named_as(level, target.path) || is_named_as(level, linked));
    free(linked);
    return is_named;
}

/// Reads no pipe or device.
static bool read_file(const char *path, ng_buffer *bytes)
{
    ng_error unused;
    return ng_file_occupant(path, "") != NG_OCCUPANT_NONE && ng_file_read(path, bytes, &unused);
}

static bool is_source_intact(const ng_level *level, const char *source)
{
    ng_buffer bytes = {0};
    const bool is_intact = source != NULL && read_file(source, &bytes) &&
                           ng_is_same_map(ng_buffer_text(&bytes), ng_buffer_text(&level->source));
    free(bytes.items);
    return is_intact;
}

static existing_file compare_maps(export_input s, const ng_map *file, checksum_state state, bool is_at_source)
{
    const ng_map *source = s.source;
    if (state == CHECKSUM_OF_SOURCE ||
        (state == CHECKSUM_OF_NAMESAKE && ng_map_shares_most_solids(file, source, s.world)))
        return OWN_EXPORT;
    if (!ng_map_is_export_of(file, source, s.world))
        return ng_map_shares_most_solids(file, source, s.world) ? CHANGED_MAP : OTHER_MAP;
    if (state == CHECKSUM_OUTDATED)
        return CHANGED_MAP;
    if (ng_map_has_new_props(file, source))
        return OWN_EXPORT;
    // It may as well be the opened map after a change elsewhere, or the map that the opened one was exported
    // from.
    return is_at_source || ng_map_has_new_props(source, file) ? CHANGED_MAP : OWN_EXPORT;
}

static existing_file identify_map(export_input s, ng_export_target target, const ng_map *file, ng_text bytes)
{
    const ng_level *level = s.level;
    const bool is_at_source = may_be_source(level, target);
    const checksum_state state = read_checksum(level, target.path, bytes);
    if (is_at_source && target.source != NULL)
        return OPENED_MAP;
    if (!ng_is_same_map(bytes, ng_buffer_text(&level->source)))
        return compare_maps(s, file, state, is_at_source);
    // An export with no edits equals its source.
    const bool is_export = !is_at_source && (state == CHECKSUM_OF_SOURCE || state == CHECKSUM_OF_NAMESAKE ||
                                             is_source_intact(level, target.source));
    return is_export ? OWN_EXPORT : OPENED_MAP;
}

/// With no level, any map may yet turn out to be an export of it.
static existing_file identify(export_input s, ng_export_target target)
{
    ng_error unused;
    ng_buffer bytes = {0};
    ng_map file = {0};
    existing_file found = NOT_A_MAP;
    if (read_file(target.path, &bytes) && ng_map_parse(&file, "", ng_buffer_text(&bytes), &unused))
        found = s.level != NULL ? identify_map(s, target, &file, ng_buffer_text(&bytes)) : OWN_EXPORT;
    ng_map_free(&file);
    free(bytes.items);
    return found;
}

/// Whoever does not know the folder of props goes by the file's name.
static bool may_be_prop_model(const ng_level *level, ng_export_target target)
{
    const int32_t kind = ng_level_find_kind(level, ng_text_of(ng_name_from(ng_file_stem(target.path)).text));
    if (kind == NG_NO_KIND || level->kinds.items[kind].model == NULL)
        return false;
    if (target.files == NULL || target.files->props == NULL)
        return true;
    ng_buffer model = {0};
    ng_buffer_print(&model, "%s/%s", target.files->props, ng_file_name(target.path));
    const bool is_same = ng_file_is_same(target.path, model.items);
    free(model.items);
    return is_same;
}

static existing_file identify_glb(const ng_level *level, ng_export_target target)
{
    static const existing_file by_origin[] = {
        [NG_GLB_OF_LEVEL] = OWN_EXPORT, [NG_GLB_CHANGED] = CHANGED_SCENE, [NG_GLB_FOREIGN] = NOT_A_SCENE};
    if (level != NULL && may_be_prop_model(level, target))
        return PROP_MODEL;
    ng_buffer bytes = {0};
    const ng_glb_origin origin =
        read_file(target.path, &bytes) ? ng_glb_origin_of(level, ng_buffer_text(&bytes)) : NG_GLB_FOREIGN;
    free(bytes.items);
    return by_origin[origin];
}

static bool check_existing_file(export_input s, ng_export_target target, ng_error *error)
{
    static const char *const descriptions[] = {
        [OPENED_MAP] = "is the map that was opened",
        [CHANGED_MAP] = "is another version of this map, or an export that has been changed since",
        [OTHER_MAP] = "is another map",
        [NOT_A_MAP] = "exists and is not a map",
        [PROP_MODEL] = "is named as the model of a prop",
        [CHANGED_SCENE] = "is an export of another map, or one that has been changed since",
        [NOT_A_SCENE] = "exists and is not an export of this map",
    };
    const ng_occupant occupied = ng_file_occupant(target.path, DATABASE_MARK);
    if (occupied == NG_OCCUPANT_MARKED)
        return ng_fail(error,
                       "%s is the world file, a backup or another SQLite database; export to another name",
                       target.path);
    if (occupied == NG_OCCUPANT_NONE || target.may_overwrite)
        return true;
    const existing_file found =
        ng_is_glb_path(target.path) ? identify_glb(s.level, target) : identify(s, target);
    return found == OWN_EXPORT || ng_fail(error, "%s %s; export to another file, or add --overwrite",
                                          target.path, descriptions[found]);
}

/// With its dot. Empty for a name such as "yard" or "yard-1.5".
static const char *ending_of(const char *path)
{
    const char *ending = ng_file_name(path) + ng_file_stem(path).length;
    const size_t length = strlen(ending);
    bool has_letter = false;
    for (size_t i = 1; i < length; i++) {
        if (!isalnum((unsigned char)ending[i]))
            return "";
        has_letter = has_letter || isalpha((unsigned char)ending[i]);
    }
    return has_letter && length <= LONGEST_ENDING ? ending : "";
}

static const char *usual_ending(ng_game game)
{
    return game == NG_GAME_SOURCE ? ".vmf" : ".map";
}

/// The opened file's own ending will do too, such as Hammer's .vmx, unless it is that of the other format.
static bool check_ending(const ng_level *level, const ng_map *source, const char *path, ng_error *error)
{
    const ng_text ending = ng_text_of(ending_of(path));
    return ending.length == 0 || ng_text_is(ending, usual_ending(source->game)) ||
           (!ng_has_map_ending(path) && ng_text_is(ending, ending_of(level->title.text))) ||
           ng_fail(error,
                   "%s ends in %s, but this map is exported in its own format; end the name with %s, or with "
                   ".glb for a glTF scene",
                   path, ending.start, usual_ending(source->game));
}

static bool check(const ng_level *level, const ng_world *world, ng_export_target target, ng_error *error)
{
    if (ng_is_glb_path(target.path))
        return check_existing_file((export_input){.level = level}, target, error);
    ng_error unused;
    ng_map source = {0};
    ng_map_parse(&source, "", ng_buffer_text(&level->source), &unused);
    const bool may_export = check_existing_file((export_input){level, world, &source}, target, error) &&
                            check_ending(level, &source, target.path, error);
    ng_map_free(&source);
    return may_export;
}

bool ng_export_check(const ng_level *level, ng_export_target target, ng_error *error)
{
    return target.path == NULL || (level != NULL ? check(level, NULL, target, error)
                                                 : check_existing_file((export_input){0}, target, error));
}

bool ng_export_may_save(const ng_world *world, ng_export_target target, ng_error *error)
{
    return check(world->level, world, target, error);
}

static bool holds_already(const char *path, const ng_buffer *bytes)
{
    ng_buffer old = {0};
    const bool is_same =
        read_file(path, &old) && old.count == bytes->count && memcmp(old.items, bytes->items, old.count) == 0;
    free(old.items);
    return is_same;
}

static bool save_map(const ng_world *world, ng_export_target target, ng_error *error)
{
    const ng_level *level = world->level;
    ng_buffer bytes = {0};
    ng_export_map(world, &bytes);
    // Such a file may be the opened map under another name, so it is left alone and gets no checksum.
    const bool is_there =
        !target.may_overwrite && !may_be_source(level, target) && holds_already(target.path, &bytes);
    target.may_overwrite = target.may_overwrite || is_there;
    const bool is_saved = check(level, world, target, error) &&
                          (is_there || ng_file_write(target.path, ng_buffer_text(&bytes), error));
    if (is_saved && !is_there) {
        const checksum made = checksum_of(level, ng_buffer_text(&bytes));
        setxattr(target.path, CHECKSUM_ATTRIBUTE, made.text, strlen(made.text), 0);
        // An editor that still has the opened map may save that over it, which would pass for deletions.
        if (!may_be_source(level, target))
            ng_export_claim_write(world, target.path);
    }
    if (is_saved && target.saved_hash != NULL)
        *target.saved_hash = ng_hash_bytes(0, bytes.items, bytes.count);
    free(bytes.items);
    return is_saved;
}

typedef struct asset_search {
    ng_asset_source given;
    ng_asset_finder *finder; // if no source is given
    ng_text tints;           // text with the names of textures that are meant to have no file
    size_t missing;
} asset_search;

static bool find_asset(void *context, const ng_asset_name *name, ng_asset *asset)
{
    asset_search *search = context;
    const bool is_found = search->finder != NULL ? ng_asset_finder_load(search->finder, name, asset)
                                                 : search->given.load(search->given.context, name, asset);
    search->missing += !is_found && !ng_text_contains(search->tints, name->text);
    return is_found;
}

static bool save_glb(const ng_world *world, ng_export_target target, ng_error *error)
{
    ng_level_files files = target.files != NULL ? *target.files : (ng_level_files){0};
    files.map = target.source; // assets are looked for beside it too
    ng_warnings warnings = {0};
    asset_search search = {target.assets,
                           .finder = target.assets.load == NULL
                                         ? ng_asset_finder_create(world->level, &files, &warnings)
                                         : NULL};
    if (ng_level_is_workshop(world->level))
        search.tints = ng_buffer_text(&world->level->source);
    ng_buffer bytes = {0};
    const bool is_saved = ng_glb_write(world, (ng_asset_source){find_asset, &search}, &bytes, error) &&
                          ng_file_write(target.path, ng_buffer_text(&bytes), error);
    NG_EACH (char *const, warning, warnings)
        fprintf(stderr, "warning: %s\n", *warning);
    if (is_saved && target.missing_assets != NULL)
        *target.missing_assets = search.missing;
    else if (is_saved && search.missing > 0)
        fprintf(stderr,
                "warning: %s lacks %zu of its textures and models; --game and --props name their folders\n",
                target.path, search.missing);
    if (is_saved && target.saved_hash != NULL)
        *target.saved_hash = ng_hash_bytes(0, bytes.items, bytes.count);
    if (search.finder != NULL)
        ng_asset_finder_destroy(search.finder);
    ng_warnings_free(&warnings);
    free(bytes.items);
    return is_saved;
}

bool ng_export_save(const ng_world *world, ng_export_target target, ng_error *error)
{
    return ng_is_glb_path(target.path)
               ? check(world->level, world, target, error) && save_glb(world, target, error)
               : save_map(world, target, error);
}

/// The first of those that are named after the level is number 1.
static char *numbered_path(const ng_level *level, const char *source, const char *ending, uint32_t number)
{
    // A server chose the title, so it is not trusted to be a plain name.
    ng_name stem = ng_name_from(ng_file_stem(level->title.text));
    char *earlier = strstr(stem.text, SUFFIX);
    if (earlier != NULL)
        *earlier = '\0';
    const char *name = stem.text + strspn(stem.text, ".-");
    ng_buffer file = {0};
    ng_buffer_print(&file, number > 1 ? "%s" SUFFIX "-%u" : "%s" SUFFIX, name[0] != '\0' ? name : "map",
                    number);
    ng_buffer_add(&file, ng_text_of(ending));
    char *path = ng_file_beside(source != NULL ? source : "", ng_buffer_text(&file));
    free(file.items);
    return path;
}

static uint32_t first_free_number(const ng_level *level, const char *source, const char *ending)
{
    for (uint32_t number = 1;; number++) {
        char *path = numbered_path(level, source, ending, number);
        const bool is_free = !ng_file_exists(path);
        free(path);
        if (is_free)
            return number;
    }
}

char *ng_export_fresh_path(const ng_level *level, const char *source)
{
    const char *ending = usual_ending(level->keys.game);
    return numbered_path(level, source, ending, first_free_number(level, source, ending));
}

char *ng_export_fresh_glb_path(const ng_level *level, const char *source)
{
    return numbered_path(level, source, ".glb", first_free_number(level, source, ".glb"));
}

char *ng_export_latest_path(const ng_level *level, const char *source)
{
    const char *ending = usual_ending(level->keys.game);
    const uint32_t number = first_free_number(level, source, ending);
    return number > 1 ? numbered_path(level, source, ending, number - 1) : NULL;
}
