#include "client/view/shown_skeleton.h"

#define NEAREST_DEPTH 1.0

// On the screen.
#define DOT_REACH 8.0
#define LINE_REACH 6.0

typedef struct joint_search {
    ng_screen_point point;
    ng_joint_id best;
    double stray; // a line's counts from DOT_REACH, so that any dot beats it
} joint_search;

size_t ng_models_with_shown_skeletons(const ng_scene *scene, const ng_prop *models[NG_MOST_SHOWN_SKELETONS])
{
    const ng_widget *widget = ng_world_widget(scene->world, scene->player);
    size_t count = 0;
    for (size_t i = 0; widget != NULL && i <= widget->count && count < NG_MOST_SHOWN_SKELETONS; i++) {
        const ng_prop *prop = ng_world_prop(scene->world, i == 0 ? widget->lead : widget->targets[i - 1]);
        if (ng_prop_kind(scene->world->level, prop)->skeleton != NULL &&
            (i == 0 || !ng_id_equal(prop->id, widget->lead)))
            models[count++] = prop;
    }
    return count;
}

void ng_shown_skeleton_find(const ng_scene *scene, const ng_camera *camera, const ng_prop *model,
                            ng_shown_skeleton *shown)
{
    shown->skeleton = ng_prop_kind(scene->world->level, model)->skeleton;
    ng_bone_frames frames;
    ng_scene_bone_frames(scene, model, &frames);
    const ng_affine to_world =
        ng_pose_affine(ng_shown_as_prop(ng_scene_prop_pose(scene, model), *model).pose);
    for (size_t i = 0; i < shown->skeleton->bones.count; i++) {
        const ng_dvec position = ng_affine_point(&to_world, frames.of[i].to);
        shown->is_in_front[i] = ng_camera_depth(camera, position) > NEAREST_DEPTH;
        shown->points[i] = shown->is_in_front[i] ? ng_camera_project(camera, position) : (ng_screen_point){0};
    }
}

static double distance_to_line(ng_screen_point point, ng_screen_point from, ng_screen_point to)
{
    const ng_dvec offset = ng_dv(point.x - from.x, point.y - from.y, 0);
    const ng_dvec line = ng_dv(to.x - from.x, to.y - from.y, 0);
    const double along = ng_dot(line, line) > 0 ? ng_dot(offset, line) / ng_dot(line, line) : 0;
    return ng_distance(offset, ng_scale(line, ng_clamp(along, 0, 1)));
}

static void consider(joint_search *search, ng_joint_id joint, double stray)
{
    if (stray < search->stray) {
        search->best = joint;
        search->stray = stray;
    }
}

static void search_skeleton(joint_search *search, ng_id model, const ng_shown_skeleton *shown)
{
    for (uint32_t i = 0; i < shown->skeleton->bones.count; i++) {
        const ng_bone *bone = &shown->skeleton->bones.items[i];
        const ng_screen_point dot = shown->points[i];
        const double to_dot = hypot(dot.x - search->point.x, dot.y - search->point.y);
        if (bone->is_joint && shown->is_in_front[i] && to_dot < DOT_REACH)
            consider(search, (ng_joint_id){model, i}, to_dot);
        if (ng_shown_skeleton_has_line(shown, i))
            consider(search, (ng_joint_id){model, bone->joint_above},
                     DOT_REACH + distance_to_line(search->point, shown->points[bone->joint_above], dot));
    }
}

ng_joint_id ng_joint_at(const ng_scene *scene, const ng_camera *camera, ng_screen_point point)
{
    joint_search search = {point, .stray = DOT_REACH + LINE_REACH};
    const ng_prop *models[NG_MOST_SHOWN_SKELETONS];
    for (size_t i = 0, count = ng_models_with_shown_skeletons(scene, models); i < count; i++) {
        ng_shown_skeleton shown;
        ng_shown_skeleton_find(scene, camera, models[i], &shown);
        search_skeleton(&search, models[i]->id, &shown);
    }
    return search.best;
}
