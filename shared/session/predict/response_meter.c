#include "shared/session/predict/response_meter.h"

#include "shared/base/time.h"

void ng_response_meter_update(ng_response_meter *meter, uint32_t made, uint32_t shown, int64_t tick)
{
    const size_t still_unshown = ng_counter_after(made, shown) ? made - shown : 0;
    if (meter->unshown.count <= still_unshown)
        return;
    const int64_t waited = tick - meter->unshown.items[0];
    if (waited > meter->longest_ticks)
        meter->longest_ticks = waited;
    NG_DROP_FRONT(meter->unshown, meter->unshown.count - still_unshown);
}
