#include "shared/map/parse/vmf_blocks.h"

#include "shared/map/parse/lexer.h"

void ng_vmf_visit_keys(ng_text parent, const char *block, ng_key_visitor *visit, void *context)
{
    ng_lexer lexer = ng_lexer_make(parent, "", NULL);
    int depth = 0;
    bool is_wanted = false;
    for (ng_token name; (name = ng_lexer_take(&lexer)).type != NG_TOKEN_END;) {
        if (ng_token_is(name, '}')) {
            depth--;
            continue;
        }
        const ng_token value = ng_lexer_take(&lexer);
        if (!ng_token_is(value, '{')) {
            if (depth == 2 && is_wanted)
                visit(context, (ng_map_key){name.text, value.text});
        } else if (++depth == 2) {
            is_wanted = ng_text_is(name.text, block);
        }
    }
}
