#include "shared/skeleton/skeleton.h"

#include "shared/base/hash.h"

#include <string.h>

/// Of the scales of a bone and of all above it, multiplied, in any pose; and of the reverse.
#define LARGEST_STRETCH 1e6

/// In its parent's lengths, which may be tiny.
#define LONGEST_BONE (2 * NG_WORLD_LIMIT * LARGEST_STRETCH)

ng_skeleton *ng_skeleton_create(void)
{
    ng_skeleton *skeleton = ng_alloc(1, sizeof(*skeleton));
    NG_PUSH(skeleton->bones, (ng_bone){.scale = ng_dv(1, 1, 1), .rotation = NG_QUAT_IDENTITY});
    return skeleton;
}

void ng_skeleton_destroy(ng_skeleton *skeleton)
{
    if (skeleton == NULL)
        return;
    NG_EACH (ng_animation, animation, skeleton->animations) {
        ng_free(animation->bones.items);
        ng_free(animation->turns.items);
    }
    ng_free(skeleton->animations.items);
    ng_free(skeleton->bones.items);
    ng_free(skeleton->hull_bones.items);
    ng_free(skeleton->keys.items);
    ng_free(skeleton);
}

uint32_t ng_joint_key_of(const ng_name *name)
{
    return (uint32_t)ng_hash_text(0, name->text);
}

uint32_t ng_skeleton_find_joint(const ng_skeleton *skeleton, ng_text name)
{
    const ng_name wanted = ng_name_from(name);
    for (uint32_t i = 0; i < skeleton->bones.count; i++)
        if (skeleton->bones.items[i].is_joint && strcmp(skeleton->bones.items[i].name.text, wanted.text) == 0)
            return i;
    return NG_ROOT_BONE;
}

const ng_animation *ng_skeleton_find_animation(const ng_skeleton *skeleton, ng_text name)
{
    const ng_name wanted = ng_name_from(name);
    NG_EACH (const ng_animation, animation, skeleton->animations)
        if (strcmp(animation->name.text, wanted.text) == 0)
            return animation;
    return NULL;
}

ng_affine ng_bone_frame(const ng_bone *bone, ng_quat rotation, const ng_affine *of_parent)
{
    ng_affine frame = {ng_quat_basis(rotation), .to = ng_affine_point(of_parent, bone->translation)};
    for (int i = 0; i < 3; i++)
        frame.linear.axis[i] =
            ng_to_world(&of_parent->linear, ng_scale(frame.linear.axis[i], bone->scale.axis[i]));
    return frame;
}

static bool is_sound(const ng_bone *bone, uint32_t index)
{
    const ng_dvec imaginary = ng_quat_imaginary(bone->rotation);
    return (index == NG_ROOT_BONE ? bone->parent == NG_ROOT_BONE && !bone->is_joint : bone->parent < index) &&
           ng_is_within(bone->translation, LONGEST_BONE) && ng_is_within(bone->scale, DBL_MAX) &&
           fabs(ng_dot(imaginary, imaginary) + bone->rotation.w * bone->rotation.w - 1) < 1e-9;
}

static bool place_bones(ng_skeleton *skeleton, ng_error *error)
{
    const ng_affine unmoved = ng_affine_move(ng_dv(0, 0, 0));
    double least[NG_MAX_BONES] = {1};
    double most[NG_MAX_BONES] = {1};
    for (uint32_t i = 0; i < skeleton->bones.count; i++) {
        ng_bone *bone = &skeleton->bones.items[i];
        if (!is_sound(bone, i))
            return ng_fail(error, "its node '%s' has an impossible transform", bone->name.text);
        const ng_bone *parent = &skeleton->bones.items[bone->parent];
        const ng_dvec size = ng_abs(bone->scale);
        least[i] = least[bone->parent] * ng_min(ng_min(size.x, size.y), size.z);
        most[i] = most[bone->parent] * size.axis[ng_major_axis(size)];
        if (least[i] < 1 / LARGEST_STRETCH || most[i] > LARGEST_STRETCH)
            return ng_fail(error, "its node '%s' is scaled to nothing, or more than a million times",
                           bone->name.text);
        bone->rest = ng_bone_frame(bone, bone->rotation, i != NG_ROOT_BONE ? &parent->rest : &unmoved);
        bone->joint_above = i == NG_ROOT_BONE || parent->is_joint ? bone->parent : parent->joint_above;
        if (!ng_is_within(bone->rest.to, 2 * NG_WORLD_LIMIT))
            return ng_fail(error, "its node '%s' is past the edge of the world", bone->name.text);
    }
    return true;
}

static int compare_keys(const void *a, const void *b)
{
    const uint32_t first = ((const ng_joint_key *)a)->key;
    const uint32_t second = ((const ng_joint_key *)b)->key;
    return (first > second) - (first < second);
}

static bool index_joints(ng_skeleton *skeleton)
{
    skeleton->keys.count = 0;
    for (uint32_t i = 0; i < skeleton->bones.count; i++)
        if (skeleton->bones.items[i].is_joint)
            NG_PUSH(skeleton->keys, (ng_joint_key){ng_joint_key_of(&skeleton->bones.items[i].name), i});
    NG_SORT(skeleton->keys, compare_keys);
    for (size_t i = 1; i < skeleton->keys.count; i++)
        if (skeleton->keys.items[i - 1].key == skeleton->keys.items[i].key)
            return false;
    return skeleton->keys.count > 0;
}

static bool names_only_its_bones(const ng_skeleton *skeleton)
{
    NG_EACH (const uint32_t, bone, skeleton->hull_bones)
        if (*bone >= skeleton->bones.count)
            return false;
    NG_EACH (const ng_animation, animation, skeleton->animations)
        NG_EACH (const uint32_t, bone, animation->bones)
            if (!ng_skeleton_has_joint(skeleton, *bone))
                return false;
    return true;
}

// Twins are found by where they are, since names say little and may be missing.

typedef struct twin_search {
    const ng_skeleton *skeleton;
    int axis;
    ng_dvec middles[NG_MAX_BONES]; // of each bone and all below it, as collar bones start in one place
    uint32_t twins[NG_MAX_BONES];
} twin_search;

static void find_middles(twin_search *s)
{
    const ng_bone *bones = s->skeleton->bones.items;
    double counts[NG_MAX_BONES] = {0};
    for (size_t i = s->skeleton->bones.count; i-- > 0;) {
        const ng_dvec sum = ng_along(s->middles[i], bones[i].rest.to, bones[i].is_joint);
        const double count = counts[i] + bones[i].is_joint;
        s->middles[bones[i].parent] = ng_add(s->middles[bones[i].parent], sum);
        counts[bones[i].parent] += count;
        s->middles[i] = ng_scale(sum, 1 / ng_max(count, 1));
    }
}

/// From the mirror image of one bone to the other.
static double misfit(const twin_search *s, uint32_t a, uint32_t b)
{
    ng_dvec image = s->middles[a];
    image.axis[s->axis] = 2 * s->middles[NG_ROOT_BONE].axis[s->axis] - image.axis[s->axis];
    return ng_distance(image, s->middles[b]);
}

/// Among the joints just below the twin of the joint above it.
static uint32_t best_fit(const twin_search *s, uint32_t joint)
{
    const ng_bone *bones = s->skeleton->bones.items;
    const uint32_t above = s->twins[bones[joint].joint_above];
    uint32_t best = joint;
    double least = above == bones[joint].joint_above ? misfit(s, joint, joint) : HUGE_VAL;
    for (uint32_t i = 0; i < s->skeleton->bones.count; i++) {
        if (bones[i].is_joint && bones[i].joint_above == above && misfit(s, joint, i) < least) {
            least = misfit(s, joint, i);
            best = i;
        }
    }
    return best;
}

/// Returns how many pairs fit well.
static size_t pair_joints(twin_search *s, int axis)
{
    size_t pairs = 0;
    s->axis = axis;
    for (uint32_t i = 0; i < s->skeleton->bones.count; i++)
        s->twins[i] = i;
    for (uint32_t i = 0; i < s->skeleton->bones.count; i++) {
        const uint32_t twin = s->skeleton->bones.items[i].is_joint ? best_fit(s, i) : i;
        if (twin == i || s->twins[i] != i || best_fit(s, twin) != i)
            continue;
        s->twins[i] = twin;
        s->twins[twin] = i;
        pairs += 2 * misfit(s, i, twin) < ng_distance(s->middles[i], s->middles[twin]);
    }
    return pairs;
}

/// glTF's models face the map's +X, but not all keep to that.
static void find_twins(ng_skeleton *skeleton)
{
    twin_search *s = ng_alloc(1, sizeof(*s));
    s->skeleton = skeleton;
    find_middles(s);
    const size_t along_x = pair_joints(s, 0);
    skeleton->mirror_axis = along_x > pair_joints(s, 1) ? 0 : 1;
    pair_joints(s, skeleton->mirror_axis);
    for (size_t i = 0; i < skeleton->bones.count; i++)
        skeleton->bones.items[i].twin = s->twins[i];
    ng_free(s);
}

bool ng_skeleton_finish(ng_skeleton *skeleton, ng_error *error)
{
    if (skeleton->bones.count > NG_MAX_BONES)
        return ng_fail(error, "its skeleton has %zu joints and nodes above them, and the limit is %d",
                       skeleton->bones.count - 1, NG_MAX_JOINTS);
    size_t turns = 0;
    NG_EACH (const ng_animation, animation, skeleton->animations)
        turns += animation->turns.count;
    if (skeleton->animations.count > NG_MAX_ANIMATIONS || turns > NG_MAX_ANIMATION_TURNS)
        return ng_fail(error, "it has more than the limit of %d animations, or they turn too many joints",
                       NG_MAX_ANIMATIONS);
    if (!index_joints(skeleton) || !names_only_its_bones(skeleton))
        return ng_fail(error, "its skeleton is damaged");
    if (!place_bones(skeleton, error))
        return false;
    find_twins(skeleton);
    return true;
}
