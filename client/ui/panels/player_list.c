#include "client/ui/panels/player_list.h"

#include "shared/sim/events/handles.h"

#include <inttypes.h>
#include <stdio.h>

#define MOST_ROWS 11 // of players, with the one that counts the rest
#define FIXED_ROWS 3
#define MOST_MISSING_LISTED 12

static const char *activity_of(const ng_player *player)
{
    static const char *const drags[] = {
        [NG_WIDGET_SLIDES] = "moving", [NG_WIDGET_TURNS] = "turning", [NG_WIDGET_SCALES] = "scaling"};
    if (player->status.is_viewer)
        return "viewing";
    const ng_grab_type grab = ng_part_grab_type(player->part);
    if (ng_is_dragging(player) && grab != NG_GRAB_WHOLE)
        return grab == NG_GRAB_TEXTURE ? "texturing" : grab == NG_GRAB_BONE ? "posing" : "reshaping";
    if (ng_is_dragging(player))
        return drags[ng_handle_describe(player->hold.handle)->kind->motion];
    if (ng_is_carrying(player))
        return "carrying";
    const ng_tool_mode mode = player->status.input.tool.mode;
    return mode == NG_TOOL_PLACE ? "placing" : mode == NG_TOOL_BRUSH ? "building" : "";
}

static void draw_player(const ng_ui *ui, const ng_player *player, int64_t ping_ms)
{
    const bool is_self = player == ui->frame->self;
    char text[sizeof(ng_name) + 32];
    snprintf(text, sizeof(text), "%s  %" PRId64 " ms",
             is_self && !player->status.is_viewer ? "you" : activity_of(player), ping_ms);
    const ng_row row = {player->name.text, text, ng_player_colour(player->number), NG_DIM_INK};
    if (is_self) {
        ng_gui_row(row);
        return;
    }
    ng_gui_push_id(player->number);
    if (ng_gui_item(row, false).is_clicked)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_VISIT, (int32_t)player->number});
    ng_gui_pop_id();
    snprintf(text, sizeof(text), "go to %s", player->name.text);
    ng_gui_tooltip(text);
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

/// The panel keeps to the upper half of the window, which leaves room for the inspector and the palette.
static size_t count_listed(const ng_ui *ui, size_t total)
{
    const double spare_rows =
        (ui->frame->camera.height / 2 - NG_PANEL_MARGIN - NG_PANEL_PADDING) / NG_PANEL_ROW - FIXED_ROWS;
    const size_t room = (size_t)ng_clamp(spare_rows, 2, MOST_ROWS);
    return total <= room ? total : room - 1;
}

static void draw_corrections(const ng_ui *ui, bool is_corrected)
{
    char count[32];
    snprintf(count, sizeof(count), "%" PRIu64, ui->frame->stats.mispredictions);
    const ng_row row = ui->frame->mode.predicts
                           ? (ng_row){"Corrections", count, NG_DIM_INK, is_corrected ? NG_ACCENT : NG_INK}
                           : (ng_row){"Prediction", "off", NG_DIM_INK, NG_ACCENT};
    ng_ui_offer(ui, ng_gui_item(row, false).is_clicked, (ng_ui_action){NG_UI_NET_GRAPH, 0});
}

/// The first few by name.
static void list_missing(const ng_asset_fetcher *assets, ng_asset_progress progress)
{
    ng_buffer list = {0};
    size_t listed = 0;
    ng_buffer_print(&list, "The host has no file for:");
    for (ng_asset_number number = 1; number <= progress.wanted && listed < MOST_MISSING_LISTED; number++) {
        const ng_asset_name *name = ng_asset_fetcher_missing(assets, number);
        if (name != NULL)
            ng_buffer_print(&list, "%s%s", listed++ > 0 ? ", " : " ", name->text);
    }
    if (listed < progress.missing)
        ng_buffer_print(&list, " and %zu more", progress.missing - listed);
    ng_gui_tooltip(list.items);
    free(list.items);
}

/// There is no row once all have come, nor if the host has none at all.
static void draw_assets(const ng_asset_fetcher *assets)
{
    const ng_asset_progress progress =
        assets != NULL ? ng_asset_fetcher_progress(assets) : (ng_asset_progress){0};
    const bool is_done = ng_asset_progress_is_done(progress);
    if (progress.arrived == 0 || (is_done && progress.missing == 0))
        return;
    char text[64];
    if (is_done)
        snprintf(text, sizeof(text), "%zu missing", progress.missing);
    else
        snprintf(text, sizeof(text), "%zu of %zu", progress.arrived, progress.wanted - progress.missing);
    ng_gui_row((ng_row){"Assets", text, NG_DIM_INK, is_done ? NG_ACCENT : NG_INK});
    if (is_done)
        list_missing(assets, progress);
}

double ng_player_list_draw(const ng_ui *ui, ng_rect room, bool is_corrected)
{
    const ng_frame *frame = ui->frame;
    const size_t total = frame->world->players.count;
    const size_t listed = count_listed(ui, total);
    ng_gui_begin_panel(&(ng_gui_panel){"players", room, .fills_width = true});
    char text[48];
    snprintf(text, sizeof(text), "%zu prop%s", ng_world_prop_count(frame->world),
             ng_plural(ng_world_prop_count(frame->world)));
    ng_gui_row((ng_row){frame->world->level->title.text, text, NG_INK, NG_DIM_INK});
    draw_corrections(ui, is_corrected);
    ng_gui_row(saving_row(frame->stats.save_state));
    draw_assets(frame->assets);
    draw_player(ui, frame->self, frame->stats.round_trip / NG_MILLISECOND);
    uint32_t other = 0;
    for (size_t i = 1; i < listed; i++) {
        other = ng_scene_next_player(frame->scene, other);
        ng_avatar avatar = {.ping_ms = 0};
        ng_scene_avatar(frame->scene, other, &avatar);
        draw_player(ui, ng_world_player(frame->world, other), avatar.ping_ms);
    }
    snprintf(text, sizeof(text), "and %zu more", total - listed);
    if (listed < total)
        ng_gui_text(text, NG_DIM_INK);
    return room.top + ng_gui_end_panel().height;
}
