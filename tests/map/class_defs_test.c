// What the level keeps of each class: labels, defaults, help, choices, flags, inputs, outputs and helpers.
#include "shared/map/level_format.h"
#include "tests/support/loading.h"
#include "tests/support/process.h"
#include "tests/support/rig.h"

TestSuite(class_defs, .timeout = TIME_LIMIT, .init = enter_scratch_folder, .fini = leave_scratch_folder);

/// The level as a player who joins gets it.
static ng_level *sent(ng_level *level)
{
    const ng_bytes bytes = ng_level_write(level);
    ng_level *copy = ng_level_read(bytes.items, bytes.count);
    cr_assert_not_null(copy);
    const ng_bytes again = ng_level_write(copy);
    cr_assert(again.count == bytes.count && memcmp(again.items, bytes.items, bytes.count) == 0);
    free(again.items);
    free(bytes.items);
    ng_level_destroy(level);
    return copy;
}

static ng_level *defined_by(const char *text)
{
    write_text("a.txt", text);
    return sent(load_level((ng_level_files){.fgd = {"a.txt"}}, NULL));
}

static const ng_class_def *class_named(const ng_level *level, const char *name)
{
    const ng_class_def *def = ng_class_defs_find(&level->class_defs, ng_text_of(name));
    cr_assert_not_null(def, "%s", name);
    return def;
}

static void assert_members(const ng_class_def *def, ng_member_type type, const char *expected)
{
    static const char *const types[] = {"string", "int",    "float", "bool",   "choices", "flags",
                                        "rgb1",   "rgb255", "name",  "target", "point",   "axis",
                                        "vector", "angles", "node",  "void"};
    ng_buffer found = {0};
    NG_EACH (const ng_member_def *const, item, def->members[type]) {
        const ng_member_def *m = *item;
        ng_buffer_print(&found, "%s(%s)%s|%s|%s|%s", m->name, types[m->type], m->is_read_only ? "!" : "",
                        m->label, m->value, m->help);
        for (const ng_choice_def *c = m->choices; c != NULL && c < m->choices + m->choice_count; c++)
            ng_buffer_print(&found, " [%s|%u|%s|%d|%s]", c->value, c->mask, c->label, c->is_on, c->help);
        ng_buffer_print(&found, "\n");
    }
    cr_assert_str_eq(ng_buffer_text(&found).start, expected);
    free(found.items);
}

Test(class_defs, an_fgd_gives_everything_with_inheritance)
{
    ng_level *level = defined_by(
        "@BaseClass color(1 2 3) sphere(far) = Base [ targetname(target_source) : \"Name\"\n"
        " far(integer) : \"Old\" : 1\n spawnflags(flags) = [ 256 : \"Easy\" : 0  2 : \"Old\" : 1 ]\n"
        " input Kill(void) : \"Removes it.\" ]\n"
        "@SolidClass base(Base) sphere(near) line(1 2 3, a, b) = door : \"One \" + \"door.\\nTwo\" [\n"
        " far(float) readonly : \"Far\" : -1.5 : \"100%s \\\"far\\\" away\"\n"
        " empty(color255) : \"Empty\" : : \"Help\"\n bare(vecline) : \"Bare\" :\n"
        " style(choices) : \"Style\" : \"a b\" =\n [\n \"a b\" : \"AB\"\n -1: \"Never\" : \"Why\"\n ]\n"
        " spawnflags(Flags) = [ 4 : \"Four\" : 1 : \"Help\"\n 2 : \"Two\"\n 1 : \"One\" : 1 ]\n"
        " output OnOpen(integer) : \"Fires.\"\n]\n");
    const ng_class_def *door = class_named(level, "DOOR");
    cr_assert(door->is_solid && !door->is_built_in && door->has_colour && door->colour == 0x010203);
    cr_assert_str_eq(door->help, "One door.\nTwo");
    assert_members(
        door, NG_MEMBER_KEY,
        "targetname(name)|Name||\nfar(float)!|Far|-1.5|100%s \"far\" away\n"
        "spawnflags(flags)|spawnflags|5| [1|1|One|1|] [2|2|Two|0|] [4|4|Four|1|Help] [256|256|Easy|0|]\n"
        "empty(rgb255)|Empty||Help\nbare(point)|Bare||\n"
        "style(choices)|Style|a b| [a b|0|AB|0|] [-1|0|Never|0|Why]\n");
    assert_members(door, NG_MEMBER_INPUT, "Kill(void)|Kill||Removes it.\n");
    assert_members(door, NG_MEMBER_OUTPUT, "OnOpen(int)|OnOpen||Fires.\n");
    assert_members(door, NG_MEMBER_HELPER,
                   "sphere(void)|sphere|far|\nsphere(void)|sphere|near|\nline(void)|line|1 2 3  a  b|\n");
    cr_assert_null(ng_class_defs_find(&level->class_defs, ng_text_of("Base")));
    ng_level_destroy(level);
}

Test(class_defs, a_def_file_gives_flags_help_and_defaults)
{
    ng_level *level = defined_by("/*QUAKED gate (0 .5 .8) ? OPEN x LOUD\n{\nchoice \"style\"\n(\n(0,\"a\")\n"
                                 "(1,\"b (c)\")\n);\n}\nA gate.\n\"lip\" left over (8 default)\n"
                                 "wait : seconds, default 1.5.\n\"target\" what it fires\n*/\n");
    const ng_class_def *gate = class_named(level, "gate");
    cr_assert(gate->is_solid && ng_text_starts_with(ng_text_of(gate->help), "A gate.\n"), "%s", gate->help);
    assert_members(
        gate, NG_MEMBER_KEY,
        "spawnflags(flags)|spawnflags|0| [1|1|OPEN|0|] [4|4|LOUD|0|]\n"
        "style(choices)|style|| [0|0|a|0|] [1|0|b (c)|0|]\nlip(float)|lip|8|left over (8 default)\n"
        "wait(float)|wait|1.5|seconds, default 1.5.\ntarget(target)|target||what it fires\n");
    ng_level_destroy(level);
}

Test(class_defs, an_ent_file_gives_lists_flags_and_help)
{
    ng_level *level = defined_by("<classes><list name='sorts'><item name='A' value='1'/></list>"
                                 "<point name='gun'>Turns 90\xB0.<sorts key='sort' name='Sort' value='1'/>"
                                 "<real key='wait' value='2'>A &amp; B</real>"
                                 "<flag key='LOUD' name='Loud' bit='2'>Very.</flag></point></classes>");
    cr_assert_str_eq(class_named(level, "gun")->help, "Turns 90°.");
    assert_members(class_named(level, "gun"), NG_MEMBER_KEY,
                   "sort(choices)|Sort|1| [1|0|A|0|]\nwait(float)|wait|2|A & B\n"
                   "spawnflags(flags)|spawnflags|0| [4|4|Loud|0|Very.]\n");
    ng_level_destroy(level);
}

Test(class_defs, text_is_clean_and_bounded_in_any_encoding)
{
    ng_buffer text = {0};
    ng_buffer_print(&text,
                    "@PointClass = a : \"caf\xE9 \x93x\x94\x1B[2J 光\" [ k(string) : \"two\nlines\" : : \"");
    for (int i = 0; i < NG_LONGEST_HELP; i++)
        ng_buffer_print(&text, "光");
    ng_buffer_print(&text, "\" ]");
    ng_level *level = defined_by(text.items);
    cr_assert_str_eq(class_named(level, "a")->help, "café \"x\" [2J 光");
    const ng_member_def *key = ng_class_def_key(class_named(level, "a"), ng_text_of("K"));
    cr_assert_str_eq(key->label, "two lines");
    cr_assert(strlen(key->help) == NG_LONGEST_HELP && ng_text_is_printable(ng_text_of(key->help)));
    ng_level_destroy(level);
    free(text.items);
}

Test(class_defs, a_world_keeps_them_until_a_file_defines_them_anew)
{
    ng_level *old =
        defined_by("@SolidClass = a : \"A\" [ k(integer) : \"K\" : 1 ] @SolidClass = b : \"B\" []");
    write_text("b.fgd", "@SolidClass = b : \"New\" [] @SolidClass = func_door : \"Mine\" []");
    ng_error error;
    ng_level *same = ng_level_reload(old, (ng_level_files){0}, &error);
    ng_level *changed = ng_level_reload(same, (ng_level_files){.fgd = {"b.fgd"}}, &error);
    cr_assert_str_eq(class_named(same, "b")->help, "B");
    cr_assert(class_named(same, "func_door")->is_built_in);
    ng_level_destroy(old);
    ng_level_destroy(same);
    assert_members(class_named(changed, "a"), NG_MEMBER_KEY, "k(int)|K|1|\n");
    cr_assert_str_eq(class_named(changed, "b")->help, "New");
    cr_assert_str_eq(class_named(changed, "func_door")->help, "Mine");
    ng_level_destroy(changed);
}

Test(class_defs, with_no_file_lights_doors_and_platforms_have_their_usual_keys)
{
    const char *const usual[][3] = {{"light", "light", "300"},
                                    {"light_torch_small_walltorch", "wait", "1"},
                                    {"func_door", "lip", "8"},
                                    {"func_button", "lip", "4"},
                                    {"func_plat", "speed", "150"}};
    write_text("a.map", "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"info_null\"\n}\n");
    ng_level *level = sent(load_level((ng_level_files){.map = "a.map"}, NULL));
    for (size_t i = 0; i < NG_COUNT(usual); i++)
        cr_assert_str_eq(ng_class_def_key(class_named(level, usual[i][0]), ng_text_of(usual[i][1]))->value,
                         usual[i][2]);
    cr_assert_eq(ng_level_find_kind(level, ng_text_of("light")), NG_NO_KIND);
    ng_level_destroy(level);
}
