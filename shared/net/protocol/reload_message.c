#include "shared/net/protocol/reload_message.h"

#include "shared/net/protocol/commands.h"

#include <assert.h>

// In bytes.
#define LONGEST_RELOAD_HEAD 16
#define LONGEST_RELOAD_RUN 32

static bool is_at(ng_id id, ng_id first, uint32_t offset)
{
    return ng_id_key(id) == ng_id_key(first) + offset;
}

/// The creators above these are the map's.
static bool is_made_by_player(ng_id id)
{
    return id.creator >= 1 && id.creator <= INT32_MAX;
}

void ng_renumbering_add(ng_renumbering *renumbering, ng_id old_id, ng_id new_id)
{
    ng_id_run *last = renumbering->count > 0 ? &renumbering->items[renumbering->count - 1] : NULL;
    if (ng_id_equal(new_id, is_made_by_player(old_id) ? old_id : NG_GONE_ID))
        return;
    if (last != NULL && is_at(old_id, last->old_first, last->count) &&
        is_at(new_id, last->new_first, last->count))
        last->count++;
    else
        NG_PUSH(*renumbering, (ng_id_run){old_id, new_id, 1});
}

static int compare_with_run(const void *id, const void *item)
{
    const ng_id_run *run = item;
    const uint64_t key = ng_id_key(*(const ng_id *)id);
    return key < ng_id_key(run->old_first) ? -1 : key - ng_id_key(run->old_first) >= run->count;
}

ng_id ng_renumbered(const ng_renumbering *renumbering, ng_id old_id)
{
    const ng_id_run *run = renumbering->count > 0 ? bsearch(&old_id, renumbering->items, renumbering->count,
                                                            sizeof(*run), compare_with_run)
                                                  : NULL;
    if (run != NULL)
        return ng_id_from_key(ng_id_key(run->new_first) + ng_id_key(old_id) - ng_id_key(run->old_first));
    return is_made_by_player(old_id) || !ng_id_is_set(old_id) ? old_id : NG_GONE_ID;
}

static bool stream_reload_message(ng_stream *s, ng_reload_message *message)
{
    ng_renumbering *runs = &message->renumbering;
    for (size_t i = 0; ng_stream_flag(s, i < runs->count); i++) {
        if (s->output == NULL)
            NG_PUSH(*runs, (ng_id_run){0});
        ng_stream_id(s, &runs->items[i].old_first);
        ng_stream_id(s, &runs->items[i].new_first);
        ng_stream_bits(s, &runs->items[i].count, 32);
    }
    ng_stream_pack(s, &message->level);
    return ng_stream_finish(s);
}

void ng_reload_message_write(ng_reload_message message, ng_bytes *reliable)
{
    const size_t longest =
        LONGEST_RELOAD_HEAD + LONGEST_RELOAD_RUN * message.renumbering.count + message.level.size;
    uint8_t *bytes = ng_alloc(longest, 1);
    ng_stream s = ng_stream_writer(bytes, longest);
    const bool is_written = stream_reload_message(&s, &message);
    assert(is_written);
    (void)is_written;
    ng_event_write((ng_event){NG_EVENT_RELOAD, .pack = {.bytes = bytes, .size = ng_stream_size(&s)}},
                   reliable);
    ng_free(bytes);
}

bool ng_reload_message_read(const ng_event *event, ng_reload_message *message)
{
    ng_stream s = ng_stream_reader(event->pack.bytes, event->pack.size);
    *message = (ng_reload_message){0};
    return stream_reload_message(&s, message);
}
