// Slices of text, numbers in any locale, and UTF-8.
#pragma once

#include "shared/base/exact_float.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NG_BAD_CODEPOINT 0xFFFDU

/// Borrowed characters with no terminator.
typedef struct ng_text {
    const char *start;
    size_t length;
} ng_text;

/// Printable UTF-8, terminated.
typedef struct ng_name {
    char text[64];
} ng_name;

/// A terminated, printable and shortened copy, for quoting input in a message.
typedef struct ng_excerpt {
    char text[48];
} ng_excerpt;

ng_text ng_text_of(const char *string);
ng_text ng_text_skip(ng_text text, size_t count);
ng_text ng_text_trim(ng_text text);

/// Removes the first blank-separated word from `*text` and returns it; empty if there is none.
ng_text ng_text_take_word(ng_text *text);

/// These three ignore the case of ASCII letters.
bool ng_text_is(ng_text text, const char *word);
bool ng_text_ends_with(ng_text text, const char *ending);
bool ng_text_starts_with(ng_text text, const char *prefix);
bool ng_text_contains(ng_text text, const char *word);

typedef bool ng_text_test(ng_text text, const char *word);

/// Whether `test`, such as one of those, holds for any of the words, which end with NULL.
bool ng_text_any(ng_text_test *test, ng_text text, const char *const *words);
#define NG_TEXT_ANY(test, text, ...) ng_text_any(test, text, (const char *const[]){__VA_ARGS__, NULL})

/// The same for texts that differ only in the case of ASCII letters.
uint64_t ng_text_hash(ng_text text);

/// Reads the whole of `text` as a finite decimal number, with an optional exponent.
bool ng_text_to_number(ng_text text, double *number);

/// Reads exactly `count` blank-separated numbers.
bool ng_text_to_numbers(ng_text text, double *numbers, size_t count);

/// A terminated copy that the caller frees.
char *ng_text_copy(ng_text text);

/// Copies what fits of `text`, in whole characters, with '?' for any that cannot be printed.
void ng_text_printable(ng_text text, char *out, size_t size);
ng_excerpt ng_text_excerpt(ng_text text);
ng_name ng_name_from(ng_text text);

/// Removes the first character from `*text`; NG_BAD_CODEPOINT for a byte that is not UTF-8.
uint32_t ng_text_take_codepoint(ng_text *text);

/// Valid UTF-8 with no control characters.
bool ng_text_is_printable(ng_text text);

/// The ending of a noun that follows this number.
static inline const char *ng_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/// Of an ASCII letter, in any locale.
static inline char ng_lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool ng_is_blank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}
