// Splits a .map file into tokens.
#pragma once

#include "shared/base/text.h"

typedef enum ng_token_type {
    NG_TOKEN_END,
    NG_TOKEN_MARK, // one of { } ( ) [ ]
    NG_TOKEN_WORD,
    NG_TOKEN_STRING,   // without its quotes
    NG_TOKEN_UNCLOSED, // a string whose closing quote is missing
} ng_token_type;

typedef struct ng_token {
    ng_token_type type;
    ng_text text;
    uint32_t line;
} ng_token;

typedef struct ng_lexer {
    const char *next; // terminated
    uint32_t line;
} ng_lexer;

ng_token ng_lexer_take(ng_lexer *lexer);

/// A texture's name runs to the next blank, and may hold marks: "{grate" and "sign(2)" are names.
ng_token ng_lexer_take_texture(ng_lexer *lexer);

static inline ng_token ng_lexer_peek(ng_lexer lexer)
{
    return ng_lexer_take(&lexer);
}

static inline bool ng_token_is(ng_token token, char mark)
{
    return token.type == NG_TOKEN_MARK && token.text.start[0] == mark;
}
