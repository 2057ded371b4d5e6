#include "client/ui/panels/net_graph.h"

#include "shared/net/channel/faults.h"
#include "shared/session/predict/notices.h"

#include <stdio.h>

#define TALLEST_PLOT 24.0
#define SHORTEST_PLOT 6.0
#define PLOT_GAP 4.0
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

/// The newest point is at the right, and the highest reaches the top.
static void draw_gauge(const ng_net_log *log, ng_gauge gauge, double plot_height)
{
    const plot_style *style = &styles[gauge];
    float values[NG_NET_LOG_POINTS] = {0};
    ng_gui_plot plot = {values, NG_NET_LOG_POINTS, style->least_range, plot_height, style->colour};
    double sum = 0;
    for (size_t age = 0; age < ng_net_log_length(log); age++) {
        const double value = ng_net_log_read(log, gauge, age);
        values[NG_NET_LOG_POINTS - 1 - age] = (float)value;
        plot.range = ng_max(plot.range, value);
        sum += value;
    }
    char text[48];
    snprintf(text, sizeof(text), "%.0f%s",
             gauge == NG_GAUGE_CORRECTIONS ? sum : values[NG_NET_LOG_POINTS - 1], style->unit);
    ng_gui_row((ng_row){style->name, text, NG_DIM_INK, NG_INK});
    if (plot_height >= SHORTEST_PLOT)
        ng_gui_bars(&plot);
}

static void draw_switch(const ng_ui *ui, ng_ui_action_type type, const char *name, const char *state)
{
    const ng_ui_action ui_action = {type, 0};
    char label[sizeof(ng_key_names) + 32];
    snprintf(label, sizeof(label), "%s  %s", ng_binding_keys(ng_binding_for_action(ui_action)).text, name);
    if (ng_gui_item((ng_row){label, state, NG_DIM_INK, NG_ACCENT}, false).is_clicked)
        ng_ui_ask(ui, ui_action);
}

ng_rect ng_net_graph_draw(const ng_ui *ui, const ng_net_log *log, ng_rect room)
{
    const char *field = ui->frame->stats.last_misprediction;
    const double text_height =
        (SWITCH_ROWS + NG_GAUGE_COUNT + (field != NULL ? REASON_ROWS : 0)) * NG_PANEL_ROW + NG_PANEL_PADDING;
    const double spare = floor((room.height - text_height) / NG_GAUGE_COUNT) - PLOT_GAP;
    const ng_prediction_mode mode = ui->frame->mode;
    ng_gui_begin_panel(&(ng_gui_panel){"net graph", room, .fills_width = true});
    draw_switch(ui, NG_UI_NEXT_LINK, "Link", ng_link_faults_name(ui->frame->faults));
    draw_switch(ui, NG_UI_PREDICTION, "Prediction", mode.predicts ? "on" : "off");
    draw_switch(ui, NG_UI_SERVER_OUTLINES, "Server's outlines", mode.keeps_server_view ? "on" : "off");
    for (ng_gauge gauge = 0; gauge < NG_GAUGE_COUNT; gauge++)
        draw_gauge(log, gauge, ng_min(spare, TALLEST_PLOT));
    if (field != NULL) {
        ng_gui_row((ng_row){"Last", field, NG_DIM_INK, NG_INK});
        ng_gui_text(ng_misprediction_subject(field), NG_DIM_INK);
    }
    return ng_gui_end_panel();
}
