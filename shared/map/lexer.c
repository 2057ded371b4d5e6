#include "shared/map/lexer.h"

#include <string.h>

static bool is_mark(char c)
{
    return c == '{' || c == '}' || c == '(' || c == ')' || c == '[' || c == ']';
}

static bool starts_comment(const char *text)
{
    return text[0] == ';' || (text[0] == '/' && text[1] == '/');
}

static void skip_blanks_and_comments(ng_lexer *lexer)
{
    while (ng_is_blank(*lexer->next) || starts_comment(lexer->next)) {
        lexer->line += *lexer->next == '\n';
        lexer->next += ng_is_blank(*lexer->next) ? 1 : strcspn(lexer->next, "\n");
    }
}

static ng_token take(ng_lexer *lexer, ng_token_type type, size_t length)
{
    const ng_token token = {type, {lexer->next, length}, lexer->line};
    lexer->next += length;
    return token;
}

/// In "C:\wads\" the last backslash belongs to the path.
static bool escapes_quote(const char *text)
{
    if (text[0] != '\\' || text[1] != '"')
        return false;
    const char after = text[2 + strspn(text + 2, " \t\r")];
    return after != '\n' && after != '\0';
}

static ng_token take_string(ng_lexer *lexer)
{
    const char *end = ++lexer->next;
    while (*end != '"' && *end != '\n' && *end != '\0')
        end += escapes_quote(end) ? 2 : 1;
    const bool closed = *end == '"';
    const ng_token token =
        take(lexer, closed ? NG_TOKEN_STRING : NG_TOKEN_UNCLOSED, (size_t)(end - lexer->next));
    lexer->next += closed;
    return token;
}

static ng_token take_token(ng_lexer *lexer, bool marks_count)
{
    skip_blanks_and_comments(lexer);
    const char *end = lexer->next;
    if (*end == '\0')
        return take(lexer, NG_TOKEN_END, 0);
    if (*end == '"')
        return take_string(lexer);
    if (marks_count && is_mark(*end))
        return take(lexer, NG_TOKEN_MARK, 1);
    while (*end != '\0' && !ng_is_blank(*end) && !(marks_count && (is_mark(*end) || starts_comment(end))))
        end++;
    return take(lexer, NG_TOKEN_WORD, (size_t)(end - lexer->next));
}

ng_token ng_lexer_take(ng_lexer *lexer)
{
    return take_token(lexer, true);
}

ng_token ng_lexer_take_texture(ng_lexer *lexer)
{
    return take_token(lexer, false);
}
