#include "shared/map/parse/vmf_blocks.h"

#include "shared/map/parse/numbers.h"

bool ng_vmf_take_item(ng_text *rest, ng_vmf_item *item)
{
    if (rest->length == 0)
        return false;
    ng_lexer lexer = ng_lexer_over(*rest);
    const ng_token name = ng_lexer_take(&lexer);
    const ng_token value = ng_lexer_take(&lexer);
    if (value.type == NG_TOKEN_END)
        return false;
    *item = (ng_vmf_item){name.text, value.text, .is_block = ng_token_is(value, '{')};
    ng_token last = value;
    for (int depth = item->is_block; depth > 0 && last.type != NG_TOKEN_END;) {
        last = ng_lexer_take(&lexer);
        depth += ng_token_is(last, '{') - ng_token_is(last, '}');
    }
    if (item->is_block)
        item->value = (ng_text){value.text.start + 1, (size_t)(last.text.start - value.text.start - 1)};
    item->text.start = name.text.start - (name.type == NG_TOKEN_STRING);
    item->text.length = (size_t)(lexer.next - item->text.start);
    *rest = ng_text_skip(*rest, (size_t)(lexer.next - rest->start));
    return true;
}

static ng_vmf_item find_item(ng_text parent, const char *name, bool is_block)
{
    ng_vmf_item whole = {0};
    ng_vmf_item found = {0};
    ng_vmf_take_item(&parent, &whole);
    for (ng_vmf_item item; ng_vmf_take_item(&whole.value, &item);)
        if (item.is_block == is_block && ng_text_is(item.name, name))
            found = item;
    return found;
}

ng_vmf_item ng_vmf_find_key(ng_text parent, const char *name)
{
    return find_item(parent, name, false);
}

ng_vmf_item ng_vmf_find_block(ng_text parent, const char *name)
{
    return find_item(parent, name, true);
}
