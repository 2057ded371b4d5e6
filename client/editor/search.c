#include "client/editor/search.h"

#include "client/editor/categories.h"

#include <string.h>

/// Of one typed word, from the closest.
typedef enum match {
    MATCH_WHOLE,
    MATCH_FIRST_PART, // parts are what "_", "-" and spaces divide
    MATCH_START,
    MATCH_PART,
    MATCH_START_OF_PART,
    MATCH_ANYWHERE,
    MATCH_NONE,
} match;

static match match_at(const char *name, const char *at, size_t length)
{
    const bool ends_part = strchr("_- ", at[length]) != NULL;
    if (at == name)
        return ends_part ? MATCH_FIRST_PART : MATCH_START;
    if (strchr("_- ", at[-1]) == NULL)
        return MATCH_ANYWHERE;
    return ends_part ? MATCH_PART : MATCH_START_OF_PART;
}

static match match_word(const char *name, ng_name word)
{
    match best = MATCH_NONE;
    for (const char *at = name; *at != '\0'; at++) {
        const match here =
            ng_text_starts_with(ng_text_of(at), word.text) ? match_at(name, at, strlen(word.text)) : best;
        best = here < best ? here : best;
    }
    return best;
}

size_t ng_search_rank(const char *name, ng_text words)
{
    if (ng_text_is(ng_text_trim(words), name))
        return MATCH_WHOLE;
    match worst = MATCH_WHOLE;
    for (ng_text word = ng_text_take_word(&words); word.length > 0; word = ng_text_take_word(&words)) {
        const match next = match_word(name, ng_name_from(word));
        worst = next > worst ? next : worst;
    }
    if (worst == MATCH_NONE)
        return SIZE_MAX;
    return worst == MATCH_WHOLE ? 0 : worst * sizeof(ng_name) + strlen(name);
}

static void insert(ng_search_results *results, size_t ranks[NG_SEARCH_RESULTS], int32_t kind, size_t own)
{
    int place = results->count;
    results->more += place == NG_SEARCH_RESULTS;
    results->count += place < NG_SEARCH_RESULTS;
    for (; place > 0 && ranks[place - 1] > own; place--) {
        if (place < NG_SEARCH_RESULTS) {
            ranks[place] = ranks[place - 1];
            results->kinds[place] = results->kinds[place - 1];
        }
    }
    if (place < NG_SEARCH_RESULTS) {
        ranks[place] = own;
        results->kinds[place] = kind;
    }
}

ng_search_results ng_search_run(const ng_search *search, const ng_level *level)
{
    ng_search_results results = {.count = 0};
    size_t ranks[NG_SEARCH_RESULTS] = {0};
    ng_categories all = ng_categories_make(level);
    bool *is_seen = ng_alloc(level->kinds.count, sizeof(bool)); // a kind may be in two categories
    NG_EACH (const int32_t, kind, all.kinds) {
        const size_t own = ng_search_rank(level->kinds.items[*kind].name.text, ng_text_of(search->text.text));
        if (own != SIZE_MAX && !is_seen[*kind])
            insert(&results, ranks, *kind, own);
        is_seen[*kind] = true;
    }
    free(is_seen);
    ng_categories_free(&all);
    results.chosen = results.count > 0 ? (search->choice % results.count + results.count) % results.count : 0;
    return results;
}
