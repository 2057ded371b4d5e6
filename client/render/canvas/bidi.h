// Puts Arabic, Hebrew and other right-to-left text in the order in which it is drawn, with FriBidi.
#pragma once

/// Its characters from left to right, line by line, with Arabic letters in their joined forms. NULL if that
/// is the text itself; otherwise the caller frees it.
char *ng_bidi_visual(const char *text);
