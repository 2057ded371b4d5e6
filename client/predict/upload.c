#include "client/predict/upload.h"

/// For the server's next snapshot, which may be held back too.
#define ANSWER_DELAY (250 * NG_MILLISECOND)

static size_t first_to_send(const ng_inbox *inbox, const ng_predictor *predictor, ng_time now)
{
    const ng_round_trip *trip = &inbox->trip;
    const ng_pending *pending = predictor->pending.items;
    const bool is_frugal = trip->valve.limit != 0 || now - trip->heard_at > NG_LINK_DEAD_AFTER;
    if (!is_frugal || predictor->pending.count == 0 ||
        now - pending[0].sent_at > ng_round_trip_patience(trip) + ANSWER_DELAY)
        return 0;
    // The server drops what follows a gap, so whatever was sent before the oldest was must go again.
    size_t first = 0;
    while (first < predictor->pending.count && pending[first].is_sent &&
           pending[first].sent_at >= pending[0].sent_at)
        first++;
    return first;
}

void ng_upload_fill(ng_upload *upload, const ng_inbox *inbox, const ng_predictor *predictor, ng_time now)
{
    upload->stamps = ng_round_trip_stamp(&inbox->trip, now);
    upload->has_snapshot = inbox->has_applied;
    upload->snapshot = inbox->applied;
    upload->feed = ng_feed_describe(&inbox->feed);
    upload->first_command = 0;
    upload->command_count = 0;
    if (predictor == NULL)
        return;
    const size_t first = first_to_send(inbox, predictor, now);
    upload->first_command = predictor->confirmed + 1 + (uint32_t)first;
    for (size_t i = first; i < predictor->pending.count && upload->command_count < NG_MAX_UPLOAD_COMMANDS;
         i++)
        upload->commands[upload->command_count++] = predictor->pending.items[i].command;
}

void ng_upload_note_sent(const ng_upload *upload, ng_predictor *predictor, ng_time now)
{
    const size_t first = (uint32_t)(upload->first_command - predictor->confirmed - 1);
    for (size_t i = 0; i < upload->command_count; i++) {
        predictor->pending.items[first + i].is_sent = true;
        predictor->pending.items[first + i].sent_at = now;
    }
}
