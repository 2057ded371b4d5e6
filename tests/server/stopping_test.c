// A program that is asked to stop does so, whatever its server is doing.
#include "tests/support/hosts.h"

HOSTING_SUITE(stopping);

/// Returns once it has placed a crate.
static process start_load(const server_process *server)
{
    const int64_t props = number_in(ctl("status"), "props");
    process bot =
        process_start(ARGS(BOT_PROGRAM, "--connect", server->address, "--load", "4", "--seconds", "1000"));
    while (number_in(ctl("status"), "props") == props)
        CHECK(!process_has_ended(&bot), "%s", bot.err);
    return bot;
}

Test(stopping, a_load_takes_its_edits_back_first)
{
    server_process server = server_start("--no-save");
    const uint64_t hash = hash_in(ctl("status"));
    process bot = start_load(&server);
    process_stop(&bot);
    cr_assert_eq(bot.status, 1);
    assert_mentions(bot.err, "stopped before the end");
    cr_assert_eq(hash_in(ctl("status")), hash);
    process_free(&bot);
    server_stop(&server);
}

Test(stopping, a_load_does_not_wait_for_a_server_that_is_gone)
{
    server_process server = server_start("--no-save");
    process bot = start_load(&server);
    server_kill(&server);
    process_stop(&bot);
    cr_assert_eq(bot.status, 1);
    assert_mentions(bot.err, "stopped before the server had confirmed");
    process_free(&bot);
}
