#include "client/ui/inspector/brush_rows.h"

#include "shared/sim/keys/entity_list.h"

#include <stdio.h>

static void draw_entity(const ng_ui *ui, const ng_brush_summary *summary)
{
    const ng_world *world = ui->frame->world;
    if (summary->has_mixed_entities || !ng_id_is_set(summary->entity)) {
        ng_gui_row(
            (ng_row){"Entity", summary->has_mixed_entities ? "mixed" : "the world", NG_DIM_INK, NG_INK});
        return;
    }
    const ng_name class =
        ng_name_from(ng_prop_class(world->level, &world->blobs, ng_world_prop(world, summary->entity)));
    if (ng_gui_item((ng_row){"Entity", class.text, NG_DIM_INK, NG_ACCENT}, false).is_clicked)
        ng_ui_ask_with_ids(ui, (ng_ui_action){NG_UI_SELECT, NG_CHOICE_REPLACE},
                           (ng_ids){&summary->entity, 1});
    ng_gui_tooltip("Click to select the entity, and edit its keys");
}

static void draw_texture(const ng_ui *ui, const char *label, const char *name)
{
    ng_gui_push_id(ng_text_hash(ng_text_of(name)));
    if (ng_gui_item((ng_row){label, name, NG_DIM_INK, NG_INK}, false).is_clicked)
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_TEXTURE, 0}, name);
    ng_gui_tooltip("Click to draw and paint with it");
    ng_gui_pop_id();
}

static void draw_pair(const char *label, const double numbers[2])
{
    char text[64];
    snprintf(text, sizeof(text), "%.5g   %.5g", numbers[0] + 0.0, numbers[1] + 0.0);
    ng_gui_row((ng_row){label, text, NG_DIM_INK, NG_INK});
}

static void draw_face(const ng_ui *ui, const ng_face_style *style)
{
    char turn[32];
    snprintf(turn, sizeof(turn), "%.5g\u00B0", style->alignment.rotation + 0.0);
    draw_texture(ui, "This face", ng_texture_name_from(style->texture).text);
    draw_pair("Shift", style->alignment.offsets);
    if (style->form == NG_ALIGNMENT_IN_TEXELS) { // a matrix has no such numbers
        draw_pair("Texel size", style->alignment.scales);
        ng_gui_row((ng_row){"Turn", turn, NG_DIM_INK, NG_INK});
    }
    ng_ui_buttons(ui, &(ng_button){"Reset alignment", {NG_UI_RESET_ALIGNMENT, 0}, false}, 1, NG_GUI_RAISED);
}

void ng_brush_rows_draw(const ng_ui *ui, const ng_brush_summary *summary)
{
    const ng_frame *frame = ui->frame;
    ng_face_style style;
    if (summary->count > 0)
        draw_entity(ui, summary);
    if (summary->has_curve)
        ng_gui_paragraph("Patches and displacements move and turn only whole.", NG_DIM_INK);
    if (ng_face_style_of(frame->world,
                         ng_brush_tools_face(&frame->state->brushes, frame->world, frame->self->number),
                         &style)) {
        draw_face(ui, &style);
        return;
    }
    for (size_t i = 0; i < summary->texture_count; i++)
        draw_texture(ui,
                     i > 0                        ? ""
                     : summary->texture_count > 1 ? "Textures"
                                                  : "Texture",
                     summary->textures[i].text);
    if (summary->has_more_textures)
        ng_gui_row((ng_row){"", "and more", NG_DIM_INK, NG_DIM_INK});
}
