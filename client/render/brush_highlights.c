#include "client/render/brush_highlights.h"

#include "shared/sim/world/filter.h"

typedef struct highlight {
    uint32_t colour;
    float tint;
    double edges, hidden_edges; // opacities
} highlight;

typedef struct highlighted {
    const ng_brush_draw *draw;
    ng_placed_brushes brushes;
} highlighted;

static int compare_drags(const void *a, const void *b)
{
    const ng_placed_brush *first = a;
    const ng_placed_brush *second = b;
    return ((uintptr_t)first->drag > (uintptr_t)second->drag) -
           ((uintptr_t)first->drag < (uintptr_t)second->drag);
}

/// Of each triangle's three lines, the shader keeps only the one that is on its face's outline.
static void draw_every_edge(const highlighted *h, ng_instance look)
{
    const bool culls = glIsEnabled(GL_CULL_FACE);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    ng_brush_draw_all(h->draw, &h->brushes, look, NG_MESH_PLAIN);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glEnable(GL_DEPTH_TEST);
    if (culls)
        glEnable(GL_CULL_FACE);
}

/// Empties the list.
static void draw_as(highlighted *h, highlight style)
{
    if (h->brushes.count == 0)
        return;
    const ng_colour tint = ng_rgba(style.colour, 1);
    NG_SORT(h->brushes, compare_drags);
    ng_brush_draw_all(
        h->draw, &h->brushes,
        (ng_instance){.tint = tint, .outline = ng_rgba(style.colour, style.edges), .opacity = style.tint},
        NG_MESH_PLAIN);
    if (style.hidden_edges > 0)
        draw_every_edge(h, (ng_instance){.tint = tint, .outline = ng_rgba(style.colour, style.hidden_edges)});
    h->brushes.count = 0;
}

static void add_if_brush(highlighted *h, ng_id id)
{
    const ng_world *world = h->draw->frame->world;
    const ng_prop *prop = ng_world_prop(world, id);
    if (prop != NULL && ng_prop_is_brush(prop) && !ng_world_hides(world, id))
        NG_PUSH(h->brushes,
                ng_brush_draw_place(h->draw, ng_brush_as_shown(&h->draw->culling->dragged, world, prop)));
}

static void draw_hover(highlighted *h)
{
    const ng_frame *frame = h->draw->frame;
    if (frame->hover.handle != NG_HANDLE_NONE || !ng_id_is_set(frame->hover.prop))
        return;
    ng_id_array ids = {0};
    NG_PUSH(ids, frame->hover.prop);
    ng_world_members(frame->world, frame->hover.prop, &ids);
    NG_EACH (const ng_id, id, ids)
        add_if_brush(h, *id);
    free(ids.items);
    draw_as(h, (highlight){0xFFFFFF, 0.1F, .edges = 0.55});
}

/// Each player's are together in the table. A tint would falsify the textures that are being chosen.
static void draw_selections(highlighted *h, const ng_table *outlines)
{
    const ng_editor_state *state = h->draw->frame->state;
    const float tint = state->shows_textures || state->brushes.tool == NG_BRUSH_ALIGN ? 0.04F : 0.22F;
    for (size_t i = 0; i < outlines->count; i++) {
        const uint32_t colour = *(const uint32_t *)ng_table_at(outlines, i);
        add_if_brush(h, ng_id_from_key(outlines->keys[i]));
        if (i + 1 == outlines->count || *(const uint32_t *)ng_table_at(outlines, i + 1) != colour)
            draw_as(h, (highlight){colour, tint, 1, 0.35});
    }
}

static void draw_extrusions(highlighted *h)
{
    NG_EACH (const ng_shown_drag, drag, h->draw->culling->dragged.drags) {
        NG_EACH (const ng_shown_brush, piece, h->draw->culling->dragged.extrusions)
            if (piece->drag == drag)
                NG_PUSH(h->brushes, ng_brush_draw_place(h->draw, *piece));
        const bool is_own = drag->player == h->draw->frame->self->number;
        draw_as(h, (highlight){is_own ? NG_ACCENT : ng_player_colour(drag->player), 0.22F, 1, 0.4});
    }
}

static void add_confirmed(void *context, const ng_prop *prop)
{
    highlighted *h = context;
    const ng_frame *frame = h->draw->frame;
    if (ng_prop_is_brush(prop))
        NG_PUSH(h->brushes,
                ng_brush_draw_place(
                    h->draw, (ng_shown_brush){frame->world, prop, .blobs = &frame->server_view->blobs}));
}

void ng_brush_highlights_draw(const ng_brush_draw *draw, const ng_table *outlines)
{
    const ng_frame *frame = draw->frame;
    highlighted h = {.draw = draw};
    ng_surfaces_begin(draw->surfaces, &frame->camera, 0);
    ng_bring_forward(true);
    draw_hover(&h);
    draw_selections(&h, outlines);
    draw_extrusions(&h);
    ng_server_view_compare(frame->server_view, frame->scene, add_confirmed, &h);
    draw_as(&h, (highlight){0xFFFFFF, 0.12F, 1, 0.3});
    ng_bring_forward(false);
    free(h.brushes.items);
}
