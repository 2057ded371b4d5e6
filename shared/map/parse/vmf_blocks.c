#include "shared/map/parse/vmf_blocks.h"

#include "shared/map/parse/lexer.h"

const char *ng_vmf_find_block(ng_text parent, const char *block)
{
    ng_lexer lexer = ng_lexer_make(parent, "", NULL);
    int depth = 0;
    for (ng_token name; (name = ng_lexer_take(&lexer)).type != NG_TOKEN_END;) {
        if (ng_token_is(name, '}')) {
            depth--;
            continue;
        }
        const ng_token value = ng_lexer_take(&lexer);
        if (ng_token_is(value, '{') && ++depth == 2 && ng_text_is(name.text, block))
            return value.text.start;
    }
    return NULL;
}
