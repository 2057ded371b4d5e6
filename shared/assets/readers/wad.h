// The directory of a WAD2 or a WAD3.
#pragma once

#include "shared/base/buffer.h"

#define NG_WAD_HEADER_SIZE 12

typedef struct ng_wad_header {
    bool has_palettes;     // each texture has its own, as in a WAD3
    uint64_t offset, size; // of the directory
} ng_wad_header;

typedef struct ng_wad_entry {
    char name[17];
    uint32_t offset, size;
} ng_wad_entry;

typedef NG_ARRAY(ng_wad_entry) ng_wad_entries;

bool ng_wad_read_header(ng_text bytes, ng_wad_header *header, ng_error *error);

/// Its textures. The caller frees the items.
ng_wad_entries ng_wad_read_directory(const ng_wad_header *header, ng_text bytes);
