#include "client/ui/dialogs/invite_dialog.h"

#include <stdio.h>

#define WIDTH 540.0

static void draw_fact(const ng_ui *ui, const char *label, const char *value)
{
    ng_gui_next_cell();
    ng_gui_label(label, NG_DIM_INK);
    ng_gui_next_cell();
    ng_gui_label(value, NG_INK);
    ng_gui_next_cell();
    ng_gui_push_id(ng_text_hash(ng_text_of(value)));
    if (ng_gui_button("Copy", NG_GUI_RAISED))
        ng_dialog_ask(ui, NG_LAUNCH_COPY, value);
    ng_gui_pop_id();
}

static void draw_invitation(const ng_ui *ui, const ng_invitation *invitation)
{
    ng_gui_paragraph("Others can join with File > Join. Give them an address and the password.", NG_INK);
    if (ng_gui_begin_table("facts", (const double[]){NG_DIALOG_LABEL_WIDTH, NG_GUI_STRETCH, NG_GUI_FIT}, 3)) {
        for (size_t i = 0; i < invitation->hosts.count; i++)
            draw_fact(ui, i == 0 ? "Address" : "or",
                      ng_address_format((ng_address){invitation->hosts.items[i], invitation->port}).text);
        draw_fact(ui, "Password", invitation->password);
        draw_fact(ui, "Key", ng_key_format(&invitation->key).text);
        ng_gui_end_table();
    }
    char note[160];
    snprintf(note, sizeof(note),
             "From outside your network, they need your router's address, and it must forward UDP port %u to "
             "this machine.",
             invitation->port);
    ng_gui_paragraph(note, NG_DIM_INK);
    ng_dialog_end(ui, (ng_dialog_buttons){"Close", NULL, "Stop letting others in", NG_LAUNCH_STOP_INVITING});
}

static void draw_form(const ng_ui *ui, const ng_launcher *launcher)
{
    ng_gui_paragraph("Only this machine can reach this world now. If you let others in, anyone who has the "
                     "password can edit it, until you stop that or leave the map.",
                     NG_INK);
    if (ng_gui_begin_table("fields", (const double[]){NG_DIALOG_LABEL_WIDTH, NG_GUI_STRETCH}, 2)) {
        ng_dialog_field(ui, &(ng_gui_field){"Password", launcher->password, .takes_focus = true},
                        NG_LAUNCH_TYPE_PASSWORD);
        ng_dialog_field(ui, &(ng_gui_field){"UDP port", launcher->port, .hint = "Any that is free"},
                        NG_LAUNCH_TYPE_PORT);
        ng_gui_end_table();
    }
    ng_dialog_message(launcher, NG_BAD);
    ng_dialog_end(ui, (ng_dialog_buttons){"Cancel", .accept = "Let them in"});
}

void ng_invite_dialog_draw(const ng_ui *ui, const ng_launcher *launcher)
{
    if (!ng_gui_begin_dialog("Invite others", WIDTH))
        return;
    if (launcher->invitation.is_open)
        draw_invitation(ui, &launcher->invitation);
    else
        draw_form(ui, launcher);
}
