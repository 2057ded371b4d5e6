#include "client/render/canvas/bidi.h"

#include "shared/base/buffer.h"

#include <fribidi.h>
#include <string.h>

#define FIRST_RIGHT_TO_LEFT 0x590
#define LONGEST_CHARACTER 4 // in bytes

static bool has_right_to_left(ng_text text)
{
    while (text.length > 0) {
        const uint32_t codepoint = ng_text_take_codepoint(&text);
        if (codepoint >= FIRST_RIGHT_TO_LEFT && FRIBIDI_IS_RTL(fribidi_get_bidi_type(codepoint)))
            return true;
    }
    return false;
}

/// A line with any left-to-right letter runs that way, as our own sentences do when they start with a name.
static void add_line(ng_buffer *result, ng_text line)
{
    FriBidiChar *logical = ng_alloc(2 * line.length + 1, sizeof(*logical));
    FriBidiChar *visual = logical + line.length;
    FriBidiParType direction = FRIBIDI_PAR_ON;
    FriBidiStrIndex count = 0;
    for (; line.length > 0; count++) {
        logical[count] = ng_text_take_codepoint(&line);
        if (fribidi_get_bidi_type(logical[count]) == FRIBIDI_TYPE_LTR)
            direction = FRIBIDI_PAR_LTR;
    }
    if (fribidi_log2vis(logical, count, &direction, visual, NULL, NULL, NULL) == 0)
        count = 0;
    count = fribidi_remove_bidi_marks(visual, count, NULL, NULL, NULL);
    char *bytes = ng_alloc((size_t)count + 1, LONGEST_CHARACTER);
    fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, visual, count, bytes);
    ng_buffer_add(result, ng_text_of(bytes));
    free(bytes);
    free(logical);
}

char *ng_bidi_visual(const char *text)
{
    if (!has_right_to_left(ng_text_of(text)))
        return NULL;
    ng_buffer result = {0};
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        const size_t breaks = strspn(text + length, "\n");
        add_line(&result, (ng_text){text, length});
        ng_buffer_add(&result, (ng_text){text + length, breaks});
        text += length + breaks;
    }
    return result.items;
}
