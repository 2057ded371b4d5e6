// The library as a game gets it: installed, and found through pkg-config.
#include "tests/support/hosts.h"

/// Sets up the shell for the installed files.
#define WITH_INSTALL                                                                           \
    "export LC_ALL=C PKG_CONFIG_PATH=$(dirname \"$(find \"$PWD/root\" -name netgizmo.pc)\")\n" \
    "export LD_LIBRARY_PATH=${PKG_CONFIG_PATH%/*}\n"                                           \
    "flags() { pkg-config --define-variable=prefix=\"$PWD/root" PREFIX "\" \"$@\"; }\n"        \
    "strict='-Wall -Wextra -Wpedantic -Werror " SANITIZE_FLAG "'\n"

static void install(void)
{
    enter_scratch_folder();
    process run = process_run(
        ARGS("/bin/sh", "-c", "meson install -C '" BUILD_ROOT "' --no-rebuild --destdir \"$PWD/root\""));
    if (run.status != 0)
        fprintf(stderr, "%s%s", run.out, run.err);
    process_free(&run);
}

TestSuite(adoption, .timeout = TIME_LIMIT, .init = install, .fini = leave_scratch_folder);

#define assert_script_says(script, said) assert_succeeds(ARGS("/bin/sh", "-ec", WITH_INSTALL script), said)

Test(adoption, the_header_is_c99_and_cpp_and_the_exports_are_pinned)
{
    write_text(
        "user.c",
        "#include <netgizmo/netgizmo.h>\n#include <stdio.h>\nint main(void)\n{\n"
        "printf(\"%s %s %d.%d.%d %g\\n\", ng_version(), NG_VERSION, NG_VERSION_MAJOR, NG_VERSION_MINOR,\n"
        "NG_VERSION_PATCH, ng_dv(1, 2, 3).y + ng_arrow.layer);\nreturn 0;\n}\n");
    assert_script_says("cc -std=c99 $strict user.c $(flags --cflags --libs netgizmo) -o c\n"
                       "c++ -x c++ -std=c++11 $strict user.c $(flags --cflags --libs netgizmo) -o cpp\n"
                       "nm -D --defined-only \"$LD_LIBRARY_PATH/libnetgizmo.so.0\" | cut -d ' ' -f 3 | grep "
                       "-v '^__odr_asan' |\n"
                       "diff - '" SOURCE_ROOT "/tests/exported-symbols.txt' >&2\n"
                       "./c >c.txt; ./cpp | cmp - c.txt; echo $(flags --modversion netgizmo) $(cat c.txt)",
                       NG_VERSION " " NG_VERSION " " NG_VERSION " " NG_VERSION " 4");
}

Test(adoption, the_rollback_example_works_with_the_static_library)
{
    assert_script_says("cc -std=c99 " SANITIZE_FLAG " -ffp-contract=off '" SOURCE_ROOT
                       "/tools/examples/rollback.c' $(flags --cflags netgizmo) "
                       "\"$LD_LIBRARY_PATH/libnetgizmo.a\" -lm -o rollback; ./rollback",
                       "tick 20 was mispredicted: replayed 12 inputs\n"
                       "the target ends at 96 4 0 after 1 rollback; client and server agree");
}

Test(adoption, the_sdl_example_drags_a_crate_and_puts_it_on_the_counter, .disabled = !HAS_SDL)
{
    assert_script_says(
        "cc -std=c99 " SANITIZE_FLAG " '" SOURCE_ROOT
        "/tools/examples/room.c' $(flags --cflags --libs netgizmo) "
        "$(pkg-config --cflags --libs sdl2) -o room; SDL_VIDEODRIVER=dummy ./room room.bmp; test -s room.bmp",
        "the crate is at -1.00 0.25 0.00\nthe crate is at 1.20 0.95 -1.00\n"
        "the crate is at 1.20 0.95 -1.00\n"   // grabbed again
        "the crate is at 1.10 0.95 -1.00\n"   // a metre, with fine control
        "the crate is at 1.00 0.95 -1.00\n"   // on the grid
        "the crate is at 1.50 0.95 -1.00\n"); // typed
}
