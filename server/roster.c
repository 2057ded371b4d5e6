#include "server/roster.h"

#include "server/commands.h"
#include "server/histories.h"
#include "server/saving.h"

#include <string.h>

#define SUFFIX_ROOM 12

// A seat's token is its user's but for the last bytes, so that a ban of either covers both.
#define WINDOW_BYTES 4
#define USER_BYTES (NG_KEY_SIZE - WINDOW_BYTES)

static ng_name choose_name(const ng_world *world, const ng_name *wanted)
{
    const ng_text trimmed = ng_text_trim(ng_text_of(wanted->text));
    ng_name name = ng_name_from(trimmed.length > 0 ? trimmed : ng_text_of("player"));
    char stem[sizeof(name.text) - SUFFIX_ROOM];
    ng_text_printable(ng_text_of(name.text), stem, sizeof(stem));
    for (uint32_t suffix = 2; ng_world_player_named(world, name.text) != NULL; suffix++)
        snprintf(name.text, sizeof(name.text), "%s %u", stem, suffix);
    return name;
}

static const ng_member *find_member(const ng_server *server, const ng_key *token)
{
    for (size_t i = 0; i < server->members.count; i++) {
        const ng_member *member = ng_table_at(&server->members, i);
        if (memcmp(&member->token, token, sizeof(*token)) == 0) // of hashes, so its time tells nothing
            return member;
    }
    return NULL;
}

static bool is_in_use(const ng_server *server, const ng_key *token)
{
    NG_EACH (ng_session *const, session, server->sessions)
        if ((*session)->player != 0 && memcmp(&(*session)->window_token, token, sizeof(*token)) == 0)
            return true;
    return false;
}

/// A user's second window under one name is a second player, as lasting as the first.
static ng_key choose_window_token(const ng_server *server, const ng_key *token)
{
    ng_key gizmo_frame = *token;
    for (uint32_t window = 1; is_in_use(server, &gizmo_frame); window++)
        for (size_t i = 0; i < WINDOW_BYTES; i++)
            gizmo_frame.bytes[USER_BYTES + i] = token->bytes[USER_BYTES + i] ^ (uint8_t)(window >> (8 * i));
    return gizmo_frame;
}

bool ng_roster_is_same_user(const ng_key *a, const ng_key *b)
{
    return memcmp(a->bytes, b->bytes, USER_BYTES) == 0;
}

/// A forgotten member's props may still be there, so its number is never given out again.
static bool is_free(const ng_server *server, uint32_t number)
{
    return number > server->counters.highest_forgotten && ng_table_find(&server->members, number) == NULL &&
           ng_world_player(server->world, number) == NULL;
}

/// A script asks for its numbers, so that its props have the same ids whoever joins first.
static uint32_t choose_number(const ng_server *server, uint32_t wanted)
{
    if (is_free(server, wanted))
        return wanted;
    uint32_t number = server->counters.highest_forgotten + 1;
    while (!is_free(server, number))
        number++;
    return number;
}

void ng_roster_join(ng_server *server, ng_session *session, const ng_hello *hello, bool is_viewer)
{
    const ng_name name = choose_name(server->world, &hello->name);
    session->window_token = choose_window_token(server, &session->token);
    const ng_member *member = find_member(server, &session->window_token);
    session->player = member != NULL ? member->number : choose_number(server, hello->wanted_number);
    const ng_action join = {NG_ACTION_JOIN, .join = {&name, member != NULL ? member->next_serial : 1,
                                                     server->desc.first_count, is_viewer}};
    ng_server_run(server, session->player, &(ng_command){.action = join});
}

void ng_roster_leave(ng_server *server, const ng_session *session)
{
    ng_server_run(server, session->player, &(ng_command){.action.type = NG_ACTION_LEAVE});
    ng_histories_trim(server);
}

static void forget_a_member(ng_server *server)
{
    const ng_member *oldest = NULL;
    for (size_t i = 0; i < server->members.count; i++) {
        const ng_member *member = ng_table_at(&server->members, i);
        if ((oldest == NULL || member->turn < oldest->turn) &&
            ng_world_player(server->world, member->number) == NULL)
            oldest = member;
    }
    if (oldest == NULL)
        return;
    const uint32_t number = oldest->number;
    if (number > server->counters.highest_forgotten)
        server->counters.highest_forgotten = number;
    ng_table_remove(&server->members, number);
    ng_saving_note_member(server, &(ng_member){.number = number});
}

void ng_roster_note_edit(ng_server *server, uint32_t player)
{
    if (ng_table_find(&server->members, player) == NULL && server->members.count >= NG_MOST_MEMBERS)
        forget_a_member(server);
    const ng_player *editor = ng_world_player(server->world, player);
    ng_member *member = ng_table_put(&server->members, player);
    *member = (ng_member){player, editor->status.next_serial, ng_server_session(server, player)->window_token,
                          editor->name, ++server->counters.last_turn};
    ng_saving_note_member(server, member);
}
