#include "shared/assets/readers/wad.h"

#include "shared/assets/form/byte_reader.h"

#define ENTRY_SIZE 32
#define MOST_ENTRIES 65536

bool ng_wad_read_header(ng_text bytes, ng_wad_header *header, ng_error *error)
{
    ng_byte_reader r = ng_byte_reader_at(bytes, 4);
    const uint32_t count = ng_read_u32(&r);
    *header =
        (ng_wad_header){ng_bytes_start_with(bytes, "WAD3"), ng_read_u32(&r), (uint64_t)count * ENTRY_SIZE};
    if (ng_bytes_start_with(bytes, "IWAD") || ng_bytes_start_with(bytes, "PWAD"))
        return ng_fail(error, "it is a WAD of Doom's, and not of Quake's or Half-Life's");
    if (r.failed || !(header->has_palettes || ng_bytes_start_with(bytes, "WAD2")))
        return ng_fail(error, "it is no WAD2 or WAD3");
    return count <= MOST_ENTRIES || ng_fail(error, "it has more than the limit of %d entries", MOST_ENTRIES);
}

ng_wad_entries ng_wad_read_directory(const ng_wad_header *header, ng_text bytes)
{
    ng_wad_entries entries = {0};
    for (ng_byte_reader r = ng_byte_reader_at(bytes, 0); ng_read_has(&r, 1, ENTRY_SIZE);) {
        ng_wad_entry entry = {.offset = ng_read_u32(&r)};
        entry.size = ng_read_u32(&r);
        ng_read_u32(&r);
        const uint32_t type = ng_read_unsigned(&r, 1);
        ng_read_bytes(&r, 3);
        const ng_text name = ng_read_name(&r, sizeof(entry.name) - 1);
        memcpy(entry.name, name.start, name.length);
        if (name.length > 0 && type == (header->has_palettes ? 'C' : 'D'))
            NG_PUSH(entries, entry);
    }
    return entries;
}
