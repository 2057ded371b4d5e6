// A prop falls as far as the nearest thing below it does, plus the gap between them. That is a
// shortest-path problem, solved here by relaxing until nothing changes.
#include "shared/sim/drop.h"

#include "shared/placer/probe.h"
#include "shared/sim/selection.h"

#define FIRST_LOOK 64.0
#define LOOK_FACTOR 8
#define LONGEST_FALL (2.0 * NG_WORLD_LIMIT)

typedef struct falling {
    const ng_world *world;
    const ng_prop *props;
    size_t count;
    double *falls;

    // The prop that is being looked at.
    size_t index;
    ng_bounds bounds;
    bool meets_fallers; // or else what stays put
    const ng_body *solid;
    double solid_fall;
} falling;

static void meet_part(void *context, const ng_body *part, uint64_t rank)
{
    (void)rank;
    falling *f = context;
    ng_contact contact;
    if (!ng_body_sweep(f->solid, part, (ng_ray){.direction = ng_dv(0, 0, -1)}, NG_PLACER_TOUCH, &contact))
        return;
    const bool is_floor = contact.normal.z >= NG_FLOOR_NORMAL;
    double gap = contact.distance - (is_floor ? NG_PLACER_TOUCH / contact.normal.z : 0);
    if (f->meets_fallers)
        gap = ng_max(gap, 0); // those that overlap fall as one
    else if (gap < -ng_bounds_half(f->bounds).z - NG_PLACER_EXACT)
        return; // it is in a wall, or on its original: the user's own doing
    // Whole steps, rounded upwards; but a rounding error must not lift it by one.
    gap = floor(gap * NG_STEPS_PER_UNIT + 1.0 / 16) / NG_STEPS_PER_UNIT;
    f->falls[f->index] = ng_min(f->falls[f->index], gap + f->solid_fall);
}

static void meet_solid(void *context, const ng_body *solid, uint64_t rank)
{
    (void)rank;
    falling *f = context;
    f->solid = solid;
    const double least_gap = f->bounds.low.z - ng_body_bounds(solid).high.z - NG_PLACER_GRID;
    if (least_gap + f->solid_fall < f->falls[f->index])
        ng_prop_visit(f->world->level, &f->props[f->index], meet_part, f);
}

static void meet_prop(void *context, uint64_t key)
{
    falling *f = context;
    const ng_id id = ng_id_from_key(key);
    const ng_prop *faller = bsearch(&id, f->props, f->count, sizeof(ng_prop), ng_id_compare);
    if ((faller != NULL) != f->meets_fallers || faller == &f->props[f->index])
        return;
    f->solid_fall = faller != NULL ? f->falls[faller - f->props] : 0;
    ng_prop_visit(f->world->level, ng_world_prop(f->world, id), meet_solid, f);
}

static void look_below(falling *f, size_t index, double length)
{
    f->index = index;
    f->bounds = ng_prop_bounds(f->world->level, &f->props[index]);
    ng_bounds swept = f->bounds;
    swept.low.z -= ng_clamp(length, 0, LONGEST_FALL) + 1;
    f->solid_fall = 0;
    if (!f->meets_fallers)
        ng_level_collision(f->world->level).overlap(f->world->level, swept, meet_solid, f);
    ng_tree_overlap(&f->world->prop_tree, swept, meet_prop, f);
}

/// Looks a little further each time, since a long look meets a great many solids.
static void find_ground(falling *f, size_t index)
{
    f->falls[index] = HUGE_VAL;
    for (int64_t length = (int64_t)FIRST_LOOK; (double)length < LOOK_FACTOR * LONGEST_FALL;
         length *= LOOK_FACTOR) {
        look_below(f, index, (double)length);
        if (f->falls[index] <= (double)length)
            return;
    }
}

static void relax(falling *f)
{
    f->meets_fallers = true;
    bool changed = f->count > 1;
    for (size_t pass = 0; changed; pass++) {
        changed = false;
        for (size_t n = 0; n < f->count; n++) {
            const size_t i = pass % 2 == 0 ? n : f->count - 1 - n; // stacks are built either way up
            const double before = f->falls[i];
            look_below(f, i, before + FIRST_LOOK);
            changed = changed || f->falls[i] < before;
        }
    }
}

bool ng_drop(const ng_world *world, ng_prop *props, size_t count)
{
    falling f = {world, props, count, .falls = ng_alloc(count, sizeof(double))};
    for (size_t i = 0; i < count; i++)
        find_ground(&f, i);
    relax(&f);
    bool all_landed = true;
    for (size_t i = 0; i < count; i++) {
        all_landed = all_landed && !isinf(f.falls[i]);
        f.falls[i] = isinf(f.falls[i]) ? 0 : f.falls[i];
    }
    if (!all_landed)
        relax(&f);
    for (size_t i = 0; i < count; i++)
        props[i].pose.position =
            ng_point_from(ng_sub(ng_point_vector(props[i].pose.position), ng_dv(0, 0, f.falls[i])));
    free(f.falls);
    return all_landed;
}
