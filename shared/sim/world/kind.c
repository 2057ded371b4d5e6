#include "shared/sim/world/kind.h"

static const ng_kind_ops *const kind_rows[] = {
#define NG_KIND(ops, source) &(ops),
#include "shared/sim/kinds.def"
#undef NG_KIND
    NULL,
};

const ng_kind_ops *const *const ng_kind_table = kind_rows;

bool ng_kind_accepts_data(const ng_kind *kind, ng_blob data)
{
    for (ng_blob_part part; kind->ops->accepts_part != NULL && ng_blob_next(&data, &part);)
        if (!ng_blob_values_equal(part.name, NG_ATTACHMENT_PART) && !kind->ops->accepts_part(part))
            return false;
    return true;
}

void ng_kind_add_hull(ng_kind *kind, ng_hull *hull)
{
    kind->bounds = ng_bounds_union(kind->bounds, hull->bounds);
    NG_PUSH(kind->hulls, hull);
}

void ng_kind_add_box(ng_kind *kind, ng_dvec low, ng_dvec high, uint32_t colour)
{
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_between(low, high));
    for (size_t i = 0; i < NG_COUNT(box.sides); i++)
        box.sides[i].colour = colour;
    ng_kind_add_hull(kind, ng_hull_create(box.sides, NG_COUNT(box.sides)));
}

void ng_kind_clear(ng_kind *kind)
{
    NG_EACH (ng_hull *, hull, kind->hulls)
        ng_free(*hull);
    ng_free(kind->hulls.items);
    ng_free(kind->keys.items);

    ng_free(kind->original);
    ng_free(kind->model);
    ng_skeleton_destroy(kind->skeleton);
    ng_free(kind->prefab.entities.items);
    ng_free(kind->prefab.contents.items);
    *kind = (ng_kind){.name = kind->name, .ops = &ng_solid_ops, .bounds = ng_bounds_empty()};
}

const ng_kind_ops *ng_kind_usual_ops(const ng_kind *kind)
{
    if (kind->freedom != NG_FREE)
        return ng_text_is(ng_text_of(kind->name.text), NG_OTHER_CLASS) ? &ng_other_entity_ops
                                                                       : &ng_entity_ops;
    if (kind->control.first_hull == 0)
        return &ng_solid_ops;
    return kind->control.motion == NG_WIDGET_TURNS ? &ng_swinging_ops : &ng_sliding_ops;
}

const ng_kind_ops *ng_kind_ops_named(ng_text name)
{
    for (const ng_kind_ops *const *row = ng_kind_table; *row != NULL; row++)
        if ((*row)->build != NULL && ng_text_is(name, (*row)->name))
            return *row;
    return &ng_unknown_kind_ops;
}
