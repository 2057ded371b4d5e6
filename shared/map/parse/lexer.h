// Splits a .map or .vmf file into tokens, which point into it.
#pragma once

#include "shared/base/error.h"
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
    const char *next, *end; // a terminator or padding is at the end
    uint32_t line;
    const char *path; // these two are for failures
    ng_error *error;
    bool no_comment_closes; // in the rest of the text, which is then not searched again
} ng_lexer;

ng_lexer ng_lexer_make(ng_text text, const char *path, ng_error *error);

ng_token ng_lexer_take(ng_lexer *lexer);

/// A texture's name runs to the next blank, and may hold marks: "{grate" and "sign(2)" are names.
ng_token ng_lexer_take_texture(ng_lexer *lexer);

/// The first character of the next token; 0 at the end.
char ng_lexer_peek(ng_lexer *lexer);

/// These fail with the file, the line and what was `wanted`.
bool ng_lexer_unexpected(const ng_lexer *lexer, ng_token found, const char *wanted);
bool ng_lexer_take_mark(ng_lexer *lexer, char mark);
bool ng_lexer_take_numbers(ng_lexer *lexer, double *numbers, size_t count, const char *wanted);

/// At the line that the lexer has reached.
#define ng_lexer_fail(lexer, ...) ng_fail_at((lexer)->error, (lexer)->path, (lexer)->line, __VA_ARGS__)

static inline bool ng_token_is(ng_token token, char mark)
{
    return token.type == NG_TOKEN_MARK && token.text.start[0] == mark;
}

static inline bool ng_token_is_text(ng_token token)
{
    return token.type == NG_TOKEN_WORD || token.type == NG_TOKEN_STRING;
}
