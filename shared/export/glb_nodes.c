#include "shared/export/glb_nodes.h"

#include "shared/base/buffer.h"
#include "shared/os/json.h"
#include "shared/skeleton/bone_frames.h"

/// The cosine below which two axes count as square. It allows for the rounding of poses.
#define SQUARE_ENOUGH 2e-5
#define JACOBI_SWEEPS 12

#define NO_SCALE ng_dv(1, 1, 1)

typedef struct transform {
    ng_dvec translation;
    ng_quat rotation;
    ng_dvec scale;
} transform;

ng_affine ng_glb_relative(const ng_affine *outer, const ng_affine *inner)
{
    ng_affine local = {.to = ng_basis_solve(&outer->linear, ng_sub(inner->to, outer->to))};
    for (int i = 0; i < 3; i++)
        local.linear.axis[i] = ng_basis_solve(&outer->linear, inner->linear.axis[i]);
    return local;
}

static bool is_square(const ng_basis *axes)
{
    for (int i = 0; i < 3; i++)
        if (fabs(ng_dot(ng_normalize(axes->axis[i]), ng_normalize(axes->axis[(i + 1) % 3]))) > SQUARE_ENOUGH)
            return false;
    return true;
}

static void turn_pair(ng_basis *axes, int first, double tangent)
{
    const ng_dvec a = axes->axis[first];
    const ng_dvec b = axes->axis[(first + 1) % 3];
    const double cosine = 1 / sqrt(1 + tangent * tangent);
    axes->axis[first] = ng_scale(ng_along(a, b, -tangent), cosine);
    axes->axis[(first + 1) % 3] = ng_scale(ng_along(b, a, tangent), cosine);
}

/// By Jacobi's one-sided method. Returns the rotation that gives the old axes if it is applied before the
/// new.
static ng_quat make_square(ng_basis *axes)
{
    ng_basis turn = ng_basis_identity();
    for (int step = 0; step < 3 * JACOBI_SWEEPS; step++) {
        const ng_dvec a = axes->axis[step % 3];
        const ng_dvec b = axes->axis[(step + 1) % 3];
        if (fabs(ng_dot(a, b)) <= 1e-12 * ng_length(a) * ng_length(b))
            continue;
        const double ratio = (ng_dot(b, b) - ng_dot(a, a)) / (2 * ng_dot(a, b));
        const double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
        turn_pair(axes, step % 3, tangent);
        turn_pair(&turn, step % 3, tangent);
    }
    return ng_quat_inverse(ng_quat_from_axes(&turn));
}

/// For square axes.
static transform transform_of(const ng_affine *local)
{
    transform t = {local->to, .rotation = ng_quat_from_axes(&local->linear)};
    const ng_basis turned = ng_quat_basis(t.rotation);
    for (int i = 0; i < 3; i++)
        t.scale.axis[i] = ng_dot(local->linear.axis[i], turned.axis[i]);
    return t;
}

/// Files hold floats, in which the rounding errors of doubles vanish.
static ng_dvec as_floats(ng_dvec vector)
{
    return ng_widen(ng_narrow(vector));
}

static json_t *node_json(const char *name, const transform *t)
{
    const ng_dvec axis = ng_glb_axes(ng_quat_imaginary(t->rotation));
    const bool is_moved = !ng_is_within(t->translation, 0);
    const bool is_turned = !ng_is_within(axis, 0);
    const bool is_scaled = !ng_is_within(ng_sub(t->scale, NO_SCALE), 0);
    return json_pack("{so so* so* so*}", "name", ng_json_text(name), "translation",
                     is_moved ? ng_json_vector(ng_glb_point(t->translation)) : NULL, "rotation",
                     is_turned ? json_pack("[ffff]", axis.x, axis.y, axis.z, t->rotation.w) : NULL, "scale",
                     is_scaled ? ng_json_vector(ng_glb_axes(t->scale)) : NULL);
}

static ng_glb_node append(ng_glb *glb, const ng_glb_node *parent, const char *name, transform t)
{
    t.scale = as_floats(t.scale);
    const size_t index = ng_glb_append(glb->json, "nodes", node_json(name, &t));
    if (parent->index == NG_GLB_NONE)
        ng_glb_append(ng_glb_item(glb, "scenes", 0), "nodes", ng_glb_index(index));
    else
        ng_glb_append(ng_glb_item(glb, "nodes", parent->index), "children", ng_glb_index(index));
    const ng_bone as_bone = {.scale = t.scale, .translation = t.translation};
    return (ng_glb_node){index, ng_bone_frame(&as_bone, t.rotation, &parent->frame)};
}

/// If it takes two nodes, the lower has the scale `own`.
static ng_glb_node add(ng_glb *glb, const ng_glb_node *parent, const char *name, ng_affine local, ng_dvec own)
{
    if (is_square(&local.linear))
        return append(glb, parent, name, transform_of(&local));
    for (int i = 0; i < 3; i++)
        local.linear.axis[i] = ng_scale(local.linear.axis[i], 1 / own.axis[i]);
    const ng_quat rest = make_square(&local.linear);
    ng_buffer upper_name = {0};
    ng_buffer_print(&upper_name, "base of %s", name);
    const ng_glb_node upper = append(glb, parent, upper_name.items, transform_of(&local));
    free(upper_name.items);
    return append(glb, &upper, name, (transform){.rotation = rest, .scale = own});
}

ng_glb_node ng_glb_add_node(ng_glb *glb, const ng_glb_node *parent, const char *name, ng_affine local)
{
    return add(glb, parent, name, local, NO_SCALE);
}

ng_glb_node ng_glb_add_node_at(ng_glb *glb, const ng_glb_node *parent, const char *name, ng_affine frame)
{
    return add(glb, parent, name, ng_glb_relative(&parent->frame, &frame), transform_of(&frame).scale);
}

void ng_glb_node_set(ng_glb *glb, const ng_glb_node *node, const char *member, json_t *value)
{
    if (value != NULL)
        json_object_set_new(ng_glb_item(glb, "nodes", node->index), member, value);
}
