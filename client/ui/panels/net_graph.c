#include "client/ui/panels/net_graph.h"

#include "client/view/notices.h"
#include "shared/net/channel/faults.h"

#include <stdio.h>

#define TALLEST_PLOT 24.0
#define SHORTEST_PLOT 6.0
#define SWITCH_ROWS 3
#define REASON_ROWS 2

typedef struct plot_style {
    const char *name, *unit;
    uint32_t colour;
    double least_range; // so that a quiet link does not fill the plot
} plot_style;

static const plot_style styles[NG_GAUGE_COUNT] = {
    [NG_GAUGE_ROUND_TRIP] = {"Round trip", " ms", NG_GOOD, 100},
    [NG_GAUGE_LOSS] = {"Snapshots lost", "%", NG_ACCENT, 10},
    [NG_GAUGE_UP] = {"Up", " kbit/s", 0x6FB1FF, 32},
    [NG_GAUGE_DOWN] = {"Down", " kbit/s", 0x6FB1FF, 32},
    [NG_GAUGE_UNCONFIRMED] = {"Unconfirmed", "", 0xB4A4FF, 10},
    [NG_GAUGE_CORRECTIONS] = {"Corrections in 10 s", "", NG_BAD, 1},
};

static ng_rect take_row(ng_rect *room, double height)
{
    room->top += height;
    return (ng_rect){room->left, room->top - height, room->width, height};
}

/// The newest point is at the right, and the highest reaches the top.
static void draw_plot(ng_canvas *canvas, ng_rect rect, const double *values, size_t count,
                      const plot_style *style)
{
    double range = style->least_range;
    for (size_t age = 0; age < count; age++)
        range = ng_max(range, values[age]);
    ng_canvas_rounded(canvas, rect, 2, ng_rgba(0xFFFFFF, 0.07));
    const double width = rect.width / NG_NET_LOG_POINTS;
    const double foot = rect.top + rect.height;
    for (size_t age = 0; age < count; age++) {
        const double right = rect.left + rect.width - (double)age * width;
        const double top = foot - rect.height * values[age] / range;
        const ng_screen_point corners[] = {
            {right, foot}, {right - width, foot}, {right, top}, {right - width, top}};
        ng_canvas_triangle(canvas, corners, ng_rgba(style->colour, 0.85));
        ng_canvas_triangle(canvas, corners + 1, ng_rgba(style->colour, 0.85));
    }
}

static void draw_gauge(const ng_ui *ui, ng_rect *room, const ng_net_log *log, ng_gauge gauge,
                       double plot_height)
{
    double values[NG_NET_LOG_POINTS] = {0};
    double sum = 0;
    const size_t count = ng_net_log_length(log);
    for (size_t age = 0; age < count; age++) {
        values[age] = ng_net_log_read(log, gauge, age);
        sum += values[age];
    }
    char text[48];
    snprintf(text, sizeof(text), "%.0f%s", gauge == NG_GAUGE_CORRECTIONS ? sum : values[0],
             styles[gauge].unit);
    ng_ui_spread_row(ui, take_row(room, NG_PANEL_ROW),
                     (ng_row){styles[gauge].name, text, NG_DIM_INK, NG_INK});
    if (plot_height > 0)
        draw_plot(ui->canvas, take_row(room, plot_height), values, count, &styles[gauge]);
}

static void draw_switch(const ng_ui *ui, ng_rect *room, ng_ui_action_type ui_action, const char *name,
                        const char *state)
{
    const ng_rect rect = take_row(room, NG_PANEL_ROW);
    char label[sizeof(ng_key_names) + 32];
    snprintf(label, sizeof(label), "%s  %s",
             ng_binding_keys(ng_binding_for_action((ng_ui_action){ui_action, 0})).text, name);
    ng_ui_row_button_area(ui, rect, (ng_ui_action){ui_action, 0});
    ng_ui_spread_row(ui, rect, (ng_row){label, state, NG_DIM_INK, NG_ACCENT});
}

static void draw_reason(const ng_ui *ui, ng_rect *room, const char *field)
{
    ng_ui_spread_row(ui, take_row(room, NG_PANEL_ROW), (ng_row){"Last", field, NG_DIM_INK, NG_INK});
    ng_ui_spread_row(ui, take_row(room, NG_PANEL_ROW),
                     (ng_row){"", ng_misprediction_subject(field), NG_INK, NG_DIM_INK});
}

void ng_net_graph_draw(const ng_ui *ui, const ng_net_log *log, double top, double bottom)
{
    const char *field = ui->frame->stats.last_misprediction;
    const double text_height =
        (SWITCH_ROWS + NG_GAUGE_COUNT + (field != NULL ? REASON_ROWS : 0)) * NG_PANEL_ROW +
        1.5 * NG_PANEL_PADDING;
    const double spare = floor((bottom - top - text_height) / NG_GAUGE_COUNT);
    const double plot_height = spare >= SHORTEST_PLOT ? ng_min(spare, TALLEST_PLOT) : 0;
    const ng_rect panel = {ui->canvas->width - NG_PANEL_MARGIN - NG_SIDE_PANEL_WIDTH, top,
                           NG_SIDE_PANEL_WIDTH, text_height + NG_GAUGE_COUNT * plot_height};
    ng_ui_panel(ui, panel);
    ng_rect room = {panel.left + NG_PANEL_PADDING, top + NG_PANEL_PADDING / 2,
                    panel.width - 2 * NG_PANEL_PADDING, 0};
    const ng_prediction_mode mode = ui->frame->mode;
    draw_switch(ui, &room, NG_UI_NEXT_LINK, "Link", ng_link_faults_name(ui->frame->faults));
    draw_switch(ui, &room, NG_UI_PREDICTION, "Prediction", mode.predicts ? "on" : "off");
    draw_switch(ui, &room, NG_UI_SERVER_OUTLINES, "Server's outlines", mode.keeps_server_view ? "on" : "off");
    for (ng_gauge gauge = 0; gauge < NG_GAUGE_COUNT; gauge++)
        draw_gauge(ui, &room, log, gauge, plot_height);
    if (field != NULL)
        draw_reason(ui, &room, field);
}
