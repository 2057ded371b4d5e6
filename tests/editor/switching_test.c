// Opening, joining and inviting from the window: the real dialogs, switcher and servers, with no display.
#include "client/editor/export_actions.h"
#include "client/switcher.h"
#include "shared/os/clock.h"
#include "shared/os/file.h"
#include "shared/os/folders.h"
#include "shared/transport/key_files.h"
#include "shared/transport/socket.h"
#include "tests/editor/screen.h"
#include "tests/support/hosts.h"
#include "tests/support/prefabs.h"

#include <sys/stat.h>

#define GAME_FGD "@PointClass = monster_newt : \"A newt\" []\n"

static ng_switcher switcher;
static ng_launcher *const launcher = &switcher.launcher;
static ng_credentials credentials;
static ng_editor_state state;
static screen *shown;

static ng_client *client(void)
{
    return switcher.current->client;
}

static const ng_world *world(void)
{
    return ng_client_scene(client())->world;
}

static void show_world(void)
{
    FRAMES_UNTIL(client(), ng_client_state_of(client()) == NG_CLIENT_PLAYING);
    ng_switcher_update(&switcher, false);
    if (shown != NULL)
        screen_close(shown);
    state = ng_editor_state_make(client(), 1280, 720);
    state.launcher = launcher;
    shown = screen_open(&state);
}

static void start_with(ng_level_files files)
{
    ng_error error;
    CHECK(ng_credentials_load(&(ng_credential_flags){0}, &credentials, &error), "%s", error.message);
    const ng_workspace_desc desc = {.files = files, .credentials = credentials};
    CHECK(ng_switcher_open(&switcher, desc, ng_settings_load(), &error), "%s", error.message);
    ng_workspace_connect(switcher.current);
    show_world();
}

static void start(const char *map)
{
    start_with((ng_level_files){.map = map});
}

static void quit(void)
{
    ng_error error;
    screen_close(shown);
    shown = NULL;
    CHECK(ng_switcher_close(&switcher, &error), "%s", error.message);
    free(credentials.pins);
}

static void prepare(void)
{
    enter_scratch_folder();
    write_floor_map("a.map", "");
    write_floor_map("b.map", "");
    write_text("game.fgd", GAME_FGD);
}

TestSuite(switching, .timeout = TIME_LIMIT, .init = prepare, .fini = leave_scratch_folder);

/// Runs until the dialog is closed, or waits for the user.
static void settle(void)
{
    screen_draw(shown);
    while (launcher->stage == NG_LAUNCH_WANTED || launcher->stage == NG_LAUNCH_JOINING) {
        client_frame(client());
        if (ng_switcher_update(&switcher, false) != NG_SAME_WORLD)
            show_world();
    }
    screen_draw(shown);
}

static void click(const char *text)
{
    screen_click(shown, screen_middle_of(shown, text));
    settle();
}

static void enter(const char *text)
{
    screen_type(shown, text);
    screen_key(shown, SDLK_RETURN, 0);
    settle();
}

static void drop(const char *path)
{
    screen_send(shown, (SDL_Event){.drop = {SDL_DROPFILE, .file = (char *)path}});
    settle();
}

static void assert_shows(const char *title, size_t props)
{
    cr_assert_str_eq(world()->level->title.text, title, "%s", launcher->message.message);
    cr_assert_eq(ng_world_prop_count(world()), props);
}

static void assert_refused(const char *cause)
{
    cr_assert(strstr(launcher->message.message, cause) != NULL, "%s", launcher->message.message);
    cr_assert_neq(launcher->dialog, NG_NO_DIALOG);
}

static bool knows_newts(void)
{
    return ng_level_find_kind(world()->level, ng_text_of("monster_newt")) != NG_NO_KIND;
}

Test(switching, opens_a_map_and_keeps_the_last_edit_of_the_one_before)
{
    start("a.map");
    client_place(client(), 0, 0);
    screen_key(shown, SDLK_o, KMOD_LCTRL);
    cr_assert_null(screen_find(shown, "game.fgd"));
    click("b.map");
    click("Open");
    assert_shows("b.map", 0);
    click("File");
    click("Recent");
    click("a.map");
    assert_shows("a.map", 1);
    quit();
}

Test(switching, a_new_map_is_made_for_the_chosen_game_and_replaces_nothing)
{
    start_with((ng_level_files){"a.map", .fgd = {"game.fgd"}});
    screen_key(shown, SDLK_n, KMOD_LCTRL);
    click("Create");
    assert_shows("untitled-1.map", 0);
    cr_assert(world()->level->keys.game == NG_GAME_QUAKE && knows_newts());
    click("File");
    click("New map<2026>");
    enter("b");
    assert_refused("b.map exists already");
    click("Source (VMF)");
    click("Create");
    assert_shows("b.vmf", 0);
    cr_assert(world()->level->keys.game == NG_GAME_SOURCE && !knows_newts());
    quit();
}

static void make_new_map(const char *name)
{
    screen_key(shown, SDLK_n, KMOD_LCTRL);
    settle();
    enter(name);
}

Test(switching, a_new_map_never_gets_the_work_on_another)
{
    start("a.map");
    make_new_map("first");
    ng_client_session_submit(ng_client_session_of(client()),
                             (ng_action){NG_ACTION_SELECT_CLASS, .arguments = {{10}, "worldspawn"}});
    ng_client_session_submit(ng_client_session_of(client()),
                             (ng_action){NG_ACTION_SET, .arguments = {{1, 1}, "ab"}});
    const uint64_t edited = world()->hash;
    drop("a.map");
    cr_assert_eq(rename("first.map", "renamed.map"), 0);
    make_new_map("second");
    const uint64_t empty = world()->hash;
    make_new_map("first");
    assert_shows("first.map", 0);
    cr_assert(empty != edited && world()->hash == empty);
    drop("renamed.map");
    cr_assert_eq(world()->hash, edited);
    quit();
}

static double camera_x(void)
{
    return ng_point_vector(ng_client_controls(client()).eye).x;
}

Test(switching, a_leak_is_dropped_or_opened_and_then_followed_and_dismissed)
{
    start("a.map");
    write_text("bad.pts", "1 2 3\nfour");
    write_text("hole.lin", "100 0 50\n228 0 50\n228 64 50\n");
    drop("bad.pts");
    assert_refused("bad.pts:2");
    click("hole.lin");
    click("Show");
    cr_assert_not_null(screen_find(shown, "The map leaks"));
    click("Follow");
    cr_assert_eq(camera_x(), 100);
    for (int i = 0; i < 5; i++)
        screen_key(shown, SDLK_F10, 0);
    cr_assert(camera_x() == 228 && screen_find(shown, "3 of 3") != NULL);
    cr_assert_gt(ng_view_basis(ng_client_controls(client()).input.view).axis[0].y, 0.99);
    click("Back");
    cr_assert_eq(camera_x(), 164);
    click("Dismiss");
    cr_assert_null(screen_find(shown, "The map leaks"));
    click("File");
    click("Show a leak<2026>");
    enter("hole");
    cr_assert_not_null(screen_find(shown, "The map leaks"));
    drop("b.map");
    cr_assert_null(screen_find(shown, "The map leaks"));
    quit();
}

Test(switching, a_map_that_does_not_load_names_the_cause_and_loses_nothing)
{
    start("a.map");
    client_place(client(), 0, 0);
    const ng_client *before = client();
    write_text("bad.map", "{\n\"classname\" \"worldspawn\"\n{\n( 0 0");
    drop("bad.map");
    assert_refused("bad.map:4");
    enter("gone.map");
    assert_refused("there is no file");
    write_text("bad.fgd", "@include \"bad.fgd\"\n@PointClass = [");
    drop("bad.fgd");
    enter("a.map");
    assert_refused("bad.fgd");
    screen_key(shown, SDLK_ESCAPE, 0);
    cr_assert(launcher->dialog == NG_NO_DIALOG && client() == before);
    assert_shows("a.map", 1);
    quit();
}

Test(switching, the_open_map_takes_definitions_and_has_them_on_the_command_line)
{
    start("a.map");
    client_place(client(), 0, 0);
    cr_assert_not(knows_newts());
    screen_key(shown, SDLK_o, KMOD_LCTRL);
    click("Add entity definitions<2026>");
    enter("game");
    click("Open");
    assert_shows("a.map", 1);
    cr_assert(knows_newts());
    quit();

    write_text("game.fgd", GAME_FGD "@PointClass = monster_eft []\n");
    start("./a.map");
    cr_assert_neq(ng_level_find_kind(world()->level, ng_text_of("monster_eft")), NG_NO_KIND);
    drop("b.map");
    cr_assert_not(knows_newts());
    quit();

    remove("game.fgd");
    start("a.map");
    cr_assert_not_null(strstr(switcher.notice.message, "game.fgd"));
    quit();
}

Test(switching, the_open_map_takes_a_game_folder_and_remembers_it)
{
    cr_assert_eq(mkdir("id1", 0700), 0);
    start("a.map");
    screen_key(shown, SDLK_o, KMOD_LCTRL);
    click("Add game folder<2026>");
    enter("id1");
    click("Use this folder");
    click("Open");
    assert_shows("a.map", 0);
    cr_assert(ng_file_is_same(switcher.current->desc.files.game[0], "id1"));
    quit();

    start("a.map");
    cr_assert(ng_file_is_same(switcher.current->desc.files.game[0], "id1"));
    quit();
}

Test(switching, a_remembered_wad_is_not_taken_for_definitions)
{
    write_bytes("base.wad", "WAD2\0\0\0\0\14\0\0\0", 12);
    ng_settings settings = ng_settings_load();
    ng_settings_note_map(&settings, "a.map", &(ng_paths){(char *[]){"base.wad"}, 1});
    ng_settings_free(&settings);
    start("a.map");
    cr_assert_null(switcher.current->desc.files.fgd[0]);
    cr_assert_str_eq(switcher.current->desc.files.game[0], "base.wad");
    quit();
}

Test(switching, a_changed_map_is_carried_over_only_when_asked)
{
    start("a.map");
    client_place(client(), 0, 0);
    write_floor_map("a.map", ENTITY_AT("light", "64 64 64"));
    drop("a.map");
    assert_refused("has changed");
    assert_shows("a.map", 1);
    click("Carry the work over");
    assert_shows("a.map", 2);
    quit();
}

static void show_join(const char *address)
{
    click("File");
    click("Join<2026>");
    screen_type(shown, address);
}

Test(switching, joins_with_a_password_that_it_does_not_store)
{
    write_text("secret", "open sesame\n");
    server_process server = server_start("--map", "b.map", "--no-save", "--password-file", "secret");
    start("a.map");
    show_join("127.0.0.1:99999");
    cr_assert_str_eq(launcher->address, "127.0.0.1:99999");
    enter("");
    assert_refused("from 1 to 65535");
    screen_type(shown, switcher.current->address);
    cr_assert_str_eq(launcher->address, switcher.current->address);
    enter("");
    assert_refused("own address");
    screen_type(shown, server.address);
    screen_key(shown, SDLK_TAB, 0);
    screen_type(shown, "Zo\u00EB");
    cr_assert_str_eq(launcher->address, server.address);
    enter("");
    assert_refused("needs a password");
    screen_type(shown, "open barley");
    cr_assert_str_eq(launcher->password, "open barley");
    enter("");
    assert_refused("password is wrong");
    assert_shows("a.map", 0);
    enter("open sesame");
    assert_shows("b.map", 0);
    cr_assert_str_eq(ng_client_self(client())->name.text, "Zo\u00EB");
    quit();

    ng_buffer stored = contents_of("netgizmo/settings.json");
    cr_assert_null(strstr(stored.items, "sesame"));
    free(stored.items);
    start("a.map");
    cr_assert_str_eq(ng_client_self(client())->name.text, "Zo\u00EB");
    click("File");
    click("Recent");
    click(server.address);
    enter("open sesame");
    assert_shows("b.map", 0);
    quit();
    server_stop(&server);
}

Test(switching, a_changed_key_is_trusted_only_by_a_click)
{
    server_process server = server_start("--map", "b.map", "--no-save");
    start("a.map");
    char pin[128];
    const ng_key other = ng_key_random();
    snprintf(pin, sizeof(pin), "%s %s\n", server.address, ng_key_format(&other).text);
    write_text(credentials.pins, pin);
    show_join(server.address);
    for (int attempt = 0; attempt < 2; attempt++) {
        enter("");
        assert_refused("has changed");
    }
    click("Trust the new key");
    assert_shows("b.map", 0);
    quit();
    server_stop(&server);
}

static ng_client *call_as_guest(const char *password)
{
    char address[32];
    snprintf(address, sizeof(address), "127.0.0.1:%u", launcher->invitation.port);
    ng_client_desc desc = {.connection.address = address};
    if (password != NULL)
        desc.connection.credentials.password = ng_password_from(ng_text_of(password));
    ng_client *guest = ng_client_create(&desc, ng_clock_now());
    FRAMES_UNTIL(guest, ng_client_state_of(guest) >= NG_CLIENT_PLAYING);
    return guest;
}

static ng_client *invite_a_guest(void)
{
    click("File");
    click("Invite others<2026>");
    ng_launcher_apply(launcher, NG_LAUNCH_TYPE_PORT, "");
    enter("short");
    assert_refused("at least 8");
    screen_key(shown, SDLK_a, KMOD_LCTRL);
    enter("long enough");
    ng_client *guest = call_as_guest("long enough");
    cr_assert_eq(ng_client_state_of(guest), NG_CLIENT_PLAYING, "%s", ng_client_error(guest)->message);
    FRAMES_UNTIL(client(), ng_workspace_guests(switcher.current) == 1);
    return guest;
}

Test(switching, guests_need_the_password_and_the_port_closes_behind_them)
{
    start("a.map");
    ng_client *guest = invite_a_guest();
    ng_client *stranger = call_as_guest(NULL);
    cr_assert(ng_client_connection(stranger)->needs_password);
    ng_address address = {ng_loopback_address().host, launcher->invitation.port};
    click("Stop letting others in");
    assert_refused("cut off");
    click("Stop");
    FRAMES_UNTIL(guest, ng_client_statistics(guest).is_refused);
    ng_client_destroy(guest);
    ng_client_destroy(stranger);
    int socket = NG_NO_SOCKET;
    ng_error error;
    CHECK(ng_socket_open(&socket, &address, &error), "%s", error.message);
    ng_socket_close(socket);
    client_place(client(), 0, 0);
    CHECK(ng_workspace_flush(switcher.current, &error), "%s", error.message);
    assert_shows("a.map", 1);
    quit();
}

Test(switching, asks_before_it_cuts_off_a_guest_whose_edits_are_kept)
{
    start("a.map");
    ng_client *guest = invite_a_guest();
    click("Close");
    client_place(guest, 0, 0);
    FRAMES_UNTIL(guest, ng_client_statistics(guest).unconfirmed_actions == 0);
    drop("b.map");
    enter("");
    assert_refused("1 guest would be cut off");
    click("Cancel");
    cr_assert_eq(ng_workspace_guests(switcher.current), 1);
    drop("b.map");
    click("Leave");
    assert_shows("b.map", 0);
    cr_assert_not(launcher->invitation.is_open);
    FRAMES_UNTIL(guest, ng_client_statistics(guest).is_refused);
    ng_client_destroy(guest);
    drop("a.map");
    assert_shows("a.map", 1);
    quit();
}

static void select_a_crate(void)
{
    client_place(client(), 0, 0);
    FRAMES_UNTIL(client(), ng_world_prop_count(world()) == 1);
    ng_client_act(client(), NG_ACTION_SELECT_ALL);
    FRAMES_UNTIL(client(), ng_client_statistics(client()).unconfirmed_actions == 0);
    settle();
}

static void save_prefab(const char *name)
{
    click("File");
    click("Save as a prefab<2026>");
    enter(name);
}

Test(switching, a_prefab_is_saved_in_the_hosts_folder_and_replaces_a_file_only_by_a_click)
{
    mkdir("props", 0777);
    write_text("props/gate.map", GATE);
    write_text("gate.map", GATE);
    start_with((ng_level_files){"a.map", .props = "props"});
    select_a_crate();
    save_prefab("gate");
    enter("");
    assert_refused("there is a file props/gate.map already");
    assert_same_file("gate.map", "props/gate.map");
    click("Replace");
    assert_mentions(switcher.news.message, "Saved props/gate.map");
    save_prefab("stack");
    assert_mentions(switcher.news.message, "in the palette once this map is opened again");
    assert_same_file("props/stack.map", "props/gate.map");
    drop("a.map");
    cr_assert_neq(ng_level_find_kind(world()->level, ng_text_of("stack")), NG_NO_KIND);
    quit();
}

Test(switching, with_no_folder_a_prefab_goes_among_the_users_files)
{
    start("a.map");
    select_a_crate();
    save_prefab("stack");
    ng_error error;
    char *path = ng_data_path("prefabs/stack.map", &error);
    cr_assert(ng_file_exists(path));
    assert_mentions(switcher.news.message, path);
    assert_mentions(switcher.news.message, "once the host is started with --props");
    free(path);
    quit();
}

Test(switching, a_prefab_that_could_do_harm_is_not_saved)
{
    write_floor_map("a.map", ENTITY_AT("light", "900 0 50"));
    start_with((ng_level_files){"a.map", .props = "."});
    ng_client_act(client(), NG_ACTION_SELECT_ALL);
    FRAMES_UNTIL(client(), ng_client_statistics(client()).unconfirmed_actions == 0);
    settle();
    const char *const cases[][2] = {{"", "type a name"},
                                    {"../up", "no slash"},
                                    {".x", "no dot"},
                                    {"crate", "cannot be replaced"},
                                    {"light", "cannot be replaced"},
                                    {"table", "the palette has a 'table'"},
                                    {"a", "the map that is open"}};
    for (size_t i = 0; i < NG_COUNT(cases); i++) {
        save_prefab(cases[i][0]);
        assert_refused(cases[i][1]);
        click("Cancel");
    }
    click("File");
    click("Map settings (worldspawn)");
    FRAMES_UNTIL(client(), ng_client_statistics(client()).unconfirmed_actions == 0);
    save_prefab("nothing");
    assert_refused("no solid brush or entity");
    cr_assert_not(ng_file_exists("nothing.map"));
    quit();
}

static void run_until_offered(bool is_offered)
{
    FRAMES_UNTIL(client(), (ng_switcher_update(&switcher, false),
                            switcher.live_link.seen_stamp == ng_file_version("a.map")));
    cr_assert_eq(screen_find(shown, "Merge") != NULL, is_offered);
}

Test(switching, a_map_that_another_program_has_saved_is_merged_with_one_click)
{
#define LAMP(style) "{\n\"classname\" \"light\"\n\"origin\" \"0 0 8\"\n\"style\" \"" style "\"\n}\n"
    write_floor_map("a.map", LAMP("1"));
    start("a.map");
    ng_client_act(client(), NG_ACTION_SELECT_ALL);
    ng_client_session_submit(ng_client_session_of(client()),
                             (ng_action){NG_ACTION_SET, .arguments = {{5, 1}, "style2"}});
    ng_export_actions own = {.target = {"a.map", .may_overwrite = true}};
    state.export_action = NG_UI_SAVE;
    ng_export_actions_run(&own, &state);
    run_until_offered(false);
    write_floor_map("new.map", ENTITY_AT("item", "50 0 8") LAMP("3"));
    rename("new.map", "a.map");
    run_until_offered(true);
    click("Merge");
    ng_switcher_update(&switcher, false);
    FRAMES_UNTIL(client(), ng_client_statistics(client()).reloads == 1);
    ng_panels_forget_level(&shown->panels);
    cr_assert_eq(ng_world_prop_count(world()), 2);
    cr_assert(ng_is_selected(world(), ng_client_self(client())->number, (ng_id){0, 2}));
    cr_assert_eq(launcher->merge.conflicts.count, 1);
    assert_mentions(launcher->merge.conflicts.items[0], "key \"style\": the file's \"3\"");
    click("Close");
    cr_assert_eq(launcher->merge.stage, NG_NO_MERGE);
    quit();
}
