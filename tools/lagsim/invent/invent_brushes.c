#include "tools/lagsim/invent/invent_brushes.h"

#include "shared/map/map_builder.h"
#include "shared/sim/world/originals.h"

#include <inttypes.h>
#include <stdio.h>

/// How many of the map's first brushes are the walls of room 0.
#define WALLS 6

/// Where the brush that was last drawn is, until something moves it.
typedef struct box {
    int32_t corners[2][3];
} box;

static box box_near_site(ng_inventor *inventor)
{
    box b;
    for (int i = 0; i < 3; i++) {
        b.corners[0][i] = inventor->site[i] + (i < 2 ? ng_between(inventor, -60, 20) : 0);
        b.corners[1][i] = b.corners[0][i] + ng_between(inventor, 1, 56);
    }
    return b;
}

static ng_name paste_name(const ng_inventor *inventor, int32_t room)
{
    ng_name name;
    snprintf(name.text, sizeof(name.text), "soak-%" PRIu64 "-%d.txt", inventor->seed, room);
    return name;
}

/// On each axis it is at one end, half way, or if `is_anywhere` at any place between.
static void say_point_of(ng_inventor *inventor, const char *verb, const box *b, bool is_anywhere)
{
    ng_buffer_print(&inventor->text, "%s", verb);
    for (int i = 0; i < 3; i++) {
        const int32_t low = b->corners[0][i];
        const int32_t high = b->corners[1][i];
        ng_buffer_print(&inventor->text, " %d",
                        is_anywhere ? ng_between(inventor, low, high)
                                    : low + (high - low) * ng_between(inventor, 0, 2) / 2);
    }
}

static void aim_at(ng_inventor *inventor, const box *b, bool is_anywhere)
{
    say_point_of(inventor, "aim", b, is_anywhere);
    ng_say_ticks(inventor, "", 1, 4);
}

static void draw(ng_inventor *inventor, const box *b)
{
    const int32_t *low = b->corners[0];
    const int32_t *high = b->corners[1];
    if (ng_one_in(inventor, 3)) {
        const int32_t shape = ng_between(inventor, 1, 2);
        const int32_t axis = ng_between(inventor, 0, 2);
        ng_buffer_print(&inventor->text, "add-brush %d %d %d %d %d %d %d %d %d", shape, axis,
                        ng_between(inventor, 3, 12), low[0], low[1], low[2], high[0], high[1], high[2]);
        ng_say(inventor, " wood");
        return;
    }
    ng_buffer_print(&inventor->text, "aim %d %d %d\ndraw %d %d %d", low[0], low[1], low[2], high[0], high[1],
                    low[2]);
    ng_say_number(inventor, "", ng_one_in(inventor, 8) ? -20 : high[2] - low[2], high[2] - low[2]);
    inventor->ticks++;
}

static void choose_brushes(ng_inventor *inventor, const box *b, int32_t room)
{
    switch (ng_between(inventor, 0, 9)) {
    case 0:
        ng_buffer_print(&inventor->text, "paste ");
        ng_say(inventor, paste_name(inventor, room).text);
        break;
    case 1:
        ng_say_number(inventor, NG_ONE_OF(inventor, "select class func_door_", "select class trigger_"), room,
                      room);
        break;
    case 2:
        ng_say_aim(inventor, 70, 90, 4);
        ng_say_point(inventor, "box", 70, 0);
        ng_say_ticks(inventor, "", 1, 10);
        break;
    case 3:
    case 4:
    case 5:
        aim_at(inventor, b, true);
        ng_say(inventor, NG_ONE_OF(inventor, "click", "click", "add on\nclick\nadd off"));
        break;
    default:
        draw(inventor, b);
    }
}

static void drag_part(ng_inventor *inventor, const box *b)
{
    const bool is_corner = ng_one_in(inventor, 3);
    aim_at(inventor, b, !is_corner);
    ng_say(inventor, is_corner ? "grab corner"
                               : NG_ONE_OF(inventor, "grab face", "grab face", "grab face", "grab extrude",
                                           "grab extrude", "grab texture move-xy", "grab texture rotate-z",
                                           "grab texture scale-x"));
    ng_say_drag(inventor, ng_one_in(inventor, 4) ? 70 : 12);
}

static void cut(ng_inventor *inventor, const box *b)
{
    const bool is_anywhere = ng_one_in(inventor, 2);
    say_point_of(inventor, NG_ONE_OF(inventor, "cut", "cut", "trim"), b, is_anywhere);
    say_point_of(inventor, "", b, is_anywhere);
    say_point_of(inventor, "", b, is_anywhere);
    ng_say(inventor, "");
}

static void name_wall(ng_inventor *inventor)
{
    const int32_t which = ng_between(inventor, 0, 2);
    const char *const verbs[] = {"subtract sparing", "align-texture", "paint"};
    ng_buffer_print(&inventor->text, "%s %" PRIu32 ":%d", verbs[which], NG_BRUSH_CREATOR,
                    ng_between(inventor, 1, WALLS));
    if (which > 0)
        ng_buffer_print(&inventor->text, " %d", ng_between(inventor, 0, 7));
    ng_say(inventor, which == 2 ? " moss" : "");
}

static void edit(ng_inventor *inventor, const box *b, int32_t room)
{
    switch (ng_between(inventor, 0, 15)) {
    case 0:
    case 1:
        cut(inventor, b);
        break;
    case 2:
        ng_say(inventor, NG_ONE_OF(inventor, "subtract", "subtract", "hollow 2", "hollow 0.125"));
        break;
    case 3:
        ng_say(inventor, NG_ONE_OF(inventor, "mirror 0", "mirror 1", "mirror 2", "grab rotate-z\ntype 90",
                                   "grab rotate-x\ntype 0.01", "set-scale 0 1.5"));
        break;
    case 4:
        ng_say_number(inventor,
                      NG_ONE_OF(inventor, "make func_door_", "make trigger_", "set classname trigger_"), room,
                      room);
        break;
    case 5:
        ng_say(inventor, NG_ONE_OF(inventor, "texture moss", "texture *water", "texture clip",
                                   "texture stone", "make worldspawn", "make worldspawn"));
        break;
    case 6:
        ng_say(inventor,
               NG_ONE_OF(inventor, "duplicate", "delete", "delete", "texture-lock off", "texture-lock on"));
        break;
    case 7:
    case 8:
        ng_say(inventor, NG_ONE_OF(inventor, "undo", "undo\nundo", "undo\nredo", "undo\nundo\nredo"));
        break;
    case 9:
        (room == 0 ? name_wall : ng_say_handle_drag)(inventor);
        break;
    case 10:
    case 11:
        ng_say_handle_drag(inventor);
        break;
    default:
        drag_part(inventor, b);
    }
}

void ng_invent_brush_edits(ng_inventor *inventor, int32_t room)
{
    const box b = box_near_site(inventor);
    ng_say(inventor, "tool brush");
    choose_brushes(inventor, &b, room);
    for (int32_t left = ng_between(inventor, 1, 5); left > 0; left--)
        edit(inventor, &b, room);
    if (!ng_one_in(inventor, 4))
        ng_say(inventor, NG_ONE_OF(inventor, "tool select", "tool select\ndeselect"));
}

static ng_dvec corner_of(const box *b, int which)
{
    return ng_dv(b->corners[which][0], b->corners[which][1], b->corners[which][2]);
}

ng_invented_file ng_invent_paste(ng_inventor *inventor, int32_t room)
{
    ng_map_builder map = ng_map_builder_begin();
    const box wall = box_near_site(inventor);
    const box door = box_near_site(inventor);
    ng_map_builder_add_wall(&map, corner_of(&wall, 0), corner_of(&wall, 1), 3, "brick");
    ng_map_builder_finish(&map);
    ng_buffer_print(&map, "{\n\"classname\" \"func_door_%d\"\n\"targetname\" \"gate%d\"\n", room, room);
    ng_map_builder_add_box(&map, corner_of(&door, 0), corner_of(&door, 1), "door");
    ng_map_builder_finish(&map);
    ng_buffer_print(&map, "{\n\"classname\" \"%s_%d\"\n\"target\" \"gate%d\"\n\"origin\" \"",
                    NG_ONE_OF(inventor, "light", "misc"), room, room);
    ng_buffer_add_numbers(&map, corner_of(&wall, 1).axis, 3, 0);
    ng_buffer_print(&map, "\"\n}\n");
    return (ng_invented_file){paste_name(inventor, room), map};
}
