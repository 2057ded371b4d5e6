#include "shared/os/encoding.h"

#include <iconv.h>
#include <string.h>

#define DOS_END_OF_FILE 0x1A

static const char *const names[] = {[NG_UTF16_LITTLE] = "UTF-16LE", [NG_UTF16_BIG] = "UTF-16BE"};

ng_encoding ng_encoding_of(ng_text bytes)
{
    if (ng_text_starts_with(bytes, "\xFF\xFE"))
        return NG_UTF16_LITTLE;
    return ng_text_starts_with(bytes, "\xFE\xFF") ? NG_UTF16_BIG : NG_BYTES;
}

static bool convert(ng_text input, const char *from, const char *to, ng_buffer *output)
{
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * input.length;
    NG_RESERVE(*output, output->count + room + 1);
    char *in = (char *)input.start;
    char *out = output->items + output->count;
    const bool valid = iconv(converter, &in, &input.length, &out, &room) != (size_t)-1;
    iconv_close(converter);
    output->count = (size_t)(out - output->items);
    *out = '\0';
    return valid;
}

bool ng_encode(ng_text text, ng_encoding to, ng_buffer *bytes)
{
    return convert(text, "UTF-8", names[to], bytes);
}

ng_text ng_text_body(ng_text text)
{
    while (text.length > 0 &&
           (text.start[text.length - 1] == '\0' || text.start[text.length - 1] == DOS_END_OF_FILE))
        text.length--;
    return ng_text_starts_with(text, "\xEF\xBB\xBF") ? ng_text_skip(text, 3) : text;
}

static bool is_compiled_map(ng_text bytes)
{
    static const char *const marks[] = {"IBSP", "VBSP", "RBSP", "QBSP", "BSP2", "2PSB", "\x1D", "\x1E"};
    for (size_t i = 0; i < NG_COUNT(marks); i++)
        if (ng_text_starts_with(bytes, marks[i]))
            return true;
    return false;
}

bool ng_text_from_file(const char *path, ng_text bytes, ng_buffer *room, ng_text *text, ng_error *error)
{
    const ng_encoding encoding = ng_encoding_of(bytes);
    if (encoding != NG_BYTES && !convert(bytes, names[encoding], "UTF-8", room))
        return ng_fail_at(error, path, 1, "its UTF-16 text is damaged or cut short");
    *text = encoding != NG_BYTES ? ng_buffer_text(room) : bytes;
    if (is_compiled_map(*text))
        return ng_fail_at(
            error, path, 1,
            "this is a binary file, a compiled .bsp map; open the .map or .vmf that it was made from");
    const ng_text body = ng_text_body(*text);
    const char *zero = memchr(body.start, '\0', body.length);
    uint32_t line = 1;
    for (const char *at = body.start; zero != NULL && at < zero; at++)
        line += ng_ends_line(at);
    return zero == NULL || ng_fail_at(error, path, line, "this is a binary file, where text was expected");
}
