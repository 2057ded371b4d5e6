#include "client/ui/dialogs/dialog_parts.h"

#include <ctype.h>

void ng_dialog_ask(const ng_ui *ui, ng_launch_action action, const char *text)
{
    ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_LAUNCH, (int32_t)action}, text != NULL ? text : "");
}

void ng_dialog_field(const ng_ui *ui, const ng_gui_field *field, ng_launch_action action)
{
    ng_gui_next_cell();
    ng_gui_label(field->id, NG_DIM_INK);
    ng_gui_next_cell();
    const ng_gui_edit edit = ng_gui_text_field(field);
    if (edit.is_changed && !edit.is_cancelled)
        ng_dialog_ask(ui, action, edit.text);
}

void ng_dialog_message(const ng_launcher *launcher, uint32_t colour)
{
    ng_error sentence = launcher->message;
    sentence.message[0] = (char)toupper((unsigned char)sentence.message[0]);
    if (sentence.message[0] != '\0')
        ng_gui_paragraph(sentence.message, colour);
}

void ng_dialog_end(const ng_ui *ui, ng_dialog_buttons buttons)
{
    const struct {
        const char *label;
        ng_launch_action action;
        bool has_key_down;
    } row[] = {{buttons.cancel, NG_LAUNCH_CANCEL, ng_gui_is_key_pressed(SDLK_ESCAPE)},
               {buttons.other, buttons.other_action, false},
               {buttons.accept, NG_LAUNCH_ACCEPT, ng_gui_is_key_pressed(SDLK_RETURN)}};
    double indent = ng_gui_room_width() + NG_PANEL_PADDING; // the last needs no gap after it
    for (size_t i = 0; i < NG_COUNT(row); i++)
        indent -= row[i].label != NULL ? ng_gui_button_width(row[i].label) : 0;
    indent = ng_max(floor(indent), 0);
    ng_gui_separator();
    ng_gui_indent(indent);
    for (size_t i = 0; i < NG_COUNT(row); i++) {
        if (row[i].label == NULL)
            continue;
        if (i > 0)
            ng_gui_same_line();
        const bool is_main = i == NG_COUNT(row) - 1;
        if (ng_gui_button(row[i].label, is_main ? NG_GUI_ON : NG_GUI_RAISED) || row[i].has_key_down)
            ng_dialog_ask(ui, row[i].action, NULL);
    }
    ng_gui_indent(-indent);
    ng_gui_end_popup();
}
