// The numbers in a part of a map's text, whatever brackets they are in.
#pragma once

#include "shared/map/parse/lexer.h"
#include "shared/math/dvec.h"

#define NG_MOST_NUMBERS 28

typedef struct ng_numbers {
    size_t count;
    double items[NG_MOST_NUMBERS];
    ng_text words[NG_MOST_NUMBERS];
    bool has_axes;  // some are in square brackets
    bool is_flawed; // a word is no number, or too large for one, and reads as 0
} ng_numbers;

/// For a part of a text that has been parsed, so it cannot fail.
static inline ng_lexer ng_lexer_over(ng_text text)
{
    return (ng_lexer){text.start, text.start + text.length, .path = ""};
}

/// Takes up to `most` words.
ng_numbers ng_numbers_take(ng_lexer *lexer, size_t most);

ng_numbers ng_numbers_of(ng_text text);

static inline ng_dvec ng_numbers_vector(const double *numbers)
{
    return ng_dv(numbers[0], numbers[1], numbers[2]);
}
