#include "tools/lagsim/invent/invent.h"

#include "shared/map/map_builder.h"
#include "shared/map/parse/parse.h"
#include "shared/os/file.h"
#include "tools/lagsim/invent/invent_brushes.h"
#include "tools/lagsim/invent/invent_poses.h"

#include <inttypes.h>

#define MOST_PLAYERS 6
#define ROOM_HALF 260
#define ENTITIES_IN_ROOM 3

/// Players who edit brushes without pause make more events than the narrowest links carry.
#define BRUSH_CAP_FACTOR 8

static void go_near_site(ng_inventor *inventor)
{
    const int32_t x = ng_between(inventor, 70, 140) * (ng_one_in(inventor, 2) ? 1 : -1);
    const int32_t y = ng_between(inventor, 70, 140) * (ng_one_in(inventor, 2) ? 1 : -1);
    const int32_t z = ng_between(inventor, 60, 130);
    ng_buffer_print(&inventor->text, "goto %d %d %d\n", inventor->site[0] + x, inventor->site[1] + y,
                    inventor->site[2] + z);
    inventor->ticks++;
}

/// The ghost is the dearest thing to simulate, so it is mostly aimed before it appears.
static void place(ng_inventor *inventor)
{
    ng_say_number(inventor, "yaw", -180, 180);
    ng_say_aim(inventor, 100, ng_one_in(inventor, 3) ? 40 : 0, 20);
    ng_buffer_print(&inventor->text, "tool place ");
    const ng_kind_names own = inventor->own_kinds;
    if (own.count > 0 && ng_one_in(inventor, 2))
        ng_buffer_print(&inventor->text, "\"%s\"\n",
                        own.items[ng_between(inventor, 0, (int32_t)own.count - 1)]);
    else
        ng_say(inventor, NG_ONE_OF(inventor, "crate", "crate", "box", "plank", "stool", "picture", "drawer",
                                   "ramp", "door"));
    if (ng_one_in(inventor, 16))
        ng_say_aim(inventor, 100, 0, 12);
    ng_say(inventor, ng_one_in(inventor, 2) ? "click\ntool select" : "click\ntool select\naim placed\nclick");
}

static void choose(ng_inventor *inventor)
{
    if (ng_one_in(inventor, 4)) {
        ng_say_aim(inventor, 100, 140, 4);
        ng_say_point(inventor, "box", 100, 0);
        ng_say_ticks(inventor, "", 1, 10);
    } else {
        ng_say_aim(inventor, 25, 16, 20);
        ng_say(inventor, "click");
    }
}

static void carry(ng_inventor *inventor)
{
    ng_say_aim(inventor, 25, 16, 4);
    ng_say(inventor, "pick-up");
    ng_say_aim(inventor, 60, 0, ng_one_in(inventor, 16) ? 12 : 1);
    ng_say(inventor, NG_ONE_OF(inventor, "click\ncancel", "click\ncancel", "cancel"));
}

void ng_invent_gesture(ng_inventor *inventor)
{
    switch (ng_between(inventor, 0, 13)) {
    case 0:
        place(inventor);
        break;
    case 1:
    case 2:
    case 3:
        choose(inventor);
        break;
    case 4:
        (ng_one_in(inventor, 3) ? carry : choose)(inventor);
        break;
    case 5:
        ng_say(inventor,
               NG_ONE_OF(inventor, "add on", "add off", "add off", "fine on", "fine off", "tilt on",
                         "tilt off", "mount on", "mount off", "space local", "space world", "snap 8 15",
                         "snap 4 10 absolute", "snap 0 0", "snap scale 0.25", "mid-air on", "mid-air off"));
        break;
    case 6:
    case 7:
        ng_say(inventor, NG_ONE_OF(inventor, "undo", "undo", "redo", "undo\nundo\nredo", "delete",
                                   "duplicate", "drop", "deselect"));
        break;
    case 8:
        go_near_site(inventor);
        break;
    default:
        ng_say_handle_drag(inventor);
    }
}

/// To whatever is near the site, which may be the selection itself or one of its children.
static void attach(ng_inventor *inventor)
{
    if (ng_one_in(inventor, 2))
        choose(inventor);
    for (int32_t left = ng_between(inventor, 1, 3); left > 0; left--) {
        ng_say_point(inventor, "attach", 40, 16);
        ng_say(inventor, "");
    }
    if (ng_one_in(inventor, 3))
        ng_say(inventor, NG_ONE_OF(inventor, "detach", "detach\nundo", "undo", "undo\nredo"));
}

static void run(ng_inventor *inventor)
{
    ng_buffer_print(&inventor->text, "run %d", ng_between(inventor, -3, 3));
    ng_buffer_print(&inventor->text, " %d", ng_between(inventor, -3, 3));
    ng_say_ticks(inventor, "", 1, 30);
    if (ng_one_in(inventor, 2))
        ng_say(inventor, "jump");
}

/// Among the props, with gestures in mid-stride and strides in mid-drag. It may leave the player walking.
static void walk_about(ng_inventor *inventor)
{
    ng_say(inventor, "walk on");
    for (int32_t left = ng_between(inventor, 1, 4); left > 0; left--) {
        const bool drags = ng_one_in(inventor, 4);
        if (drags)
            ng_say(inventor, "grab move-x");
        run(inventor);
        if (drags)
            ng_say_drag(inventor, 9);
        else
            ng_invent_gesture(inventor);
    }
    if (!ng_one_in(inventor, 4))
        ng_say(inventor, "walk off");
    go_near_site(inventor);
}

/// To whatever is near the site, which may be nothing.
static void link_entities(ng_inventor *inventor)
{
    ng_say_point(inventor, "target", 60, 32);
    ng_say(inventor, NG_ONE_OF(inventor, "", "", " killtarget"));
}

/// The inspector's tick boxes and pose fields.
static void use_inspector(ng_inventor *inventor)
{
    if (ng_one_in(inventor, 2))
        ng_say_number(inventor, NG_ONE_OF(inventor, "set-flag spawnflags 1", "set-flag spawnflags 256"), 0,
                      1);
    else if (ng_one_in(inventor, 2))
        ng_say_number(inventor, NG_ONE_OF(inventor, "set-rotation 2", "set-rotation 1"), -90, 90);
    else
        ng_say_number(inventor, "set-position 2", inventor->site[2] + 16, inventor->site[2] + 64);
}

/// Each room's entities have classes of their own, since `select class` reaches into every room.
static void edit_keys(ng_inventor *inventor, int32_t room)
{
    if (!ng_one_in(inventor, 4))
        ng_say_number(inventor,
                      NG_ONE_OF(inventor, "select class light_", "select class item_",
                                "select class func_door_", "select class trigger_"),
                      room, room);
    for (int32_t left = ng_between(inventor, 1, 3); left > 0; left--) {
        switch (ng_between(inventor, 0, 10)) {
        case 0:
            ng_say_point(inventor, "set origin \"", 60, 40);
            ng_say(inventor, "\"");
            break;
        case 1:
            ng_say_number(inventor, "set classname light_", room, room);
            break;
        case 2:
            ng_say_number(inventor, "set angle", -2, 400);
            break;
        case 3:
            ng_say(inventor, NG_ONE_OF(inventor, "unset light", "unset style", "unset angle", "unset target",
                                       "unset origin"));
            break;
        case 4:
            ng_say(inventor,
                   NG_ONE_OF(inventor, "set target a", "set message \"a # b\"", "set message \"\"",
                             "set mangle \"30 -45 0\"", "set movedir \"1 0 0\"", "set message a\\"));
            break;
        case 5:
        case 6:
            link_entities(inventor);
            break;
        case 7:
            use_inspector(inventor);
            break;
        default:
            ng_say_number(inventor, NG_ONE_OF(inventor, "set light", "set Light", "set style"), 0, 3);
        }
    }
    if (ng_one_in(inventor, 2)) {
        ng_say(inventor, NG_ONE_OF(inventor, "grab key light", "grab key light", "grab key light move-z",
                                   "grab key angle", "grab key mangle rotate-y", "grab key lip"));
        ng_say_drag(inventor, 9);
    }
    if (ng_one_in(inventor, 2))
        ng_say(inventor, NG_ONE_OF(inventor, "undo", "undo\nundo", "undo\nredo"));
}

/// Chat, and the history panel.
static void talk(ng_inventor *inventor)
{
    for (int32_t left = ng_one_in(inventor, 30) ? 120 : ng_between(inventor, 1, 3); left > 0; left--)
        ng_say_number(inventor, NG_ONE_OF(inventor, "say door", "say \"caf\xC3\xA9\" #2 %s"), 0, 999);
    ng_say(inventor, NG_ONE_OF(inventor, "ping", "ping", "checkpoint list", "checkpoint make a",
                               "undo\nundo strictly\nundo strictly", "redo\nredo strictly"));
}

static void edit_outputs(ng_inventor *inventor, int32_t room)
{
    ng_say_number(inventor,
                  NG_ONE_OF(inventor, "select class light_", "select class item_", "select class trigger_"),
                  room, room);
    for (int32_t left = ng_between(inventor, 1, 4); left > 0; left--) {
        ng_say(inventor,
               NG_ONE_OF(inventor, "add-output OnTrigger a Open \"\" 0 -1",
                         "add-output OnUser1 !self Say \"a b\" 0.5 1", "set-output 1 target b",
                         "set-output 2 delay 2", "set-output 0:1 times 1", "set-output 1 parameter 1,2",
                         "remove-output 1", "remove-output 3", "undo", "undo\nredo"));
    }
}

static void change_link(ng_inventor *inventor)
{
    const int32_t trip = ng_between(inventor, 0, 500);
    const int32_t jitter = ng_between(inventor, 0, 100);
    ng_buffer_print(&inventor->text, "link %d %d", trip, jitter);
    ng_say_number(inventor, "", 0, 25);
}

static void interrupt(ng_inventor *inventor)
{
    const bool may_rejoin = ng_one_in(inventor, 40);
    const int32_t longest = may_rejoin ? 7200 : ng_one_in(inventor, 8) ? 900 : 200;
    const bool in_mid_drag = ng_one_in(inventor, 3);
    if (in_mid_drag)
        ng_say(inventor, "grab move-z");
    if (ng_one_in(inventor, 2))
        ng_say_ticks(inventor, "freeze", 1, longest);
    else
        ng_say_number(inventor, "outage", 1, longest);
    if (in_mid_drag)
        ng_say(inventor, "drag 0 0 4 1\nrelease");
    if (may_rejoin) // to use steps from before the rejoin
        ng_say(inventor, "wait 300\nundo\nundo\nredo");
}

static void make_trouble(ng_inventor *inventor)
{
    static const struct {
        const char *verb;
        int32_t least, most, none;
    } faults[] = {
        {"fault burst", 2, 20, 0},    {"fault duplicate", 1, 30, 0}, {"fault corrupt", 1, 15, 0},
        {"fault cap", 16, 128, 0},    {"fault cap-up", 8, 64, 0},    {"fault cap-down", 8, 64, 0},
        {"fault queue", 50, 3000, 0}, {"fault delay-up", 1, 400, 0}, {"fault delay-down", 1, 400, 0},
        {"fault loss-up", 1, 30, 0},  {"fault loss-down", 1, 30, 0}, {"drift", -3, 3, 0},
        {"fps", 5, 240, 60},
    };
    if (ng_one_in(inventor, 3)) {
        (ng_one_in(inventor, 4) ? change_link : interrupt)(inventor);
        return;
    }
    const int32_t which = ng_between(inventor, 0, NG_COUNT(faults) - 1);
    const bool mends = ng_one_in(inventor, 2);
    const bool is_widened =
        inventor->brush_quarters > 0 &&
        NG_TEXT_ANY(ng_text_is, ng_text_of(faults[which].verb), "fault cap", "fault cap-down");
    const int32_t factor = is_widened ? BRUSH_CAP_FACTOR : 1;
    ng_say_number(inventor, faults[which].verb, mends ? faults[which].none : factor * faults[which].least,
                  mends ? faults[which].none : factor * faults[which].most);
}

/// A gesture, and now and then something else.
static void invent_work(ng_inventor *inventor, int32_t room)
{
    ng_invent_gesture(inventor);
    if (ng_one_in(inventor, 6))
        edit_keys(inventor, room);
    if (ng_one_in(inventor, 6))
        attach(inventor);
    for (int32_t left = inventor->brush_quarters; left > 0; left--)
        if (ng_one_in(inventor, 4))
            ng_invent_brush_edits(inventor, room);
    if (inventor->has_outputs && ng_one_in(inventor, 5))
        edit_outputs(inventor, room);
    if (inventor->figure.kind != NULL && ng_one_in(inventor, 3))
        ng_invent_poses(inventor, room);
    if (ng_one_in(inventor, 16))
        talk(inventor);
    if (ng_one_in(inventor, 16))
        walk_about(inventor);
}

static void invent_player(ng_inventor *inventor, int32_t number, int32_t room, int64_t ticks, bool is_alone)
{
    const bool restarts = number == 1 && ng_one_in(inventor, 10);
    int64_t restart_at = restarts ? ng_between(inventor, 1, (int32_t)ticks) : INT64_MAX;
    inventor->ticks = 0;
    change_link(inventor);
    ng_say(inventor, NG_ONE_OF(inventor, "fps 24", "fps 30", "fps 60", "fps 60", "fps 75", "fps 144"));
    go_near_site(inventor);
    while (inventor->ticks < ticks) {
        invent_work(inventor, room);
        if (ng_one_in(inventor, 12))
            make_trouble(inventor);
        if (ng_one_in(inventor, 3))
            ng_say_ticks(inventor, "wait", 1, 60);
        if (is_alone)
            ng_say(inventor, "expect corrections 0");
        if (inventor->ticks >= restart_at) {
            ng_say_number(inventor, "restart", 1, 600);
            restart_at = INT64_MAX;
        }
    }
}

/// No drag in one room leads to another. A selection box reaches any distance, so one seldom can, through a
/// hole that an edit has left in a floor.
static void move_to_room(ng_inventor *inventor, int32_t room)
{
    inventor->site[0] = room * 9000;
    inventor->site[1] = room * 7000;
    inventor->site[2] = room * 5000;
}

static ng_dvec spot(ng_inventor *inventor, int32_t spread, int32_t lowest, int32_t highest)
{
    const double x = ng_between(inventor, -spread, spread);
    const double y = ng_between(inventor, -spread, spread);
    const double z = ng_between(inventor, lowest, highest);
    return ng_dv(inventor->site[0] + x, inventor->site[1] + y, inventor->site[2] + z);
}

static void build_shell(ng_map_builder *map, ng_dvec site)
{
    const ng_dvec low = ng_add(site, ng_dv(-ROOM_HALF, -ROOM_HALF, -16));
    const ng_dvec high = ng_add(site, ng_dv(ROOM_HALF, ROOM_HALF, ROOM_HALF));
    for (int axis = 0; axis < 3; axis++) {
        ng_dvec inner_high = high;
        ng_dvec inner_low = low;
        inner_high.axis[axis] = low.axis[axis] + 16;
        inner_low.axis[axis] = high.axis[axis] - 16;
        ng_map_builder_add_box(map, low, inner_high, "stone");
        ng_map_builder_add_box(map, inner_low, high, "stone");
    }
}

/// Thin walls at odd angles, ramps and shelves, which may run through each other.
static void build_obstacle(ng_inventor *inventor, ng_map_builder *map)
{
    const ng_dvec foot = spot(inventor, 130, 0, 0);
    const double width = ng_between(inventor, 8, 70);
    const double depth = ng_between(inventor, -70, 70);
    const double height = ng_between(inventor, 4, 50);
    const int32_t shape = ng_between(inventor, 0, 2);
    if (shape == 0)
        ng_map_builder_add_wall(map, foot, ng_add(foot, ng_dv(width, depth, height)),
                                ng_between(inventor, 1, 32) / 8.0, "brick");
    else if (shape == 1)
        ng_map_builder_add_ramp(map, ng_add(foot, ng_dv(0, 0, -4)),
                                ng_add(foot, ng_dv(width, 8 + fabs(depth), height)), foot.z, "wood");
    else
        ng_map_builder_add_box(map, ng_add(foot, ng_dv(0, 0, height)),
                               ng_add(foot, ng_dv(width, 8 + fabs(depth), height + 2)), "metal");
}

/// A door and a trigger, where the players click and place.
static void build_brush_entities(ng_inventor *inventor, ng_map_builder *map, int32_t room)
{
    for (int is_trigger = 0; is_trigger < 2; is_trigger++) {
        const ng_dvec foot = spot(inventor, 50, 0, 0);
        ng_buffer_print(map, "{\n\"classname\" \"%s_%d\"\n\"angle\" \"90\"\n",
                        is_trigger ? "trigger" : "func_door", room);
        ng_map_builder_add_box(map, foot, ng_add(foot, is_trigger ? ng_dv(48, 48, 40) : ng_dv(40, 7, 56)),
                               is_trigger ? "trigger" : "door");
        ng_map_builder_finish(map);
    }
}

static ng_buffer invent_map(ng_inventor *inventor, int32_t rooms)
{
    ng_map_builder map = ng_map_builder_begin();
    for (int32_t room = 0; room < rooms; room++) {
        move_to_room(inventor, room);
        build_shell(&map, spot(inventor, 0, 0, 0));
        for (int32_t left = ng_between(inventor, 0, 10); left > 0; left--)
            build_obstacle(inventor, &map);
    }
    ng_map_builder_finish(&map);
    for (int32_t room = 0; room < rooms; room++) {
        move_to_room(inventor, room);
        build_brush_entities(inventor, &map, room);
    }
    for (int32_t i = 0; i < rooms * ENTITIES_IN_ROOM; i++) {
        move_to_room(inventor, i / ENTITIES_IN_ROOM);
        ng_buffer_print(&map, "{\n\"classname\" \"%s_%d\"\n\"light\" \"1\"\n\"origin\" \"",
                        i % ENTITIES_IN_ROOM == 0 ? "item" : "light", i / ENTITIES_IN_ROOM);
        ng_buffer_add_numbers(&map, spot(inventor, 60, 16, 48).axis, 3, 0);
        ng_buffer_print(&map, "\"\n}\n");
    }
    return map;
}

static void write_solid(ng_buffer *out, const ng_map *map, const ng_map_brush *brush)
{
    ng_buffer_print(out, "solid\n{\n");
    for (uint32_t i = 0; i < brush->faces.count; i++) {
        const ng_map_face *face = &ng_map_faces(map, brush)[i];
        ng_buffer_print(out, "side\n{\n\"plane\" \"%.*s\"\n\"material\" \"%s\"\n}\n",
                        (int)(face->texture.start - face->text.start), face->text.start,
                        ng_text_is(face->texture, "trigger") ? "tools/toolstrigger" : "brick/wall");
    }
    ng_buffer_print(out, "}\n");
}

/// Frees the Quake map. Every other entity gets an output.
static ng_buffer as_vmf(ng_buffer quake)
{
    ng_map map;
    ng_error error;
    ng_buffer out = {0};
    const bool is_parsed = ng_map_parse(&map, "", ng_buffer_text(&quake), &error);
    for (size_t i = 0; is_parsed && i < map.entities.count; i++) {
        const ng_map_entity *entity = &map.entities.items[i];
        const ng_keys keys = ng_map_keys(&map, entity);
        ng_buffer_print(&out, "%s\n{\n", i == 0 ? "world" : "entity");
        for (const ng_map_key *key = keys.items; key < keys.items + keys.count; key++)
            ng_buffer_print(&out, "\"%.*s\" \"%.*s\"\n", (int)key->name.length, key->name.start,
                            (int)key->value.length, key->value.start);
        if (i % 2 == 1)
            ng_buffer_print(&out, "connections\n{\n\"OnSpawn\" \"a,Close,,0,-1\"\n}\n");
        for (uint32_t j = 0; j < entity->brushes.count; j++)
            write_solid(&out, &map, &map.brushes.items[entity->brushes.first + j]);
        ng_buffer_print(&out, "}\n");
    }
    ng_map_free(&map);
    free(quake.items);
    return out;
}

static void furnish(ng_inventor *inventor, int32_t rooms)
{
    static const char *const props[] = {"prop crate", "prop crate", "prop drawer", "prop door"};
    for (int32_t room = 0; room < rooms; room++) {
        move_to_room(inventor, room);
        for (int32_t i = 0; i < (int32_t)NG_COUNT(props); i++) {
            ng_say_point(inventor, props[i], 10 + 25 * i, 16);
            ng_buffer_print(&inventor->text, "\n");
        }
    }
    inventor->first_figure = rooms > 0 ? rooms * (ENTITIES_IN_ROOM + (int32_t)NG_COUNT(props)) + 1 : 0;
    for (int32_t room = 0; room < rooms && inventor->figure.kind != NULL; room++) {
        move_to_room(inventor, room);
        ng_buffer_print(&inventor->text, "prop %s", inventor->figure.kind);
        ng_say_point(inventor, "", 50, 32);
        ng_buffer_print(&inventor->text, "\n");
    }
}

ng_invention ng_invent(uint64_t seed, const char *map_path, bool makes_map, ng_kind_names own_kinds,
                       ng_posable figure)
{
    static const int32_t brush_quarters[] = {0, 1, 1, 1, 0, 1, 1, 12};
    ng_inventor inventor = {.random.seed = seed,
                            .seed = seed,
                            .brush_quarters = brush_quarters[seed % NG_COUNT(brush_quarters)],
                            .has_outputs = ng_file_has_ending(map_path, ".vmf"),
                            .own_kinds = own_kinds,
                            .figure = figure};
    const int32_t players = ng_between(&inventor, 1, MOST_PLAYERS);
    const int32_t loners = makes_map ? ng_between(&inventor, 0, players / 2) : 0;
    const bool tests_sync = players <= 3 && ng_one_in(&inventor, 16); // which is some ten times slower
    const int32_t ticks = ng_between(&inventor, 20, tests_sync ? 30 : 180) * 60;
    const ng_buffer map = makes_map ? invent_map(&inventor, 1 + loners) : (ng_buffer){0};
    ng_buffer_print(&inventor.text, "# Made up by netgizmo-lagsim --soak from seed %" PRIu64 ".\n", seed);
    ng_buffer_print(&inventor.text, "map \"%s\"\ncheck invariants\n%s", map_path,
                    tests_sync ? "check sync\n" : "");
    ng_say_number(&inventor, "seed", 0, 999999999);
    furnish(&inventor, makes_map ? 1 + loners : 0);
    for (int32_t number = 1; number <= players; number++) {
        const int32_t room = number > players - loners ? players - number + 1 : 0;
        move_to_room(&inventor, room);
        inventor.site[2] -= makes_map ? 0 : 64; // from the eye at the start
        const bool is_alone = room > 0 || players - loners == 1;
        ng_buffer_print(&inventor.text, "\nplayer %s%d\n%s", is_alone ? "loner" : "rival", number,
                        makes_map ? "" : "origin start\n");
        invent_player(&inventor, number, room, ticks, is_alone);
    }
    ng_invention invention = {makes_map && inventor.has_outputs ? as_vmf(map) : map,
                              .scenario = inventor.text};
    for (int32_t room = 0; room <= loners; room++) {
        move_to_room(&inventor, room);
        NG_PUSH(invention.pastes, ng_invent_paste(&inventor, room));
    }
    return invention;
}

void ng_invention_free(ng_invention *invention)
{
    NG_EACH (ng_invented_file, file, invention->pastes)
        free(file->text.items);
    free(invention->pastes.items);
    free(invention->map.items);
    free(invention->scenario.items);
}
