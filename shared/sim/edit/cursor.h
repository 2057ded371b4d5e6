// What a player's cursor is on: one of that player's handles, a prop's control, or a prop.
#pragma once

#include "shared/sim/world/world.h"

/// Further off, controls are neither shown nor picked.
#define NG_CONTROL_RANGE 640.0

typedef struct ng_cursor_hit {
    ng_pick pick;
    ng_gizmo_frame gizmo_frame; // of a handle...
    ng_drag drag;               // ...and what a press on it starts
} ng_cursor_hit;

/// The server passes through held props, so that no result depends on another player's drag. A
/// player sees them, where they are now.
typedef enum ng_sight {
    NG_SIGHT_RESTING,
    NG_SIGHT_ALL,
} ng_sight;

/// Handles come first, since they are drawn over everything.
ng_cursor_hit ng_cursor_pick(const ng_world *world, const ng_player *player, ng_sight sight);

/// The handle of a key of the selection's lead that is under the cursor, if that is hit at least as well as
/// the selection's own handles. It comes before all that ng_cursor_pick() finds.
ng_cursor_hit ng_cursor_pick_key(const ng_world *world, const ng_player *player);

/// The same for the widgets of a game's kind, which win wherever they are hit.
ng_cursor_hit ng_cursor_pick_field(const ng_world *world, const ng_player *player);

/// The face, corner, edge or texture's handle of the selected brushes that is under the cursor, if the
/// player's handle set is one of those. It comes before everything else.
ng_cursor_hit ng_cursor_pick_brush_part(const ng_world *world, const ng_player *player);

/// The prop under the cursor, whatever handles are in front.
ng_id ng_cursor_prop(const ng_world *world, const ng_status *status, ng_sight sight);

/// Where the cursor meets the map or a prop; or, if it meets neither, a point some way along its ray.
ng_point ng_cursor_spot(const ng_world *world, const ng_status *status);

/// The nearest brush entity under the cursor, by its hulls of those matters. The two calls above find none,
/// so that a handle or a prop is picked even inside or behind a trigger.
ng_id ng_cursor_brush_entity(const ng_world *world, const ng_status *status, ng_matters matters);

/// Whether that could be this one. Only the player knows which triggers are hidden, so the server asks no
/// more.
bool ng_cursor_meets_brush_entity(const ng_world *world, const ng_status *status, ng_id id);

/// The nearest brush of those matters under the cursor, whatever props are in front.
ng_id ng_cursor_brush(const ng_world *world, const ng_status *status, ng_matters matters);

/// For NG_SWITCH_NAMED and the brush tool: the prop if it exists, or the handle if the ray meets it, whatever
/// is in the way.
ng_cursor_hit ng_cursor_named(const ng_world *world, const ng_player *player, ng_pick named);

/// What the player would say a press is on. `shown` are the matters that the player sees.
ng_cursor_hit ng_cursor_hover(const ng_world *world, const ng_player *player, ng_matters shown);

/// Whether the prop's control, or the part that it moves, is in range and hidden by nothing but the prop.
bool ng_control_is_shown(const ng_world *world, const ng_prop *prop, ng_point eye);

/// Visits, in any order, every resting prop whose control could be in range, and some more.
void ng_world_visit_controls(const ng_world *world, ng_point eye, ng_prop_visitor *visit, void *context);
