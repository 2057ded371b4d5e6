#include "shared/map/face_looks.h"

#include "shared/brush/affine.h"
#include "shared/map/compile/compile.h"
#include "shared/map/parse/curves.h"
#include "shared/map/parse/face_style.h"
#include "shared/map/parse/lexer.h"
#include "shared/map/parse/materials.h"

typedef struct reader {
    const ng_map *map;
    ng_materials materials;
    ng_table numbers; // of the textures
    ng_face_looks looks;
} reader;

static ng_face_look look_of(reader *r, const ng_map_face *face)
{
    uint32_t *number = ng_table_put(&r->numbers, ng_text_hash(face->texture));
    if (*number == 0) {
        NG_PUSH(r->looks.textures, ng_text_copy(face->texture));
        *number = (uint32_t)r->looks.textures.count;
    }
    return (ng_face_look){*number, .is_visible = ng_face_is_visible(&r->materials, face),
                          .is_sky = ng_face_is_sky(&r->materials, face)};
}

static void add_entity(reader *r, const ng_map_entity *entity)
{
    for (uint32_t i = 0; i < entity->brushes.count; i++) {
        const ng_span faces = r->map->brushes.items[entity->brushes.first + i].faces;
        for (uint32_t j = faces.first; j < faces.first + faces.count; j++) {
            const ng_map_face *face = &r->map->faces.items[j];
            const ng_face_style style = ng_face_style_in_world(r->map, face, ng_map_keys(r->map, entity));
            ng_face_look *look = &r->looks.faces.items[j];
            *look = look_of(r, face);
            look->form = style.form;
            look->alignment = style.alignment;
        }
    }
}

/// Each control point's, which are the fourth and fifth numbers in its brackets. The caller frees them.
static ng_dvec *read_patch_coordinates(const ng_map_patch *patch)
{
    const size_t count = (size_t)patch->rows * patch->columns;
    ng_dvec *coordinates = ng_alloc(count, sizeof(*coordinates));
    ng_error unused;
    ng_lexer lexer = {patch->points_text.start, patch->points_text.start + patch->points_text.length,
                      .path = "", .error = &unused};
    size_t point = 0;
    size_t words = 0;
    for (ng_token token; point < count && (token = ng_lexer_take(&lexer)).type != NG_TOKEN_END;) {
        double number = 0;
        if ((words == 3 || words == 4) && ng_text_to_number(token.text, &number) &&
            fabs(number) < NG_FARTHEST_MAP_POINT)
            coordinates[point].axis[words - 3] = number;
        point += token.type == NG_TOKEN_MARK && words > 0;
        words = token.type == NG_TOKEN_MARK ? 0 : words + 1;
    }
    return coordinates;
}

/// The alignment that gives a triangle's corners those coordinates.
static ng_alignment align_triangle(const ng_dvec corners[3], const ng_dvec coordinates[3])
{
    ng_basis edges = {{ng_sub(corners[1], corners[0]), ng_sub(corners[2], corners[0])}};
    edges.axis[2] = ng_normalize(ng_cross(edges.axis[0], edges.axis[1]));
    ng_alignment alignment = {.scales = {1, 1}};
    for (int i = 0; i < 2; i++) {
        const double first = coordinates[0].axis[i];
        alignment.axes[i] = ng_gradient_in_world(
            &edges, ng_dv(coordinates[1].axis[i] - first, coordinates[2].axis[i] - first, 0));
        alignment.offsets[i] = first - ng_dot(alignment.axes[i], corners[0]);
    }
    return alignment;
}

static void add_patch(reader *r, const ng_map_patch *patch)
{
    ng_dvec *controls = read_patch_coordinates(patch);
    ng_dvec *corners = ng_patch_triangles(r->map, patch, &r->map->points.items[patch->first_point]);
    ng_dvec *coordinates = ng_patch_triangles(r->map, patch, controls);
    ng_face_look look = look_of(r, &(ng_map_face){.texture = patch->texture});
    look.form = NG_ALIGNMENT_IN_REPEATS;
    for (size_t i = 0, count = ng_patch_triangle_count(r->map, patch); i < count; i++) {
        look.alignment = align_triangle(corners + 3 * i, coordinates + 3 * i);
        NG_PUSH(r->looks.faces, look);
    }
    free(controls);
    free(corners);
    free(coordinates);
}

ng_face_looks ng_face_looks_make(const ng_map *map)
{
    reader r = {map, ng_materials_make(map), .numbers = NG_TABLE_OF(uint32_t)};
    r.looks.faces.items = ng_alloc(map->faces.count + 1, sizeof(ng_face_look));
    r.looks.faces.count = r.looks.faces.capacity = map->faces.count;
    NG_EACH (const ng_map_entity, entity, map->entities)
        add_entity(&r, entity);
    NG_EACH (const ng_map_patch, patch, map->patches)
        if (patch->first_triangle < NG_MAX_SOLIDS) // the map is refused if the rest are all solid
            add_patch(&r, patch);
    ng_materials_free(&r.materials);
    ng_table_free(&r.numbers);
    return r.looks;
}

void ng_face_looks_free(ng_face_looks *looks)
{
    NG_EACH (char *, name, looks->textures)
        free(*name);
    free(looks->textures.items);
    free(looks->faces.items);
}
