#include "shared/sim/keys/outputs.h"

#include "shared/sim/keys/key_parts.h"

#include <string.h>

#define ID_DIGITS 16
#define OUTPUT_BATCH_SIZE 4

static const char digits[ID_DIGITS] = {'0', '1', '2', '3', '4', '5', '6', '7',
                                       '8', '9', 'a', 'b', 'c', 'd', 'e', 'f'};

const char *const ng_output_field_names[NG_OUTPUT_FIELD_COUNT] = {"output",    "target", "input",
                                                                  "parameter", "delay",  "times"};

char ng_output_separator(ng_map_key line)
{
    const bool has_escape =
        line.value.length > 0 && memchr(line.value.start, NG_OUTPUT_ESCAPE, line.value.length) != NULL;
    return has_escape ? NG_OUTPUT_ESCAPE : ',';
}

ng_text ng_output_get(ng_map_key line, ng_output_field field)
{
    const char separator = ng_output_separator(line);
    ng_text taken = line.name;
    ng_text rest = line.value;
    for (ng_output_field i = NG_OUTPUT_TARGET; i <= field; i++) {
        const char *end = memchr(rest.start, separator, rest.length);
        taken = (ng_text){rest.start, end != NULL ? (size_t)(end - rest.start) : rest.length};
        rest = ng_text_skip(rest, taken.length + (end != NULL));
    }
    return taken;
}

char ng_usual_output_separator(const ng_key_index *map, ng_keys source)
{
    const ng_map_key *first = source.count > 0 ? source.items : map->outputs.items;
    return ng_output_separator(first != NULL ? *first : (ng_map_key){0});
}

ng_map_key ng_output_with_fields(ng_map_key line, const ng_text fields[NG_OUTPUT_FIELD_COUNT], char separator,
                                 ng_buffer *value)
{
    bool is_same = line.value.length > 0 && separator == ng_output_separator(line);
    for (ng_output_field i = NG_OUTPUT_TARGET; i < NG_OUTPUT_FIELD_COUNT; i++)
        is_same = is_same && ng_is_same_key_value(fields[i], ng_output_get(line, i));
    if (is_same) // so that a line that lacks some fields does not gain them
        return (ng_map_key){fields[NG_OUTPUT_NAME], line.value};
    for (ng_output_field i = NG_OUTPUT_TARGET; i < NG_OUTPUT_FIELD_COUNT; i++) {
        ng_buffer_add(value, (ng_text){&separator, i != NG_OUTPUT_TARGET});
        ng_buffer_add(value, fields[i]);
    }
    const ng_text last = ng_output_get(line, NG_OUTPUT_TIMES);
    ng_buffer_add(value, ng_text_skip(line.value, (size_t)(last.start - line.value.start) + last.length));
    return (ng_map_key){fields[NG_OUTPUT_NAME], ng_buffer_text(value)};
}

bool ng_prop_takes_outputs(const ng_level *level, const ng_prop *prop)
{
    const ng_kind *kind = ng_prop_kind(level, prop);
    return level->keys.game == NG_GAME_SOURCE && ng_kind_has_keys(kind) && kind->freedom != NG_FIXED;
}

static bool decode_id(ng_text name, ng_id *id)
{
    if (name.length != 1 + ID_DIGITS || name.start[0] != NG_OUTPUT_PART_MARK)
        return false;
    uint64_t key = 0;
    for (size_t i = 1; i <= ID_DIGITS; i++) {
        const char *digit = memchr(digits, name.start[i], sizeof(digits));
        if (digit == NULL)
            return false;
        key = key << 4 | (uint64_t)(digit - digits);
    }
    *id = ng_id_from_key(key);
    return key != 0;
}

static bool decode_output(ng_blob_part coded, ng_output *output)
{
    *output = (ng_output){0};
    if (!decode_id(coded.name, &output->id) || coded.value.length < OUTPUT_BATCH_SIZE)
        return false;
    for (size_t i = OUTPUT_BATCH_SIZE; i-- > 0;)
        output->batch = output->batch << 8 | (uint8_t)coded.value.start[i];
    const ng_text rest = ng_text_skip(coded.value, OUTPUT_BATCH_SIZE);
    const char *zero = memchr(rest.start, '\0', rest.length);
    if (zero != NULL) {
        const size_t length = (size_t)(zero - rest.start);
        output->line = (ng_map_key){{rest.start, length}, ng_text_skip(rest, length + 1)};
    }
    return zero != NULL || rest.length == 0;
}

bool ng_output_part_next(ng_blob *rest, ng_output *output)
{
    for (ng_blob_part coded; ng_blob_next(rest, &coded);)
        if (decode_output(coded, output))
            return true;
    return false;
}

bool ng_is_output_part(ng_blob_part coded)
{
    ng_output output;
    return decode_output(coded, &output) && ng_fits_between_quotes(output.line.name) &&
           ng_fits_between_quotes(output.line.value);
}

const ng_map_key *ng_output_source(ng_keys source, ng_id id)
{
    return id.creator == 0 && id.serial > 0 && id.serial <= source.count ? &source.items[id.serial - 1]
                                                                         : NULL;
}

ng_output_list ng_outputs_of(ng_keys source, ng_blob data)
{
    ng_output_list list = {0};
    for (uint32_t i = 0; i < source.count; i++)
        NG_PUSH(list, (ng_output){{0, i + 1}, source.items[i], 0});
    for (ng_output output; ng_output_part_next(&data, &output);) {
        if (ng_output_source(source, output.id) != NULL)
            list.items[output.id.serial - 1] = output;
        else
            NG_PUSH(list, output);
    }
    size_t kept = 0;
    for (size_t i = 0; i < list.count; i++)
        if (list.items[i].line.value.start != NULL)
            list.items[kept++] = list.items[i];
    list.count = kept;
    return list;
}

ng_output_list ng_prop_outputs(const ng_level *level, const ng_blobs *blobs, const ng_prop *prop)
{
    if (level->keys.game != NG_GAME_SOURCE)
        return (ng_output_list){0};
    return ng_outputs_of(ng_key_index_outputs(&level->keys, prop->entity), ng_blobs_get(blobs, prop->data));
}

const ng_output *ng_output_find(const ng_output_list *list, ng_id id)
{
    NG_EACH (const ng_output, output, *list)
        if (ng_id_equal(output->id, id))
            return output;
    return NULL;
}

static bool needs_part(ng_keys source, const ng_output *output)
{
    const ng_map_key *line = ng_output_source(source, output->id);
    if (line == NULL)
        return output->line.value.start != NULL;
    return output->batch != 0 || !ng_is_same_key_value(line->value, output->line.value) ||
           !ng_is_same_key_value(line->name, output->line.name);
}

/// With no value, it removes the part.
static ng_blob apply(ng_blob data, ng_id id, ng_text value, ng_bytes *room)
{
    char name[1 + ID_DIGITS] = {NG_OUTPUT_PART_MARK};
    for (size_t i = 0; i < ID_DIGITS; i++)
        name[ID_DIGITS - i] = digits[ng_id_key(id) >> 4 * i & 0xF];
    return ng_parts_apply(data, (ng_blob_part){{name, sizeof(name)}, value}, room);
}

ng_blob ng_output_part_put(ng_blob data, const ng_output *output, ng_bytes *room)
{
    ng_bytes value = {0};
    for (size_t i = 0; i < OUTPUT_BATCH_SIZE; i++)
        NG_PUSH(value, (uint8_t)(output->batch >> 8 * i));
    if (output->line.value.start != NULL) {
        ng_bytes_append(&value, output->line.name.start, output->line.name.length);
        NG_PUSH(value, 0);
        ng_bytes_append(&value, output->line.value.start, output->line.value.length);
    }
    data = apply(data, output->id, (ng_text){(const char *)value.items, value.count}, room);
    ng_free(value.items);
    return data;
}

ng_blob ng_output_put(ng_blob data, ng_keys source, const ng_output *output, ng_bytes *room)
{
    return needs_part(source, output) ? ng_output_part_put(data, output, room)
                                      : apply(data, output->id, (ng_text){0}, room);
}
