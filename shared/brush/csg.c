#include "shared/brush/csg.h"

#include "shared/brush/reshape.h"

#include <stdlib.h>

#define RANKS 4

void ng_brush_pieces_free(ng_brush_pieces *pieces)
{
    NG_EACH (ng_brush_faces, piece, *pieces)
        ng_free(piece->items);
    ng_free(pieces->items);
    *pieces = (ng_brush_pieces){0};
}

/// Empty if nothing sound is behind the face.
static ng_brush_faces part_behind(const ng_brush_faces *faces, ng_brush_face face)
{
    ng_brush_faces part = ng_faces_copy(faces);
    face.source = 0;
    NG_PUSH(part, face);
    if (ng_faces_make_solid(&part))
        return part;
    ng_free(part.items);
    return (ng_brush_faces){0};
}

bool ng_faces_split(const ng_brush_faces *faces, const ng_brush_face *knife, ng_brush_pieces *pieces)
{
    const ng_brush_faces parts[] = {part_behind(faces, *knife), part_behind(faces, ng_face_flipped(*knife))};
    const bool is_split = parts[0].count > 0 && parts[1].count > 0;
    for (size_t i = 0; i < NG_COUNT(parts); i++) {
        if (is_split)
            NG_PUSH(*pieces, parts[i]);
        else
            ng_free(parts[i].items);
    }
    return is_split;
}

static bool brushes_overlap(const ng_brush_faces *a, const ng_brush_faces *b)
{
    ng_brush_faces common = ng_faces_copy(a);
    NG_EACH (const ng_brush_face, face, *b)
        NG_PUSH(common, *face);
    const bool is_solid = ng_faces_make_solid(&common);
    ng_free(common.items);
    return is_solid;
}

/// Upright planes cut first, so that a doorway's jambs are as high as its wall; and slanted ones last, so
/// that they make no long, thin pieces.
static int cutting_rank(const ng_brush_face *face)
{
    const ng_dvec normal = ng_plane_through(face->points).normal;
    const int major = ng_major_axis(normal);
    return fabs(normal.axis[major]) == 1 ? major : RANKS - 1;
}

/// Appends what is outside the cutter.
static void carve(ng_texturing rules, const ng_brush_faces *faces, const ng_brush_faces *cutter,
                  bool lends_textures, ng_brush_pieces *pieces)
{
    ng_brush_faces rest = ng_faces_copy(faces);
    for (int rank = 0; rank < RANKS; rank++) {
        NG_EACH (const ng_brush_face, face, *cutter) {
            if (cutting_rank(face) != rank)
                continue;
            const ng_dvec normal = ng_plane_through(face->points).normal;
            const ng_brush_face knife =
                lends_textures ? *face : ng_face_like(rules, ng_faces_nearest(faces, normal), face->points);
            if (!ng_faces_split(&rest, &knife, pieces))
                continue;
            ng_free(rest.items);
            rest = pieces->items[pieces->count - 2];
            pieces->items[pieces->count - 2] = pieces->items[pieces->count - 1];
            pieces->count--;
        }
    }
    ng_free(rest.items);
}

bool ng_pieces_subtract(ng_texturing rules, ng_brush_pieces *pieces, const ng_brush_faces *cutter,
                        bool lends_textures)
{
    ng_brush_pieces left = {0};
    bool has_carved = false;
    NG_EACH (ng_brush_faces, piece, *pieces) {
        if (!brushes_overlap(piece, cutter)) {
            NG_PUSH(left, *piece);
            continue;
        }
        carve(rules, piece, cutter, lends_textures, &left);
        ng_free(piece->items);
        has_carved = true;
    }
    ng_free(pieces->items);
    *pieces = left;
    return has_carved;
}

static bool has_whole_points(const ng_brush_face *face)
{
    for (int i = 0; i < 3; i++)
        if (!ng_is_within(ng_sub(face->points[i], ng_whole_units(face->points[i])), 0))
            return false;
    return true;
}

bool ng_faces_hollow(ng_texturing rules, const ng_brush_faces *faces, double thickness,
                     ng_brush_pieces *walls)
{
    ng_brush_faces room = ng_faces_copy(faces);
    NG_EACH (ng_brush_face, face, room) {
        const ng_dvec shift = ng_face_shift(ng_plane_through(face->points).normal, -thickness,
                                            thickness >= 1 && has_whole_points(face));
        for (int i = 0; i < 3; i++)
            face->points[i] = ng_add(face->points[i], shift);
    }
    const bool has_room = ng_faces_make_solid(&room);
    if (has_room)
        carve(rules, faces, &room, true, walls);
    ng_free(room.items);
    return has_room;
}
