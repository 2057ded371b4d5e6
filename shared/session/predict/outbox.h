// What a client sends, and when: hellos until the server answers, and then uploads.
//
// Each command goes in several uploads in a row, so that a lost datagram costs no time, and again if it is
// overdue. On a lossy link it goes in every upload until it is confirmed; on a full or dead link, in only
// one. A command with a large argument, and all after it, wait until the whole of that has been sent once.
#pragma once

#include "shared/net/protocol/large_arguments.h"
#include "shared/session/predict/command_queue.h"
#include "shared/session/predict/inbox.h"

/// The way to the server. What is sent may be lost, repeated or overtaken.
typedef struct ng_uplink {
    void *context;
    void (*send_hello)(void *context, const ng_hello *hello);
    void (*send)(void *context, const ng_datagram *datagram);
    ng_compressor *compress; // optional, for large arguments
} ng_uplink;

typedef struct ng_outbox {
    ng_uplink uplink;
    ng_hello hello;
    ng_time sent_at;
    ng_bucket argument_pace;
    bool has_sent_hello;
    bool is_arguments_turn; // on a full link, where uploads would otherwise leave them no room
    bool is_answered;       // the server has replied to the hello; set by the owner
    bool is_urgent;         // a command with an action waits; set by the owner
} ng_outbox;

ng_outbox ng_outbox_make(ng_uplink uplink, const ng_hello *hello, ng_time now);

/// Goes back to hellos, the first of them at once.
void ng_outbox_repeat_hello(ng_outbox *outbox);

/// Sends a hello or an upload, if one is due, and large arguments. `queue` is NULL until the client has
/// joined. `is_holding`: the server has confirmed a drag, which it ends if the client goes quiet.
void ng_outbox_send(ng_outbox *outbox, ng_inbox *inbox, ng_command_queue *queue, bool is_holding,
                    ng_time now);

/// Call it after that, since uploads come first.
void ng_outbox_send_bulk(ng_outbox *outbox, ng_inbox *inbox, ng_time now);
