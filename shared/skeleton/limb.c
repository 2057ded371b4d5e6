// A pull has two steps. The limb folds in its own plane, and with the hand on its line, until the hand is as
// far from the shoulder as the target is. The shoulder then swings that line onto the target by the shortest
// way. Neither step takes the elbow through the line, so it keeps its side.
//
// The bend is found by bisection, since the law of cosines fails under a joint that is scaled unevenly.
#include "shared/skeleton/limb.h"

#include "shared/math/trig.h"

// In degrees. A limb is left bent by the first, which cannot be seen, so that the next pull finds its side.
#define LEAST_BEND 0.02
#define STRAIGHT 0.005

#define LIMB_BISECTIONS 40

/// As a share of the limb's length.
#define NEGLIGIBLE 1e-9

/// In the axes of the elbow's parent, which is where the elbow's rotation acts.
typedef struct limb {
    ng_basis to_model;
    ng_dvec upper, lower; // from the shoulder to the elbow, and from there to the hand
} limb;

/// `change` is in the axes of the joint's parent.
static void turn_in_parent(const ng_skeleton *skeleton, ng_bone_turns *turns, uint32_t joint, ng_quat change)
{
    const ng_bone *bone = &skeleton->bones.items[joint];
    const ng_quat turned = ng_quat_times(change, ng_bone_rotation(bone, turns->of[joint]));
    turns->of[joint] = ng_turn_from(ng_quat_times(ng_quat_inverse(bone->rotation), turned));
}

static ng_affine parent_frame(const ng_skeleton *skeleton, const ng_bone_turns *turns, uint32_t joint)
{
    return ng_bone_frame_find(skeleton, turns, skeleton->bones.items[joint].parent);
}

void ng_joint_turn(const ng_skeleton *skeleton, ng_bone_turns *turns, uint32_t joint, ng_dvec axis,
                   double degrees)
{
    const ng_affine parent = parent_frame(skeleton, turns, joint);
    const ng_dvec local = ng_quat_turn(ng_quat_inverse(ng_quat_from_axes(&parent.linear)), axis);
    turn_in_parent(skeleton, turns, joint, ng_quat_round(local, degrees));
}

static ng_dvec offset_between(const ng_skeleton *skeleton, const ng_bone_turns *turns, uint32_t from,
                              uint32_t to)
{
    return ng_sub(ng_bone_frame_find(skeleton, turns, to).to, ng_bone_frame_find(skeleton, turns, from).to);
}

static limb limb_of(const ng_skeleton *skeleton, const ng_bone_turns *turns, uint32_t hand)
{
    const uint32_t elbow = skeleton->bones.items[hand].joint_above;
    const uint32_t shoulder = skeleton->bones.items[elbow].joint_above;
    const ng_basis axes = parent_frame(skeleton, turns, elbow).linear;
    return (limb){axes, ng_basis_solve(&axes, offset_between(skeleton, turns, shoulder, elbow)),
                  ng_basis_solve(&axes, offset_between(skeleton, turns, elbow, hand))};
}

static double degrees_between(ng_dvec a, ng_dvec b)
{
    return ng_atan2_degrees(ng_length(ng_cross(a, b)), ng_dot(a, b));
}

static bool is_bent(const limb *l)
{
    return fabs(degrees_between(l->upper, l->lower) - 90) < 90 - STRAIGHT;
}

/// The axis that the elbow bends further round. A straight limb bends as it does at rest; if it is straight
/// then too, a leg's knee goes to the front, an arm's elbow to the back, and any other joint up.
static ng_dvec hinge_of(const ng_skeleton *skeleton, const limb *now, uint32_t hand)
{
    static const ng_bone_turns none;
    static const ng_dvec sides[] = {{{0, 0, 1}}, {{-1, 0, 0}}, {{1, 0, 0}}};
    const limb l = is_bent(now) ? *now : limb_of(skeleton, &none, hand);
    if (is_bent(&l))
        return ng_normalize(ng_cross(l.upper, l.lower));
    const ng_dvec side = sides[ng_major_axis(ng_to_world(&l.to_model, l.upper))];
    return ng_normalize(ng_cross(ng_basis_solve(&l.to_model, side), l.upper));
}

/// `to_reach` takes the limb's axes to those in which the shoulder's rotation acts.
static double degrees_to_reach(const limb *l, ng_dvec hinge, const ng_basis *to_reach, double distance)
{
    const double bend = degrees_between(l->upper, l->lower);
    double low = ng_min(LEAST_BEND - bend, 0);
    double high = ng_max(180 - LEAST_BEND - bend, 0);
    for (int i = 0; i < LIMB_BISECTIONS; i++) {
        const double middle = (low + high) / 2;
        const ng_dvec hand = ng_add(l->upper, ng_quat_turn(ng_quat_round(hinge, middle), l->lower));
        *(ng_length(ng_to_world(to_reach, hand)) > distance ? &low : &high) = middle;
    }
    return low;
}

/// `distance` is in the lengths of `axes`, which are those of the shoulder's parent.
static void bend_elbow(const ng_skeleton *skeleton, ng_bone_turns *turns, uint32_t hand, const ng_basis *axes,
                       double distance)
{
    const limb l = limb_of(skeleton, turns, hand);
    const double lengths[] = {ng_length(l.upper), ng_length(l.lower)};
    if (ng_min(lengths[0], lengths[1]) <= NEGLIGIBLE * (lengths[0] + lengths[1]))
        return;
    ng_basis to_reach;
    for (int i = 0; i < 3; i++)
        to_reach.axis[i] = ng_basis_solve(axes, l.to_model.axis[i]);
    const ng_dvec hinge = hinge_of(skeleton, &l, hand);
    turn_in_parent(skeleton, turns, skeleton->bones.items[hand].joint_above,
                   ng_quat_round(hinge, degrees_to_reach(&l, hinge, &to_reach, distance)));
}

/// For directions that are opposite, it turns round the part of `side` that is square to them.
static ng_quat shortest_swing(ng_dvec from, ng_dvec to, ng_dvec side)
{
    const ng_dvec across = ng_cross(from, to);
    if (ng_dot(from, to) >= 0 || ng_length(across) > STRAIGHT * NG_RADIANS_PER_DEGREE)
        return ng_quat_round(ng_normalize(across), degrees_between(from, to));
    ng_dvec axis = ng_along(side, from, -ng_dot(side, from));
    if (ng_length(axis) <= NEGLIGIBLE)
        axis = ng_cross(from, ng_unit_axis((ng_major_axis(from) + 1) % 3));
    return ng_quat_unit(axis, 0);
}

static ng_dvec direction_in(const ng_skeleton *skeleton, const ng_bone_turns *turns, const ng_basis *axes,
                            uint32_t from, uint32_t to)
{
    return ng_normalize(ng_basis_solve(axes, offset_between(skeleton, turns, from, to)));
}

void ng_joint_pull(const ng_skeleton *skeleton, ng_bone_turns *turns, uint32_t joint, ng_dvec target)
{
    const uint32_t elbow = skeleton->bones.items[joint].joint_above;
    if (elbow == NG_ROOT_BONE)
        return;
    const uint32_t above = skeleton->bones.items[elbow].joint_above;
    const uint32_t shoulder = above != NG_ROOT_BONE ? above : elbow;
    const ng_basis axes = parent_frame(skeleton, turns, shoulder).linear;
    const ng_dvec wanted =
        ng_basis_solve(&axes, ng_sub(target, ng_bone_frame_find(skeleton, turns, shoulder).to));
    const ng_dvec line = direction_in(skeleton, turns, &axes, shoulder, joint);
    if (shoulder != elbow)
        bend_elbow(skeleton, turns, joint, &axes, ng_length(wanted));
    const ng_dvec upper = direction_in(skeleton, turns, &axes, shoulder, elbow);
    const ng_quat back = shortest_swing(direction_in(skeleton, turns, &axes, shoulder, joint), line, upper);
    const ng_quat onto = shortest_swing(line, ng_normalize(wanted), ng_quat_turn(back, upper));
    turn_in_parent(skeleton, turns, shoulder, ng_quat_times(onto, back));
}
