// World files store the parts. A name is MARK and the joint's key, and a value is x, y, z and w. Each of
// those is four bytes, with the high one first, so that parts are in the order of their keys.
#include "shared/skeleton/bone_turns.h"

#include "shared/base/byte_order.h"

#include <string.h>

#define MARK 2
#define NAME_SIZE 5
#define VALUE_SIZE 16

/// In the steps of a quaternion. The smallest turn of a disc is many times this.
#define ROUNDING 4

_Static_assert((3 + NAME_SIZE + VALUE_SIZE) * NG_MAX_JOINTS + 1024 <= NG_LARGEST_BLOB,
               "a whole pose must leave room for other parts");

static uint32_t read_uint32(const char *at)
{
    uint32_t word;
    memcpy(&word, at, sizeof(word));
    return ng_big_endian_32(word);
}

ng_rotation ng_turn_from(ng_quat q)
{
    const ng_rotation turn = ng_quat_to_rotation(q);
    return ng_is_within(ng_dv(turn.x, turn.y, turn.z), ROUNDING) ? (ng_rotation){0} : turn;
}

bool ng_is_turn_name(ng_text name, uint32_t *key)
{
    if (name.length != NAME_SIZE || name.start[0] != MARK)
        return false;
    *key = read_uint32(name.start + 1);
    return true;
}

bool ng_turn_part_next(ng_blob *rest, ng_turn_part *part)
{
    for (ng_blob_part next; ng_blob_next(rest, &next);) {
        if (!ng_is_turn_name(next.name, &part->key) || next.value.length != VALUE_SIZE)
            continue;
        int32_t numbers[4];
        for (size_t i = 0; i < NG_COUNT(numbers); i++)
            numbers[i] = ng_round((int32_t)read_uint32(next.value.start + 4 * i), NG_ROTATION_ONE);
        part->turn = (ng_rotation){numbers[0], numbers[1], numbers[2], numbers[3]};
        return true;
    }
    return false;
}

bool ng_blob_has_turns(ng_blob data)
{
    ng_turn_part part;
    return ng_turn_part_next(&data, &part);
}

/// A turn that is none has no value.
static void append_turn(ng_bytes *patch, ng_turn_part part)
{
    const uint32_t key = ng_big_endian_32(part.key);
    const uint32_t value[] = {
        ng_big_endian_32((uint32_t)part.turn.x), ng_big_endian_32((uint32_t)part.turn.y),
        ng_big_endian_32((uint32_t)part.turn.z), ng_big_endian_32((uint32_t)part.turn.w)};
    char name[NAME_SIZE] = {MARK};
    memcpy(name + 1, &key, sizeof(key));
    ng_blob_append(patch,
                   (ng_blob_part){{name, NAME_SIZE},
                                  ng_turn_is_none(part.turn) ? (ng_text){0}
                                                             : (ng_text){(const char *)value, VALUE_SIZE}});
}

void ng_bone_turns_read(const ng_skeleton *skeleton, ng_blob data, ng_bone_turns *turns)
{
    const ng_joint_key *joint = skeleton->keys.items;
    const ng_joint_key *end = joint + skeleton->keys.count;
    memset(turns->of, 0, skeleton->bones.count * sizeof(ng_rotation));
    for (ng_turn_part part; ng_turn_part_next(&data, &part);) {
        while (joint < end && joint->key < part.key)
            joint++;
        if (joint < end && joint->key == part.key)
            turns->of[joint->bone] = part.turn;
    }
}

bool ng_bone_turns_write(const ng_skeleton *skeleton, const ng_bone_turns *turns, ng_blobs *blobs,
                         ng_blob_id *id)
{
    ng_bytes others = {0};
    ng_bytes patch = {0};
    ng_bytes whole = {0};
    ng_blob rest = ng_blobs_get(blobs, *id);
    uint32_t key;
    for (ng_blob_part part; ng_blob_next(&rest, &part);)
        if (!ng_is_turn_name(part.name, &key))
            ng_blob_append(&others, part);
    NG_EACH (const ng_joint_key, joint, skeleton->keys)
        append_turn(&patch, (ng_turn_part){joint->key, turns->of[joint->bone]});
    const bool is_added =
        ng_blobs_add(blobs, ng_blob_patch(ng_blob_of(&others), ng_blob_of(&patch), &whole), id);
    ng_free(others.items);
    ng_free(patch.items);
    ng_free(whole.items);
    return is_added;
}

/// From the axes that its turn is in to the model's, at rest.
static ng_quat rest_orientation(const ng_skeleton *skeleton, const ng_bone *bone)
{
    return ng_quat_times(ng_quat_from_axes(&skeleton->bones.items[bone->parent].rest.linear), bone->rotation);
}

void ng_bone_turns_mirror(const ng_skeleton *skeleton, ng_bone_turns *turns)
{
    ng_rotation before[NG_MAX_BONES];
    memcpy(before, turns->of, skeleton->bones.count * sizeof(ng_rotation));
    for (size_t i = 0; i < skeleton->bones.count; i++) {
        const ng_bone *bone = &skeleton->bones.items[i];
        const ng_quat turn = ng_quat_from_rotation(before[bone->twin]);
        // A mirror keeps the part of a turn's axis that points through it, and reverses the rest.
        ng_dvec axis = ng_quat_turn(rest_orientation(skeleton, &skeleton->bones.items[bone->twin]),
                                    ng_scale(ng_quat_imaginary(turn), -1));
        axis.axis[skeleton->mirror_axis] *= -1;
        turns->of[i] = ng_turn_from(
            ng_quat_unit(ng_quat_turn(ng_quat_inverse(rest_orientation(skeleton, bone)), axis), turn.w));
    }
}

void ng_bone_turns_from_frame(const ng_animation *animation, uint32_t frame, ng_bone_turns *turns)
{
    memset(turns, 0, sizeof(*turns));
    for (size_t i = 0; i < animation->bones.count; i++)
        turns->of[animation->bones.items[i]] = animation->turns.items[frame * animation->bones.count + i];
}

static bool is_as_frame(const ng_animation *animation, const ng_bone_turns *turns, uint32_t frame)
{
    const size_t count = animation->bones.count;
    for (size_t i = 0; i < count; i++)
        if (!ng_turn_equal(turns->of[animation->bones.items[i]], animation->turns.items[frame * count + i]))
            return false;
    return true;
}

bool ng_bone_turns_find_frame(const ng_animation *animation, const ng_bone_turns *turns, uint32_t *frame)
{
    bool is_found = false;
    for (uint32_t i = 0; i < animation->frame_count; i++) {
        const bool is_same = is_as_frame(animation, turns, i);
        if (is_found && !is_same)
            break;
        *frame = is_same ? i : *frame;
        is_found = is_same;
    }
    return is_found;
}
