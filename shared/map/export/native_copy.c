#include "shared/map/export/native_copy.h"

#include "shared/base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define HEADING "// The same for netgizmo, "
#define MARGIN "// | "

typedef struct heading {
    char text[sizeof(HEADING) + 16];
} heading;

/// With a hash of the text before it. A clipboard may change line ends and encodings, so those do not count.
static heading heading_after(ng_text text)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] > ' ' && text.start[i] <= '~')
            hash = ng_hash(hash, (uint64_t)text.start[i]);
    heading made;
    snprintf(made.text, sizeof(made.text), HEADING "%016" PRIx64, hash);
    return made;
}

/// Returns it without its line end.
static ng_text take_line(ng_text *rest)
{
    ng_text line = {rest->start, 0};
    while (line.length < rest->length && line.start[line.length] != '\n' && line.start[line.length] != '\r')
        line.length++;
    *rest = ng_text_skip(*rest, line.length);
    *rest = ng_text_skip(*rest, ng_text_starts_with(*rest, "\r\n") ? 2 : rest->length > 0);
    return line;
}

void ng_native_copy_add(ng_buffer *copy, ng_text native)
{
    ng_buffer_print(copy, "%s\n", heading_after(ng_buffer_text(copy)).text);
    while (native.length > 0) {
        const ng_text line = take_line(&native);
        ng_buffer_print(copy, MARGIN "%.*s\n", (int)line.length, line.start);
    }
}

bool ng_native_copy_find(ng_text copy, ng_buffer *native)
{
    ng_text rest = copy;
    ng_text line = take_line(&rest);
    while (rest.length > 0 && !ng_text_starts_with(line, HEADING))
        line = take_line(&rest);
    if (!ng_text_starts_with(line, HEADING) ||
        !ng_text_is(line, heading_after((ng_text){copy.start, (size_t)(line.start - copy.start)}).text))
        return false;
    while (ng_text_starts_with(rest, MARGIN)) {
        ng_buffer_add(native, ng_text_skip(take_line(&rest), strlen(MARGIN)));
        ng_buffer_add(native, ng_text_of("\n"));
    }
    return ng_text_trim(rest).length == 0;
}
