#include "client/view/editor.h"

#include "client/view/gizmos.h"
#include "client/view/hud.h"
#include "client/view/input.h"
#include "client/view/stage.h"
#include "client/view/tags.h"

struct ng_editor {
    ng_editor_desc desc;
    ng_window window;
    ng_stage stage;
    ng_canvas canvas;
    ng_hud hud;
    ng_input input; // has no client until that is playing, and never under a script
    ng_time input_at;
    bool has_title;
};

ng_editor *ng_editor_create(const ng_editor_desc *desc, ng_error *error)
{
    ng_editor *editor = ng_alloc(1, sizeof(*editor));
    editor->desc = *desc;
    if (ng_window_open(&editor->window, &desc->window, error) && ng_stage_init(&editor->stage, error) &&
        ng_canvas_init(&editor->canvas, error))
        return editor;
    ng_editor_destroy(editor);
    return NULL;
}

void ng_editor_destroy(ng_editor *editor)
{
    if (editor == NULL)
        return;
    ng_canvas_free(&editor->canvas);
    ng_stage_free(&editor->stage);
    ng_window_close(&editor->window);
    free(editor);
}

const ng_window *ng_editor_window(const ng_editor *editor)
{
    return &editor->window;
}

/// The pointer is hidden and held while looking, and comes back where it was.
static void follow_looking(const ng_editor *editor)
{
    const ng_input *input = &editor->input;
    if (input->looking == (SDL_GetRelativeMouseMode() == SDL_TRUE))
        return;
    SDL_SetRelativeMouseMode(input->looking ? SDL_TRUE : SDL_FALSE);
    if (!input->looking)
        SDL_WarpMouseInWindow(editor->window.handle, (int)input->cursor.x, (int)input->cursor.y);
}

bool ng_editor_take_input(ng_editor *editor, ng_client *client, ng_time now)
{
    ng_input *input = &editor->input;
    const ng_size size = editor->window.size;
    if (input->client == NULL && !editor->desc.scripted && ng_client_state_of(client) == NG_CLIENT_PLAYING)
        *input = ng_input_make(client, size.width, size.height);
    input->width = size.width;
    input->height = size.height;
    bool is_open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        is_open = is_open && event.type != SDL_QUIT;
        if (input->client != NULL)
            ng_input_handle(input, &event);
    }
    if (input->client != NULL) {
        ng_input_advance(input, ng_time_to_seconds(now - editor->input_at));
        follow_looking(editor);
    }
    editor->input_at = now;
    return is_open;
}

void ng_editor_let_go(ng_editor *editor)
{
    if (editor->input.client != NULL)
        ng_input_let_go(&editor->input);
}

static void set_title(ng_editor *editor, const ng_frame *frame)
{
    char title[2 * sizeof(ng_name) + 32];
    SDL_snprintf(title, sizeof(title), "%s - %s - netgizmo", frame->world->level->title.text,
                 frame->self->name.text);
    SDL_SetWindowTitle(editor->window.handle, title);
    editor->has_title = true;
}

static void draw_world(ng_editor *editor, const ng_client *client)
{
    const ng_input *input = &editor->input;
    const ng_hud_options options = {.shows_keys = input->client == NULL || input->shows_keys,
                                    .predicts = editor->desc.predicts,
                                    .hovered_slot =
                                        input->client != NULL ? ng_input_hovered_slot(input) : NG_NO_SLOT};
    ng_frame frame = {.scene = ng_client_scene(client),
                      .world = ng_client_scene(client)->world,
                      .self = ng_client_self(client),
                      .controls = ng_client_controls(client),
                      .shows_cursor = options.hovered_slot == NG_NO_SLOT};
    frame.camera = ng_camera_make(frame.controls.eye, frame.controls.stance.view, editor->canvas.width,
                                  editor->canvas.height);
    if (frame.shows_cursor)
        frame.hover = ng_client_hover(client, &frame.controls);
    ng_stage_draw(&editor->stage, &editor->window, &frame);
    ng_gizmos_draw(&editor->canvas, &frame);
    ng_tags_draw(&editor->canvas, &frame);
    ng_hud_draw(&editor->hud, &editor->canvas, &frame, client, options);
    if (editor->desc.scripted)
        ng_tags_draw_cursor(&editor->canvas, &frame);
    if (!editor->has_title)
        set_title(editor, &frame);
}

void ng_editor_draw(ng_editor *editor, const ng_client *client)
{
    ng_window_begin(&editor->window);
    ng_canvas_begin(&editor->canvas, &editor->window);
    ng_stage_clear();
    if (ng_client_state_of(client) == NG_CLIENT_PLAYING)
        draw_world(editor, client);
    else
        ng_hud_draw_joining(&editor->canvas, client, editor->desc.address);
    ng_window_begin_overlay(&editor->window);
    ng_canvas_flush(&editor->canvas);
    ng_window_show(&editor->window);
}
