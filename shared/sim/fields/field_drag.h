// A drag of a widget that a game has put on a kind's fields. It holds those fields of one prop, and not the
// prop, so others may move it or change its other fields meanwhile. Until the release, the new values exist
// only as a function of the drag.
#pragma once

#include "shared/sim/fields/fields.h"

/// The widget of a pick's or a hold's part, on the prop of that id; or NULL.
const ng_field_widget *ng_field_widget_of(const ng_world *world, ng_id id, uint32_t part);

/// A bit for each field that it drags. `widget` may be NULL.
uint32_t ng_field_widget_mask(const ng_field_widget *widget);

/// The player with the lowest number, other than `player`, who drags one of those fields of the prop; or 0.
uint32_t ng_field_holder(const ng_world *world, uint32_t player, ng_id id, uint32_t mask);

/// Where the widget is on a prop with this pose and these values.
ng_gizmo_frame ng_field_widget_frame(const ng_kind_fields *kind, const ng_field_widget *widget, ng_pose pose,
                                     const ng_field_value *values);

/// The first field's value, in the steps of the widget's drag.
double ng_field_widget_steps(const ng_kind_fields *kind, const ng_field_widget *widget,
                             const ng_field_value *values);

/// As committed, of a prop whose kind has fields.
void ng_prop_field_values(const ng_world *world, const ng_prop *prop, ng_field_value values[NG_MAX_FIELDS]);

/// Changes the prop's values by `delta`, if the player is dragging one of its widgets.
void ng_field_drag_apply(const ng_world *world, const ng_player *player, ng_drag_delta delta,
                         const ng_prop *prop, ng_field_value values[NG_MAX_FIELDS]);

/// Adds to a patch what the holder's drag makes of its fields. False if its prop has gone.
bool ng_field_drag_patch(const ng_world *world, const ng_player *holder, ng_bytes *patch);

/// The drag within what a snapshot can carry, which a game's own kind of widget may not have kept to.
ng_drag ng_drag_within_limits(ng_drag drag);
