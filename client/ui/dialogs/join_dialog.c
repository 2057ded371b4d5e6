#include "client/ui/dialogs/join_dialog.h"

void ng_join_dialog_draw(const ng_ui *ui, const ng_launcher *launcher)
{
    if (!ng_gui_begin_dialog("Join a server", NG_DIALOG_WIDTH))
        return;
    if (ng_gui_begin_table("fields", (const double[]){NG_DIALOG_LABEL_WIDTH, NG_GUI_STRETCH}, 2)) {
        ng_dialog_field(ui,
                        &(ng_gui_field){"Address", launcher->address, "HOST or HOST:PORT",
                                        .takes_focus = !launcher->needs_password},
                        NG_LAUNCH_TYPE_ADDRESS);
        ng_dialog_field(ui, &(ng_gui_field){"Your name", launcher->name, .hint = "What others see"},
                        NG_LAUNCH_TYPE_NAME);
        ng_dialog_field(ui,
                        &(ng_gui_field){"Password", launcher->password, "If it has one. It is not stored.",
                                        .takes_focus = launcher->needs_password, .is_secret = true},
                        NG_LAUNCH_TYPE_PASSWORD);
        ng_gui_end_table();
    }
    ng_dialog_message(launcher, NG_BAD);
    ng_dialog_end(ui, (ng_dialog_buttons){"Cancel", "Join",
                                          launcher->offer == NG_OFFER_NEW_KEY ? "Trust the new key" : NULL,
                                          NG_LAUNCH_OVERRIDE});
}
