#include "shared/map/parse/numbers.h"

ng_numbers ng_numbers_take(ng_lexer *lexer, size_t most)
{
    ng_numbers taken = {0};
    for (ng_token token; taken.count < most && (token = ng_lexer_take(lexer)).type != NG_TOKEN_END;) {
        taken.has_axes = taken.has_axes || ng_token_is(token, '[');
        if (token.type == NG_TOKEN_MARK)
            continue;
        if (token.text.start + token.text.length > lexer->end) // the file goes on, but the word ends here
            token.text.length = (size_t)(lexer->end - token.text.start);
        double *number = &taken.items[taken.count];
        if (!ng_text_to_number(token.text, number) || fabs(*number) > UINT32_MAX) {
            *number = 0;
            taken.is_flawed = true;
        }
        taken.words[taken.count++] = token.text;
    }
    return taken;
}

ng_numbers ng_numbers_of(ng_text text)
{
    ng_lexer lexer = ng_lexer_over(text);
    return ng_numbers_take(&lexer, NG_MOST_NUMBERS);
}
