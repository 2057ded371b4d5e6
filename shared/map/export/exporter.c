#include "shared/map/export/exporter.h"

#include "shared/map/compile/source.h"

void ng_exporter_init(ng_exporter *e, const ng_world *world)
{
    *e = (ng_exporter){.world = world,
                       .solid_ids = NG_TABLE_OF(ng_solid_ids),
                       .parent_labels = NG_TABLE_OF(uint32_t),
                       .is_whole_map = true};
    ng_level_parse_source(world->level, &e->map);
    e->groups = ng_groups_make(&e->map);
    e->writer = ng_map_writer_make(world->level, &e->map);
    e->links = ng_links_make(world, &e->writer);
}

void ng_exporter_init_for_clipboard(ng_exporter *e, const ng_world *world)
{
    ng_exporter_init(e, world);
    e->is_whole_map = false;
    e->groups.layer_for_new.length = 0; // the editor pastes into its current layer
    e->writer.line_end = "\n";
    e->is_foreign = e->map.dialect >= NG_QUAKE_3_BRUSHDEF;
    if (e->is_foreign) // TrenchBroom reads none of those
        ng_map_writer_use_valve_220(&e->writer);
}

void ng_exporter_init_for_prefab(ng_exporter *e, const ng_world *world)
{
    ng_exporter_init(e, world);
    e->is_whole_map = false;
    e->groups.layer_for_new.length = 0;
    ng_table_free(&e->links.unique); // the map's text is not in the file, so its names are free
}

void ng_exporter_free(ng_exporter *e)
{
    ng_table_free(&e->solid_ids);
    ng_table_free(&e->parent_labels);
    ng_links_free(&e->links);
    ng_blobs_free(&e->map_poses);
    ng_groups_free(&e->groups);
    ng_map_free(&e->map);
}

void ng_exporter_write_keys(const ng_exporter *e, ng_buffer *out, const ng_key_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        ng_map_writer_key(&e->writer, out, ng_text_of(edits->names[i]), ng_buffer_text(&edits->values[i]));
}

ng_solid_ids ng_exporter_solid_ids(ng_exporter *e, ng_id brush, const ng_solid_edit *edit)
{
    ng_solid_ids *ids = ng_table_put(&e->solid_ids, ng_id_key(brush));
    if (ids->first == 0)
        *ids = ng_solid_ids_take(&e->writer, edit, !ng_id_is_of_map(brush));
    return *ids;
}
