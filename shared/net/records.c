#include "shared/net/records.h"

#include "shared/net/commands.h"

#include <assert.h>

#define LONGEST_EVENT 128 // bytes

static void stream_welcome(ng_stream s, ng_welcome *welcome)
{
    ng_stream_bits(&s, &welcome->player, 32);
    ng_stream_bits(&s, &welcome->level_size, 32);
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

static void stream_pose(ng_stream *s, ng_pose *pose)
{
    ng_stream_point(s, &pose->position);
    ng_stream_near(s, &pose->rotation.x, 0, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.y, 0, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.z, 0, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.w, NG_ROTATION_ONE, 0, NG_ROTATION_ONE);
}

static void stream_event(ng_stream *s, ng_event *event)
{
    event->type = ng_stream_choice(s, event->type, NG_EVENT_TYPE_COUNT);
    ng_stream_count(s, &event->player);
    ng_stream_count(s, &event->tick);
    switch (event->type) {
    case NG_EVENT_JOIN:
        ng_stream_name(s, &event->name);
        break;
    case NG_EVENT_SELECT:
        ng_stream_id(s, &event->prop);
        break;
    case NG_EVENT_GRAB:
        event->handle = ng_stream_choice(s, event->handle, NG_HANDLE_COUNT);
        ng_stream_count(s, &event->grab);
        break;
    case NG_EVENT_RELEASE:
        ng_stream_near(s, &event->amount, 0, -NG_DRAG_LIMIT, NG_DRAG_LIMIT);
        break;
    case NG_EVENT_SPAWN:
        ng_stream_id(s, &event->prop);
        ng_stream_near(s, &event->kind, 0, 0, NG_MAX_KINDS - 1);
        stream_pose(s, &event->pose);
        break;
    default:
        break;
    }
}

void ng_event_write(ng_event event, ng_bytes *feed)
{
    uint8_t bytes[LONGEST_EVENT];
    ng_stream s = ng_stream_writer(bytes, sizeof(bytes));
    stream_event(&s, &event);
    assert(!s.failed);
    ng_bytes_append(feed, bytes, ng_stream_size(&s));
}

size_t ng_event_read(ng_event *event, const uint8_t *bytes, size_t size)
{
    *event = (ng_event){.name = {{0}}};
    ng_stream s = ng_stream_reader(bytes, size);
    stream_event(&s, event);
    return s.failed ? 0 : ng_stream_size(&s);
}
