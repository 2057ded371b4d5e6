#include "shared/sim/fields/put.h"

#include "shared/sim/fields/field_drag.h"

#define LONGEST_PUT 88 // bytes, without its patch

void ng_stream_pose(ng_stream *s, ng_pose *pose)
{
    ng_stream_point(s, &pose->position);
    ng_stream_near(s, &pose->rotation.x, 0, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.y, 0, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.z, 0, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_near(s, &pose->rotation.w, NG_ROTATION_ONE, 0, NG_ROTATION_ONE);
    ng_stream_near(s, &pose->growth.x, 0, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_near(s, &pose->growth.y, 0, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_near(s, &pose->growth.z, 0, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
}

static void stream_put(ng_stream *s, ng_put *put)
{
    ng_stream_count(s, &put->id.creator);
    ng_stream_count(s, &put->id.serial);
    ng_stream_near(s, &put->kind, 0, 0, NG_MAX_KINDS - 1);
    put->has_pose = ng_stream_flag(s, put->has_pose);
    if (put->has_pose)
        ng_stream_pose(s, &put->pose);
    put->is_grouped = ng_stream_flag(s, put->is_grouped);
    if (put->is_grouped)
        ng_stream_count(s, &put->steps_before);
    uint32_t size = (uint32_t)put->patch.size;
    ng_stream_count(s, &size);
    if (size > 0)
        ng_stream_bytes(s, &put->patch.bytes, size);
    put->patch.size = s->failed ? 0 : size;
}

ng_bytes ng_put_write(ng_put put)
{
    ng_bytes bytes = {0};
    NG_RESERVE(bytes, LONGEST_PUT + put.patch.size);
    ng_stream s = ng_stream_writer(bytes.items, bytes.capacity);
    stream_put(&s, &put);
    bytes.count = ng_stream_size(&s);
    return bytes;
}

bool ng_put_read(ng_text bytes, ng_put *put)
{
    ng_stream s = ng_stream_reader((const uint8_t *)bytes.start, bytes.length);
    *put = (ng_put){0};
    stream_put(&s, put);
    return ng_stream_finish(&s) && ng_patch_is_valid(put->patch);
}

bool ng_kind_allows_pose(const ng_kind *kind, ng_pose pose)
{
    return (kind->freedom == NG_FREE || (pose.growth.x | pose.growth.y | pose.growth.z) == 0) &&
           (kind->freedom != NG_UPRIGHT || (pose.rotation.x | pose.rotation.y) == 0);
}

ng_refusal ng_put_apply(const ng_world *world, const ng_put *put, ng_blobs *made, ng_prop *prop)
{
    const bool adds = !ng_id_is_set(put->id);
    *prop = adds ? (ng_prop){.kind = put->kind, .pose.rotation = NG_NO_ROTATION}
                 : ng_world_prop_or_none(world, put->id);
    if ((size_t)prop->kind >= world->level->kinds.count)
        return adds ? NG_REFUSED_INVALID_EDIT : NG_REFUSED_CHANGED;
    const ng_kind *kind = ng_prop_kind(world->level, prop);
    bool is_valid = kind->fields != NULL && (!put->has_pose || ng_kind_allows_pose(kind, put->pose));
    ng_blob rest = put->patch;
    for (ng_blob_part part; is_valid && ng_blob_next(&rest, &part);)
        is_valid = ng_field_accepts(kind->fields, part);
    prop->pose = put->has_pose ? put->pose : prop->pose;
    return is_valid && ng_blobs_patch(made, &prop->data, put->patch) ? NG_REFUSED_NOTHING
                                                                     : NG_REFUSED_INVALID_EDIT;
}

uint32_t ng_put_holder(const ng_world *world, uint32_t player, const ng_put *put)
{
    const ng_prop *prop = ng_world_prop(world, put->id);
    const ng_kind_fields *kind = prop != NULL ? ng_prop_kind(world->level, prop)->fields : NULL;
    if (kind == NULL)
        return 0;
    if (put->has_pose && prop->holder != 0 && prop->holder != player)
        return prop->holder;
    uint32_t mask = 0;
    ng_blob rest = put->patch;
    for (ng_blob_part part; ng_blob_next(&rest, &part);)
        mask |= 1U << ng_field_named(kind, part.name);
    return ng_field_holder(world, player, put->id, mask);
}
