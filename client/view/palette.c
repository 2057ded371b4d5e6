#include "client/view/palette.h"

#define MOST_SLOTS 10 // one for each digit
#define BUTTON_WIDTH 84.0
#define BUTTON_HEIGHT 36.0
#define MARGIN 12.0

ng_palette ng_palette_lay_out(const ng_level *level, double width, double height)
{
    const int slots = level->kinds.count < MOST_SLOTS ? (int)level->kinds.count + 1 : MOST_SLOTS;
    const double span = ng_min(slots * BUTTON_WIDTH, width - 2 * MARGIN);
    return (ng_palette){{round((width - span) / 2), height - MARGIN - BUTTON_HEIGHT, span, BUTTON_HEIGHT},
                        slots};
}

ng_rect ng_palette_button(const ng_palette *palette, int slot)
{
    ng_rect button = palette->bounds;
    button.width /= palette->slots;
    button.left += slot * button.width;
    return button;
}

int ng_palette_slot_at(const ng_palette *palette, ng_screen_point point)
{
    for (int slot = 0; slot < palette->slots; slot++)
        if (ng_rect_contains(ng_palette_button(palette, slot), point))
            return slot;
    return NG_NO_SLOT;
}

int ng_palette_slot_of(ng_tool tool)
{
    return tool.mode == NG_TOOL_PLACE ? tool.kind + 1 : 0;
}

ng_tool ng_palette_choose(ng_tool tool, int slot)
{
    tool.mode = slot > 0 ? NG_TOOL_PLACE : NG_TOOL_SELECT;
    tool.kind = slot > 0 ? slot - 1 : tool.kind;
    return tool;
}
