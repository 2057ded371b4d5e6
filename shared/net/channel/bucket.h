// A token bucket: a steady rate, with room for a burst.
#pragma once

#include "shared/base/time.h"

typedef struct ng_rate {
    int64_t per_second, burst;
} ng_rate;

/// All zero is full.
typedef struct ng_bucket {
    bool used;
    ng_time full_at;
} ng_bucket;

/// For a cost that is known only afterwards: how long the bucket needs to fill again.
static inline ng_time ng_bucket_debt(const ng_bucket *bucket, ng_time now)
{
    return bucket->used && bucket->full_at > now ? bucket->full_at - now : 0;
}

static inline void ng_bucket_charge(ng_bucket *bucket, ng_time cost, ng_time now)
{
    *bucket = (ng_bucket){true, now + ng_bucket_debt(bucket, now) + cost};
}

static inline bool ng_bucket_take(ng_bucket *bucket, ng_rate rate, ng_time now)
{
    const ng_time cost = NG_SECOND / rate.per_second;
    if (ng_bucket_debt(bucket, now) + cost > cost * rate.burst)
        return false;
    ng_bucket_charge(bucket, cost, now);
    return true;
}
