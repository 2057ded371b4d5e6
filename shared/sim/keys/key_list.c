#include "shared/sim/keys/key_list.h"

#include "shared/sim/keys/heading.h"
#include "shared/sim/world/entities.h"

#define USUAL_ADDED_KEYS 8

ng_key_list ng_key_list_make(ng_game game, const ng_kind *kind, ng_keys source)
{
    ng_key_list list = {game, kind, source, .stored_count = source.count};
    const ng_pose pose = kind->original != NULL ? kind->original->pose : ng_keys_pose(game, source);
    NG_RESERVE(list.keys, source.count + USUAL_ADDED_KEYS);
    NG_RESERVE(list.states, source.count + USUAL_ADDED_KEYS);
    for (size_t i = 0; i < source.count; i++) {
        NG_PUSH(list.keys, source.items[i]);
        NG_PUSH(list.states, (ng_key_state){.pose = pose});
    }
    return list;
}

void ng_key_list_free(ng_key_list *list)
{
    NG_EACH (char *, text, list->texts)
        ng_free(*text);
    ng_free(list->texts.items);
    ng_free(list->keys.items);
    ng_free(list->states.items);
}

size_t ng_key_list_index(const ng_key_list *list, ng_text name)
{
    for (size_t i = list->keys.count; i-- > 0;)
        if (ng_is_same_key_name(list->keys.items[i].name, name))
            return i;
    return list->keys.count;
}

ng_key_state ng_key_list_state(const ng_key_list *list, const char *name)
{
    const size_t index = ng_key_list_index(list, ng_text_of(name));
    return index < list->keys.count ? list->states.items[index] : (ng_key_state){0};
}

size_t ng_key_list_put(ng_key_list *list, ng_map_key key)
{
    const size_t index = ng_key_list_index(list, key.name);
    if (index == list->keys.count) {
        NG_PUSH(list->keys, key);
        NG_PUSH(list->states, (ng_key_state){.pose.rotation = NG_NO_ROTATION});
    }
    list->keys.items[index].value = key.value;
    return index;
}

ng_text ng_key_list_own(ng_key_list *list, ng_buffer text)
{
    NG_PUSH(list->texts, text.items);
    return ng_buffer_text(&text);
}

size_t ng_key_list_put_owned(ng_key_list *list, const char *name, ng_buffer value)
{
    return ng_key_list_put(list, (ng_map_key){ng_text_of(name), ng_key_list_own(list, value)});
}
