// An input, its modifiers or a gizmo is a row of 32-bit numbers. Its encoding is a byte that counts them, up
// to the last that is not zero, and then each of those, with its sign in the lowest bit, in groups of seven
// bits from the lowest up. So a later release can put the reserved numbers to use, and still read these.
#include "shared/base/hash.h"
#include "shared/library/checks.h"

#include <string.h>

#define MOST_NUMBERS (sizeof(ng_gizmo) / sizeof(uint32_t))
#define MORE 0x80U

_Static_assert(1 + 5 * MOST_NUMBERS <= NG_LONGEST_ENCODING, "the longest must fit");

static ng_result encode(const void *row, size_t row_size, uint8_t *bytes, size_t room, size_t *size)
{
    if (bytes == NULL || size == NULL)
        return NG_ERROR_MISSING;
    uint32_t numbers[MOST_NUMBERS];
    memcpy(numbers, row, row_size);
    size_t count = row_size / sizeof(uint32_t);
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
static size_t decode(const uint8_t *bytes, size_t size, void *row, size_t row_size)
{
    uint32_t numbers[MOST_NUMBERS] = {0};
    if (size == 0 || bytes[0] > row_size / sizeof(uint32_t))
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
    memcpy(row, numbers, row_size);
    return used;
}

ng_result ng_input_encode(const ng_input *input, uint8_t *bytes, size_t room, size_t *size)
{
    if (input == NULL)
        return NG_ERROR_MISSING;
    return ng_input_is_valid(input) ? encode(input, sizeof(*input), bytes, room, size) : NG_ERROR_RANGE;
}

ng_result ng_modifiers_encode(const ng_modifiers *modifiers, uint8_t *bytes, size_t room, size_t *size)
{
    if (modifiers == NULL)
        return NG_ERROR_MISSING;
    return ng_modifiers_are_valid(modifiers) ? encode(modifiers, sizeof(*modifiers), bytes, room, size)
                                             : NG_ERROR_RANGE;
}

ng_result ng_gizmo_encode(const ng_gizmo *gizmo, uint8_t *bytes, size_t room, size_t *size)
{
    if (gizmo == NULL)
        return NG_ERROR_MISSING;
    return ng_gizmo_is_valid(gizmo) ? encode(gizmo, sizeof(*gizmo), bytes, room, size) : NG_ERROR_RANGE;
}

ng_result ng_input_decode(const uint8_t *bytes, size_t size, ng_input *input, size_t *taken)
{
    if (bytes == NULL || input == NULL || taken == NULL)
        return NG_ERROR_MISSING;
    ng_input read;
    const size_t used = decode(bytes, size, &read, sizeof(read));
    if (used == 0 || !ng_input_is_valid(&read))
        return NG_ERROR_ENCODING;
    *input = read;
    *taken = used;
    return NG_OK;
}

ng_result ng_modifiers_decode(const uint8_t *bytes, size_t size, ng_modifiers *modifiers, size_t *taken)
{
    if (bytes == NULL || modifiers == NULL || taken == NULL)
        return NG_ERROR_MISSING;
    ng_modifiers read;
    const size_t used = decode(bytes, size, &read, sizeof(read));
    if (used == 0 || !ng_modifiers_are_valid(&read))
        return NG_ERROR_ENCODING;
    *modifiers = read;
    *taken = used;
    return NG_OK;
}

ng_result ng_gizmo_decode(const uint8_t *bytes, size_t size, ng_gizmo *gizmo, size_t *taken)
{
    if (bytes == NULL || gizmo == NULL || taken == NULL)
        return NG_ERROR_MISSING;
    ng_gizmo read;
    const size_t used = decode(bytes, size, &read, sizeof(read));
    if (used == 0 || !ng_gizmo_is_valid(&read))
        return NG_ERROR_ENCODING;
    *gizmo = read;
    *taken = used;
    return NG_OK;
}

ng_result ng_gizmo_hash(const ng_gizmo *gizmo, uint64_t *hash)
{
    uint8_t bytes[NG_LONGEST_ENCODING];
    size_t size = 0;
    const ng_result result =
        hash != NULL ? ng_gizmo_encode(gizmo, bytes, sizeof(bytes), &size) : NG_ERROR_MISSING;
    if (result == NG_OK)
        *hash = ng_hash_bytes(0, bytes, size);
    return result;
}
