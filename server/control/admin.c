#include "server/control/admin.h"

#include "server/admission/admission.h"
#include "server/commands.h"
#include "server/saving.h"
#include "server/sessions.h"

#include <arpa/inet.h>
#include <string.h>

static bool describe(const ng_server *server, uint32_t number, ng_person *person)
{
    const ng_member *member = ng_table_find(&server->members, number);
    ng_session *session = number != 0 ? ng_server_session(server, number) : NULL;
    if (session != NULL)
        *person = (ng_person){number, ng_world_player(server->world, number)->name, session->token, session};
    else if (member != NULL)
        *person = (ng_person){number, member->name, member->token, NULL};
    return session != NULL || member != NULL;
}

bool ng_admin_find(const ng_server *server, const char *who, ng_person *person, ng_error *error)
{
    double number = 0;
    if (strspn(who, "0123456789") == strlen(who) && ng_text_to_number(ng_text_of(who), &number) &&
        number <= UINT32_MAX && describe(server, (uint32_t)number, person))
        return true;
    const ng_player *present = ng_world_player_named(server->world, who);
    if (present != NULL)
        return describe(server, present->number, person);
    size_t matches = 0;
    for (size_t i = 0; i < server->members.count; i++) {
        const ng_member *member = ng_table_at(&server->members, i);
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

bool ng_admin_ban(ng_server *server, const char *whom, ng_ban *ban, ng_error *error)
{
    *ban = (ng_ban){.host = read_host(whom)};
    ng_person person = {0};
    if (ban->host == 0 && !ng_admin_find(server, whom, &person, error))
        return false;
    if (server->bans.count >= NG_MOST_BANS)
        return ng_fail(error, "there are %d bans already, which is the limit; lift some", NG_MOST_BANS);
    ban->token = person.token;
    ban->name = person.name;
    // Everyone on this machine has the same address, the host among them.
    if (person.session != NULL && !ng_address_is_loopback(ng_peer_address(person.session->peer)))
        ban->host = ng_peer_address(person.session->peer).host;
    NG_PUSH(server->bans, *ban);
    ng_saving_note_bans(server);
    for (size_t i = server->sessions.count; i-- > 0;) {
        ng_session *session = server->sessions.items[i];
        if (ng_admission_is_banned(server, ng_peer_address(session->peer).host, &session->token))
            ng_session_disconnect(server, session, NG_DISCONNECT_BANNED, "was banned");
    }
    return true;
}

size_t ng_admin_unban(ng_server *server, const char *whom)
{
    const uint32_t host = read_host(whom);
    const size_t before = server->bans.count;
    size_t kept = 0;
    NG_EACH (const ng_ban, ban, server->bans)
        if (whom[0] == '\0' || (strcmp(ban->name.text, whom) != 0 && (host == 0 || ban->host != host)))
            server->bans.items[kept++] = *ban;
    server->bans.count = kept;
    if (kept < before)
        ng_saving_note_bans(server);
    return before - kept;
}

/// Counts a change in `*changed`. Only the first replaces the way back, so that doing nothing keeps it.
static void set_prop(ng_server *server, const ng_prop *wanted, size_t *changed)
{
    const ng_prop now = ng_world_prop_or_none(server->world, wanted->id);
    if (ng_prop_equal(&now, wanted) || (now.kind == NG_NO_KIND && server->world->props.count >= NG_MAX_PROPS))
        return;
    if ((*changed)++ == 0)
        ng_saving_note_safety(server);
    if (now.holder != 0)
        ng_server_evict(server, ng_server_session(server, now.holder));
    ng_server_run(server, 0, &(ng_command){.action = ng_spawn_action(wanted)});
    ng_saving_log_host_edit(server, &(ng_change){now, *wanted});
}

/// An id that is yet to be given out would later be given to another prop.
static bool was_issued(const ng_server *server, ng_id id)
{
    const ng_member *member = ng_table_find(&server->members, id.creator);
    if (id.creator == 0)
        return id.serial <= server->counters.host_serial;
    return member != NULL ? id.serial < member->next_serial
                          : id.creator <= server->counters.highest_forgotten;
}

/// The world has `present` of `kept`. The newest props come first, so the search is seldom long.
static void remove_others(ng_server *server, const ng_prop_list *kept, size_t present, size_t *changed)
{
    for (size_t i = server->world->props.count; server->world->props.count > present && i-- > 0;) {
        const ng_prop gone = {ng_world_prop_at(server->world, i)->id, .kind = NG_NO_KIND};
        if (kept->count == 0 ||
            bsearch(&gone, kept->items, kept->count, sizeof(ng_prop), ng_id_compare) == NULL)
            set_prop(server, &gone, changed);
    }
}

bool ng_admin_restore(ng_server *server, const ng_prop_list *props, size_t *changed, ng_error *error)
{
    NG_EACH (const ng_prop, prop, *props)
        if (!was_issued(server, prop->id))
            return ng_fail(error, "it has props that this world never had, so it is of another world, or a "
                                  "later one; to use it, start a server on it with --world");
    *changed = 0;
    ng_prop_list missing = {0}; // added last, when there is room for them
    NG_EACH (const ng_prop, prop, *props) {
        const ng_prop *now = ng_world_prop(server->world, prop->id);
        if (now == NULL)
            NG_PUSH(missing, *prop);
        else if (!ng_prop_equal(now, prop))
            set_prop(server, prop, changed);
    }
    remove_others(server, props, props->count - missing.count, changed);
    NG_EACH (const ng_prop, prop, missing)
        set_prop(server, prop, changed);
    free(missing.items);
    return true;
}

typedef struct reversion {
    ng_prop prop;    // as far back as it has been taken
    bool is_blocked; // by what someone else did
} reversion;

ng_reverted ng_admin_revert(ng_server *server, const ng_edits *edits)
{
    ng_table found = NG_TABLE_OF(reversion);
    NG_EACH (const ng_edit, edit, *edits) {
        const ng_id id = edit->change.after.id;
        if (ng_table_find(&found, ng_id_key(id)) == NULL)
            *(reversion *)ng_table_put(&found, ng_id_key(id)) =
                (reversion){.prop = ng_world_prop_or_none(server->world, id)};
        reversion *one = ng_table_find(&found, ng_id_key(id));
        one->is_blocked = one->is_blocked || !ng_prop_equal(&one->prop, &edit->change.after);
        one->prop = one->is_blocked ? one->prop : edit->change.before;
    }
    ng_reverted reverted = {0};
    // Removals come first, to make room.
    for (size_t i = 0; i < found.count; i++) {
        const reversion *one = ng_table_at(&found, i);
        if (one->prop.kind == NG_NO_KIND)
            set_prop(server, &one->prop, &reverted.props);
    }
    for (size_t i = 0; i < found.count; i++) {
        const reversion *one = ng_table_at(&found, i);
        set_prop(server, &one->prop, &reverted.props);
        reverted.left += one->is_blocked;
        reverted.without_room +=
            one->prop.kind != NG_NO_KIND && ng_world_prop(server->world, one->prop.id) == NULL;
    }
    ng_table_free(&found);
    return reverted;
}
