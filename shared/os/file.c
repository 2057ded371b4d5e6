#include "shared/os/file.h"

#include "shared/base/memory.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#define LARGEST_FILE_MIB 512
#define CHUNK ((size_t)1 << 16)

static bool read_bytes(const char *path, ng_bytes *bytes, ng_error *error)
{
    const size_t limit = (size_t)LARGEST_FILE_MIB << 20;
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return ng_fail(error, "%s: %s", path, strerror(errno));
    size_t got = 0;
    do {
        NG_RESERVE(*bytes, bytes->count + CHUNK);
        got = fread(bytes->items + bytes->count, 1, CHUNK, file);
        bytes->count += got;
    } while (got == CHUNK && bytes->count <= limit);
    const int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause != 0)
        return ng_fail(error, "%s: %s", path, strerror(cause));
    return bytes->count <= limit || ng_fail(error, "%s: larger than %d MiB", path, LARGEST_FILE_MIB);
}

static bool starts_with(const ng_bytes *bytes, const char *mark)
{
    return bytes->count >= strlen(mark) && memcmp(bytes->items, mark, strlen(mark)) == 0;
}

static bool decode_utf16(const char *path, ng_bytes *bytes, ng_error *error)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return ng_fail(error, "%s: this system cannot read UTF-16; save the file as UTF-8", path);
    ng_bytes decoded = {0};
    NG_RESERVE(decoded, 2 * bytes->count);
    char *in = (char *)bytes->items;
    char *out = (char *)decoded.items;
    size_t room = decoded.capacity;
    const bool valid = iconv(converter, &in, &bytes->count, &out, &room) != (size_t)-1;
    iconv_close(converter);
    decoded.count = decoded.capacity - room;
    free(bytes->items);
    *bytes = decoded;
    return valid || ng_fail(error, "%s: its UTF-16 text is damaged or cut short", path);
}

static bool decode(const char *path, ng_bytes *bytes, ng_error *error)
{
    if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF"))
        return decode_utf16(path, bytes, error);
    if (starts_with(bytes, "\xEF\xBB\xBF"))
        NG_DROP_FRONT(*bytes, 3);
    return true;
}

static bool normalise_lines(const char *path, ng_bytes *bytes, ng_error *error)
{
    // Old editors end a file with padding or with DOS's end-of-file mark.
    while (bytes->count > 0 &&
           (bytes->items[bytes->count - 1] == 0 || bytes->items[bytes->count - 1] == 0x1A))
        bytes->count--;
    uint32_t line = 1;
    size_t kept = 0;
    uint8_t previous = 0;
    for (size_t i = 0; i < bytes->count; i++) {
        const uint8_t byte = bytes->items[i];
        if (byte == 0)
            return ng_fail_at(error, path, line, "this is a binary file, where text was expected");
        if (byte != '\n' || previous != '\r') {
            bytes->items[kept] = byte == '\r' ? '\n' : byte;
            line += bytes->items[kept++] == '\n';
        }
        previous = byte;
    }
    bytes->count = kept;
    NG_PUSH(*bytes, 0);
    return true;
}

char *ng_file_read_text(const char *path, ng_error *error)
{
    ng_bytes bytes = {0};
    if (read_bytes(path, &bytes, error) && decode(path, &bytes, error) &&
        normalise_lines(path, &bytes, error))
        return (char *)bytes.items;
    free(bytes.items);
    return NULL;
}

char *ng_file_beside(const char *origin, ng_text path)
{
    const size_t folder = ng_text_starts_with(path, "/") ? 0 : (size_t)(ng_file_name(origin) - origin);
    char *joined = ng_alloc(folder + path.length + 1, 1);
    memcpy(joined, origin, folder);
    memcpy(joined + folder, path.start, path.length);
    return joined;
}

const char *ng_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}
