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
        "#include <netgizmo/session.h>\n#include <stdio.h>\nint main(void)\n{\n"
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

#define LAMPS_SAYS                                                                                  \
    "ana at once: 3.5 m, 60 W\nben: 3.5 m, 60 W\n0 corrections\nana at once: 3.5 m, 120 W\n"        \
    "there is not enough power for that\nana later: 3.5 m, 60 W\nben after her undo: 3.5 m, 20 W\n" \
    "1 correction: the server differed on what was vetoed (vetoes)\n"

/// The allocator's blocks are offset, so that one which the library gave to the C library would be noticed.
Test(adoption, the_lamps_example_works_with_either_library_and_an_allocator_of_its_own)
{
    write_text(
        "allocator.c",
        "#include <netgizmo/netgizmo.h>\n#include <stdio.h>\n#include <stdlib.h>\nstatic long made, freed;\n"
        "void *ng_calloc(size_t n, size_t size) { made++; return (char *)calloc(n * size + 16, 1) + 16; }\n"
        "void *ng_realloc(void *old, size_t size) { return old ? (char *)realloc((char *)old - 16, size + "
        "16) + 16 : ng_calloc(1, size); }\n"
        "void ng_free(void *old) { if (old) freed++, free((char *)old - 16); }\n"
        "__attribute__((destructor)) static void end(void) { printf(\"used %d, left %ld\\n\", made > 0, made "
        "- freed); }\n");
    assert_script_says(
        "cc -std=c99 " SANITIZE_FLAG " -ffp-contract=off -c allocator.c '" SOURCE_ROOT
        "/tools/examples/lamps.c' $(flags --cflags netgizmo)\n"
        "cc $strict allocator.o lamps.o $(flags --libs netgizmo) -o shared\n"
        "cc $strict allocator.o lamps.o \"$LD_LIBRARY_PATH/libnetgizmo.a\" -lm -o static\n"
        "./shared >shared.txt; ./static >static.txt; cmp shared.txt static.txt; cat static.txt",
        LAMPS_SAYS "used 1, left 0\n");
}

Test(adoption, the_manuals_test_in_the_lab_passes)
{
    write_text("main.c", "#include \"manual.c\"\nint main(void)\n{\n"
                         "return !test_radius(&(ng_session_game){.kinds = &lamp, 1, NG_UNIT_METRES});\n}\n");
    assert_script_says("sed -n '/^```c$/,/^```$/{/^```/!p}' '" SOURCE_ROOT "/docs/multiplayer.md' >manual.c\n"
                       "cc " SANITIZE_FLAG
                       " main.c $(flags --cflags --libs netgizmo) -o main; ./main; echo passed",
                       "passed");
}

/// The sanitisers add globals of their own.
Test(adoption, the_library_has_no_writable_globals_and_one_file_that_allocates,
     .disabled = sizeof(SANITIZE_FLAG) > 1)
{
    assert_script_says("archive=$LD_LIBRARY_PATH/libnetgizmo.a\n"
                       "objdump -t \"$archive\" | grep -E ' O (\\.t?(data|bss)|\\*COM\\*)' | grep -v "
                       "'\\.rel\\.ro' >&2 && exit 1\n"
                       "readelf -d \"$LD_LIBRARY_PATH/libnetgizmo.so.0\" | grep NEEDED | grep -vE "
                       "'lib[cm]\\.so|ld-linux' >&2 && exit 1\n"
                       "echo \"[$(nm -uA \"$archive\" | grep -wE 'malloc|calloc|realloc|free|strn?dup' | cut "
                       "-d : -f 2 | sort -u)]\"",
                       "[.._base_allocator.c.o]");
}

Test(adoption, the_boxes_example_is_short_and_edits_over_udp, .disabled = !HAS_SDL)
{
    assert_script_says(
        "source='" SOURCE_ROOT "/tools/examples/boxes.c' boxes='" BUILD_ROOT "/tools/example-boxes'\n"
        "test $(wc -l <\"$source\") -lt 150\n"
        "cc -std=c99 " SANITIZE_FLAG " -DSDL_DISABLE_IMMINTRIN_H \"$source\" $(flags --cflags --libs "
        "netgizmo) $(pkg-config --cflags --libs sdl2)\n"
        "export SDL_VIDEODRIVER=dummy; mkfifo said\n"
        "timeout 60 \"$boxes\" host 127.0.0.1 0 >host.txt 2>said & host=$!\n"
        "exec 3<said; while read -r line <&3 && [ \"${line#hosting}\" = \"$line\" ]; do :; done\n"
        "BOXES_GUEST=1 timeout 60 \"$boxes\" join 127.0.0.1 ${line##* } >guest.txt\n"
        "wait $host; echo \"[$(cat guest.txt; sort host.txt)]\"",
        "[you have left\na box at 0.0 0.5\na box at 2.0 0.5\nyou have left]");
}
