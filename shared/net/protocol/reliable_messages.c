#include "shared/net/protocol/reliable_messages.h"

#include "shared/net/protocol/commands.h"

#include <assert.h>

// In bytes.
#define LONGEST_EVENT 128 // without its lists
#define LONGEST_POST (128 + NG_LONGEST_POST)
#define LONGEST_ITEM (5 * (sizeof(ng_prop) / 4))
#define LONGEST_CHANGE (5 * (sizeof(ng_history_change) / 4))

static void stream_welcome(ng_stream s, ng_welcome *welcome)
{
    ng_stream_bits(&s, &welcome->player, 32);
    ng_stream_bits(&s, &welcome->level_size, 32);
    ng_stream_bits(&s, &welcome->run, 32);
    ng_stream_array(&s, welcome->level_digest, NG_DIGEST_SIZE);
}

void ng_welcome_write(ng_welcome welcome, uint8_t bytes[NG_WELCOME_SIZE])
{
    stream_welcome(ng_stream_writer(bytes, NG_WELCOME_SIZE), &welcome);
}

ng_welcome ng_welcome_read(const uint8_t bytes[NG_WELCOME_SIZE])
{
    ng_welcome welcome = {0};
    stream_welcome(ng_stream_reader(bytes, NG_WELCOME_SIZE), &welcome);
    return welcome;
}

static void stream_rotation(ng_stream *s, ng_rotation *rotation, ng_rotation guess)
{
    ng_stream_near(s, &rotation->x, guess.x, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &rotation->y, guess.y, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &rotation->z, guess.z, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &rotation->w, guess.w, 0, NG_ROTATION_ONE);
}

/// Props that were made together are listed together, so most ids cost two bits.
static void stream_next_id(ng_stream *s, ng_id *id, ng_id last)
{
    int32_t parts[] = {(int32_t)id->creator, (int32_t)id->serial};
    ng_stream_near(s, &parts[0], (int32_t)last.creator, INT32_MIN, INT32_MAX);
    ng_stream_near(s, &parts[1], (int32_t)(last.serial + 1), INT32_MIN, INT32_MAX);
    *id = (ng_id){(uint32_t)parts[0], (uint32_t)parts[1]};
}

static size_t stream_length(ng_stream *s, size_t count)
{
    uint32_t length = (uint32_t)count;
    ng_stream_count(s, &length);
    return ng_stream_require(s, length <= NG_MAX_EDIT) ? length : 0;
}

/// Where a reader puts an event's lists. A writer does not use them.
typedef struct list_buffers {
    ng_id_array ids;
    ng_prop_list props;
    ng_history_changes changes;
} list_buffers;

static void stream_ids(ng_stream *s, ng_ids *ids, ng_id_array *buffer)
{
    const bool reads = s->output == NULL;
    const size_t count = stream_length(s, ids->count);
    ng_id last = {0};
    for (size_t i = 0; i < count; i++) {
        ng_id id = reads ? (ng_id){0} : ids->items[i];
        stream_next_id(s, &id, last);
        if (reads)
            NG_PUSH(*buffer, id);
        last = id;
    }
    *ids = (ng_ids){reads ? buffer->items : ids->items, count};
}

static void stream_blob_id(ng_stream *s, ng_blob_id *id, ng_blob_id guess)
{
    uint64_t value = *id;
    if (!ng_stream_flag(s, value != guess))
        value = guess;
    else if (ng_stream_flag(s, value != 0))
        ng_stream_wide(s, &value);
    else
        value = 0;
    *id = value;
}

/// All but its id and its holder.
static void stream_prop(ng_stream *s, ng_prop *prop, const ng_prop *guess)
{
    NG_EACH_PROP_FIELD (field) {
        void *value = (char *)prop + field->offset;
        if (field->type == NG_FIELD_BLOB)
            stream_blob_id(s, value, (ng_blob_id)ng_prop_get(guess, field));
        else if (field->part != NG_PART_HOLDER)
            ng_stream_near(s, value, (int32_t)ng_prop_get(guess, field), field->least, field->most);
        if (field == ng_prop_fields && prop->kind == NG_NO_KIND) {
            *prop = (ng_prop){prop->id, .kind = NG_NO_KIND};
            return;
        }
    }
}

static void stream_props(ng_stream *s, ng_props *props, ng_prop_list *buffer)
{
    const bool reads = s->output == NULL;
    const size_t count = stream_length(s, props->count);
    ng_prop last = {.pose.rotation = NG_NO_ROTATION};
    if (reads)
        props->items = NG_RESERVE(*buffer, count);
    for (size_t i = 0; i < count; i++) {
        ng_prop prop = reads ? (ng_prop){0} : props->items[i];
        stream_next_id(s, &prop.id, last.id);
        stream_prop(s, &prop, &last);
        if (reads)
            buffer->items[i] = prop;
        last = prop;
    }
    props->count = count;
}

static void stream_editor(ng_stream *s, uint32_t *editor, uint32_t guess)
{
    int32_t value = (int32_t)*editor;
    ng_stream_near(s, &value, (int32_t)guess, INT32_MIN, INT32_MAX);
    *editor = (uint32_t)value;
}

static void stream_history_change(ng_stream *s, ng_history_change *item, const ng_history_change *last)
{
    ng_change *change = &item->change;
    stream_next_id(s, &change->after.id, last->change.after.id);
    change->before.id = change->after.id;
    stream_prop(s, &change->before, &last->change.before);
    const bool is_move = change->before.kind != NG_NO_KIND && last->change.after.kind != NG_NO_KIND;
    stream_prop(s, &change->after, is_move ? &change->before : &last->change.after);
    stream_editor(s, &item->editors[0], last->editors[0]);
    stream_editor(s, &item->editors[1], last->editors[1]);
    stream_blob_id(s, &item->part_editors, last->part_editors);
}

static void stream_history_part(ng_stream *s, ng_history_part *part, ng_history_changes *buffer)
{
    const bool reads = s->output == NULL;
    ng_stream_count(s, &part->player);
    part->count = stream_length(s, part->count);
    if (part->count == 0) {
        ng_stream_count(s, &part->numbers.oldest);
        ng_stream_count(s, &part->numbers.done);
        ng_stream_count(s, &part->numbers.end);
        return;
    }
    ng_stream_count(s, &part->step);
    if (reads)
        part->changes = NG_RESERVE(*buffer, part->count);
    const ng_prop unturned = {.pose.rotation = NG_NO_ROTATION};
    ng_history_change last = {{unturned, unturned}, .editors = {part->player}};
    for (size_t i = 0; i < part->count; i++) {
        ng_history_change item = reads ? (ng_history_change){0} : part->changes[i];
        stream_history_change(s, &item, &last);
        if (reads)
            buffer->items[i] = item;
        last = item;
    }
}

/// A reader's text is left pointing into the stream.
static void stream_post(ng_stream *s, ng_post *post)
{
    post->type = ng_stream_choice(s, post->type, NG_POST_TYPE_COUNT);
    ng_stream_count(s, &post->number);
    ng_stream_name(s, &post->name);
    if (post->type == NG_POST_PING) {
        ng_stream_point(s, &post->spot);
        ng_stream_point(s, &post->eye);
    } else if (post->type == NG_POST_CHECKPOINT) {
        uint64_t time = (uint64_t)post->time;
        ng_stream_wide(s, &time);
        post->time = (int64_t)time;
    } else {
        const size_t length = ng_stream_choice(s, (uint32_t)post->text.length, NG_LONGEST_POST + 1);
        const uint8_t *bytes = (const uint8_t *)post->text.start;
        ng_stream_bytes(s, &bytes, length);
        post->text = (ng_text){(const char *)bytes, s->failed ? 0 : length};
        ng_stream_require(s, ng_text_is_printable(post->text));
    }
}

static void stream_event(ng_stream *s, ng_event *event, list_buffers *buffers)
{
    event->type = ng_stream_choice(s, event->type, NG_EVENT_TYPE_COUNT);
    ng_stream_count(s, &event->player);
    ng_stream_count(s, &event->tick);
    switch (event->type) {
    case NG_EVENT_JOIN:
        ng_stream_name(s, &event->name);
        break;
    case NG_EVENT_SELECT:
        event->choice = ng_stream_choice(s, event->choice, NG_CHOICE_COUNT);
        stream_ids(s, &event->ids, &buffers->ids);
        break;
    case NG_EVENT_GRAB:
        event->handle = ng_stream_choice(s, event->handle, NG_HANDLE_COUNT);
        ng_stream_count(s, &event->grab);
        ng_stream_point(s, &event->gizmo_frame.pivot);
        stream_rotation(s, &event->gizmo_frame.axes, NG_NO_ROTATION);
        ng_stream_id(s, &event->control);
        ng_stream_count(s, &event->part);
        break;
    case NG_EVENT_RELEASE:
        for (int way = 0; way < 3; way++)
            ng_stream_near(s, &event->delta.values[way], 0, -NG_DRAG_LIMIT, NG_DRAG_LIMIT);
        break;
    case NG_EVENT_EDIT:
        event->cause = ng_stream_choice(s, event->cause, NG_EDIT_CAUSE_COUNT);
        stream_props(s, &event->props, &buffers->props);
        ng_stream_pack(s, &event->pack);
        break;
    case NG_EVENT_PIVOT:
        ng_stream_point(s, &event->gizmo_frame.pivot);
        break;
    case NG_EVENT_HISTORY:
        stream_history_part(s, &event->history, &buffers->changes);
        ng_stream_pack(s, &event->pack);
        break;
    case NG_EVENT_POST:
        stream_post(s, &event->post);
        break;
    case NG_EVENT_RELOAD:
        ng_stream_pack(s, &event->pack);
        break;
    default:
        break;
    }
}

void ng_event_write(ng_event event, ng_bytes *reliable)
{
    const size_t longest = LONGEST_EVENT + event.pack.size +
                           (event.type == NG_EVENT_POST ? LONGEST_POST : 0) +
                           (event.ids.count + event.props.count) * LONGEST_ITEM +
                           (event.type == NG_EVENT_HISTORY ? event.history.count * LONGEST_CHANGE : 0);
    NG_RESERVE(*reliable, reliable->count + longest);
    ng_stream s = ng_stream_writer(reliable->items + reliable->count, longest);
    stream_event(&s, &event, &(list_buffers){0});
    assert(!s.failed);
    reliable->count += ng_stream_size(&s);
}

size_t ng_event_read(ng_events *events, const uint8_t *bytes, size_t size)
{
    ng_event event;
    memset(&event, 0, sizeof(event)); // the whole of its union
    ng_stream s = ng_stream_reader(bytes, size);
    list_buffers buffers = {0};
    stream_event(&s, &event, &buffers);
    if (!s.failed)
        ng_events_add(events, &event);
    ng_free(buffers.ids.items);
    ng_free(buffers.props.items);
    ng_free(buffers.changes.items);
    return s.failed ? 0 : ng_stream_size(&s);
}

bool ng_events_read(ng_events *events, const uint8_t *bytes, size_t size)
{
    for (size_t used = 0, length = 0; used < size; used += length) {
        length = ng_event_read(events, bytes + used, size - used);
        if (length == 0)
            return false;
    }
    return true;
}

void ng_event_append(void *bytes, const ng_event *event)
{
    ng_event_write(*event, bytes);
}

ng_bytes ng_world_write_events(const ng_world *world)
{
    ng_bytes bytes = {0};
    ng_world_describe_props(world, 0, world->props.count, ng_event_append, &bytes);
    ng_world_describe_players(world, ng_event_append, &bytes);
    return bytes;
}
