#include "client/editor/export_actions.h"

#include "client/brushes/paste_tool.h"
#include "client/launcher/launcher.h"
#include "shared/base/hash.h"
#include "shared/map/export/export.h"
#include "shared/os/file.h"
#include "shared/sim/keys/key_text.h"

#include <SDL.h>

/// 0 if there is nothing there to lose.
static uint64_t hash_of_file(const char *path)
{
    ng_error unused;
    ng_buffer bytes = {0};
    const bool is_read =
        ng_file_occupant(path, "") != NG_OCCUPANT_NONE && ng_file_read(path, &bytes, &unused);
    const uint64_t hash = is_read ? ng_hash_bytes(0, bytes.items, bytes.count) : 0;
    free(bytes.items);
    return hash;
}

/// Whether the last export may hold what the next would not: a map editor's changes, or work that a server
/// has lost in a restart.
static bool must_keep_last_export(const ng_export_actions *export_actions, uint32_t run)
{
    const uint64_t hash = export_actions->has_exported ? hash_of_file(export_actions->target.path) : 0;
    return hash != 0 && (hash != export_actions->file_hash || export_actions->exported_run != run);
}

static void save(ng_export_actions *export_actions, const ng_client *client, ng_sentence *status_message)
{
    const ng_world *world = ng_client_scene(client)->world;
    const uint32_t run = ng_client_statistics(client).server_run;
    ng_error refusal = {""};
    const bool is_own = export_actions->has_exported && !must_keep_last_export(export_actions, run);
    // The window has no way to name another file, so a refusal must not leave the user unable to export.
    if (!is_own && (export_actions->has_exported || export_actions->target.path == NULL ||
                    !ng_export_may_save(world, export_actions->target, &refusal))) {
        free(export_actions->fresh_path);
        export_actions->target.path = export_actions->fresh_path =
            ng_export_fresh_path(world->level, export_actions->target.source);
    }
    ng_export_target target = export_actions->target;
    target.may_overwrite = target.may_overwrite || is_own;
    uint64_t saved_hash = 0;
    target.saved_hash = &saved_hash;
    ng_error error;
    if (ng_export_save(world, target, &error)) {
        *export_actions = (ng_export_actions){
            export_actions->target, export_actions->fresh_path, true, world->hash, saved_hash, run};
        SDL_snprintf(status_message->text, sizeof(status_message->text), "Exported the map as %s%s%s",
                     target.path, refusal.message[0] != '\0' ? ", because " : "", refusal.message);
    } else {
        SDL_snprintf(status_message->text, sizeof(status_message->text), "Not exported: %s", error.message);
    }
    fprintf(stderr, "%s\n", status_message->text); // the path is worth having after the message has faded
}

static bool copy(const ng_scene *scene, ng_sentence *status_message)
{
    const ng_ids selection = ng_selection_of(scene->world, scene->player);
    if (selection.count == 0) {
        *status_message = (ng_sentence){"Nothing is selected"};
        return false;
    }
    ng_buffer bytes = {0};
    ng_buffer text = {0};
    ng_export_props(scene->world, ng_selection_with_members(scene->world, scene->player), &bytes);
    ng_key_text_decode(ng_buffer_text(&bytes), &text); // the clipboard takes only UTF-8
    free(bytes.items);
    const bool is_copied = SDL_SetClipboardText(text.items) == 0;
    if (is_copied)
        SDL_snprintf(status_message->text, sizeof(status_message->text), "Copied %zu prop%s as map text",
                     selection.count, ng_plural(selection.count));
    else
        SDL_snprintf(status_message->text, sizeof(status_message->text), "Not copied: %s", SDL_GetError());
    free(text.items);
    return is_copied;
}

static void paste(ng_editor_state *state, bool is_in_place)
{
    const ng_paste_aim aim = {ng_editor_state_ray(state), state->snaps ? state->tool.snap.distance : 0,
                              ng_editor_state_is_ortho(state)};
    state->tool.mode =
        state->tool.mode == NG_TOOL_PLACE ? NG_TOOL_SELECT : state->tool.mode; // so that the handles show
    ng_editor_state_steer(state);
    char *text = SDL_GetClipboardText();
    ng_paste_submit(ng_client_session_of(state->client), "the clipboard",
                    ng_text_of(text != NULL ? text : ""), is_in_place ? NULL : &aim, &state->status_message);
    SDL_free(text);
}

void ng_export_actions_run(ng_export_actions *export_actions, ng_editor_state *state)
{
    const ng_scene *scene = ng_client_scene(state->client);
    if (state->export_action == NG_UI_SAVE)
        save(export_actions, state->client, &state->status_message);
    else if (state->export_action == NG_UI_COPY)
        copy(scene, &state->status_message);
    else if (state->export_action == NG_UI_COPY_AND_DELETE && copy(scene, &state->status_message))
        ng_editor_state_act(state, NG_ACTION_DELETE);
    else if (state->export_action == NG_UI_PASTE || state->export_action == NG_UI_PASTE_IN_PLACE)
        paste(state, state->export_action == NG_UI_PASTE_IN_PLACE);
    if (state->launcher != NULL)
        state->launcher->exported_hash = export_actions->file_hash;
    state->export_action = NG_UI_NONE;
}
