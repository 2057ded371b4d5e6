#include "server/admission/admission.h"

#include "server/admission/guesses.h"
#include "server/admission/token.h"

#include <string.h>

#define MOST_ADDRESSES 4096

/// A client that has been cut off connects again while its old connection still counts.
#define SPARE_PER_ADDRESS 4

#define LEAST_EXCHANGES_PER_SECOND 200

typedef struct address_record {
    ng_bucket connections;
    ng_guesses guesses;
} address_record;

ng_admission ng_admission_make(const ng_admission_rules *rules, const ng_bans *bans)
{
    ng_admission admission = {.rules = *rules, .addresses = NG_TABLE_OF(address_record)};
    ng_bans_copy(&admission.bans, bans);
    return admission;
}

void ng_admission_free(ng_admission *admission)
{
    free(admission->bans.items);
    ng_table_free(&admission->addresses);
}

bool ng_admission_needs_password(const ng_admission *admission)
{
    return ng_key_is_set(&admission->rules.passwords.of[NG_ROLE_EDITOR]);
}

static ng_time last_failure(const address_record *record)
{
    return ng_guesses_last_wrong(&record->guesses);
}

static void forget_an_address(ng_table *addresses)
{
    size_t chosen = 0;
    for (size_t i = 1; i < addresses->count; i++)
        if (last_failure(ng_table_at(addresses, i)) < last_failure(ng_table_at(addresses, chosen)))
            chosen = i;
    ng_table_remove(addresses, addresses->keys[chosen]);
}

static address_record *record_of(ng_admission *admission, ng_address address)
{
    if (admission->addresses.count >= MOST_ADDRESSES &&
        ng_table_find(&admission->addresses, address.host) == NULL)
        forget_an_address(&admission->addresses);
    return ng_table_put(&admission->addresses, address.host);
}

/// 0 for none.
static uint32_t limit_at(const ng_admission *admission, ng_address address)
{
    if (admission->rules.max_per_address != 0)
        return admission->rules.max_per_address;
    return ng_address_is_loopback(address) ? 0 : NG_DEFAULT_MAX_PER_ADDRESS;
}

bool ng_admission_is_banned(const ng_admission *admission, uint32_t host, const ng_key *token)
{
    NG_EACH (const ng_ban, ban, admission->bans)
        if (ban->host == host || (ng_key_is_set(token) && ng_tokens_are_of_one_user(&ban->token, token)))
            return true;
    return false;
}

bool ng_admission_ban(ng_admission *admission, const ng_ban *ban)
{
    if (admission->bans.count >= NG_MOST_BANS)
        return false;
    NG_PUSH(admission->bans, *ban);
    return true;
}

size_t ng_admission_unban(ng_admission *admission, const char *name, uint32_t host)
{
    const size_t before = admission->bans.count;
    size_t kept = 0;
    NG_EACH (const ng_ban, ban, admission->bans)
        if (name[0] == '\0' || (strcmp(ban->name.text, name) != 0 && (host == 0 || ban->host != host)))
            admission->bans.items[kept++] = *ban;
    admission->bans.count = kept;
    return before - kept;
}

ng_rejection ng_admission_check_connection(ng_admission *admission, ng_address address, uint32_t version,
                                           ng_occupancy occupancy, ng_time now)
{
    const uint32_t limit = limit_at(admission, address);
    if (version != NG_PROTOCOL_VERSION)
        return (ng_rejection){"another protocol version", NG_DISCONNECT_VERSION, NG_PROTOCOL_VERSION};
    if (admission->is_closed)
        return (ng_rejection){"shutting down", NG_DISCONNECT_SHUTDOWN, 0};
    if (ng_admission_is_banned(admission, address.host, &(ng_key){{0}}))
        return (ng_rejection){"banned", NG_DISCONNECT_BANNED, 0};
    if (limit != 0 && occupancy.connections_at_address >= limit + SPARE_PER_ADDRESS)
        return (ng_rejection){"too many connections from there", NG_DISCONNECT_ADDRESS_LIMIT, limit};
    // A join costs as much as the world is large, so nobody may come and go without a pause.
    const ng_rate rate = {.per_second = 1, .burst = 2 * (int64_t)limit + 16};
    if (limit != 0 && !ng_bucket_take(&record_of(admission, address)->connections, rate, now))
        return (ng_rejection){"calling too often", NG_DISCONNECT_RATE_LIMIT, 1};
    return (ng_rejection){0};
}

/// Each exchange costs four multiplications on the curve. As many as the server takes players have to get
/// through before their clients give up. An offer that is ignored comes again after a tenth of a second, and
/// a bot sends those of all its players at once, so the burst covers more than that time.
bool ng_admission_take_exchange(ng_admission *admission, ng_time now)
{
    const uint32_t players = admission->rules.max_players;
    const int64_t rate = players > LEAST_EXCHANGES_PER_SECOND ? players : LEAST_EXCHANGES_PER_SECOND;
    return ng_bucket_take(&admission->exchanges, (ng_rate){.per_second = rate, .burst = rate / 8}, now);
}

static ng_rejection lock_out(ng_time wait)
{
    return (ng_rejection){"too many wrong passwords", NG_DISCONNECT_LOCKED_OUT,
                          (uint32_t)((wait + NG_SECOND - 1) / NG_SECOND)};
}

static ng_guesses *guesses_of(ng_admission *admission, const ng_applicant *applicant)
{
    return &record_of(admission, applicant->address)->guesses;
}

ng_rejection ng_admission_check_offer(ng_admission *admission, ng_applicant *applicant,
                                      const ng_password_channel *channel, const ng_offer *offer, ng_time now)
{
    const ng_time wait = ng_guesses_start(guesses_of(admission, applicant), offer->client, now);
    if (wait > 0)
        return lock_out(wait);
    applicant->client = offer->client;
    if (!ng_password_reply(&applicant->exchange, channel, &admission->rules.passwords, &offer->share))
        return (ng_rejection){"a malformed password exchange", NG_DISCONNECT_PASSWORD, 1};
    return (ng_rejection){0};
}

/// While it is locked out, an address does not learn whether its guess was right.
static ng_rejection check_proofs(ng_admission *admission, ng_applicant *applicant, const ng_role_keys *proofs,
                                 ng_role *role, ng_time now)
{
    const bool is_right = ng_password_is_proven(&applicant->exchange, proofs, role);
    const ng_time wait =
        ng_guesses_finish(guesses_of(admission, applicant), applicant->client, is_right, now);
    if (wait > 0)
        return lock_out(wait);
    if (!is_right)
        return (ng_rejection){"a wrong password", NG_DISCONNECT_PASSWORD, 1};
    applicant->confirmation = applicant->exchange.confirmations.of[*role];
    return (ng_rejection){0};
}

ng_rejection ng_admission_check_password(ng_admission *admission, ng_applicant *applicant,
                                         const ng_join_request *request, ng_role *role, ng_time now)
{
    *role = NG_ROLE_EDITOR;
    if (!ng_admission_needs_password(admission))
        return (ng_rejection){0};
    if (request->has_proofs)
        return check_proofs(admission, applicant, &request->proofs, role, now);
    *role = NG_ROLE_VIEWER;
    return admission->rules.is_open_to_viewers ? (ng_rejection){0}
                                               : (ng_rejection){"no password", NG_DISCONNECT_PASSWORD, 0};
}

ng_rejection ng_admission_check_player(const ng_admission *admission, ng_address address, const ng_key *token,
                                       ng_occupancy occupancy)
{
    const uint32_t limit = limit_at(admission, address);
    if (ng_admission_is_banned(admission, address.host, token))
        return (ng_rejection){"banned", NG_DISCONNECT_BANNED, 0};
    if (occupancy.players >= admission->rules.max_players)
        return (ng_rejection){"the server is full", NG_DISCONNECT_FULL, admission->rules.max_players};
    if (limit != 0 && occupancy.players_at_address >= limit)
        return (ng_rejection){"too many players from there", NG_DISCONNECT_ADDRESS_LIMIT, limit};
    return (ng_rejection){0};
}

void ng_admission_note_end(ng_admission *admission, const ng_applicant *applicant, ng_time now)
{
    if (ng_key_is_set(&applicant->exchange.offer))
        ng_guesses_drop(guesses_of(admission, applicant), applicant->client, now);
}
