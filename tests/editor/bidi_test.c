// Right-to-left text, as it is drawn.
#include "client/render/canvas/bidi.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(bidi, reorders_and_joins_only_what_runs_from_the_right)
{
    static const char *const cases[][2] = {
        {"\u05D3\u05DF!", "!\u05DF\u05D3"},
        {"\u05D3\u05DF has 12 (two)", "\u05DF\u05D3 has 12 (two)"},
        {"\u05D0\u05D1\n\n\u05D2\u05D3", "\u05D1\u05D0\n\n\u05D3\u05D2"},
        {"\u0633\u0644\u0627\u0645", "\uFEE1\uFEFC\uFEB3"}, // lam and alef become one
    };
    for (size_t i = 0; i < sizeof(cases) / sizeof(cases[0]); i++) {
        char *visual = ng_bidi_visual(cases[i][0]);
        cr_assert_str_eq(visual, cases[i][1]);
        free(visual);
    }
    cr_assert_null(ng_bidi_visual("Zo\u00EB \u4E16\u754C"));
}
