// The server inside an editor.
#include "shared/os/clock.h"
#include "tests/support/hosts.h"

#include <signal.h>

HOSTING_SUITE(hosting_editor);

#define INVITATION "--connect "

static server_process hosted_by(process *editor)
{
    server_process hosted = {0};
    for (; hosted.address[0] == '\0'; ng_clock_sleep(10 * NG_MILLISECOND)) {
        CHECK(!process_has_ended(editor), "%s", editor->err);
        char *said = process_output(editor, 2);
        const char *address = strstr(said, INVITATION);
        if (address != NULL && strchr(address, '\n') != NULL)
            sscanf(address, INVITATION "%31s", hosted.address);
        free(said);
    }
    return hosted;
}

/// A stopped display holds up the editor's frames, as a window manager does those of a minimised window.
Test(hosting_editor, serves_while_its_window_draws_nothing)
{
    process display = display_start();
    setenv("LSAN_OPTIONS", "detect_leaks=0", true); // graphics drivers leak
    process editor = process_start(ARGS(EDITOR_PROGRAM, "--size", "160x120", "--world", "w.db"));
    const server_process hosted = hosted_by(&editor);
    ng_client *guest = client_join(&hosted, (ng_client_desc){0});
    FRAMES_UNTIL(guest, ng_client_scene(guest)->world->players.count == 2);
    cr_assert_eq(kill(display.id, SIGSTOP), 0);
    for (int crate = 0; crate < 5; crate++) {
        client_place(guest, 40.0 * crate - 80, 0);
        FRAMES_UNTIL(guest, ng_client_statistics(guest).unconfirmed == 0 &&
                                ng_client_statistics(guest).save_state == NG_SAVE_DONE);
    }
    bot_check(&hosted, "player late\nexpect props 8");
    cr_assert_eq(kill(display.id, SIGCONT), 0);
    ng_client_destroy(guest);
    process_stop(&editor);
    cr_assert_eq(editor.status, 0, "%s", editor.err);
    process_free(&editor);
    process_free(&display);
}
