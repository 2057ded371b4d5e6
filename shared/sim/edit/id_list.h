// Props' ids as a command's text, such as "0:7 9-12 3:1". Each word is a serial or a range of them, and
// starts with the creator where that changes. A last word of "..." says that more were wanted than a
// selection holds.
#pragma once

#include "shared/sim/edit/marquee.h"

/// Replaces `*text` with as many of `*ids` as fit one command, and removes those. Runs make it shorter.
void ng_id_list_write(ng_ids *ids, bool is_cut_short, ng_buffer *text);

/// False if the text is no such list. Ids past the room of a selection cut the list short.
bool ng_id_list_read(ng_text text, ng_found_props *list);
