#include "shared/net/channel/round_trip.h"

#include <stdlib.h>

#define UNMEASURED_TIMEOUT (500 * NG_MILLISECOND)

/// A longer sample was lying in a socket while its reader was suspended.
#define LONGEST_SAMPLE (12 * NG_SECOND)

static uint16_t timestamp_of(ng_time time)
{
    return (uint16_t)(time / NG_MILLISECOND);
}

ng_timestamps ng_round_trip_timestamps(const ng_round_trip *trip, ng_time now)
{
    return (ng_timestamps){timestamp_of(now), trip->heard,
                           (uint16_t)(trip->heard_timestamp + timestamp_of(now - trip->heard_at)),
                           trip->estimator.limit};
}

void ng_round_trip_hear(ng_round_trip *trip, ng_timestamps timestamps, ng_time now)
{
    trip->their_clock +=
        (int16_t)(timestamps.sent - trip->heard_timestamp - timestamp_of(now - trip->heard_at)) *
            NG_MILLISECOND +
        (now - trip->heard_at) / NG_MILLISECOND * NG_MILLISECOND;
    trip->heard = true;
    trip->heard_timestamp = timestamps.sent;
    trip->heard_at = now;
    trip->pacer.limit = timestamps.limit;
    const ng_time sample = (uint16_t)(timestamp_of(now) - timestamps.echo) * NG_MILLISECOND;
    if (!timestamps.has_echo || sample > LONGEST_SAMPLE)
        return;
    trip->latest = sample;
    ng_flow_hear(&trip->estimator, (ng_delays){sample, now - trip->their_clock}, now);
    if (!trip->measured) {
        trip->measured = true;
        trip->smooth = trip->least = sample;
        trip->spread = sample / 4;
    }
    trip->spread += (llabs(sample - trip->smooth) - trip->spread) / 4;
    trip->smooth += (sample - trip->smooth) / 8;
    // It creeps upwards, so that a route that has become longer is not taken for a queue for ever.
    trip->least += sample < trip->least ? sample - trip->least : (sample - trip->least) / 512;
}

ng_time ng_round_trip_timeout(const ng_round_trip *trip)
{
    return trip->measured ? trip->smooth + 3 * trip->spread : UNMEASURED_TIMEOUT;
}
