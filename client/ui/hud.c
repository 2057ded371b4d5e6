#include "client/ui/hud.h"

#include "client/ui/inspector/inspector.h"
#include "client/ui/panels/help.h"
#include "client/ui/panels/net_graph.h"
#include "client/ui/panels/player_list.h"
#include "client/ui/panels/search_box.h"
#include "client/ui/panels/toolbar.h"

#define FLASH_TIME NG_SECOND

/// In a smaller window the hints would cover the work.
#define LEAST_HINTED_HEIGHT 600

/// In a smaller window there is no room for the panels at the right beside the others.
#define LEAST_ROOMY_WIDTH 560
#define LEAST_ROOMY_HEIGHT 400

void ng_hud_update(ng_hud *hud, const ng_frame *frame)
{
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

static void draw_net_graph_alone(const ng_hud *hud, const ng_ui *ui)
{
    const ng_canvas *canvas = ui->canvas;
    ng_net_graph_draw(ui, &hud->net_log, NG_PANEL_MARGIN, canvas->height - NG_PANEL_MARGIN);
    ng_toast_draw(ui, &hud->toast, (ng_screen_point){canvas->width / 2, canvas->height});
    ng_alarm_draw(ui, 0);
}

static void draw_panels(const ng_hud *hud, const ng_ui *ui, bool is_roomy)
{
    ng_canvas *canvas = ui->canvas;
    const ng_editor_state *state = ui->frame->state;
    const double below_player_list =
        is_roomy ? ng_player_list_draw(ui, ui->frame->scene->now < hud->corrected_until) : 0;
    const double right =
        canvas->width - NG_PANEL_MARGIN - (is_roomy ? NG_SIDE_PANEL_WIDTH + NG_PANEL_MARGIN : 0);
    const double below_toolbar = ng_toolbar_draw(ui, right, canvas->height / (is_roomy ? 2 : 3));
    const double bottom = ng_palette_draw(ui, &hud->palette) - NG_PANEL_MARGIN / 2;
    ng_inspector_draw(
        ui, (ng_rect){NG_PANEL_MARGIN, below_toolbar, right - NG_PANEL_MARGIN, bottom - below_toolbar});
    if (state->shows_net_graph && is_roomy)
        ng_net_graph_draw(ui, &hud->net_log, below_player_list + NG_PANEL_MARGIN / 2, bottom);
    const ng_rect hints =
        canvas->height >= LEAST_HINTED_HEIGHT ? ng_help_draw_hints(ui, bottom) : (ng_rect){0};
    ng_screen_point spot = {canvas->width / 2, bottom - 42};
    if (ng_rects_overlap(ng_canvas_label_rect(canvas, spot, hud->toast.message.text), hints))
        spot.y = hints.top - NG_PANEL_ROW;
    ng_toast_draw(ui, &hud->toast, spot);
    ng_alarm_draw(ui, below_toolbar);
    if (state->search.is_open)
        ng_search_box_draw(ui, bottom);
    else
        ng_help_draw_tooltip(ui);
}

ng_hotspots ng_hud_draw(const ng_hud *hud, ng_canvas *canvas, const ng_frame *frame)
{
    const ng_editor_state *state = frame->state;
    const bool is_roomy = canvas->width >= LEAST_ROOMY_WIDTH && canvas->height >= LEAST_ROOMY_HEIGHT;
    ng_hotspots hotspots = {0};
    const ng_ui ui = {canvas, frame, &hotspots};
    if (state->shows_help)
        ng_help_draw_overlay(&ui, hud->help_page);
    else if (state->shows_net_graph && !is_roomy && !state->search.is_open)
        draw_net_graph_alone(hud, &ui);
    else
        draw_panels(hud, &ui, is_roomy);
    return hotspots;
}
