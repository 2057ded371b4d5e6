// tools/layers, on small checkouts that each break one rule.
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <sys/stat.h>

#define LAYERS ARGS(SOURCE_ROOT "/tools/layers", ".")

static void make_checkout(void)
{
    enter_scratch_folder();
    const char *const folders[] = {"docs", "server", "shared", "shared/os", "shared/base"};
    for (size_t i = 0; i < sizeof(folders) / sizeof(folders[0]); i++)
        cr_assert_eq(mkdir(folders[i], 0700), 0);
    write_text("docs/architecture.md", "## Folders\n| `server/` | |\n| `shared/os/`, `shared/base/` | |\n");
    write_text("shared/base/text.h", "#include <string.h>\n");
    write_text("shared/os/file.h", "#include \"shared/base/text.h\"\n#include <unistd.h>\n");
    write_text("server/a.h", "#include \"shared/os/file.h\"\n");
    write_text("server/b.h", "");
    write_text("server/c.h", "");
    write_text("server/a.c", "#include \"server/a.h\"\n#include \"server/b.h\"\n");
    write_text("server/b.c", "#include \"server/b.h\"\n#include \"server/c.h\"\n");
    assert_succeeds(LAYERS, "");
}

TestSuite(layers, .init = make_checkout, .fini = leave_scratch_folder, .timeout = TIME_LIMIT);

Test(layers, a_ring_through_sources_is_refused)
{
    write_text("server/c.c", "#include \"server/a.h\"\n");
    assert_fails(LAYERS, 1, "ring: server/a -> server/b -> server/c -> server/a");
}

Test(layers, an_include_that_points_up_is_refused)
{
    write_text("shared/base/pool.c", "#include \"shared/os/file.h\"\n");
    assert_fails(LAYERS, 1, "shared/os/ is above shared/base/");
}

Test(layers, the_system_and_enet_are_kept_to_their_folders)
{
    write_text("shared/base/pool.c", "#include <unistd.h>\n");
    write_text("server/c.h", "#include <enet/enet.h>\n");
    assert_fails(LAYERS, 1, "nothing below shared/os/ touches the system");
    assert_fails(LAYERS, 1, "ENet is only for");
}
