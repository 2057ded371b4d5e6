#include "shared/os/program.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <assert.h>
#include <getopt.h>
#include <math.h>
#include <netgizmo/netgizmo.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// What getopt_long() returns.
enum {
    OPERAND = 1,
    HELP,
    VERSION,
    FIRST_FLAG = 256,
};

void ng_program_misused(const ng_program *program, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", program->name);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nUsage: %s %s\nTry '%s --help'.\n", program->name, program->usage, program->name);
    exit(NG_EXIT_USAGE);
}

static void print_flag(const char *name, const char *value, const char *help)
{
    printf("  %s %-*s %s\n", name, (strlen(name) < 21 ? 21 - (int)strlen(name) : 0),
           value != NULL ? value : "", help);
}

static void print_help(const ng_program *program)
{
    printf("Usage: %s %s\n\n%s\n\n", program->name, program->usage, program->about);
    for (size_t i = 0; i < NG_COUNT(program->flags); i++)
        for (const ng_flag *flag = program->flags[i]; flag != NULL && flag->name != NULL; flag++)
            print_flag(flag->name, flag->value, flag->help);
    print_flag("--help", NULL, "show this text");
    print_flag("--version", NULL, "show the version");
}

static void add_text(const ng_program *program, const ng_flag *flag, const char *value)
{
    size_t count = 0;
    while (flag->texts[count] != NULL)
        count++;
    if (count == (size_t)flag->most)
        ng_program_misused(program, "%s may be given at most %zu times", flag->name, count);
    flag->texts[count] = value;
}

void ng_flag_set(const ng_program *program, const ng_flag *flag, const char *value)
{
    if (flag->texts != NULL) {
        add_text(program, flag, value);
        return;
    }
    if (flag->text != NULL) {
        *flag->text = value;
        return;
    }
    double number = 0;
    if (!ng_text_to_number(ng_text_of(value), &number) || number < flag->least || number > flag->most ||
        (flag->integer != NULL && number != floor(number)))
        ng_program_misused(program, "%s takes a %snumber from %.0f to %.0f, not '%s'", flag->name,
                           flag->integer != NULL ? "whole " : "", flag->least, flag->most,
                           ng_text_excerpt(ng_text_of(value)).text);
    if (flag->integer != NULL)
        *flag->integer = (int64_t)number;
    else
        *flag->number = number;
}

/// The program's flags for getopt_long(), which then returns FIRST_FLAG plus an index into `flags`.
typedef struct flag_table {
    NG_ARRAY(struct option) options;
    NG_ARRAY(const ng_flag *) flags;
} flag_table;

static flag_table make_flag_table(const ng_program *program)
{
    flag_table table = {0};
    for (size_t i = 0; i < NG_COUNT(program->flags); i++)
        for (const ng_flag *flag = program->flags[i]; flag != NULL && flag->name != NULL; flag++) {
            NG_PUSH(table.options, (struct option){flag->name + 2, flag->on == NULL, NULL,
                                                   FIRST_FLAG + (int)table.flags.count});
            NG_PUSH(table.flags, flag);
        }
    NG_PUSH(table.options, (struct option){"help", no_argument, NULL, HELP});
    NG_PUSH(table.options, (struct option){"version", no_argument, NULL, VERSION});
    NG_PUSH(table.options, (struct option){0});
    return table;
}

/// `code` is what getopt_long() returned for `argument`. Returns the flag's index.
static int take_option(const ng_program *program, const flag_table *table, int code, const char *argument)
{
    const bool asks_for_help = code == HELP || strcmp(argument, "-h") == 0;
    if (asks_for_help)
        print_help(program);
    if (code == VERSION)
        printf("%s %s\n", program->name, NG_VERSION);
    if (asks_for_help || code == VERSION)
        exit((int)ng_program_finish(program, true, NULL));
    const int index = (code < FIRST_FLAG ? optopt : code) - FIRST_FLAG;
    const ng_flag *flag = index >= 0 ? table->flags.items[index] : NULL;
    const ng_text name = {argument, strcspn(argument, "=")};
    // No abbreviations: "--password SECRET" would be read as --password-file, and its error show the secret.
    if (flag == NULL || !ng_text_is(name, flag->name))
        ng_program_misused(program, "there is no option '%s'", ng_text_excerpt(name).text);
    if (code == '?')
        ng_program_misused(program, "%s takes no value", flag->name);
    if (code == ':')
        ng_program_misused(program, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    if (flag->on != NULL)
        *flag->on = true;
    else
        ng_flag_set(program, flag, optarg);
    return index;
}

static void add_operand(const ng_program *program, ng_operands *operands, const char *operand)
{
    if (operands->count == program->most_operands)
        ng_program_misused(program, "unexpected argument '%s'", ng_text_excerpt(ng_text_of(operand)).text);
    operands->items[operands->count++] = operand;
}

ng_operands ng_program_parse(const ng_program *program, int argc, char **argv)
{
    const flag_table table = make_flag_table(program);
    assert(table.flags.count <= 64);
    ng_operands operands = {0};
    optind = 0;
    // "-" keeps the arguments in order, and ":" leaves the messages to us.
    for (int at = 1, code; (code = getopt_long(argc, argv, "-:", table.options.items, NULL)) != -1;
         at = optind)
        if (code == OPERAND)
            add_operand(program, &operands, optarg);
        else
            operands.given |= UINT64_C(1) << take_option(program, &table, code, argv[at]);
    for (int i = optind; i < argc; i++) // after "--"
        add_operand(program, &operands, argv[i]);
    free(table.options.items);
    free(table.flags.items);
    return operands;
}

ng_exit_status ng_program_finish(const ng_program *program, bool done, const ng_error *error)
{
    const bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (!done)
        fprintf(stderr, "%s: %s\n", program->name, error->message);
    else if (!written)
        fprintf(stderr, "%s: could not write to standard output\n", program->name);
    return done && written ? NG_EXIT_DONE : NG_EXIT_FAILED;
}
