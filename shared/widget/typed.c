#include "shared/widget/typed.h"

#define LONGEST_TYPED_NUMBER 40

static bool read_number(ng_text word, double *number)
{
    char copy[LONGEST_TYPED_NUMBER];
    if (word.length > sizeof(copy))
        return false;
    for (size_t i = 0; i < word.length; i++)
        copy[i] = (char)(word.start[i] == ',' ? '.' : word.start[i]);
    return ng_text_to_number((ng_text){copy, word.length}, number);
}

ng_typed ng_typed_from_text(ng_text text, const ng_gizmo_handle *handle, double unit)
{
    const ng_placed_handle placed = {.handle = *handle};
    const int most = ng_placed_sets(&placed, 0) + ng_placed_sets(&placed, 1) + ng_placed_sets(&placed, 2);
    const double divisor = handle->kind->motion == NG_WIDGET_SLIDES ? unit : 1;
    ng_typed typed = {0};
    int count = 0;
    for (ng_text word = ng_text_take_word(&text); word.length > 0; word = ng_text_take_word(&text)) {
        double number = 0;
        if (count == most || !read_number(word, &number))
            return (ng_typed){.state = NG_TYPED_NONSENSE};
        typed.state = NG_TYPED_NUMBERS;
        typed.numbers[count++] = ng_round(number / divisor * NG_TYPED_ONE, NG_TYPED_LIMIT);
    }
    return typed;
}
