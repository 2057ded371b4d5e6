#include "client/view/hud.h"

#include "client/view/palette.h"

#include <inttypes.h>
#include <stdio.h>

#define MARGIN 12.0
#define PADDING 10.0
#define ROW 20.0
#define MOST_LISTED_PLAYERS 8
#define MESSAGE_TIME (4 * NG_SECOND)
#define FLASH_TIME NG_SECOND

/// An idle server speaks once a second, and some of that may be lost.
#define WORRYING_SILENCE (4 * NG_SECOND)

typedef struct row {
    const char *left, *right;
    uint32_t left_colour, right_colour;
} row;

/// Two columns on a panel, in the top left corner or the top right. Returns where it ends.
static double draw_table(ng_canvas *canvas, const row *rows, size_t count, double top, bool at_right)
{
    double widths[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        widths[0] = ng_max(widths[0], ng_canvas_text_width(canvas, rows[i].left));
        widths[1] = ng_max(widths[1], ng_canvas_text_width(canvas, rows[i].right));
    }
    const double width = ceil(widths[0] + widths[1] + 3.5 * PADDING);
    const ng_rect panel = {at_right ? canvas->width - MARGIN - width : MARGIN, top, width,
                           (double)count * ROW + PADDING};
    ng_canvas_rounded(canvas, panel, 8, ng_rgba(NG_PANEL, 0.8));
    for (size_t i = 0; i < count; i++) {
        const ng_screen_point start = {panel.left + PADDING, top + PADDING / 2 + ((double)i + 0.5) * ROW};
        const double indent = at_right ? widths[1] - ng_canvas_text_width(canvas, rows[i].right) : 0;
        ng_canvas_text(canvas, start, rows[i].left, ng_rgba(rows[i].left_colour, 1));
        ng_canvas_text(canvas, ng_screen_offset(start, widths[0] + 1.5 * PADDING + indent, 0), rows[i].right,
                       ng_rgba(rows[i].right_colour, 1));
    }
    return top + panel.height;
}

static row key(const char *keys, const char *meaning)
{
    return (row){keys, meaning, NG_INK, NG_DIM_INK};
}

static void draw_keys(ng_canvas *canvas, const ng_frame *frame, bool shown)
{
    const bool places = frame->controls.stance.tool.mode == NG_TOOL_PLACE;
    const char *escape = frame->self->held != NG_HANDLE_NONE ? "cancel the drag" : "deselect";
    const row rows[] = {
        key("Left button", places ? "place" : "select, drag a handle"),
        key("Right button", "hold to look around"),
        key("W A S D, Q E", "fly; Shift is faster"),
        key("Middle button", "pan"),
        key("Wheel", places ? "turn the ghost" : "move in and out"),
        key("Esc", places ? "stop placing" : escape),
        key("F1", shown ? "hide the keys" : "keys"),
    };
    draw_table(canvas, shown ? rows : &rows[NG_COUNT(rows) - 1], shown ? NG_COUNT(rows) : 1, MARGIN, false);
}

static double draw_link(ng_hud *hud, ng_canvas *canvas, const ng_frame *frame, const ng_client_stats *stats,
                        bool predicts)
{
    if (stats->mispredictions != hud->seen_corrections)
        hud->corrected_until = frame->scene->now + FLASH_TIME;
    hud->seen_corrections = stats->mispredictions;
    char ping[32];
    char corrections[32];
    char props[32];
    snprintf(ping, sizeof(ping), "%" PRId64 " ms", stats->round_trip / NG_MILLISECOND);
    snprintf(corrections, sizeof(corrections), "%" PRIu64, stats->mispredictions);
    snprintf(props, sizeof(props), "%zu prop%s", frame->world->props.count,
             frame->world->props.count == 1 ? "" : "s");
    const uint32_t corrections_colour = frame->scene->now < hud->corrected_until ? NG_ACCENT : NG_INK;
    const row rows[] = {
        {frame->world->level->title.text, props, NG_INK, NG_DIM_INK},
        {"Ping", ping, NG_DIM_INK, NG_INK},
        predicts ? (row){"Corrections", corrections, NG_DIM_INK, corrections_colour}
                 : (row){"Prediction", "off", NG_DIM_INK, NG_ACCENT},
    };
    return draw_table(canvas, rows, NG_COUNT(rows), MARGIN, true);
}

static row player_row(const ng_frame *frame, const ng_player *player)
{
    const char *doing = player->status.stance.tool.mode == NG_TOOL_PLACE ? "placing" : "";
    if (player->held != NG_HANDLE_NONE)
        doing = ng_handle_describe(player->held)->kind->motion == NG_WIDGET_SLIDES ? "moving" : "turning";
    return (row){player->name.text, player == frame->self ? "you" : doing, ng_player_colour(player->number),
                 NG_DIM_INK};
}

static void draw_players(ng_canvas *canvas, const ng_frame *frame, double top)
{
    const size_t total = frame->world->players.count;
    row rows[MOST_LISTED_PLAYERS + 1] = {player_row(frame, frame->self)};
    size_t count = 1;
    for (size_t i = 0; i < total && count < MOST_LISTED_PLAYERS; i++)
        if (ng_world_player_at(frame->world, i) != frame->self)
            rows[count++] = player_row(frame, ng_world_player_at(frame->world, i));
    char more[48];
    snprintf(more, sizeof(more), "and %zu more", total - count);
    if (total > count)
        rows[count++] = (row){more, "", NG_DIM_INK, NG_DIM_INK};
    if (total > 1)
        draw_table(canvas, rows, count, top, true);
}

static void draw_button(ng_canvas *canvas, const ng_frame *frame, ng_rect button, int slot, bool hovered)
{
    const bool chosen = slot == ng_palette_slot_of(frame->controls.stance.tool);
    const ng_rect face = {button.left + 4, button.top + 4, button.width - 8, button.height - 8};
    if (chosen || hovered)
        ng_canvas_rounded(canvas, face, 6, chosen ? ng_rgba(NG_ACCENT, 1) : ng_rgba(0xFFFFFF, 0.12));
    const char *name = slot == 0 ? "select" : frame->world->level->kinds.items[slot - 1].name.text;
    const char digit[] = {(char)('0' + (slot + 1) % 10), ' ', '\0'};
    const double digit_width = ng_canvas_text_width(canvas, digit);
    const double name_width = ng_canvas_text_width(canvas, name);
    const bool has_room = digit_width + name_width < button.width;
    const ng_screen_point start = {button.left +
                                       (button.width - digit_width - (has_room ? name_width : 0)) / 2,
                                   button.top + button.height / 2};
    ng_canvas_text(canvas, start, digit, chosen ? ng_rgba(NG_PANEL, 0.6) : ng_rgba(NG_DIM_INK, 1));
    if (has_room)
        ng_canvas_text(canvas, ng_screen_offset(start, digit_width, 0), name,
                       ng_rgba(chosen ? NG_PANEL : NG_INK, 1));
}

static void draw_message(ng_hud *hud, ng_canvas *canvas, const ng_frame *frame, ng_screen_point where)
{
    const ng_time now = frame->scene->now;
    if (ng_notice_take(frame->world, frame->self, &hud->seen_notice, &hud->message))
        hud->message_until = now + MESSAGE_TIME;
    if (now < hud->message_until)
        ng_canvas_label(canvas, where, hud->message.text, NG_ACCENT,
                        ng_min(2 * ng_time_to_seconds(hud->message_until - now), 1));
}

static void draw_alarm(ng_canvas *canvas, const ng_client *client, const ng_client_stats *stats,
                       ng_screen_point where)
{
    char text[128];
    if (ng_client_is_paused(client))
        snprintf(text, sizeof(text), "Input is paused until the server catches up");
    else if (stats->silence > WORRYING_SILENCE)
        snprintf(text, sizeof(text), "Nothing from the server for %" PRId64 " s", stats->silence / NG_SECOND);
    else if (!stats->in_sync)
        snprintf(text, sizeof(text), "This world differs from the server's: join again");
    else
        return;
    ng_canvas_label(canvas, where, text, NG_BAD, 1);
}

void ng_hud_draw(ng_hud *hud, ng_canvas *canvas, const ng_frame *frame, const ng_client *client,
                 ng_hud_options options)
{
    const ng_client_stats stats = ng_client_statistics(client);
    draw_keys(canvas, frame, options.shows_keys);
    draw_players(canvas, frame, draw_link(hud, canvas, frame, &stats, options.predicts) + MARGIN / 2);
    const ng_palette palette = ng_palette_lay_out(frame->world->level, canvas->width, canvas->height);
    ng_canvas_rounded(canvas, palette.bounds, 9, ng_rgba(NG_PANEL, 0.85));
    for (int slot = 0; slot < palette.slots; slot++)
        draw_button(canvas, frame, ng_palette_button(&palette, slot), slot, slot == options.hovered_slot);
    const ng_screen_point above_palette = {canvas->width / 2, palette.bounds.top - 20};
    draw_message(hud, canvas, frame, above_palette);
    draw_alarm(canvas, client, &stats, ng_screen_offset(above_palette, 0, -28));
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
    ng_canvas_text(canvas,
                   (ng_screen_point){(canvas->width - ng_canvas_text_width(canvas, text)) / 2, bar.top - ROW},
                   text, ng_rgba(NG_INK, 1));
    ng_canvas_rounded(canvas, bar, 4, ng_rgba(NG_PANEL, 0.8));
    bar.width = ng_max(bar.width * progress, bar.height);
    ng_canvas_rounded(canvas, bar, 4, ng_rgba(NG_ACCENT, 1));
}
