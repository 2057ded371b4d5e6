// The editor's tools for brushes: which is chosen, and what each makes of the mouse. A press that they leave
// alone is the simulation's, as with props.
#pragma once

#include "client/brushes/brush_commands.h"
#include "client/brushes/cut_tool.h"

typedef enum ng_brush_tool {
    NG_BRUSH_SELECT, // with the handles that props have
    NG_BRUSH_DRAW,
    NG_BRUSH_FACES,
    NG_BRUSH_EXTRUDE,
    NG_BRUSH_CORNERS,
    NG_BRUSH_CUT,
    NG_BRUSH_PAINT,
    NG_BRUSH_PICK,  // one face's texture, and then it gives way to the tool before it
    NG_BRUSH_ALIGN, // one face's texture, by its handles
    NG_BRUSH_TOOL_COUNT,
} ng_brush_tool;

typedef struct ng_brush_tools {
    bool is_on; // otherwise clicks pass over the world's brushes, and `tool` is NG_BRUSH_SELECT
    bool has_been_on;
    ng_brush_tool tool, last_tool;
    ng_draw_tool draw;
    double ortho_height; // that a brush starts with in an orthographic view: the last one's
    ng_cut_tool cut;
    uint32_t face; // of the selection's lead, that is being aligned
    int32_t wall;  // a hollowed brush's thickness, in steps; 0 follows the grid

    ng_texture_name texture; // for new brushes and for painting
    bool has_chosen_texture;

    bool is_pressed; // to draw or to cut
    ng_screen_point pressed_at;
} ng_brush_tools;

ng_brush_tools ng_brush_tools_make(void);

/// Whether they still have the placeholder that an empty map starts with.
bool ng_brush_tools_lack_texture(const ng_brush_tools *tools);

/// Drops what is half done.
void ng_brush_tools_choose(ng_brush_tools *tools, ng_brush_tool tool);

/// The tool that the simulation is to see.
ng_tool ng_brush_tools_apply(const ng_brush_tools *tools, const ng_brush_mouse *mouse);

/// Whether Shift has made a press here a drag of a face.
bool ng_brush_tools_shift_grabs(const ng_brush_tools *tools, const ng_brush_mouse *mouse);

/// What a press would be on, given what the simulation says.
ng_pick ng_brush_tools_hover(const ng_brush_tools *tools, const ng_brush_mouse *mouse, ng_pick simulated);

/// The face that is being aligned, if any is.
ng_face_id ng_brush_tools_face(const ng_brush_tools *tools, const ng_world *world, uint32_t player);

// Steer the session before each of these.

/// Returns whether the tools have taken it.
bool ng_brush_tools_press(ng_brush_tools *tools, const ng_brush_mouse *mouse, bool is_double);
void ng_brush_tools_follow(ng_brush_tools *tools, const ng_brush_mouse *mouse);
void ng_brush_tools_release(ng_brush_tools *tools, const ng_brush_mouse *mouse);

/// Whether a face was grabbed and not dragged. Such a click selects, as any other does.
bool ng_brush_tools_is_click(const ng_brush_tools *tools, const ng_brush_mouse *mouse);

/// Goes on from the base of a new brush, adds that, or cuts. False if none of those is under way.
bool ng_brush_tools_finish(ng_brush_tools *tools, const ng_brush_mouse *mouse);

/// Drops the brush that is being drawn, or the points of a cut. False if there are none.
bool ng_brush_tools_cancel(ng_brush_tools *tools);
