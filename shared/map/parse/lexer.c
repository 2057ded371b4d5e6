#include "shared/map/parse/lexer.h"

#include "shared/os/encoding.h"

#include <string.h>

enum {
    BLANK = 1,
    MARK = 2,
    SLASH = 4,
};

/// A table, since every byte of a map passes through here.
static const uint8_t classes[256] = {
    ['\0'] = BLANK, [0x1A] = BLANK, [' '] = BLANK, ['\t'] = BLANK, ['\n'] = BLANK, ['\v'] = BLANK,
    ['\f'] = BLANK, ['\r'] = BLANK, ['{'] = MARK,  ['}'] = MARK,   ['('] = MARK,   [')'] = MARK,
    ['['] = MARK,   [']'] = MARK,   ['/'] = SLASH, [';'] = SLASH,
};

ng_lexer ng_lexer_make(ng_text text, const char *path, ng_error *error)
{
    const ng_text body = ng_text_body(text);
    return (ng_lexer){body.start, body.start + body.length, 1, path, error, false};
}

static bool is_a(char c, uint8_t class)
{
    return (classes[(uint8_t)c] & class) != 0;
}

static bool starts_comment(const char *text)
{
    return text[0] == ';' || (text[0] == '/' && text[1] == '/');
}

/// Doom 3 has C's other sort of comment too. Returns where it ends; `at`, if none starts there.
static const char *past_block_comment(ng_lexer *lexer, const char *at)
{
    if (at[0] != '/' || at[1] != '*' || lexer->no_comment_closes)
        return at;
    const uint32_t line = lexer->line;
    const char *end = at + 2;
    for (; end < lexer->end && (end[0] != '*' || end[1] != '/'); end++)
        lexer->line += ng_ends_line(end);
    if (end < lexer->end)
        return end + 2;
    lexer->line = line; // it is never closed, so it is a word that the grammar will refuse
    lexer->no_comment_closes = true;
    return at;
}

char ng_lexer_peek(ng_lexer *lexer)
{
    const char *at = lexer->next;
    while (at < lexer->end) {
        while (at < lexer->end && (is_a(*at, BLANK) || starts_comment(at))) {
            lexer->line += ng_ends_line(at);
            at += is_a(*at, BLANK) ? 1 : strcspn(at, "\r\n\x1A");
        }
        const char *after = past_block_comment(lexer, at);
        if (after == at)
            break;
        at = after;
    }
    lexer->next = at;
    return (char)(at < lexer->end ? *at : '\0');
}

static ng_token take(ng_lexer *lexer, ng_token_type type, size_t length)
{
    const ng_token token = {type, {lexer->next, length}, lexer->line};
    lexer->next += length;
    return token;
}

static const char *past_indent(const char *text)
{
    return text + strspn(text, " \t");
}

static bool is_last_on_line(const char *quote)
{
    const char *after = past_indent(quote + 1);
    return *after == '\r' || *after == '\n' || *after == '\0' || (after[0] == '/' && after[1] == '/');
}

/// Whether what the lexer has reached can come after a value: a key, a brace, a VMF's block or the end.
static bool can_follow_value(ng_lexer *lexer)
{
    const char first = ng_lexer_peek(lexer);
    const char *at = lexer->next;
    if (first == '\0')
        return true;
    if (first == '"')
        return at[1 + strcspn(at + 1, "\"\r\n")] == '"';
    if (first == '{' || first == '}')
        return true;
    while (!is_a(*at, BLANK | MARK | SLASH) && *at != '"')
        at++;
    lexer->next = at;
    return ng_lexer_peek(lexer) == '{';
}

/// In "C:\wads\" the last backslash belongs to the path, since the next key or brace follows. `ahead` keeps
/// how far the text is known to hold neither, so that no part of it is searched twice.
static bool is_escaped(const char *quote, ng_lexer *ahead)
{
    if (quote[-1] != '\\')
        return false;
    const char *after = past_indent(quote + 1);
    if (!is_last_on_line(quote))
        return !(after > quote + 1 && *after == '"' && !is_last_on_line(after));
    if (quote < ahead->next)
        return true;
    ahead->next = after;
    return !can_follow_value(ahead);
}

/// A string may run over lines; but if it does and another token follows it, its own quote was missing.
static ng_token take_string(ng_lexer *lexer)
{
    const char *end = ++lexer->next;
    ng_lexer ahead = *lexer;
    uint32_t lines = 0;
    for (; end < lexer->end && (*end != '"' || is_escaped(end, &ahead)); end++)
        lines += ng_ends_line(end);
    lexer->no_comment_closes = ahead.no_comment_closes;
    const bool closed = end < lexer->end && (lines == 0 || is_last_on_line(end));
    const ng_token token =
        take(lexer, closed ? NG_TOKEN_STRING : NG_TOKEN_UNCLOSED, (size_t)(end - lexer->next));
    lexer->next += end < lexer->end;
    lexer->line += lines;
    return token;
}

static inline ng_token take_token(ng_lexer *lexer, uint8_t stops)
{
    const char first = ng_lexer_peek(lexer);
    if (first == '\0')
        return take(lexer, NG_TOKEN_END, 0);
    if (first == '"')
        return take_string(lexer);
    if (is_a(first, stops & MARK))
        return take(lexer, NG_TOKEN_MARK, 1);
    const char *end = lexer->next + 1;
    while (!is_a(*end, stops) || (is_a(*end, SLASH) && !starts_comment(end)))
        end++;
    return take(lexer, NG_TOKEN_WORD, (size_t)(end - lexer->next));
}

ng_token ng_lexer_take(ng_lexer *lexer)
{
    return take_token(lexer, BLANK | MARK | SLASH);
}

ng_token ng_lexer_take_texture(ng_lexer *lexer)
{
    return take_token(lexer, BLANK);
}

bool ng_lexer_unexpected(const ng_lexer *lexer, ng_token found, const char *wanted)
{
    if (found.type == NG_TOKEN_END)
        return ng_fail_at(lexer->error, lexer->path, found.line, "the file ends early; expected %s", wanted);
    if (found.type == NG_TOKEN_UNCLOSED)
        return ng_fail_at(lexer->error, lexer->path, found.line, "a closing quote is missing");
    return ng_fail_at(lexer->error, lexer->path, found.line, "expected %s, but found '%s'", wanted,
                      ng_text_excerpt(found.text).text);
}

bool ng_lexer_take_mark(ng_lexer *lexer, char mark)
{
    const ng_token token = ng_lexer_take(lexer);
    return ng_token_is(token, mark) ||
           ng_lexer_unexpected(lexer, token, (const char[]){'\'', mark, '\'', '\0'});
}

bool ng_lexer_take_numbers(ng_lexer *lexer, double *numbers, size_t count, const char *wanted)
{
    for (size_t i = 0; i < count; i++) {
        const ng_token token = ng_lexer_take(lexer);
        if (token.type != NG_TOKEN_WORD || !ng_text_to_number(token.text, &numbers[i]))
            return ng_lexer_unexpected(lexer, token, wanted);
    }
    return true;
}
