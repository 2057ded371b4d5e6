// Each kind is drawn up standing at z = 0 with its front to +X, and then centred on its bounds.
#include "shared/map/catalogue.h"

#include "shared/math/trig.h"

#define ROUND_SIDES 12
#define MOST_PARTS 10

#define OAK 0xB9744A
#define WALNUT 0x8A5536
#define PINE 0xD9BC84
#define STEEL 0x59626E
#define LINEN 0xEFE9DC
#define CLAY 0xC4C9D1

typedef enum form {
    NO_PART,
    BOX,
    PAIR,   // a box, and its mirror image in y
    LEGS,   // a box, and its mirror images in x and y
    ROUND,  // standing in the box, which is square
    CONE,   // the same, to half its width at the top...
    FUNNEL, // ...or at the bottom
    WEDGE,  // rising towards +X
} form;

typedef struct part {
    form form;
    ng_bounds box;
    uint32_t colour;
} part;

/// As ng_control, but in units and degrees, and counting parts.
typedef struct mechanism {
    size_t first_part;
    ng_widget_motion motion;
    int32_t axis;
    ng_dvec origin;
    int32_t least, most;
} mechanism;

typedef struct design {
    const char *name;
    bool hangs;
    mechanism mechanism;
    part parts[MOST_PARTS];
} design;

// clang-format off
#define PART(form, x0, y0, z0, x1, y1, z1, colour) {form, {{{x0, y0, z0}}, {{x1, y1, z1}}}, colour}

static const design designs[] = {
    {"crate", .parts = {PART(BOX, -16, -16, 0, 16, 16, 32, 0xDDA04E)}},
    {"box", .parts = {PART(BOX, -8, -6, 0, 8, 6, 10, 0xD0685A)}},
    {"barrel", .parts = {PART(ROUND, -14, -14, 0, 14, 14, 40, 0x4A88B4)}},
    {"plank", .parts = {PART(BOX, -48, -8, 0, 48, 8, 3, PINE)}},
    {"table", .parts = {PART(BOX, -36, -22, 28, 36, 22, 32, OAK),
                        PART(LEGS, 29, 15, 0, 33, 19, 28, WALNUT)}},
    {"chair", .parts = {PART(BOX, -10, -10, 16, 10, 10, 18, 0x5FA67C),
                        PART(BOX, -10, -10, 18, -8, 10, 38, 0x5FA67C),
                        PART(LEGS, 7.5, 7.5, 0, 9.5, 9.5, 16, 0x3F7356)}},
    {"stool", .parts = {PART(ROUND, -9, -9, 16, 9, 9, 19, 0xD8564E),
                        PART(LEGS, 4, 4, 0, 6, 6, 16, STEEL)}},
    {"sofa", .parts = {PART(BOX, -17, -34, 0, 17, 34, 10, 0x3F6C96),
                       PART(BOX, -17, -34, 10, -9, 34, 34, 0x3F6C96),
                       PART(PAIR, -9, 0, 10, 18, 34, 17, 0x5A8AB6),
                       PART(PAIR, -17, 34, 0, 17, 42, 25, 0x3F6C96)}},
    {"bed", .parts = {PART(BOX, -42, -26, 0, 44, 26, 10, WALNUT),
                      PART(BOX, -46, -26, 0, -42, 26, 36, WALNUT),
                      PART(BOX, -42, -25, 10, -22, 25, 18, LINEN),
                      PART(BOX, -22, -26, 10, 43, 26, 19, 0xB5586E),
                      PART(PAIR, -40, 2, 18, -27, 22, 22, 0xFFFFFF)}},
    {"bookcase", .parts = {PART(BOX, -8, -24, 0, -7, 24, 76, WALNUT),
                           PART(PAIR, -8, 24, 0, 8, 26, 76, OAK),
                           PART(BOX, -7, -24, 0, 8, 24, 4, OAK),
                           PART(BOX, -7, -24, 20, 8, 24, 22, OAK),
                           PART(BOX, -7, -24, 38, 8, 24, 40, OAK),
                           PART(BOX, -7, -24, 56, 8, 24, 58, OAK),
                           PART(BOX, -7, -24, 74, 8, 24, 76, OAK)}},
    {"book", .parts = {PART(BOX, -4, -1.5, 0, 4, 1.5, 11, 0x9A4FA8)}},
    {"vase", .parts = {PART(FUNNEL, -5, -5, 0, 5, 5, 6, 0x4FB8B0),
                       PART(CONE, -5, -5, 6, 5, 5, 14, 0x4FB8B0)}},
    {"plant", .parts = {PART(FUNNEL, -9, -9, 0, 9, 9, 14, 0xC46A42),
                        PART(BOX, -1, -1, 14, 1, 1, 22, WALNUT),
                        PART(FUNNEL, -12, -12, 22, 12, 12, 31, 0x4E9A4A),
                        PART(CONE, -12, -12, 31, 12, 12, 46, 0x62B356)}},
    {"lamp", .parts = {PART(ROUND, -7, -7, 0, 7, 7, 2, STEEL),
                       PART(BOX, -0.75, -0.75, 2, 0.75, 0.75, 52, STEEL),
                       PART(CONE, -10, -10, 52, 10, 10, 66, 0xFFE9A8)}},
    {"rug", .parts = {PART(BOX, -36, -52, 0, 36, 52, 0.5, 0xA8483F),
                      PART(PAIR, -36, 52, 0, 36, 56, 0.5, LINEN)}},
    {"picture", true, .parts = {PART(BOX, -1, -18, 0, 0.5, 18, 26, WALNUT),
                                PART(BOX, 0.5, -16, 2, 1, 16, 11, 0x6FAE5E),
                                PART(BOX, 0.5, -16, 11, 1, 16, 24, 0x9CCBEE)}},
    {"shelf", true, .parts = {PART(BOX, -6, -24, 6, 6, 24, 8, PINE),
                              PART(PAIR, -6, 16, 0, 1, 18, 6, STEEL)}},
    {"pendant", true, .parts = {PART(CONE, -10, -10, 0, 10, 10, 9, 0xF2B23E),
                                PART(BOX, -0.5, -0.5, 9, 0.5, 0.5, 30, STEEL),
                                PART(BOX, -3, -3, 30, 3, 3, 32, STEEL)}},
    {"block", .parts = {PART(BOX, -32, -32, 0, 32, 32, 64, CLAY)}},
    {"ramp", .parts = {PART(WEDGE, -32, -32, 0, 32, 32, 32, CLAY)}},
    {"cylinder", .parts = {PART(ROUND, -32, -32, 0, 32, 32, 64, CLAY)}},
    {"drawer", .mechanism = {4, NG_WIDGET_SLIDES, 0, {{14, 0, 27}}, 0, 20},
     .parts = {PART(BOX, -14, -18, 0, 13, 18, 20, OAK),
               PART(BOX, -14, -18, 34, 13, 18, 36, OAK),
               PART(PAIR, -14, 16, 20, 13, 18, 34, OAK),
               PART(BOX, -14, -16, 20, -13, 16, 34, OAK),
               PART(BOX, -12, -15.5, 20.5, 12, 15.5, 22, PINE),
               PART(PAIR, -12, 14.5, 22, 12, 15.5, 31, PINE),
               PART(BOX, 12, -15.5, 20.5, 14, 15.5, 33.5, PINE)}},
    {"lift", .mechanism = {2, NG_WIDGET_SLIDES, 2, {{0, 0, 4}}, 0, 88},
     .parts = {PART(PAIR, -28, 22, 0, -22, 28, 96, STEEL),
               PART(BOX, -28, -28, 96, -22, 28, 100, STEEL),
               PART(BOX, -22, -28, 0, 28, 28, 4, 0xE8B830)}},
    {"door", .mechanism = {2, NG_WIDGET_TURNS, 2, {{0, -24, 46}}, -110, 110},
     .parts = {PART(PAIR, -5, 24, 0, 5, 28, 92, LINEN),
               PART(BOX, -5, -28, 92, 5, 28, 96, LINEN),
               PART(BOX, -1, -23.5, 0.5, 1, 23.5, 91.5, 0x3E8078),
               PART(BOX, -3.5, 16, 42, 3.5, 20, 44, 0xE8C860)}},
};
// clang-format on

static void add_box(ng_kind *kind, ng_bounds bounds, form shape, uint32_t colour)
{
    ng_box_hull box;
    ng_box_hull_init(&box, bounds);
    const ng_dvec half = ng_bounds_half(bounds);
    const ng_dvec slope = ng_normalize(ng_dv(-half.z, 0, half.x));
    for (ng_side *side = box.sides; side < box.sides + NG_COUNT(box.sides); side++) {
        side->colour = colour;
        if (shape == WEDGE && side->plane.normal.z > 0)
            side->plane = (ng_plane){slope, ng_dot(slope, bounds.high)};
    }
    ng_kind_add_hull(kind, ng_hull_create(box.sides, NG_COUNT(box.sides)));
}

static void add_round(ng_kind *kind, ng_bounds bounds, form shape, uint32_t colour)
{
    const ng_dvec half = ng_bounds_half(bounds);
    const ng_dvec centre = ng_bounds_centre(bounds);
    const double taper = ((shape == CONE) - (shape == FUNNEL)) * half.x / 2;
    ng_side sides[ROUND_SIDES + 2] = {{{ng_dv(0, 0, 1), bounds.high.z}, .colour = colour},
                                      {{ng_dv(0, 0, -1), -bounds.low.z}, .colour = colour}};
    for (int i = 0; i < ROUND_SIDES; i++) {
        const ng_sincos heading = ng_sincos_degrees(360.0 * i / ROUND_SIDES);
        const ng_dvec normal = ng_normalize(ng_dv(heading.cos, heading.sin, taper / (2 * half.z)));
        const ng_dvec widest = ng_dv(centre.x + half.x * heading.cos, centre.y + half.x * heading.sin,
                                     shape == FUNNEL ? bounds.high.z : bounds.low.z);
        sides[i + 2] = (ng_side){{normal, ng_dot(normal, widest)}, .colour = colour};
    }
    ng_kind_add_hull(kind, ng_hull_create(sides, NG_COUNT(sides)));
}

static int copies_of(const part *p)
{
    return (p->form != NO_PART) + (p->form == PAIR) + 3 * (p->form == LEGS);
}

static ng_bounds copy_bounds(const part *p, int copy)
{
    const ng_dvec mirror = ng_dv(copy & 2 ? -1 : 1, copy & 1 ? -1 : 1, 1);
    return ng_bounds_around(ng_stretch(ng_bounds_centre(p->box), mirror), ng_bounds_half(p->box));
}

static ng_dvec centre_of(const design *d)
{
    ng_bounds bounds = ng_bounds_empty();
    for (const part *p = d->parts; p < d->parts + MOST_PARTS; p++)
        for (int copy = 0; copy < copies_of(p); copy++)
            bounds = ng_bounds_union(bounds, copy_bounds(p, copy));
    return ng_bounds_centre(bounds);
}

static ng_control control_of(const mechanism *m, size_t first_hull, ng_dvec shift)
{
    const int32_t steps = m->motion == NG_WIDGET_TURNS ? NG_STEPS_PER_DEGREE : NG_STEPS_PER_UNIT;
    return (ng_control){(int32_t)first_hull, m->motion,      m->axis, ng_point_from(ng_add(m->origin, shift)),
                        m->least * steps,    m->most * steps};
}

static void add_design(ng_level *level, const design *d)
{
    ng_kind *kind = ng_level_add_kind(level, ng_name_from(ng_text_of(d->name)));
    const ng_dvec shift = ng_sub(ng_dv(0, 0, 0), centre_of(d));
    kind->hangs = d->hangs;
    for (size_t i = 0; i < MOST_PARTS; i++) {
        const part *p = &d->parts[i];
        const bool is_round = p->form == ROUND || p->form == CONE || p->form == FUNNEL;
        if (i > 0 && i == d->mechanism.first_part)
            kind->control = control_of(&d->mechanism, kind->hulls.count, shift);
        for (int copy = 0; copy < copies_of(p); copy++)
            (is_round ? add_round : add_box)(kind, ng_bounds_moved(copy_bounds(p, copy), shift), p->form,
                                             p->colour);
    }
    kind->ops = ng_kind_usual_ops(kind);
}

void ng_level_add_builtin_kinds(ng_level *level)
{
    for (size_t i = 0; i < NG_COUNT(designs); i++)
        add_design(level, &designs[i]);
    for (const ng_kind_ops *const *row = ng_kind_table; *row != NULL; row++)
        if ((*row)->build != NULL)
            ng_level_build_kind(level, *row);
}
