#include "client/ui/dialogs/file_menu.h"

#include "client/ui/dialogs/dialog_parts.h"
#include "shared/os/file.h"
#include "shared/sim/events/selection.h"

#include <stdio.h>

#define MOST_RECENT_MAPS 10
#define LONGEST_FOLDER 40 // in bytes

/// Beside the name is the end of its folder's path, since every game has a start.map.
static void draw_recent_map(const ng_ui *ui, const char *path)
{
    const char *name = ng_file_name(path);
    ng_text folder = {path, (size_t)(name - path)};
    while (folder.length > LONGEST_FOLDER)
        ng_text_take_codepoint(&folder);
    char place[sizeof(ng_name) + 4];
    snprintf(place, sizeof(place), "%s%s", folder.start != path ? "\u2026" : "", ng_name_from(folder).text);
    if (ng_gui_menu_item(ng_name_from(ng_text_of(name)).text, place, false))
        ng_dialog_ask(ui, NG_LAUNCH_OPEN_FILE, path);
}

static void draw_recent(const ng_ui *ui, const ng_settings *settings)
{
    for (size_t i = 0; i < settings->maps.count && i < MOST_RECENT_MAPS; i++) {
        ng_gui_push_id(i);
        draw_recent_map(ui, settings->maps.items[i].path);
        ng_gui_pop_id();
    }
    if (ng_gui_menu_item("The workshop", NULL, false))
        ng_dialog_ask(ui, NG_LAUNCH_WORKSHOP, NULL);
    if (settings->servers.count > 0)
        ng_gui_separator();
    NG_EACH (const ng_recent_server, server, settings->servers)
        if (ng_gui_menu_item(ng_name_from(ng_text_of(server->address)).text, "server", false))
            ng_dialog_ask(ui, NG_LAUNCH_JOIN_RECENT, server->address);
}

void ng_file_menu_draw(const ng_ui *ui)
{
    const ng_launcher *launcher = ui->frame->state->launcher;
    if (launcher == NULL)
        return;
    ng_ui_menu_items(ui, &(ng_button){"New map\u2026", {NG_UI_LAUNCH, NG_LAUNCH_SHOW_NEW}, false}, 1);
    ng_ui_menu_items(ui, &(ng_button){"Open\u2026", {NG_UI_LAUNCH, NG_LAUNCH_SHOW_OPEN}, false}, 1);
    if (ng_gui_begin_submenu("Recent")) {
        draw_recent(ui, &launcher->settings);
        ng_gui_end_submenu();
    }
    ng_ui_menu_items(ui, &(ng_button){"Join\u2026", {NG_UI_LAUNCH, NG_LAUNCH_SHOW_JOIN}, false}, 1);
    ng_gui_begin_disabled(!launcher->is_hosting);
    ng_ui_menu_items(ui,
                     &(ng_button){"Invite others\u2026",
                                  {NG_UI_LAUNCH, NG_LAUNCH_SHOW_INVITE},
                                  launcher->invitation.is_open},
                     1);
    ng_gui_end_disabled();
    ng_gui_separator();
    ng_ui_menu_items(ui, &(ng_button){"Show a leak\u2026", {NG_UI_LAUNCH, NG_LAUNCH_SHOW_LEAK}, false}, 1);
    ng_gui_begin_disabled(!launcher->is_hosting || launcher->open_map == NULL);
    ng_ui_menu_items(ui, &(ng_button){"Merge the map's file", {NG_UI_LAUNCH, NG_LAUNCH_MERGE}, false}, 1);
    ng_gui_end_disabled();
    ng_gui_begin_disabled(ng_selection_of(ui->frame->world, ui->frame->self->number).count == 0);
    ng_ui_menu_items(ui, &(ng_button){"Save as a prefab\u2026", {NG_UI_LAUNCH, NG_LAUNCH_SHOW_PREFAB}, false},
                     1);
    ng_gui_end_disabled();
}
