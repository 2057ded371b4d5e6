#include "shared/net/feed_format.h"

#include "shared/net/commands.h"

#include <assert.h>

// In bytes.
#define LONGEST_EVENT 128 // without its list
#define LONGEST_ITEM 80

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

static void stream_pose(ng_stream *s, ng_pose *pose, ng_pose guess)
{
    ng_stream_near(s, &pose->position.x, guess.position.x, -NG_POINT_LIMIT, NG_POINT_LIMIT);
    ng_stream_near(s, &pose->position.y, guess.position.y, -NG_POINT_LIMIT, NG_POINT_LIMIT);
    ng_stream_near(s, &pose->position.z, guess.position.z, -NG_POINT_LIMIT, NG_POINT_LIMIT);
    stream_rotation(s, &pose->rotation, guess.rotation);
    ng_stream_near(s, &pose->growth.x, guess.growth.x, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_near(s, &pose->growth.y, guess.growth.y, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_near(s, &pose->growth.z, guess.growth.z, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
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
    return ng_stream_require(s, length <= NG_MAX_SELECTION) ? length : 0;
}

/// Holds an event's list as it passes, either way.
typedef union list_room {
    ng_id ids[NG_MAX_SELECTION];
    ng_prop props[NG_MAX_SELECTION];
} list_room;

static void stream_ids(ng_stream *s, ng_ids *ids, ng_id *room)
{
    const size_t count = stream_length(s, ids->count);
    for (size_t i = 0; i < count; i++) {
        room[i] = i < ids->count ? ids->items[i] : (ng_id){0};
        stream_next_id(s, &room[i], i > 0 ? room[i - 1] : (ng_id){0});
    }
    *ids = (ng_ids){room, count};
}

void ng_stream_props(ng_stream *s, ng_props *props, ng_prop *room)
{
    const size_t count = stream_length(s, props->count);
    ng_prop last = {.pose.rotation = NG_NO_ROTATION};
    for (size_t i = 0; i < count; i++) {
        ng_prop *prop = &room[i];
        *prop = i < props->count ? props->items[i] : (ng_prop){0};
        stream_next_id(s, &prop->id, last.id);
        ng_stream_near(s, &prop->kind, last.kind, NG_NO_KIND, NG_MAX_KINDS - 1);
        if (prop->kind != NG_NO_KIND) {
            stream_pose(s, &prop->pose, last.pose);
            ng_stream_near(s, &prop->travel, 0, -NG_POINT_LIMIT, NG_POINT_LIMIT);
            ng_stream_count(s, &prop->entity);
        }
        last = *prop;
    }
    *props = (ng_props){room, count};
}

static void stream_event(ng_stream *s, ng_event *event, list_room *room)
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
        stream_ids(s, &event->ids, room->ids);
        break;
    case NG_EVENT_GRAB:
        event->handle = ng_stream_choice(s, event->handle, NG_HANDLE_COUNT);
        ng_stream_count(s, &event->grab);
        ng_stream_point(s, &event->seat.pivot);
        stream_rotation(s, &event->seat.axes, NG_NO_ROTATION);
        ng_stream_id(s, &event->control);
        break;
    case NG_EVENT_RELEASE:
        for (int way = 0; way < 3; way++)
            ng_stream_near(s, &event->reading.values[way], 0, -NG_DRAG_LIMIT, NG_DRAG_LIMIT);
        break;
    case NG_EVENT_EDIT:
        event->cause = ng_stream_choice(s, event->cause, NG_EDIT_CAUSE_COUNT);
        ng_stream_props(s, &event->props, room->props);
        break;
    default:
        break;
    }
}

void ng_event_write(ng_event event, ng_bytes *feed)
{
    const size_t longest = LONGEST_EVENT + (event.ids.count + event.props.count) * LONGEST_ITEM;
    NG_RESERVE(*feed, feed->count + longest);
    ng_stream s = ng_stream_writer(feed->items + feed->count, longest);
    list_room room;
    stream_event(&s, &event, &room);
    assert(!s.failed);
    feed->count += ng_stream_size(&s);
}

size_t ng_event_read(ng_events *events, const uint8_t *bytes, size_t size)
{
    ng_event event = {.name = {{0}}};
    ng_stream s = ng_stream_reader(bytes, size);
    list_room room;
    stream_event(&s, &event, &room);
    if (s.failed)
        return 0;
    ng_events_add(events, &event);
    return ng_stream_size(&s);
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
