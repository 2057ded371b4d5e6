#include "client/view/brush_words.h"

#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/world/brush.h"

#define ROUNDING 1e-6

static void add_brushes(ng_buffer *out, const char *verb, size_t count)
{
    if (count == 1)
        ng_buffer_print(out, "%s a brush", verb);
    else
        ng_buffer_print(out, "%s %zu brushes", verb, count);
}

bool ng_add_regrouping_words(ng_buffer *out, const ng_world *world, const ng_undo_step *step)
{
    size_t count = 0;
    ng_id entity = {0};
    const ng_prop *made = NULL;
    for (const ng_change *change = step->changes; change < step->changes + step->count; change++) {
        if (ng_prop_is_brush_entity(&change->after) && !ng_prop_exists(&change->before))
            made = &change->after;
        if (ng_prop_is_brush(&change->before) && ng_prop_is_brush(&change->after) &&
            !ng_id_equal(change->before.parent, change->after.parent)) {
            count++;
            entity = change->after.parent;
        }
    }
    if (count > 0 && made != NULL) {
        ng_buffer_print(out, "Made ");
        ng_key_text_decode(ng_prop_class(world->level, &world->blobs, made), out);
    } else if (count > 0) {
        add_brushes(out, "Gave", count);
        ng_buffer_print(out, " to %s", ng_id_is_set(entity) ? "an entity" : "the world");
    }
    return count > 0;
}

static ng_dvec normal_of(const ng_brush_faces *faces, size_t face)
{
    return ng_plane_through(faces->items[face].points).normal;
}

static double volume_of(const ng_brush_faces *faces)
{
    ng_hull *hull = ng_faces_hull(faces);
    const double volume = hull != NULL ? ng_hull_volume(hull) : 0;
    free(hull);
    return volume;
}

/// Whether it has the same size, and the same angles between its faces.
static bool is_congruent(const ng_brush_faces *before, const ng_brush_faces *after)
{
    bool is_same = before->count == after->count && fabs(volume_of(after) / volume_of(before) - 1) < ROUNDING;
    for (size_t i = 1; i < before->count && is_same; i++)
        is_same = fabs(ng_dot(normal_of(before, i - 1), normal_of(before, i)) -
                       ng_dot(normal_of(after, i - 1), normal_of(after, i))) < ROUNDING;
    return is_same;
}

/// Its sign changes when the brush is mirrored.
static double handedness_of(const ng_brush_faces *faces)
{
    double volume = 0;
    for (size_t i = 2; i < faces->count && fabs(volume) < 0.01; i++)
        for (size_t k = 1; k < i && fabs(volume) < 0.01; k++)
            volume = ng_dot(normal_of(faces, 0), ng_cross(normal_of(faces, k), normal_of(faces, i)));
    return volume;
}

static const char *verb_for_faces(const ng_brush_faces *before, const ng_brush_faces *after)
{
    if (!is_congruent(before, after))
        return "Reshaped";
    bool is_turned = false;
    bool is_moved = false;
    bool is_painted = false;
    for (size_t i = 0; i < before->count; i++) {
        const ng_brush_face *old = &before->items[i];
        const ng_brush_face *now = &after->items[i];
        is_turned = is_turned || ng_dot(normal_of(before, i), normal_of(after, i)) < 1 - ROUNDING;
        is_moved = is_moved || !ng_planes_agree(ng_plane_through(old->points), ng_plane_through(now->points));
        is_painted = is_painted || !ng_blob_values_equal(old->style.texture, now->style.texture);
    }
    if (is_turned)
        return handedness_of(before) * handedness_of(after) < 0 ? "Mirrored" : "Rotated";
    if (is_moved)
        return "Moved";
    return is_painted ? "Textured" : "Aligned a texture on";
}

static const char *verb_for(const ng_world *world, const ng_change *change)
{
    if (change->before.data == change->after.data)
        return "Moved";
    ng_brush_faces before = {0};
    ng_brush_faces after = {0};
    const bool has_faces = ng_brush_read(world->level, &world->blobs, &change->before, &before) &&
                           ng_brush_read(world->level, &world->blobs, &change->after, &after);
    const char *verb = has_faces ? verb_for_faces(&before, &after) : "Rotated";
    free(before.items);
    free(after.items);
    return verb;
}

bool ng_add_brush_words(ng_buffer *out, const ng_world *world, const ng_undo_step *step)
{
    size_t made = 0;
    size_t deleted = 0;
    for (const ng_change *change = step->changes; change < step->changes + step->count; change++) {
        if (!ng_prop_is_brush(&change->before) && !ng_prop_is_brush(&change->after))
            return false;
        made += !ng_prop_exists(&change->before);
        deleted += !ng_prop_exists(&change->after);
    }
    const size_t changed = step->count - made - deleted;
    if (made == step->count || deleted == step->count) {
        add_brushes(out, made > 0 ? "Added" : "Deleted", step->count);
    } else if (deleted > 0) {
        add_brushes(out, "Carved", changed);
    } else if (made > 0) {
        add_brushes(out, "Split", changed);
        ng_buffer_print(out, " into %zu", step->count);
    } else {
        add_brushes(out, verb_for(world, &step->changes[0]), changed);
    }
    return true;
}
