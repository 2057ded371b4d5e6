#include "client/ui/inspector/class_row.h"

#include "client/editor/search.h"
#include "shared/sim/keys/entity_list.h"

#include <string.h>

#define LIST_HEIGHT 260.0

typedef struct candidate {
    const char *name;
    size_t rank;
} candidate;

typedef struct class_list {
    const ng_ui *ui;
    const char *words;
    NG_ARRAY(candidate) classes;
} class_list;

static int by_rank(const void *a, const void *b)
{
    const candidate *first = a;
    const candidate *second = b;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return strcmp(first->name, second->name);
}

static void consider(class_list *list, const char *name)
{
    const size_t rank = ng_search_rank(name, ng_text_of(list->words));
    if (rank != SIZE_MAX)
        NG_PUSH(list->classes, (candidate){name, rank});
}

static void consider_brush_class(class_list *list, const char *name)
{
    NG_EACH (const candidate, known, list->classes)
        if (ng_text_is(ng_text_of(name), known->name))
            return;
    if (!NG_TEXT_ANY(ng_text_is, ng_text_of(name), "worldspawn", "func_group"))
        consider(list, name);
}

static void consider_class_of(void *context, const ng_prop *prop)
{
    class_list *list = context;
    consider_brush_class(list, ng_prop_kind(list->ui->frame->world->level, prop)->name.text);
}

/// Those of the definitions, and those of the map.
static void add_brush_classes(class_list *list, const ng_world *world)
{
    NG_EACH (ng_class_def *const, def, world->level->class_defs.classes)
        if ((*def)->is_solid)
            consider_brush_class(list, (*def)->name);
    ng_world_visit_brush_entities(world, consider_class_of, list);
}

static void choose(const ng_ui *ui, const char *name)
{
    ng_ui_command(ui, NG_ACTION_SET, (const char *[]){"classname", name});
    ng_gui_close_popup();
}

static void draw_class(const void *context, size_t index)
{
    const class_list *list = context;
    const char *name = list->classes.items[index].name;
    if (ng_gui_item((ng_row){name, "", NG_INK, NG_INK}, false).is_clicked)
        choose(list->ui, name);
    const ng_class_def *def =
        ng_class_defs_find(&list->ui->frame->world->level->class_defs, ng_text_of(name));
    ng_gui_tooltip(def != NULL ? def->help : "");
}

/// Enter takes the closest match. With none it takes the text, which the command accepts or refuses.
static void draw_list(const ng_ui *ui, bool are_brush_entities)
{
    const ng_level *level = ui->frame->world->level;
    const ng_gui_edit filter =
        ng_gui_text_field(&(ng_gui_field){"filter", .hint = "Find a class", .takes_focus = true});
    class_list list = {ui, .words = filter.text};
    if (are_brush_entities)
        add_brush_classes(&list, ui->frame->world);
    NG_EACH (const ng_kind, kind, level->kinds)
        if (!are_brush_entities && ng_kind_is_entity(kind))
            consider(&list, kind->name.text);
    if (list.classes.count > 0)
        qsort(list.classes.items, list.classes.count, sizeof(candidate), by_rank);
    if (filter.is_entered && filter.text[0] != '\0')
        choose(ui, list.classes.count > 0 ? list.classes.items[0].name : filter.text);
    ng_gui_begin_scroll("classes", LIST_HEIGHT);
    ng_gui_list(list.classes.count, draw_class, &list);
    ng_gui_end_scroll(false);
    free(list.classes.items);
}

void ng_class_row_draw(const ng_ui *ui, const ng_selection_summary *summary)
{
    const ng_key_summary *class = ng_selection_summary_key(summary, "classname");
    const bool is_one = class != NULL && class->value != NULL && !class->is_mixed;
    if (ng_gui_begin_combo("class", is_one ? class->value : "mixed classes",
                           is_one ? NG_ACCENT : NG_DIM_INK)) {
        draw_list(ui, summary->brush_entity_count == summary->entity_count);
        ng_gui_end_popup();
    } else if (summary->def != NULL) {
        ng_gui_tooltip(summary->def->help);
    }
}
