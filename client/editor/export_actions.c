#include "client/editor/export_actions.h"

#include "shared/base/hash.h"
#include "shared/map/export/export.h"
#include "shared/os/file.h"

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
static bool must_keep_last_export(const ng_errands *errands, uint32_t run)
{
    const uint64_t hash = errands->has_exported ? hash_of_file(errands->target.path) : 0;
    return hash != 0 && (hash != errands->file_hash || errands->exported_run != run);
}

static void save(ng_errands *errands, const ng_client *client, ng_sentence *remark)
{
    const ng_world *world = ng_client_scene(client)->world;
    const uint32_t run = ng_client_statistics(client).server_run;
    ng_error refusal = {""};
    const bool is_own = errands->has_exported && !must_keep_last_export(errands, run);
    // The window has no way to name another file, so a refusal must not leave the user unable to export.
    if (!is_own && (errands->has_exported || errands->target.path == NULL ||
                    !ng_export_check(world->level, errands->target, &refusal))) {
        free(errands->fresh_path);
        errands->target.path = errands->fresh_path =
            ng_export_fresh_path(world->level, errands->target.source);
    }
    ng_export_target target = errands->target;
    target.may_overwrite = target.may_overwrite || is_own;
    ng_error error;
    if (ng_export_save(world, target, &error)) {
        *errands = (ng_errands){errands->target, errands->fresh_path,       true,
                                world->hash,     hash_of_file(target.path), run};
        SDL_snprintf(remark->text, sizeof(remark->text), "Exported the map as %s%s%s", target.path,
                     refusal.message[0] != '\0' ? ", because " : "", refusal.message);
    } else {
        SDL_snprintf(remark->text, sizeof(remark->text), "Not exported: %s", error.message);
    }
    fprintf(stderr, "%s\n", remark->text); // the path is worth having after the message has faded
}

static void copy(const ng_scene *scene, ng_sentence *remark)
{
    const ng_ids selection = ng_selection_of(scene->world, scene->player);
    if (selection.count == 0) {
        *remark = (ng_sentence){"Nothing is selected"};
        return;
    }
    ng_buffer text = {0};
    ng_export_props(scene->world, selection, &text);
    if (SDL_SetClipboardText(text.items) == 0)
        SDL_snprintf(remark->text, sizeof(remark->text), "Copied %zu prop%s as map text", selection.count,
                     ng_plural(selection.count));
    else
        SDL_snprintf(remark->text, sizeof(remark->text), "Not copied: %s", SDL_GetError());
    free(text.items);
}

void ng_errands_run(ng_errands *errands, ng_desk *desk)
{
    const ng_scene *scene = ng_client_scene(desk->client);
    if (desk->errand == NG_ORDER_SAVE)
        save(errands, desk->client, &desk->remark);
    else if (desk->errand == NG_ORDER_COPY)
        copy(scene, &desk->remark);
    desk->errand = NG_ORDER_NONE;
}
