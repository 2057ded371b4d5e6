#include "client/ui/dialogs/prefab_dialog.h"

void ng_prefab_dialog_draw(const ng_ui *ui, const ng_launcher *launcher)
{
    if (!ng_gui_begin_dialog("Save the selection as a prefab", NG_DIALOG_WIDTH))
        return;
    if (ng_gui_begin_table("fields", (const double[]){NG_DIALOG_LABEL_WIDTH, NG_GUI_STRETCH}, 2)) {
        ng_dialog_field(ui,
                        &(ng_gui_field){"Name", launcher->prefab_name, "In the palette", .takes_focus = true},
                        NG_LAUNCH_TYPE_PREFAB_NAME);
        ng_gui_end_table();
    }
    ng_dialog_message(launcher, NG_BAD);
    ng_dialog_end(ui, (ng_dialog_buttons){"Cancel", "Save",
                                          launcher->offer == NG_OFFER_REPLACE ? "Replace" : NULL,
                                          NG_LAUNCH_OVERRIDE});
}
