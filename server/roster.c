#include "server/roster.h"

#include "server/admission/token.h"
#include "shared/sim/world/originals.h"

#include <stdio.h>
#include <string.h>

#define SUFFIX_ROOM 12

ng_roster ng_roster_make(const ng_contents *contents)
{
    ng_roster roster = {NG_TABLE_OF(ng_member), NG_TABLE_OF(ng_key), contents->counters};
    NG_EACH (const ng_member, member, contents->members)
        *(ng_member *)ng_table_put(&roster.members, member->number) = *member;
    return roster;
}

void ng_roster_free(ng_roster *roster)
{
    ng_table_free(&roster->members);
    ng_table_free(&roster->tokens);
}

const ng_member *ng_roster_member(const ng_roster *roster, uint32_t number)
{
    return ng_table_find(&roster->members, number);
}

static bool is_present(const ng_roster *roster, uint32_t number)
{
    return ng_table_find(&roster->tokens, number) != NULL;
}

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

static const ng_member *find_member(const ng_roster *roster, const ng_key *token)
{
    for (size_t i = 0; i < roster->members.count; i++) {
        const ng_member *member = ng_table_at(&roster->members, i);
        if (memcmp(&member->token, token, sizeof(*token)) == 0) // of hashes, so its time tells nothing
            return member;
    }
    return NULL;
}

static bool is_in_use(const ng_roster *roster, const ng_key *token)
{
    for (size_t i = 0; i < roster->tokens.count; i++)
        if (memcmp(ng_table_at(&roster->tokens, i), token, sizeof(*token)) == 0)
            return true;
    return false;
}

static ng_key choose_window_token(const ng_roster *roster, const ng_key *user)
{
    ng_key token = *user;
    for (uint32_t window = 1; is_in_use(roster, &token); window++)
        token = ng_token_of_window(user, window);
    return token;
}

/// A forgotten member's props may still be there, so its number is never given out again.
static bool is_free(const ng_roster *roster, uint32_t number)
{
    return number > roster->counters.highest_forgotten && ng_roster_member(roster, number) == NULL &&
           !is_present(roster, number);
}

/// A script asks for its numbers, so that its props have the same ids whoever joins first.
static uint32_t choose_number(const ng_roster *roster, uint32_t wanted)
{
    if (is_free(roster, wanted))
        return wanted;
    uint32_t number = roster->counters.highest_forgotten + 1;
    while (!is_free(roster, number))
        number++;
    return number;
}

ng_member ng_roster_enter(ng_roster *roster, const ng_world *world, const ng_hello *hello,
                          const ng_key *token)
{
    ng_member entered = {.token = choose_window_token(roster, token),
                         .name = choose_name(world, &hello->name)};
    const ng_member *known = find_member(roster, &entered.token);
    entered.number = known != NULL ? known->number : choose_number(roster, hello->wanted_number);
    entered.next_serial = known != NULL ? known->next_serial : 1;
    *(ng_key *)ng_table_put(&roster->tokens, entered.number) = entered.token;
    return entered;
}

void ng_roster_leave(ng_roster *roster, uint32_t number)
{
    ng_table_remove(&roster->tokens, number);
}

/// The absent one who edited longest ago. Returns their number, or 0 if all are present.
static uint32_t forget_a_member(ng_roster *roster)
{
    const ng_member *oldest = NULL;
    for (size_t i = 0; i < roster->members.count; i++) {
        const ng_member *member = ng_table_at(&roster->members, i);
        if ((oldest == NULL || member->turn < oldest->turn) && !is_present(roster, member->number))
            oldest = member;
    }
    if (oldest == NULL)
        return 0;
    const uint32_t number = oldest->number;
    if (number > roster->counters.highest_forgotten)
        roster->counters.highest_forgotten = number;
    ng_table_remove(&roster->members, number);
    return number;
}

const ng_member *ng_roster_note_edit(ng_roster *roster, const ng_player *editor, uint32_t *forgotten)
{
    const bool needs_room =
        ng_roster_member(roster, editor->number) == NULL && roster->members.count >= NG_MOST_MEMBERS;
    *forgotten = needs_room ? forget_a_member(roster) : 0;
    const ng_key *token = ng_table_find(&roster->tokens, editor->number);
    ng_member *member = ng_table_put(&roster->members, editor->number);
    *member = (ng_member){editor->number, editor->status.next_serial, *token, editor->name,
                          ++roster->counters.last_turn};
    return member;
}

ng_id ng_roster_issue_host_id(ng_roster *roster)
{
    return (ng_id){0, ++roster->counters.host_serial};
}

bool ng_roster_has_issued(const ng_roster *roster, ng_id id)
{
    if (ng_id_is_of_map(id))
        return true;
    if (id.creator == 0)
        return id.serial <= roster->counters.host_serial;
    const ng_member *member = ng_roster_member(roster, id.creator);
    return member != NULL ? id.serial < member->next_serial
                          : id.creator <= roster->counters.highest_forgotten;
}
