// We draw it, since SDL's own box needs X11's core fonts or zenity, which a desktop may lack.
#include "client/ui/dialog.h"

#include "client/render/world_renderer.h"
#include "client/ui/gui/ui.h"
#include "shared/os/signals.h"

#define WIDTH 640
#define HEIGHT 200
#define MARGIN 24.0
#define BUTTON_WIDTH 150.0
#define BUTTON_HEIGHT 32.0
#define SIGNAL_CHECK_MS 100

typedef enum answer {
    UNANSWERED,
    CLOSED,
    ACCEPTED,
} answer;

typedef struct dialog {
    const char *message, *offer;
    ng_window window;
    ng_canvas canvas;
} dialog;

static ng_rect button_for(const dialog *d, answer given)
{
    const double from_right = given == CLOSED && d->offer != NULL ? 2 : 1;
    return (ng_rect){d->canvas.width - from_right * (BUTTON_WIDTH + MARGIN / 2) - MARGIN / 2,
                     d->canvas.height - MARGIN - BUTTON_HEIGHT, BUTTON_WIDTH, BUTTON_HEIGHT};
}

static void draw_button(dialog *d, answer given, const char *label)
{
    const ng_rect rect = button_for(d, given);
    const double indent = (rect.width - ng_canvas_text_width(&d->canvas, label)) / 2;
    ng_canvas_rounded(&d->canvas, rect, 5, given == ACCEPTED ? ng_rgba(NG_ACCENT, 1) : ng_rgba(NG_INK, 0.15));
    ng_canvas_text(&d->canvas, (ng_screen_point){floor(rect.left + indent), rect.top + rect.height / 2},
                   label, ng_rgba(given == ACCEPTED ? NG_PANEL : NG_INK, 1));
}

static void draw_message(dialog *d)
{
    ng_screen_point pen = {MARGIN, MARGIN + NG_PANEL_ROW / 2};
    ng_text rest = ng_text_of(d->message);
    for (ng_text word = ng_text_take_word(&rest); word.length > 0; word = ng_text_take_word(&rest)) {
        ng_buffer spaced = {0};
        ng_buffer_print(&spaced, "%.*s ", (int)word.length, word.start);
        if (pen.x > MARGIN &&
            pen.x + ng_canvas_text_width(&d->canvas, spaced.items) > d->canvas.width - MARGIN)
            pen = (ng_screen_point){MARGIN, pen.y + NG_PANEL_ROW};
        pen.x += ng_canvas_text(&d->canvas, pen, spaced.items, ng_rgba(NG_INK, 1));
        free(spaced.items);
    }
}

static void draw(dialog *d)
{
    ng_window_begin(&d->window);
    ng_canvas_begin(&d->canvas, &d->window);
    ng_world_renderer_clear();
    ng_canvas_rounded(&d->canvas, (ng_rect){-1, -1, d->canvas.width + 2, d->canvas.height + 2}, 1,
                      ng_rgba(NG_PANEL, 1));
    draw_message(d);
    draw_button(d, CLOSED, "Close");
    if (d->offer != NULL)
        draw_button(d, ACCEPTED, d->offer);
    ng_window_begin_overlay(&d->window);
    ng_canvas_flush(&d->canvas);
    ng_window_show(&d->window);
}

static answer answer_in(const dialog *d, const SDL_Event *event)
{
    const answer usual = d->offer != NULL ? ACCEPTED : CLOSED;
    if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) {
        const ng_screen_point point = {event->button.x, event->button.y};
        if (ng_rect_contains(button_for(d, usual), point))
            return usual;
        return ng_rect_contains(button_for(d, CLOSED), point) ? CLOSED : UNANSWERED;
    }
    const SDL_Keycode key =
        event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        return usual;
    return key == SDLK_ESCAPE || event->type == SDL_QUIT ? CLOSED : UNANSWERED;
}

static answer wait_for_answer(dialog *d)
{
    answer given = UNANSWERED;
    draw(d);
    for (SDL_Event event; given == UNANSWERED && !ng_signals_stop_requested();) {
        if (!SDL_WaitEventTimeout(&event, SIGNAL_CHECK_MS))
            continue;
        given = answer_in(d, &event);
        if (event.type == SDL_WINDOWEVENT)
            draw(d);
    }
    return given;
}

bool ng_dialog_tell(const char *message, const char *offer)
{
    dialog d = {message, .offer = offer};
    ng_error unused;
    const bool can_draw =
        ng_window_open(&d.window, &(ng_window_desc){.width = WIDTH, .height = HEIGHT}, &unused) &&
        ng_canvas_init(&d.canvas, &unused);
    const answer given = can_draw && d.window.has_display ? wait_for_answer(&d) : CLOSED;
    ng_canvas_free(&d.canvas);
    ng_window_close(&d.window);
    if (!can_draw)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "netgizmo", message, NULL);
    return given == ACCEPTED;
}
