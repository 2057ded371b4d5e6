#include "shared/record/format.h"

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

/// All but its id and its batch.
static void stream_prop(ng_stream *s, ng_prop *prop, const ng_prop *guess)
{
    ng_stream_near(s, &prop->kind, guess->kind, NG_NO_KIND, NG_MAX_KINDS - 1);
    if (prop->kind == NG_NO_KIND)
        return;
    stream_pose(s, &prop->pose, guess->pose);
    ng_stream_near(s, &prop->travel, 0, -NG_POINT_LIMIT, NG_POINT_LIMIT);
    ng_stream_count(s, &prop->entity);
}

void ng_stream_props(ng_stream *s, ng_props *props, ng_prop *room)
{
    const size_t count = stream_length(s, props->count);
    ng_prop last = {.pose.rotation = NG_NO_ROTATION};
    for (size_t i = 0; i < count; i++) {
        ng_prop *prop = &room[i];
        *prop = i < props->count ? props->items[i] : (ng_prop){0};
        stream_next_id(s, &prop->id, last.id);
        stream_prop(s, prop, &last);
        last = *prop;
    }
    *props = (ng_props){room, .count = count};
}

static void stream_batch(ng_stream *s, ng_prop *prop, uint32_t guess)
{
    if (prop->kind == NG_NO_KIND)
        return;
    int32_t batch = (int32_t)prop->batch;
    ng_stream_near(s, &batch, (int32_t)guess, 0, INT32_MAX);
    prop->batch = (uint32_t)batch;
}

void ng_stream_batches(ng_stream *s, ng_prop *room, size_t count)
{
    for (size_t i = 0; i < count; i++)
        stream_batch(s, &room[i], i > 0 ? room[i - 1].batch : 0);
}

static void stream_editor(ng_stream *s, uint32_t *editor, uint32_t guess)
{
    int32_t value = (int32_t)*editor;
    ng_stream_near(s, &value, (int32_t)guess, INT32_MIN, INT32_MAX);
    *editor = (uint32_t)value;
}

static void stream_signed_change(ng_stream *s, ng_signed_change *item, const ng_signed_change *last)
{
    ng_change *change = &item->change;
    stream_next_id(s, &change->after.id, last->change.after.id);
    change->before.id = change->after.id;
    stream_prop(s, &change->before, &last->change.before);
    const bool is_move = change->before.kind != NG_NO_KIND && last->change.after.kind != NG_NO_KIND;
    stream_prop(s, &change->after, is_move ? &change->before : &last->change.after);
    stream_batch(s, &change->before, last->change.before.batch);
    stream_batch(s, &change->after, last->change.after.batch);
    stream_editor(s, &item->editors[0], last->editors[0]);
    stream_editor(s, &item->editors[1], last->editors[1]);
}

void ng_stream_history_part(ng_stream *s, ng_history_part *part, ng_signed_changes *room)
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
        part->changes = NG_RESERVE(*room, part->count);
    const ng_prop unturned = {.pose.rotation = NG_NO_ROTATION};
    ng_signed_change last = {{unturned, unturned}, .editors = {part->player}};
    for (size_t i = 0; i < part->count; i++) {
        ng_signed_change item = reads ? (ng_signed_change){0} : part->changes[i];
        stream_signed_change(s, &item, &last);
        if (reads)
            room->items[i] = item;
        last = item;
    }
}
