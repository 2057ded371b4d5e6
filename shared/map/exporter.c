#include "shared/map/exporter.h"

#include "shared/map/textures.h"

#include <assert.h>
#include <string.h>

static const char *line_end_of(ng_text text)
{
    const char *first = text.start + strcspn(text.start, "\r\n");
    if (first[0] != '\r')
        return "\n";
    return first[1] == '\n' ? "\r\n" : "\r";
}

static uint32_t last_made_up_name(const ng_map *map)
{
    double last = 0;
    NG_EACH (const ng_map_key, key, map->keys) {
        double number = 0;
        if (ng_text_starts_with(key->value, NG_MADE_UP_NAME) &&
            ng_text_to_number(ng_text_skip(key->value, strlen(NG_MADE_UP_NAME)), &number))
            last = ng_clamp(number, last, INT32_MAX);
    }
    return (uint32_t)last;
}

void ng_exporter_init(ng_exporter *e, const ng_world *world)
{
    const ng_map *map = &e->map;
    ng_error error;
    const bool is_parsed = ng_map_parse(&e->map, "", ng_buffer_text(&world->level->source), &error);
    assert(is_parsed); // the level was made from it
    (void)is_parsed;
    e->world = world;
    e->is_foreign = false;
    const bool needs_flags = map->has_flags || (map->dialect >= NG_QUAKE_3 && map->faces.count == 0);
    e->scribe = (ng_scribe){world->level,
                            map->dialect,
                            needs_flags,
                            map->has_axes,
                            line_end_of(map->text),
                            ng_usual_face(map).texture,
                            map->dialect == NG_VMF ? map->highest_id : last_made_up_name(map)};
}

void ng_exporter_init_for_clipboard(ng_exporter *e, const ng_world *world)
{
    ng_exporter_init(e, world);
    e->scribe.line_end = "\n";
    e->is_foreign = e->map.dialect >= NG_QUAKE_3_BRUSHDEF;
    if (e->is_foreign) // TrenchBroom reads none of those
        e->scribe = (ng_scribe){world->level, NG_VALVE_220, .has_axes = true, .line_end = "\n",
                                .texture = e->scribe.texture};
}

void ng_exporter_free(ng_exporter *e)
{
    ng_map_free(&e->map);
}

void ng_exporter_write_keys(const ng_exporter *e, ng_buffer *out, const ng_key_edits *edits)
{
    for (size_t i = 0; i < edits->count; i++)
        ng_scribe_key(&e->scribe, out, ng_text_of(edits->names[i]), ng_buffer_text(&edits->values[i]));
}
