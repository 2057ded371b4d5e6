#include "shared/net/channel/flow.h"

#include "shared/math/dvec.h"

/// A period's quickest round trip is the one with the least jitter in it.
#define PERIOD (200 * NG_MILLISECOND)
#define LONG_QUEUE (120 * NG_MILLISECOND)
#define SHORT_QUEUE (40 * NG_MILLISECOND)

/// So that a route that has become a little longer stops looking like a short queue.
#define BASE_CREEP NG_MILLISECOND

/// Each way's change of route shows in one period. A queue of small datagrams needs more to build up.
#define STEEP (30 * NG_MILLISECOND)
#define LEAST_JUMP (80 * NG_MILLISECOND)
#define LONGEST_JUMP 2
#define BULK 600 // bytes

#define RATE_CUT 0.8
#define CUT_FOR_EACH_SECOND 0.2
#define DEEPEST_CUT 0.4
#define MOST_USELESS_RATE_CUTS 3

/// In bytes a second. An idle link carries less, and its delays are not caused by us.
#define LEAST_LIMIT 250

/// Nobody can play under this limit, and so few timestamps get through that jitter looks like a queue. After
/// a while it is lifted, and the link is measured afresh.
#define UNPLAYABLE_LIMIT 500
#define LONGEST_UNPLAYABLE (10 * NG_SECOND)

/// For each period with no queue. It is faster while the limit is far from what the link last carried.
#define RATE_GROWTH 0.015
#define FAST_RATE_GROWTH 0.05
#define WELL_PAST 1.25

/// Under a low limit, timestamps come seconds apart. Each then stands for several periods, or the limit would
/// take many minutes to recover.
#define MOST_PERIODS_AT_ONCE 10

/// Periods with no queue after which a limit that is not being used is lifted.
#define LIFT_AFTER_PERIODS 100

/// What a sender may make up for having been called late.
#define FLOW_SLACK (20 * NG_MILLISECOND)

void ng_flow_count(ng_flow_estimator *estimator, size_t size)
{
    estimator->bytes += size + NG_DATAGRAM_OVERHEAD;
    estimator->has_bulk = estimator->has_bulk || size >= BULK;
}

static void set_limit(ng_flow_estimator *estimator, double limit)
{
    estimator->limit = (uint32_t)ng_clamp(limit, LEAST_LIMIT, 1e9);
}

static void cut_rate(ng_flow_estimator *estimator, ng_time queue, double rate, ng_time now)
{
    const bool has_cut = estimator->limit != 0 && estimator->unqueued_periods == 0;
    estimator->peak = has_cut && estimator->peak > queue ? estimator->peak : queue;
    // The longer the queue, the more must be left over to drain it.
    const double share = ng_max(RATE_CUT - ng_time_to_seconds(queue) * CUT_FOR_EACH_SECOND, DEEPEST_CUT);
    if (has_cut &&
        now - estimator->cut_at < estimator->quickest.trip + 2 * PERIOD) { // too soon to see its effect
        set_limit(estimator, ng_min(estimator->limit, share * estimator->carried));
        return;
    }
    const bool is_draining = has_cut && queue < estimator->peak - SHORT_QUEUE;
    const bool is_steady = has_cut && !is_draining && queue < estimator->queue_at_cut + SHORT_QUEUE;
    estimator->useless_cuts = is_steady ? estimator->useless_cuts + 1 : 0;
    estimator->carried = has_cut ? estimator->carried : rate;
    estimator->cut_at = now;
    estimator->peak = estimator->queue_at_cut = queue;
    estimator->unqueued_periods = 0;
    if (estimator->useless_cuts >= MOST_USELESS_RATE_CUTS) {
        estimator->base = estimator->quickest;
        estimator->useless_cuts = 0;
        set_limit(estimator, RATE_CUT * estimator->carried);
    } else if (!is_draining) {
        set_limit(estimator,
                  ng_min(share * rate, estimator->limit != 0 ? RATE_CUT * estimator->limit : HUGE_VAL));
    }
}

static void raise_limit(ng_flow_estimator *estimator, double rate)
{
    estimator->unqueued_periods++;
    const bool is_far =
        estimator->limit > WELL_PAST * estimator->carried || estimator->limit < RATE_CUT * estimator->carried;
    if (estimator->limit < WELL_PAST * rate || estimator->limit < estimator->carried)
        set_limit(estimator, estimator->limit * (1 + (is_far ? FAST_RATE_GROWTH : RATE_GROWTH)));
    else if (estimator->unqueued_periods >= LIFT_AFTER_PERIODS)
        estimator->limit = 0;
}

/// Adds a jump to the base once it is over. Returns whether one may be under way.
static bool follow_jumps(ng_flow_estimator *estimator)
{
    const ng_time rise = estimator->quickest.trip - estimator->last_trip;
    estimator->last_trip = estimator->quickest.trip;
    if (estimator->has_base && rise > STEEP) {
        estimator->climb += rise;
        estimator->steep_periods += estimator->has_bulk || estimator->limit != 0 ? LONGEST_JUMP + 1 : 1;
        return estimator->steep_periods <= LONGEST_JUMP;
    }
    if (estimator->steep_periods <= LONGEST_JUMP && estimator->climb > LEAST_JUMP)
        estimator->base.trip += estimator->climb;
    estimator->climb = estimator->steep_periods = 0;
    return false;
}

/// The inward base is taken anew whenever neither way has a queue, so the clocks have little time to drift.
static ng_time inward_queue(ng_flow_estimator *estimator)
{
    const ng_delays now = estimator->quickest;
    ng_delays *base = &estimator->base;
    base->trip =
        !estimator->has_base || now.trip < base->trip + BASE_CREEP ? now.trip : base->trip + BASE_CREEP;
    estimator->has_base = true;
    const ng_time both = now.trip - base->trip;
    if (both < SHORT_QUEUE || now.inward - base->inward > both)
        base->inward = now.inward - both;
    base->inward = now.inward < base->inward ? now.inward : base->inward;
    return now.inward - base->inward;
}

static void end_period(ng_flow_estimator *estimator, ng_time now)
{
    const double own_rate = (double)estimator->bytes / ng_time_to_seconds(now - estimator->period_start);
    const double rate = (own_rate + estimator->last_rate) / 2;
    estimator->last_rate = own_rate;
    const bool may_be_jumping = follow_jumps(estimator);
    const ng_time queue = inward_queue(estimator);
    const ng_time passed = (now - estimator->period_start) / PERIOD;
    estimator->slow_periods = queue > LONG_QUEUE ? estimator->slow_periods + 1 : 0;
    if (estimator->slow_periods >= 2 && !may_be_jumping &&
        (estimator->limit != 0 || RATE_CUT * rate > LEAST_LIMIT))
        cut_rate(estimator, queue, rate, now);
    else if (queue < SHORT_QUEUE)
        for (ng_time i = 0; i < passed && i < MOST_PERIODS_AT_ONCE && estimator->limit != 0; i++)
            raise_limit(estimator, rate);
}

void ng_flow_hear(ng_flow_estimator *estimator, ng_delays delays, ng_time now)
{
    if (!estimator->has_sample || delays.trip < estimator->quickest.trip)
        estimator->quickest.trip = delays.trip;
    if (!estimator->has_sample || delays.inward < estimator->quickest.inward)
        estimator->quickest.inward = delays.inward;
    estimator->has_sample = true;
    if (now - estimator->period_start < PERIOD)
        return;
    end_period(estimator, now);
    if (estimator->limit == 0 || estimator->limit >= UNPLAYABLE_LIMIT)
        estimator->playable_at = now;
    else if (now - estimator->playable_at > LONGEST_UNPLAYABLE)
        estimator->limit = 0;
    estimator->period_start = now;
    estimator->bytes = 0;
    estimator->has_sample = estimator->has_bulk = false;
}

bool ng_flow_may_send(const ng_flow_pacer *pacer, ng_time now)
{
    return pacer->limit == 0 || now >= pacer->next_send_at;
}

void ng_flow_spend(ng_flow_pacer *pacer, size_t size, ng_time now)
{
    if (pacer->limit == 0)
        return;
    const ng_time from = pacer->next_send_at > now - FLOW_SLACK ? pacer->next_send_at : now - FLOW_SLACK;
    const ng_time limit = pacer->limit > LEAST_LIMIT ? pacer->limit : LEAST_LIMIT;
    pacer->next_send_at = from + (ng_time)(size + NG_DATAGRAM_OVERHEAD) * NG_SECOND / limit;
}
