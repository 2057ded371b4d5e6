#include "client/ui/hud.h"

#include "client/ui/inspector/class_row.h"
#include "client/ui/inspector/inspector.h"
#include "client/ui/panels/chat_box.h"
#include "client/ui/panels/help.h"
#include "client/ui/panels/history.h"
#include "client/ui/panels/leak_bar.h"
#include "client/ui/panels/net_graph.h"
#include "client/ui/panels/outliner.h"
#include "client/ui/panels/player_list.h"
#include "client/ui/panels/problem_list.h"
#include "client/ui/panels/search_box.h"
#include "client/ui/panels/texture_browser.h"
#include "client/ui/panels/toolbar.h"
#include "client/ui/pings.h"

#define FLASH_TIME NG_SECOND

/// In a smaller window the hints would cover the work.
#define LEAST_HINTED_HEIGHT 600
#define LEAST_HINTED_HEIGHT_WITH_TEXTURES 760

/// In a smaller window there is no room for the panels at the right beside the others.
#define LEAST_ROOMY_WIDTH 560
#define LEAST_ROOMY_HEIGHT 400

#define PLAYERS_WIDTH 216.0
#define SIDE_WIDTH 260.0
#define INSPECTOR_WIDTH 340.0
#define CHAT_WIDTH 420.0
#define TOAST_ROOM 60.0
#define WIDEST_COLUMN_SHARE 0.35 // of the window

void ng_hud_forget_level(ng_hud *hud)
{
    ng_palette_free(&hud->palette);
    ng_outline_free(&hud->outline);
    ng_texture_list_free(&hud->textures);
    ng_step_list_free(&hud->steps);
    ng_link_graph_free(&hud->links);
    ng_problems_free(&hud->problems);
    ng_selection_summary_free(&hud->selection);
}

void ng_hud_free(ng_hud *hud)
{
    ng_hud_forget_level(hud);
}

void ng_hud_read_world(ng_hud *hud, const ng_frame *frame)
{
    ng_palette_read_level(&hud->palette, frame->world->level);
    ng_selection_summary_update(&hud->selection, frame->world, frame->self->number);
    if (frame->state->teamwork.shows_history)
        ng_step_list_update(&hud->steps, frame->world, frame->self->number);
    if (frame->state->shows_outliner)
        ng_outline_update(&hud->outline, frame->world, &frame->state->outline);
    if (frame->state->shows_textures) {
        ng_texture_list_update(&hud->textures, frame->scene->world, frame->game_textures);
        ng_texture_list_search(&hud->textures, &frame->state->texture_search, !frame->state->is_on_panel);
    } else if (ng_brush_tools_lack_texture(&frame->state->brushes)) {
        ng_texture_list_update(&hud->textures, frame->scene->world, frame->game_textures);
    }
}

void ng_hud_update(ng_hud *hud, const ng_frame *frame)
{
    ng_palette_read_level(&hud->palette, frame->world->level);
    ng_link_graph_update(&hud->links, frame->world, frame->self->number);
    ng_problems_update(&hud->problems, frame->scene->world, &hud->links);
    ng_net_log_update(&hud->net_log, &frame->stats, frame->scene->now);
    if (frame->state->shows_help) {
        hud->help_page += frame->state->scroll;
        return;
    }
    ng_toast_update(&hud->toast, frame);
    ng_palette_update(&hud->palette, frame);
    if (frame->stats.mispredictions != hud->seen_corrections)
        hud->corrected_until = frame->scene->now + FLASH_TIME;
    hud->seen_corrections = frame->stats.mispredictions;
}

/// One of those in the left column, which the View menu opens and closes.
typedef struct side_panel {
    ng_button toggle;
    ng_rect (*draw)(const ng_hud *hud, const ng_ui *ui, ng_rect room); // returns where it is
} side_panel;

static ng_rect draw_outliner(const ng_hud *hud, const ng_ui *ui, ng_rect room)
{
    return ng_outliner_draw(ui, &hud->outline, room);
}

static ng_rect draw_textures(const ng_hud *hud, const ng_ui *ui, ng_rect room)
{
    return ng_texture_browser_draw(ui, &hud->textures, room);
}

static ng_rect draw_problems(const ng_hud *hud, const ng_ui *ui, ng_rect room)
{
    return ng_problem_list_draw(ui, &hud->problems.list, room);
}

static ng_rect draw_history(const ng_hud *hud, const ng_ui *ui, ng_rect room)
{
    return ng_history_panel_draw(ui, &hud->steps, room);
}

static ng_rect draw_net_graph(const ng_hud *hud, const ng_ui *ui, ng_rect room)
{
    return ng_net_graph_draw(ui, &hud->net_log, room);
}

/// Each that is open may take an equal share of what those above it have left.
static void draw_side_panels(const ng_hud *hud, const ng_ui *ui, const side_panel *panels, size_t count,
                             ng_rect room)
{
    size_t open = 0;
    for (size_t i = 0; i < count; i++)
        open += panels[i].toggle.is_on;
    for (size_t i = 0; i < count; i++) {
        if (!panels[i].toggle.is_on)
            continue;
        const double share = floor((room.height + NG_PANEL_GAP) / (double)open--) - NG_PANEL_GAP;
        const double used =
            panels[i].draw(hud, ui, (ng_rect){room.left, room.top, room.width, share}).height + NG_PANEL_GAP;
        room.top += used;
        room.height -= used;
    }
}

/// Between two heights, at the left or the right edge.
static ng_rect column(const ng_ui *ui, bool is_right, double width, double top, double bottom)
{
    const double window = ui->frame->camera.width;
    width = floor(ng_min(width, ng_max(window * WIDEST_COLUMN_SHARE, SIDE_WIDTH)));
    return (ng_rect){is_right ? window - NG_PANEL_MARGIN - width : NG_PANEL_MARGIN, top, width, bottom - top};
}

/// Above the hints and the toast, and beside the side panels if any is open.
static ng_rect chat_room(const ng_hud_layout *layout, const side_panel *sides, size_t count)
{
    const ng_rect middle = layout->middle;
    double left = NG_PANEL_MARGIN;
    for (size_t i = 0; i < count; i++)
        left = sides[i].toggle.is_on ? NG_PANEL_MARGIN + SIDE_WIDTH + NG_PANEL_GAP : left;
    const double bottom = ng_min(layout->hints.top - NG_PANEL_GAP, middle.top + middle.height - TOAST_ROOM);
    return (ng_rect){left, middle.top, ng_min(CHAT_WIDTH, middle.width - left - NG_PANEL_MARGIN),
                     bottom - middle.top};
}

static ng_hud_layout draw_panels(const ng_hud *hud, const ng_ui *ui, bool is_roomy)
{
    const ng_editor_state *state = ui->frame->state;
    const ng_name problems = ng_problem_list_title(&hud->problems.list);
    const side_panel sides[] = {
        {{"Net graph", {NG_UI_NET_GRAPH, 0}, state->shows_net_graph}, draw_net_graph},
        {{problems.text, {NG_UI_PROBLEMS, 0}, state->shows_problems}, draw_problems},
        {{"History", {NG_UI_HISTORY, 0}, state->teamwork.shows_history}, draw_history},
        {{"Outliner", {NG_UI_OUTLINER, 0}, state->shows_outliner}, draw_outliner},
        {{"Textures", {NG_UI_TEXTURES, 0}, state->shows_textures}, draw_textures},
    };
    ng_button toggles[NG_COUNT(sides)];
    for (size_t i = 0; i < NG_COUNT(sides); i++)
        toggles[i] = sides[i].toggle;

    const double width = ui->frame->camera.width;
    const double height = ui->frame->camera.height;
    const ng_rect players = column(ui, true, PLAYERS_WIDTH, NG_PANEL_MARGIN, height);
    const double top =
        ng_toolbar_draw(ui, toggles, NG_COUNT(toggles), hud->problems.list.count > 0 ? problems.text : NULL,
                        is_roomy ? players.left - NG_PANEL_GAP : width, height / (is_roomy ? 2 : 3));
    const double bottom = ng_palette_draw(ui, &hud->palette) - NG_PANEL_GAP;
    ng_hud_layout layout = {{0, top, width, bottom - top}, .hints.top = bottom + NG_PANEL_GAP};
    if (height >= (state->shows_textures ? LEAST_HINTED_HEIGHT_WITH_TEXTURES : LEAST_HINTED_HEIGHT))
        layout.hints = ng_help_draw_hints(ui, (ng_rect){NG_PANEL_MARGIN, top, width, bottom - top});
    if (is_roomy) {
        const bool is_corrected = ui->frame->scene->now < hud->corrected_until;
        const double below_players = ng_player_list_draw(ui, players, is_corrected) + NG_PANEL_GAP;
        ng_inspector_draw(ui, &hud->selection,
                          column(ui, true, INSPECTOR_WIDTH, ng_max(top, below_players), bottom));
        const double above_hints = layout.hints.top - NG_PANEL_GAP;
        const double below_leak = top + ng_leak_bar_draw(ui, column(ui, false, SIDE_WIDTH, top, above_hints));
        draw_side_panels(hud, ui, sides, NG_COUNT(sides),
                         column(ui, false, SIDE_WIDTH, below_leak, above_hints));
    }
    layout.chat = chat_room(&layout, sides, is_roomy ? NG_COUNT(sides) : 0);
    if (state->teamwork.is_chatting)
        ng_chat_box_draw(ui, layout.chat);
    ng_history_panel_draw_question(ui);
    ng_class_question_draw(ui);
    if (hud->textures.suggestion != NULL && ng_brush_tools_lack_texture(&state->brushes))
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_SUGGEST_TEXTURE, 0}, hud->textures.suggestion);
    if (state->search.is_open)
        ng_search_box_draw(ui, layout.middle);
    return layout;
}

ng_hud_layout ng_hud_describe(const ng_hud *hud, const ng_ui *ui)
{
    const ng_editor_state *state = ui->frame->state;
    const ng_rect window = {0, 0, ui->frame->camera.width, ui->frame->camera.height};
    const bool is_roomy = window.width >= LEAST_ROOMY_WIDTH && window.height >= LEAST_ROOMY_HEIGHT;
    if (state->shows_help)
        ng_help_draw_overlay(ui, hud->help_page);
    else if (state->shows_net_graph && !is_roomy && !state->search.is_open)
        draw_net_graph(
            hud, ui,
            (ng_rect){NG_PANEL_MARGIN, NG_PANEL_MARGIN, PLAYERS_WIDTH, window.height - 2 * NG_PANEL_MARGIN});
    else
        return draw_panels(hud, ui, is_roomy);
    return (ng_hud_layout){.middle = window};
}

void ng_hud_draw_messages(const ng_hud *hud, const ng_hud_layout *layout, ng_canvas *canvas,
                          const ng_frame *frame)
{
    if (frame->state->shows_help)
        return;
    ng_pings_draw(canvas, frame, layout->middle);
    if (!frame->state->teamwork.is_chatting)
        ng_chat_box_draw_recent(canvas, frame, layout->chat);
    ng_screen_point spot = {canvas->width / 2, layout->middle.top + layout->middle.height - 42};
    if (ng_rects_overlap(ng_canvas_label_rect(canvas, spot, hud->toast.message.text), layout->hints))
        spot.y = layout->hints.top - NG_PANEL_ROW;
    ng_toast_draw(canvas, &hud->toast, frame->scene->now, spot);
    ng_alarm_draw(canvas, frame, layout->middle.top);
}
