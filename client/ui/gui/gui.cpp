// The library's context: its style, its passes, and the events that it is given.
#include "client/ui/gui/context.h"

#include <SDL_clipboard.h>
#include <SDL_keyboard.h>
#include <algorithm>

using namespace ng;

namespace
{

/// By ImGuiKey.
constexpr SDL_Keycode keys[ImGuiKey_COUNT] = {
    SDLK_TAB, SDLK_LEFT,   SDLK_RIGHT,  SDLK_UP,        SDLK_DOWN,  SDLK_PAGEUP, SDLK_PAGEDOWN, SDLK_HOME,
    SDLK_END, SDLK_INSERT, SDLK_DELETE, SDLK_BACKSPACE, SDLK_SPACE, SDLK_RETURN, SDLK_ESCAPE,   SDLK_KP_ENTER,
    SDLK_a,   SDLK_c,      SDLK_v,      SDLK_x,         SDLK_y,     SDLK_z};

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
