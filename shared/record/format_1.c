// The numbers and the orders here are that format's own, and stay whatever becomes of today's.
#include "shared/record/format_1.h"

#define POINT_LIMIT (65536 * 64)
#define ROTATION_ONE (1 << 20)
#define HANDLE_COUNT 19
#define LONGEST_LIST 1000

static const ng_action_type player_actions[] = {
    NG_ACTION_NONE,   NG_ACTION_PRESS,      NG_ACTION_RELEASE, NG_ACTION_GOTO,   NG_ACTION_DESELECT,
    NG_ACTION_CANCEL, NG_ACTION_SELECT_ALL, NG_ACTION_PICK_UP, NG_ACTION_DELETE, NG_ACTION_DUPLICATE,
    NG_ACTION_DROP,   NG_ACTION_UNDO,       NG_ACTION_REDO};
static const ng_action_type host_actions[] = {NG_ACTION_JOIN, NG_ACTION_LEAVE, NG_ACTION_EVICT,
                                              NG_ACTION_SPAWN};

static void read_player_action(ng_stream *s, ng_action *action)
{
    action->type = player_actions[ng_stream_choice(s, 0, NG_COUNT(player_actions))];
    switch (action->type) {
    case NG_ACTION_PRESS:
    case NG_ACTION_PICK_UP:
        ng_stream_count(s, &action->expected.prop.creator);
        ng_stream_count(s, &action->expected.prop.serial);
        action->expected.handle = ng_stream_choice(s, 0, HANDLE_COUNT);
        break;
    case NG_ACTION_GOTO:
        ng_stream_range(s, &action->destination.x, -POINT_LIMIT, POINT_LIMIT);
        ng_stream_range(s, &action->destination.y, -POINT_LIMIT, POINT_LIMIT);
        ng_stream_range(s, &action->destination.z, -POINT_LIMIT, POINT_LIMIT);
        break;
    case NG_ACTION_DELETE:
    case NG_ACTION_DUPLICATE:
    case NG_ACTION_DROP:
    case NG_ACTION_UNDO:
    case NG_ACTION_REDO:
        ng_stream_bits(s, &action->subject.digest, 32);
        action->subject.count = ng_stream_choice(s, 0, LONGEST_LIST + 1);
        break;
    default:
        break;
    }
}

static void read_prop(ng_stream *s, ng_prop *prop, const ng_prop *last)
{
    *prop = (ng_prop){0};
    ng_stream_entry_id(s, &prop->id, last->id);
    ng_stream_near(s, &prop->kind, last->kind, NG_NO_KIND, NG_MAX_KINDS - 1);
    if (prop->kind == NG_NO_KIND)
        return;
    ng_pose *pose = &prop->pose;
    ng_stream_near(s, &pose->position.x, last->pose.position.x, -POINT_LIMIT, POINT_LIMIT);
    ng_stream_near(s, &pose->position.y, last->pose.position.y, -POINT_LIMIT, POINT_LIMIT);
    ng_stream_near(s, &pose->position.z, last->pose.position.z, -POINT_LIMIT, POINT_LIMIT);
    ng_stream_near(s, &pose->rotation.x, last->pose.rotation.x, -ROTATION_ONE, ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.y, last->pose.rotation.y, -ROTATION_ONE, ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.z, last->pose.rotation.z, -ROTATION_ONE, ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.w, last->pose.rotation.w, 0, ROTATION_ONE);
    ng_stream_near(s, &pose->growth.x, last->pose.growth.x, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_near(s, &pose->growth.y, last->pose.growth.y, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_near(s, &pose->growth.z, last->pose.growth.z, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_near(s, &prop->travel, 0, -POINT_LIMIT, POINT_LIMIT);
    ng_stream_count(s, &prop->entity);
}

static ng_props read_props(ng_stream *s, ng_prop *buffer)
{
    const ng_prop first_guess = {.pose.rotation.w = ROTATION_ONE};
    uint32_t count = 0;
    ng_stream_count(s, &count);
    if (!ng_stream_require(s, count <= LONGEST_LIST))
        count = 0;
    for (size_t i = 0; i < count; i++)
        read_prop(s, &buffer[i], i > 0 ? &buffer[i - 1] : &first_guess);
    return (ng_props){buffer, .count = count};
}

static void read_host_action(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    uint32_t number = 0;
    ng_stream_count(s, &number);
    if (!ng_stream_require(s, number < NG_COUNT(host_actions)))
        return;
    entry->command.action.type = host_actions[number];
    if (host_actions[number] == NG_ACTION_JOIN) {
        ng_stream_entry_join(s, entry);
    } else if (host_actions[number] == NG_ACTION_SPAWN) {
        ng_stream_require(s, read_props(s, coder->buffer).count == 1);
        entry->spawned = coder->buffer[0];
        entry->command.action = ng_spawn_action(&entry->spawned);
    }
}

void ng_read_entry_1(ng_stream *s, ng_entry_coder *coder, ng_entry *entry)
{
    ng_stream_count(s, &entry->player);
    ng_stream_count(s, &entry->elapsed_ms);
    if (ng_stream_flag(s, false)) {
        ng_stream_entry_input(s, coder, entry);
        if (ng_stream_flag(s, false))
            read_player_action(s, &entry->command.action);
    } else {
        read_host_action(s, coder, entry);
    }
    ng_stream_entry_player_state(s, coder, entry);
    entry->props = read_props(s, coder->buffer);
    for (size_t i = 0; i < entry->props.count; i++)
        ng_stream_count(s, &coder->buffer[i].holder);
}
