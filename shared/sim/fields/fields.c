#include "shared/sim/fields/fields.h"

#include "shared/codec/stream.h"

#define NUMBER_TAG 'n'
#define BYTES_TAG 'b'
#define NUMBER_PART_SIZE 9

/// Past this many, a double cannot count them.
#define MOST_FIELD_STEPS 1e15

size_t ng_field_named(const ng_kind_fields *kind, ng_text name)
{
    size_t index = 0;
    while (index < kind->fields.count &&
           !ng_blob_values_equal(name, ng_text_of(kind->fields.items[index].name.text)))
        index++;
    return index;
}

/// False, with the value left alone, if the part does not suit the field.
static bool decode_field(const ng_kind_field *field, ng_text part, ng_field_value *value)
{
    if (part.length == 0 || part.start[0] != (field->room > 0 ? BYTES_TAG : NUMBER_TAG))
        return false;
    const ng_text rest = ng_text_skip(part, 1);
    if (field->room > 0) {
        if (rest.length <= field->room)
            *value = (ng_field_value){.bytes = rest.start, .size = rest.length};
        return rest.length <= field->room;
    }
    double number = 0;
    ng_stream s = ng_stream_reader((const uint8_t *)rest.start, rest.length);
    ng_stream_double(&s, &number);
    if (ng_stream_finish(&s))
        value->number = ng_clamp(number, field->least, field->most);
    return ng_stream_finish(&s);
}

void ng_fields_read(const ng_kind_fields *kind, ng_blob data, ng_field_value values[NG_MAX_FIELDS])
{
    for (size_t i = 0; i < kind->fields.count; i++) {
        const ng_kind_field *field = &kind->fields.items[i];
        values[i] = (ng_field_value){field->initial, .bytes = field->room > 0 ? "" : NULL};
        decode_field(field, ng_blob_find(data, ng_text_of(field->name.text)), &values[i]);
    }
}

bool ng_field_accepts(const ng_kind_fields *kind, ng_blob_part part)
{
    const size_t index = ng_field_named(kind, part.name);
    return index < kind->fields.count &&
           (part.value.start == NULL ||
            decode_field(&kind->fields.items[index], part.value, &(ng_field_value){0}));
}

static ng_text encode_number(double number, uint8_t bytes[NUMBER_PART_SIZE])
{
    ng_stream s = ng_stream_writer(bytes + 1, NUMBER_PART_SIZE - 1);
    bytes[0] = NUMBER_TAG;
    number += 0; // minus zero becomes zero
    ng_stream_double(&s, &number);
    return (ng_text){(const char *)bytes, NUMBER_PART_SIZE};
}

/// Keeps the parts in order, and keeps those with no value.
static void insert_part(ng_bytes *parts, ng_blob_part part)
{
    ng_blob later = ng_blob_of(parts);
    ng_blob_seek(&later, part.name);
    ng_bytes joined = {0};
    ng_bytes_append(&joined, parts->items, parts->count - later.size);
    ng_blob_append(&joined, part);
    ng_bytes_append(&joined, later.bytes, later.size);
    ng_free(parts->items);
    *parts = joined;
}

double ng_field_fit(const ng_kind_field *field, double number)
{
    const double span = field->most - field->least;
    if (field->wraps && fabs((number - field->least) / span) < MOST_FIELD_STEPS)
        number -= span * floor((number - field->least) / span);
    if (field->step > 0 && fabs(number / field->step) < MOST_FIELD_STEPS)
        number = field->step * ng_nearest_whole(number / field->step);
    return field->wraps && number >= field->most ? field->least : ng_clamp(number, field->least, field->most);
}

void ng_field_patch(const ng_kind_field *field, ng_field_value value, ng_bytes *patch)
{
    ng_blob_part part = {.name = ng_text_of(field->name.text)};
    uint8_t encoded[NUMBER_PART_SIZE];
    ng_bytes tagged = {0};
    const double number = ng_field_fit(field, value.number);
    if (field->room == 0 && number != field->initial) {
        part.value = encode_number(number, encoded);
    } else if (field->room > 0 && value.size > 0) {
        NG_PUSH(tagged, BYTES_TAG);
        ng_bytes_append(&tagged, value.bytes, value.size);
        part.value = (ng_text){(const char *)tagged.items, tagged.count};
    }
    insert_part(patch, part);
    ng_free(tagged.items);
}

ng_blob ng_fields_with_initials(const ng_kind_fields *kind, ng_blob data, ng_bytes *out)
{
    out->count = 0;
    ng_bytes_append(out, data.bytes, data.size);
    uint8_t encoded[NUMBER_PART_SIZE];
    NG_EACH (const ng_kind_field, field, kind->fields) {
        const ng_text name = ng_text_of(field->name.text);
        if (field->room == 0 && ng_blob_find(data, name).start == NULL)
            insert_part(out, (ng_blob_part){name, encode_number(field->initial, encoded)});
    }
    return ng_blob_of(out);
}

ng_blob ng_fields_without_initials(const ng_kind_fields *kind, ng_blob data, ng_bytes *out)
{
    out->count = 0;
    uint8_t encoded[NUMBER_PART_SIZE];
    for (ng_blob_part part; ng_blob_next(&data, &part);) {
        const size_t index = ng_field_named(kind, part.name);
        const ng_kind_field *field = index < kind->fields.count ? &kind->fields.items[index] : NULL;
        if (field == NULL || field->room > 0 ||
            !ng_blob_values_equal(part.value, encode_number(field->initial, encoded)))
            ng_blob_append(out, part);
    }
    return ng_blob_of(out);
}
