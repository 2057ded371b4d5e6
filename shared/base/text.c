#include "shared/base/text.h"

#include "shared/base/memory.h"

#include <math.h>
#include <string.h>

ng_text ng_text_of(const char *string)
{
    return (ng_text){string, strlen(string)};
}

ng_text ng_text_skip(ng_text text, size_t count)
{
    return (ng_text){text.start + count, text.length - count};
}

ng_text ng_text_trim(ng_text text)
{
    while (text.length > 0 && ng_is_blank(text.start[0]))
        text = ng_text_skip(text, 1);
    while (text.length > 0 && ng_is_blank(text.start[text.length - 1]))
        text.length--;
    return text;
}

ng_text ng_text_take_word(ng_text *text)
{
    *text = ng_text_trim(*text);
    ng_text word = {text->start, 0};
    while (word.length < text->length && !ng_is_blank(word.start[word.length]))
        word.length++;
    *text = ng_text_skip(*text, word.length);
    return word;
}

bool ng_text_ends_with(ng_text text, const char *ending)
{
    return text.length >= strlen(ending) &&
           ng_text_is(ng_text_skip(text, text.length - strlen(ending)), ending);
}

bool ng_text_starts_with(ng_text text, const char *prefix)
{
    for (size_t i = 0; prefix[i] != '\0'; i++)
        if (i == text.length || ng_lower_case(text.start[i]) != ng_lower_case(prefix[i]))
            return false;
    return true;
}

bool ng_text_is(ng_text text, const char *word)
{
    return ng_text_starts_with(text, word) && text.length == strlen(word);
}

bool ng_text_contains(ng_text text, const char *word)
{
    for (; text.length > 0; text = ng_text_skip(text, 1))
        if (ng_text_starts_with(text, word))
            return true;
    return false;
}

bool ng_text_any(ng_text_test *test, ng_text text, const char *const *words)
{
    for (; *words != NULL; words++)
        if (test(text, *words))
            return true;
    return false;
}

uint64_t ng_text_hash(ng_text text)
{
    uint64_t hash = 0xcbf29ce484222325U; // FNV-1a, which is quick enough for every face of a map
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (uint8_t)ng_lower_case(text.start[i])) * 0x100000001b3U;
    return hash;
}

static bool take_char(ng_text *text, char wanted)
{
    const bool found = text->length > 0 && text->start[0] == wanted;
    if (found)
        *text = ng_text_skip(*text, 1);
    return found;
}

static double take_sign(ng_text *text)
{
    if (take_char(text, '-'))
        return -1;
    take_char(text, '+');
    return 1;
}

/// Appends the leading digits of `*text` to `*value`, and returns how many there were.
static size_t take_digits(ng_text *text, double *value)
{
    size_t count = 0;
    for (; count < text->length && text->start[count] >= '0' && text->start[count] <= '9'; count++)
        *value = *value * 10 + (text->start[count] - '0');
    *text = ng_text_skip(*text, count);
    return count;
}

static double times_power_of_ten(double value, double exponent)
{
    const int steps = fabs(exponent) < 400 ? (int)fabs(exponent) : 400;
    double power = 1;
    for (int i = 0; i < steps; i++)
        power *= 10;
    return exponent < 0 ? value / power : value * power;
}

// strtod follows the locale. This is exact up to 15 digits, and within a few bits beyond.
bool ng_text_to_number(ng_text text, double *number)
{
    const double sign = take_sign(&text);
    double digits = 0;
    const size_t whole = take_digits(&text, &digits);
    const size_t fraction = take_char(&text, '.') ? take_digits(&text, &digits) : 0;
    double exponent = 0;
    if (take_char(&text, 'e') || take_char(&text, 'E')) {
        const double exponent_sign = take_sign(&text);
        if (take_digits(&text, &exponent) == 0)
            return false;
        exponent *= exponent_sign;
    }
    *number = sign * times_power_of_ten(digits, exponent - (double)fraction);
    return whole + fraction > 0 && text.length == 0 && isfinite(*number);
}

bool ng_text_to_numbers(ng_text text, double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!ng_text_to_number(ng_text_take_word(&text), &numbers[i]))
            return false;
    return ng_text_trim(text).length == 0;
}

char *ng_text_copy(ng_text text)
{
    char *copy = ng_alloc(text.length + 1, 1);
    memcpy(copy, text.start, text.length);
    return copy;
}

static size_t sequence_length(uint8_t lead)
{
    if (lead < 0x80)
        return 1;
    if (lead < 0xC0 || lead >= 0xF8)
        return 0;
    return (size_t)2 + (lead >= 0xE0) + (lead >= 0xF0);
}

uint32_t ng_text_take_codepoint(ng_text *text)
{
    static const uint32_t shortest_form[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text->start;
    const size_t length = sequence_length(bytes[0]);
    bool valid = length > 0 && length <= text->length;
    uint32_t codepoint = length > 1 ? bytes[0] & (0x7FU >> length) : bytes[0];
    for (size_t i = 1; valid && i < length; i++) {
        valid = (bytes[i] & 0xC0) == 0x80;
        codepoint = codepoint << 6 | (bytes[i] & 0x3FU);
    }
    const bool surrogate = codepoint >= 0xD800 && codepoint <= 0xDFFF;
    valid = valid && codepoint >= shortest_form[length] && codepoint <= 0x10FFFF && !surrogate;
    *text = ng_text_skip(*text, valid ? length : 1);
    return valid ? codepoint : NG_BAD_CODEPOINT;
}

static bool can_print(uint32_t codepoint)
{
    return codepoint >= 0x20 && (codepoint < 0x7F || codepoint >= 0xA0) && codepoint != NG_BAD_CODEPOINT;
}

bool ng_text_is_printable(ng_text text)
{
    while (text.length > 0)
        if (!can_print(ng_text_take_codepoint(&text)))
            return false;
    return true;
}

void ng_text_printable(ng_text text, char *out, size_t size)
{
    size_t used = 0;
    while (text.length > 0) {
        const char *start = text.start;
        const bool printable = can_print(ng_text_take_codepoint(&text));
        const size_t length = printable ? (size_t)(text.start - start) : 1;
        if (used + length >= size)
            break;
        memcpy(out + used, printable ? start : "?", length);
        used += length;
    }
    out[used] = '\0';
}

ng_name ng_name_from(ng_text text)
{
    ng_name name = {0};
    ng_text_printable(text, name.text, sizeof(name.text));
    return name;
}

ng_excerpt ng_text_excerpt(ng_text text)
{
    ng_excerpt excerpt;
    ng_text_printable(text, excerpt.text, sizeof(excerpt.text));
    return excerpt;
}
