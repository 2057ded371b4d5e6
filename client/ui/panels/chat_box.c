#include "client/ui/panels/chat_box.h"

#include <stdio.h>
#include <string.h>

#define SCROLLBACK 500
#define SCROLLBACK_HEIGHT 220.0
#define FIELD_HEIGHT 44.0 // with the panel's padding

#define SHOWN_TIME (10 * NG_SECOND)
#define FADE_SECONDS 1.5
#define MOST_RECENT_ROWS 8
#define MOST_ROWS_OF_LINE 4
#define ROW_HEIGHT 22.0
#define ROW_PADDING 8.0

/// A line of the chat, as it is worded.
typedef struct wording {
    char name[sizeof(ng_name) + 1];
    const char *text;
    uint32_t name_colour, colour;
} wording;

/// Only what a player has typed follows a colon, in full ink, so that it cannot pass for the server's word.
static wording wording_of(const ng_chat *chat, size_t index)
{
    const ng_chat_line *line = ng_chat_line_at(chat, index);
    const bool is_said = line->type == NG_POST_SAY;
    wording words = {.text = line->type == NG_POST_PING ? "pinged a spot" : line->text,
                     .name_colour = ng_player_colour(line->player),
                     .colour = is_said && index < chat->lines.count ? NG_INK : NG_DIM_INK};
    if (line->type == NG_POST_REFUSED)
        words.colour = NG_BAD;
    else
        snprintf(words.name, sizeof(words.name), "%s%s", line->name.text, is_said ? ":" : "");
    return words;
}

static void draw_line(const ng_ui *ui, size_t index)
{
    const ng_chat *chat = ui->frame->chat;
    const wording words = wording_of(chat, index);
    const double room = ng_gui_room_width();
    if (words.name[0] != '\0') {
        ng_gui_text(words.name, words.name_colour);
        if (ng_gui_text_width(words.name) < room / 2)
            ng_gui_same_line();
    }
    if (ng_chat_line_at(chat, index)->type != NG_POST_PING) {
        ng_gui_paragraph(words.text, words.colour);
        return;
    }
    ng_gui_push_id(index);
    if (ng_gui_item((ng_row){words.text, "go there", words.colour, NG_ACCENT}, false).is_clicked)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_GO_TO_PING, (int32_t)index + 1});
    ng_gui_pop_id();
}

void ng_chat_box_draw(const ng_ui *ui, ng_rect room)
{
    const size_t count = ng_chat_count(ui->frame->chat);
    ng_gui_begin_panel(&(ng_gui_panel){"chat", room, {0, 1}, .fills_width = true});
    if (count > 0) {
        ng_gui_begin_scroll("lines", ng_clamp(room.height - FIELD_HEIGHT, NG_PANEL_ROW, SCROLLBACK_HEIGHT));
        for (size_t i = count > SCROLLBACK ? count - SCROLLBACK : 0; i < count; i++)
            draw_line(ui, i);
        ng_gui_end_scroll(true);
    }
    const ng_gui_edit edit = ng_gui_text_field(
        &(ng_gui_field){"say", ui->frame->state->teamwork.draft, "Say to everyone", .takes_focus = true});
    ng_gui_end_panel();
    if (edit.is_cancelled)
        ng_ui_ask(ui, (ng_ui_action){NG_UI_CHAT, 0});
    else if (edit.is_entered || edit.is_changed)
        ng_ui_ask_with_text(ui, (ng_ui_action){edit.is_entered ? NG_UI_SAY : NG_UI_CHAT_DRAFT, 0}, edit.text);
}

typedef struct row {
    char text[256];
} row;

/// Takes what fits that width off the front of `*rest`: whole words, unless the first is too long by itself.
static row take_row(ng_canvas *canvas, ng_text *rest, double width)
{
    row taken = {""};
    size_t length = 0;
    size_t last_space = 0;
    for (ng_text next = *rest; next.length > 0;) {
        const char *start = next.start;
        last_space = ng_text_take_codepoint(&next) == ' ' ? length : last_space;
        char character[5] = "";
        memcpy(character, start, (size_t)(next.start - start));
        width -= ng_canvas_text_width(canvas, character);
        if (length > 0 && (width < 0 || length + 2 * sizeof(character) > sizeof(taken.text))) {
            length = last_space > 0 ? last_space : length;
            break;
        }
        length += strlen(character);
    }
    memcpy(taken.text, rest->start, length);
    *rest = ng_text_trim(ng_text_skip(*rest, length));
    return taken;
}

/// Its last row ends at `*bottom`, which moves up. False, with nothing drawn, if the room is too low.
static bool draw_recent_line(ng_canvas *canvas, const wording *words, ng_rect room, double *bottom,
                             double opacity)
{
    const double indent =
        words->name[0] != '\0' ? ng_canvas_text_width(canvas, words->name) + NG_PANEL_GAP : 0;
    row rows[MOST_ROWS_OF_LINE];
    size_t count = 0;
    ng_text rest = ng_text_of(words->text);
    for (; count < NG_COUNT(rows) && rest.length > 0; count++)
        rows[count] = take_row(canvas, &rest, room.width - 3 * ROW_PADDING - (count == 0 ? indent : 0));
    if (rest.length > 0)
        SDL_strlcat(rows[count - 1].text, "\xE2\x80\xA6", sizeof(rows[0].text));
    const double top = *bottom - (double)count * ROW_HEIGHT;
    if (top < room.top)
        return false;
    double width = 0;
    for (size_t i = 0; i < count; i++)
        width = ng_max(width, ng_canvas_text_width(canvas, rows[i].text) + (i == 0 ? indent : 0));
    ng_canvas_rounded(canvas, (ng_rect){room.left, top, width + 2 * ROW_PADDING, *bottom - top}, 6,
                      ng_rgba(NG_PANEL, 0.75 * opacity));
    const ng_screen_point start = {room.left + ROW_PADDING, top + ROW_HEIGHT / 2};
    ng_canvas_text(canvas, start, words->name, ng_rgba(words->name_colour, opacity));
    for (size_t i = 0; i < count; i++)
        ng_canvas_text(canvas, ng_screen_offset(start, i == 0 ? indent : 0, (double)i * ROW_HEIGHT),
                       rows[i].text, ng_rgba(words->colour, opacity));
    *bottom = top - 2;
    return true;
}

void ng_chat_box_draw_recent(ng_canvas *canvas, const ng_frame *frame, ng_rect room)
{
    double bottom = room.top + room.height;
    room.top = ng_max(room.top, bottom - MOST_RECENT_ROWS * (ROW_HEIGHT + 2));
    const size_t count = ng_chat_count(frame->chat);
    for (size_t i = count; i-- > 0 && count - i <= SCROLLBACK;) {
        const ng_chat_line *line = ng_chat_line_at(frame->chat, i);
        const double seconds_left = ng_time_to_seconds(line->shown_at + SHOWN_TIME - frame->scene->now);
        if (seconds_left <= 0)
            continue;
        wording words = wording_of(frame->chat, i);
        if (line->type == NG_POST_PING && line->player != frame->scene->player &&
            line == ng_chat_last_ping(frame->chat))
            words.text = "pinged a spot. J goes there";
        if (!draw_recent_line(canvas, &words, room, &bottom, ng_min(seconds_left / FADE_SECONDS, 1)))
            return;
    }
}
