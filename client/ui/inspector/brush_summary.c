#include "client/ui/inspector/brush_summary.h"

#include "shared/sim/world/world_brushes.h"

static void add_texture(ng_brush_summary *summary, ng_text texture)
{
    const ng_texture_name name = ng_texture_name_from(texture);
    for (size_t i = 0; i < summary->texture_count; i++)
        if (ng_text_is(ng_text_of(name.text), summary->textures[i].text))
            return;
    summary->has_more_textures = summary->texture_count == NG_MOST_SUMMARISED_TEXTURES;
    if (!summary->has_more_textures)
        summary->textures[summary->texture_count++] = name;
}

static void add_entity(ng_brush_summary *summary, const ng_prop *entity)
{
    const ng_id id = entity != NULL ? entity->id : (ng_id){0};
    if (summary->count++ == 0)
        summary->entity = id;
    summary->has_mixed_entities = summary->has_mixed_entities || !ng_id_equal(id, summary->entity);
}

ng_brush_summary ng_brush_summary_make(const ng_world *world, uint32_t player)
{
    ng_brush_summary summary = {0};
    ng_brush_faces faces = {0};
    const ng_ids all = ng_selection_with_members(world, player);
    for (size_t i = 0; i < all.count; i++) {
        const ng_prop *brush = ng_world_prop(world, all.items[i]);
        if (!ng_prop_is_brush(brush))
            continue;
        summary.has_curve = summary.has_curve || ng_brush_is_curved(world->level, brush);
        if (ng_is_selected(world, player, brush->id))
            add_entity(&summary, ng_world_entity_of(world, brush));
        if (!summary.has_more_textures && ng_brush_read(world->level, &world->blobs, brush, &faces))
            NG_EACH (const ng_brush_face, face, faces)
                add_texture(&summary, face->style.texture);
    }
    free(faces.items);
    return summary;
}
