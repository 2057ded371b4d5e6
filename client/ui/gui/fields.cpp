// Fields for a text, a number and a colour, which keep an edit until it is committed.
#include "client/ui/gui/context.h"

#include <algorithm>
#include <imgui_stdlib.h>

using namespace ng;

namespace
{

constexpr char number_format[] = "%.10g";

draft draft_or(ImGuiID id, const draft &fresh)
{
    const auto found = current().drafts.find(id);
    return found != current().drafts.end() ? found->second : fresh;
}

/// Call it after the field. Returns whether its edit has just ended.
bool keep_or_end(ImGuiID id, draft edit, bool is_active)
{
    ng_gui &gui = current();
    if (!is_active)
        return gui.drafts.erase(id) > 0;
    edit.pass = ImGui::GetFrameCount();
    gui.drafts[id] = edit;
    gui.is_typing = gui.is_typing || GImGui->WantTextInputNextFrame == 1;
    return false;
}

ng_gui_edit end_text_field(ImGuiID id, const draft &edit, bool is_changed)
{
    const bool has_ended = keep_or_end(id, edit, ImGui::IsItemActive());
    const bool is_cancelled = has_ended && ng_gui_is_key_pressed(SDLK_ESCAPE);
    return {restored(edit.text.c_str()), is_changed,
            has_ended && !is_cancelled && edit.text != edit.first_text,
            has_ended && ng_gui_is_key_pressed(SDLK_RETURN), is_cancelled};
}

void draw_over_field(const char *text)
{
    const ImVec2 corner = ImGui::GetItemRectMin();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    draw_cut_text({corner.x + padding.x, corner.y + padding.y}, ImGui::GetItemRectMax().x - padding.x, text,
                  NG_INK);
}

std::string number_text(double number)
{
    char text[32];
    std::snprintf(text, sizeof(text), number_format, number);
    return text;
}

} // namespace

ng_gui_edit ng_gui_text_field(const ng_gui_field *field)
{
    const char *label = hidden(field->id);
    const ImGuiID id = ImGui::GetID(label);
    const std::string text = field->text != nullptr ? encoded(field->text) : current().own_texts[id];
    draft edit = draft_or(id, {text, text});
    add_glyphs(edit.text.c_str());
    const bool is_tabbing = GImGui->NavActivateInputId != 0 || GImGui->NavNextActivateId != 0;
    if (field->takes_focus && !ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !is_tabbing)
        GImGui->NavActivateInputId = id; // the public call takes some frames, whose keys would be lost
    set_field_width(field->width);
    // The library's caret knows only the order of typing, so a field is reordered only while it has none.
    const bool is_at_rest = ImGui::GetActiveID() != id && !field->is_secret;
    const char *visual = is_at_rest ? reordered(restored(edit.text.c_str())) : nullptr;
    ImGui::PushStyleColor(ImGuiCol_Text,
                          visual != nullptr ? tint(0, 0) : ImGui::GetStyleColorVec4(ImGuiCol_Text));
    const bool is_changed = ImGui::InputTextWithHint(
        label, shown(field->hint), &edit.text,
        ImGuiInputTextFlags_AutoSelectAll | (field->is_secret ? ImGuiInputTextFlags_Password : 0));
    ImGui::PopStyleColor();
    if (visual != nullptr)
        draw_over_field(visual);
    if (field->text == nullptr)
        current().own_texts[id] = edit.text;
    return end_text_field(id, edit, is_changed);
}

void ng_gui_clear_field(const char *id)
{
    current().own_texts.erase(ImGui::GetID(hidden(id)));
}

ng_gui_edit ng_gui_number_field(const ng_gui_number *number)
{
    const char *label = hidden(number->id);
    const ImGuiID id = ImGui::GetID(label);
    draft edit = draft_or(id, {number_text(number->value), number_text(number->value), number->value});
    add_glyphs("0123456789+-*/e");
    set_field_width(0);
    // While it slides it shows the rounded number, as a format with nothing to fill in.
    const bool is_sliding =
        ImGui::GetActiveID() == id && !ImGui::TempInputIsActive(id) && ImGui::IsMouseDown(0);
    const bool is_dim = number->is_default && current().drafts.count(id) == 0;
    ImGui::PushStyleColor(ImGuiCol_Text, tint(is_dim ? NG_DIM_INK : NG_INK));
    const bool is_changed =
        ImGui::DragScalar(label, ImGuiDataType_Double, &edit.number,
                          static_cast<float>(number->step / current().display.density), nullptr, nullptr,
                          is_sliding ? edit.text.c_str() : number_format, ImGuiSliderFlags_NoRoundToFormat);
    ImGui::PopStyleColor();
    const ImGuiInputTextState *typing = ImGui::GetInputTextState(id);
    if (ImGui::TempInputIsActive(id) && typing != nullptr && typing->TextAIsValid)
        edit.text = typing->TextA.Data;
    else if (is_changed && ImGui::IsItemActive())
        edit.text = number_text(std::round(edit.number / number->step) * number->step + 0.0);
    if (ng_gui_is_key_pressed(SDLK_ESCAPE) && ImGui::IsItemActive())
        ImGui::ClearActiveID();
    ng_gui_edit result = end_text_field(id, edit, is_changed);
    result.is_committed = result.is_committed || (result.is_entered && number->is_default);
    return result;
}

bool ng_gui_colour_field(const char *id, float rgb[3])
{
    if (ImGui::ColorButton(hidden(id), {rgb[0], rgb[1], rgb[2], 1}, ImGuiColorEditFlags_NoTooltip))
        ImGui::OpenPopup(id);
    if (!closes_on_escape(ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove)))
        return false;
    const ImGuiID picker = ImGui::GetID("picker");
    draft edit = draft_or(picker, {"", "", 0, {rgb[0], rgb[1], rgb[2]}});
    ImGui::SetNextItemWidth(pixels(200));
    if (ImGui::ColorPicker3("##picker", edit.rgb,
                            ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoSidePreview |
                                ImGuiColorEditFlags_NoOptions))
        edit.is_edited = true;
    const bool has_ended = keep_or_end(picker, edit, ImGui::IsItemActive());
    ImGui::EndPopup();
    std::copy_n(edit.rgb, 3, rgb);
    return has_ended && edit.is_edited;
}
