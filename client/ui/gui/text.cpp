// Our texts to the library's and back. Its font has no atlas of its own: it gets each glyph from the canvas's
// when a text first needs it.
#include "client/ui/gui/context.h"

extern "C" {
#include "client/render/canvas/bidi.h"
#include "shared/base/text.h"
}

#include <algorithm>
#include <cstring>

namespace ng
{
namespace
{

/// The library holds only characters of 16 bits, and hides what follows "##" in a label. Such characters go
/// through it as stand-ins from this range, and so do the range's own. It drops typed characters of private
/// use.
constexpr uint32_t first_stand_in = 0xA000;
constexpr uint32_t last_stand_in = 0xABFF;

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

} // namespace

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

const char *reordered(const char *text)
{
    char *visual = text != nullptr ? ng_bidi_visual(text) : nullptr;
    const char *result = visual != nullptr ? encoded(visual) : nullptr;
    free(visual);
    return result;
}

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

void draw_cut_text(ImVec2 start, float right, const char *text, uint32_t colour)
{
    ImGui::PushStyleColor(ImGuiCol_Text, tint(colour));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), start, {right, start.y + 2 * ImGui::GetFontSize()},
                              right, right, text, nullptr, nullptr);
    ImGui::PopStyleColor();
}

} // namespace ng
