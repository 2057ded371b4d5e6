#include "client/ui/panels/leak_bar.h"

#include "client/launcher/launcher.h"
#include "shared/os/file.h"

#include <stdio.h>

double ng_leak_bar_draw(const ng_ui *ui, ng_rect room)
{
    const ng_launcher *launcher = ui->frame->state->launcher;
    if (launcher == NULL || !ng_leak_is_shown(&launcher->leaks.leak))
        return 0;
    const ng_leak *leak = &launcher->leaks.leak;
    const ng_button buttons[] = {{"Follow", {NG_UI_FOLLOW_LEAK, 1}, false},
                                 {"Back", {NG_UI_FOLLOW_LEAK, -1}, false},
                                 {"Dismiss", {NG_UI_DISMISS_LEAK, 0}, false}};
    char place[48] = "";
    if (leak->stop > 0)
        snprintf(place, sizeof(place), "%zu of %zu", leak->stop, ng_leak_stop_count(leak));
    ng_gui_begin_panel(&(ng_gui_panel){"leak", room, .fills_width = true});
    ng_gui_row((ng_row){"The map leaks", place, NG_BAD, NG_DIM_INK});
    ng_gui_row((ng_row){ng_name_from(ng_text_of(ng_file_name(launcher->leaks.path))).text, "", NG_DIM_INK,
                        NG_DIM_INK});
    ng_ui_buttons(ui, buttons, NG_COUNT(buttons), NG_GUI_RAISED);
    return ng_gui_end_panel().height + NG_PANEL_GAP;
}
