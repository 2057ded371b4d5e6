#include "shared/sim/links/fresh_name.h"

#include "shared/sim/keys/entity_list.h"
#include "shared/sim/keys/point_entity.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define LONGEST_STEM 24

typedef struct stem {
    char text[LONGEST_STEM + 2];
} stem;

/// What is left of the class without a prefix that says little, in letters that every game takes.
static stem class_stem(ng_text class)
{
    if (ng_matches_any(class, "func_* monster_* npc_* info_* item_* weapon_* misc_* path_*"))
        class = ng_text_skip(
            class, (size_t)((const char *)memchr(class.start, '_', class.length) - class.start) + 1);
    stem made = {""};
    size_t length = 0;
    for (size_t i = 0; i < class.length && length < LONGEST_STEM; i++) {
        const char c = ng_lower_case(class.start[i]);
        if ((c >= 'a' && c <= 'z') || (length > 0 && (c == '_' || (c >= '0' && c <= '9'))))
            made.text[length++] = c;
    }
    if (length > 0 && made.text[length - 1] <= '9')
        made.text[length] = '_';
    return length > 0 ? made : (stem){"entity"};
}

/// Among the map's entities of one stem.
typedef struct rank {
    uint32_t place, count; // the first is 0 if the prop is none of them
} rank;

static rank name_rank(const ng_level *level, const ng_prop *prop, const stem *own)
{
    const uint32_t wanted = ng_prop_is_in_map(level, prop) ? prop->entity : 0;
    rank found = {0};
    for (uint32_t entity = 1; entity <= level->keys.map_entity_count; entity++) {
        const stem other = class_stem(ng_keys_value(ng_key_index_get(&level->keys, entity), "classname"));
        if (strcmp(other.text, own->text) != 0)
            continue;
        found.count++;
        found.place = entity == wanted ? found.count : found.place;
    }
    return found;
}

static void note_if_alike(ng_table *taken, const stem *own, ng_text text)
{
    if (ng_text_starts_with(text, own->text))
        ng_table_put(taken, ng_text_hash(text));
}

ng_name ng_fresh_name(const ng_world *world, const ng_name_index *index, const ng_prop *prop)
{
    const stem own = class_stem(ng_prop_class(world->level, &world->blobs, prop));
    const rank in_map = name_rank(world->level, prop, &own);
    ng_table taken = NG_TABLE_OF(char);
    NG_EACH (const ng_map_key, key, world->level->keys.keys) // an undo can bring any of them back
        note_if_alike(&taken, &own, ng_text_trim(key->value));
    NG_EACH (const ng_mention, mention, index->mentions)
        note_if_alike(&taken, &own, mention->name);
    const uint32_t creator = prop->id.creator != NG_MAP_CREATOR ? prop->id.creator : 0;
    ng_name name;
    uint32_t attempt = 0;
    do {
        if (in_map.place > 0)
            snprintf(name.text, sizeof(name.text), "%s%" PRIu64, own.text,
                     in_map.place + (uint64_t)attempt * in_map.count);
        else
            snprintf(name.text, sizeof(name.text),
                     attempt == 0 ? "%s%" PRIu32 "_%" PRIu32 : "%s%" PRIu32 "_%" PRIu32 "_%" PRIu32, own.text,
                     creator, prop->id.serial, attempt);
        attempt++;
    } while (ng_table_find(&taken, ng_text_hash(ng_text_of(name.text))) != NULL);
    ng_table_free(&taken);
    return name;
}
