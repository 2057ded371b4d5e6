// Panels, menus, dialogs and tables, and where the next widget goes.
#include "client/ui/gui/context.h"

#include <algorithm>

using namespace ng;

namespace
{

/// Menus have the usual spacing, even those of a bar.
template <typename Begin> bool begin_popup(Begin begin)
{
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, pixels(10, 7));
    const bool is_open = begin();
    ImGui::PopStyleVar();
    if (is_open) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, pixels(10, 6));
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, pixels(6, 3));
    }
    return is_open;
}

} // namespace

void ng_gui_begin_panel(const ng_gui_panel *panel)
{
    const ng_rect room = panel->room;
    const ImVec2 most = pixels(std::max(room.width, 1.0), std::max(room.height, 1.0));
    const ImVec2 align(static_cast<float>(panel->align.x), static_cast<float>(panel->align.y));
    ImGui::SetNextWindowPos(
        pixels(room.left + room.width * panel->align.x, room.top + room.height * panel->align.y), 0, align);
    ImGui::SetNextWindowSizeConstraints({panel->fills_width ? most.x : 0, panel->fills_height ? most.y : 0},
                                        most);
    constexpr double opacities[] = {0.9, 0.9, 0.7, 0.95};
    constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
    constexpr ImGuiWindowFlags flags[] = {0, fixed, fixed | ImGuiWindowFlags_NoInputs, fixed};
    const bool is_bar = panel->look == NG_GUI_BAR;
    ImGui::PushStyleColor(ImGuiCol_WindowBg, tint(NG_PANEL, opacities[panel->look]));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, is_bar ? pixels(8, 5) : pixels(6, 3));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, is_bar ? pixels(2, 2) : pixels(6, 4));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, is_bar ? pixels(3, 3) : pixels(10, 7));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, pixels(panel->look == NG_GUI_COVER ? 0 : 8));
    ImGui::Begin(panel->id, nullptr,
                 flags[panel->look] | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
}

ng_rect ng_gui_end_panel(void)
{
    const ImVec2 corner = ImGui::GetWindowPos();
    const ImVec2 size = ImGui::GetWindowSize();
    ImGui::End();
    ImGui::PopStyleVar(2);
    return {units(corner.x), units(corner.y), units(size.x), units(size.y)};
}

void ng_gui_begin_scroll(const char *id, double height)
{
    ImGui::BeginChild(id, pixels(0, height));
}

void ng_gui_end_scroll(bool follows_end)
{
    if (follows_end && ImGui::GetScrollY() >= ImGui::GetScrollMaxY())
        ImGui::SetScrollHereY(1);
    ImGui::EndChild();
}

bool ng_gui_begin_menu(const char *label)
{
    if (ng_gui_button(label, ImGui::IsPopupOpen(label) ? NG_GUI_RAISED : NG_GUI_FLAT))
        ImGui::OpenPopup(label);
    const ImVec2 corner(ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + pixels(5));
    if (corner.y < ImGui::GetIO().DisplaySize.y / 2) // a lower one opens at the mouse, and stays in view
        ImGui::SetNextWindowPos(corner);
    return closes_on_escape(
        begin_popup([label] { return ImGui::BeginPopup(label, ImGuiWindowFlags_NoMove); }));
}

bool ng_gui_begin_context_menu(const char *id)
{
    return closes_on_escape(begin_popup([id] { return ImGui::BeginPopupContextItem(id); }));
}

bool ng_gui_begin_combo(const char *id, const char *shown_text, uint32_t colour)
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const float width = ImGui::GetContentRegionAvail().x;
    draw_cut_text({corner.x + padding.x, corner.y + padding.y}, corner.x + width - ImGui::GetFrameHeight(),
                  shown(shown_text), colour);
    set_field_width(0);
    ImGui::PushStyleColor(ImGuiCol_Button, tint(0xFFFFFF, 0.08));
    const bool is_open =
        begin_popup([id] { return ImGui::BeginCombo(hidden(id), nullptr, ImGuiComboFlags_HeightLarge); });
    ImGui::PopStyleColor();
    return closes_on_escape(is_open);
}

bool ng_gui_begin_dialog(const char *title, double width)
{
    const char *name = shown(title);
    const ImVec2 most = ImGui::GetIO().DisplaySize;
    const float fitted = std::min(pixels(width), most.x);
    if (!ImGui::IsPopupOpen(name))
        ImGui::OpenPopup(name);
    ImGui::SetNextWindowPos({most.x / 2, most.y / 2}, 0, {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints({fitted, 0}, {fitted, most.y});
    return begin_popup([name] {
        return ImGui::BeginPopupModal(name, nullptr,
                                      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
    });
}

void ng_gui_end_popup(void)
{
    ImGui::PopStyleVar(2);
    ImGui::EndPopup();
}

void ng_gui_close_popup(void)
{
    ImGui::CloseCurrentPopup();
}

bool ng_gui_begin_submenu(const char *label)
{
    return closes_on_escape(begin_popup([label] { return ImGui::BeginMenu(shown(label)); }));
}

void ng_gui_end_submenu(void)
{
    ImGui::PopStyleVar(2);
    ImGui::EndMenu();
}

bool ng_gui_menu_item(const char *label, const char *keys_text, bool is_ticked)
{
    return ImGui::MenuItem(shown(label), shown(keys_text), is_ticked);
}

void ng_gui_push_id(uint64_t id)
{
    ImGui::PushID(static_cast<int>(ImHashData(&id, sizeof(id))));
}

void ng_gui_pop_id(void)
{
    ImGui::PopID();
}

void ng_gui_same_line(void)
{
    ImGui::SameLine();
}

void ng_gui_align_with_fields(void)
{
    ImGui::AlignTextToFramePadding();
}

void ng_gui_move_to(ng_screen_point point)
{
    ImGui::SetCursorScreenPos(pixels(point.x, point.y));
}

void ng_gui_indent(double width)
{
    if (width != 0)
        ImGui::Indent(pixels(width));
}

void ng_gui_separator(void)
{
    ImGui::Separator();
}

void ng_gui_begin_disabled(bool is_disabled)
{
    ImGui::BeginDisabled(is_disabled);
}

void ng_gui_end_disabled(void)
{
    ImGui::EndDisabled();
}

double ng_gui_room_width(void)
{
    return units(ImGui::GetContentRegionAvail().x);
}

double ng_gui_row_height(void)
{
    return units(ImGui::GetTextLineHeightWithSpacing());
}

double ng_gui_text_width(const char *text)
{
    return units(ImGui::CalcTextSize(shown(text)).x);
}

double ng_gui_button_width(const char *label)
{
    const ImGuiStyle &style = ImGui::GetStyle();
    return ng_gui_text_width(label) + units(2 * style.FramePadding.x + style.ItemSpacing.x);
}

bool ng_gui_begin_table(const char *id, const double *widths, int columns)
{
    if (!ImGui::BeginTable(id, columns, ImGuiTableFlags_NoSavedSettings | ImGuiTableFlags_NoClip))
        return false;
    for (int i = 0; i < columns; i++)
        ImGui::TableSetupColumn(nullptr,
                                widths[i] == NG_GUI_STRETCH ? ImGuiTableColumnFlags_WidthStretch
                                                            : ImGuiTableColumnFlags_WidthFixed,
                                widths[i] == NG_GUI_STRETCH ? 1 : pixels(std::max(widths[i], 0.0)));
    return true;
}

void ng_gui_next_cell(void)
{
    ImGui::TableNextColumn();
}

void ng_gui_end_table(void)
{
    ImGui::EndTable();
}

void ng_gui_list(size_t count, void (*row)(const void *context, size_t index), const void *context)
{
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; i++) {
            ImGui::PushID(i);
            row(context, static_cast<size_t>(i));
            ImGui::PopID();
        }
    }
}

void ng_gui_scroll_here(void)
{
    ImGui::SetScrollHereY();
}
