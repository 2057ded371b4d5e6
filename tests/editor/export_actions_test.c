// Ctrl+S in an editor that does not know where the map's file is.
#include "client/editor/export_actions.h"
#include "shared/map/load.h"
#include "shared/os/file.h"
#include "tests/support/hosts.h"
#include "tests/support/rig.h"

HOSTING_SUITE(export_actions);

static ng_sentence press_save(ng_export_actions *export_actions, ng_editor_state *state)
{
    state->export_action = NG_UI_SAVE;
    ng_export_actions_run(export_actions, state);
    return state->status_message;
}

Test(export_actions, a_save_that_may_not_replace_the_served_map_takes_a_free_name_and_keeps_to_it)
{
    ng_error error;
    write_floor_map("yard.map", "");
    copy_file("yard.map", "before");
    rig r = rig_play_on(ng_level_load((ng_level_files){"yard.map"}, NULL, &error), PLACES_AT("ana", "0"));
    ng_editor_state state = ng_editor_state_make(rig_actor(&r, 0)->client, 1280, 720);
    ng_export_actions export_actions = {.target.path = "yard.map"};
    ng_sentence status_message = press_save(&export_actions, &state);
    assert_mentions(status_message.text, "as yard-dressed.map, because yard.map is the map that was opened");
    status_message = press_save(&export_actions, &state);
    cr_assert_str_eq(status_message.text, "Exported the map as yard-dressed.map");
    assert_same_file("yard.map", "before");
    assert_succeeds(ARGS("cat", "yard-dressed.map"), "\"crate\"");
    free(export_actions.fresh_path);
    rig_free(&r);
}
