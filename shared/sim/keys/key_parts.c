#include "shared/sim/keys/key_parts.h"

#include "shared/sim/world/kind.h"

#include <string.h>

#define NUMBER_SIZE 4
#define POSE_NUMBERS 7

enum {
    IS_REMOVED = 1,
    HAS_SPELLING = 2,
    HAS_POSE = 4,
    HAS_BATCH = 8,
    IS_MADE_UP = 16,
    EVERY_FLAG = 31,
};

static ng_text take_bytes(ng_text *rest, size_t count)
{
    const ng_text taken = {rest->start, count};
    *rest = ng_text_skip(*rest, count);
    return taken;
}

static uint32_t take_coded_number(ng_text *rest)
{
    const ng_text bytes = take_bytes(rest, NUMBER_SIZE);
    uint32_t number = 0;
    for (size_t i = NUMBER_SIZE; i-- > 0;)
        number = number << 8 | (uint8_t)bytes.start[i];
    return number;
}

static void add_coded_number(ng_bytes *bytes, uint32_t number)
{
    for (size_t i = 0; i < NUMBER_SIZE; i++)
        NG_PUSH(*bytes, (uint8_t)(number >> 8 * i));
}

/// False if it is out of range.
static bool take_pose(ng_text *rest, ng_pose *pose)
{
    int32_t n[POSE_NUMBERS];
    bool is_valid = true;
    for (size_t i = 0; i < POSE_NUMBERS; i++) {
        const int32_t limit = i < 3 ? NG_POINT_LIMIT : NG_ROTATION_ONE;
        n[i] = (int32_t)take_coded_number(rest);
        is_valid = is_valid && n[i] >= -limit && n[i] <= limit;
    }
    *pose = (ng_pose){{n[0], n[1], n[2]}, .rotation = {n[3], n[4], n[5], n[6]}};
    return is_valid && (n[3] | n[4] | n[5] | n[6]) != 0;
}

static void add_pose(ng_bytes *bytes, ng_pose pose)
{
    const int32_t numbers[POSE_NUMBERS] = {pose.position.x, pose.position.y, pose.position.z, pose.rotation.x,
                                           pose.rotation.y, pose.rotation.z, pose.rotation.w};
    for (size_t i = 0; i < POSE_NUMBERS; i++)
        add_coded_number(bytes, (uint32_t)numbers[i]);
}

static bool decode_key_part(ng_blob_part coded, ng_key_part *part)
{
    ng_text rest = coded.value;
    const unsigned flags = rest.length > 0 ? (uint8_t)take_bytes(&rest, 1).start[0] : ~0U;
    const size_t fields = (flags & HAS_SPELLING ? coded.name.length : 0) +
                          (flags & HAS_POSE ? POSE_NUMBERS * NUMBER_SIZE : 0) +
                          (flags & HAS_BATCH ? NUMBER_SIZE : 0);
    if (flags > EVERY_FLAG || rest.length < fields)
        return false;
    *part =
        (ng_key_part){.key.name = flags & HAS_SPELLING ? take_bytes(&rest, coded.name.length) : coded.name,
                      .has_pose = flags & HAS_POSE,
                      .is_made_up = flags & IS_MADE_UP};
    if (part->has_pose && !take_pose(&rest, &part->pose))
        return false;
    part->batch = flags & HAS_BATCH ? take_coded_number(&rest) : 0;
    part->key.value = flags & IS_REMOVED ? (ng_text){0} : rest;
    return ng_is_same_key_name(part->key.name, coded.name);
}

bool ng_key_part_next(ng_blob *rest, ng_key_part *part)
{
    for (ng_blob_part coded; ng_blob_next(rest, &coded);)
        if (coded.name.start[0] != NG_OUTPUT_PART_MARK &&
            !ng_blob_values_equal(coded.name, NG_ATTACHMENT_PART))
            return decode_key_part(coded, part);
    return false;
}

bool ng_key_part_find(ng_blob blob, ng_text name, ng_key_part *part)
{
    while (ng_key_part_next(&blob, part))
        if (ng_is_same_key_name(part->key.name, name))
            return true;
    return false;
}

bool ng_fits_between_quotes(ng_text text)
{
    for (size_t i = 0; i < text.length; i++)
        if (text.start[i] == '\0' || (text.start[i] == '"' && (i == 0 || text.start[i - 1] != '\\')))
            return false;
    return true;
}

static bool is_storable(ng_map_key key)
{
    return key.name.length > 0 && key.name.length <= NG_LONGEST_PART_NAME &&
           ng_fits_between_quotes(key.name) && ng_fits_between_quotes(key.value);
}

bool ng_is_key_part(ng_blob_part coded)
{
    return ng_is_key_or_class_part(coded) && !ng_text_is(coded.name, "classname");
}

bool ng_is_key_or_class_part(ng_blob_part coded)
{
    ng_key_part part;
    return decode_key_part(coded, &part) && is_storable(part.key);
}

static ng_text lower_case(ng_text name, char room[NG_LONGEST_PART_NAME])
{
    const size_t length = name.length < NG_LONGEST_PART_NAME ? name.length : NG_LONGEST_PART_NAME;
    for (size_t i = 0; i < length; i++)
        room[i] = ng_lower_case(name.start[i]);
    return (ng_text){room, length};
}

ng_blob ng_parts_apply(ng_blob blob, ng_blob_part part, ng_bytes *room)
{
    ng_bytes patch = {0};
    if (!ng_blob_append(&patch, part))
        return blob;
    ng_bytes changed = {0};
    ng_blob_patch(blob, ng_blob_of(&patch), &changed);
    ng_free(patch.items);
    ng_free(room->items);
    *room = changed;
    return ng_blob_of(room);
}

ng_blob ng_key_parts_put(ng_blob blob, const ng_key_part *part, ng_bytes *room)
{
    if (!is_storable(part->key))
        return blob;
    char letters[NG_LONGEST_PART_NAME];
    const ng_text name = lower_case(part->key.name, letters);
    const bool has_spelling = memcmp(name.start, part->key.name.start, name.length) != 0;
    ng_bytes value = {0};
    NG_PUSH(value, (uint8_t)((part->key.value.start == NULL ? IS_REMOVED : 0) |
                             (has_spelling ? HAS_SPELLING : 0) | (part->has_pose ? HAS_POSE : 0) |
                             (part->batch != 0 ? HAS_BATCH : 0) | (part->is_made_up ? IS_MADE_UP : 0)));
    if (has_spelling)
        ng_bytes_append(&value, part->key.name.start, name.length);
    if (part->has_pose)
        add_pose(&value, part->pose);
    if (part->batch != 0)
        add_coded_number(&value, part->batch);
    if (part->key.value.length > 0)
        ng_bytes_append(&value, part->key.value.start, part->key.value.length);
    blob = ng_parts_apply(blob, (ng_blob_part){name, {(const char *)value.items, value.count}}, room);
    ng_free(value.items);
    return blob;
}

ng_blob ng_key_parts_remove(ng_blob blob, ng_text name, ng_bytes *room)
{
    char letters[NG_LONGEST_PART_NAME];
    return ng_parts_apply(blob, (ng_blob_part){.name = lower_case(name, letters)}, room);
}
