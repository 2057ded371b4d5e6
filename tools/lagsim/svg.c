// The simulator keeps the C locale, so printf writes decimal points.
#include "tools/lagsim/svg.h"

#include "shared/os/file.h"

// In pixels.
#define WIDTH 520
#define LEFT 56
#define RIGHT (WIDTH - 18)
#define HEADING 62
#define PANEL 196
#define PANEL_TITLE 24
#define PANEL_PLOT 150
#define FOOT 20

static const struct {
    const char *name, *style;
} looks[NG_SERIES_COUNT] = {
    [NG_SERIES_CURSOR] = {"cursor", "stroke='#f2c14e' stroke-width='8'"},
    [NG_SERIES_DRAWN] = {"drawn", "stroke='#1456b8' stroke-width='2'"},
    [NG_SERIES_SERVER] = {"server", "stroke='#444' stroke-width='1.5' stroke-dasharray='4 4'"},
};

static const struct {
    const char *name;
    double least_change; // that is worth a panel
} channels[NG_CHANNEL_COUNT] = {
    {"x, units", 0.25},       {"y, units", 0.25},         {"z, units", 0.25}, {"roll, degrees", 0.25},
    {"pitch, degrees", 0.25}, {"yaw, degrees", 0.25},     {"scale x", 0.005}, {"scale y", 0.005},
    {"scale z", 0.005},       {"control's travel", 0.25},
};

typedef struct panel {
    const ng_plotted_player *player;
    int channel;
    double top, low, high, seconds;
} panel;

static void add_escaped(ng_buffer *svg, const char *text)
{
    for (ng_text rest = ng_text_of(text); rest.length > 0;) {
        const uint32_t code = ng_text_take_codepoint(&rest);
        if (code < ' ' || code == 0xFFFE || code == 0xFFFF) // XML has no way to write these
            ng_buffer_print(svg, "?");
        else
            ng_buffer_print(svg, code == '<' || code == '>' || code == '&' || code > '~' ? "&#%u;" : "%c",
                            code);
    }
}

/// Whether the drawn value changes while the subject stays the same.
static bool changes(const ng_plotted_player *player, int channel)
{
    const ng_sample *first = NULL;
    NG_EACH (const ng_sample, sample, player->samples) {
        const double value = sample->values[NG_SERIES_DRAWN][channel];
        if (first == NULL || !ng_id_equal(first->subject, sample->subject) ||
            isnan(first->values[NG_SERIES_DRAWN][channel]))
            first = sample;
        if (fabs(value - first->values[NG_SERIES_DRAWN][channel]) > channels[channel].least_change)
            return true;
    }
    return false;
}

static panel fit_panel(const ng_plotted_player *player, int channel, double top)
{
    panel p = {player, channel, top, HUGE_VAL, -HUGE_VAL, player->last.seconds};
    NG_EACH (const ng_sample, sample, player->samples) {
        for (ng_series series = 0; series < NG_SERIES_COUNT; series++) {
            const double value = sample->values[series][channel];
            p.low = value < p.low ? value : p.low;
            p.high = value > p.high ? value : p.high;
        }
    }
    const double margin = (p.high - p.low) * 0.07;
    p.low -= margin;
    p.high += margin;
    return p;
}

static double x_of(const panel *p, double seconds)
{
    return LEFT + (RIGHT - LEFT) * seconds / p->seconds;
}

static double y_of(const panel *p, double value)
{
    return p->top + PANEL_PLOT * (p->high - value) / (p->high - p->low);
}

/// 1, 2 or 5 times a power of ten, for at most about six marks.
static double mark_step(double span)
{
    const double power = pow(10, floor(log10(span / 6)));
    const double times = span / 6 / power;
    return power * (times > 5 ? 10 : times > 2 ? 5 : 2);
}

static void draw_axes(ng_buffer *svg, const panel *p)
{
    const double rise = mark_step(p->high - p->low);
    for (int64_t mark = (int64_t)ceil(p->low / rise); (double)mark * rise <= p->high; mark++) {
        const double y = y_of(p, (double)mark * rise);
        ng_buffer_print(
            svg,
            "<path d='M%d %.1fH%d' stroke='#e4e4e4'/><text x='%d' y='%.1f' text-anchor='end'>%g</text>\n",
            LEFT, y, RIGHT, LEFT - 6, y + 4, (double)mark * rise);
    }
    const double run = mark_step(p->seconds);
    for (int mark = 0; mark * run <= p->seconds; mark++) {
        const double x = x_of(p, mark * run);
        ng_buffer_print(svg,
                        "<path d='M%.1f %.1fv%d' stroke='#e4e4e4'/><text x='%.1f' y='%.1f' "
                        "text-anchor='middle'>%g</text>\n",
                        x, p->top, PANEL_PLOT, x, p->top + PANEL_PLOT + 15, mark * run);
    }
}

static bool joins(const ng_sample *a, const ng_sample *b, ng_series series, int channel)
{
    return ng_id_equal(a->subject, b->subject) && !isnan(a->values[series][channel]) &&
           !isnan(b->values[series][channel]);
}

static void draw_series(ng_buffer *svg, const panel *p, ng_series series)
{
    const ng_sample *samples = p->player->samples.items;
    const size_t count = p->player->samples.count;
    ng_buffer_print(svg, "<path class='%s' %s d='", looks[series].name, looks[series].style);
    for (size_t i = 0; i < count; i++) {
        const double value = samples[i].values[series][p->channel];
        const bool follows = i > 0 && joins(&samples[i - 1], &samples[i], series, p->channel);
        const bool leads = i + 1 < count && joins(&samples[i], &samples[i + 1], series, p->channel);
        const bool is_flat = follows && leads && samples[i - 1].values[series][p->channel] == value &&
                             samples[i + 1].values[series][p->channel] == value;
        if ((follows || leads) && !is_flat)
            ng_buffer_print(svg, "%c%.1f %.1f", follows ? 'L' : 'M', x_of(p, samples[i].seconds),
                            y_of(p, value));
    }
    ng_buffer_print(svg, "' fill='none' stroke-linejoin='round'/>\n");
}

static void draw_panel(ng_buffer *svg, const panel *p, const char *player)
{
    ng_buffer_print(svg, "<text x='%d' y='%.1f' font-weight='bold'>", LEFT, p->top - 7);
    add_escaped(svg, player);
    ng_buffer_print(svg, ": %s</text>\n", channels[p->channel].name);
    draw_axes(svg, p);
    for (ng_series series = 0; series < NG_SERIES_COUNT; series++)
        draw_series(svg, p, series);
}

static void draw_heading(ng_buffer *svg, const ng_simulation_desc *desc)
{
    ng_buffer_print(svg, "<text x='%d' y='24' font-size='15' font-weight='bold'>%s prediction: ", LEFT,
                    desc->no_predict ? "Without" : "With");
    add_escaped(svg, ng_file_name(desc->scenario->path));
    if (ng_scenario_first_line(desc->scenario, NG_VERB_LINK) != 0 ||
        ng_scenario_first_line(desc->scenario, NG_VERB_FAULT) != 0)
        ng_buffer_print(svg, ", with its own faults");
    else if (desc->faults.rtt_ms > 0 || desc->faults.loss_percent > 0)
        ng_buffer_print(svg, ", %g ms, %g%% loss", desc->faults.rtt_ms, desc->faults.loss_percent);
    ng_buffer_print(svg, "</text>\n");
    for (ng_series series = 0; series < NG_SERIES_COUNT; series++) {
        const unsigned left = LEFT + 100 * series;
        ng_buffer_print(svg, "<path d='M%u 44h28' %s/><text x='%u' y='48'>%s</text>\n", left,
                        looks[series].style, left + 34, looks[series].name);
    }
}

ng_buffer ng_svg_draw(const ng_plot *plot, const ng_simulation *simulation)
{
    ng_buffer body = {0};
    draw_heading(&body, &simulation->desc);
    int height = HEADING;
    for (size_t i = 0; i < NG_MOST_PLOTTED_PLAYERS; i++) {
        for (int channel = 0; channel < NG_CHANNEL_COUNT; channel++) {
            if (!changes(&plot->players[i], channel))
                continue;
            const panel p = fit_panel(&plot->players[i], channel, height + PANEL_TITLE);
            draw_panel(&body, &p, simulation->runner->actors.items[i].scripted_player.timeline->player.text);
            height += PANEL;
        }
    }
    ng_buffer_print(&body, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", (LEFT + RIGHT) / 2,
                    height + FOOT - 8, height > HEADING ? "seconds" : "No selected prop or ghost moved");
    ng_buffer svg = {0};
    ng_buffer_print(&svg,
                    "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
                    "font-family='sans-serif' font-size='12' fill='#222'>\n<rect width='100%%' "
                    "height='100%%' fill='white'/>\n%s</svg>\n",
                    WIDTH, height + FOOT, WIDTH, height + FOOT, body.items);
    free(body.items);
    return svg;
}
