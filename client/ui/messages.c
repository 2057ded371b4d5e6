#include "client/ui/messages.h"

#include "shared/session/predict/notices.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define MESSAGE_TIME (4 * NG_SECOND)
#define REJOIN_MESSAGE_TIME (15 * NG_SECOND)
#define HINTS_WIDTH 330
#define LINE_SPACING 26

/// An idle server sends once a second, and some of that may be lost.
#define WORRYING_SILENCE (4 * NG_SECOND)

static void show(ng_toast *toast, const char *text, ng_time until)
{
    snprintf(toast->message.text, sizeof(toast->message.text), "%s", text);
    toast->shown_until = until;
}

void ng_toast_update(ng_toast *toast, const ng_frame *frame)
{
    // Where several come in one frame, the last wins.
    const ng_time now = frame->scene->now;
    if (frame->state->status_message.text[0] != '\0')
        show(toast, frame->state->status_message.text, now + MESSAGE_TIME);
    if (frame->scene->host_changes > toast->seen_host_changes)
        show(toast, "The host has put some props back as they were earlier", now + MESSAGE_TIME);
    ng_sentence refusal;
    if (ng_notice_take(frame->world, frame->self, &toast->seen_notice, &refusal))
        show(toast, refusal.text, now + MESSAGE_TIME);
    if (frame->stats.rejoins != toast->seen_rejoins)
        show(toast, frame->stats.last_rejoin, now + REJOIN_MESSAGE_TIME);
    toast->seen_host_changes = frame->scene->host_changes;
    toast->seen_rejoins = frame->stats.rejoins;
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

void ng_toast_draw(ng_canvas *canvas, const ng_toast *toast, ng_time now, ng_screen_point centre)
{
    const ng_time left = toast->shown_until - now;
    if (left > 0)
        draw_sentences(canvas, centre, toast->message, NG_ACCENT, ng_min(2 * ng_time_to_seconds(left), 1));
}

void ng_alarm_draw(ng_canvas *canvas, const ng_frame *frame, double top)
{
    const ng_client_stats *stats = &frame->stats;
    ng_sentence alarm;
    char *text = alarm.text;
    const size_t size = sizeof(alarm.text);
    const char *trouble = ng_save_trouble_text(stats->save_state);
    if (frame->error != NULL)
        snprintf(text, size, "%.300s. %sCtrl+S exports what you see.", frame->error,
                 !frame->has_failed ? "Calling again; " : "");
    else if (stats->is_rejoining)
        snprintf(text, size, "Rejoining: %.0f%%", floor(100 * stats->progress));
    else if (frame->is_paused)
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

void ng_join_progress_draw(ng_canvas *canvas, const char *connecting_to, double progress)
{
    char text[320];
    if (connecting_to != NULL)
        snprintf(text, sizeof(text), "Connecting to %s", connecting_to);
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
