#include "client/ui/dialogs/open_dialog.h"

#include "shared/base/hash.h"
#include "shared/os/file.h"

#include <string.h>

#define WIDTH 620.0
#define TALLEST_LIST 300.0
#define SHORTEST_LIST 44.0
#define HEIGHT_WITHOUT_LIST 260.0

typedef struct listing {
    const ng_ui *ui;
    const ng_browser *browser;
} listing;

static void draw_entry(const void *context, size_t index)
{
    const listing *list = context;
    const ng_browser *browser = list->browser;
    const ng_browser_entry *entry = &browser->entries.items[browser->shown.items[index]];
    char name[256];
    ng_text_printable(ng_text_of(entry->name), name, sizeof(name));
    const bool is_picked = strcmp(entry->name, ng_file_name(browser->field)) == 0;
    const ng_row row = {name, entry->is_folder ? "folder" : "", entry->is_folder ? NG_ACCENT : NG_INK,
                        NG_DIM_INK};
    const ng_gui_click click = ng_gui_item(row, is_picked);
    if (click.is_clicked)
        ng_dialog_ask(list->ui, NG_LAUNCH_PICK, entry->name);
    if (click.is_double && is_picked)
        ng_dialog_ask(list->ui, NG_LAUNCH_ACCEPT, NULL);
}

static void draw_places(const ng_ui *ui, const ng_browser *browser)
{
    if (ng_gui_button("Up", NG_GUI_RAISED))
        ng_dialog_ask(ui, NG_LAUNCH_BROWSE, "..");
    ng_gui_same_line();
    if (ng_gui_button("Home", NG_GUI_RAISED))
        ng_dialog_ask(ui, NG_LAUNCH_BROWSE, "~");
    ng_gui_same_line();
    const ng_gui_edit edit = ng_gui_text_field(
        &(ng_gui_field){"path", browser->field, "A path, or a part of a name", .takes_focus = true});
    if (edit.is_changed && !edit.is_cancelled)
        ng_dialog_ask(ui, NG_LAUNCH_TYPE_PATH, edit.text);
}

static void draw_browser(const ng_ui *ui, const ng_browser *browser, const char *if_empty)
{
    ng_gui_push_id(browser->field_version); // a field that has the focus would keep its old text
    draw_places(ui, browser);
    ng_gui_pop_id();
    ng_gui_push_id(ng_hash_text(0, browser->folder)); // each folder keeps how far it is scrolled
    ng_gui_begin_scroll(
        "files", ng_clamp(ui->frame->camera.height - HEIGHT_WITHOUT_LIST, SHORTEST_LIST, TALLEST_LIST));
    ng_gui_list(browser->shown.count, draw_entry, &(listing){ui, browser});
    if (browser->failure != 0)
        ng_gui_text(strerror(browser->failure), NG_BAD);
    else if (browser->shown.count == 0)
        ng_gui_text(if_empty, NG_DIM_INK);
    ng_gui_end_scroll(false);
    ng_gui_pop_id();
}

static void draw_definitions(const ng_ui *ui, const ng_paths *definitions)
{
    ng_gui_separator();
    if (ng_gui_button("Add entity definitions\u2026", NG_GUI_RAISED))
        ng_dialog_ask(ui, NG_LAUNCH_SHOW_DEFINITIONS, NULL);
    ng_gui_tooltip("The game's .fgd, .def or .ent gives keys their types.");
    ng_gui_same_line();
    if (ng_gui_button("Add game folder\u2026", NG_GUI_RAISED))
        ng_dialog_ask(ui, NG_LAUNCH_SHOW_GAME_FOLDERS, NULL);
    ng_gui_tooltip("Its textures and models are shown: a folder such as id1, or one of WADs.");
    ng_gui_same_line();
    ng_gui_label("They are remembered for this map.", NG_DIM_INK);
    for (size_t i = 0; i < definitions->count; i++) {
        const char *path = definitions->items[i];
        ng_gui_push_id(i);
        if (ng_gui_button("\u00D7", NG_GUI_FLAT))
            ng_dialog_ask(ui, NG_LAUNCH_REMOVE_GAME_PATH, path);
        ng_gui_same_line();
        ng_gui_label(ng_file_name(path), NG_INK);
        ng_gui_tooltip(path);
        ng_gui_pop_id();
    }
}

static void draw_new_map(const ng_ui *ui, const ng_launcher *launcher)
{
    if (!ng_gui_begin_dialog("New map", WIDTH))
        return;
    for (const ng_blank_map *blank = ng_blank_maps; blank < ng_blank_maps + NG_BLANK_MAP_COUNT; blank++) {
        if (blank > ng_blank_maps)
            ng_gui_same_line();
        if (ng_gui_button(blank->title, blank == launcher->new_map ? NG_GUI_ON : NG_GUI_RAISED))
            ng_dialog_ask(ui, NG_LAUNCH_CHOOSE_GAME, blank->name);
    }
    ng_gui_separator();
    draw_browser(ui, &launcher->maps, "");
    draw_definitions(ui, &launcher->game_paths);
    ng_dialog_message(launcher, NG_BAD);
    ng_dialog_end(ui, (ng_dialog_buttons){"Cancel", .accept = "Create"});
}

void ng_leak_dialog_draw(const ng_ui *ui, const ng_launcher *launcher)
{
    if (!ng_gui_begin_dialog("Show a leak", WIDTH))
        return;
    draw_browser(ui, &launcher->leak_files, "No such folder, .pts or .lin here");
    ng_dialog_message(launcher, NG_BAD);
    ng_dialog_end(ui, (ng_dialog_buttons){"Cancel", .accept = "Show"});
}

void ng_open_dialog_draw(const ng_ui *ui, const ng_launcher *launcher)
{
    const bool is_for_map = launcher->dialog == NG_OPEN_DIALOG;
    if (is_for_map && launcher->new_map != NULL) {
        draw_new_map(ui, launcher);
        return;
    }
    if (!ng_gui_begin_dialog(is_for_map               ? "Open a map"
                             : launcher->wants_folder ? "Game folder"
                                                      : "Entity definitions",
                             WIDTH))
        return;
    if (is_for_map) {
        draw_browser(ui, &launcher->maps, "No such folder, .map or .vmf here");
        draw_definitions(ui, &launcher->game_paths);
    } else {
        draw_browser(ui, &launcher->definition_files,
                     launcher->wants_folder ? "No such folder here"
                                            : "No such folder, .fgd, .def or .ent here");
    }
    ng_dialog_message(launcher, launcher->offer == NG_NO_OFFER ? NG_BAD : NG_ACCENT);
    if (!is_for_map && launcher->wants_folder)
        ng_dialog_end(ui,
                      (ng_dialog_buttons){"Cancel", "Go into it", "Use this folder", NG_LAUNCH_USE_FOLDER});
    else
        ng_dialog_end(
            ui, (ng_dialog_buttons){"Cancel", is_for_map ? "Open" : "Add",
                                    launcher->offer == NG_OFFER_CARRY_OVER ? "Carry the work over" : NULL,
                                    NG_LAUNCH_OVERRIDE});
}
