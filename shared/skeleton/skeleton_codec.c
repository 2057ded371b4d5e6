// Every field is whole bytes, as in the rest of a level.
#include "shared/skeleton/skeleton_codec.h"

#include "shared/codec/stream.h"

// In bytes.
#define BONE_BYTES (sizeof(ng_name) + 8 + 10 * sizeof(double))
#define SKELETON_HEAD_BYTES (sizeof(ng_name) + 16)
#define INDEX_SIZE 2

static uint32_t stream_number(ng_stream *s, size_t number, unsigned bits, size_t most)
{
    uint32_t value = (uint32_t)number;
    ng_stream_bits(s, &value, bits);
    return ng_stream_require(s, value <= most) ? value : 0;
}

static uint32_t stream_index(ng_stream *s, size_t index)
{
    return stream_number(s, index, 8 * INDEX_SIZE, UINT16_MAX);
}

static ng_bone stream_bone(ng_stream *s, ng_bone bone)
{
    ng_stream_name(s, &bone.name);
    bone.parent = stream_index(s, bone.parent);
    bone.is_joint = stream_number(s, bone.is_joint, 8, 1) != 0;
    double *const numbers[] = {&bone.scale.x,       &bone.scale.y,      &bone.scale.z,    &bone.rotation.x,
                               &bone.rotation.y,    &bone.rotation.z,   &bone.rotation.w, &bone.translation.x,
                               &bone.translation.y, &bone.translation.z};
    for (size_t i = 0; i < NG_COUNT(numbers); i++)
        ng_stream_double(s, numbers[i]);
    return bone;
}

static ng_rotation stream_bone_turn(ng_stream *s, ng_rotation turn)
{
    int32_t *const parts[] = {&turn.x, &turn.y, &turn.z, &turn.w};
    for (size_t i = 0; i < NG_COUNT(parts); i++) {
        const int32_t raised = *parts[i] + NG_ROTATION_ONE;
        *parts[i] =
            (int32_t)stream_number(s, (size_t)raised, 24, (size_t)2 * NG_ROTATION_ONE) - NG_ROTATION_ONE;
    }
    return turn;
}

static ng_animation stream_animation(ng_stream *s, ng_animation animation)
{
    const bool reads = s->output == NULL;
    ng_stream_name(s, &animation.name);
    animation.frame_count = stream_number(s, animation.frame_count, 32, NG_MAX_ANIMATION_TURNS);
    const size_t bones = stream_index(s, animation.bones.count);
    ng_stream_require(s, animation.frame_count > 0);
    for (size_t i = 0; i < bones && !s->failed; i++) {
        const uint32_t bone = stream_index(s, reads ? 0 : animation.bones.items[i]);
        if (reads)
            NG_PUSH(animation.bones, bone);
    }
    for (size_t i = 0; i < bones * animation.frame_count && !s->failed; i++) {
        const ng_rotation turn = stream_bone_turn(s, reads ? (ng_rotation){0} : animation.turns.items[i]);
        if (reads)
            NG_PUSH(animation.turns, turn);
    }
    return animation;
}

/// A reader fills `skeleton`, which starts all zero.
static void stream_skeleton(ng_stream *s, ng_skeleton *skeleton)
{
    const bool reads = s->output == NULL;
    for (size_t i = 0, count = stream_index(s, skeleton->bones.count); i < count && !s->failed; i++) {
        const ng_bone bone = stream_bone(s, reads ? (ng_bone){0} : skeleton->bones.items[i]);
        if (reads)
            NG_PUSH(skeleton->bones, bone);
    }
    for (size_t i = 0, count = stream_index(s, skeleton->hull_bones.count); i < count && !s->failed; i++) {
        const uint32_t bone = stream_index(s, reads ? 0 : skeleton->hull_bones.items[i]);
        if (reads)
            NG_PUSH(skeleton->hull_bones, bone);
    }
    for (size_t i = 0, count = stream_index(s, skeleton->animations.count); i < count && !s->failed; i++) {
        const ng_animation animation =
            stream_animation(s, reads ? (ng_animation){0} : skeleton->animations.items[i]);
        if (reads)
            NG_PUSH(skeleton->animations, animation);
    }
}

size_t ng_skeleton_longest_encoding(const ng_skeleton *skeleton)
{
    size_t size =
        SKELETON_HEAD_BYTES + BONE_BYTES * skeleton->bones.count + INDEX_SIZE * skeleton->hull_bones.count;
    NG_EACH (const ng_animation, animation, skeleton->animations)
        size += SKELETON_HEAD_BYTES + INDEX_SIZE * animation->bones.count +
                sizeof(ng_rotation) * animation->turns.count;
    return size;
}

ng_bytes ng_skeleton_write(const ng_skeleton *skeleton)
{
    ng_bytes bytes = {0};
    NG_RESERVE(bytes, ng_skeleton_longest_encoding(skeleton));
    ng_stream s = ng_stream_writer(bytes.items, ng_skeleton_longest_encoding(skeleton));
    ng_skeleton unchanged = *skeleton;
    stream_skeleton(&s, &unchanged);
    bytes.count = ng_stream_size(&s);
    return bytes;
}

ng_skeleton *ng_skeleton_read(ng_text bytes)
{
    ng_skeleton *skeleton = ng_alloc(1, sizeof(*skeleton));
    ng_stream s = ng_stream_reader((const uint8_t *)bytes.start, bytes.length);
    stream_skeleton(&s, skeleton);
    ng_error unused;
    if (ng_stream_finish(&s) && ng_skeleton_finish(skeleton, &unused))
        return skeleton;
    ng_skeleton_destroy(skeleton);
    return NULL;
}

ng_skeleton *ng_skeleton_copy(const ng_skeleton *skeleton)
{
    if (skeleton == NULL)
        return NULL;
    const ng_bytes bytes = ng_skeleton_write(skeleton);
    ng_skeleton *copy = ng_skeleton_read((ng_text){(const char *)bytes.items, bytes.count});
    ng_free(bytes.items);
    return copy;
}
