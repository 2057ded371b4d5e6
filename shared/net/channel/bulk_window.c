#include "shared/net/channel/bulk_window.h"

#include "shared/math/dvec.h"

#include <stdlib.h>

// In bytes.
#define LEAST 160
#define LEAST_AT_START 480
#define MOST 400000

#define TARGET_QUEUE (25 * NG_MILLISECOND)

/// For the wait before an acknowledgement.
#define ACK_SLACK (20 * NG_MILLISECOND)

/// After a round trip has shown a change, so long is left for samples of it.
#define SAMPLING (50 * NG_MILLISECOND)

#define FAST_WINDOW_GROWTH 1.5
#define WINDOW_GROWTH 1.08
#define WINDOW_CUT 0.85
#define MOST_USELESS_WINDOW_CUTS 3

/// After so many, the window is well past what met a queue, which was therefore jitter or other traffic.
#define MOST_SLOW_GROWTHS 9

/// More loss than this is taken for a limit with no queue. Less may be a bad radio.
#define MOST_RESENT_SHARE 0.55

ng_bulk_window ng_bulk_window_make(ng_time least_trip, double rate, ng_time now)
{
    return (ng_bulk_window){
        ng_clamp(rate / 2 * ng_time_to_seconds(least_trip + ACK_SLACK), LEAST_AT_START, MOST), least_trip,
        .changed_at = now};
}

static void resize(ng_bulk_window *window, double factor, ng_time now)
{
    window->size = ng_clamp(window->size * factor, LEAST, MOST);
    window->changed_at = now;
    window->sent = window->resent = 0;
}

/// A delay that cuts do not shorten is no queue of ours, but a longer route or a slow frame.
static void cut_window(ng_bulk_window *window, ng_time queue, ng_time now)
{
    const bool is_useless = window->queue_at_cut > 0 && 3 * queue > 2 * window->queue_at_cut;
    window->useless_cuts = is_useless ? window->useless_cuts + 1 : 0;
    window->queue_at_cut = queue;
    const bool is_queue = window->useless_cuts < MOST_USELESS_WINDOW_CUTS;
    window->slow_growths = is_queue ? MOST_SLOW_GROWTHS : 0;
    if (!is_queue)
        window->base += queue;
    const double trip = (double)(window->base + ACK_SLACK);
    resize(window, is_queue ? WINDOW_CUT * trip / (trip + (double)queue) : 1, now);
}

static void grow(ng_bulk_window *window, ng_time now)
{
    resize(window, window->slow_growths > 0 ? WINDOW_GROWTH : FAST_WINDOW_GROWTH, now);
    window->slow_growths -= window->slow_growths > 0;
}

/// Returns the least of the last few, which has the least jitter in it.
static ng_time add_sample(ng_bulk_window *window, ng_time trip)
{
    const size_t count = window->sample_count++;
    if (count > 0)
        window->jitter += (llabs(trip - window->samples[(count - 1) % NG_BULK_SAMPLES]) - window->jitter) / 8;
    window->samples[count % NG_BULK_SAMPLES] = trip;
    window->base = trip < window->base ? trip : window->base;
    for (size_t i = 0; i <= count && i < NG_BULK_SAMPLES; i++)
        trip = window->samples[i] < trip ? window->samples[i] : trip;
    return trip;
}

void ng_bulk_window_hear(ng_bulk_window *window, ng_time trip, ng_time now)
{
    const ng_time queue = add_sample(window, trip) - window->base;
    const bool is_queued =
        window->sample_count >= NG_BULK_SAMPLES && queue > TARGET_QUEUE + 3 * window->jitter;
    const bool has_just_grown = window->queue_at_cut == 0;
    if (now - window->changed_at < window->base + queue + SAMPLING && !(is_queued && has_just_grown))
        return;
    if (is_queued) {
        cut_window(window, queue, now);
        return;
    }
    window->queue_at_cut = window->useless_cuts = 0;
    if (window->sent > (size_t)16 * LEAST &&
        (double)window->resent > MOST_RESENT_SHARE * (double)window->sent)
        resize(window, WINDOW_CUT * WINDOW_CUT, now);
    else if ((double)window->sent > window->size / 2)
        grow(window, now);
}

ng_time ng_bulk_window_gap(const ng_bulk_window *window, size_t size)
{
    const ng_time trip = window->base + ACK_SLACK / 4;
    return (ng_time)((double)size / window->size * (double)trip);
}
