#include "shared/session/replicate/history_download.h"

static void write_part(ng_history_download *download, ng_history_part part)
{
    ng_event_write((ng_event){NG_EVENT_HISTORY, part.player, .history = part}, &download->bytes);
}

bool ng_history_download_advance(ng_history_download *download, const ng_world *world, uint32_t player,
                                 const ng_bytes *log, uint64_t log_end, size_t *budget)
{
    // These cannot change meanwhile, since the player's commands wait for the reliable stream.
    const ng_step_numbers steps = ng_world_history(world, player).steps;
    if (!download->has_begun) {
        *download = (ng_history_download){true, steps.oldest, log_end, .log_end = log_end};
        // Even with no steps: the log before this may have edits from the player's last visit.
        write_part(download, (ng_history_part){player, .numbers = steps});
    }
    const size_t logged = (size_t)(log_end - download->log_end);
    if (logged > 0)
        ng_bytes_append(&download->bytes, log->items + log->count - logged, logged);
    download->log_end = log_end;
    ng_signed_changes room = {0};
    for (; download->next_step != steps.end && *budget > 0; download->next_step++) {
        const ng_history_part part = ng_history_part_of_step(world, player, download->next_step, &room);
        if (part.count > 0)
            write_part(download, part);
        *budget -= part.count < *budget ? part.count : *budget;
    }
    free(room.items);
    return download->next_step == steps.end;
}
