// One face as the text of any dialect: written whole, or changed within the text that it has.
#pragma once

#include "shared/map/write/map_writer.h"
#include "shared/map/write/splice.h"

/// Of its points, its axes and its scales.
#define NG_FACE_DECIMALS 8

/// In the coordinates that it is written in. Its alignment must have the form that the syntax has.
typedef struct ng_written_face {
    ng_brush_face face;
    ng_dvec centre; // in its plane. Where the syntax cannot hold the alignment, that is exact here
    uint32_t id;    // of a VMF's side
} ng_written_face;

/// A map may mix them, brush by brush.
typedef struct ng_face_syntax {
    bool has_equation; // and not three points
    ng_texture_syntax textures;
} ng_face_syntax;

ng_face_syntax ng_usual_face_syntax(const ng_map_writer *writer);
ng_face_syntax ng_face_syntax_of(const ng_map_writer *writer, const ng_map_face *face);

/// Appends whole lines.
void ng_write_face(const ng_map_writer *writer, ng_buffer *out, ng_face_syntax syntax,
                   const ng_written_face *face);

/// Appends a brush in the usual syntax, with no indent before its first line and no line end after its last.
void ng_write_faces(const ng_map_writer *writer, ng_buffer *out, const ng_written_face *faces, size_t count,
                    uint32_t id);

/// What of a face's text is to stay, however else it could be written.
typedef struct ng_face_kept {
    bool plane, alignment;
} ng_face_kept;

/// Replaces only the numbers and the name that differ.
void ng_splice_face(const ng_map_writer *writer, ng_splices *splices, const ng_map_face *old,
                    const ng_written_face *now, ng_face_kept kept);

/// Gives a VMF's solid or side that id. `block` is its text.
void ng_splice_id(const ng_map_writer *writer, ng_splices *splices, ng_text block, uint32_t id);
