// The library works in pixels, so that text is sharp at any scale. Its font has no atlas of its own: it gets
// each glyph from the canvas's when a text first needs it.
#include "client/ui/gui/gui.h"

#include "client/render/canvas/colour.h"

extern "C" {
#include "client/render/canvas/bidi.h"
#include "shared/base/text.h"
}

#include <SDL_clipboard.h>
#include <SDL_keyboard.h>
#include <algorithm>
#include <cmath>
#include <cstring>
#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>
#include <list>
#include <map>
#include <string>
#include <vector>

namespace
{

/// An edit that is not committed yet.
struct draft {
    std::string text, first_text;
    double number = 0;
    float rgb[3] = {};
    bool is_edited = false;
    int pass = 0; // the last that had its field
};

/// The library holds only characters of 16 bits, and hides what follows "##" in a label. Such characters go
/// through it as stand-ins from this range, and so do the range's own. It drops typed characters of private
/// use.
constexpr uint32_t first_stand_in = 0xA000;
constexpr uint32_t last_stand_in = 0xABFF;

constexpr char number_format[] = "%.10g";

/// By ImGuiKey.
constexpr SDL_Keycode keys[ImGuiKey_COUNT] = {
    SDLK_TAB, SDLK_LEFT,   SDLK_RIGHT,  SDLK_UP,        SDLK_DOWN,  SDLK_PAGEUP, SDLK_PAGEDOWN, SDLK_HOME,
    SDLK_END, SDLK_INSERT, SDLK_DELETE, SDLK_BACKSPACE, SDLK_SPACE, SDLK_RETURN, SDLK_ESCAPE,   SDLK_KP_ENTER,
    SDLK_a,   SDLK_c,      SDLK_v,      SDLK_x,         SDLK_y,     SDLK_z};

} // namespace

struct ng_gui {
    ng_gui_display display = {};
    double seconds = 0;
    ImGuiID layout = 0; // a hash of the last pass's sizes and focus
    bool is_typing = false;
    std::vector<uint32_t> stood_for;
    std::map<ImGuiID, draft> drafts;
    std::map<ImGuiID, std::string> own_texts;
    std::list<std::string> pass_texts;
};

namespace
{

ng_gui &current()
{
    return *static_cast<ng_gui *>(ImGui::GetIO().UserData);
}

float pixels(double length)
{
    return static_cast<float>(std::round(length * current().display.density));
}

ImVec2 pixels(double x, double y)
{
    return {pixels(x), pixels(y)};
}

double units(float length)
{
    return length / current().display.density;
}

ImVec4 tint(uint32_t rgb, double opacity = 1)
{
    const ng_colour colour = ng_rgba(rgb, opacity);
    return ImColor(colour.red, colour.green, colour.blue, colour.alpha);
}

ImU32 ink(uint32_t rgb, double opacity = 1)
{
    return ImGui::GetColorU32(tint(rgb, opacity));
}

void append(std::string &text, uint32_t codepoint)
{
    const int more = static_cast<int>(codepoint >= 0x80) + static_cast<int>(codepoint >= 0x800) +
                     static_cast<int>(codepoint >= 0x10000);
    text += static_cast<char>((more > 0 ? 0xFF80U >> more : 0) | codepoint >> (6 * more));
    for (int i = more - 1; i >= 0; i--)
        text += static_cast<char>(0x80 | (codepoint >> (6 * i) & 0x3F));
}

uint32_t stand_in(uint32_t codepoint)
{
    std::vector<uint32_t> &known = current().stood_for;
    const auto index =
        static_cast<uint32_t>(std::find(known.begin(), known.end(), codepoint) - known.begin());
    if (first_stand_in + index > last_stand_in)
        return NG_BAD_CODEPOINT;
    if (index == known.size())
        known.push_back(codepoint);
    return first_stand_in + index;
}

uint32_t stood_for(uint32_t character)
{
    const std::vector<uint32_t> &known = current().stood_for;
    return character - first_stand_in < known.size() ? known[character - first_stand_in] : character;
}

void add_glyphs(const char *text)
{
    const ng_gui_display &display = current().display;
    ImFont *font = ImGui::GetIO().Fonts->Fonts[0];
    for (ng_text rest = ng_text_of(text); rest.length > 0;) {
        const auto character = static_cast<ImWchar>(ng_text_take_codepoint(&rest));
        if (character < ' ' || font->FindGlyphNoFallback(character) != nullptr)
            continue;
        const ng_gui_glyph glyph = display.glyph(display.font, stood_for(character));
        const ImVec2 at(static_cast<float>(glyph.left), static_cast<float>(glyph.top));
        const ImVec2 cell(static_cast<float>(glyph.cell.x), static_cast<float>(glyph.cell.y));
        const ImVec2 size(static_cast<float>(glyph.cell.w), static_cast<float>(glyph.cell.h));
        font->AddGlyph(nullptr, character, at.x, at.y, at.x + size.x, at.y + size.y, cell.x, cell.y,
                       cell.x + size.x, cell.y + size.y, static_cast<float>(glyph.advance));
        font->BuildLookupTable();
    }
}

/// Our text as the library must have it, with its glyphs ready. Valid until the next pass begins.
const char *encoded(const char *text)
{
    std::string &result = current().pass_texts.emplace_back();
    for (ng_text rest = ng_text_of(text != nullptr ? text : ""); rest.length > 0;) {
        const uint32_t codepoint = ng_text_take_codepoint(&rest);
        const bool needs_stand_in = codepoint > 0xFFFF || (codepoint == '#' && *rest.start == '#') ||
                                    (codepoint >= first_stand_in && codepoint <= last_stand_in);
        append(result, needs_stand_in ? stand_in(codepoint) : codepoint);
    }
    add_glyphs(result.c_str());
    return result.c_str();
}

/// Null unless the text is drawn in another order than it is typed in.
const char *reordered(const char *text)
{
    char *visual = text != nullptr ? ng_bidi_visual(text) : nullptr;
    const char *result = visual != nullptr ? encoded(visual) : nullptr;
    free(visual);
    return result;
}

/// For a text that is only drawn.
const char *shown(const char *text)
{
    const char *visual = reordered(text);
    return visual != nullptr ? visual : encoded(text);
}

const char *restored(const char *text)
{
    std::string &result = current().pass_texts.emplace_back();
    for (ng_text rest = ng_text_of(text); rest.length > 0;)
        append(result, stood_for(ng_text_take_codepoint(&rest)));
    return result.c_str();
}

const char *hidden(const char *id)
{
    return current().pass_texts.emplace_back(std::string("##") + id).c_str();
}

void set_colours(ImVec4 *colours)
{
    const auto set = [colours](ImVec4 colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            colours[part] = colour;
    };
    set(tint(0, 0), {ImGuiCol_Button, ImGuiCol_ScrollbarBg, ImGuiCol_NavHighlight});
    set(tint(NG_INK), {ImGuiCol_Text});
    set(tint(NG_DIM_INK), {ImGuiCol_TextDisabled});
    set(tint(NG_PANEL, 0.98), {ImGuiCol_PopupBg});
    set(tint(NG_PANEL, 0.6), {ImGuiCol_ModalWindowDimBg});
    set(tint(NG_HAZE), {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(tint(NG_ACCENT), {ImGuiCol_CheckMark});
    set(tint(NG_ACCENT, 0.3), {ImGuiCol_Header, ImGuiCol_TextSelectedBg});
    set(tint(0xFFFFFF, 0.08), {ImGuiCol_FrameBg});
    set(tint(0xFFFFFF, 0.14), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
    set(tint(0xFFFFFF, 0.22),
        {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
}

void set_style(double density)
{
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.WindowPadding = {10, 7};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 4};
    style.CellPadding = {3, 2};
    style.WindowMinSize = {1, 1};
    style.DisplaySafeAreaPadding = {0, 0};
    style.WindowRounding = style.PopupRounding = 8;
    style.FrameRounding = 5;
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.DisabledAlpha = 0.35F;
    style.AntiAliasedLinesUseTex = false;
    style.ScaleAllSizes(static_cast<float>(density));
    set_colours(style.Colors);
}

void reset_font(int line_height)
{
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImFont *font = atlas->Fonts[0];
    font->ClearOutputData();
    font->ContainerAtlas = atlas;
    font->FontSize = static_cast<float>(line_height);
    font->FallbackChar = '?';
    font->EllipsisChar = 0x2026;
    add_glyphs("? .*\u2026");
}

const char *read_clipboard(void * /*unused*/)
{
    char *text = SDL_GetClipboardText();
    const char *result = encoded(text);
    SDL_free(text);
    return result;
}

void take_key(ImGuiIO &io, const SDL_KeyboardEvent &event)
{
    io.KeyCtrl = (event.keysym.mod & KMOD_CTRL) != 0;
    io.KeyShift = (event.keysym.mod & KMOD_SHIFT) != 0;
    for (int key = 0; key < ImGuiKey_COUNT; key++)
        io.KeysDown[key] = event.type == SDL_KEYDOWN && keys[key] == event.keysym.sym;
}

/// A dialog or menu whose owner no longer describes it would otherwise block all input.
void close_abandoned_popups(ImGuiContext &context)
{
    for (int level = 0; level < context.OpenPopupStack.Size; level++) {
        const ImGuiPopupData &popup = context.OpenPopupStack[level];
        if (popup.OpenFrameCount < context.FrameCount && (popup.Window == nullptr || !popup.Window->Active))
            ImGui::ClosePopupToLevel(level, true);
    }
}

ImGuiID hash_layout(const ImGuiContext &context)
{
    ImGuiID hash = context.ActiveId + static_cast<ImGuiID>(context.NavMoveSubmitted);
    for (const ImGuiWindow *window : context.Windows) {
        const ImVec2 sizes[] = {window->Size, window->ContentSize, window->DC.CursorMaxPos, window->Scroll,
                                ImVec2(window->Hidden ? 1 : 0, 0)};
        if (window->Active && (window->Flags & ImGuiWindowFlags_Tooltip) == 0)
            hash = ImHashData(sizes, sizeof(sizes), hash);
    }
    return hash;
}

bool closes_on_escape(bool is_open)
{
    if (is_open && ng_gui_is_key_pressed(SDLK_ESCAPE))
        ImGui::CloseCurrentPopup();
    return is_open;
}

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

void draw_cut_text(ImVec2 start, float right, const char *text, uint32_t colour)
{
    ImGui::PushStyleColor(ImGuiCol_Text, tint(colour));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), start, {right, start.y + 2 * ImGui::GetFontSize()},
                              right, right, text, nullptr, nullptr);
    ImGui::PopStyleColor();
}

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

void set_field_width(double width)
{
    ImGui::SetNextItemWidth(width != 0 ? pixels(width) : -FLT_MIN);
}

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

/// With a line break wherever the library would wrap it.
const char *wrapped(const char *text, float width)
{
    std::string lines;
    const char *start = encoded(text);
    const char *end = start + std::strlen(start);
    while (start < end) {
        const char *limit = std::find(start, end, '\n');
        const char *stop = ImGui::GetFont()->CalcWordWrapPositionA(1, start, limit, width);
        stop = stop > start ? stop : limit;
        lines.append(start, stop);
        start = stop + std::strspn(stop, " ");
        start += static_cast<int>(*start == '\n');
        lines += start < end ? "\n" : "";
    }
    return restored(lines.c_str());
}

std::string number_text(double number)
{
    char text[32];
    std::snprintf(text, sizeof(text), number_format, number);
    return text;
}

} // namespace

ng_gui *ng_gui_create(void)
{
    auto *gui = new ng_gui;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = gui;
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags = ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    for (int key = 0; key < ImGuiKey_COUNT; key++)
        io.KeyMap[key] = key;
    io.GetClipboardTextFn = read_clipboard;
    io.SetClipboardTextFn = [](void *, const char *text) { SDL_SetClipboardText(restored(text)); };
    io.Fonts->Fonts.push_back(IM_NEW(ImFont));
    io.Fonts->TexUvWhitePixel = {0.5F, 0.5F};
    io.Fonts->TexReady = true;
    return gui;
}

void ng_gui_destroy(ng_gui *gui)
{
    if (gui != nullptr)
        ImGui::DestroyContext();
    delete gui;
}

void ng_gui_begin(ng_gui *gui, const ng_gui_display *display, double seconds)
{
    const ng_gui_display last = gui->display;
    gui->display = *display;
    if (last.density != display->density)
        set_style(display->density);
    if (last.glyph == nullptr || last.font_version != display->font_version)
        reset_font(display->line_height);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = pixels(display->width, display->height);
    io.DeltaTime = static_cast<float>(std::clamp(seconds - gui->seconds, 1e-6, 1.0));
    gui->seconds = seconds;
    gui->is_typing = false;
    gui->pass_texts.clear();
    ImGui::NewFrame();
}

bool ng_gui_end(ng_gui *gui)
{
    close_abandoned_popups(*GImGui);
    const ImGuiID last_layout = gui->layout;
    gui->layout = hash_layout(*GImGui);
    ImGui::Render();
    for (auto each = gui->drafts.begin(); each != gui->drafts.end();)
        each = each->second.pass == ImGui::GetFrameCount() ? std::next(each) : gui->drafts.erase(each);
    // A key is down for one pass, and repeats as the system says.
    std::fill_n(ImGui::GetIO().KeysDown, static_cast<int>(ImGuiKey_COUNT), false);
    const float *held = ImGui::GetIO().KeysDownDuration;
    return gui->layout == last_layout && *std::max_element(held, held + ImGuiKey_COUNT) < 0;
}

void ng_gui_render(const ng_gui * /*gui*/, void (*draw)(void *context, const ng_gui_batch *batch),
                   void *context)
{
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; data != nullptr && i < data->CmdListsCount; i++) {
        const ImDrawList &list = *data->CmdLists[i];
        for (const ImDrawCmd &command : list.CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            if (command.ElemCount == 0 || clip.z <= clip.x || clip.w <= clip.y)
                continue;
            const ng_gui_batch batch = {{clip.x, clip.y, clip.z - clip.x, clip.w - clip.y},
                                        list.VtxBuffer.Data + command.VtxOffset,
                                        list.IdxBuffer.Data + command.IdxOffset,
                                        static_cast<size_t>(list.VtxBuffer.Size) - command.VtxOffset,
                                        command.ElemCount};
            draw(context, &batch);
        }
    }
}

void ng_gui_point_at(ng_gui *gui, const ng_screen_point *point)
{
    const double density = gui->display.density;
    ImGui::GetIO().MousePos = point != nullptr ? ImVec2(static_cast<float>(point->x * density),
                                                        static_cast<float>(point->y * density))
                                               : ImVec2(-FLT_MAX, -FLT_MAX);
}

void ng_gui_take_event(ng_gui * /*gui*/, const SDL_Event *event)
{
    ImGuiIO &io = ImGui::GetIO();
    const bool is_button = event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP;
    if (is_button && (event->button.button == SDL_BUTTON_LEFT || event->button.button == SDL_BUTTON_RIGHT))
        io.MouseDown[event->button.button == SDL_BUTTON_LEFT ? 0 : 1] = event->type == SDL_MOUSEBUTTONDOWN;
    else if (event->type == SDL_MOUSEMOTION && (event->motion.state & SDL_BUTTON_LMASK) == 0)
        io.MouseDown[0] = false; // it came up where the window could not see
    else if (event->type == SDL_MOUSEWHEEL)
        io.MouseWheel += static_cast<float>(event->wheel.y);
    else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        take_key(io, event->key);
    else if (event->type == SDL_TEXTINPUT)
        io.AddInputCharactersUTF8(encoded(event->text.text));
}

void ng_gui_leave_field(ng_gui * /*gui*/)
{
    ImGui::ClearActiveID();
}

bool ng_gui_covers(const ng_gui *gui, ng_screen_point point)
{
    const ImGuiContext &context = *GImGui;
    const ImVec2 at(static_cast<float>(point.x * gui->display.density),
                    static_cast<float>(point.y * gui->display.density));
    return !context.OpenPopupStack.empty() || context.IO.MouseDown[0] || context.IO.MouseDown[1] ||
           std::any_of(context.Windows.begin(), context.Windows.end(), [at](const ImGuiWindow *window) {
               return window->Active && (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
                      window->OuterRectClipped.Contains(at);
           });
}

bool ng_gui_is_typing(const ng_gui *gui)
{
    return gui->is_typing;
}

bool ng_gui_takes_keys(const ng_gui *gui)
{
    return !gui->drafts.empty() || !GImGui->OpenPopupStack.empty();
}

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

bool ng_gui_is_key_pressed(SDL_Keycode key)
{
    const auto index = static_cast<int>(std::find(keys, keys + ImGuiKey_COUNT, key) - keys);
    return ImGui::IsKeyPressed(index, false) ||
           (key == SDLK_RETURN && ImGui::IsKeyPressed(ImGuiKey_KeyPadEnter, false));
}

int ng_gui_wheel_notches(void)
{
    return ImGui::IsWindowHovered() ? static_cast<int>(ImGui::GetIO().MouseWheel) : 0;
}

bool ng_gui_is_panel_clicked(void)
{
    return ImGui::IsWindowHovered() && ImGui::IsMouseClicked(0);
}
