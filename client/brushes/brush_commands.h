// The commands on brushes whose arguments the client has to work out.
#pragma once

#include "client/brushes/brush_mouse.h"

/// In UTF-8.
typedef struct ng_texture_name {
    char text[256];
} ng_texture_name;

/// From a name in the map's encoding, or in UTF-8.
ng_texture_name ng_texture_name_from(ng_text name);

/// False if there is no such face, as on a patch.
bool ng_face_style_of(const ng_world *world, ng_face_id face, ng_face_style *style);

/// With `adds`, one that is selected is taken out. An unset id is none.
void ng_select_one(ng_client_session *session, ng_id id, bool adds);

/// All that the player is shown and has not locked.
void ng_select_all_brushes(ng_client_session *session);

/// It spares what the player has hidden or locked. False, with nothing done, if that is too many to name.
bool ng_subtract_selection(ng_client_session *session);

void ng_texture_selection(ng_client_session *session, const ng_texture_name *texture);
void ng_paint_face(ng_client_session *session, ng_face_id face, const ng_texture_name *texture);
void ng_paint_brush(ng_client_session *session, ng_id brush, const ng_texture_name *texture);
void ng_reset_alignment(ng_client_session *session, ng_face_id face);
