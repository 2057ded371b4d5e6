#include "client/launcher/settings.h"

#include "shared/os/file.h"
#include "shared/os/folders.h"
#include "shared/os/json.h"

#include <stdio.h>
#include <string.h>

static void free_map(ng_recent_map *map)
{
    free(map->path);
    ng_paths_free(&map->game_paths);
}

static void clear(ng_settings *settings)
{
    NG_EACH (ng_recent_map, map, settings->maps)
        free_map(map);
    NG_EACH (ng_recent_server, server, settings->servers)
        free(server->address);
    free(settings->maps.items);
    free(settings->servers.items);
    *settings = (ng_settings){settings->path, .warning = settings->warning};
}

void ng_settings_free(ng_settings *settings)
{
    clear(settings);
    ng_string_set(&settings->path, NULL);
}

static bool is_list(const json_t *value)
{
    return value == NULL || json_is_array(value);
}

static bool read_map(ng_settings *settings, json_t *entry)
{
    const char *path = NULL;
    json_t *game_paths = NULL;
    if (json_unpack(entry, "{s:s, s?o}", "path", &path, "game_paths", &game_paths) != 0)
        return false;
    bool is_sound = is_list(game_paths);
    ng_recent_map map = {.path = ng_path_unescape(ng_text_of(path))};
    for (size_t i = 0; i < json_array_size(game_paths) && is_sound; i++) {
        const char *escaped = json_string_value(json_array_get(game_paths, i));
        is_sound = escaped != NULL;
        if (is_sound)
            NG_PUSH(map.game_paths, ng_path_unescape(ng_text_of(escaped)));
    }
    NG_PUSH(settings->maps, map);
    return is_sound;
}

static bool read_server(ng_settings *settings, json_t *entry)
{
    const char *address = NULL;
    int needs_password = 0;
    if (json_unpack(entry, "{s:s, s?b}", "address", &address, "needs_password", &needs_password) != 0)
        return false;
    NG_PUSH(settings->servers, (ng_recent_server){ng_text_copy(ng_text_of(address)), needs_password != 0});
    return true;
}

static bool read_list(ng_settings *settings, const json_t *list, size_t most,
                      bool (*read_entry)(ng_settings *settings, json_t *entry))
{
    bool is_sound = is_list(list);
    for (size_t i = 0; i < json_array_size(list) && i < most; i++)
        is_sound = read_entry(settings, json_array_get(list, i)) && is_sound;
    return is_sound;
}

/// Reads all that it can. Returns what is wrong, or NULL.
static const char *read_fields(ng_settings *settings, const json_t *root)
{
    const char *fault = json_is_object(root) ? NULL : "it is not a JSON object";
    const json_t *name = json_object_get(root, "name");
    const json_t *scale = json_object_get(root, "scale");
    if (json_is_string(name))
        settings->name = ng_name_from(ng_text_of(json_string_value(name)));
    else if (name != NULL)
        fault = "\"name\" is not a text";
    if (json_is_number(scale) && json_number_value(scale) >= 0)
        settings->scale = json_number_value(scale);
    else if (scale != NULL)
        fault = "\"scale\" is not a number from 0 up";
    settings->has_smooth_textures = json_is_true(json_object_get(root, "smooth_textures"));
    if (!read_list(settings, json_object_get(root, "maps"), NG_MOST_REMEMBERED_MAPS, read_map))
        fault = "\"maps\" is not a list of paths with those of their games";
    if (!read_list(settings, json_object_get(root, "servers"), NG_MOST_REMEMBERED_SERVERS, read_server))
        fault = "\"servers\" is not a list of addresses";
    return fault;
}

static bool read_file(ng_settings *settings, ng_error *error)
{
    if (settings->path == NULL || !ng_file_exists(settings->path))
        return true;
    char *text = ng_file_read_text(settings->path, error);
    if (text == NULL)
        return false;
    json_error_t syntax;
    json_t *root = json_loads(text, 0, &syntax);
    free(text);
    if (root == NULL)
        return ng_fail_at(error, settings->path, (uint32_t)syntax.line, "%s", syntax.text);
    clear(settings);
    const char *fault = read_fields(settings, root);
    json_decref(root);
    return fault == NULL || ng_fail(error, "%s: %s", settings->path, fault);
}

ng_settings ng_settings_load(void)
{
    ng_error cause;
    ng_settings settings = {.path = ng_config_path("settings.json", &cause)};
    if (settings.path == NULL || !read_file(&settings, &cause))
        ng_fail(&settings.warning, "some settings could not be read: %s", cause.message);
    return settings;
}

/// A damaged file is set aside, since its owner may want to mend it.
static void begin_change(ng_settings *settings)
{
    ng_error unused; // it was reported at the start
    if (read_file(settings, &unused) || !ng_path_is_plain_file(settings->path))
        return;
    ng_buffer aside = {0};
    ng_buffer_print(&aside, "%s.damaged", settings->path);
    ng_file_rename(settings->path, aside.items);
    free(aside.items);
}

static json_t *path_to_json(const char *path)
{
    char *escaped = ng_path_escape(path);
    json_t *value = json_string(escaped);
    free(escaped);
    return value;
}

static json_t *to_json(const ng_settings *settings)
{
    json_t *maps = json_array();
    json_t *servers = json_array();
    NG_EACH (const ng_recent_map, map, settings->maps) {
        json_t *game_paths = json_array();
        NG_EACH (char *const, path, map->game_paths)
            json_array_append_new(game_paths, path_to_json(*path));
        json_array_append_new(
            maps, json_pack("{s:o, s:o}", "path", path_to_json(map->path), "game_paths", game_paths));
    }
    NG_EACH (const ng_recent_server, server, settings->servers)
        json_array_append_new(servers, json_pack("{s:o, s:b}", "address", ng_json_text(server->address),
                                                 "needs_password", server->needs_password));
    return json_pack("{s:o, s:o, s:b, s:o, s:o}", "name", ng_json_text(settings->name.text), "scale",
                     ng_json_number(settings->scale), "smooth_textures", settings->has_smooth_textures,
                     "maps", maps, "servers", servers);
}

static void end_change(ng_settings *settings)
{
    if (settings->path == NULL)
        return;
    json_t *root = to_json(settings);
    char *json = json_dumps(root, JSON_INDENT(2));
    ng_buffer text = {0};
    ng_buffer_print(&text, "%s\n", json);
    ng_error cause;
    if (!ng_file_write(settings->path, ng_buffer_text(&text), &cause))
        ng_fail(&settings->warning, "the settings are not saved: %s", cause.message);
    free(text.items);
    free(json);
    json_decref(root);
}

const ng_recent_map *ng_settings_find_map(const ng_settings *settings, const char *map)
{
    char *whole = realpath(map, NULL);
    const ng_recent_map *found = NULL;
    NG_EACH (const ng_recent_map, each, settings->maps)
        if (found == NULL && strcmp(each->path, whole != NULL ? whole : map) == 0)
            found = each;
    free(whole);
    return found;
}

void ng_settings_note_map(ng_settings *settings, const char *map, const ng_paths *game_paths)
{
    char *whole = ng_path_is_plain_file(map) ? realpath(map, NULL) : NULL;
    if (whole == NULL)
        return;
    begin_change(settings);
    const ng_recent_map *known = ng_settings_find_map(settings, whole);
    if (known == NULL)
        NG_PUSH(settings->maps, (ng_recent_map){.path = ng_text_copy(ng_text_of(whole))});
    free(whole);
    ng_recent_map *maps = settings->maps.items;
    const size_t index = known != NULL ? (size_t)(known - maps) : settings->maps.count - 1;
    const ng_recent_map latest = maps[index];
    memmove(maps + 1, maps, index * sizeof(*maps));
    maps[0] = latest;
    if (game_paths != NULL)
        ng_paths_copy(&maps[0].game_paths, game_paths);
    if (settings->maps.count > NG_MOST_REMEMBERED_MAPS)
        free_map(&maps[--settings->maps.count]);
    end_change(settings);
}

void ng_settings_note_server(ng_settings *settings, const char *address, bool needs_password)
{
    begin_change(settings);
    size_t index = 0;
    while (index < settings->servers.count &&
           !ng_text_is(ng_text_of(settings->servers.items[index].address), address))
        index++;
    if (index == settings->servers.count)
        NG_PUSH(settings->servers, (ng_recent_server){0});
    ng_recent_server *servers = settings->servers.items;
    free(servers[index].address);
    memmove(servers + 1, servers, index * sizeof(*servers));
    servers[0] = (ng_recent_server){ng_text_copy(ng_text_of(address)), needs_password};
    if (settings->servers.count > NG_MOST_REMEMBERED_SERVERS)
        free(servers[--settings->servers.count].address);
    end_change(settings);
}

void ng_settings_set_name(ng_settings *settings, ng_name name)
{
    begin_change(settings);
    settings->name = name;
    end_change(settings);
}

void ng_settings_set_smooth_textures(ng_settings *settings, bool is_smooth)
{
    begin_change(settings);
    settings->has_smooth_textures = is_smooth;
    end_change(settings);
}

void ng_settings_set_scale(ng_settings *settings, double scale)
{
    begin_change(settings);
    settings->scale = scale;
    end_change(settings);
}
