// A Source overlay is drawn only on the faces that its "sides" key lists.
#pragma once

#include "shared/map/export/exporter.h"

/// If the keys, which have followed their entity to `pose`, are those of an overlay that has come to lie on
/// other faces, lists those in "sides". One that has stayed gains the pieces that its faces have been cut
/// into.
void ng_overlay_follow(ng_exporter *e, ng_key_list *list, ng_pose pose);

/// Whether it may need that, though it has not been edited itself.
bool ng_overlay_may_change(const ng_exporter *e, const ng_map_entity *entity);
