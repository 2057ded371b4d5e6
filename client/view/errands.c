#include "client/view/errands.h"

#include "shared/map/export.h"

#include <SDL.h>

static void save(ng_errands *errands, const ng_client *client, ng_sentence *remark)
{
    const ng_world *world = ng_client_scene(client)->world;
    const uint32_t run = ng_client_statistics(client).server_run;
    // A server that has restarted may have lost what the last export is now the only copy of.
    if (errands->target.path == NULL || (errands->has_exported && errands->exported_run != run)) {
        free(errands->fresh_path);
        errands->target.path = errands->fresh_path =
            ng_export_fresh_path(world->level, errands->target.source);
    }
    ng_error error;
    if (ng_export_save(world, errands->target, &error)) {
        *errands = (ng_errands){errands->target, errands->fresh_path, true, world->hash, run};
        SDL_snprintf(remark->text, sizeof(remark->text), "Exported the map as %s", errands->target.path);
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
                     selection.count == 1 ? "" : "s");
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
