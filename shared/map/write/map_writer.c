#include "shared/map/write/map_writer.h"

#include "shared/map/compile/textures.h"

#include <string.h>

/// The number in a name that an export has made up; or else 0.
static uint32_t made_up_number(ng_text name, const char *prefix)
{
    double number = 0;
    const bool is_made_up =
        ng_text_starts_with(name, prefix) && ng_text_to_number(ng_text_skip(name, strlen(prefix)), &number);
    return is_made_up ? (uint32_t)ng_clamp(number, 0, INT32_MAX) : 0;
}

static uint32_t last_made_up_name(const ng_map *map)
{
    uint32_t last = 0;
    NG_EACH (const ng_map_key, key, map->keys) {
        const uint32_t number = made_up_number(key->value, NG_MADE_UP_NAME);
        last = number > last ? number : last;
    }
    return last;
}

/// The usual face's trailing numbers, but with no flags set.
static ng_face_style usual_style(const ng_map *map)
{
    const ng_usual_texture usual = ng_find_usual_texture(map);
    ng_face_style style = {.trailing_count = map->dialect >= NG_QUAKE_3 ? 3 : 0};
    if (usual.example != NULL)
        style = ng_face_style_read(map, usual.example, ng_dv(0, 0, 0));
    else if (map->game == NG_GAME_HEXEN_2 && !map->has_axes)
        style.trailing_count = 1;
    if (map->has_flags && style.trailing_count < 3)
        style.trailing_count = 3;
    if (style.trailing_count >= 3)
        memset(style.trailing, 0, 3 * sizeof(*style.trailing));
    style.texture = usual.name;
    style.is_quoted = style.is_quoted || ng_texture_needs_quotes(usual.name);
    style.lightmap_scale = NG_USUAL_LIGHTMAP_SCALE;
    style.smoothing_groups = 0;
    return style;
}

ng_map_writer ng_map_writer_make(const ng_level *level, const ng_map *map)
{
    return (ng_map_writer){level,
                           map,
                           map->dialect,
                           map->game,
                           map->has_axes,
                           ng_line_end_of(map->text),
                           usual_style(map),
                           map->dialect == NG_VMF ? map->highest_id : last_made_up_name(map)};
}

void ng_map_writer_use_valve_220(ng_map_writer *writer)
{
    writer->dialect = NG_VALVE_220;
    writer->has_axes = true;
    writer->usual.is_quoted = ng_texture_needs_quotes(writer->usual.texture);
    if (writer->game >= NG_GAME_DOOM_3) {
        writer->game = NG_GAME_QUAKE;
        writer->usual.trailing_count = 0;
    }
}

void ng_map_writer_open(const ng_map_writer *writer, ng_buffer *out)
{
    if (writer->dialect == NG_VMF)
        ng_buffer_print(out, "entity%s", writer->line_end);
    ng_buffer_print(out, "{%s", writer->line_end);
}

void ng_map_writer_key(const ng_map_writer *writer, ng_buffer *out, ng_text name, ng_text value)
{
    ng_buffer_print(out, "%s\"%.*s\" \"%.*s\"%s", writer->dialect == NG_VMF ? "\t" : "", (int)name.length,
                    name.start, (int)value.length, value.start, writer->line_end);
}

void ng_map_writer_close(const ng_map_writer *writer, ng_buffer *out)
{
    ng_buffer_print(out, "}%s", writer->line_end);
}

void ng_map_writer_identify(ng_map_writer *writer, ng_key_edits *edits)
{
    if (writer->dialect == NG_VMF)
        ng_buffer_print(ng_key_edits_add(edits, "id"), "%u", ++writer->last_id);
    else if (writer->dialect == NG_DOOM_3)
        ng_buffer_print(ng_key_edits_add(edits, "name"), NG_MADE_UP_NAME "%u", ++writer->last_id);
}

void ng_map_writer_avoid(ng_map_writer *writer, ng_text name)
{
    const uint32_t number = made_up_number(name, writer->dialect == NG_VMF ? "" : NG_MADE_UP_NAME);
    writer->last_id = number > writer->last_id ? number : writer->last_id;
}
