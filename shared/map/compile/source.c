#include "shared/map/compile/source.h"

#include "shared/map/compile/brush_entities.h"
#include "shared/map/compile/export_keys.h"
#include "shared/map/compile/map_reader.h"
#include "shared/map/compile/prefab_contents.h"
#include "shared/map/parse/parse.h"
#include "shared/sim/keys/key_text.h"

#include <assert.h>

static void add_lines(ng_buffer *out, ng_text text, const char *line_end)
{
    for (const char *c = text.start; c < text.start + text.length; c++)
        if (ng_ends_line(c))
            ng_buffer_add(out, ng_text_of(line_end));
        else if (*c != '\r')
            ng_buffer_add(out, (ng_text){c, 1});
}

/// Parses both texts as one, and then describes the file as `own` does.
static bool parse_with_carried_entities(const ng_map *own, ng_text carried_entities, ng_map *map)
{
    ng_error error;
    ng_buffer joined = {0};
    ng_buffer_add(&joined, own->text);
    add_lines(&joined, carried_entities, ng_line_end_of(own->text));
    const size_t own_end = (size_t)(own->entities_end - own->text.start);
    // Whatever follows the last entity could hide the carried entities: a comment with no line end, or
    // padding.
    for (size_t i = own_end; i < own->text.length; i++)
        joined.items[i] = '\n';
    const bool is_parsed = ng_map_parse(map, "", ng_buffer_text(&joined), &error);
    for (size_t i = own_end; i < own->text.length; i++)
        joined.items[i] = own->text.start[i];
    map->decoded = joined;
    map->text = (ng_text){joined.items, own->text.length};
    map->entities_end = joined.items + own_end;
    map->encoding = own->encoding;
    map->dialect = own->dialect;
    map->game = own->game;
    map->has_flags = own->has_flags;
    map->has_axes = own->has_axes;
    map->highest_id = own->highest_id > map->highest_id ? own->highest_id : map->highest_id;
    if (!is_parsed)
        ng_map_free(map);
    return is_parsed;
}

void ng_level_parse_source(const ng_level *level, ng_map *map)
{
    ng_error error;
    const bool is_parsed = ng_map_parse(map, "", ng_buffer_text(&level->source), &error);
    assert(is_parsed); // the level was made from it
    (void)is_parsed;
    ng_map whole;
    if (level->carried_entities.count > 0 &&
        parse_with_carried_entities(map, ng_buffer_text(&level->carried_entities), &whole)) {
        ng_map_free(map);
        *map = whole;
    }
}

static void index_outputs(ng_key_index *index, const ng_map *map)
{
    NG_EACH (const ng_map_entity, entity, map->entities)
        NG_PUSH(index->output_spans,
                (ng_span){(uint32_t)index->outputs.count + entity->outputs.first, entity->outputs.count});
    NG_EACH (const ng_map_key, line, map->outputs)
        NG_PUSH(index->outputs, *line);
}

static void index_carried_entities(ng_level *level)
{
    ng_key_index *index = &level->keys;
    ng_error unused;
    ng_map carried_entities = {0};
    if (level->carried_entities.count > 0 &&
        ng_map_parse(&carried_entities, "", ng_buffer_text(&level->carried_entities), &unused)) {
        NG_EACH (const ng_map_entity, entity, carried_entities.entities)
            NG_PUSH(index->entities,
                    (ng_span){(uint32_t)index->keys.count + entity->keys.first, entity->keys.count});
        NG_EACH (const ng_map_key, key, carried_entities.keys)
            NG_PUSH(index->keys, *key);
        index_outputs(index, &carried_entities);
        carried_entities.game = index->game;
        ng_level_add_carried_shapes(level, &carried_entities);
        ng_level_list_prefab_contents(level, &carried_entities);
        ng_level_keep_carried_map(level, &carried_entities);
    }
    ng_map_free(&carried_entities);
}

void ng_level_index_keys(ng_level *level, ng_map *map)
{
    ng_key_index_free(&level->keys);
    level->keys = (ng_key_index){map->game, !ng_is_utf_8(map->text), map->keys,
                                 .map_entity_count = map->entities.count, .decoded = map->decoded};
    map->keys = (ng_map_key_array){0};
    map->decoded = (ng_buffer){0};
    NG_RESERVE(level->keys.entities, map->entities.count);
    NG_EACH (const ng_map_entity, entity, map->entities)
        NG_PUSH(level->keys.entities, entity->keys);
    index_outputs(&level->keys, map);
    ng_level_keep_map(level, map);
    index_carried_entities(level);
}

void ng_level_set_carried_entities(ng_level *level, ng_text carried_entities)
{
    assert(level->carried_entities.count == 0);
    ng_buffer_add(&level->carried_entities, carried_entities);
    ng_level_carry_prefab_entities(level);
    index_carried_entities(level);
}

static int compare_frames(const void *a, const void *b)
{
    const ng_mover_link *first = a;
    const ng_mover_link *second = b;
    return (first->frame > second->frame) - (first->frame < second->frame);
}

const ng_map_entity *ng_level_find_mover(const ng_level *level, const ng_map *map, const ng_map_entity *frame)
{
    const ng_mover_link wanted = {.frame = (uint32_t)(frame - map->entities.items) + 1};
    if (ng_entity_is_carried(map, frame)) // which has its mover right behind it
        return wanted.frame < map->entities.count && ng_is_exported_mover(map, frame + 1) ? frame + 1 : NULL;
    const ng_mover_link *link =
        level->movers.count > 0
            ? bsearch(&wanted, level->movers.items, level->movers.count, sizeof(wanted), compare_frames)
            : NULL;
    return link != NULL ? &map->entities.items[link->mover - 1] : NULL;
}

void ng_carried_entities_add_keys(ng_buffer *out, const ng_map *from, const ng_map_entity *entity,
                                  const ng_map *to)
{
    ng_buffer_add(out, ng_text_of(to->dialect == NG_VMF ? "\nentity\n{\n" : "\n{\n"));
    for (uint32_t i = 0; i < entity->keys.count; i++) {
        const ng_map_key *key = &from->keys.items[entity->keys.first + i];
        if (!ng_text_contains(key->name, "\"") && !ng_text_contains(key->value, "\""))
            ng_buffer_print(out, "\"%.*s\" \"%.*s\"\n", (int)key->name.length, key->name.start,
                            (int)key->value.length, key->value.start);
    }
    ng_buffer_add(out, ng_text_of("}"));
}

void ng_carried_entities_add_text(ng_buffer *carried_entities, ng_text entity)
{
    ng_buffer_add(carried_entities, ng_text_of("\n"));
    add_lines(carried_entities, entity, "\n");
}

static bool has_same_lines(ng_text a, ng_text b)
{
    size_t i = 0;
    size_t j = 0;
    for (; i < a.length && j < b.length; i++, j++) {
        i += a.start[i] == '\r' && !ng_ends_line(&a.start[i]);
        j += b.start[j] == '\r' && !ng_ends_line(&b.start[j]);
        if (a.start[i] != b.start[j] && !(ng_ends_line(&a.start[i]) && ng_ends_line(&b.start[j])))
            return false;
    }
    return i == a.length && j == b.length;
}

bool ng_is_same_map(ng_text a, ng_text b)
{
    ng_error error;
    ng_buffer rooms[2] = {{0}};
    const bool is_same = ng_text_from_file("", a, &rooms[0], &a, &error) &&
                         ng_text_from_file("", b, &rooms[1], &b, &error) &&
                         has_same_lines(ng_text_trim(ng_text_body(a)), ng_text_trim(ng_text_body(b)));
    free(rooms[0].items);
    free(rooms[1].items);
    return is_same;
}

bool ng_level_has_same_map(const ng_level *a, const ng_level *b)
{
    const ng_text first = ng_buffer_text(&a->carried_entities);
    const ng_text second = ng_buffer_text(&b->carried_entities);
    const size_t shared = first.length < second.length ? first.length : second.length;
    return ng_is_same_map(ng_buffer_text(&a->source), ng_buffer_text(&b->source)) &&
           has_same_lines((ng_text){first.start, shared}, (ng_text){second.start, shared});
}
