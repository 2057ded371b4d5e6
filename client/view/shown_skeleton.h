// The skeletons of the selected models as they are drawn, and the joint that a click would choose.
#pragma once

#include "client/view/camera.h"
#include "shared/session/predict/scene.h"

/// More would be a tangle.
#define NG_MOST_SHOWN_SKELETONS 8

typedef struct ng_shown_skeleton {
    const ng_skeleton *skeleton;
    ng_screen_point points[NG_MAX_BONES]; // by bone
    bool is_in_front[NG_MAX_BONES];       // of the camera; otherwise it has no point
} ng_shown_skeleton;

/// All zero is none.
typedef struct ng_joint_id {
    ng_id model;
    uint32_t joint;
} ng_joint_id;

/// The player's selected models that have skeletons, from the lead on. Returns how many.
size_t ng_models_with_shown_skeletons(const ng_scene *scene, const ng_prop *models[NG_MOST_SHOWN_SKELETONS]);

void ng_shown_skeleton_find(const ng_scene *scene, const ng_camera *camera, const ng_prop *model,
                            ng_shown_skeleton *shown);

/// Whether a line is drawn to this bone from the joint above it.
static inline bool ng_shown_skeleton_has_line(const ng_shown_skeleton *shown, uint32_t bone)
{
    const ng_bone *below = &shown->skeleton->bones.items[bone];
    return below->is_joint && below->joint_above != NG_ROOT_BONE && shown->is_in_front[bone] &&
           shown->is_in_front[below->joint_above];
}

/// The joint whose dot is at that point, or else the one that turns the line which is there.
ng_joint_id ng_joint_at(const ng_scene *scene, const ng_camera *camera, ng_screen_point point);
