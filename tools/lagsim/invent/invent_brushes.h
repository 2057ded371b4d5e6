// Makes up edits of brushes.
#pragma once

#include "tools/lagsim/invent/inventor.h"

/// Makes or selects some brushes near the site, and edits them a few times. Only those who work in room 0
/// name the map's brushes.
void ng_invent_brush_edits(ng_inventor *inventor, int32_t room);

/// The file that is pasted in the room that the site is in.
ng_invented_file ng_invent_paste(ng_inventor *inventor, int32_t room);
