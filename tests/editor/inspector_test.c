// The inspector, by mouse and keyboard, through a real client to a real server on a bad link.
#include "client/ui/inspector/summary.h"
#include "shared/base/hash.h"
#include "shared/map/load.h"
#include "shared/sim/events/selection.h"
#include "shared/sim/keys/point_entity.h"
#include "tests/editor/screen.h"
#include "tests/support/editing.h"
#include "tests/support/maps.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"
#include "tools/lagsim/network.h"

static const char definitions[] =
    "@baseclass = Skill [ spawnflags(flags) = [ 256 : \"Not in Easy\" : 0 ] ]\n"
    "@PointClass base(Skill) = light : \"Gives light\" [\n"
    "  light(integer) : \"Brightness\" : 300 : \"How far it reaches\"\n"
    "  style(choices) : \"Style\" : 0 = [ 0 : \"Steady\" 1 : \"Flicker\" ]\n"
    "  _color(color1) : \"Colour\" : \"1 1 1\"\n"
    "  _light(color255) : \"Tint\" : \"255 255 255 200\"\n"
    "  shadows(boolean) : \"Shadows\" : 1\n"
    "  spawnflags(flags) = [ 1 : \"Start off\" : 0 ] ]\n"
    "@PointClass base(Skill) = monster_dog [ spawnflags(flags) = [ 1 : \"Ambush\" : 0 ] ]\n";

static const char map[] = WORLD("{\n" SLAB("stone 0 0 0 1 1\n") "}\n")
    ENTITY("light", KEY("origin", "0 0 16") KEY("light", "200") KEY("note", "caf\xE9") KEY("spawnflags", "1"))
        ENTITY("light", KEY("origin", "100 0 16") KEY("spawnflags", "4096"))
            ENTITY("monster_dog", KEY("origin", "-100 0 40"));

#define THIRD_PROP ((ng_id){0, 3})

static rig rig_of_one;
static ng_editor_state state;
static screen *shown;

static void start_on(const char *map_text, const char *fgd_text, const char *scenario)
{
    enter_scratch_folder();
    write_text("a.map", map_text);
    write_text("a.fgd", fgd_text);
    ng_error error;
    ng_level *level = ng_level_load((ng_level_files){"a.map", .fgd = {"a.fgd"}}, NULL, &error);
    cr_assert_not_null(level, "%s", error.message);
    rig_of_one = rig_start((rig_desc){scenario, {500, 50, 25, 0}, .level = level});
    ng_simulation_run(rig_of_one.sim);
    state = ng_editor_state_make(rig_actor(&rig_of_one, 0)->client, 1280, 900);
    shown = screen_open(&state);
}

static void start(const char *scenario)
{
    start_on(map, definitions, scenario);
}

static void drain(void)
{
    ng_simulation *sim = rig_of_one.sim;
    do {
        ng_client_present(state.client);
        ng_server_update(sim->server, sim->now);
        sim->now += NG_SECOND / 60;
        ng_network_set_time(sim->now);
        ng_client_receive(state.client, sim->now);
    } while (ng_client_statistics(state.client).unconfirmed > 0);
    cr_assert_eq(ng_client_statistics(state.client).mispredictions, 0);
}

static void stop(void)
{
    screen_close(shown);
    rig_free(&rig_of_one);
    leave_scratch_folder();
}

TestSuite(inspector, .timeout = TIME_LIMIT, .fini = stop);

/// On the server; "-" if there is no such key.
static ng_name key_of(ng_id id, const char *name)
{
    drain();
    const ng_world *world = rig_server_world(&rig_of_one);
    const ng_point_entity entity = ng_point_entity_of(world->level, &world->blobs, ng_world_prop(world, id));
    ng_key_list list = ng_point_entity_keys(&entity);
    const ng_map_key *key = ng_keys_find(ng_key_list_view(&list), ng_text_of(name));
    const ng_name value = ng_name_from(key != NULL ? key->value : ng_text_of("-"));
    ng_key_list_free(&list);
    return value;
}

#define ASSERT_KEY(id, name, expected)                                          \
    do {                                                                        \
        const ng_name found = key_of(id, name);                                 \
        cr_assert_str_eq(found.text, expected, "%s is '%s'", name, found.text); \
    } while (false)

static size_t undo_steps(void)
{
    return ng_world_history(ng_client_scene(state.client)->world, 1).steps.done;
}

static ng_screen_point field(const char *label, int nth)
{
    drain(); // so that two clicks are never a double one
    const ng_rect rect = screen_beside(shown, label, nth)->rect;
    return (ng_screen_point){rect.left + 3, rect.top + 8};
}

static void click(const char *text)
{
    screen_click(shown, screen_middle_of(shown, text));
}

static void enter(ng_screen_point at, const char *text)
{
    screen_click(shown, at);
    screen_type(shown, text);
    screen_key(shown, SDLK_RETURN, 0);
}

static void drag(ng_screen_point from, double right, double down)
{
    screen_button(shown, SDL_MOUSEBUTTONDOWN, from);
    for (int i = 1; i <= 10; i++) {
        screen_move(shown, ng_screen_offset(from, right * i / 10, down * i / 10), SDL_BUTTON_LMASK);
        screen_draw(shown);
    }
    screen_button(shown, SDL_MOUSEBUTTONUP, ng_screen_offset(from, right, down));
}

static const char *toast(void)
{
    screen_draw(shown);
    return shown->panels.hud.toast.message.text;
}

#define ONE_LIGHT "player a\ngoto 0 -100 60\naim 0 0 16\nclick\nexpect selected 1"

Test(inspector, it_shows_values_and_dimmed_defaults_with_their_help)
{
    start(ONE_LIGHT);
    cr_assert_str_eq(screen_beside(shown, "note", 0)->text, "caf<e9>");
    cr_assert_eq(screen_find(shown, "200")->colour, NG_INK);
    cr_assert_eq(screen_find(shown, "Steady")->colour, NG_DIM_INK);
    screen_move(shown, screen_middle_of(shown, "style"), 0);
    screen_draw(shown);
    cr_assert(screen_find(shown, "style: Style") != NULL && screen_find(shown, "Default: 0") != NULL);
}

Test(inspector, each_type_of_field_sets_its_key_in_one_step)
{
    start(ONE_LIGHT);
    enter(field("light", 0), "450");
    ASSERT_KEY(FIRST_PROP, "light", "450");
    drag(field("light", 0), 100, 0);
    cr_assert(strtod(key_of(FIRST_PROP, "light").text, NULL) > 520 && undo_steps() == 2);
    click("Steady");
    click("Flicker");
    ASSERT_KEY(FIRST_PROP, "style", "1");
    screen_click(shown, (ng_screen_point){field("note", 0).x, screen_middle_of(shown, "shadows").y});
    ASSERT_KEY(FIRST_PROP, "shadows", "0");

    const ng_screen_point swatch = ng_screen_offset(field("_light", 0), -28, 0);
    screen_click(shown, swatch);
    const ng_screen_point picker = {swatch.x + 40, swatch.y + 60};
    drag(picker, 300, -300); // into the corner that is pure red
    screen_key(shown, SDLK_ESCAPE, 0);
    ASSERT_KEY(FIRST_PROP, "_light", "255 0 0 200");
    cr_assert_eq(undo_steps(), 5);
}

Test(inspector, keys_are_added_and_removed_and_the_class_is_changed)
{
    start(ONE_LIGHT);
    enter(screen_middle_of(shown, "new key"), "message");
    screen_type(shown, "we are 100% #1");
    screen_key(shown, SDLK_RETURN, 0);
    ASSERT_KEY(FIRST_PROP, "message", "we are 100% #1");
    cr_assert_not_null(screen_find(shown, "new key"));
    screen_click(shown, field("note", 1));
    ASSERT_KEY(FIRST_PROP, "note", "-");
    enter(ng_screen_offset(screen_middle_of(shown, "Position"), 0, -26), "dog");
    ASSERT_KEY(FIRST_PROP, "classname", "monster_dog");
    cr_assert(screen_find(shown, "Ambush") != NULL && undo_steps() == 3);
}

Test(inspector, an_edit_goes_to_the_selection_that_it_was_typed_for_or_is_dropped_by_escape)
{
    start(ONE_LIGHT);
    screen_click(shown, field("light", 0));
    screen_type(shown, "7");
    screen_key(shown, SDLK_ESCAPE, 0);
    cr_assert(undo_steps() == 0 && ng_is_selected(ng_client_scene(state.client)->world, 1, FIRST_PROP));
    screen_click(shown, field("note", 0));
    screen_type(shown, "wasd");
    const ng_camera camera = ng_editor_state_camera(&state);
    screen_click(shown, ng_camera_project(&camera, ng_dv(-100, 0, 40)));
    ASSERT_KEY(FIRST_PROP, "note", "wasd");
    ASSERT_KEY(THIRD_PROP, "note", "-");
    cr_assert(ng_is_selected(rig_server_world(&rig_of_one), 1, THIRD_PROP));
}

Test(inspector, a_field_that_was_only_visited_keeps_what_was_set_meanwhile)
{
    start(ONE_LIGHT);
    screen_click(shown, field("note", 0));
    ng_action meanwhile;
    ng_error error;
    cr_assert(ng_action_parse(NG_ACTION_SET, (ng_text[]){ng_text_of("note"), ng_text_of("new")}, &meanwhile,
                              &error));
    ng_editor_state_submit(&state, meanwhile);
    ng_action_free(&meanwhile);
    screen_draw(shown);
    screen_key(shown, SDLK_RETURN, 0);
    ASSERT_KEY(FIRST_PROP, "note", "new");
}

Test(inspector, mixed_values_show_as_mixed_and_a_flag_keeps_the_others)
{
    start("player a\nselect all");
    cr_assert(screen_find(shown, "mixed classes") != NULL && screen_find(shown, "Start off") == NULL);
    cr_assert_null(screen_find(shown, "style"), "not all define it, and none has it");
    cr_assert_str_eq(screen_beside(shown, "light", 0)->text, "mixed");
    const uint64_t before = rig_server_world(&rig_of_one)->hash;
    click("Not in Easy");
    ASSERT_KEY(FIRST_PROP, "spawnflags", "257");
    ASSERT_KEY(SECOND_PROP, "spawnflags", "4352");
    ASSERT_KEY(THIRD_PROP, "spawnflags", "256");
    cr_assert_eq(undo_steps(), 1);
    click("Not in Easy");
    ASSERT_KEY(THIRD_PROP, "spawnflags", "-");
    cr_assert_eq(rig_server_world(&rig_of_one)->hash, before);
    enter(field("Position", 2), "64");
    ASSERT_KEY(SECOND_PROP, "origin", "100 0 64");
    ASSERT_KEY(THIRD_PROP, "origin", "-100 0 64");
}

Test(inspector, a_props_pose_is_typed_with_tab_between_the_numbers)
{
    start("prop crate 0 50 16\nplayer a\ngoto 0 200 100\naim 0 50 16\nclick");
    screen_click(shown, field("Position", 0));
    for (const char *const *number = ARGS("1.5", "-20", "32", "0", "0", "90", "2"); *number != NULL;
         number++) {
        screen_type(shown, *number);
        screen_key(shown, number[1] != NULL ? SDLK_TAB : SDLK_RETURN, 0);
    }
    drain();
    const ng_id crate = ng_selection_of(rig_server_world(&rig_of_one), 1).items[0];
    assert_near(rig_position(&rig_of_one, crate), ng_dv(1.5, -20, 32), 0);
    assert_near(rig_axis(&rig_of_one, crate, 0), ng_dv(0, 1, 0), 1e-5);
    assert_near(ng_growth_scale(rig_server_pose(&rig_of_one, crate).growth), ng_dv(2, 1, 1), 0);
    cr_assert_eq(undo_steps(), 5);
}

Test(inspector, the_file_menu_leads_to_worldspawns_keys)
{
    start("player a\nwait 1");
    click("File");
    click("Map settings (worldspawn)");
    cr_assert(screen_find(shown, "worldspawn") != NULL && screen_find(shown, "Position") == NULL);
    enter(screen_middle_of(shown, "new key"), "message");
    screen_type(shown, "The Keep");
    screen_key(shown, SDLK_RETURN, 0);
    drain();
    ASSERT_KEY(ng_selection_of(rig_server_world(&rig_of_one), 1).items[0], "message", "The Keep");
}

Test(inspector, refusals_give_their_reasons)
{
    start(ONE_LIGHT);
    enter(field("note", 0), "say \"hi\"");
    assert_mentions(toast(), "double quote");
    enter(field("light", 0), "1e");
    assert_mentions(toast(), "light takes a number, not '1e'");
    enter(field("Position", 0), "99999");
    assert_mentions(toast(), "edge of the world");
    enter(field("Position", 0), "-");
    assert_mentions(toast(), "Position takes a number");
    cr_assert_eq(undo_steps(), 0);
}

Test(inspector, random_clicks_and_keys_are_never_corrected)
{
    static const SDL_Keycode keys[] = {SDLK_RETURN, SDLK_TAB, SDLK_BACKSPACE, SDLK_ESCAPE, SDLK_UP};
    start("player a\nselect class light");
    ng_random random = {.seed = 1};
    size_t edits = 0;
    for (int i = 0; i < 300; i++) {
        const uint64_t bits = ng_random_bits(&random);
        const ng_screen_point at = {940 + (double)(bits >> 8 & 0xFFFF) / 200,
                                    110 + (double)(bits >> 24 & 0xFF)};
        if (ng_client_scene(state.client)->world->props.count == 0)
            screen_key(shown, SDLK_z, KMOD_LCTRL);
        if (ng_selection_of(ng_client_scene(state.client)->world, 1).count == 0)
            screen_key(shown, SDLK_a, KMOD_LCTRL);
        const uint64_t before = ng_client_scene(state.client)->world->hash;
        if (bits % 8 < 3)
            screen_click(shown, at);
        else if (bits % 8 == 3)
            drag(at, 20, 5);
        else if (bits % 8 < 6)
            screen_type(shown, bits & 8 ? "12" : "\u4E16\"");
        else
            screen_key(shown, keys[(bits >> 8) % NG_COUNT(keys)], 0);
        edits += ng_client_scene(state.client)->world->hash != before;
    }
    drain();
    cr_assert_gt(edits, 10, "only %zu", edits);
}

static const char source_definitions[] =
    "@PointClass = logic_relay [ output OnTrigger(void) : \"\" input Trigger(void) : \"\" ]\n"
    "@PointClass = lamp [ output OnBreak(void) : \"\" input TurnOn(void) : \"\" input Dim(float) : \"\" ]\n";

static const char source_map[] =
    VMF(VMF_SLAB("BRICK/WALL", ""),
        SOURCE_ENTITY("logic_relay",
                      KEY("origin", "0 0 16") "connections\n{\n" KEY("OnTrigger", "gone,Kill,,0,-1") "}\n")
            SOURCE_ENTITY("lamp", KEY("origin", "100 0 16") KEY("targetname", "porch")));

/// On the server.
static void assert_only_output(const char *expected)
{
    drain();
    const ng_world *world = rig_server_world(&rig_of_one);
    const ng_output_list list =
        ng_prop_outputs(world->level, &world->blobs, ng_world_prop(world, FIRST_PROP));
    cr_assert_eq(list.count, 1);
    const ng_name value = ng_name_from(list.items[0].line.value);
    cr_assert_str_eq(value.text, expected, "it is '%s'", value.text);
    free(list.items);
}

Test(inspector, an_output_is_made_from_what_the_classes_and_the_world_offer)
{
    start_on(source_map, source_definitions,
             "player a\ngoto 100 -200 100\naim 100 0 16\nselect class logic_relay");
    cr_assert_eq(screen_find(shown, "OnTrigger: gone.Kill")->colour, NG_BAD);
    screen_click(shown, field("OnTrigger: gone.Kill", 0));
    click("Add an output");
    cr_assert_null(screen_find(shown, "OnBreak"));
    click("OnTrigger");
    screen_click(shown, field("Target", 0));
    click("porch");
    screen_click(shown, field("Input", 0));
    cr_assert(screen_find(shown, "TurnOn") != NULL && screen_find(shown, "Trigger") == NULL);
    click("Dim");
    enter(field("Parameter", 0), "1,5");
    assert_mentions(toast(), "comma");
    enter(field("Parameter", 0), "0.5");
    enter(field("Delay", 0), "2");
    click("Only once");
    assert_only_output("porch,Dim,0.5,2,1");
    cr_assert_eq(screen_find(shown, "OnTrigger: porch.Dim(0.5)")->colour, NG_INK);
    screen_click(shown, field("Target", 0));
    screen_draw(shown);
    screen_type(shown, "po*");
    screen_key(shown, SDLK_RETURN, 0);
    assert_only_output("po*,Dim,0.5,2,1");
    screen_click(shown, field("Target", 0));
    cr_assert_not_null(screen_find(shown, "!activator"), "the last search still filters the list");
    screen_key(shown, SDLK_ESCAPE, 0);
    click("Pick");
    const ng_camera camera = ng_editor_state_camera(&state);
    screen_click(shown, ng_camera_project(&camera, ng_dv(100, 0, 16)));
    assert_only_output("porch,Dim,0.5,2,1");
}
