// What the C++ files of this folder share. The library works in pixels, so that text is sharp at any scale.
#pragma once

#include "client/render/canvas/colour.h"
#include "client/ui/gui/gui.h"

#include <cmath>
#include <imgui.h>
#include <imgui_internal.h>
#include <list>
#include <map>
#include <string>
#include <vector>

namespace ng
{

/// An edit that is not committed yet.
struct draft {
    std::string text, first_text;
    double number = 0;
    float rgb[3] = {};
    bool is_edited = false;
    int pass = 0; // the last that had its field
};

} // namespace ng

struct ng_gui {
    ng_gui_display display = {};
    double seconds = 0;
    ImGuiID layout = 0; // a hash of the last pass's sizes and focus
    bool is_typing = false;
    std::vector<uint32_t> stood_for;
    std::map<ImGuiID, ng::draft> drafts;
    std::map<ImGuiID, std::string> own_texts;
    std::list<std::string> pass_texts;
};

namespace ng
{

inline ng_gui &current()
{
    return *static_cast<ng_gui *>(ImGui::GetIO().UserData);
}

inline float pixels(double length)
{
    return static_cast<float>(std::round(length * current().display.density));
}

inline ImVec2 pixels(double x, double y)
{
    return {pixels(x), pixels(y)};
}

inline double units(float length)
{
    return length / current().display.density;
}

inline ImVec4 tint(uint32_t rgb, double opacity = 1)
{
    const ng_colour colour = ng_rgba(rgb, opacity);
    return ImColor(colour.red, colour.green, colour.blue, colour.alpha);
}

inline ImU32 ink(uint32_t rgb, double opacity = 1)
{
    return ImGui::GetColorU32(tint(rgb, opacity));
}

inline bool closes_on_escape(bool is_open)
{
    if (is_open && ng_gui_is_key_pressed(SDLK_ESCAPE))
        ImGui::CloseCurrentPopup();
    return is_open;
}

inline void set_field_width(double width)
{
    ImGui::SetNextItemWidth(width != 0 ? pixels(width) : -FLT_MIN);
}

// Each of these texts is valid until the next pass begins.

/// Our text as the library must have it, with its glyphs ready.
const char *encoded(const char *text);
const char *restored(const char *text);

/// Null unless the text is drawn in another order than it is typed in.
const char *reordered(const char *text);

/// For a text that is only drawn.
const char *shown(const char *text);

/// A label that is only an id.
const char *hidden(const char *id);

/// With a line break wherever the library would wrap it.
const char *wrapped(const char *text, float width);

void add_glyphs(const char *text);
void draw_cut_text(ImVec2 start, float right, const char *text, uint32_t colour);

} // namespace ng
