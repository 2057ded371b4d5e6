// An input, its modifiers or a gizmo is a row of 32-bit numbers. Its encoding is a byte that counts them, up
// to the last that is not zero, and then each of those, with its sign in the lowest bit, in groups of seven
// bits from the lowest up. So a later release can put the reserved numbers to use, and still read these.
#include "shared/base/hash.h"
#include "shared/library/checks.h"
#include "shared/widget/gizmo.h"

#include <string.h>

#define LONGEST_ROW (sizeof(ng_gizmo) / sizeof(uint32_t))
#define MORE 0x80U

_Static_assert(1 + 5 * LONGEST_ROW <= NG_LONGEST_ENCODING, "the longest must fit");

typedef union row {
    uint32_t numbers[LONGEST_ROW];
    ng_input input;
    ng_modifiers modifiers;
    ng_gizmo gizmo;
} row;

typedef struct row_type {
    size_t size;
    bool (*is_valid)(const row *r);
} row_type;

static bool is_input(const row *r)
{
    return !ng_is_problem(ng_input_problem(&r->input));
}

static bool is_modifiers(const row *r)
{
    return !ng_is_problem(ng_modifiers_problem(&r->modifiers));
}

static bool is_gizmo(const row *r)
{
    return !ng_is_problem(ng_gizmo_problem(&r->gizmo));
}

static const row_type input_row = {sizeof(ng_input), is_input};
static const row_type modifiers_row = {sizeof(ng_modifiers), is_modifiers};
static const row_type gizmo_row = {sizeof(ng_gizmo), is_gizmo};

static ng_result encode_row(const row_type *type, const void *value, uint8_t *bytes, size_t room,
                            size_t *size)
{
    if (value == NULL || bytes == NULL || size == NULL)
        return NG_ERROR_MISSING;
    row r;
    memcpy(&r, value, type->size);
    if (!type->is_valid(&r))
        return NG_ERROR_RANGE;
    const uint32_t *numbers = r.numbers;
    size_t count = type->size / sizeof(uint32_t);
    while (count > 0 && numbers[count - 1] == 0)
        count--;
    uint8_t whole[NG_LONGEST_ENCODING] = {(uint8_t)count};
    size_t used = 1;
    for (size_t i = 0; i < count; i++) {
        uint32_t folded = numbers[i] << 1 ^ (0U - (numbers[i] >> 31));
        for (; folded >= MORE; folded >>= 7)
            whole[used++] = (uint8_t)(folded | MORE);
        whole[used++] = (uint8_t)folded;
    }
    if (used > room)
        return NG_ERROR_NO_ROOM;
    memcpy(bytes, whole, used);
    *size = used;
    return NG_OK;
}

/// Returns how many bytes it took, or 0.
static size_t read_numbers(const uint8_t *bytes, size_t size, uint32_t *numbers, size_t most)
{
    if (size == 0 || bytes[0] > most)
        return 0;
    size_t used = 1;
    for (size_t i = 0; i < bytes[0]; i++) {
        uint64_t folded = 0;
        for (unsigned shift = 0; shift == 0 || (bytes[used - 1] & MORE) != 0; shift += 7) {
            if (used == size || shift > 28)
                return 0;
            folded |= (uint64_t)(bytes[used++] & ~MORE) << shift;
        }
        if (folded > UINT32_MAX)
            return 0;
        numbers[i] = (uint32_t)(folded >> 1 ^ (0 - (folded & 1)));
    }
    return used;
}

static ng_result decode_row(const row_type *type, const uint8_t *bytes, size_t size, void *value,
                            size_t *taken)
{
    if (bytes == NULL || value == NULL || taken == NULL)
        return NG_ERROR_MISSING;
    row r = {{0}};
    const size_t used = read_numbers(bytes, size, r.numbers, type->size / sizeof(uint32_t));
    if (used == 0 || !type->is_valid(&r))
        return NG_ERROR_ENCODING;
    memcpy(value, &r, type->size);
    *taken = used;
    return NG_OK;
}

ng_result ng_input_encode(const ng_input *input, uint8_t *bytes, size_t room, size_t *size)
{
    return encode_row(&input_row, input, bytes, room, size);
}

ng_result ng_input_decode(const uint8_t *bytes, size_t size, ng_input *input, size_t *taken)
{
    return decode_row(&input_row, bytes, size, input, taken);
}

ng_result ng_modifiers_encode(const ng_modifiers *modifiers, uint8_t *bytes, size_t room, size_t *size)
{
    return encode_row(&modifiers_row, modifiers, bytes, room, size);
}

ng_result ng_modifiers_decode(const uint8_t *bytes, size_t size, ng_modifiers *modifiers, size_t *taken)
{
    return decode_row(&modifiers_row, bytes, size, modifiers, taken);
}

ng_result ng_gizmo_encode(const ng_gizmo *gizmo, uint8_t *bytes, size_t room, size_t *size)
{
    return encode_row(&gizmo_row, gizmo, bytes, room, size);
}

ng_result ng_gizmo_decode(const uint8_t *bytes, size_t size, ng_gizmo *gizmo, size_t *taken)
{
    return decode_row(&gizmo_row, bytes, size, gizmo, taken);
}

ng_result ng_gizmo_hash(const ng_gizmo *gizmo, uint64_t *hash)
{
    if (gizmo == NULL || hash == NULL)
        return NG_ERROR_MISSING;
    // Games have stored the hashes of release 0.1, which has no such flag.
    ng_gizmo hashed = *gizmo;
    hashed.flags &= ~NG_GIZMO_LOOKS_GLOBAL;
    uint8_t bytes[NG_LONGEST_ENCODING];
    size_t size = 0;
    const ng_result result = ng_gizmo_encode(&hashed, bytes, sizeof(bytes), &size);
    if (result == NG_OK)
        *hash = ng_hash_bytes(0, bytes, size);
    return result;
}
