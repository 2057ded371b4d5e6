#include "client/ui/gui/ui.h"

#include "shared/sim/edit/action.h"

#include <stdio.h>

/// Round a label in a bar: its padding and the gap to the next.
#define BAR_BUTTON_EXTRA 18.0

void ng_ui_ask(const ng_ui *ui, ng_ui_action ui_action)
{
    NG_PUSH(*ui->requests, (ng_ui_request){.ui_action = ui_action});
}

void ng_ui_ask_with_text(const ng_ui *ui, ng_ui_action ui_action, const char *text)
{
    NG_PUSH(*ui->requests, (ng_ui_request){ui_action, .text = ng_text_copy(ng_text_of(text))});
}

void ng_ui_ask_with_ids(const ng_ui *ui, ng_ui_action ui_action, ng_ids ids)
{
    ng_ui_request request = {.ui_action = ui_action};
    for (size_t i = 0; i < ids.count; i++)
        NG_PUSH(request.ids, ids.items[i]);
    NG_PUSH(*ui->requests, request);
}

void ng_ui_command(const ng_ui *ui, ng_action_type type, const char *const *words)
{
    ng_text texts[NG_MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < ng_action_parameter_count(type); i++)
        texts[i] = ng_text_of(words[i]);
    ng_action command;
    ng_error error;
    if (ng_action_parse(type, texts, &command, &error))
        NG_PUSH(*ui->requests, (ng_ui_request){.command = command});
    else
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_TELL, 0}, error.message);
}

void ng_ui_ask_to_scroll(const ng_ui *ui)
{
    if (ng_gui_wheel_notches() != 0)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_SCROLL, -ng_gui_wheel_notches()});
}

void ng_ui_offer(const ng_ui *ui, bool is_clicked, ng_ui_action ui_action)
{
    if (is_clicked)
        ng_ui_ask(ui, ui_action);
    const ng_binding *binding = ng_gui_is_hovered() ? ng_binding_for_action(ui_action) : NULL;
    if (binding != NULL) {
        char text[192];
        snprintf(text, sizeof(text), "%s  (%s)", binding->meaning, ng_binding_keys(binding).text);
        ng_gui_tooltip(text);
    }
}

void ng_ui_buttons(const ng_ui *ui, const ng_button *buttons, size_t count, ng_gui_button_look look)
{
    const double room = ng_gui_room_width() + NG_PANEL_GAP; // the last needs no gap after it
    double used = 0;
    for (size_t i = 0; i < count; i++) {
        const double width = ng_gui_button_width(buttons[i].label);
        const bool wraps = look == NG_GUI_RAISED && used + width > room;
        used = wraps ? width : used + width;
        if (i > 0 && !wraps)
            ng_gui_same_line();
        ng_gui_push_id(i);
        ng_ui_offer(ui, ng_gui_button(buttons[i].label, buttons[i].is_on ? NG_GUI_ON : look),
                    buttons[i].ui_action);
        ng_gui_pop_id();
    }
}

double ng_ui_bar_width(const ng_button *buttons, size_t count)
{
    double width = 0;
    for (size_t i = 0; i < count; i++)
        width += ng_gui_text_width(buttons[i].label) + BAR_BUTTON_EXTRA;
    return width;
}

void ng_ui_menu_items(const ng_ui *ui, const ng_button *items, size_t count)
{
    for (const ng_button *item = items; item < items + count; item++) {
        const ng_binding *binding = ng_binding_for_action(item->ui_action);
        if (ng_gui_menu_item(item->label, binding != NULL ? ng_binding_keys(binding).text : NULL,
                             item->is_on))
            ng_ui_ask(ui, item->ui_action);
    }
}

static ng_gui_glyph find_glyph(void *font, uint32_t codepoint)
{
    const ng_glyph glyph = ng_font_glyph(font, codepoint);
    return (ng_gui_glyph){glyph.cell, glyph.left, glyph.top, glyph.advance};
}

ng_gui_display ng_ui_display(ng_canvas *canvas)
{
    ng_font *font = &canvas->font;
    return (ng_gui_display){
        canvas->width, canvas->height, canvas->density, TTF_FontHeight(font->faces[0].font),
        font->version, font,           find_glyph};
}

static void draw_batch(void *canvas, const ng_gui_batch *batch)
{
    ng_canvas_draw_mesh(canvas, batch->clip, batch->vertices, batch->vertex_count, batch->indices,
                        batch->index_count);
}

void ng_ui_render(const ng_gui *gui, ng_canvas *canvas)
{
    ng_gui_render(gui, draw_batch, canvas);
}
