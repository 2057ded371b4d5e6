#include "client/ui/hud.h"

#include "client/ui/help.h"
#include "client/ui/inspector.h"
#include "client/ui/net_graph.h"
#include "client/ui/player_list.h"
#include "client/ui/toolbar.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MESSAGE_TIME (4 * NG_SECOND)
#define REJOIN_MESSAGE_TIME (15 * NG_SECOND)
#define FLASH_TIME NG_SECOND
#define HINTS_WIDTH 330
#define LINE_SPACING 26

/// In a smaller window the hints would cover the work.
#define LEAST_HINTED_HEIGHT 600

/// In a smaller window there is no room for the panels at the right beside the others.
#define LEAST_ROOMY_WIDTH 560
#define LEAST_ROOMY_HEIGHT 400

/// An idle server speaks once a second, and some of that may be lost.
#define WORRYING_SILENCE (4 * NG_SECOND)

/// Returns its bottom.
static double draw_player_list(ng_hud *hud, const ng_ui *ui, const ng_client_stats *stats, bool predicts)
{
    const ng_time now = ui->frame->scene->now;
    if (stats->mispredictions != hud->seen_corrections)
        hud->corrected_until = now + FLASH_TIME;
    hud->seen_corrections = stats->mispredictions;
    char count[32];
    snprintf(count, sizeof(count), "%" PRIu64, stats->mispredictions);
    return ng_player_list_draw(
        ui, stats,
        predicts ? (ng_row){"Corrections", count, NG_DIM_INK, now < hud->corrected_until ? NG_ACCENT : NG_INK}
                 : (ng_row){"Prediction", "off", NG_DIM_INK, NG_ACCENT});
}

/// A long message takes a line for each sentence, so that it stays clear of the hints.
static void draw_sentences(ng_canvas *canvas, ng_screen_point last, ng_sentence message, uint32_t colour,
                           double opacity)
{
    const bool is_long = ng_canvas_text_width(canvas, message.text) > canvas->width - 2 * HINTS_WIDTH;
    for (size_t end = strlen(message.text); is_long && end > 1; end--) {
        if (message.text[end - 2] == '.' && message.text[end - 1] == ' ') {
            ng_canvas_label(canvas, last, &message.text[end], colour, opacity);
            message.text[end - 1] = '\0';
            last.y -= LINE_SPACING;
        }
    }
    ng_canvas_label(canvas, last, message.text, colour, opacity);
}

static void take_message(ng_hud *hud, const ng_frame *frame, ng_editor_state *state,
                         const ng_client_stats *stats)
{
    const ng_time now = frame->scene->now;
    if (frame->scene->host_changes > hud->seen_host_changes)
        state->status_message = (ng_sentence){"The host has put some props back as they were earlier"};
    hud->seen_host_changes = frame->scene->host_changes;
    if (state->status_message.text[0] != '\0')
        hud->message = state->status_message;
    if (ng_notice_take(frame->world, frame->self, &hud->seen_notice, &hud->message) ||
        state->status_message.text[0] != '\0')
        hud->message_until = now + MESSAGE_TIME;
    state->status_message.text[0] = '\0';
    if (stats->rejoins != hud->seen_rejoins) {
        snprintf(hud->message.text, sizeof(hud->message.text), "%s", stats->last_rejoin);
        hud->message_until = now + REJOIN_MESSAGE_TIME;
        hud->seen_rejoins = stats->rejoins;
    }
}

static void draw_message(const ng_hud *hud, const ng_ui *ui, ng_screen_point where)
{
    const ng_time now = ui->frame->scene->now;
    if (now < hud->message_until)
        draw_sentences(ui->canvas, where, hud->message, NG_ACCENT,
                       ng_min(2 * ng_time_to_seconds(hud->message_until - now), 1));
}

static void draw_alarm(ng_canvas *canvas, const ng_client *client, const ng_client_stats *stats, double top)
{
    ng_sentence alarm;
    char *text = alarm.text;
    const size_t size = sizeof(alarm.text);
    const char *trouble = ng_save_trouble_text(stats->save_state);
    if (stats->is_turned_away || ng_client_state_of(client) == NG_CLIENT_FAILED)
        snprintf(text, size, "%.300s. %sCtrl+S exports what you see.", ng_client_error(client)->message,
                 ng_client_state_of(client) != NG_CLIENT_FAILED ? "Calling again; " : "");
    else if (stats->is_rejoining)
        snprintf(text, size, "Rejoining: %.0f%%", floor(100 * stats->progress));
    else if (ng_client_is_paused(client))
        snprintf(text, size, "Input is paused until the server catches up");
    else if (stats->silence > WORRYING_SILENCE)
        snprintf(text, size, "Nothing from the server for %" PRId64 " s", stats->silence / NG_SECOND);
    else if (trouble != NULL)
        snprintf(text, size, "Edits are not being saved: %s. Ctrl+S exports what you see.", trouble);
    else if (!stats->in_sync)
        snprintf(text, size, "This world differs from the server's: join again");
    else if (stats->slowdown > 1)
        snprintf(text, size,
                 "The server is overloaded. Everyone's moves reach the others at 1/%u of the usual rate.",
                 stats->slowdown);
    else
        return;
    text[0] = (char)toupper((unsigned char)text[0]);
    draw_sentences(canvas, (ng_screen_point){canvas->width / 2, top + 2 * LINE_SPACING}, alarm, NG_BAD, 1);
}

void ng_hud_draw(ng_hud *hud, ng_canvas *canvas, const ng_frame *frame, ng_editor_state *state)
{
    const ng_hotspot *hovered = ng_editor_state_hotspot(state);
    const ng_ui ui = {canvas, frame, &hud->hotspots,
                      hovered != NULL ? *hovered : (ng_hotspot){.ui_action.type = NG_UI_NONE}};
    const ng_client_stats stats = ng_client_statistics(state->client);
    const int scroll = state->scroll;
    state->scroll = 0;
    hud->hotspots.count = 0;
    ng_net_log_update(&hud->net_log, &stats, frame->scene->now);
    if (state->shows_help) {
        hud->help_page += scroll;
        ng_help_draw_overlay(&ui, hud->help_page);
        return;
    }
    take_message(hud, frame, state, &stats);
    const bool is_roomy = canvas->width >= LEAST_ROOMY_WIDTH && canvas->height >= LEAST_ROOMY_HEIGHT;
    if (state->shows_net_graph && !is_roomy && !state->search.is_open) {
        ng_net_graph_draw(&ui, &hud->net_log, NG_PANEL_MARGIN, canvas->height - NG_PANEL_MARGIN);
        draw_message(hud, &ui, (ng_screen_point){canvas->width / 2, canvas->height});
        draw_alarm(canvas, state->client, &stats, 0);
        return;
    }
    const double below_player_list =
        is_roomy ? draw_player_list(hud, &ui, &stats,
                                    ng_client_session_mode(ng_client_session_of(state->client)).predicts)
                 : 0;
    const double right =
        canvas->width - NG_PANEL_MARGIN - (is_roomy ? NG_PLAYER_LIST_WIDTH + NG_PANEL_MARGIN : 0);
    const double below_toolbar = ng_toolbar_draw(&ui, right, canvas->height / (is_roomy ? 2 : 3));
    const double bottom = ng_palette_draw(&hud->palette, &ui, scroll) - NG_PANEL_MARGIN / 2;
    ng_inspector_draw(
        &ui, (ng_rect){NG_PANEL_MARGIN, below_toolbar, right - NG_PANEL_MARGIN, bottom - below_toolbar});
    if (state->shows_net_graph && is_roomy)
        ng_net_graph_draw(&ui, &hud->net_log, below_player_list + NG_PANEL_MARGIN / 2, bottom);
    const ng_rect hints =
        canvas->height >= LEAST_HINTED_HEIGHT ? ng_help_draw_hints(&ui, bottom) : (ng_rect){0};
    ng_screen_point spot = {canvas->width / 2, bottom - 42};
    if (ng_rects_overlap(ng_canvas_label_rect(canvas, spot, hud->message.text), hints))
        spot.y = hints.top - NG_PANEL_ROW;
    draw_message(hud, &ui, spot);
    draw_alarm(canvas, state->client, &stats, below_toolbar);
    if (state->search.is_open)
        ng_palette_draw_search(&ui, bottom);
    else
        ng_help_draw_tooltip(&ui);
}

void ng_hud_draw_joining(ng_canvas *canvas, const ng_client *client, const char *address)
{
    const double progress = ng_client_statistics(client).progress;
    char text[320];
    if (ng_client_state_of(client) == NG_CLIENT_CONNECTING)
        snprintf(text, sizeof(text), "Connecting to %s", address);
    else
        snprintf(text, sizeof(text), "Receiving the world: %.0f%%", floor(100 * progress));
    ng_rect bar = {canvas->width / 2 - 160, canvas->height / 2, 320, 8};
    ng_canvas_text(
        canvas,
        (ng_screen_point){(canvas->width - ng_canvas_text_width(canvas, text)) / 2, bar.top - NG_PANEL_ROW},
        text, ng_rgba(NG_INK, 1));
    ng_canvas_rounded(canvas, bar, 4, ng_rgba(NG_PANEL, 0.8));
    bar.width = ng_max(bar.width * progress, bar.height);
    ng_canvas_rounded(canvas, bar, 4, ng_rgba(NG_ACCENT, 1));
}
