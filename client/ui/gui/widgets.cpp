// Text, pictures and buttons.
#include "client/ui/gui/context.h"

#include <algorithm>

using namespace ng;

namespace
{

void draw_row(ImVec2 start, float width, ng_row row)
{
    const char *right = shown(row.right);
    const float split = start.x + width - std::min(ImGui::CalcTextSize(right).x, width * 0.7F);
    draw_cut_text(start, split - (*right != '\0' ? pixels(6) : 0), shown(row.left), row.left_colour);
    draw_cut_text({split, start.y}, start.x + width + 1, right, row.right_colour);
}

void draw_picture(ng_rect picture, ImVec2 corner, float size)
{
    ImGui::GetWindowDrawList()->AddImage(
        nullptr, corner, {corner.x + size, corner.y + size},
        {static_cast<float>(picture.left), static_cast<float>(picture.top)},
        {static_cast<float>(picture.left + picture.width), static_cast<float>(picture.top + picture.height)});
}

ng_gui_click item(ng_row row, bool is_selected, float indent)
{
    ImVec2 start = ImGui::GetCursorScreenPos();
    start.y += ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
    const float width = ImGui::GetContentRegionAvail().x;
    // The usual colour under the mouse would hide that the click has selected it.
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, is_selected
                                                      ? tint(NG_ACCENT, 0.4)
                                                      : ImGui::GetStyleColorVec4(ImGuiCol_HeaderHovered));
    const bool is_clicked =
        ImGui::Selectable(hidden(row.left), is_selected, ImGuiSelectableFlags_AllowItemOverlap);
    ImGui::PopStyleColor();
    if (ImGui::IsItemVisible())
        draw_row({start.x + indent, start.y}, width - indent, row);
    const ImGuiIO &io = ImGui::GetIO();
    return {is_clicked, is_clicked && io.MouseClickedLastCount[0] == 2, io.KeyCtrl, io.KeyShift};
}

} // namespace

void ng_gui_text(const char *text, uint32_t colour)
{
    ImGui::TextColored(tint(colour), "%s", shown(text));
}

void ng_gui_paragraph(const char *text, uint32_t colour)
{
    if (reordered(text) != nullptr) { // wrapped first, or its end would be on the first line
        ng_gui_text(wrapped(text, ImGui::GetContentRegionAvail().x), colour);
        return;
    }
    ImGui::PushTextWrapPos();
    ng_gui_text(text, colour);
    ImGui::PopTextWrapPos();
}

void ng_gui_label(const char *text, uint32_t colour)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    if (ImGui::IsItemVisible())
        draw_cut_text({corner.x, corner.y + ImGui::GetStyle().FramePadding.y}, corner.x + width, shown(text),
                      colour);
}

void ng_gui_row(ng_row row)
{
    const float width = ImGui::GetContentRegionAvail().x;
    draw_row(ImGui::GetCursorScreenPos(), width, row);
    ImGui::Dummy({width, ImGui::GetFontSize()});
}

void ng_gui_image(ng_rect picture, double size)
{
    draw_picture(picture, ImGui::GetCursorScreenPos(), pixels(size));
    ImGui::Dummy(pixels(size, size));
}

void ng_gui_bars(const ng_gui_plot *plot)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size(ImGui::GetContentRegionAvail().x, pixels(plot->height));
    const float step = size.x / static_cast<float>(plot->count);
    ImGui::Dummy(size);
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(corner, ImGui::GetItemRectMax(), ink(0xFFFFFF, 0.07), pixels(2));
    for (int i = 0; i < plot->count; i++) {
        const float left = corner.x + static_cast<float>(i) * step;
        const float share = plot->values[i] / static_cast<float>(plot->range);
        list->AddRectFilled({left, corner.y + size.y * (1 - share)}, {left + step, corner.y + size.y},
                            ink(plot->colour, 0.85));
    }
}

bool ng_gui_is_hovered(void)
{
    return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsItemActive();
}

void ng_gui_tooltip(const char *text)
{
    if (!ng_gui_is_hovered() || *text == '\0')
        return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(pixels(380));
    ng_gui_text(text, NG_INK);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool ng_gui_button(const char *label, ng_gui_button_look look)
{
    const bool is_on = look == NG_GUI_ON;
    ImGui::PushStyleColor(ImGuiCol_Text, tint(is_on ? NG_PANEL : NG_INK));
    ImGui::PushStyleColor(ImGuiCol_Button,
                          is_on ? tint(NG_ACCENT) : tint(0xFFFFFF, look == NG_GUI_RAISED ? 0.1 : 0));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? tint(NG_ACCENT) : tint(0xFFFFFF, 0.18));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, is_on ? tint(NG_ACCENT, 0.8) : tint(0xFFFFFF, 0.26));
    const bool is_clicked = ImGui::Button(shown(label));
    ImGui::PopStyleColor(4);
    return is_clicked;
}

bool ng_gui_arrow(bool points_right, double width, double height)
{
    return ImGui::ArrowButtonEx(points_right ? "right" : "left",
                                points_right ? ImGuiDir_Right : ImGuiDir_Left, pixels(width, height));
}

ng_gui_click ng_gui_item(ng_row row, bool is_selected)
{
    return item(row, is_selected, 0);
}

ng_gui_click ng_gui_branch(ng_row row, bool is_open, bool is_selected, bool *is_toggled)
{
    ImVec2 corner = ImGui::GetCursorScreenPos();
    corner.y += ImGui::GetCurrentWindow()->DC.CurrLineTextBaseOffset;
    const float indent = ImGui::GetFontSize();
    ng_gui_click click = item(row, is_selected, indent);
    ImGui::RenderArrow(ImGui::GetWindowDrawList(), {corner.x - pixels(2), corner.y + pixels(2)},
                       ink(NG_DIM_INK), is_open ? ImGuiDir_Down : ImGuiDir_Right, 0.7F);
    *is_toggled = click.is_clicked && ImGui::GetIO().MousePos.x < corner.x + indent;
    return *is_toggled ? ng_gui_click{} : click;
}

bool ng_gui_drag_and_drop(uint64_t own, const char *tip, uint64_t *dropped)
{
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload("row", &own, sizeof(own));
        ng_gui_text(tip, NG_INK);
        ImGui::EndDragDropSource();
    }
    if (!ImGui::BeginDragDropTarget())
        return false;
    const ImGuiPayload *payload = ImGui::AcceptDragDropPayload("row");
    if (payload != nullptr)
        memcpy(dropped, payload->Data, sizeof(*dropped));
    ImGui::EndDragDropTarget();
    return payload != nullptr;
}

bool ng_gui_section(const char *label, bool starts_open)
{
    const ImGuiID id = ImGui::GetID(label);
    const bool is_open = ImGui::GetStateStorage()->GetBool(id, starts_open);
    bool is_toggled = false;
    const ng_gui_click click = ng_gui_branch({label, "", NG_ACCENT, NG_ACCENT}, is_open, false, &is_toggled);
    ImGui::GetStateStorage()->SetBool(id, is_open != (is_toggled || click.is_clicked));
    return is_open;
}

bool ng_gui_tile_button(const ng_gui_tile *tile)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = pixels(tile->width, tile->height);
    const bool is_clicked = ImGui::Button("##tile", size);
    ImDrawList *list = ImGui::GetWindowDrawList();
    if (tile->is_chosen) { // a frame, since a picture would be lost on the bright colour
        list->AddRectFilled(corner, ImGui::GetItemRectMax(), ink(NG_HAZE), pixels(5));
        list->AddRect(corner, ImGui::GetItemRectMax(), ink(NG_ACCENT), pixels(5), 0, pixels(2));
    }
    const float line = tile->label != nullptr ? ImGui::GetFontSize() : 0;
    const float side = std::min(size.x, size.y - line) - pixels(4);
    draw_picture(tile->picture, {corner.x + std::floor((size.x - side) / 2), corner.y + pixels(2)}, side);
    const char *label = shown(tile->label);
    const float spare = std::max(std::floor((size.x - ImGui::CalcTextSize(label).x) / 2), pixels(2));
    draw_cut_text({corner.x + spare, corner.y + size.y - line - pixels(3)}, corner.x + size.x, label, NG_INK);
    draw_cut_text({corner.x + pixels(4), corner.y + pixels(2)}, corner.x + size.x, shown(tile->badge),
                  NG_DIM_INK);
    return is_clicked;
}

bool ng_gui_tick_box(const char *label, ng_gui_tick tick)
{
    bool is_ticked = tick == NG_TICKED;
    ImGui::PushItemFlag(ImGuiItemFlags_MixedValue, tick == NG_TICK_MIXED);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, pixels(1, 1));
    const bool is_clicked = ImGui::Checkbox(shown(label), &is_ticked);
    ImGui::PopStyleVar();
    ImGui::PopItemFlag();
    return is_clicked;
}
