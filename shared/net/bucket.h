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

static inline bool ng_bucket_take(ng_bucket *bucket, ng_rate rate, ng_time now)
{
    const ng_time cost = NG_SECOND / rate.per_second;
    const ng_time full_at = (bucket->used && bucket->full_at > now ? bucket->full_at : now) + cost;
    if (full_at - now > cost * rate.burst)
        return false;
    *bucket = (ng_bucket){true, full_at};
    return true;
}
