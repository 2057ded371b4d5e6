// Source's VMF: named blocks of keys and more blocks.
#include "shared/map/parse/curves.h"
#include "shared/map/parse/parsers.h"

#define DEEPEST_NESTING 64
#define MOST_DISPLACEMENT_WIDTH 17
#define MOST_DISPLACEMENT_POINTS (MOST_DISPLACEMENT_WIDTH * MOST_DISPLACEMENT_WIDTH)

typedef struct parser {
    ng_map *map;
    ng_lexer *lexer;
    int depth;
    int hidden_depth; // how many of the open blocks are "hidden"
    size_t triangles; // of the displacements so far
} parser;

/// Is told of each key of a block, and must take each block within it; for one of those, `value` is
/// its opening brace.
typedef bool item_reader(parser *p, ng_token name, ng_token value, void *context);

/// 0 if it is no number.
static uint32_t id_from(ng_text value)
{
    double id = 0;
    return ng_text_to_number(value, &id) ? (uint32_t)ng_clamp(id, 0, INT32_MAX) : 0;
}

static void note_id(ng_map *map, ng_text key, ng_text value)
{
    if ((ng_text_is(key, "id") || ng_text_is(key, "nodeid")) && id_from(value) > map->highest_id)
        map->highest_id = id_from(value);
}

static bool take_items(parser *p, item_reader *read, void *context)
{
    for (const uint32_t first_line = p->lexer->line;;) {
        const ng_token name = ng_lexer_take(p->lexer);
        if (name.type == NG_TOKEN_END && p->depth > 0)
            return ng_lexer_fail(
                p->lexer, "the file ends early; the block that opens on line %u is not closed", first_line);
        if (p->depth == 0 ? name.type == NG_TOKEN_END : ng_token_is(name, '}'))
            return true;
        if (!ng_token_is_text(name))
            return ng_lexer_unexpected(p->lexer, name,
                                       p->depth > 0 ? "a key, a block or '}'" : "a block's name");
        const ng_token value = ng_lexer_take(p->lexer);
        if (!ng_token_is(value, '{') && (name.type != NG_TOKEN_STRING || value.type != NG_TOKEN_STRING))
            return ng_lexer_unexpected(
                p->lexer, name.type == NG_TOKEN_STRING || value.type == NG_TOKEN_END ? value : name,
                "a key and its value in quotes, or a block");
        note_id(p->map, name.text, value.text);
        if (!read(p, name, value, context))
            return false;
    }
}

static bool take_block(parser *p, item_reader *read, void *context)
{
    if (++p->depth > DEEPEST_NESTING)
        return ng_lexer_fail(p->lexer, "blocks are nested deeper than the limit of %d", DEEPEST_NESTING);
    const bool taken = take_items(p, read, context);
    p->depth--;
    return taken;
}

static bool is_block(ng_token name, ng_token value, const char *wanted)
{
    return ng_token_is(value, '{') && ng_text_is(name.text, wanted);
}

static bool ignore(parser *p, ng_token name, ng_token value, void *context)
{
    (void)name;
    return !ng_token_is(value, '{') || take_block(p, ignore, context);
}

static bool take_hidden(parser *p, item_reader *read, void *context)
{
    p->hidden_depth++;
    const bool taken = take_block(p, read, context);
    p->hidden_depth--;
    return taken;
}

/// For a value that has tokens of its own. Its closing quote is not among them.
static ng_lexer inside(const parser *p, ng_token value)
{
    return (ng_lexer){value.text.start, value.text.start + value.text.length,
                      value.line,       p->lexer->path,
                      p->lexer->error,  false};
}

/// A displacement's rows, each of MOST_DISPLACEMENT_WIDTH points with `per_point` numbers.
typedef struct grid {
    double *numbers;
    size_t per_point;
} grid;

static bool read_row(parser *p, ng_token name, ng_token value, void *context)
{
    const grid *g = context;
    double row = 0;
    if (ng_token_is(value, '{') || !ng_text_starts_with(name.text, "row") ||
        !ng_text_to_number(ng_text_skip(name.text, 3), &row) || row < 0 || row >= MOST_DISPLACEMENT_WIDTH)
        return ignore(p, name, value, NULL);
    const size_t length = g->per_point * MOST_DISPLACEMENT_WIDTH;
    for (size_t i = 0; i < length && ng_text_trim(value.text).length > 0; i++) {
        const ng_text word = ng_text_take_word(&value.text);
        double *number = &g->numbers[(size_t)row * length + i];
        if (ng_text_contains(word, "nan") ||
            ng_text_contains(word, "#in")) // a normal that was divided by zero
            *number = 0;
        else if (!ng_text_to_number(word, number) || fabs(*number) > NG_FARTHEST_MAP_POINT)
            return ng_lexer_unexpected(p->lexer, (ng_token){NG_TOKEN_WORD, word, value.line},
                                       "a number of the displacement");
    }
    return true;
}

typedef struct displacement_parts {
    ng_map_displacement displacement;
    double power;
    double normals[3 * MOST_DISPLACEMENT_POINTS], offsets[3 * MOST_DISPLACEMENT_POINTS];
    double distances[MOST_DISPLACEMENT_POINTS];
} displacement_parts;

static bool read_displacement(parser *p, ng_token name, ng_token value, void *context)
{
    displacement_parts *parts = context;
    if (is_block(name, value, "normals"))
        return take_block(p, read_row, &(grid){parts->normals, 3});
    if (is_block(name, value, "offsets"))
        return take_block(p, read_row, &(grid){parts->offsets, 3});
    if (is_block(name, value, "distances"))
        return take_block(p, read_row, &(grid){parts->distances, 1});
    if (ng_token_is(value, '{'))
        return ignore(p, name, value, NULL);
    ng_lexer words = inside(p, value);
    if (ng_text_is(name.text, "startposition"))
        return ng_lexer_take_mark(&words, '[') &&
               ng_lexer_take_numbers(&words, parts->displacement.start.axis, 3, "a coordinate");
    double *number = ng_text_is(name.text, "power") ? &parts->power : &parts->displacement.elevation;
    return (number != &parts->power && !ng_text_is(name.text, "elevation")) ||
           ng_text_to_numbers(value.text, number, 1) || ng_lexer_unexpected(p->lexer, value, "a number");
}

static bool take_displacement(parser *p, uint32_t face)
{
    displacement_parts parts = {.displacement = {face, .first_point = (uint32_t)p->map->points.count}};
    const uint32_t line = p->lexer->line;
    if (!take_block(p, read_displacement, &parts))
        return false;
    if (!(parts.power >= 1 && parts.power <= 4))
        return ng_fail_at(p->lexer->error, p->lexer->path, line,
                          "a displacement's power must be from 1 to the limit of 4");
    const uint32_t width = parts.displacement.width = (1U << (uint32_t)parts.power) + 1;
    // Rows may be left out, so the size of the file puts no bound on the points.
    const bool is_shown = p->hidden_depth == 0;
    p->triangles += is_shown ? ng_displacement_triangle_count(&parts.displacement) : 0;
    if (p->triangles > NG_MAX_SOLIDS)
        return ng_map_fail_too_many_solids(p->lexer->error, p->lexer->path, line);
    for (size_t i = 0; is_shown && i < (size_t)width * width; i++) {
        const size_t at = i / width * MOST_DISPLACEMENT_WIDTH + i % width;
        ng_dvec offset;
        for (size_t axis = 0; axis < 3; axis++)
            offset.axis[axis] =
                parts.normals[3 * at + axis] * parts.distances[at] + parts.offsets[3 * at + axis];
        NG_PUSH(p->map->points, offset);
    }
    NG_PUSH(p->map->displacements, parts.displacement);
    return true;
}

typedef struct side {
    ng_map_face face;
    uint32_t index; // in its brush
} side;

static bool read_side(parser *p, ng_token name, ng_token value, void *context)
{
    side *s = context;
    if (is_block(name, value, "dispinfo"))
        return take_displacement(p, s->index);
    if (ng_token_is(value, '{'))
        return ignore(p, name, value, NULL);
    if (ng_text_is(name.text, "material"))
        s->face.texture = value.text;
    if (ng_text_is(name.text, "id"))
        s->face.id = id_from(value.text);
    ng_lexer words = inside(p, value);
    return !ng_text_is(name.text, "plane") || ng_parse_plane(&words, &s->face.plane);
}

static bool read_solid(parser *p, ng_token name, ng_token value, void *context)
{
    ng_map_brush *brush = context;
    if (value.type == NG_TOKEN_STRING && ng_text_is(name.text, "id"))
        brush->id = id_from(value.text);
    if (!is_block(name, value, "side"))
        return ignore(p, name, value, NULL);
    side s = {.face.texture = ng_text_of(""), .index = (uint32_t)p->map->faces.count - brush->faces.first};
    const bool taken = take_block(p, read_side, &s);
    s.face.text = (ng_text){name.text.start, (size_t)(p->lexer->next - name.text.start)};
    return taken && ng_map_add_face(p->map, brush, s.face, p->lexer);
}

static bool read_solids(parser *p, ng_token name, ng_token value, void *context)
{
    if (is_block(name, value, "hidden"))
        return take_hidden(p, read_solids, context);
    if (!is_block(name, value, "solid"))
        return ignore(p, name, value, NULL);
    ng_map_brush brush = ng_map_start_brush(p->map, name);
    brush.is_hidden = p->hidden_depth > 0;
    const bool taken = take_block(p, read_solid, &brush);
    ng_map_finish_brush(p->map, brush, p->lexer);
    return taken;
}

static bool read_output(parser *p, ng_token name, ng_token value, void *context)
{
    if (value.type == NG_TOKEN_STRING)
        NG_PUSH(p->map->outputs, (ng_map_key){name.text, value.text});
    return ignore(p, name, value, context);
}

static bool read_entity(parser *p, ng_token name, ng_token value, void *context)
{
    if (is_block(name, value, "connections"))
        return take_block(p, read_output, context);
    if (value.type == NG_TOKEN_STRING)
        NG_PUSH(p->map->keys, (ng_map_key){ng_text_trim(name.text), value.text});
    return read_solids(p, name, value, context);
}

static bool read_top(parser *p, ng_token name, ng_token value, void *context)
{
    if (is_block(name, value, "hidden")) {
        const bool taken = take_hidden(p, read_top, context);
        p->map->entities_end = p->lexer->next;
        return taken;
    }
    const bool is_bare = p->map->is_fragment && is_block(name, value, "solid");
    if (!is_bare && !is_block(name, value, "world") && !is_block(name, value, "entity"))
        return ignore(p, name, value, NULL);
    ng_map_entity entity = ng_map_start_entity(p->map, name);
    entity.is_hidden = p->hidden_depth > 0;
    const bool taken = is_bare ? read_solids(p, name, value, context) : take_block(p, read_entity, context);
    ng_map_finish_entity(p->map, entity, p->lexer);
    return taken;
}

bool ng_parse_vmf(ng_map *map, ng_lexer *lexer)
{
    map->dialect = NG_VMF;
    return take_items(&(parser){map, lexer, .depth = 0}, read_top, NULL);
}
