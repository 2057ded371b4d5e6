#include "shared/sim/edit/id_list.h"

#include "shared/sim/edit/action.h"

#include <inttypes.h>

#define LONGEST_WORDS sizeof(" 4294967295:4294967295-4294967295 ...")

void ng_id_list_write(ng_ids *ids, bool is_cut_short, ng_buffer *text)
{
    text->count = 0;
    for (uint32_t creator = 0; ids->count > 0 && text->count + LONGEST_WORDS <= NG_LONGEST_ACTION_TEXT;) {
        const ng_id first = ids->items[0];
        uint32_t run = 1;
        while (run < ids->count && ng_id_equal(ids->items[run], (ng_id){first.creator, first.serial + run}) &&
               first.serial + run != 0)
            run++;
        ng_buffer_add(text, ng_text_of(text->count > 0 ? " " : ""));
        if (first.creator != creator)
            ng_buffer_print(text, "%" PRIu32 ":", first.creator);
        ng_buffer_print(text, "%" PRIu32, first.serial);
        if (run > 1)
            ng_buffer_print(text, "-%" PRIu32, first.serial + run - 1);
        creator = first.creator;
        *ids = (ng_ids){ids->items + run, ids->count - run};
    }
    if (ids->count == 0 && is_cut_short)
        ng_buffer_add(text, ng_text_of(" ..."));
}

static bool take_id_number(ng_text *word, uint32_t *number)
{
    uint64_t value = 0;
    size_t length = 0;
    while (length < word->length && word->start[length] >= '0' && word->start[length] <= '9' &&
           value <= UINT32_MAX)
        value = value * 10 + (uint64_t)(word->start[length++] - '0');
    *word = ng_text_skip(*word, length);
    *number = (uint32_t)value;
    return length > 0 && value <= UINT32_MAX;
}

static bool take_prefix(ng_text *word, const char *sign)
{
    const bool is_there = ng_text_starts_with(*word, sign);
    *word = ng_text_skip(*word, is_there);
    return is_there;
}

static bool read_word(ng_text word, uint32_t *creator, ng_found_props *list)
{
    uint32_t first = 0;
    bool is_read = take_id_number(&word, &first);
    if (take_prefix(&word, ":")) {
        *creator = first;
        is_read = is_read && take_id_number(&word, &first);
    }
    uint32_t last = first;
    if (!is_read || (take_prefix(&word, "-") && !take_id_number(&word, &last)) || word.length > 0 ||
        last < first)
        return false;
    uint64_t serial = first;
    for (; serial <= last && list->count < NG_MAX_SELECTION; serial++)
        list->ids[list->count++] = (ng_id){*creator, (uint32_t)serial};
    list->is_cut_short = list->is_cut_short || serial <= last;
    return true;
}

bool ng_id_list_read(ng_text text, ng_found_props *list)
{
    uint32_t creator = 0;
    list->count = 0;
    list->is_cut_short = false;
    for (ng_text word; (word = ng_text_take_word(&text)).length > 0;)
        if (ng_text_is(word, "..."))
            list->is_cut_short = true;
        else if (!read_word(word, &creator, list))
            return false;
    return true;
}
