#include "shared/sim/links/name_writer.h"

#include "shared/sim/keys/set_key.h"

#include <string.h>

ng_prop *ng_name_writer_prop(ng_name_writer *w, ng_id id)
{
    ng_prop *prop = ng_table_put(&w->changed, ng_id_key(id));
    if (!ng_id_is_set(prop->id))
        *prop = *ng_world_prop(w->world, id);
    return prop;
}

static void refuse(ng_name_writer *w, ng_key_refusal refusal)
{
    if (w->refusal.reason == NG_REFUSED_NOTHING)
        w->refusal = refusal;
}

static void put_data(ng_name_writer *w, ng_prop *prop, ng_blob data)
{
    prop->data = 0;
    if (data.size > 0 && !ng_blobs_add(w->blobs, data, &prop->data))
        refuse(w, (ng_key_refusal){NG_REFUSED_TOO_MANY_KEYS, NG_LARGEST_BLOB});
}

void ng_name_writer_set(ng_name_writer *w, ng_id id, ng_map_key key)
{
    ng_prop *prop = ng_name_writer_prop(w, id);
    ng_point_entity entity = ng_point_entity_of(w->world->level, w->blobs, prop);
    ng_bytes room = {0};
    if (key.name.length + key.value.length > NG_LONGEST_KEY_AND_VALUE)
        refuse(w, (ng_key_refusal){NG_REFUSED_VALUE_TOO_LONG,
                                   (uint32_t)(NG_LONGEST_KEY_AND_VALUE - key.name.length)});
    refuse(w, ng_point_entity_set(&entity, w->world->level, key, &room));
    put_data(w, prop, entity.data);
    ng_free(room.items);
}

/// `text` with `name` in place of the mention, which is at the same offset as in `original`.
static ng_buffer replaced(ng_text text, ng_text original, const ng_mention *mention, ng_text name)
{
    const size_t offset = (size_t)(mention->written.start - original.start);
    ng_buffer made = {0};
    ng_buffer_add(&made, (ng_text){text.start, offset});
    ng_buffer_add(&made, name);
    ng_buffer_add(&made, ng_text_skip(text, offset + mention->written.length));
    return made;
}

static void rewrite_output(ng_name_writer *w, const ng_mention *mention, ng_text name)
{
    const ng_level *level = w->world->level;
    ng_prop *prop = ng_name_writer_prop(w, mention->prop);
    const ng_output_list outputs = ng_prop_outputs(level, w->blobs, prop);
    const ng_map_key line = ng_output_find(&outputs, mention->output)->line;
    const ng_buffer value = replaced(line.value, mention->line.value, mention, name);
    ng_bytes room = {0};
    if (memchr(name.start, ng_output_separator(line), name.length) != NULL)
        refuse(w, (ng_key_refusal){NG_REFUSED_OUTPUT_COMMA, 0});
    put_data(w, prop,
             ng_output_put(
                 ng_blobs_get(w->blobs, prop->data), ng_key_index_outputs(&level->keys, prop->entity),
                 &(ng_output){mention->output, {line.name, ng_buffer_text(&value)}, prop->batch}, &room));
    ng_free(room.items);
    ng_free(value.items);
    ng_free(outputs.items);
}

static void mark_as_made_up(ng_name_writer *w, ng_prop *prop, ng_text key)
{
    const ng_blob data = ng_blobs_get(w->blobs, prop->data);
    ng_key_part part;
    if (!ng_key_part_find(data, key, &part))
        return;
    part.is_made_up = true;
    ng_bytes room = {0};
    put_data(w, prop, ng_key_parts_put(data, &part, &room));
    ng_free(room.items);
}

static void rewrite_key(ng_name_writer *w, const ng_mention *mention, ng_text name)
{
    ng_map_key key = mention->line;
    ng_text *text = mention->role == NG_ROLE_TARGET_AS_KEY ? &key.name : &key.value;
    const ng_buffer made = replaced(*text, *text, mention, name);
    if (text == &key.name)
        ng_name_writer_set(w, mention->prop, (ng_map_key){.name = key.name});
    *text = ng_buffer_text(&made);
    ng_name_writer_set(w, mention->prop, key);
    if (w->makes_up_names)
        mark_as_made_up(w, ng_name_writer_prop(w, mention->prop), key.name);
    ng_free(made.items);
}

void ng_name_writer_replace(ng_name_writer *w, const ng_mention *mention, ng_text name)
{
    (ng_id_is_set(mention->output) ? rewrite_output : rewrite_key)(w, mention, name);
}

void ng_name_writer_add_output(ng_name_writer *w, ng_id id, ng_id output,
                               const ng_text fields[NG_OUTPUT_FIELD_COUNT])
{
    const ng_key_index *map = &w->world->level->keys;
    ng_prop *prop = ng_name_writer_prop(w, id);
    const ng_keys source = ng_key_index_outputs(map, prop->entity);
    const char separator = ng_usual_output_separator(map, source);
    if (memchr(fields[NG_OUTPUT_TARGET].start, separator, fields[NG_OUTPUT_TARGET].length) != NULL)
        refuse(w, (ng_key_refusal){NG_REFUSED_OUTPUT_COMMA, 0});
    ng_buffer value = {0};
    ng_bytes room = {0};
    const ng_map_key line =
        ng_output_with_fields((ng_map_key){ng_text_of(""), ng_text_of("")}, fields, separator, &value);
    put_data(w, prop,
             ng_output_put(ng_blobs_get(w->blobs, prop->data), source,
                           &(ng_output){output, line, prop->batch}, &room));
    ng_free(room.items);
    ng_free(value.items);
}
