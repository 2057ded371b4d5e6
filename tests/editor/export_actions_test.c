// Ctrl+S in an editor that does not know where the map's file is.
#include "client/editor/export_actions.h"
#include "shared/map/load.h"
#include "shared/os/file.h"
#include "tests/support/hosts.h"
#include "tests/support/rig.h"

HOSTING_SUITE(errands);

static ng_sentence press_save(ng_errands *errands, ng_desk *desk)
{
    desk->errand = NG_ORDER_SAVE;
    ng_errands_run(errands, desk);
    return desk->remark;
}

Test(errands, a_save_that_may_not_replace_the_served_map_takes_a_free_name_and_keeps_to_it)
{
    ng_error error;
    write_floor_map("yard.map", "");
    copy_file("yard.map", "before");
    rig r = rig_play_on(ng_level_load((ng_level_files){"yard.map"}, NULL, &error), PLACES_AT("ana", "0"));
    ng_desk desk = ng_desk_make(rig_actor(&r, 0)->client, 1280, 720);
    ng_errands errands = {.target.path = "yard.map"};
    ng_sentence remark = press_save(&errands, &desk);
    assert_mentions(remark.text, "as yard-dressed.map, because yard.map is the map that was opened");
    remark = press_save(&errands, &desk);
    cr_assert_str_eq(remark.text, "Exported the map as yard-dressed.map");
    assert_same_file("yard.map", "before");
    assert_succeeds(ARGS("cat", "yard-dressed.map"), "\"crate\"");
    free(errands.fresh_path);
    rig_free(&r);
}
