#include "client/ui/inspector/output_rows.h"

#include "client/editor/search.h"
#include "client/ui/inspector/key_rows.h"
#include "shared/sim/links/link_edit.h"

#include <stdio.h>
#include <string.h>

#define LIST_HEIGHT 200.0
#define REMOVE_WIDTH 22.0
#define FIELD_INDENT 16.0
#define DELAY_STEP 0.01

/// One field of an output, or with no `row` the name of a new one.
typedef struct output_field {
    const ng_ui *ui;
    const ng_output_summary *summary;
    const ng_output_row *row;
    ng_output_field field;
} output_field;

static ng_name id_text(const ng_output_row *row)
{
    ng_name id;
    snprintf(id.text, sizeof(id.text), "%u:%u", row->id.creator, row->id.serial);
    return id;
}

static void set(output_field f, const char *value)
{
    if (f.row == NULL) {
        ng_ui_command(f.ui, NG_ACTION_ADD_OUTPUT, (const char *[]){value, "", "", "", "0", "-1"});
        return;
    }
    const ng_name id = id_text(f.row);
    ng_ui_command(f.ui, NG_ACTION_SET_OUTPUT,
                  (const char *[]){id.text, ng_output_field_names[f.field], value});
}

typedef struct candidate {
    const char *name, *note, *help;
    size_t rank;
} candidate;

typedef struct name_list {
    NG_ARRAY(candidate) names;
    const char **chosen;
} name_list;

/// Of equal matches, the game's words, which start with '!', come after the map's names.
static int by_rank(const void *a, const void *b)
{
    const candidate *first = a;
    const candidate *second = b;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    const int order = (first->name[0] == '!') - (second->name[0] == '!');
    return order != 0 ? order : strcmp(first->name, second->name);
}

static void draw_name(const void *context, size_t index)
{
    const name_list *list = context;
    const candidate *name = &list->names.items[index];
    if (ng_gui_item((ng_row){name->name, name->note, NG_INK, NG_DIM_INK}, false).is_clicked)
        *list->chosen = name->name;
    ng_gui_tooltip(name->help);
}

/// Enter takes the closest match. What was typed is offered last, since a target may not be there yet.
static void draw_names(output_field f)
{
    ng_gui_push_id(f.field); // all lists are one window to the library, and so would share their filter
    const ng_gui_edit filter =
        ng_gui_text_field(&(ng_gui_field){"filter", .hint = "Find or type a name", .takes_focus = true});
    ng_output_offers offers = ng_output_offers_make(f.summary, f.ui->frame->world, f.field,
                                                    f.row != NULL ? f.row->fields[NG_OUTPUT_TARGET] : "");
    const char *chosen = NULL;
    name_list list = {.chosen = &chosen};
    bool is_offered = filter.text[0] == '\0';
    NG_EACH (const ng_output_offer, offer, offers) {
        const size_t rank = ng_search_rank(offer->name, ng_text_of(filter.text));
        is_offered = is_offered || ng_text_is(ng_text_of(filter.text), offer->name);
        if (rank != SIZE_MAX)
            NG_PUSH(list.names, (candidate){offer->name, "", offer->help, rank});
    }
    NG_SORT(list.names, by_rank);
    if (!is_offered)
        NG_PUSH(list.names, (candidate){filter.text, "as typed", "", 0});
    if (filter.is_entered && filter.text[0] != '\0' && list.names.count > 0)
        chosen = list.names.items[0].name;
    ng_gui_begin_scroll("names", LIST_HEIGHT);
    ng_gui_list(list.names.count, draw_name, &list);
    ng_gui_end_scroll(false);
    if (chosen != NULL) {
        set(f, chosen);
        ng_gui_clear_field("filter");
        ng_gui_close_popup();
    }
    ng_gui_pop_id();
    free(list.names.items);
    ng_output_offers_free(&offers);
}

static void draw_name_field(output_field f)
{
    static const char *const faults[NG_OUTPUT_FIELD_COUNT] = {
        "This class has no such output", "No entity has that name or class", "The target has no such input"};
    const char *name = f.row->fields[f.field];
    const uint32_t colour = f.row->is_unknown[f.field] ? NG_BAD : NG_INK;
    if (ng_gui_begin_combo("name", name[0] != '\0' ? name : "none", name[0] != '\0' ? colour : NG_DIM_INK)) {
        draw_names(f);
        ng_gui_end_popup();
    } else if (f.row->is_unknown[f.field] && name[0] != '\0') {
        ng_gui_tooltip(faults[f.field]);
    }
}

static void draw_target(output_field f)
{
    if (!ng_gui_begin_table("target", (const double[]){NG_GUI_STRETCH, NG_GUI_FIT}, 2))
        return;
    char key[sizeof(NG_OUTPUT_KEY_PREFIX) + sizeof(ng_name)];
    snprintf(key, sizeof(key), NG_OUTPUT_KEY_PREFIX "%s", id_text(f.row).text);
    ng_gui_next_cell();
    draw_name_field(f);
    ng_gui_next_cell();
    ng_pick_button_draw(f.ui, key);
    ng_gui_end_table();
}

static void draw_parameter(output_field f)
{
    const ng_gui_edit edit = ng_gui_text_field(&(ng_gui_field){
        "parameter", f.row->fields[f.field], .hint = f.row->takes_no_parameter ? "it takes none" : "none"});
    if (edit.is_committed)
        set(f, edit.text);
}

static double number_of(const ng_output_row *row, ng_output_field field)
{
    double number = 0;
    return ng_text_to_number(ng_text_trim(ng_text_of(row->fields[field])), &number) ? number : 0;
}

static void draw_delay(output_field f)
{
    const ng_gui_edit edit =
        ng_gui_number_field(&(ng_gui_number){"delay", number_of(f.row, f.field), .step = DELAY_STEP});
    if (edit.is_committed)
        set(f, edit.text[0] != '\0' ? edit.text : "0");
}

static void draw_times(output_field f)
{
    const double times = number_of(f.row, f.field);
    if (times > 1) { // a tick would hide what it holds
        const ng_gui_edit edit = ng_gui_number_field(&(ng_gui_number){"times", times, .step = 1});
        if (edit.is_committed)
            set(f, edit.text[0] != '\0' ? edit.text : "-1");
    } else if (ng_gui_tick_box("Only once", times == 1 ? NG_TICKED : NG_UNTICKED)) {
        set(f, times == 1 ? "-1" : "1");
    }
}

static void draw_fields(output_field f)
{
    static const struct {
        const char *label, *help;
        void (*draw)(output_field f);
    } fields[NG_OUTPUT_FIELD_COUNT] = {
        {"Output", "When it fires", draw_name_field},
        {"Target", "The entities that it tells: a name, which may end in *, or a class", draw_target},
        {"Input", "What it tells them to do", draw_name_field},
        {"Parameter", "Sent in place of the output's own value", draw_parameter},
        {"Delay", "In seconds", draw_delay},
        {"Fires", "How many times it may fire", draw_times},
    };
    ng_gui_indent(FIELD_INDENT);
    if (ng_gui_begin_table("fields",
                           (const double[]){NG_INSPECTOR_LABEL_WIDTH - FIELD_INDENT, NG_GUI_STRETCH}, 2)) {
        for (f.field = NG_OUTPUT_NAME; f.field < NG_OUTPUT_FIELD_COUNT; f.field++) {
            ng_gui_push_id(f.field);
            ng_gui_next_cell();
            ng_gui_label(fields[f.field].label, NG_DIM_INK);
            ng_gui_tooltip(fields[f.field].help);
            ng_gui_next_cell();
            fields[f.field].draw(f);
            ng_gui_pop_id();
        }
        ng_gui_end_table();
    }
    ng_gui_indent(-FIELD_INDENT);
}

/// Such as "OnTrigger: door.SetSpeed(50)". The caller frees it.
static ng_buffer sentence_of(const ng_output_row *row)
{
    char *const *fields = row->fields;
    ng_buffer text = {0};
    ng_buffer_print(&text, "%s: %s%s%s", fields[NG_OUTPUT_NAME],
                    fields[NG_OUTPUT_TARGET][0] != '\0' ? fields[NG_OUTPUT_TARGET] : "no target",
                    fields[NG_OUTPUT_INPUT][0] != '\0' ? "." : "", fields[NG_OUTPUT_INPUT]);
    if (fields[NG_OUTPUT_PARAMETER][0] != '\0')
        ng_buffer_print(&text, "(%s)", fields[NG_OUTPUT_PARAMETER]);
    return text;
}

/// Returns whether it is open, as a new one is at first.
static bool draw_heading(const ng_ui *ui, const ng_output_row *row)
{
    const ng_buffer sentence = sentence_of(row);
    const bool is_delayed = number_of(row, NG_OUTPUT_DELAY) > 0;
    const bool is_broken = row->is_unknown[NG_OUTPUT_NAME] || row->is_unknown[NG_OUTPUT_TARGET] ||
                           row->is_unknown[NG_OUTPUT_INPUT];
    char timing[64];
    snprintf(timing, sizeof(timing), "%.16s%s%s", is_delayed ? row->fields[NG_OUTPUT_DELAY] : "",
             is_delayed ? " s" : "", number_of(row, NG_OUTPUT_TIMES) == 1 ? " once" : "");
    ng_gui_next_cell();
    ng_gui_align_with_fields();
    // A section is known by its label, so the text that changes is drawn over one that has none.
    const bool is_open = ng_gui_section("", row->fields[NG_OUTPUT_TARGET][0] == '\0');
    ng_gui_tooltip(sentence.items);
    ng_gui_same_line();
    ng_gui_text(" ", NG_INK);
    ng_gui_same_line();
    ng_gui_label(sentence.items, is_broken ? NG_BAD : NG_INK);
    ng_gui_next_cell();
    ng_gui_align_with_fields();
    ng_gui_text(timing, NG_DIM_INK);
    ng_gui_next_cell();
    const ng_name id = id_text(row);
    if (ng_gui_button("\u00D7", NG_GUI_FLAT))
        ng_ui_command(ui, NG_ACTION_REMOVE_OUTPUT, (const char *[]){id.text});
    ng_gui_tooltip("remove the output");
    free(sentence.items);
    return is_open;
}

void ng_output_rows_draw(const ng_ui *ui, const ng_output_summary *summary)
{
    if (!ng_gui_section("Outputs", true))
        return;
    NG_EACH (const ng_output_row, row, summary->rows) {
        ng_gui_push_id(ng_id_key(row->id));
        if (ng_gui_begin_table("output", (const double[]){NG_GUI_STRETCH, NG_GUI_FIT, REMOVE_WIDTH}, 3)) {
            const bool is_open = draw_heading(ui, row);
            ng_gui_end_table();
            if (is_open)
                draw_fields((output_field){ui, summary, .row = row});
        }
        ng_gui_pop_id();
    }
    if (summary->is_mixed)
        ng_gui_text("Some have other outputs too", NG_DIM_INK);
    if (ng_gui_begin_combo("new output", "Add an output", NG_DIM_INK)) {
        draw_names((output_field){ui, summary, .field = NG_OUTPUT_NAME});
        ng_gui_end_popup();
    }
}
