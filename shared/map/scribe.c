#include "shared/map/scribe.h"

#include "shared/map/textures.h"

#define POINT_DECIMALS 8
#define NORMAL_DECIMALS 12

typedef struct writing {
    ng_scribe *scribe;
    ng_buffer *out;
    ng_dvec origin; // Doom 3's planes are relative to their entity's
    bool is_first;
} writing;

/// One side, in the world.
typedef struct facet {
    ng_dvec points[3]; // clockwise, seen from outside
    ng_plane plane;
    ng_text texture;
} facet;

static void add(const writing *w, const char *text)
{
    ng_buffer_add(w->out, ng_text_of(text));
}

static void add_line(const writing *w, const char *text)
{
    ng_buffer_print(w->out, "%s%s", w->scribe->line_end, text);
}

static void add_vector(const writing *w, const char *before, ng_dvec vector, int decimals, const char *after)
{
    add(w, before);
    ng_buffer_add_numbers(w->out, vector.axis, 3, decimals);
    add(w, after);
}

/// Along the world's axes, as editors align a new face.
static void add_texture_axes(const writing *w, const facet *f, const char *const around[3])
{
    const int across = ng_major_axis(f->plane.normal);
    add_vector(w, around[0], ng_unit_axis(across == 0), 0, around[1]);
    add_vector(w, "", ng_scale(ng_unit_axis(across == 2 ? 1 : 2), -1), 0, around[2]);
}

static void add_side(const writing *w, const facet *f)
{
    add_line(w, "\t\tside");
    add_line(w, "\t\t{");
    ng_buffer_print(w->out, "%s\t\t\t\"id\" \"%u\"", w->scribe->line_end, ++w->scribe->last_id);
    add_line(w, "\t\t\t\"plane\" \"");
    for (int i = 0; i < 3; i++)
        add_vector(w, "(", f->points[i], POINT_DECIMALS, i < 2 ? ") " : ")\"");
    add_line(w, "\t\t\t\"material\" \"");
    ng_buffer_add(w->out, f->texture);
    ng_buffer between = {0};
    ng_buffer_print(&between, " 0] 0.25\"%s\t\t\t\"vaxis\" \"[", w->scribe->line_end);
    add(w, "\"");
    add_line(w, "\t\t\t\"uaxis\" \"");
    add_texture_axes(w, f, (const char *const[]){"[", between.items, " 0] 0.25\""});
    free(between.items);
    add_line(w, "\t\t\t\"rotation\" \"0\"");
    add_line(w, "\t\t\t\"lightmapscale\" \"16\"");
    add_line(w, "\t\t\t\"smoothing_groups\" \"0\"");
    add_line(w, "\t\t}");
}

static void add_face(const writing *w, const facet *f)
{
    const ng_dialect dialect = w->scribe->dialect;
    add_line(w, "");
    if (dialect == NG_DOOM_3) {
        add_vector(w, "( ", f->plane.normal, NORMAL_DECIMALS, " ");
        ng_buffer_add_numbers(w->out, (const double[]){ng_plane_height(f->plane, w->origin)}, 1,
                              POINT_DECIMALS);
        add(w, " ) ");
    }
    for (int i = 0; i < 3 && dialect != NG_DOOM_3; i++)
        add_vector(w, "( ", f->points[i], POINT_DECIMALS, " ) ");
    if (dialect >= NG_QUAKE_3_BRUSHDEF)
        add(w, "( ( 0.0078125 0 0 ) ( 0 0.0078125 0 ) ) ");
    ng_buffer_print(w->out, dialect == NG_DOOM_3 || ng_texture_needs_quotes(f->texture) ? "\"%.*s\"" : "%.*s",
                    (int)f->texture.length, f->texture.start);
    if (dialect < NG_QUAKE_3_BRUSHDEF && w->scribe->has_axes)
        add_texture_axes(w, f, (const char *const[]){" [ ", " 0 ] [ ", " 0 ] 0 1 1"});
    else if (dialect < NG_QUAKE_3_BRUSHDEF)
        add(w, dialect == NG_QUAKE_3 ? " 0 0 0 0.5 0.5" : " 0 0 0 1 1");
    add(w, w->scribe->has_flags ? " 0 0 0" : "");
}

static facet facet_of(const ng_scribe *scribe, const ng_body *body, uint32_t side)
{
    const ng_face face = body->hull->faces[side];
    const uint32_t texture = body->hull->sides[side].tag;
    facet f = {.plane = ng_body_plane(body, side),
               .texture =
                   texture > 0 ? ng_text_of(scribe->level->textures.items[texture - 1]) : scribe->texture};
    for (uint32_t i = 0; i < 3; i++) // well apart, so that rounding them hardly tilts the plane
        f.points[2 - i] = ng_body_point(body, ng_hull_corner(body->hull, face, i * face.corner_count / 3));
    return f;
}

static void add_brush(void *context, const ng_body *body, uint64_t rank)
{
    (void)rank;
    writing *w = context;
    const ng_dialect dialect = w->scribe->dialect;
    if (!w->is_first)
        add_line(w, dialect == NG_VMF ? "\t" : "");
    w->is_first = false;
    add(w, dialect == NG_VMF ? "solid" : "{");
    if (dialect == NG_VMF) {
        add_line(w, "\t{");
        ng_buffer_print(w->out, "%s\t\t\"id\" \"%u\"", w->scribe->line_end, ++w->scribe->last_id);
    } else if (dialect >= NG_QUAKE_3_BRUSHDEF) {
        add_line(w, dialect == NG_DOOM_3 ? "brushDef3" : "brushDef");
        add_line(w, "{");
    }
    for (uint32_t side = 0; side < body->hull->side_count; side++) {
        const facet f = facet_of(w->scribe, body, side);
        (dialect == NG_VMF ? add_side : add_face)(w, &f);
    }
    if (dialect >= NG_QUAKE_3_BRUSHDEF && dialect != NG_VMF)
        add_line(w, "}");
    add_line(w, dialect == NG_VMF ? "\t}" : "}");
}

void ng_scribe_brushes(ng_scribe *scribe, ng_buffer *out, const ng_prop *prop)
{
    ng_prop_visit(scribe->level, prop, add_brush,
                  &(writing){scribe, out, ng_point_vector(prop->pose.position), true});
}

void ng_scribe_open(const ng_scribe *scribe, ng_buffer *out)
{
    if (scribe->dialect == NG_VMF)
        ng_buffer_print(out, "entity%s", scribe->line_end);
    ng_buffer_print(out, "{%s", scribe->line_end);
}

void ng_scribe_key(const ng_scribe *scribe, ng_buffer *out, ng_text name, ng_text value)
{
    ng_buffer_print(out, "%s\"%.*s\" \"%.*s\"%s", scribe->dialect == NG_VMF ? "\t" : "", (int)name.length,
                    name.start, (int)value.length, value.start, scribe->line_end);
}

void ng_scribe_close(const ng_scribe *scribe, ng_buffer *out)
{
    ng_buffer_print(out, "}%s", scribe->line_end);
}

void ng_scribe_identify(ng_scribe *scribe, ng_key_edits *edits)
{
    if (scribe->dialect == NG_VMF)
        ng_buffer_print(ng_key_edits_add(edits, "id"), "%u", ++scribe->last_id);
    else if (scribe->dialect == NG_DOOM_3)
        ng_buffer_print(ng_key_edits_add(edits, "name"), NG_MADE_UP_NAME "%u", ++scribe->last_id);
}
