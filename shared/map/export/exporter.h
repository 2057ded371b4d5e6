// What the parts of an export share: the world, its map as parsed, and how that map is written.
#pragma once

#include "shared/map/keys/groups.h"
#include "shared/map/keys/links.h"
#include "shared/map/write/map_writer.h"
#include "shared/map/write/solid_writer.h"
#include "shared/sim/world/world.h"

/// The keys and the outputs are in the map's encoding. Some keys may have no value.
typedef void ng_entity_visitor(void *context, const ng_prop *prop, ng_keys keys,
                               const ng_output_list *outputs);

typedef struct ng_exporter {
    const ng_world *world;
    ng_map map;
    ng_map_writer writer;
    ng_groups groups;
    ng_links links;
    ng_blobs map_poses;       // of the models as the map has them
    ng_table solid_ids;       // of ng_solid_ids, by brush
    ng_table parent_labels;   // of uint32_t, by id; only in a whole map
    bool is_whole_map;        // and not a selection, which is in none of its layers and groups
    bool is_foreign;          // it writes another dialect than the map's, so no text can be copied
    ng_entity_visitor *visit; // may be NULL
    void *visit_context;
} ng_exporter;

/// To write in the map's own dialect.
void ng_exporter_init(ng_exporter *e, const ng_world *world);

/// To write what TrenchBroom pastes.
void ng_exporter_init_for_clipboard(ng_exporter *e, const ng_world *world);

/// To write a file of its own, in the map's dialect.
void ng_exporter_init_for_prefab(ng_exporter *e, const ng_world *world);

void ng_exporter_free(ng_exporter *e);

/// Appends a line for each.
void ng_exporter_write_keys(const ng_exporter *e, ng_buffer *out, const ng_key_edits *edits);

/// The ids in a VMF of the brush, whose edit this is. They are chosen the first time that they are asked for.
ng_solid_ids ng_exporter_solid_ids(ng_exporter *e, ng_id brush, const ng_solid_edit *edit);
