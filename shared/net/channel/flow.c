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

#define CUT 0.8
#define CUT_FOR_EACH_SECOND 0.2
#define DEEPEST_CUT 0.4
#define MOST_VAIN_CUTS 3

/// In bytes a second. An idle link carries less, and its delays are not our doing.
#define LEAST_LIMIT 250

/// For each calm period. It is bolder while far from what the link last carried.
#define GROWTH 0.015
#define BOLD_GROWTH 0.05
#define WELL_PAST 1.25

/// Calm periods after which a limit that is not being used is lifted.
#define LONG_CALM 100

/// What a sender may make up for having been called late.
#define SLACK (20 * NG_MILLISECOND)

void ng_flow_count(ng_flow_gauge *gauge, size_t size)
{
    gauge->bytes += size + NG_DATAGRAM_OVERHEAD;
    gauge->has_bulk = gauge->has_bulk || size >= BULK;
}

static void set_limit(ng_flow_gauge *gauge, double limit)
{
    gauge->limit = (uint32_t)ng_clamp(limit, LEAST_LIMIT, 1e9);
}

static void cut(ng_flow_gauge *gauge, ng_time queue, double rate, ng_time now)
{
    const bool has_cut = gauge->limit != 0 && gauge->calm_periods == 0;
    gauge->peak = has_cut && gauge->peak > queue ? gauge->peak : queue;
    // The longer the queue, the more must be left over to drain it.
    const double share = ng_max(CUT - ng_time_to_seconds(queue) * CUT_FOR_EACH_SECOND, DEEPEST_CUT);
    if (has_cut && now - gauge->cut_at < gauge->quickest.trip + 2 * PERIOD) { // the last cannot have told yet
        set_limit(gauge, ng_min(gauge->limit, share * gauge->carried));
        return;
    }
    const bool is_draining = has_cut && queue < gauge->peak - SHORT_QUEUE;
    const bool is_steady = has_cut && !is_draining && queue < gauge->queue_at_cut + SHORT_QUEUE;
    gauge->vain_cuts = is_steady ? gauge->vain_cuts + 1 : 0;
    gauge->carried = has_cut ? gauge->carried : rate;
    gauge->cut_at = now;
    gauge->peak = gauge->queue_at_cut = queue;
    gauge->calm_periods = 0;
    if (gauge->vain_cuts >= MOST_VAIN_CUTS) {
        gauge->base = gauge->quickest;
        gauge->vain_cuts = 0;
        set_limit(gauge, CUT * gauge->carried);
    } else if (!is_draining) {
        set_limit(gauge, ng_min(share * rate, gauge->limit != 0 ? CUT * gauge->limit : HUGE_VAL));
    }
}

static void relax(ng_flow_gauge *gauge, double rate)
{
    gauge->calm_periods++;
    const bool is_far = gauge->limit > WELL_PAST * gauge->carried || gauge->limit < CUT * gauge->carried;
    if (gauge->limit < WELL_PAST * rate || gauge->limit < gauge->carried)
        set_limit(gauge, gauge->limit * (1 + (is_far ? BOLD_GROWTH : GROWTH)));
    else if (gauge->calm_periods >= LONG_CALM)
        gauge->limit = 0;
}

/// Adds a jump to the base once it is over. Returns whether one may be under way.
static bool follow_jumps(ng_flow_gauge *gauge)
{
    const ng_time rise = gauge->quickest.trip - gauge->last_trip;
    gauge->last_trip = gauge->quickest.trip;
    if (gauge->has_base && rise > STEEP) {
        gauge->climb += rise;
        gauge->steep_periods += gauge->has_bulk || gauge->limit != 0 ? LONGEST_JUMP + 1 : 1;
        return gauge->steep_periods <= LONGEST_JUMP;
    }
    if (gauge->steep_periods <= LONGEST_JUMP && gauge->climb > LEAST_JUMP)
        gauge->base.trip += gauge->climb;
    gauge->climb = gauge->steep_periods = 0;
    return false;
}

/// The inward base is taken anew whenever neither way has a queue, so drift has little time to tell.
static ng_time inward_queue(ng_flow_gauge *gauge)
{
    const ng_delays now = gauge->quickest;
    ng_delays *base = &gauge->base;
    base->trip = !gauge->has_base || now.trip < base->trip + BASE_CREEP ? now.trip : base->trip + BASE_CREEP;
    gauge->has_base = true;
    const ng_time both = now.trip - base->trip;
    if (both < SHORT_QUEUE || now.inward - base->inward > both)
        base->inward = now.inward - both;
    base->inward = now.inward < base->inward ? now.inward : base->inward;
    return now.inward - base->inward;
}

static void judge_period(ng_flow_gauge *gauge, ng_time now)
{
    const double own_rate = (double)gauge->bytes / ng_time_to_seconds(now - gauge->period_start);
    const double rate = (own_rate + gauge->last_rate) / 2;
    gauge->last_rate = own_rate;
    const bool may_be_jumping = follow_jumps(gauge);
    const ng_time queue = inward_queue(gauge);
    gauge->slow_periods = queue > LONG_QUEUE ? gauge->slow_periods + 1 : 0;
    if (gauge->slow_periods >= 2 && !may_be_jumping && (gauge->limit != 0 || CUT * rate > LEAST_LIMIT))
        cut(gauge, queue, rate, now);
    else if (gauge->limit != 0 && queue < SHORT_QUEUE)
        relax(gauge, rate);
}

void ng_flow_hear(ng_flow_gauge *gauge, ng_delays delays, ng_time now)
{
    if (!gauge->has_sample || delays.trip < gauge->quickest.trip)
        gauge->quickest.trip = delays.trip;
    if (!gauge->has_sample || delays.inward < gauge->quickest.inward)
        gauge->quickest.inward = delays.inward;
    gauge->has_sample = true;
    if (now - gauge->period_start < PERIOD)
        return;
    judge_period(gauge, now);
    gauge->period_start = now;
    gauge->bytes = 0;
    gauge->has_sample = gauge->has_bulk = false;
}

bool ng_flow_may_send(const ng_flow_valve *valve, ng_time now)
{
    return valve->limit == 0 || now >= valve->shut_until;
}

void ng_flow_spend(ng_flow_valve *valve, size_t size, ng_time now)
{
    if (valve->limit == 0)
        return;
    const ng_time from = valve->shut_until > now - SLACK ? valve->shut_until : now - SLACK;
    const ng_time limit = valve->limit > LEAST_LIMIT ? valve->limit : LEAST_LIMIT;
    valve->shut_until = from + (ng_time)(size + NG_DATAGRAM_OVERHEAD) * NG_SECOND / limit;
}
