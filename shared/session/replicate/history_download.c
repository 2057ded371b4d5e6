#include "shared/session/replicate/history_download.h"

/// Packing this many bytes of blobs is about as much work as writing one change.
#define BYTES_PER_CHANGE 64

/// Returns the work that it took, in changes.
static size_t write_part(ng_history_download *download, const ng_world *world, ng_history_part part)
{
    ng_packer packer = {0};
    ng_event_write(
        ng_event_packed(world, (ng_event){NG_EVENT_HISTORY, part.player, .history = part}, &packer),
        &download->bytes);
    const size_t work = part.count + packer.read_size / BYTES_PER_CHANGE;
    ng_packer_free(&packer);
    return work;
}

bool ng_history_download_advance(ng_history_download *download, const ng_world *world, uint32_t player,
                                 const ng_bytes *log, uint64_t log_end, size_t *budget)
{
    // These cannot change meanwhile, since the player's commands wait for the reliable stream.
    const ng_step_numbers steps = ng_world_history(world, player).steps;
    if (!download->has_begun) {
        *download = (ng_history_download){true, steps.oldest, log_end, .log_end = log_end};
        // Even with no steps: the log before this may have edits from the player's last visit.
        write_part(download, world, (ng_history_part){player, .numbers = steps});
    }
    const size_t logged = (size_t)(log_end - download->log_end);
    if (logged > 0)
        ng_bytes_append(&download->bytes, log->items + log->count - logged, logged);
    download->log_end = log_end;
    ng_history_changes room = {0};
    for (; download->next_step != steps.end && *budget > 0; download->next_step++) {
        const ng_history_part part = ng_history_part_of_step(world, player, download->next_step, &room);
        const size_t work = part.count > 0 ? write_part(download, world, part) : 0;
        *budget -= work < *budget ? work : *budget;
    }
    ng_free(room.items);
    return download->next_step == steps.end;
}
