#include "shared/map/write/key_edits.h"

#define USUAL_EDITS 16

ng_buffer *ng_key_edits_add(ng_key_edits *edits, const char *name)
{
    if (edits->count == edits->capacity) {
        size_t capacity = edits->capacity;
        const size_t wanted = edits->count + USUAL_EDITS;
        edits->names = ng_grow(edits->names, &capacity, wanted, sizeof(*edits->names));
        edits->values = ng_grow(edits->values, &edits->capacity, wanted, sizeof(*edits->values));
    }
    edits->names[edits->count] = ng_text_copy(ng_text_of(name));
    edits->values[edits->count] = (ng_buffer){0};
    return &edits->values[edits->count++];
}

void ng_key_edits_free(ng_key_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++) {
        free(edits->names[i]);
        free(edits->values[i].items);
    }
    free(edits->names);
    free(edits->values);
}
