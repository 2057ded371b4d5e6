#include "shared/brush/faces_codec.h"

#include <string.h>

#define MOST_STEPS (1 << 30)
#define LARGEST_NUMBER 1e12
#define FARTHEST_POINT 5e8 // on each axis. A map with one that is much further out cannot be read
#define LONGEST_FACE 280   // in bytes, less its texture's name

void ng_stream_exact(ng_stream *s, double *value)
{
    const double steps = *value * NG_STEPS_PER_UNIT;
    const bool is_stepped = fabs(steps) <= MOST_STEPS && steps == floor(steps);
    if (!ng_stream_flag(s, is_stepped)) {
        ng_stream_double(s, value);
        *value = ng_stream_require(s, fabs(*value) < LARGEST_NUMBER) ? *value : 0;
        return;
    }
    const double unit = ng_stream_flag(s, *value == floor(*value)) ? 1 : 1.0 / NG_STEPS_PER_UNIT;
    int32_t count = is_stepped ? (int32_t)(*value / unit) : 0;
    ng_stream_near(s, &count, 0, -MOST_STEPS, MOST_STEPS);
    *value = count * unit;
}

static void stream_numbers(ng_stream *s, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ng_stream_exact(s, &values[i]);
}

static void stream_texture(ng_stream *s, ng_text *texture, ng_text last)
{
    const bool repeats = texture->length == last.length &&
                         (last.length == 0 || memcmp(texture->start, last.start, last.length) == 0);
    if (ng_stream_flag(s, repeats)) {
        *texture = last;
        return;
    }
    uint32_t length = (uint32_t)texture->length;
    const uint8_t *bytes = (const uint8_t *)texture->start;
    ng_stream_count(s, &length);
    ng_stream_bytes(s, &bytes, length);
    *texture = s->failed ? ng_text_of("") : (ng_text){(const char *)bytes, length};
}

static void stream_style(ng_stream *s, ng_face_style *style, ng_text last_texture)
{
    ng_alignment *alignment = &style->alignment;
    stream_texture(s, &style->texture, last_texture);
    style->is_quoted = ng_stream_flag(s, style->is_quoted);
    style->form = ng_stream_flag(s, style->form == NG_ALIGNMENT_IN_REPEATS) ? NG_ALIGNMENT_IN_REPEATS
                                                                            : NG_ALIGNMENT_IN_TEXELS;
    for (int i = 0; i < 2; i++)
        stream_numbers(s, alignment->axes[i].axis, 3);
    stream_numbers(s, alignment->offsets, 2);
    stream_numbers(s, alignment->scales, 2);
    ng_stream_exact(s, &alignment->rotation);
    style->trailing_count =
        ng_stream_choice(s, (uint32_t)style->trailing_count, NG_MOST_TRAILING_NUMBERS + 1);
    stream_numbers(s, style->trailing, style->trailing_count);
    ng_stream_exact(s, &style->lightmap_scale);
    ng_stream_exact(s, &style->smoothing_groups);
}

static void stream_face(ng_stream *s, ng_brush_face *face, ng_text last_texture)
{
    for (int i = 0; i < 3; i++)
        stream_numbers(s, face->points[i].axis, 3);
    stream_style(s, &face->style, last_texture);
    ng_stream_count(s, &face->source);
}

static ng_brush_face seen_from(ng_brush_face face, ng_dvec origin)
{
    for (int i = 0; i < 3; i++)
        face.points[i] = ng_tidy_point(ng_sub(face.points[i], origin));
    face.style.alignment = ng_alignment_about(face.style.alignment, origin);
    for (int i = 0; i < 2; i++)
        face.style.alignment.offsets[i] = ng_tidy(face.style.alignment.offsets[i]);
    return face;
}

void ng_faces_encode(const ng_brush_faces *faces, ng_dvec origin, ng_bytes *out)
{
    size_t longest = sizeof(uint64_t);
    NG_EACH (const ng_brush_face, face, *faces)
        longest += LONGEST_FACE + face->style.texture.length;
    NG_RESERVE(*out, out->count + longest);
    ng_stream s = ng_stream_writer(out->items + out->count, longest);
    uint32_t count = (uint32_t)faces->count;
    ng_stream_count(&s, &count);
    ng_text last = ng_text_of("");
    NG_EACH (const ng_brush_face, face, *faces) {
        ng_brush_face local = seen_from(*face, origin);
        stream_face(&s, &local, last);
        last = face->style.texture;
    }
    out->count += ng_stream_size(&s);
}

bool ng_faces_decode(ng_text bytes, ng_dvec origin, ng_brush_faces *faces)
{
    ng_stream s = ng_stream_reader((const uint8_t *)bytes.start, bytes.length);
    uint32_t count = 0;
    ng_stream_count(&s, &count);
    ng_stream_require(&s, count <= NG_HULL_MAX_SIDES);
    faces->count = 0;
    for (ng_text last = ng_text_of(""); faces->count < count && !s.failed;) {
        ng_brush_face face = {0};
        stream_face(&s, &face, last);
        last = face.style.texture;
        for (int i = 0; i < 3; i++)
            ng_stream_require(&s, ng_is_within(face.points[i], FARTHEST_POINT));
        if (ng_stream_require(&s, ng_alignment_is_sound(&face.style.alignment) &&
                                      (last.length == 0 || ng_is_writable_texture(last))))
            NG_PUSH(*faces, seen_from(face, ng_scale(origin, -1)));
    }
    return ng_stream_finish(&s);
}
