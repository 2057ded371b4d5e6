#include "client/editor/search.h"

#include <string.h>

typedef enum match {
    MATCH_WHOLE,
    MATCH_STARTS, // each word starts the name, or a part of it
    MATCH_ANYWHERE,
    MATCH_NONE,
} match;

static match match_word(const char *name, ng_name word)
{
    match best = MATCH_NONE;
    for (const char *at = name; *at != '\0' && best != MATCH_STARTS; at++)
        if (ng_text_starts_with(ng_text_of(at), word.text))
            best = at == name || strchr("_- ", at[-1]) != NULL ? MATCH_STARTS : MATCH_ANYWHERE;
    return best;
}

static match match_name(const char *name, ng_text words)
{
    match worst = ng_text_is(ng_text_trim(words), name) ? MATCH_WHOLE : MATCH_STARTS;
    for (ng_text word = ng_text_take_word(&words); word.length > 0 && worst != MATCH_WHOLE;
         word = ng_text_take_word(&words)) {
        const match next = match_word(name, ng_name_from(word));
        worst = next > worst ? next : worst;
    }
    return worst;
}

ng_search_results ng_search_run(const ng_search *search, const ng_level *level)
{
    ng_search_results results = {.count = 0};
    for (match wanted = MATCH_WHOLE; wanted < MATCH_NONE; wanted++) {
        for (int32_t kind = 0; kind < (int32_t)level->kinds.count; kind++) {
            if (match_name(level->kinds.items[kind].name.text, ng_text_of(search->text.text)) != wanted)
                continue;
            if (results.count < NG_SEARCH_RESULTS)
                results.kinds[results.count++] = kind;
            else
                results.more++;
        }
    }
    results.chosen = results.count > 0 ? (search->choice % results.count + results.count) % results.count : 0;
    return results;
}
