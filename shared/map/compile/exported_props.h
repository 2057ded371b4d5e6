// Finds a map's exported props again, wherever a map editor has moved or copied their brushes.
#pragma once

#include "shared/map/compile/export_keys.h"
#include "shared/map/compile/solids.h"

typedef struct ng_exported_props {
    ng_solids *solids;
    ng_level *level; // whose initial data gets the poses of models
    ng_table kinds;  // by the hash of their names as the export keys spell them
    ng_table places; // the first mover without a frame at each place
    NG_ARRAY(struct ng_found_mover) movers;
} ng_exported_props;

ng_exported_props ng_exported_props_make(ng_solids *solids, ng_level *level);

/// Whether the entity has export keys, and its brushes are still that prop's, though perhaps moved. If it has
/// the keys and they are not, there is a warning. The caller adds the initial prop, whose `entity` must be
/// set.
bool ng_exported_props_read(ng_exported_props *props, const ng_map_entity *entity, ng_prop *initial_prop);

/// The same for an entity with no brushes, which may be a glTF prop. Otherwise it stays an entity of its
/// class.
bool ng_exported_props_read_model(ng_exported_props *props, const ng_map_entity *entity,
                                  ng_prop *initial_prop);

/// Adds the exported movers that belong to no frame, as plain brushes, and frees `props`.
void ng_exported_props_finish(ng_exported_props *props);

/// What an exported entity holds of a prop of this kind, and where its brushes have it now. False if they are
/// no longer those hulls. The pose of its bones is added to `blobs`.
bool ng_read_exported_part(ng_solids *solids, const ng_level *level, const ng_map_entity *entity,
                           int32_t kind, ng_blobs *blobs, ng_prop_part *part);
