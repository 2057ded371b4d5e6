#include "client/ui/inspector/key_rows.h"

#include "client/ui/inspector/numbers.h"
#include "shared/base/hash.h"
#include "shared/sim/keys/key_roles.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define REMOVE_WIDTH 22.0
#define MOST_COLOUR_NUMBERS 4

static void set(const ng_ui *ui, const char *name, const char *value)
{
    ng_ui_command(ui, NG_ACTION_SET, (const char *[]){name, value});
}

/// An emptied field goes back to showing the default, so it removes the key.
static void set_or_unset(const ng_ui *ui, const ng_key_summary *key, const char *value)
{
    ng_ui_command(ui, value[0] != '\0' ? NG_ACTION_SET : NG_ACTION_UNSET, (const char *[]){key->name, value});
}

static const char *default_of(const ng_key_summary *key)
{
    return key->def != NULL ? key->def->value : "";
}

/// Light compilers read "_color", which many definition files lack.
static ng_value_type type_of(const ng_key_summary *key)
{
    if (key->def != NULL)
        return key->def->type;
    return strcmp(key->name, "_color") == 0 ? NG_VALUE_COLOUR_1 : NG_VALUE_STRING;
}

/// What the game will use, unless the key is mixed.
static const char *value_of(const ng_key_summary *key)
{
    return key->value != NULL ? key->value : default_of(key);
}

/// `width` is as for ng_gui_field.
static ng_gui_edit edit_text(const ng_key_summary *key, double width)
{
    return ng_gui_text_field(&(ng_gui_field){"value", key->is_mixed || key->value == NULL ? "" : key->value,
                                             .hint = key->is_mixed ? "mixed" : default_of(key),
                                             .width = width});
}

static void draw_text(const ng_ui *ui, const ng_key_summary *key)
{
    const ng_gui_edit edit = edit_text(key, 0);
    if (edit.is_committed)
        set_or_unset(ui, key, edit.text);
    if (!key->is_mixed && ng_gui_is_hovered() && ng_gui_text_width(value_of(key)) > ng_gui_room_width() - 12)
        ng_gui_tooltip(value_of(key));
}

static bool names_target(const ng_ui *ui, const ng_key_summary *key)
{
    const ng_world *world = ui->frame->world;
    const ng_prop *lead = ng_world_prop(world, ng_world_widget(world, ui->frame->self->number)->lead);
    return ng_key_role_of(world->level->keys.game, ng_prop_kind(world->level, lead), ng_text_of(key->name)) ==
           NG_ROLE_TARGET;
}

void ng_pick_button_draw(const ng_ui *ui, const char *key)
{
    const bool is_waiting = ng_text_is(ng_text_of(key), ui->frame->state->link_key.text);
    if (ng_gui_button(NG_PICK_LABEL, is_waiting ? NG_GUI_ON : NG_GUI_RAISED))
        ng_ui_ask_with_text(ui, (ng_ui_action){NG_UI_LINK, 0}, key);
    ng_gui_tooltip("choose it with a click in the world");
}

static void draw_target(const ng_ui *ui, const ng_key_summary *key)
{
    const ng_gui_edit edit = edit_text(key, -ng_gui_button_width(NG_PICK_LABEL));
    if (edit.is_committed)
        set_or_unset(ui, key, edit.text);
    ng_gui_same_line();
    ng_pick_button_draw(ui, key->name);
}

static void draw_number(const ng_ui *ui, const ng_key_summary *key)
{
    double number = 0;
    double usual = 0;
    const bool slides = !key->is_mixed && ng_text_to_number(ng_text_trim(ng_text_of(value_of(key))), &number);
    ng_text_to_number(ng_text_of(default_of(key)), &usual);
    const double fine_step = fabs(usual) <= 1 ? 0.01 : 0.1;
    const bool is_whole = key->def->type != NG_VALUE_FLOAT || fabs(usual) >= 50;
    const ng_gui_edit edit =
        slides ? ng_gui_number_field(&(ng_gui_number){"value", number, is_whole ? 1 : fine_step,
                                                      .is_default = key->value == NULL})
               : edit_text(key, 0);
    if (edit.is_committed && (edit.text[0] == '\0' || ng_ui_check_number(ui, key->name, edit.text)))
        set_or_unset(ui, key, edit.text);
}

static void draw_boolean(const ng_ui *ui, const ng_key_summary *key)
{
    double number = 0;
    if (!key->is_mixed && key->value != NULL && strcmp(key->value, "0") != 0 &&
        strcmp(key->value, "1") != 0) {
        draw_text(ui, key); // a tick would hide what it holds
        return;
    }
    ng_text_to_number(ng_text_of(value_of(key)), &number);
    const ng_gui_tick own = number != 0 ? NG_TICKED : NG_UNTICKED;
    if (ng_gui_tick_box("", key->is_mixed ? NG_TICK_MIXED : own))
        set(ui, key->name, own == NG_TICKED && !key->is_mixed ? "0" : "1");
}

static bool is_choice(const ng_choice_def *choice, const char *value)
{
    double numbers[2];
    return ng_text_is(ng_text_of(value), choice->value) ||
           (ng_text_to_number(ng_text_of(value), &numbers[0]) &&
            ng_text_to_number(ng_text_of(choice->value), &numbers[1]) && numbers[0] == numbers[1]);
}

static void draw_choices(const ng_ui *ui, const ng_key_summary *key)
{
    const ng_choice_def *choices = key->def->choices;
    uint32_t chosen = 0;
    while (chosen < key->def->choice_count && (key->is_mixed || !is_choice(&choices[chosen], value_of(key))))
        chosen++;
    const char *other = key->is_mixed ? "mixed" : value_of(key);
    if (!ng_gui_begin_combo("choices", chosen < key->def->choice_count ? choices[chosen].label : other,
                            key->value != NULL && !key->is_mixed ? NG_INK : NG_DIM_INK))
        return;
    for (uint32_t i = 0; i < key->def->choice_count; i++) {
        ng_gui_push_id(i);
        if (ng_gui_item((ng_row){choices[i].label, choices[i].value, NG_INK, NG_DIM_INK}, i == chosen)
                .is_clicked)
            set(ui, key->name, choices[i].value);
        ng_gui_tooltip(choices[i].help);
        ng_gui_pop_id();
    }
    const ng_gui_edit edit = ng_gui_text_field(&(ng_gui_field){"other", "", .hint = "another value"});
    if (edit.is_committed && edit.is_entered) {
        set(ui, key->name, edit.text);
        ng_gui_close_popup();
    }
    ng_gui_end_popup();
}

/// The picker keeps the range that the value is written in, and a brightness that follows the colour.
static void draw_colour(const ng_ui *ui, const ng_key_summary *key)
{
    const ng_text text = ng_text_of(value_of(key));
    double numbers[MOST_COLOUR_NUMBERS];
    const size_t count = ng_text_to_numbers(text, numbers, MOST_COLOUR_NUMBERS) ? MOST_COLOUR_NUMBERS : 3;
    const bool is_read = ng_text_to_numbers(text, numbers, count);
    const bool is_over_one = is_read && ng_max(numbers[0], ng_max(numbers[1], numbers[2])) > 1;
    const double range = is_over_one || type_of(key) == NG_VALUE_COLOUR_255 ? 255 : 1;
    float rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = is_read ? (float)ng_clamp(numbers[i] / range, 0, 1) : 1;
    if (ng_gui_colour_field("colour", rgb)) {
        ng_buffer value = {0};
        for (int i = 0; i < 3; i++)
            numbers[i] = range > 1 ? round(rgb[i] * range) : rgb[i];
        ng_buffer_add_numbers(&value, numbers, count, 3);
        set(ui, key->name, value.items);
        free(value.items);
    }
    ng_gui_same_line();
    draw_text(ui, key);
}

static void draw_flag(const ng_ui *ui, const ng_key_summary *key, const ng_choice_def *flag)
{
    const bool is_on = (key->flags_of_all & flag->mask) == flag->mask;
    const ng_gui_tick not_on = (key->flags_of_any & flag->mask) != 0 ? NG_TICK_MIXED : NG_UNTICKED;
    char mask[16];
    snprintf(mask, sizeof(mask), "%" PRIu32, flag->mask);
    ng_gui_push_id(flag->mask);
    if (ng_gui_tick_box(flag->label, is_on ? NG_TICKED : not_on))
        ng_ui_command(ui, NG_ACTION_SET_FLAG, (const char *[]){key->name, mask, is_on ? "0" : "1"});
    if (ng_gui_is_hovered()) {
        ng_buffer help = {0};
        ng_buffer_print(&help, "%s: %s%s%s%s", mask, flag->label, flag->is_on ? " (usually on)" : "",
                        flag->help[0] != '\0' ? "\n" : "", flag->help);
        ng_gui_tooltip(help.items);
        free(help.items);
    }
    ng_gui_pop_id();
}

/// A game takes missing flags for none, whatever the definition suggests.
static void draw_flags(const ng_ui *ui, const ng_key_summary *key)
{
    ng_key_summary undefined = *key;
    undefined.def = &(ng_member_def){.value = "0"};
    draw_text(ui, &undefined);
}

static void draw_help(const ng_key_summary *key)
{
    const ng_member_def *def = key->def;
    ng_buffer help = {0};
    ng_buffer_print(&help, "%s", key->name);
    if (def != NULL && strcmp(def->label, def->name) != 0)
        ng_buffer_print(&help, ": %s", def->label);
    if (def != NULL && def->help[0] != '\0')
        ng_buffer_print(&help, "\n%s", def->help);
    if (def != NULL && def->value[0] != '\0')
        ng_buffer_print(&help, "\nDefault: %s", def->value);
    if (key->is_mixed)
        ng_buffer_print(&help, "\n%zu of the selection ha%s it", key->count, key->count == 1 ? "s" : "ve");
    ng_gui_tooltip(help.items);
    free(help.items);
}

static void draw_key(const ng_ui *ui, const ng_key_summary *key)
{
    static void (*const fields[NG_VALUE_TYPE_COUNT])(const ng_ui *, const ng_key_summary *) = {
        [NG_VALUE_INTEGER] = draw_number,  [NG_VALUE_FLOAT] = draw_number,      [NG_VALUE_NODE] = draw_number,
        [NG_VALUE_BOOLEAN] = draw_boolean, [NG_VALUE_CHOICES] = draw_choices,   [NG_VALUE_FLAGS] = draw_flags,
        [NG_VALUE_COLOUR_1] = draw_colour, [NG_VALUE_COLOUR_255] = draw_colour,
    };
    const ng_value_type type = type_of(key);
    ng_gui_next_cell();
    ng_gui_label(key->name, key->count > 0 ? NG_INK : NG_DIM_INK);
    if (ng_gui_is_hovered())
        draw_help(key);
    ng_gui_next_cell();
    ng_gui_begin_disabled(key->def != NULL && key->def->is_read_only);
    if (fields[type] != NULL)
        fields[type](ui, key);
    else
        (names_target(ui, key) ? draw_target : draw_text)(ui, key);
    NG_EACH (const ng_choice_def *const, flag, key->flags)
        draw_flag(ui, key, *flag);
    ng_gui_end_disabled();
    ng_gui_next_cell();
    if (key->count == 0)
        return;
    if (ng_gui_button("\u00D7", NG_GUI_FLAT))
        set_or_unset(ui, key, "");
    ng_gui_tooltip("remove the key");
}

static void draw_new_key(const ng_ui *ui)
{
    ng_gui_next_cell();
    const ng_gui_edit name = ng_gui_text_field(&(ng_gui_field){"new key", .hint = "new key"});
    ng_gui_next_cell();
    const ng_gui_edit value =
        ng_gui_text_field(&(ng_gui_field){"new value", .hint = "its value", .takes_focus = name.is_entered});
    ng_gui_next_cell();
    const bool is_clicked = ng_gui_button("+", NG_GUI_FLAT);
    ng_gui_tooltip("add the key");
    if (is_clicked || value.is_entered) {
        set(ui, name.text, value.text);
        ng_gui_clear_field("new key");
        ng_gui_clear_field("new value");
    }
}

/// The class and a point entity's position have rows of their own. The export's keys cannot be changed.
static bool has_row(const ng_ui *ui, const ng_selection_summary *summary, ng_text name)
{
    if (ng_text_is(name, "origin"))
        return summary->brush_entity_count == summary->entity_count;
    if (ng_text_is(name, "id"))
        return ui->frame->world->level->keys.game != NG_GAME_SOURCE;
    return !ng_text_is(name, "classname") && !ng_text_starts_with(name, "_netgizmo_");
}

void ng_key_rows_draw(const ng_ui *ui, const ng_selection_summary *summary)
{
    if (!ng_gui_begin_table("keys", (const double[]){NG_INSPECTOR_LABEL_WIDTH, NG_GUI_STRETCH, REMOVE_WIDTH},
                            3))
        return;
    NG_EACH (const ng_key_summary, key, summary->keys) {
        ng_gui_push_id(ng_hash_text(0, key->name));
        if (has_row(ui, summary, ng_text_of(key->name)))
            draw_key(ui, key);
        ng_gui_pop_id();
    }
    draw_new_key(ui);
    ng_gui_end_table();
}
