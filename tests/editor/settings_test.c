// The user's settings, and the paths that the file browser takes.
#include "client/launcher/browser.h"
#include "client/launcher/settings.h"
#include "shared/os/file.h"
#include "tests/support/hosts.h"

#include <sys/stat.h>

#define SETTINGS "netgizmo/settings.json"
#define ODD_NAME "caf\xE9 \"100%41\"\n##\u4E16.MAP"

HOSTING_SUITE(settings);

Test(settings, keep_any_file_name_and_what_another_editor_wrote)
{
    write_text(ODD_NAME, "");
    ng_settings first = ng_settings_load();
    ng_settings second = ng_settings_load();
    ng_paths game_paths = {0};
    ng_paths_add(&game_paths, "/games/\xFF%25.fgd");
    ng_settings_note_map(&first, ODD_NAME, &game_paths);
    ng_settings_set_scale(&second, 1.25);
    ng_settings_note_map(&first, "./" ODD_NAME, NULL);
    ng_settings later = ng_settings_load();
    cr_assert(later.scale == 1.25 && later.maps.count == 1 && later.warning.message[0] == '\0');
    cr_assert_str_eq(ng_file_name(later.maps.items[0].path), ODD_NAME);
    cr_assert_str_eq(later.maps.items[0].game_paths.items[0], game_paths.items[0]);
    ng_paths_free(&game_paths);
    ng_settings_free(&first);
    ng_settings_free(&second);
    ng_settings_free(&later);
}

Test(settings, list_the_latest_servers_first_and_each_once)
{
    ng_settings settings = {0};
    for (int i = 0; i < 2 * NG_MOST_REMEMBERED_SERVERS; i++)
        ng_settings_note_server(&settings, (char[]){(char)('a' + i), '\0'}, false);
    ng_settings_note_server(&settings, "p", true);
    cr_assert_eq(settings.servers.count, NG_MOST_REMEMBERED_SERVERS);
    char order[NG_MOST_REMEMBERED_SERVERS + 1] = "";
    for (size_t i = 0; i < settings.servers.count; i++)
        order[i] = settings.servers.items[i].address[0];
    cr_assert_str_eq(order, "ptsrqonmlk");
    ng_settings_free(&settings);
}

Test(settings, a_damaged_file_costs_a_warning_and_is_kept)
{
    static const struct {
        const char *text, *cause, *name;
    } cases[] = {
        {"{\n\"name\": \"ana\",\n\"sca", "settings.json:3", ""},
        {"[]", "not a JSON object", ""},
        {"{\"name\": \"ana\", \"scale\": \"big\"}", "\"scale\"", "ana"},
        {"{\"name\": \"ana\", \"maps\": [7, {\"path\": \"/a\", \"game_paths\": [1]}]}", "\"maps\"", "ana"}};
    mkdir("netgizmo", 0700);
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        write_text(SETTINGS, cases[i].text);
        write_text("before", cases[i].text);
        ng_settings settings = ng_settings_load();
        cr_assert(strstr(settings.warning.message, cases[i].cause) != NULL, "%s", settings.warning.message);
        ng_settings_set_scale(&settings, 2);
        ng_settings_free(&settings);
        assert_same_file(SETTINGS ".damaged", "before");
        settings = ng_settings_load();
        cr_assert(settings.scale == 2 && settings.warning.message[0] == '\0');
        cr_assert_str_eq(settings.name.text, cases[i].name);
        ng_settings_free(&settings);
    }
}

Test(settings, a_scripted_run_neither_reads_nor_writes_them)
{
    mkdir("netgizmo", 0700);
    write_text(SETTINGS, "damaged");
    write_text("before", "damaged");
    write_floor_map("a.map", "");
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    setenv("LSAN_OPTIONS", "detect_leaks=0", true); // graphics drivers leak
    process editor = process_run(ARGS(EDITOR_PROGRAM, "a.map", "--size", "64x64", "--screenshot", "a.png"));
    cr_assert(editor.status == 0 && strstr(editor.err, "settings") == NULL, "%s", editor.err);
    assert_same_file(SETTINGS, "before");
    process_free(&editor);
}

Test(settings, the_browser_takes_a_path_as_it_is_pasted)
{
    mkdir("my maps", 0700);
    write_text("my maps/e1.map", "");
    write_text("my maps/.hidden.map", "");
    write_text("my maps/notes.txt", "");
    write_text("my maps/" ODD_NAME, "");
    ng_browser browser = {ng_path_is_map};
    ng_browser_show(&browser, ".");
    setenv("HOME", browser.folder, true);
    char uri[256];
    snprintf(uri, sizeof(uri), "file://%smy%%20maps/e1.map\r\n", browser.folder);
    const char *const pasted[] = {"my maps/e1.map", " \"my maps/e1.map\" ", "'~/my maps/e1.map'", uri};
    for (size_t i = 0; i < NG_COUNT(pasted); i++) {
        ng_browser_type(&browser, pasted[i]);
        char *choice = ng_browser_choice(&browser);
        cr_assert(ng_file_is_same(choice, "my maps/e1.map"), "%s", choice);
        free(choice);
    }
    ng_browser_show(&browser, "my maps");
    cr_assert_eq(browser.shown.count, 2);
    ng_browser_type(&browser, "CAF");
    char *choice = ng_browser_choice(&browser);
    cr_assert_str_eq(ng_file_name(choice), ODD_NAME);
    free(choice);
    ng_browser_free(&browser);
}
