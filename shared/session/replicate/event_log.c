#include "shared/session/replicate/event_log.h"

#define LARGEST_IDLE_LOG (256 << 10)

void ng_event_log_trim(ng_event_log *log, size_t needed)
{
    const size_t unneeded = log->bytes.count - needed;
    if (unneeded < needed) // moving the rest would cost more than it frees
        return;
    NG_DROP_FRONT(log->bytes, unneeded);
    log->start += unneeded;
    if (log->bytes.count == 0 && log->bytes.capacity > LARGEST_IDLE_LOG) {
        ng_free(log->bytes.items);
        log->bytes = (ng_bytes){0};
    }
}
