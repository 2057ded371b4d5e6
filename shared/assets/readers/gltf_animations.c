#include "shared/assets/readers/gltf_animations.h"

#include "shared/skeleton/bone_turns.h"

#include <string.h>

#define SAME_TIME 1e-4 // in seconds
#define QUAT_SIZE 4

/// Thinning aims at this, which leaves room for the first frame that every animation keeps.
#define USUAL_TURNS (NG_MAX_ANIMATION_TURNS / 2)

typedef struct channel {
    uint32_t bone;
    bool is_stepped;
    bool is_cubic; // each key then has three values: its slope before, itself, and its slope after
    ng_gltf_numbers times, values;
} channel;

typedef struct clip {
    size_t index;
    NG_ARRAY(channel) channels;
    ng_gltf_numbers times; // of its frames
} clip;

static bool read_channel(ng_gltf_document *document, const json_t *sampler, channel *c)
{
    const char *method = json_string_value(json_object_get(sampler, "interpolation"));
    c->is_stepped = method != NULL && strcmp(method, "STEP") == 0;
    c->is_cubic = method != NULL && strcmp(method, "CUBICSPLINE") == 0;
    return ng_gltf_read_accessor(document, json_object_get(sampler, "input"), 1, &c->times) &&
           ng_gltf_read_accessor(document, json_object_get(sampler, "output"), QUAT_SIZE, &c->values) &&
           ((c->times.count > 0 && c->values.count == c->times.count * QUAT_SIZE * (c->is_cubic ? 3 : 1)) ||
            ng_fail(document->error, "one of its animations does not have a rotation for each key"));
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void list_frames(clip *c)
{
    NG_EACH (const channel, next, c->channels)
        NG_EACH (const double, time, next->times)
            NG_PUSH(c->times, *time);
    NG_SORT(c->times, compare_times);
    size_t kept = 0;
    NG_EACH (const double, time, c->times)
        if (kept == 0 || *time > c->times.items[kept - 1] + SAME_TIME)
            c->times.items[kept++] = *time;
    c->times.count = kept;
}

static bool read_clip(const ng_gltf_rig *rig, clip *c)
{
    const json_t *animation = ng_gltf_item(rig->document, "animations", c->index);
    const json_t *channels = json_object_get(animation, "channels");
    bool is_turned[NG_MAX_BONES] = {false};
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *target = json_object_get(json_array_get(channels, i), "target");
        const char *path = json_string_value(json_object_get(target, "path"));
        const size_t node = ng_gltf_index(json_object_get(target, "node"));
        if (path == NULL || strcmp(path, "rotation") != 0 || node >= rig->nodes.count ||
            !rig->nodes.items[node].is_joint || is_turned[rig->nodes.items[node].bone])
            continue;
        is_turned[rig->nodes.items[node].bone] = true;
        NG_PUSH(c->channels, (channel){.bone = rig->nodes.items[node].bone});
        const size_t sampler = ng_gltf_index(json_object_get(json_array_get(channels, i), "sampler"));
        if (!read_channel(rig->document, json_array_get(json_object_get(animation, "samplers"), sampler),
                          &c->channels.items[c->channels.count - 1]))
            return false;
    }
    list_frames(c);
    return true;
}

static void free_clip(clip *c)
{
    NG_EACH (channel, next, c->channels) {
        free(next->times.items);
        free(next->values.items);
    }
    free(c->channels.items);
    free(c->times.items);
}

/// The last key that is no later than `time`, or else the first.
static size_t key_at(const channel *c, double time)
{
    size_t low = 0;
    for (size_t high = c->times.count; high - low > 1;) {
        const size_t middle = (low + high) / 2;
        *(c->times.items[middle] <= time + SAME_TIME ? &low : &high) = middle;
    }
    return low;
}

/// The sum of the values that follow one another from `first`, each times its share.
static ng_quat mix(const double *first, const double *shares, size_t count)
{
    double sum[QUAT_SIZE] = {0};
    for (size_t i = 0; i < count * QUAT_SIZE; i++)
        sum[i % QUAT_SIZE] += first[i] * shares[i / QUAT_SIZE];
    return ng_quat_unit(ng_gltf_vector(sum), sum[3]);
}

/// Along the shorter arc, from the value at `first` to the next.
static ng_quat slerp(const double *first, double t)
{
    double dot = 0;
    for (int i = 0; i < QUAT_SIZE; i++)
        dot += first[i] * first[QUAT_SIZE + i];
    const double angle = acos(ng_min(fabs(dot), 1 - 1e-12));
    return mix(first, (const double[]){sin((1 - t) * angle), copysign(sin(t * angle), dot)}, 2);
}

static ng_quat sample(const channel *c, double time)
{
    const size_t key = key_at(c, time);
    const double *value = c->values.items + QUAT_SIZE * (c->is_cubic ? 3 * key + 1 : key);
    if (c->is_stepped || key + 1 == c->times.count || time <= c->times.items[key])
        return mix(value, (const double[]){1}, 1);
    const double span = c->times.items[key + 1] - c->times.items[key];
    const double t = ng_clamp((time - c->times.items[key]) / span, 0, 1);
    const double u = 1 - t;
    const double hermite[] = {u * u * (1 + 2 * t), span * t * u * u, -span * t * t * u, t * t * (1 + 2 * u)};
    return c->is_cubic ? mix(value, hermite, NG_COUNT(hermite)) : slerp(value, t);
}

static ng_animation animation_of(const ng_skeleton *skeleton, const clip *c, size_t stride)
{
    ng_animation animation = {0};
    NG_EACH (const channel, next, c->channels)
        NG_PUSH(animation.bones, next->bone);
    for (size_t frame = 0; frame < c->times.count; frame += stride, animation.frame_count++) {
        NG_EACH (const channel, next, c->channels) {
            const ng_quat rest = skeleton->bones.items[next->bone].rotation;
            NG_PUSH(animation.turns,
                    ng_turn_from(ng_quat_times(ng_quat_inverse(rest), sample(next, c->times.items[frame]))));
        }
    }
    return animation;
}

bool ng_gltf_add_animations(const ng_gltf_rig *rig, ng_skeleton *skeleton)
{
    const json_t *animations = json_object_get(rig->document->json, "animations");
    const size_t count = json_array_size(animations);
    if (count > NG_MAX_ANIMATIONS)
        return ng_fail(rig->document->error, "it has %zu animations, and the limit is %d", count,
                       NG_MAX_ANIMATIONS);
    clip *clips = ng_alloc(count + 1, sizeof(*clips));
    size_t turns = 0;
    bool is_read = true;
    for (size_t i = 0; i < count && is_read; i++) {
        clips[i].index = i;
        is_read = read_clip(rig, &clips[i]);
        turns += clips[i].times.count * clips[i].channels.count;
    }
    ng_table taken = NG_TABLE_OF(char);
    for (size_t i = 0; i < count; i++) {
        if (is_read && clips[i].channels.count > 0) {
            ng_animation animation = animation_of(skeleton, &clips[i], 1 + turns / USUAL_TURNS);
            animation.name = ng_gltf_unique_name(json_array_get(animations, i), "Anim_", i, &taken);
            NG_PUSH(skeleton->animations, animation);
        }
        free_clip(&clips[i]);
    }
    ng_table_free(&taken);
    free(clips);
    return is_read;
}
