// Who may come in, and as what: passwords, bans, and the limits on players and on each address.
#pragma once

#include "server/store/tables/contents.h"
#include "shared/transport/endpoint.h"
#include "shared/transport/login_messages.h"

#define NG_DEFAULT_MAX_PER_ADDRESS 16

typedef struct ng_admission_rules {
    uint32_t max_players;
    uint32_t max_per_address; // 0 for the default, which does not apply to loopback
    ng_role_keys passwords;   // either may be none
    bool is_open_to_viewers;
} ng_admission_rules;

typedef struct ng_admission {
    ng_admission_rules rules;
    ng_bans bans;
    bool is_closed;      // for the owner to set, when the server is shutting down
    ng_table addresses;  // how often each has connected, and guessed the password
    ng_bucket exchanges; // of passwords, from all addresses
} ng_admission;

/// One connection's progress towards being let in. Set the address, and leave the rest zero.
typedef struct ng_applicant {
    ng_address address;
    ng_password_exchange exchange;
    uint64_t client;     // as its offer named it
    ng_key confirmation; // none until its proof has been accepted
} ng_applicant;

/// How many are on the server already.
typedef struct ng_occupancy {
    uint32_t players;
    uint32_t players_at_address, connections_at_address; // the applicant's
} ng_occupancy;

/// `why` is for the log, and NULL if there is no rejection.
typedef struct ng_rejection {
    const char *why;
    ng_disconnect_reason reason;
    uint32_t detail;
} ng_rejection;

ng_admission ng_admission_make(const ng_admission_rules *rules, const ng_bans *bans);
void ng_admission_free(ng_admission *admission);

bool ng_admission_needs_password(const ng_admission *admission);

/// `token` may be none.
bool ng_admission_is_banned(const ng_admission *admission, uint32_t host, const ng_key *token);

/// False if there are NG_MOST_BANS already.
bool ng_admission_ban(ng_admission *admission, const ng_ban *ban);

/// Lifts the bans that have this name, or this host if it is not 0. Returns how many.
size_t ng_admission_unban(ng_admission *admission, const char *name, uint32_t host);

/// For a new connection, before any key is exchanged.
ng_rejection ng_admission_check_connection(ng_admission *admission, ng_address address, uint32_t version,
                                           ng_occupancy occupancy, ng_time now);

/// Whether there is CPU to spare for one more password exchange. If not, ignore the offer: it is repeated.
bool ng_admission_take_exchange(ng_admission *admission, ng_time now);

/// For the offer that starts a password exchange. Makes the reply, in the applicant's exchange.
ng_rejection ng_admission_check_offer(ng_admission *admission, ng_applicant *applicant,
                                      const ng_password_channel *channel, const ng_offer *offer, ng_time now);

/// For every request to join, unless it resumes a session and has no proofs. Sets the role that the request
/// earns, and the applicant's confirmation.
ng_rejection ng_admission_check_password(ng_admission *admission, ng_applicant *applicant,
                                         const ng_join_request *request, ng_role *role, ng_time now);

/// For an applicant who has passed that, and is to be a new player.
ng_rejection ng_admission_check_player(const ng_admission *admission, ng_address address, const ng_key *token,
                                       ng_occupancy occupancy);

/// For a connection that ends without a player, which may leave its password exchange unfinished.
void ng_admission_note_end(ng_admission *admission, const ng_applicant *applicant, ng_time now);
