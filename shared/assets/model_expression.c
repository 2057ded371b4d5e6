// It is evaluated as it is read. Nothing has a side effect, so every branch is.
#include "shared/assets/model_expression.h"

#include <stdio.h>
#include <string.h>

#define DEEPEST_NESTING 32
#define LEAST_SCALE 1e-3
#define LARGEST_SCALE 1e3

typedef enum value_type {
    NOTHING,
    NUMBER, // true and false are 1 and 0
    TEXT,
    MODEL,
} value_type;

typedef struct value {
    value_type type;
    double number;
    ng_model_choice model; // its path is also a text
} value;

typedef struct reader {
    ng_text rest;
    ng_keys keys;
    int depth;
    bool failed;
} reader;

/// From the loosest binding. One that starts like another comes before it.
typedef enum operator_type {
    CASE,
    OR,
    AND,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    EQUAL,
    UNEQUAL,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    AT_MOST,
    AT_LEAST,
    LESS,
    MORE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    OPERATOR_COUNT,
} operator_type;

static const struct {
    const char *mark;
    int level;
} operators[OPERATOR_COUNT] = {{"->", 1}, {"||", 2}, {"&&", 3}, {"|", 4},  {"^", 5},  {"&", 6}, {"==", 7},
                               {"!=", 7}, {"<<", 9}, {">>", 9}, {"<=", 8}, {">=", 8}, {"<", 8}, {">", 8},
                               {"+", 10}, {"-", 10}, {"*", 11}, {"/", 11}, {"%", 11}};

static value number_value(double number)
{
    return (value){NUMBER, .number = number};
}

static value text_value(ng_text text)
{
    value made = {.type = TEXT};
    if (text.length < sizeof(made.model.path))
        memcpy(made.model.path, text.start, text.length);
    return made;
}

/// A text that is no number counts as 0.
static double as_number(const value *v)
{
    double number = v->number;
    return v->type == NUMBER || ng_text_to_number(ng_text_trim(ng_text_of(v->model.path)), &number) ? number
                                                                                                    : 0;
}

static int64_t as_whole(const value *v)
{
    return (int64_t)ng_clamp(as_number(v), INT32_MIN, UINT32_MAX);
}

static bool is_true(const value *v)
{
    if (v->type == TEXT)
        return v->model.path[0] != '\0' && strcmp(v->model.path, "false") != 0;
    return v->type == MODEL || v->number != 0;
}

static double compare(const value *a, const value *b)
{
    if (a->type != TEXT || b->type != TEXT)
        return as_number(a) - as_number(b);
    const int order = strcmp(a->model.path, b->model.path);
    return order;
}

static double calculate(operator_type type, const value *a, const value *b)
{
    const double x = as_number(a);
    const double y = as_number(b);
    const double order = compare(a, b);
    const double results[OPERATOR_COUNT] = {[OR] = is_true(a) || is_true(b),
                                            [AND] = is_true(a) && is_true(b),
                                            [BIT_OR] = (double)(as_whole(a) | as_whole(b)),
                                            [BIT_XOR] = (double)(as_whole(a) ^ as_whole(b)),
                                            [BIT_AND] = (double)(as_whole(a) & as_whole(b)),
                                            [EQUAL] = order == 0,
                                            [UNEQUAL] = order != 0,
                                            [SHIFT_LEFT] = ldexp(x, (int)ng_clamp(y, 0, 32)),
                                            [SHIFT_RIGHT] = floor(ldexp(x, -(int)ng_clamp(y, 0, 32))),
                                            [AT_MOST] = order <= 0,
                                            [AT_LEAST] = order >= 0,
                                            [LESS] = (order < 0),
                                            [MORE] = (order > 0),
                                            [ADD] = x + y,
                                            [SUBTRACT] = x - y,
                                            [MULTIPLY] = x * y,
                                            [DIVIDE] = y != 0 ? x / y : 0,
                                            [REMAINDER] = y != 0 ? fmod(x, y) : 0};
    return results[type];
}

static value apply(operator_type type, const value *a, const value *b)
{
    if (type == CASE)
        return is_true(a) ? *b : (value){.type = NOTHING};
    if (type != ADD || a->type != TEXT || b->type != TEXT)
        return number_value(calculate(type, a, b));
    char joined[2 * sizeof(a->model.path)];
    snprintf(joined, sizeof(joined), "%s%s", a->model.path, b->model.path);
    return text_value(ng_text_of(joined));
}

static bool is_next(reader *r, const char *mark)
{
    for (r->rest = ng_text_trim(r->rest); ng_text_starts_with(r->rest, "//");
         r->rest = ng_text_trim(r->rest)) {
        const char *end = memchr(r->rest.start, '\n', r->rest.length);
        r->rest = ng_text_skip(r->rest, end != NULL ? (size_t)(end - r->rest.start) : r->rest.length);
    }
    return !r->failed && ng_text_starts_with(r->rest, mark);
}

static bool take(reader *r, const char *mark)
{
    const bool is_there = is_next(r, mark);
    r->rest = ng_text_skip(r->rest, is_there ? strlen(mark) : 0);
    return is_there;
}

static void expect(reader *r, const char *mark)
{
    r->failed = !take(r, mark);
}

static bool is_in_word(char c)
{
    return (ng_lower_case(c) >= 'a' && ng_lower_case(c) <= 'z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '.';
}

/// A text in quotes, without them; or a word or a number. Sets `is_quoted`.
static ng_text take_token(reader *r, bool *is_quoted)
{
    const char *quote = take(r, "\"") ? "\"" : take(r, "'") ? "'" : NULL;
    ng_text token = {r->rest.start, 0};
    while (token.length < r->rest.length &&
           (quote != NULL ? token.start[token.length] != quote[0] : is_in_word(token.start[token.length])))
        token.length++;
    r->rest = ng_text_skip(r->rest, token.length);
    *is_quoted = quote != NULL;
    if (quote != NULL)
        expect(r, quote);
    r->failed = r->failed || (quote == NULL && token.length == 0);
    return token;
}

static value take_atom(reader *r)
{
    bool is_quoted = false;
    const ng_text token = take_token(r, &is_quoted);
    double number = 0;
    if (is_quoted)
        return text_value(token);
    if (ng_text_to_number(token, &number) || NG_TEXT_ANY(ng_text_is, token, "true", "false"))
        return number_value(ng_text_is(token, "true") ? 1 : number);
    if (NG_TEXT_ANY(ng_text_is, token, "null", "undefined"))
        return (value){.type = NOTHING};
    const ng_map_key *key = ng_keys_find(r->keys, token);
    return text_value(key != NULL ? ng_text_trim(key->value) : ng_text_of(""));
}

bool ng_model_scale_read(ng_text text, ng_dvec *scale)
{
    ng_dvec read = ng_dv(0, 0, 0);
    if (ng_text_to_numbers(text, read.axis, 1))
        read = ng_dv(read.x, read.x, read.x);
    else if (!ng_text_to_numbers(text, read.axis, 3))
        return false;
    const bool is_usable =
        ng_min(read.x, ng_min(read.y, read.z)) >= LEAST_SCALE && ng_is_within(read, LARGEST_SCALE);
    *scale = is_usable ? read : *scale;
    return is_usable;
}

static bool read_scale(const value *v, ng_dvec *scale)
{
    const bool is_usable = v->number >= LEAST_SCALE && v->number <= LARGEST_SCALE;
    if (v->type == NUMBER && is_usable)
        *scale = ng_dv(v->number, v->number, v->number);
    return v->type == NUMBER ? is_usable : ng_model_scale_read(ng_text_of(v->model.path), scale);
}

// NOLINTBEGIN(misc-no-recursion): as deep as DEEPEST_NESTING

static value take_expression(reader *r, int least_level);

/// Up to `closing`: the first of the items that is anything, or with `wants_scale`, that is a scale.
static value take_first_of(reader *r, const char *closing, bool wants_scale)
{
    value first = {.type = NOTHING};
    ng_dvec unused;
    for (bool has_more = true; has_more && !is_next(r, closing) && !r->failed; has_more = take(r, ",")) {
        const value item = take_expression(r, 1);
        first = first.type == NOTHING && (!wants_scale || read_scale(&item, &unused)) ? item : first;
    }
    expect(r, closing);
    return first;
}

static value take_model(reader *r)
{
    value made = {MODEL, .model.scale = ng_dv(1, 1, 1)};
    for (bool has_more = true; has_more && !is_next(r, "}") && !r->failed; has_more = take(r, ",")) {
        bool is_quoted = false;
        const ng_text name = take_token(r, &is_quoted);
        expect(r, ":");
        const value field = take_expression(r, 1);
        if (ng_text_is(name, "path"))
            memcpy(made.model.path, field.model.path, sizeof(made.model.path));
        else if (ng_text_is(name, "scale"))
            read_scale(&field, &made.model.scale);
        else if (NG_TEXT_ANY(ng_text_is, name, "skin", "frame"))
            *(ng_text_is(name, "skin") ? &made.model.skin : &made.model.frame) = as_number(&field);
    }
    expect(r, "}");
    return made;
}

static value take_operand(reader *r)
{
    if (take(r, "{{"))
        return take_first_of(r, "}}", false);
    if (take(r, "{"))
        return take_model(r);
    if (take(r, "["))
        return take_first_of(r, "]", true);
    if (take(r, "("))
        return take_first_of(r, ")", false);
    const char *sign = r->rest.start;
    if (!take(r, "!") && !take(r, "-") && !take(r, "+") && !take(r, "~"))
        return take_atom(r);
    const value v = take_expression(r, INT32_MAX);
    if (*sign == '!' || *sign == '~')
        return number_value(*sign == '!' ? !is_true(&v) : (double)~as_whole(&v));
    return number_value(*sign == '-' ? -as_number(&v) : as_number(&v));
}

static value take_expression(reader *r, int least_level)
{
    r->failed = r->failed || ++r->depth > DEEPEST_NESTING;
    value left = r->failed ? (value){.type = NOTHING} : take_operand(r);
    for (;;) {
        operator_type type = 0;
        while (type < OPERATOR_COUNT && !is_next(r, operators[type].mark))
            type++;
        if (type == OPERATOR_COUNT || operators[type].level < least_level)
            break;
        take(r, operators[type].mark);
        const value right = take_expression(r, operators[type].level + 1);
        left = apply(type, &left, &right);
    }
    r->depth--;
    return left;
}

// NOLINTEND(misc-no-recursion)

static bool is_number_next(reader *r)
{
    return is_next(r, "") && r->rest.length > 0 && r->rest.start[0] >= '0' && r->rest.start[0] <= '9';
}

/// Older files follow a path with a skin, a frame and a condition, each of which may be left out.
static value take_case(reader *r)
{
    value found = take_expression(r, 1);
    if (found.type != TEXT)
        return found;
    found.type = MODEL;
    found.model.scale = ng_dv(1, 1, 1);
    found.model.skin = is_number_next(r) ? take_atom(r).number : 0;
    found.model.frame = is_number_next(r) ? take_atom(r).number : 0;
    if (r->rest.length == 0 || is_next(r, ","))
        return found;
    const value key = take_atom(r);
    expect(r, "=");
    const value wanted = take_atom(r);
    const bool holds =
        wanted.type == NUMBER ? (as_whole(&key) & as_whole(&wanted)) != 0 : compare(&key, &wanted) == 0;
    return (value){holds ? MODEL : NOTHING, true, found.model};
}

bool ng_model_expression_evaluate(ng_text expression, ng_keys keys, ng_model_choice *choice)
{
    reader r = {expression, .keys = keys};
    value chosen = {.type = NOTHING};
    do { // in the older form, a case whose condition holds wins over one that has none
        const value next = take_case(&r);
        chosen = next.type == MODEL && (chosen.type != MODEL || next.number > chosen.number) ? next : chosen;
    } while (take(&r, ","));
    *choice = chosen.model;
    return chosen.type == MODEL && !r.failed && r.rest.length == 0;
}
