#include "shared/sim/events/post.h"

ng_post_text ng_post_text_from(ng_text typed)
{
    char spaced[NG_LONGEST_POST];
    const size_t length = typed.length < sizeof(spaced) ? typed.length : sizeof(spaced);
    for (size_t i = 0; i < length; i++)
        spaced[i] = (char)(ng_is_blank(typed.start[i]) ? ' ' : typed.start[i]);
    ng_post_text line;
    ng_text_printable((ng_text){spaced, length}, line.text, sizeof(line.text));
    return line;
}
