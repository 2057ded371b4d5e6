#include "tools/lagsim/invent/invent_poses.h"

static void select_figure(ng_inventor *inventor, int32_t room)
{
    if (inventor->first_figure > 0 && !ng_one_in(inventor, 6)) {
        ng_say_number(inventor, ng_one_in(inventor, 4) ? "select also" : "select ids",
                      inventor->first_figure + room, inventor->first_figure + room);
        return;
    }
    ng_say_aim(inventor, 100, 0, 4);
    ng_buffer_print(&inventor->text, "tool place \"%s\"\n", inventor->figure.kind);
    ng_say(inventor, "click\ntool select\naim placed\nclick");
}

static void drag_joint(ng_inventor *inventor)
{
    const ng_kind_names joints = inventor->figure.joints;
    ng_buffer_print(&inventor->text, "bone \"%s\"\n",
                    joints.count > 0 ? ng_one_of(inventor, joints.items, joints.count) : "");
    ng_say(inventor,
           NG_ONE_OF(inventor, "grab rotate-x", "grab rotate-y", "grab rotate-z", "grab rotate-view",
                     "grab move-x", "grab move-z", "grab move-xy", "grab move-view"));
    ng_say_drag(inventor, 20);
}

void ng_invent_poses(ng_inventor *inventor, int32_t room)
{
    if (inventor->first_figure > 0 && ng_one_in(inventor, 3)) { // whatever is selected, to one of its bones
        ng_buffer_print(&inventor->text, "attach-to %d", inventor->first_figure + room);
        ng_say_number(inventor, "", 0, (int32_t)inventor->figure.joints.count);
    }
    select_figure(inventor, room);
    for (int32_t left = ng_between(inventor, 1, 4); left > 0; left--) {
        if (!ng_one_in(inventor, 3)) {
            drag_joint(inventor);
        } else if (ng_one_in(inventor, 5)) {
            ng_buffer_print(&inventor->text, "pose-frame \"%s\"", inventor->figure.animation);
            ng_say_number(inventor, "", 0, 3);
        } else {
            ng_say(inventor, NG_ONE_OF(inventor, "mirror-pose", "reset-bone", "reset-pose", "copy-pose",
                                       "undo", "undo\nredo", "bone"));
        }
    }
}
