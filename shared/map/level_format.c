// Every field is whole bytes, so that zlib finds the planes and colours that hulls share.
#include "shared/map/level_format.h"

#include "shared/codec/stream.h"
#include "shared/map/class_defs_format.h"
#include "shared/map/compile/compile.h"
#include "shared/map/compile/entity_bodies.h"
#include "shared/map/compile/textures.h"
#include "shared/skeleton/skeleton_codec.h"

#include <assert.h>
#include <string.h>

#define SIZE_FIELD 4
#define LONGEST_SIDE 42
#define LONGEST_FACE 104
#define LONGEST_HEADER 160

/// Four times what one start's definitions may have, since a world keeps the classes of earlier ones.
#define MOST_CLASS_KEYS (1U << 22)

/// Version 1 has no number, and begins with a coordinate. No coordinate has these bits.
#define VERSION_MARK 0xFFFFFFFFU
#define VERSION 3

// A kind's flags.
#define HAS_SIZE 1U
#define HAS_CODE 2U // a row of kinds.def with its name built it
#define HAS_MODEL 4U
#define HAS_ENTITIES 8U
#define HAS_ORIGIN 16U
#define HAS_SKELETON 32U

// These set widths and codes of the stored bytes. To change one, add a version, and go on reading the old
// ones.
_Static_assert(NG_POINT_LIMIT == 1 << 22 && NG_FULL_TURN == 36000 && sizeof(ng_name) == 64, "stored ranges");
_Static_assert(NG_WIDGET_SLIDES == 0 && NG_WIDGET_TURNS == 1, "stored motions");
_Static_assert(NG_FREE == 0 && NG_UNSCALED == 1 && NG_UPRIGHT == 2, "stored freedoms");
_Static_assert(NG_ALIGNMENT_IN_TEXELS == 1 && NG_ALIGNMENT_IN_REPEATS == 2, "stored forms of alignment");
_Static_assert(NG_SOLID_WHOLE == 0 && NG_SOLID_APART == 1 && NG_SOLID_NONE == 2, "stored solids of prefabs");
_Static_assert(NG_KEY_OTHER == 0 && NG_KEY_ANGLES == 1 && NG_KEY_POINTS == 2 && NG_KEY_NAME == 3 &&
                   NG_KEY_TARGET == 4 && NG_KEY_NODE == 5,
               "stored types of keys");

typedef struct side_list {
    uint32_t count, faces;
    uint64_t keys; // of the kinds so far
    ng_side sides[NG_HULL_MAX_SIDES];
} side_list;

/// Most normals are made of these. The sign of a zero is kept, so the bits are the same.
static void stream_component(ng_stream *s, double *value)
{
    static const double common[] = {0.0, -0.0, 1, -1};
    uint32_t code = 0;
    while (code < NG_COUNT(common) && (*value != common[code] || !signbit(*value) != !signbit(common[code])))
        code++;
    ng_stream_bits(s, &code, 8);
    if (code < NG_COUNT(common))
        *value = common[code];
    else
        ng_stream_double(s, value);
}

static void stream_sides(ng_stream *s, side_list *list)
{
    ng_stream_bits(s, &list->count, 16);
    ng_stream_require(s, list->count <= NG_HULL_MAX_SIDES);
    for (uint32_t i = 0; i < list->count && !s->failed; i++) {
        ng_side *side = &list->sides[i];
        for (int axis = 0; axis < 3; axis++)
            stream_component(s, &side->plane.normal.axis[axis]);
        ng_stream_double(s, &side->plane.distance);
        ng_stream_bits(s, &side->colour, 24);
        ng_stream_bits(s, &side->tag, 32);
        ng_stream_require(s, side->tag <= list->faces);
        ng_stream_require(s,
                          fabs(ng_length(side->plane.normal) - 1) < 1e-9 && fabs(side->plane.distance) < 1e7);
    }
}

/// Writes `hull`, or reads one and returns it.
static ng_hull *stream_hull(ng_stream *s, const ng_hull *hull, side_list *scratch)
{
    scratch->count = hull != NULL ? hull->side_count : 0;
    for (uint32_t i = 0; i < scratch->count; i++)
        scratch->sides[i] = hull->sides[i];
    stream_sides(s, scratch);
    if (hull != NULL || s->failed)
        return NULL;
    ng_hull *built = ng_hull_create(scratch->sides, scratch->count);
    ng_stream_require(s, built != NULL);
    return built;
}

static uint32_t stream_level_size(ng_stream *s, size_t size)
{
    uint32_t value = (uint32_t)size;
    ng_stream_bits(s, &value, 32);
    return value;
}

/// A reader is left pointing into the stream's data.
static ng_text stream_text(ng_stream *s, ng_text text)
{
    const uint8_t *bytes = (const uint8_t *)text.start;
    const size_t length = stream_level_size(s, text.length);
    ng_stream_bytes(s, &bytes, length);
    return s->failed ? ng_text_of("") : (ng_text){(const char *)bytes, length};
}

static void stream_buffer(ng_stream *s, ng_buffer *buffer)
{
    const ng_text text = stream_text(s, ng_buffer_text(buffer));
    if (s->output == NULL)
        ng_buffer_add(buffer, text);
}

static void stream_textures(ng_stream *s, ng_level *level)
{
    const uint32_t count = stream_level_size(s, level->textures.count);
    for (uint32_t i = 0; i < count && !s->failed; i++) {
        const ng_text name = stream_text(s, ng_text_of(s->output != NULL ? level->textures.items[i] : ""));
        if (ng_stream_require(s, ng_is_writable_texture(name)) && s->output == NULL)
            NG_PUSH(level->textures, ng_text_copy(name));
    }
}

static uint32_t stream_code(ng_stream *s, uint32_t code, unsigned bits, uint32_t largest)
{
    ng_stream_require(s, s->output == NULL || (code <= largest && code >> bits == 0));
    ng_stream_bits(s, &code, bits);
    return ng_stream_require(s, code <= largest) ? code : 0;
}

static void stream_face(ng_stream *s, ng_face_look *face, size_t texture_count)
{
    ng_alignment *alignment = &face->alignment;
    ng_stream_bits(s, &face->texture, 32);
    ng_stream_require(s, face->texture - 1 < texture_count);
    face->form = stream_code(s, face->form, 8, NG_ALIGNMENT_IN_REPEATS);
    if (face->form == NG_ALIGNMENT_UNREADABLE)
        return;
    for (int i = 0; i < 2; i++) {
        for (int axis = 0; axis < 3; axis++)
            stream_component(s, &alignment->axes[i].axis[axis]);
        stream_component(s, &alignment->offsets[i]);
        stream_component(s, &alignment->scales[i]);
    }
    stream_component(s, &alignment->rotation);
    ng_stream_require(s, ng_alignment_is_sound(alignment));
}

/// Before version 3, a side's tag was the number of a texture, which had no alignment.
static void stream_faces(ng_stream *s, ng_level *level, uint32_t version)
{
    const size_t count = version >= 3 ? stream_level_size(s, level->kind_faces.count) : level->textures.count;
    for (uint32_t i = 0; i < count && !s->failed; i++) {
        ng_face_look face = s->output != NULL ? level->kind_faces.items[i] : (ng_face_look){.texture = i + 1};
        if (version >= 3)
            stream_face(s, &face, level->textures.count);
        if (s->output == NULL)
            NG_PUSH(level->kind_faces, face);
    }
}

static void stream_model(ng_stream *s, ng_kind *kind)
{
    const ng_text path = stream_text(s, ng_text_of(s->output != NULL ? kind->model : ""));
    bool is_plain = NG_TEXT_ANY(ng_text_ends_with, path, ".glb", ".gltf");
    for (size_t i = 0; i < path.length; i++) // an export puts it between quotes
        is_plain = is_plain && (uint8_t)path.start[i] >= ' ' && path.start[i] != '"' && path.start[i] != '\\';
    if (ng_stream_require(s, is_plain) && s->output == NULL)
        kind->model = ng_text_copy(path);
}

static void stream_skeleton(ng_stream *s, ng_kind *kind)
{
    const ng_bytes written = s->output != NULL ? ng_skeleton_write(kind->skeleton) : (ng_bytes){0};
    const ng_text bytes = stream_text(s, (ng_text){(const char *)written.items, written.count});
    if (s->output == NULL)
        kind->skeleton = ng_skeleton_read(bytes);
    ng_stream_require(s, kind->skeleton != NULL && kind->skeleton->hull_bones.count == kind->hulls.count &&
                             kind->model != NULL && ng_kind_usual_ops(kind) == &ng_solid_ops);
    free(written.items);
}

static void stream_prefab(ng_stream *s, ng_prefab *prefab)
{
    prefab->solid = stream_code(s, prefab->solid, 8, NG_SOLID_NONE);
    stream_buffer(s, &prefab->entities);
}

static void stream_control(ng_stream *s, ng_control *control, uint32_t hull_count)
{
    ng_stream_range(s, &control->first_hull, 0, INT32_MAX);
    control->motion = stream_code(s, control->motion, 1, NG_WIDGET_TURNS);
    ng_stream_range(s, &control->axis, 0, 2);
    ng_stream_point(s, &control->origin);
    ng_stream_range(s, &control->least, -NG_POINT_LIMIT, 0);
    ng_stream_range(s, &control->most, 0, NG_POINT_LIMIT);
    ng_stream_require(s, (uint32_t)control->first_hull < hull_count);
}

static void stream_keys(ng_stream *s, ng_kind *kind, side_list *scratch)
{
    const uint32_t count = stream_level_size(s, kind->keys.count);
    scratch->keys += count;
    ng_stream_require(s, s->output != NULL || scratch->keys <= MOST_CLASS_KEYS);
    for (uint32_t i = 0; i < count && !s->failed; i++) {
        ng_class_key key = s->output != NULL ? kind->keys.items[i] : (ng_class_key){0};
        key.type = stream_code(s, key.type, 8, NG_KEY_TYPE_COUNT - 1);
        ng_stream_name(s, &key.name);
        ng_stream_require(s, ng_is_plain_name(ng_text_of(key.name.text)));
        if (s->output == NULL && !s->failed)
            NG_PUSH(kind->keys, key);
    }
}

static void stream_kind_flags(ng_stream *s, ng_kind *kind, uint32_t version)
{
    uint32_t flags = (kind->has_size ? HAS_SIZE : 0) | (kind->ops != ng_kind_usual_ops(kind) ? HAS_CODE : 0) |
                     (kind->model != NULL ? HAS_MODEL : 0) | (kind->skeleton != NULL ? HAS_SKELETON : 0) |
                     (kind->prefab.entities.count > 0 ? HAS_ENTITIES : 0) |
                     (ng_point_equal(kind->file_origin, (ng_point){0}) ? 0 : HAS_ORIGIN);
    if (version >= 2)
        flags = stream_code(s, flags, 8,
                            HAS_SIZE | HAS_CODE |
                                (version >= 3 ? HAS_MODEL | HAS_ENTITIES | HAS_ORIGIN | HAS_SKELETON : 0));
    if ((flags & HAS_ORIGIN) != 0)
        ng_stream_point(s, &kind->file_origin); // which is nine bytes
    if ((flags & HAS_ENTITIES) != 0)
        stream_prefab(s, &kind->prefab);
    if ((flags & HAS_MODEL) != 0)
        stream_model(s, kind);
    if ((flags & HAS_SKELETON) != 0)
        stream_skeleton(s, kind);
    if (s->output != NULL)
        return;
    const bool has_code = version >= 2 && (flags & HAS_CODE) != 0;
    kind->ops = has_code ? ng_kind_ops_named(ng_text_of(kind->name.text)) : ng_kind_usual_ops(kind);
    kind->has_size = version >= 2 ? (flags & HAS_SIZE) != 0 : ng_kind_has_unusual_size(kind);
}

static void stream_kind(ng_stream *s, ng_level *level, size_t index, uint32_t version, side_list *scratch)
{
    if (s->output == NULL)
        ng_level_add_kind(level, (ng_name){{0}});
    ng_kind *kind = &level->kinds.items[index];
    const uint32_t count = stream_level_size(s, kind->hulls.count);
    kind->hangs = ng_stream_flag(s, kind->hangs);
    kind->freedom = stream_code(s, kind->freedom, 2, NG_UPRIGHT);
    stream_control(s, &kind->control, count);
    ng_stream_name(s, &kind->name); // which ends on a whole byte
    if (version >= 2)
        stream_keys(s, kind, scratch);
    for (uint32_t i = 0; i < count && !s->failed; i++) {
        ng_hull *built = stream_hull(s, s->output != NULL ? kind->hulls.items[i] : NULL, scratch);
        if (built != NULL)
            ng_kind_add_hull(kind, built);
    }
    stream_kind_flags(s, kind, version);
    // An export puts a class's name between quotes.
    ng_stream_require(s, !ng_kind_is_entity(kind) || strpbrk(kind->name.text, "\"\\") == NULL);
}

static uint32_t stream_version(ng_stream *s)
{
    const ng_stream start = *s;
    uint32_t mark = VERSION_MARK;
    uint32_t version = VERSION;
    ng_stream_bits(s, &mark, 32);
    if (mark != VERSION_MARK) {
        *s = start;
        return 1;
    }
    ng_stream_bits(s, &version, 8);
    ng_stream_require(s, version > 1 && version <= VERSION);
    return version;
}

/// Returns the version.
static uint32_t stream_map(ng_stream *s, ng_level *level)
{
    const uint32_t version = stream_version(s);
    ng_stream_point(s, &level->start_eye);
    ng_stream_range(s, &level->start_view.yaw, 0, NG_FULL_TURN - 1);
    ng_stream_range(s, &level->start_view.pitch, -NG_FULL_TURN / 4, NG_FULL_TURN / 4);
    ng_stream_name(s, &level->title);
    stream_buffer(s, &level->source);
    return version;
}

static bool stream_level(ng_stream *s, ng_level *level)
{
    side_list *scratch = ng_alloc(1, sizeof(*scratch));
    const uint32_t version = stream_map(s, level);
    if (version >= 2)
        stream_buffer(s, &level->carried_entities);
    stream_textures(s, level);
    stream_faces(s, level, version);
    scratch->faces = (uint32_t)level->kind_faces.count;
    const uint32_t kinds = stream_level_size(s, level->kinds.count);
    ng_stream_require(s, kinds > 0 && kinds <= NG_MAX_KINDS);
    for (uint32_t i = 0; i < kinds && !s->failed; i++)
        stream_kind(s, level, i, version, scratch);
    free(scratch);
    // A level with no definitions of classes may end here.
    if (s->output != NULL)
        ng_class_defs_write(s, &level->class_defs);
    else if (version >= 2 && !s->failed && !ng_stream_finish(s))
        ng_class_defs_read(s, &level->class_defs);
    return ng_stream_finish(s);
}

static size_t longest_encoding(const ng_level *level)
{
    size_t size =
        LONGEST_HEADER * (1 + level->kinds.count) + level->source.count + level->carried_entities.count;
    size += level->class_defs.size + LONGEST_FACE * level->kind_faces.count;
    NG_EACH (char *const, texture, level->textures)
        size += SIZE_FIELD + strlen(*texture);
    NG_EACH (const ng_kind, kind, level->kinds)
        size += kind->keys.count * sizeof(ng_class_key) + kind->prefab.entities.count +
                (kind->model != NULL ? strlen(kind->model) : 0) +
                (kind->skeleton != NULL ? ng_skeleton_longest_encoding(kind->skeleton) : 0);
    NG_EACH (const ng_kind, kind, level->kinds)
        NG_EACH (ng_hull *const, hull, kind->hulls)
            size += LONGEST_SIDE * ((size_t)(*hull)->side_count + 1);
    return size;
}

ng_bytes ng_level_write(const ng_level *level)
{
    ng_bytes bytes = {0};
    NG_RESERVE(bytes, longest_encoding(level));
    ng_stream s = ng_stream_writer(bytes.items, longest_encoding(level));
    ng_level unchanged = *level; // writing puts back the values that it finds
    const bool written = stream_level(&s, &unchanged);
    assert(written);
    bytes.count = written ? ng_stream_size(&s) : 0;
    return bytes;
}

/// Drops the warnings, which the server has logged, and keeps the start position that the server sent.
static bool compile_level_map(ng_level *level)
{
    const ng_level sent = *level;
    ng_map_info info = {0};
    ng_error error;
    const bool is_compiled = ng_level_compile(level, sent.title.text, &info, &error);
    ng_warnings_free(&info.warnings);
    level->start_eye = sent.start_eye;
    level->start_view = sent.start_view;
    return is_compiled;
}

ng_level *ng_level_read(const uint8_t *bytes, size_t size)
{
    ng_level *level = ng_level_create();
    ng_stream s = ng_stream_reader(bytes, size);
    if (stream_level(&s, level) && compile_level_map(level))
        return level;
    ng_level_destroy(level);
    return NULL;
}

ng_level *ng_level_read_map(const uint8_t *bytes, size_t size)
{
    ng_level *level = ng_level_create();
    ng_stream s = ng_stream_reader(bytes, size);
    stream_map(&s, level);
    if (!s.failed)
        return level;
    ng_level_destroy(level);
    return NULL;
}
