// We draw it, since SDL's own box needs X11's core fonts or zenity, which a desktop may lack.
#include "client/ui/dialog.h"

#include "client/render/world_renderer.h"
#include "client/ui/gui/ui.h"
#include "shared/os/signals.h"

#define WIDTH 640
#define HEIGHT 200
#define MARGIN 14.0
#define BUTTONS_HEIGHT 40.0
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
    ng_gui *gui;
} dialog;

static answer describe(const dialog *d)
{
    const ng_rect window = {0, 0, d->canvas.width, d->canvas.height};
    answer given = UNANSWERED;
    ng_gui_begin_panel(
        &(ng_gui_panel){"dialog", window, .fills_width = true, .fills_height = true, .look = NG_GUI_COVER});
    ng_gui_move_to((ng_screen_point){MARGIN, MARGIN});
    ng_gui_begin_scroll("message", -BUTTONS_HEIGHT);
    ng_gui_paragraph(d->message, NG_INK);
    ng_gui_end_scroll(false);
    const double width =
        ng_gui_button_width("Close") + (d->offer != NULL ? ng_gui_button_width(d->offer) : 0);
    ng_gui_move_to((ng_screen_point){window.width - MARGIN - width, window.height - BUTTONS_HEIGHT});
    if (ng_gui_button("Close", NG_GUI_RAISED))
        given = CLOSED;
    ng_gui_same_line();
    if (d->offer != NULL && ng_gui_button(d->offer, NG_GUI_ON))
        given = ACCEPTED;
    ng_gui_end_panel();
    return given;
}

static answer draw(dialog *d)
{
    ng_window_begin(&d->window);
    ng_canvas_begin(&d->canvas, &d->window);
    const ng_gui_display display = ng_ui_display(&d->canvas);
    answer given = UNANSWERED;
    bool is_settled = false;
    for (int pass = 0; pass < NG_MOST_PASSES && !is_settled && given == UNANSWERED; pass++) {
        ng_gui_begin(d->gui, &display, (double)SDL_GetTicks64() / 1000);
        given = describe(d);
        is_settled = ng_gui_end(d->gui);
    }
    ng_world_renderer_clear();
    ng_window_begin_overlay(&d->window);
    ng_canvas_flush(&d->canvas);
    ng_ui_render(d->gui, &d->canvas);
    ng_window_show(&d->window);
    return given;
}

static answer take_event(dialog *d, const SDL_Event *event)
{
    const SDL_Keycode key =
        event->type == SDL_KEYDOWN && !event->key.repeat ? event->key.keysym.sym : SDLK_UNKNOWN;
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER)
        return d->offer != NULL ? ACCEPTED : CLOSED;
    if (key == SDLK_ESCAPE || event->type == SDL_QUIT)
        return CLOSED;
    if (event->type == SDL_MOUSEMOTION)
        ng_gui_point_at(
            d->gui, &(ng_screen_point){event->motion.x / d->window.scale, event->motion.y / d->window.scale});
    ng_gui_take_event(d->gui, event);
    return draw(d);
}

static answer wait_for_answer(dialog *d)
{
    answer given = draw(d);
    for (SDL_Event event; given == UNANSWERED && !ng_signals_stop_requested();)
        if (SDL_WaitEventTimeout(&event, SIGNAL_CHECK_MS))
            given = take_event(d, &event);
    return given;
}

bool ng_dialog_tell(const char *message, const char *offer)
{
    dialog d = {message, .offer = offer, .gui = ng_gui_create()};
    ng_error unused;
    const bool can_draw =
        ng_window_open(&d.window, &(ng_window_desc){.width = WIDTH, .height = HEIGHT}, &unused) &&
        ng_canvas_init(&d.canvas, &unused);
    const answer given = can_draw && d.window.has_display ? wait_for_answer(&d) : CLOSED;
    ng_gui_destroy(d.gui);
    ng_canvas_free(&d.canvas);
    ng_window_close(&d.window);
    if (!can_draw)
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "netgizmo", message, NULL);
    return given == ACCEPTED;
}
