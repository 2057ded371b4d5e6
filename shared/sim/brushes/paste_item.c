#include "shared/sim/brushes/paste_item.h"

#include "shared/codec/stream.h"
#include "shared/sim/keys/key_parts.h"
#include "shared/sim/keys/key_text.h"
#include "shared/sim/keys/set_key.h"

#include <stdlib.h>

// In bytes.
#define LONGEST_PASTE_HEAD 128
#define LONGEST_SIZE 8

/// More than an entity's data can hold.
#define MOST_KEYS (NG_LARGEST_BLOB / 4)

void ng_paste_item_free(ng_paste_item *item)
{
    ng_free(item->keys.items);
    ng_free(item->outputs.items);
    ng_free(item->brushes.items);
    *item = (ng_paste_item){0};
}

static ng_text stream_text(ng_stream *s, ng_text text)
{
    uint32_t length = (uint32_t)text.length;
    const uint8_t *bytes = (const uint8_t *)text.start;
    ng_stream_count(s, &length);
    ng_stream_bytes(s, &bytes, length);
    return s->failed ? ng_text_of("") : (ng_text){(const char *)bytes, length};
}

static uint32_t stream_pasted_length(ng_stream *s, size_t length, uint32_t most)
{
    uint32_t count = (uint32_t)length;
    ng_stream_count(s, &count);
    return ng_stream_require(s, s->output != NULL || count <= most) ? count : 0;
}

static void stream_keys(ng_stream *s, ng_map_key_array *keys)
{
    const uint32_t count = stream_pasted_length(s, keys->count, MOST_KEYS);
    for (uint32_t i = 0; i < count && !s->failed; i++) {
        if (s->output == NULL)
            NG_PUSH(*keys, (ng_map_key){0});
        keys->items[i].name = stream_text(s, keys->items[i].name);
        keys->items[i].value = stream_text(s, keys->items[i].value);
    }
}

static void stream_pasted_prop(ng_stream *s, ng_prop *prop)
{
    ng_rotation *turn = &prop->pose.rotation;
    ng_stream_range(s, &prop->kind, 0, NG_MAX_KINDS - 1);
    ng_stream_point(s, &prop->pose.position);
    ng_stream_range(s, &turn->x, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_range(s, &turn->y, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_range(s, &turn->z, -NG_ROTATION_ONE, NG_ROTATION_ONE);
    ng_stream_range(s, &turn->w, 0, NG_ROTATION_ONE);
    ng_stream_range(s, &prop->pose.growth.x, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_range(s, &prop->pose.growth.y, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_range(s, &prop->pose.growth.z, NG_LEAST_GROWTH, NG_LARGEST_GROWTH);
    ng_stream_range(s, &prop->travel, -NG_POINT_LIMIT, NG_POINT_LIMIT);
    const ng_dvec axis = ng_dv(turn->x, turn->y, turn->z);
    const double length = sqrt(ng_dot(axis, axis) + (double)turn->w * turn->w) / NG_ROTATION_ONE;
    ng_stream_require(s, fabs(length - 1) < 1e-4);
}

static void stream_item(ng_stream *s, ng_paste_item *item)
{
    item->is_prop = ng_stream_flag(s, item->is_prop);
    if (item->is_prop) {
        stream_pasted_prop(s, &item->prop);
        const ng_text turns = stream_text(s, (ng_text){(const char *)item->turns.bytes, item->turns.size});
        item->turns = (ng_blob){(const uint8_t *)turns.start, turns.length};
        return;
    }
    stream_keys(s, &item->keys);
    stream_keys(s, &item->outputs);
    const uint32_t count = stream_pasted_length(s, item->brushes.count, NG_MAX_SELECTION);
    for (uint32_t i = 0; i < count && !s->failed; i++) {
        if (s->output == NULL)
            NG_PUSH(item->brushes, (ng_text){0});
        item->brushes.items[i] = stream_text(s, item->brushes.items[i]);
    }
}

static size_t longest_keys(const ng_map_key_array *keys)
{
    size_t size = 0;
    NG_EACH (const ng_map_key, key, *keys)
        size += key->name.length + key->value.length + LONGEST_SIZE + LONGEST_SIZE;
    return size;
}

void ng_paste_item_write(const ng_paste_item *item, ng_bytes *out)
{
    size_t longest =
        LONGEST_PASTE_HEAD + item->turns.size + longest_keys(&item->keys) + longest_keys(&item->outputs);
    NG_EACH (const ng_text, brush, item->brushes)
        longest += brush->length + LONGEST_SIZE;
    NG_RESERVE(*out, out->count + longest);
    ng_stream s = ng_stream_writer(out->items + out->count, longest);
    ng_paste_item unchanged = *item; // writing puts back the values that it finds
    stream_item(&s, &unchanged);
    out->count += ng_stream_size(&s);
}

bool ng_paste_item_read(ng_text *rest, ng_paste_item *item)
{
    ng_stream s = ng_stream_reader((const uint8_t *)rest->start, rest->length);
    item->keys.count = item->outputs.count = item->brushes.count = 0;
    stream_item(&s, item);
    *rest = ng_text_skip(*rest, s.failed ? rest->length : ng_stream_size(&s));
    return !s.failed;
}

bool ng_paste_key_is_reserved(ng_game game, bool has_brushes, ng_text name)
{
    // The second are TrenchBroom's layers and groups, whose numbers mean something else in another file.
    return NG_TEXT_ANY(ng_text_starts_with, name, "_netgizmo_", "_tb_") ||
           (game == NG_GAME_SOURCE && ng_text_is(name, "id")) ||
           (game == NG_GAME_DOOM_3 && has_brushes &&
            NG_TEXT_ANY(ng_text_is, name, "model", "rotation", "angle"));
}

static const char *text_fault(const ng_key_index *map, ng_text text)
{
    if (text.length == 0)
        return NULL;
    if (memchr(text.start, '\n', text.length) != NULL || memchr(text.start, '\r', text.length) != NULL)
        return "has a line break";
    if (!ng_fits_between_quotes(text))
        return "has a quote or a zero byte";
    if (!map->is_latin_1 && !ng_is_utf_8(text))
        return "is not UTF-8";
    if (text.start[text.length - 1] == '\\')
        return "ends in a backslash, which would escape its closing quote";
    return text.start[0] == '}' && map->game != NG_GAME_DOOM_3
               ? "starts with }, which the game takes for the entity's end"
               : NULL;
}

const char *ng_paste_key_fault(const ng_key_index *map, ng_map_key key)
{
    if (key.name.length == 0 || key.name.length != ng_text_trim(key.name).length ||
        ng_text_contains(key.name, "\""))
        return "has a name that is empty, or has a quote";
    if (key.name.length > NG_LONGEST_KEY_NAME ||
        key.name.length + key.value.length > NG_LONGEST_KEY_AND_VALUE)
        return "is too long: a name may have 63 bytes, and with its value 1,023";
    if (ng_text_is(key.name, "classname") && !ng_is_class_name(key.value))
        return "is not one word of at most 63 bytes";
    const char *of_name = text_fault(map, key.name);
    return of_name != NULL ? of_name : text_fault(map, key.value);
}
