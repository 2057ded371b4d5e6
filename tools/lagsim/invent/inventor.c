#include "tools/lagsim/invent/inventor.h"

#include "shared/sim/events/handles.h"

#include <string.h>

int32_t ng_between(ng_inventor *inventor, int32_t least, int32_t most)
{
    return least + (int32_t)(ng_random_bits(&inventor->random) % (uint32_t)(most - least + 1));
}

bool ng_one_in(ng_inventor *inventor, int32_t odds)
{
    return ng_between(inventor, 1, odds) == 1;
}

const char *ng_one_of(ng_inventor *inventor, const char *const *choices, size_t count)
{
    return choices[ng_between(inventor, 0, (int32_t)count - 1)];
}

void ng_say(ng_inventor *inventor, const char *lines)
{
    ng_buffer_print(&inventor->text, "%s\n", lines);
    for (inventor->ticks++; *lines != '\0'; lines++)
        inventor->ticks += *lines == '\n';
}

int32_t ng_say_number(ng_inventor *inventor, const char *verb, int32_t least, int32_t most)
{
    const int32_t number = ng_between(inventor, least, most);
    const bool is_joined = verb[0] != '\0' && verb[strlen(verb) - 1] == '_';
    ng_buffer_print(&inventor->text, is_joined ? "%s%d\n" : "%s %d\n", verb, number);
    inventor->ticks++;
    return number;
}

void ng_say_ticks(ng_inventor *inventor, const char *verb, int32_t least, int32_t most)
{
    inventor->ticks += ng_say_number(inventor, verb, least, most) - 1;
}

void ng_say_point(ng_inventor *inventor, const char *verb, int32_t spread, int32_t height)
{
    const int32_t x = ng_between(inventor, -spread, spread);
    const int32_t y = ng_between(inventor, -spread, spread);
    ng_buffer_print(&inventor->text, "%s %d %d %d", verb, inventor->site[0] + x, inventor->site[1] + y,
                    inventor->site[2] + height);
}

void ng_say_aim(ng_inventor *inventor, int32_t spread, int32_t height, int32_t longest)
{
    ng_say_point(inventor, "aim", spread, height);
    ng_say_ticks(inventor, "", 1, longest);
}

void ng_say_drag(ng_inventor *inventor, int32_t farthest)
{
    ng_buffer_print(&inventor->text, "drag");
    for (int axis = 0; axis < 3; axis++)
        ng_buffer_print(&inventor->text, " %d", ng_between(inventor, -farthest, farthest));
    ng_say_ticks(inventor, "", 2, 60);
    ng_say(inventor, NG_ONE_OF(inventor, "release", "release", "release", "cancel", "type 1.25", "type x",
                               "undo\nrelease"));
}

void ng_say_handle_drag(ng_inventor *inventor)
{
    const ng_handle handle = (ng_handle)ng_between(inventor, NG_HANDLE_MOVE_X, NG_HANDLE_LAST_OF_SELECTION);
    const bool is_control = ng_one_in(inventor, 8);
    ng_buffer_print(&inventor->text, "grab ");
    ng_say(inventor, is_control ? "control" : ng_handle_describe(handle)->name);
    ng_say_drag(inventor, 9);
}
