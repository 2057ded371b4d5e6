#include "client/editor.h"

#include "client/editor/export_actions.h"
#include "client/editor/input.h"
#include "client/render/gizmos/brush_tools.h"
#include "client/render/gizmos/gizmos.h"
#include "client/render/leak_line.h"
#include "client/render/link_lines.h"
#include "client/render/thumbnails.h"
#include "client/scene_export.h"
#include "client/ui/labels.h"
#include "client/ui/panels.h"
#include "shared/export/glb_file.h"

struct ng_editor {
    ng_editor_desc desc;
    ng_window window;
    ng_world_renderer renderer;
    ng_link_renderer link_renderer;
    ng_canvas canvas;
    ng_panels panels;
    ng_thumbnails thumbnails;
    ng_export_actions export_actions;
    bool wants_scene;      // as a .glb, once its assets have come
    char *scene_path;      // the free name that the last took; or NULL
    char *earlier_export;  // that Ctrl+S made before this world was opened; or NULL
    ng_editor_state state; // has no client until that is playing
    ng_time input_at;
    uint32_t joins, reloads; // that have been handled
    uint64_t level_digest;
    bool keeps_camera; // at the next join
    bool has_title;
    bool has_warned;      // that closing would lose work...
    uint64_t warned_hash; // ...when the world had this hash
};

/// A .glb is no way to keep one's work, so with that the map takes a free name.
static ng_export_target map_target(const ng_editor_desc *desc)
{
    return ng_is_glb_path(desc->export.path) ? (ng_export_target){.source = desc->export.source}
                                             : desc->export;
}

ng_editor *ng_editor_create(const ng_editor_desc *desc, ng_error *error)
{
    ng_editor *editor = ng_alloc(1, sizeof(*editor));
    editor->desc = *desc;
    editor->export_actions.target = map_target(desc);
    editor->state.has_smooth_textures =
        desc->launcher != NULL && desc->launcher->settings.has_smooth_textures;
    editor->panels = ng_panels_make(&editor->canvas);
    if (ng_window_open(&editor->window, &desc->window, error) &&
        ng_world_renderer_init(&editor->renderer, error) &&
        ng_link_renderer_init(&editor->link_renderer, error) && ng_canvas_init(&editor->canvas, error)) {
        ng_window_begin(&editor->window); // input can come before the first frame, and needs its size
        ng_canvas_begin(&editor->canvas, &editor->window);
        return editor;
    }
    ng_editor_destroy(editor);
    return NULL;
}

void ng_editor_destroy(ng_editor *editor)
{
    if (editor == NULL)
        return;
    ng_panels_free(&editor->panels);
    free(editor->export_actions.fresh_path);
    free(editor->earlier_export);
    free(editor->scene_path);
    ng_canvas_free(&editor->canvas);
    ng_link_renderer_free(&editor->link_renderer);
    ng_world_renderer_free(&editor->renderer);
    ng_window_close(&editor->window);
    free(editor);
}

void ng_editor_change_world(ng_editor *editor, const ng_editor_desc *desc, bool keeps_camera)
{
    free(editor->export_actions.fresh_path);
    ng_panels_forget_world(&editor->panels);
    editor->export_actions = (ng_export_actions){.target = map_target(desc)};
    free(editor->scene_path);
    editor->scene_path = NULL;
    editor->wants_scene = false;
    editor->desc = *desc;
    ng_world_renderer_forget_level(&editor->renderer);
    editor->state.client = NULL;
    editor->joins = 0;
    editor->keeps_camera = keeps_camera;
    editor->has_warned = false;
}

static bool show_message(ng_editor *editor, const char *prefix, const char *message)
{
    if (editor->state.client == NULL)
        return false;
    ng_sentence *shown = &editor->state.status_message;
    ng_text_printable(ng_text_of(message), shown->text, sizeof(shown->text));
    fprintf(stderr, "%s%s\n", prefix, shown->text);
    shown->text[0] = (char)SDL_toupper((unsigned char)shown->text[0]);
    return true;
}

bool ng_editor_warn(ng_editor *editor, const char *warning)
{
    return show_message(editor, "warning: ", warning);
}

bool ng_editor_tell(ng_editor *editor, const char *news)
{
    return show_message(editor, "", news);
}

const ng_window *ng_editor_window(const ng_editor *editor)
{
    return &editor->window;
}

/// The pointer is hidden and held while it turns the view, and comes back where it was.
static void update_pointer_lock(const ng_editor *editor)
{
    const ng_editor_state *state = &editor->state;
    const bool mouse_look = ng_editor_state_has_mouse_look(state);
    if (mouse_look == (SDL_GetRelativeMouseMode() == SDL_TRUE))
        return;
    SDL_SetRelativeMouseMode(mouse_look ? SDL_TRUE : SDL_FALSE);
    if (!mouse_look)
        SDL_WarpMouseInWindow(editor->window.handle, (int)(state->cursor.x * state->scale),
                              (int)(state->cursor.y * state->scale));
}

/// Text is asked for only where it may be typed, or an input method would swallow the other keys. That is so
/// already over a panel, since keys can follow a click within one frame.
static void update_text_input(const ng_editor *editor)
{
    const bool types = ng_gui_is_typing(editor->panels.gui) || editor->state.is_on_panel ||
                       ng_editor_state_activity(&editor->state) == NG_WHEN_DRAGGING ||
                       editor->state.brushes.draw.stage != NG_DRAW_IDLE;
    if (types != (SDL_IsTextInputActive() == SDL_TRUE))
        (types ? SDL_StartTextInput : SDL_StopTextInput)();
}

static bool takes_input(const ng_editor *editor)
{
    return editor->state.client != NULL && !editor->desc.scripted;
}

/// Each join brings a level of its own. If it is the same map, the user goes on from where they were.
static void handle_join(ng_editor *editor, ng_client *client)
{
    const ng_client_stats stats = ng_client_statistics(client);
    if (editor->joins == stats.rejoins + 1)
        return;
    if (stats.rejoins > 0 && !editor->desc.scripted)
        fprintf(stderr, "%s\n", stats.last_rejoin);
    if (editor->joins == 0 || editor->level_digest != stats.level_digest) {
        const bool has_smooth_textures = editor->state.has_smooth_textures;
        const ng_fly_camera camera = editor->state.fly_camera;
        editor->state = ng_editor_state_make(client, editor->canvas.width, editor->canvas.height);
        editor->state.launcher = editor->desc.launcher;
        if (editor->joins == 0 && editor->keeps_camera)
            editor->state.fly_camera = camera;
        editor->state.has_smooth_textures = has_smooth_textures;
        editor->state.wanted_scale = editor->window.wanted_scale;
    }
    if (editor->joins == 0 && editor->desc.world_path != NULL)
        SDL_snprintf(editor->state.status_message.text, sizeof(editor->state.status_message.text),
                     "Your work is saved as you go, in %s", editor->desc.world_path);
    free(editor->earlier_export);
    editor->earlier_export =
        ng_export_latest_path(ng_client_scene(client)->world->level, editor->desc.export.source);
    ng_thumbnails_forget(&editor->thumbnails, &editor->canvas);
    ng_hud_forget_level(&editor->panels.hud);
    ng_world_renderer_forget_level(&editor->renderer);
    editor->renderer.assets.fetcher =
        ng_asset_fetcher_create(&(ng_asset_fetcher_desc){editor->desc.assets, editor->desc.assets == NULL});
    editor->joins = stats.rejoins + 1;
    editor->reloads = stats.reloads;
    editor->level_digest = stats.level_digest;
    editor->has_title = false;
}

/// A reload brings another level and other ids, and leaves the user's state as it is.
static void handle_reload(ng_editor *editor, const ng_client *client)
{
    const ng_client_stats stats = ng_client_statistics(client);
    if (editor->reloads == stats.reloads)
        return;
    ng_panels_forget_level(&editor->panels);
    ng_world_renderer_forget_meshes(&editor->renderer);
    ng_asset_fetcher_ask_again(editor->renderer.assets.fetcher);
    editor->reloads = stats.reloads;
    editor->level_digest = stats.level_digest;
    editor->has_title = false;
}

bool ng_editor_has_unsaved_work(const ng_editor *editor)
{
    const ng_client *client = editor->state.client;
    if (!takes_input(editor))
        return false;
    const ng_client_stats stats = ng_client_statistics(client);
    const ng_history history =
        ng_world_history(ng_client_scene(client)->world, ng_client_self(client)->number);
    const bool is_cut_off = ng_client_is_paused(client) || stats.is_refused;
    const bool is_safe = stats.save_state == NG_SAVE_DONE || stats.save_state == NG_SAVE_OWN_DONE ||
                         (stats.save_state == NG_SAVE_UNDER_WAY && !is_cut_off);
    return !is_safe && history.changes > 0 &&
           !(editor->export_actions.has_exported &&
             editor->export_actions.exported_hash == ng_client_scene(client)->world->hash);
}

static bool may_close(ng_editor *editor)
{
    if (!ng_editor_has_unsaved_work(editor))
        return true;
    const uint64_t hash = ng_client_scene(editor->state.client)->world->hash;
    const bool is_second_try = editor->has_warned && editor->warned_hash == hash;
    editor->has_warned = true;
    editor->warned_hash = hash;
    editor->state.status_message = (ng_sentence){
        "Your work is not saved. Ctrl+S exports it as a map. Close the window again to quit without it."};
    return is_second_try;
}

/// A script's clicks do not go by models, or their results would depend on what has arrived.
static void fetch_assets(ng_editor *editor, ng_client *client, ng_time now)
{
    ng_world_renderer *renderer = &editor->renderer;
    ng_client_session *session = ng_client_session_of(client);
    const bool picks_models = renderer->models.overhang > 0 && !editor->desc.scripted;
    ng_client_session_filter(session)->picker =
        picks_models ? ng_prop_models_picker(&renderer->models) : (ng_model_picker){0};
    if (renderer->level != NULL)
        ng_asset_fetcher_update(renderer->assets.fetcher, ng_client_session_bulk(session), now);
}

static void watch_leaks(ng_editor *editor, const ng_client *client, ng_time now)
{
    const ng_export_target *target = &editor->export_actions.target;
    const ng_leak_places places = {target->source,
                                   target->path != NULL ? target->path : editor->earlier_export};
    ng_error error;
    if (editor->desc.launcher != NULL && !ng_leak_watch_update(&editor->desc.launcher->leaks, places,
                                                               ng_client_scene(client)->world, now, &error))
        ng_editor_warn(editor, error.message);
}

bool ng_editor_has_all_assets(const ng_editor *editor)
{
    return editor->renderer.level != NULL &&
           ng_asset_progress_is_done(ng_asset_fetcher_progress(editor->renderer.assets.fetcher));
}

bool ng_editor_prepare_export(ng_editor *editor)
{
    return !ng_is_glb_path(editor->desc.export.path) || editor->desc.assets != NULL ||
           editor->state.client == NULL ||
           ng_scene_export_prepare(editor->state.client, &editor->renderer.assets);
}

bool ng_editor_export(const ng_editor *editor, const ng_world *world, ng_error *error)
{
    return ng_scene_export_save(world, editor->desc.export, editor->renderer.assets.fetcher, error);
}

/// Ctrl+S goes to a .glb that --export names, and then to a map as well only if work would be lost.
static void run_export_actions(ng_editor *editor)
{
    ng_editor_state *state = &editor->state;
    if (state->export_action == NG_UI_EXPORT_SCENE ||
        (state->export_action == NG_UI_SAVE && ng_is_glb_path(editor->desc.export.path))) {
        editor->wants_scene = true;
        state->status_message = (ng_sentence){"The scene is exported once its textures and models have come"};
        if (!ng_editor_has_unsaved_work(editor))
            state->export_action = NG_UI_NONE;
    }
    ng_export_actions_run(&editor->export_actions, state);
}

static void export_scene_when_ready(ng_editor *editor)
{
    ng_editor_state *state = &editor->state;
    ng_loaded_assets *assets = &editor->renderer.assets;
    if (!editor->wants_scene ||
        (editor->desc.assets == NULL && !ng_scene_export_prepare(state->client, assets)))
        return;
    editor->wants_scene = false;
    state->status_message = ng_scene_export_run(ng_client_scene(state->client)->world, editor->desc.export,
                                                assets->fetcher, &editor->scene_path);
    fprintf(stderr, "%s\n", state->status_message.text);
}

bool ng_editor_take_input(ng_editor *editor, ng_client *client, ng_time now)
{
    ng_editor_state *state = &editor->state;
    if (ng_client_state_of(client) == NG_CLIENT_PLAYING) {
        handle_join(editor, client);
        handle_reload(editor, client);
        fetch_assets(editor, client, now);
        watch_leaks(editor, client, now);
    }
    state->width = editor->canvas.width;
    state->height = editor->canvas.height;
    state->scale = editor->window.scale;
    if (takes_input(editor)) {
        ng_panels_apply(&editor->panels, state);
        run_export_actions(editor);
    }
    bool is_open = true;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        is_open = is_open && !(event.type == SDL_QUIT && may_close(editor));
        if (takes_input(editor)) {
            ng_panels_take_event(&editor->panels, state, &event);
            run_export_actions(editor);
        }
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT)
            SDL_free(event.drop.file);
    }
    if (takes_input(editor)) {
        export_scene_when_ready(editor);
        ng_input_advance(state, ng_time_to_seconds(now - editor->input_at));
        update_pointer_lock(editor);
        editor->window.wanted_scale = state->wanted_scale;
        if (state->launcher != NULL &&
            state->launcher->settings.has_smooth_textures != state->has_smooth_textures)
            ng_settings_set_smooth_textures(&state->launcher->settings, state->has_smooth_textures);
    } else if (state->client != NULL) {
        ng_editor_state_read_client(state);
    }
    editor->input_at = now;
    return is_open;
}

void ng_editor_end_input(ng_editor *editor)
{
    if (takes_input(editor)) {
        ng_panels_leave_field(&editor->panels, &editor->state);
        ng_input_release_all(&editor->state);
    }
}

static void set_title(ng_editor *editor, const ng_frame *frame)
{
    char title[2 * sizeof(ng_name) + 32];
    SDL_snprintf(title, sizeof(title), "%s - %s - netgizmo", frame->world->level->title.text,
                 frame->self->name.text);
    SDL_SetWindowTitle(editor->window.handle, title);
    editor->has_title = true;
}

/// It is asked for only once it is needed.
static ng_text game_textures(ng_editor *editor)
{
    ng_loaded_assets *assets = &editor->renderer.assets;
    const bool is_needed =
        editor->state.shows_textures || (editor->state.brushes.is_on && takes_input(editor));
    const ng_asset_number list =
        is_needed ? ng_loaded_assets_want(assets, &(ng_asset_name){NG_ASSET_TEXTURE_LIST, .text = "all"}) : 0;
    if (list == 0)
        return ng_text_of("");
    ng_asset_fetcher_note_distance(assets->fetcher, list, 0);
    return ng_buffer_text(&assets->assets.items[list - 1].shape.text);
}

static void show_world(ng_editor *editor)
{
    ng_frame frame = ng_frame_make(&editor->state, editor->canvas.width, editor->canvas.height);
    frame.assets = editor->renderer.assets.fetcher;
    frame.game_textures = game_textures(editor);
    ng_hud_update(&editor->panels.hud, &frame);
    ng_editor_state_end_frame(&editor->state);
    if (!editor->has_title)
        set_title(editor, &frame);

    ng_world_renderer_draw(&editor->renderer, &editor->window, &frame);
    ng_link_renderer_draw(&editor->link_renderer, &editor->canvas, &frame,
                          &editor->renderer.culling.occlusion, &editor->panels.hud.links);
    if (editor->desc.launcher != NULL)
        ng_leak_line_draw(&editor->canvas, &frame, &editor->desc.launcher->leaks.leak);
    ng_gizmos_draw(&editor->canvas, &frame);
    ng_brush_tools_draw(&editor->canvas, &frame);
    ng_labels_draw(&editor->canvas, &frame);
    ng_panels_describe(&editor->panels, &frame);
    update_text_input(editor);
    ng_thumbnails_update(&editor->thumbnails, &editor->renderer, frame.world, &editor->canvas);
    ng_window_begin_overlay(&editor->window);
    ng_canvas_flush(&editor->canvas);
    ng_ui_render(editor->panels.gui, &editor->canvas);
    ng_hud_draw_messages(&editor->panels.hud, &editor->panels.layout, &editor->canvas, &frame);
    if (editor->desc.scripted)
        ng_labels_draw_cursor(&editor->canvas, &frame);
}

void ng_editor_draw(ng_editor *editor, const ng_client *client)
{
    ng_window_begin(&editor->window);
    ng_canvas_begin(&editor->canvas, &editor->window);
    ng_world_renderer_clear();
    if (editor->state.client != NULL) {
        show_world(editor);
    } else {
        ng_join_progress_draw(
            &editor->canvas, ng_client_state_of(client) == NG_CLIENT_CONNECTING ? editor->desc.address : NULL,
            ng_client_statistics(client).progress);
        ng_window_begin_overlay(&editor->window);
    }
    ng_canvas_flush(&editor->canvas);
    ng_window_show(&editor->window);
}
