#include "client/view/search.h"

static bool has_every_word(const char *name, ng_text words)
{
    for (ng_text word = ng_text_take_word(&words); word.length > 0; word = ng_text_take_word(&words))
        if (!ng_text_contains(ng_text_of(name), ng_name_from(word).text))
            return false;
    return true;
}

ng_search_results ng_search_run(const ng_search *search, const ng_level *level)
{
    const ng_text words = ng_text_trim(ng_text_of(search->text.text));
    const int32_t exact = ng_level_find_kind(level, words);
    ng_search_results results = {{exact}, .count = exact != NG_NO_KIND};
    for (int32_t kind = 0; kind < (int32_t)level->kinds.count; kind++) {
        if (kind == exact || !has_every_word(level->kinds.items[kind].name.text, words))
            continue;
        if (results.count < NG_SEARCH_RESULTS)
            results.kinds[results.count++] = kind;
        else
            results.more++;
    }
    results.chosen = results.count > 0 ? (search->choice % results.count + results.count) % results.count : 0;
    return results;
}
