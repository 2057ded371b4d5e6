#include "client/editor/categories.h"

#include <string.h>

/// Fewer classes than this with one prefix go under "other".
#define SMALLEST_GROUP 2

/// So many need no groups, if the map uses them all.
#define FEW_CLASSES 10

typedef struct entry {
    const char *name;
    size_t prefix_length, uses;
    int32_t kind;
} entry;

static int compare_prefixes(const entry *a, const entry *b)
{
    const int order =
        memcmp(a->name, b->name, a->prefix_length < b->prefix_length ? a->prefix_length : b->prefix_length);
    return order != 0 ? order : (int)a->prefix_length - (int)b->prefix_length;
}

static int by_name(const void *a, const void *b)
{
    const int order = compare_prefixes(a, b);
    return order != 0 ? order : strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static int by_uses(const void *a, const void *b)
{
    const size_t first = ((const entry *)a)->uses;
    const size_t second = ((const entry *)b)->uses;
    return first != second ? (first < second) - (first > second) : by_name(a, b);
}

/// Of the kinds added since the last one, if there are any.
static void end_category(ng_categories *all, ng_text name, bool is_prefix)
{
    const ng_category *last = all->list.count > 0 ? &all->list.items[all->list.count - 1] : NULL;
    const size_t first = last != NULL ? last->first + last->count : 0;
    if (all->kinds.count > first)
        NG_PUSH(all->list, (ng_category){ng_name_from(name), first, all->kinds.count - first, is_prefix});
}

/// Adds either each large group as a category, or the kinds of all the small ones.
static void add_groups(ng_categories *all, const entry *classes, size_t count, bool large)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_prefixes(&classes[first], &classes[end]) == 0)
            end++;
        for (size_t i = first; i < end && large == (end - first >= SMALLEST_GROUP); i++)
            NG_PUSH(all->kinds, classes[i].kind);
        if (large)
            end_category(all, (ng_text){classes[first].name, classes[first].prefix_length}, true);
    }
}

ng_categories ng_categories_make(const ng_level *level)
{
    ng_categories all = {0};
    entry *classes = ng_alloc(level->kinds.count, sizeof(entry));
    size_t count = 0;
    NG_EACH (const ng_prop, prop, level->initial_props)
        classes[prop->kind].uses++;
    for (size_t kind = 0; kind < level->kinds.count; kind++) {
        const char *name = level->kinds.items[kind].name.text;
        if (ng_kind_is_class(&level->kinds.items[kind]))
            classes[count++] = (entry){name, strcspn(name, "_"), classes[kind].uses, (int32_t)kind};
    }
    qsort(classes, count, sizeof(entry), by_uses);
    for (size_t i = 0; i < count && classes[i].uses > 0; i++)
        NG_PUSH(all.kinds, classes[i].kind);
    end_category(&all, ng_text_of("In this map"), false);
    if (all.kinds.count < count || count > FEW_CLASSES) {
        qsort(classes, count, sizeof(entry), by_name);
        add_groups(&all, classes, count, true);
        add_groups(&all, classes, count, false);
        end_category(&all, ng_text_of("other"), false);
    }
    for (size_t kind = 0; kind < level->kinds.count; kind++)
        if (!ng_kind_is_entity(&level->kinds.items[kind]) &&
            !ng_kind_is_part_of_prefab(&level->kinds.items[kind]))
            NG_PUSH(all.kinds, (int32_t)kind);
    end_category(&all, ng_text_of("Props"), false);
    free(classes);
    return all;
}

void ng_categories_free(ng_categories *all)
{
    free(all->list.items);
    free(all->kinds.items);
}

int32_t ng_category_kind(const ng_categories *all, size_t category, size_t place)
{
    const bool exists = category < all->list.count && place < all->list.items[category].count;
    return exists ? all->kinds.items[all->list.items[category].first + place] : NG_NO_KIND;
}

size_t ng_category_place(const ng_categories *all, size_t category, int32_t kind)
{
    size_t place = 0;
    for (int32_t found; (found = ng_category_kind(all, category, place)) != NG_NO_KIND && found != kind;)
        place++;
    return place;
}

bool ng_categories_find(const ng_categories *all, int32_t kind, size_t *category)
{
    for (size_t i = 0; i <= all->list.count; i++) {
        const size_t tried = i == 0 ? *category : i - 1;
        if (ng_category_kind(all, tried, ng_category_place(all, tried, kind)) != NG_NO_KIND) {
            *category = tried;
            return true;
        }
    }
    return false;
}

int32_t ng_categories_step(const ng_categories *all, size_t *category, int32_t kind, int32_t step)
{
    const size_t place = ng_category_place(all, *category, kind);
    if (ng_category_kind(all, *category, place) == NG_NO_KIND)
        return ng_category_kind(all, *category, 0);
    const size_t total = all->kinds.count;
    const size_t next = (all->list.items[*category].first + place + (size_t)((int64_t)total + step)) % total;
    for (*category = all->list.count - 1; all->list.items[*category].first > next;)
        --*category;
    return all->kinds.items[next];
}
