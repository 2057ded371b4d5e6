#include "server/roster.h"

#include "server/commands.h"

#include <string.h>

#define SUFFIX_ROOM 12

static bool is_taken(const ng_world *world, const ng_name *name)
{
    for (size_t i = 0; i < world->players.count; i++)
        if (strcmp(ng_world_player_at(world, i)->name.text, name->text) == 0)
            return true;
    return false;
}

static ng_name choose_name(const ng_world *world, const ng_name *wanted)
{
    const ng_text trimmed = ng_text_trim(ng_text_of(wanted->text));
    ng_name name = ng_name_from(trimmed.length > 0 ? trimmed : ng_text_of("player"));
    char stem[sizeof(name.text) - SUFFIX_ROOM];
    ng_text_printable(ng_text_of(name.text), stem, sizeof(stem));
    for (uint32_t suffix = 2; is_taken(world, &name); suffix++)
        snprintf(name.text, sizeof(name.text), "%s %u", stem, suffix);
    return name;
}

/// A script asks for its numbers, so that its props have the same ids whoever joins first.
static uint32_t choose_number(ng_server *server, uint32_t wanted)
{
    const bool is_free = wanted != 0 && ng_world_player(server->world, wanted) == NULL;
    const uint32_t number = is_free ? wanted : server->highest_number + 1;
    if (number > server->highest_number)
        server->highest_number = number;
    return number;
}

void ng_roster_join(ng_server *server, ng_session *session, const ng_hello *hello)
{
    const ng_name name = choose_name(server->world, &hello->name);
    session->player = choose_number(server, hello->wanted_number);
    const uint32_t *next_serial = ng_table_find(&server->next_serials, session->player);
    const ng_action join = {
        NG_ACTION_JOIN, .join = {&name, next_serial != NULL ? *next_serial : 1, server->desc.first_count}};
    ng_server_run(server, session->player, &(ng_command){.action = join});
}

void ng_roster_leave(ng_server *server, const ng_session *session)
{
    const uint32_t next_serial = ng_world_player(server->world, session->player)->status.next_serial;
    if (next_serial != 1)
        *(uint32_t *)ng_table_put(&server->next_serials, session->player) = next_serial;
    ng_server_run(server, session->player, &(ng_command){.action.type = NG_ACTION_LEAVE});
    NG_EACH (ng_session *, other, server->sessions)
        ng_table_remove(&(*other)->acquaintances, session->player);
}
