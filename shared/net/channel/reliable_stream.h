// The reliable stream: one reliable, ordered run of bytes from the server to a client, in our own datagrams.
// ENet's reliable channel stalls for seconds under loss. Here the receiver says exactly which
// ranges it has, and only the gaps are sent again.
#pragma once

#include "shared/base/memory.h"
#include "shared/net/channel/bucket.h"
#include "shared/net/channel/round_trip.h"

#define NG_SEGMENT_SIZE 1100
#define NG_MAX_ACK_RANGES 48

typedef struct ng_byte_range {
    uint64_t start, end;
} ng_byte_range;

typedef struct ng_segment {
    uint64_t offset;
    uint32_t size;
    const uint8_t *bytes;
} ng_segment;

typedef struct ng_reliable_ack {
    uint64_t whole; // everything before this has arrived
    size_t range_count;
    ng_byte_range ranges[NG_MAX_ACK_RANGES]; // and so have these, in order
} ng_reliable_ack;

typedef struct ng_in_flight {
    ng_byte_range range;
    ng_time sent_at;
    bool is_piggybacked; // it went in a snapshot, and takes no room in the window
    bool is_overtaken;   // by something that was sent well after it
} ng_in_flight;

/// Decides which ranges to send, and leaves the bytes to its owner. All zero is a new one.
typedef struct ng_reliable_sender {
    uint64_t acknowledged, unsent;
    NG_ARRAY(ng_in_flight) flights;
    size_t piggybacked, extra_window;
    ng_time latest_trip;   // of the newest range that has arrived
    ng_time waiting_since; // for any range to arrive
    ng_bucket pace, stalled_pace;
} ng_reliable_sender;

void ng_reliable_sender_free(ng_reliable_sender *sender);
void ng_reliable_acknowledge(ng_reliable_sender *sender, const ng_reliable_ack *ack,
                             const ng_round_trip *trip, ng_time now);

/// The next range below `end` to send now, if there is one.
bool ng_reliable_next(ng_reliable_sender *sender, uint64_t end, const ng_round_trip *trip, ng_time now,
                      ng_byte_range *range);

/// Notes that `range` has been sent in a snapshot.
void ng_reliable_note_piggyback(ng_reliable_sender *sender, ng_byte_range range, ng_time now);

/// All zero is a new one.
typedef struct ng_reliable_receiver {
    uint64_t consumed, whole;
    ng_bytes buffer; // from `consumed` on, with holes past `whole`
    NG_ARRAY(ng_byte_range) ranges;
} ng_reliable_receiver;

void ng_reliable_receiver_free(ng_reliable_receiver *receiver);

/// False if the segment is further ahead than any real one could be.
bool ng_reliable_receive(ng_reliable_receiver *receiver, ng_segment segment);
ng_reliable_ack ng_reliable_describe(const ng_reliable_receiver *receiver);

/// Drops the first `size` bytes of the buffer. Any that have not arrived count as if they had.
void ng_reliable_consume(ng_reliable_receiver *receiver, size_t size);
