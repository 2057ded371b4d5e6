// The library and its manual under a host's own compiler flags. tools/determinism does the slower builds.
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <fenv.h>

TestSuite(compiling, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define PUBLIC_HEADERS " -I'" SOURCE_ROOT "/shared/include' "

Test(compiling, the_manuals_snippets_are_c99_and_cpp20)
{
    assert_succeeds(ARGS("/bin/sh", "-ec",
                         "sed -n '/^```c$/,/^```$/{/^```/!p}' '" SOURCE_ROOT "/docs/library.md' '" SOURCE_ROOT
                         "/docs/multiplayer.md' >manual.c\n"
                         "strict='-fsyntax-only -Wall -Wpedantic -Werror'\n"
                         "cc -std=c99 $strict" PUBLIC_HEADERS "manual.c\n"
                         "c++ -x c++ -std=c++20 $strict" PUBLIC_HEADERS "manual.c\n"
                         "grep -o ng_gizmo_shapes manual.c"),
                    "ng_gizmo_shapes");
}

static void assert_refused(const char *flag)
{
    assert_fails(ARGS("/usr/bin/env", "cc", "-fsyntax-only", flag, "-I" SOURCE_ROOT,
                      SOURCE_ROOT "/shared/math/trig.c"),
                 1, "netgizmo needs exact arithmetic");
}

Test(compiling, flags_that_would_change_the_bits_are_refused)
{
    assert_refused("-ffast-math");
    assert_refused("-Ofast");
    assert_refused("-ffinite-math-only");
}

Test(compiling, the_self_test_passes_until_the_thread_rounds_differently)
{
    cr_assert_eq(ng_self_test(), NG_OK);
    cr_assert_eq(fesetround(FE_TOWARDZERO), 0);
    const ng_result result = ng_self_test();
    fesetround(FE_TONEAREST);
    cr_assert_eq(result, NG_ERROR_ARITHMETIC);
}
