// Inside the step function: an edit of brushes, gathered one by one and then made whole or not at all.
#pragma once

#include "shared/brush/csg.h"
#include "shared/sim/edit/action.h"
#include "shared/sim/world/world_brushes.h"

typedef struct ng_brush_edit {
    const ng_step_context *context;
    const ng_world *world;
    ng_prop_list props; // each id at most once
    ng_blobs blobs;
    ng_id next_id;      // for the next prop that it makes
    ng_id_array chosen; // if any, what is selected afterwards; the first leads
    ng_refusal refusal; // the first
    size_t children;    // of `props`, how many are attached, and so do not count towards the limit
} ng_brush_edit;

ng_brush_edit ng_brush_edit_begin(const ng_step_context *context);

/// For an edit that makes props. How many may depend on what others have just done, so it always uses up the
/// same number of ids. ng_brush_edit_skip_ids() does too, as the action's `refused`.
ng_brush_edit ng_brush_edit_begin_making(const ng_step_context *context);
void ng_brush_edit_skip_ids(const ng_step_context *context, const ng_action *action);

/// The `refused` of an action that takes just one.
void ng_brush_edit_skip_id(const ng_step_context *context, const ng_action *action);

/// Returns whether the edit can still be made. `refusal` may be NG_REFUSED_NOTHING.
bool ng_brush_edit_check(ng_brush_edit *edit, ng_refusal refusal);

/// Reads a brush's faces. False for any other prop; and for a curved brush, which also refuses the edit.
bool ng_brush_edit_read(ng_brush_edit *edit, const ng_prop *prop, ng_brush_faces *faces);

void ng_brush_edit_put(ng_brush_edit *edit, ng_prop prop);
ng_id ng_brush_edit_take_id(ng_brush_edit *edit);

/// Puts a brush whose textures or entity may have changed. `entity` may be NULL, and may be one of the
/// edit's.
void ng_brush_edit_put_with_matter(ng_brush_edit *edit, ng_prop brush, const ng_prop *entity);

/// Adds a brush with these faces, which is otherwise as `model` is.
ng_id ng_brush_edit_add(ng_brush_edit *edit, const ng_prop *model, const ng_brush_faces *faces);

/// The first piece takes the brush's place, and with none it is deleted.
void ng_brush_edit_replace(ng_brush_edit *edit, const ng_prop *brush, const ng_brush_pieces *pieces,
                           bool chooses);

/// Makes it, or tells the player why not, and frees it. An entity that it leaves with no brushes is deleted.
bool ng_brush_edit_finish(ng_brush_edit *edit);

/// Whether the player has texture lock on.
bool ng_step_locks_textures(const ng_step_context *context);

/// Whether these props, in order of id, would leave a brush whose entity is not there.
bool ng_edit_orphans_brushes(const ng_world *world, ng_props props);
