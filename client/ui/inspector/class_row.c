#include "client/ui/inspector/class_row.h"

#include "client/editor/search.h"
#include "shared/sim/keys/entity_list.h"

#include <stdio.h>
#include <string.h>

#define LIST_HEIGHT 260.0
#define QUESTION_WIDTH 340.0

typedef struct candidate {
    ng_name name;
    size_t rank;
} candidate;

typedef struct class_list {
    const ng_ui *ui;
    const char *words;
    bool makes_entity; // otherwise it changes the class of one
    NG_ARRAY(candidate) classes;
} class_list;

static int by_rank(const void *a, const void *b)
{
    const candidate *first = a;
    const candidate *second = b;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return strcmp(first->name.text, second->name.text);
}

static void consider(class_list *list, const char *name)
{
    const size_t rank = ng_search_rank(name, ng_text_of(list->words));
    if (rank != SIZE_MAX)
        NG_PUSH(list->classes, (candidate){ng_name_from(ng_text_of(name)), rank});
}

static bool is_listed(const class_list *list, ng_text name)
{
    NG_EACH (const candidate, known, list->classes)
        if (ng_text_is(name, known->name.text))
            return true;
    return false;
}

static void consider_brush_class(class_list *list, ng_text name)
{
    if (!is_listed(list, name) && !NG_TEXT_ANY(ng_text_is, name, "worldspawn", "func_group"))
        consider(list, ng_name_from(name).text);
}

static void consider_class_of(void *context, const ng_prop *prop)
{
    class_list *list = context;
    const ng_world *world = list->ui->frame->world;
    consider_brush_class(list, ng_prop_class(world->level, &world->blobs, prop));
}

static ng_text usual_brush_classes(ng_game game)
{
#define IN_EVERY_GAME "func_door trigger_multiple trigger_hurt "
    if (game == NG_GAME_QUAKE_3)
        return ng_text_of(IN_EVERY_GAME
                          "func_button func_plat func_static func_train trigger_push trigger_teleport");
    if (game == NG_GAME_DOOM_3)
        return ng_text_of(IN_EVERY_GAME "func_mover func_plat func_static trigger_once");
    if (game == NG_GAME_SOURCE)
        return ng_text_of(IN_EVERY_GAME
                          "func_brush func_button func_detail trigger_once trigger_push trigger_teleport");
    return ng_text_of(IN_EVERY_GAME
                      "func_button func_detail func_plat func_train func_wall trigger_once trigger_push");
}

/// Those of the definitions, or if they have none the game's usual ones; and those of the map.
static void add_brush_classes(class_list *list, const ng_world *world)
{
    ng_text usual = usual_brush_classes(world->level->keys.game);
    NG_EACH (ng_class_def *const, def, world->level->class_defs.classes) {
        if ((*def)->is_solid)
            consider_brush_class(list, ng_text_of((*def)->name));
        if ((*def)->is_solid && !(*def)->is_built_in)
            usual = ng_text_of("");
    }
    for (ng_text name; (name = ng_text_take_word(&usual)).length > 0;)
        consider_brush_class(list, name);
    ng_world_visit_brush_entities(world, consider_class_of, list);
}

static void choose(const class_list *list, const char *name)
{
    if (list->makes_entity) {
        ng_ui_command(list->ui, NG_ACTION_MAKE, &name);
        ng_ui_ask(list->ui, (ng_ui_action){NG_UI_MAKE_ENTITY, 0});
    } else {
        ng_ui_command(list->ui, NG_ACTION_SET, (const char *[]){"classname", name});
    }
    ng_gui_close_popup();
}

static void draw_class(const void *context, size_t index)
{
    const class_list *list = context;
    const char *name = list->classes.items[index].name.text;
    if (ng_gui_item((ng_row){name, "", NG_INK, NG_INK}, false).is_clicked)
        choose(list, name);
    const ng_class_def *def =
        ng_class_defs_find(&list->ui->frame->world->level->class_defs, ng_text_of(name));
    ng_gui_tooltip(def != NULL ? def->help : "");
}

/// A brush entity may be of any class.
static void offer_typed(const class_list *list)
{
    const ng_text typed = ng_text_trim(ng_text_of(list->words));
    char label[sizeof(ng_name) + 8];
    snprintf(label, sizeof(label), "Use \"%s\"", ng_name_from(typed).text);
    if (typed.length > 0 && !is_listed(list, typed) &&
        ng_gui_item((ng_row){label, "", NG_DIM_INK, NG_DIM_INK}, false).is_clicked)
        choose(list, list->words);
}

/// Enter takes the closest match. With none it takes the text, which the command accepts or refuses.
static void draw_list(const ng_ui *ui, bool are_brush_entities, bool makes_entity)
{
    const ng_level *level = ui->frame->world->level;
    const ng_gui_edit filter =
        ng_gui_text_field(&(ng_gui_field){"filter", .hint = "Find a class", .takes_focus = true});
    class_list list = {ui, filter.text, .makes_entity = makes_entity};
    if (are_brush_entities)
        add_brush_classes(&list, ui->frame->world);
    NG_EACH (const ng_kind, kind, level->kinds)
        if (!are_brush_entities && ng_kind_is_class(kind))
            consider(&list, kind->name.text);
    if (list.classes.count > 0)
        qsort(list.classes.items, list.classes.count, sizeof(candidate), by_rank);
    if (filter.is_entered && filter.text[0] != '\0')
        choose(&list, list.classes.count > 0 ? list.classes.items[0].name.text : filter.text);
    ng_gui_begin_scroll("classes", LIST_HEIGHT);
    ng_gui_list(list.classes.count, draw_class, &list);
    if (are_brush_entities)
        offer_typed(&list);
    ng_gui_end_scroll(false);
    free(list.classes.items);
}

void ng_class_row_draw(const ng_ui *ui, const ng_selection_summary *summary)
{
    const ng_key_summary *class = ng_selection_summary_key(summary, "classname");
    const bool is_one = class != NULL && class->value != NULL && !class->is_mixed;
    if (ng_gui_begin_combo("class", is_one ? class->value : "mixed classes",
                           is_one ? NG_ACCENT : NG_DIM_INK)) {
        draw_list(ui, summary->brush_entity_count == summary->entity_count, false);
        ng_gui_end_popup();
    } else if (summary->def != NULL) {
        ng_gui_tooltip(summary->def->help);
    }
}

void ng_class_question_draw(const ng_ui *ui)
{
    if (!ui->frame->state->asks_for_class || !ng_gui_begin_dialog("Make an entity", QUESTION_WIDTH))
        return;
    draw_list(ui, true, true);
    ng_ui_buttons(ui, &(ng_button){"Cancel", {NG_UI_MAKE_ENTITY, 0}, false}, 1, NG_GUI_RAISED);
    ng_gui_same_line();
    const bool is_for_world = ng_gui_button("Give them to the world", NG_GUI_RAISED);
    ng_ui_offer(ui, is_for_world, (ng_ui_action){NG_UI_TO_WORLD, 0});
    if (is_for_world || ng_gui_is_key_pressed(SDLK_ESCAPE))
        ng_ui_ask(ui, (ng_ui_action){NG_UI_MAKE_ENTITY, 0});
    ng_gui_end_popup();
}
