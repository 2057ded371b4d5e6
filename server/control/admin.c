#include "server/control/admin.h"

#include "shared/os/logging.h"

#include <arpa/inet.h>
#include <string.h>

static bool describe(const ng_server_parts *server, uint32_t number, ng_person *person)
{
    ng_session_info session;
    if (ng_sessions_find(server->sessions, number, &session)) {
        // Everyone on this machine has the same address, the host among them.
        *person =
            (ng_person){number, ng_world_player(ng_replicator_world(server->replicator), number)->name,
                        session.token, ng_address_is_loopback(session.address) ? 0 : session.address.host};
        return true;
    }
    const ng_member *member = ng_roster_member(server->roster, number);
    if (member != NULL)
        *person = (ng_person){number, member->name, member->token, 0};
    return member != NULL;
}

bool ng_admin_find(const ng_server_parts *server, const char *who, ng_person *person, ng_error *error)
{
    double number = 0;
    if (strspn(who, "0123456789") == strlen(who) && ng_text_to_number(ng_text_of(who), &number) &&
        number <= UINT32_MAX && describe(server, (uint32_t)number, person))
        return true;
    const ng_player *present = ng_world_player_named(ng_replicator_world(server->replicator), who);
    if (present != NULL)
        return describe(server, present->number, person);
    size_t matches = 0;
    for (size_t i = 0; i < server->roster->members.count; i++) {
        const ng_member *member = ng_table_at(&server->roster->members, i);
        matches += strcmp(member->name.text, who) == 0 && describe(server, member->number, person);
    }
    return matches == 1 ||
           ng_fail(
               error,
               matches == 0
                   ? "there is no player %s; 'netgizmo-ctl players' lists them"
                   : "several players have been called %s; give the number that 'netgizmo-ctl players' shows",
               ng_quote(who).text);
}

/// 0 if it is not one.
static uint32_t read_host(const char *text)
{
    struct in_addr address;
    return inet_pton(AF_INET, text, &address) == 1 ? address.s_addr : 0;
}

bool ng_admin_ban(const ng_server_parts *server, const char *who, ng_ban *ban, ng_error *error)
{
    ng_person person = {.host = read_host(who)};
    if (person.host == 0 && !ng_admin_find(server, who, &person, error))
        return false;
    *ban = (ng_ban){.token = person.token, .host = person.host, .name = person.name};
    if (!ng_admission_ban(server->admission, ban))
        return ng_fail(error, "there are %d bans already, which is the limit; lift some", NG_MOST_BANS);
    ng_saving_note_bans(server->saving);
    ng_sessions_disconnect_banned(server->sessions);
    return true;
}

size_t ng_admin_unban(const ng_server_parts *server, const char *who)
{
    const size_t lifted = ng_admission_unban(server->admission, who, read_host(who));
    if (lifted > 0)
        ng_saving_note_bans(server->saving);
    return lifted;
}
