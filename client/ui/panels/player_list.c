#include "client/ui/panels/player_list.h"

#include "shared/sim/events/handles.h"

#include <inttypes.h>
#include <stdio.h>

#define MOST_ROWS 11 // of players, with the one that counts the rest
#define FIXED_ROWS 3
#define PING_WIDTH 56.0

static ng_rect row_at(const ng_ui *ui, size_t index)
{
    return (ng_rect){ui->canvas->width - NG_PANEL_MARGIN - NG_SIDE_PANEL_WIDTH + NG_PANEL_PADDING,
                     NG_PANEL_MARGIN + NG_PANEL_PADDING / 2 + (double)index * NG_PANEL_ROW,
                     NG_SIDE_PANEL_WIDTH - 2 * NG_PANEL_PADDING, NG_PANEL_ROW};
}

static const char *activity_of(const ng_player *player)
{
    static const char *const drags[] = {
        [NG_WIDGET_SLIDES] = "moving", [NG_WIDGET_TURNS] = "turning", [NG_WIDGET_SCALES] = "scaling"};
    if (player->status.is_viewer)
        return "viewing";
    if (ng_is_dragging(player))
        return drags[ng_handle_describe(player->hold.handle)->kind->motion];
    if (ng_is_carrying(player))
        return "carrying";
    return player->status.input.tool.mode == NG_TOOL_PLACE ? "placing" : "";
}

static void draw_player(const ng_ui *ui, ng_rect rect, const ng_player *player, int64_t ping_ms)
{
    const bool is_self = player == ui->frame->self;
    char ping[32];
    snprintf(ping, sizeof(ping), "%" PRId64 " ms", ping_ms);
    if (!is_self)
        ng_ui_row_button_area(ui, rect, (ng_ui_action){NG_UI_VISIT, (int32_t)player->number});
    ng_ui_spread_row(ui, rect, (ng_row){"", ping, NG_INK, NG_INK});
    rect.width -= PING_WIDTH;
    ng_ui_spread_row(ui, rect,
                     (ng_row){player->name.text,
                              is_self && !player->status.is_viewer ? "you" : activity_of(player),
                              ng_player_colour(player->number), NG_DIM_INK});
}

static ng_row saving_row(ng_save_state state)
{
    static const ng_row rows[] = {
        [NG_SAVE_OFF] = {"World", "saving is off", NG_DIM_INK, NG_ACCENT},
        [NG_SAVE_DONE] = {"World", "saved", NG_DIM_INK, NG_GOOD},
        [NG_SAVE_OWN_DONE] = {"World", "yours is saved", NG_DIM_INK, NG_GOOD},
        [NG_SAVE_UNDER_WAY] = {"World", "saving", NG_DIM_INK, NG_INK},
    };
    return state < NG_COUNT(rows) ? rows[state] : (ng_row){"World", "NOT SAVED", NG_DIM_INK, NG_BAD};
}

/// The panel keeps to the upper half of the window, which leaves room for the net graph and the palette.
static size_t count_listed(const ng_ui *ui, size_t total)
{
    const double spare_rows =
        (ui->canvas->height / 2 - NG_PANEL_MARGIN - NG_PANEL_PADDING) / NG_PANEL_ROW - FIXED_ROWS;
    const size_t room = (size_t)ng_clamp(spare_rows, 2, MOST_ROWS);
    return total <= room ? total : room - 1;
}

static void draw_corrections(const ng_ui *ui, ng_rect rect, bool is_corrected)
{
    char count[32];
    snprintf(count, sizeof(count), "%" PRIu64, ui->frame->stats.mispredictions);
    ng_ui_row_button_area(ui, rect, (ng_ui_action){NG_UI_NET_GRAPH, 0});
    ng_ui_spread_row(ui, rect,
                     ui->frame->mode.predicts
                         ? (ng_row){"Corrections", count, NG_DIM_INK, is_corrected ? NG_ACCENT : NG_INK}
                         : (ng_row){"Prediction", "off", NG_DIM_INK, NG_ACCENT});
}

double ng_player_list_draw(const ng_ui *ui, bool is_corrected)
{
    const ng_frame *frame = ui->frame;
    const size_t total = frame->world->players.count;
    const size_t listed = count_listed(ui, total);
    const size_t rows = FIXED_ROWS + listed + (listed < total);
    ng_ui_panel(ui, (ng_rect){row_at(ui, 0).left - NG_PANEL_PADDING, NG_PANEL_MARGIN, NG_SIDE_PANEL_WIDTH,
                              (double)rows * NG_PANEL_ROW + NG_PANEL_PADDING});
    char text[48];
    snprintf(text, sizeof(text), "%zu prop%s", frame->world->props.count,
             ng_plural(frame->world->props.count));
    ng_ui_spread_row(ui, row_at(ui, 0), (ng_row){frame->world->level->title.text, text, NG_INK, NG_DIM_INK});
    draw_corrections(ui, row_at(ui, 1), is_corrected);
    ng_ui_spread_row(ui, row_at(ui, 2), saving_row(frame->stats.save_state));
    draw_player(ui, row_at(ui, FIXED_ROWS), frame->self, frame->stats.round_trip / NG_MILLISECOND);
    uint32_t other = 0;
    for (size_t i = 1; i < listed; i++) {
        other = ng_scene_next_player(frame->scene, other);
        ng_avatar avatar = {.ping_ms = 0};
        ng_scene_avatar(frame->scene, other, &avatar);
        draw_player(ui, row_at(ui, FIXED_ROWS + i), ng_world_player(frame->world, other), avatar.ping_ms);
    }
    snprintf(text, sizeof(text), "and %zu more", total - listed);
    if (listed < total)
        ng_ui_spread_row(ui, row_at(ui, rows - 1), (ng_row){text, "", NG_DIM_INK, NG_DIM_INK});
    return row_at(ui, rows).top + NG_PANEL_PADDING / 2;
}
