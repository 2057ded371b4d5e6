#include "client/brushes/texture_list.h"

#include "client/brushes/brush_commands.h"
#include "shared/map/compile/textures.h"
#include "shared/sim/world/brush.h"

#include <string.h>
#include <strings.h>

void ng_texture_list_free(ng_texture_list *list)
{
    NG_EACH (ng_listed_texture, texture, list->all)
        free(texture->name);
    free(list->all.items);
    free(list->found.items);
    ng_table_free(&list->places);
    ng_table_free(&list->seen_data);
    *list = (ng_texture_list){0};
}

static ng_listed_texture *add(ng_texture_list *list, ng_text name)
{
    size_t *place = ng_table_put(&list->places, ng_text_hash(name));
    if (*place == 0) {
        const ng_texture_name decoded = ng_texture_name_from(name);
        NG_PUSH(list->all, (ng_listed_texture){.name = ng_text_copy(ng_text_of(decoded.text))});
        *place = list->all.count;
        list->has_new_names = true;
    }
    list->has_new_uses = true;
    return &list->all.items[*place - 1];
}

static void count_faces(ng_texture_list *list, const ng_world *world, const ng_prop *brush)
{
    ng_brush_faces faces = {0};
    if (ng_brush_read(world->level, &world->blobs, brush, &faces))
        NG_EACH (const ng_brush_face, face, faces)
            add(list, face->style.texture)->faces++;
    free(faces.items);
}

static void add_map(ng_texture_list *list, const ng_world *world)
{
    list->places = NG_TABLE_OF(size_t);
    list->seen_data = NG_TABLE_OF(char);
    for (uint32_t solid = 1; solid <= world->level->map_solid_count; solid++)
        count_faces(list, world, &ng_level_solid(world->level, solid)->original);
}

static void add_edited(ng_texture_list *list, const ng_world *world)
{
    for (size_t i = 0; i < world->props.count && world->brush_rows > 0; i++) {
        const ng_prop *prop = ng_world_prop_at(world, i);
        if (ng_prop_is_brush(prop) && prop->data != 0 &&
            ng_table_find(&list->seen_data, prop->data) == NULL) {
            ng_table_put(&list->seen_data, prop->data);
            count_faces(list, world, prop);
        }
    }
}

static void add_game(ng_texture_list *list, ng_text names)
{
    while (names.length > 0) {
        const char *end = memchr(names.start, '\n', names.length);
        const size_t length = end != NULL ? (size_t)(end - names.start) : names.length;
        if (length > 0)
            add(list, (ng_text){names.start, length});
        names = ng_text_skip(names, length + (end != NULL));
    }
}

/// How well it would do for a first wall. 0 is not at all: a tool, a liquid, the sky or a placeholder.
static uint64_t merit_of(const ng_listed_texture *texture)
{
    const ng_text name = ng_text_of(texture->name);
    if (ng_is_placeholder_texture(name) || strchr("*+-!{", texture->name[0]) != NULL ||
        NG_TEXT_ANY(ng_text_contains, name, "sky", "clip", "trigger", "skip", "hint", "origin", "nodraw",
                    "null", "tools/", "common/"))
        return 0;
    const uint64_t by_name = ng_text_starts_with(name, "wall")                      ? 3
                             : NG_TEXT_ANY(ng_text_contains, name, "wall", "brick") ? 2
                                                                                    : 1;
    return by_name + 3 * (uint64_t)texture->faces;
}

static void suggest(ng_texture_list *list)
{
    uint64_t best = 0;
    NG_EACH (const ng_listed_texture, texture, list->all) {
        list->suggestion = merit_of(texture) > best ? texture->name : list->suggestion;
        best = list->suggestion == texture->name ? merit_of(texture) : best;
    }
}

void ng_texture_list_update(ng_texture_list *list, const ng_world *world, ng_text game)
{
    const bool gets_map = !list->has_map;
    const bool gets_game = !list->has_game && game.length > 0;
    if (gets_map)
        add_map(list, world);
    if (gets_map || list->world_hash != world->hash)
        add_edited(list, world);
    if (gets_game)
        add_game(list, game);
    if (gets_map || gets_game)
        suggest(list);
    list->has_map = true;
    list->has_game = list->has_game || gets_game;
    list->world_hash = world->hash;
}

static bool has_words(const char *name, ng_text words)
{
    for (ng_text word; (word = ng_text_take_word(&words)).length > 0;)
        if (!ng_text_contains(ng_text_of(name), ng_name_from(word).text))
            return false;
    return true;
}

/// Liquids and animations, whose names start with a sign, come after the walls.
static int by_use(const void *a, const void *b)
{
    const ng_listed_texture *first = a;
    const ng_listed_texture *second = b;
    if (first->faces != second->faces)
        return first->faces > second->faces ? -1 : 1;
    const int signs = (first->name[0] < '0') - (second->name[0] < '0');
    return signs != 0 ? signs : strcasecmp(first->name, second->name);
}

void ng_texture_list_search(ng_texture_list *list, const ng_name *words, bool may_reorder)
{
    const bool is_due = list->has_new_names || (list->has_new_uses && may_reorder);
    if (!is_due && strcmp(words->text, list->search.text) == 0)
        return;
    list->search = *words;
    list->has_new_names = list->has_new_uses = false;
    list->found.count = list->used_count = 0;
    NG_EACH (const ng_listed_texture, texture, list->all) {
        if (has_words(texture->name, ng_text_of(words->text))) {
            NG_PUSH(list->found, *texture);
            list->used_count += texture->faces > 0;
        }
    }
    NG_SORT(list->found, by_use);
}
