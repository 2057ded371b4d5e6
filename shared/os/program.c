#include "shared/os/program.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <math.h>
#include <netgizmo/netgizmo.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

static void answer_queries(const ng_program *program, const char *argument)
{
    if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)
        print_help(program);
    else if (strcmp(argument, "--version") == 0)
        printf("%s %s\n", program->name, NG_VERSION);
    else
        return;
    exit((int)ng_program_finish(program, true, NULL));
}

static const ng_flag *find_flag(const ng_program *program, ng_text name)
{
    for (size_t i = 0; i < NG_COUNT(program->flags); i++)
        for (const ng_flag *flag = program->flags[i]; flag != NULL && flag->name != NULL; flag++)
            if (ng_text_is(name, flag->name))
                return flag;
    ng_program_misused(program, "there is no option '%s'", ng_text_excerpt(name).text);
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

static void set_value(const ng_program *program, const ng_flag *flag, const char *value)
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

/// Returns how many arguments the flag used.
static int take_flag(const ng_program *program, const char *argument, const char *next)
{
    answer_queries(program, argument);
    const size_t name_length = strcspn(argument, "=");
    const ng_flag *flag = find_flag(program, (ng_text){argument, name_length});
    const char *attached = argument[name_length] == '=' ? argument + name_length + 1 : NULL;
    if (flag->on != NULL) {
        if (attached != NULL)
            ng_program_misused(program, "%s takes no value", flag->name);
        *flag->on = true;
        return 1;
    }
    if (attached == NULL && next == NULL)
        ng_program_misused(program, "%s needs a value: %s %s", flag->name, flag->name, flag->value);
    set_value(program, flag, attached != NULL ? attached : next);
    return attached != NULL ? 1 : 2;
}

ng_operands ng_program_parse(const ng_program *program, int argc, char **argv)
{
    ng_operands operands = {0};
    bool flags_ended = false;
    for (int i = 1; i < argc;) {
        const char *argument = argv[i];
        if (!flags_ended && strcmp(argument, "--") == 0) {
            flags_ended = true;
            i++;
        } else if (!flags_ended && argument[0] == '-' && argument[1] != '\0') {
            i += take_flag(program, argument, argv[i + 1]);
        } else if (operands.count < program->most_operands) {
            operands.items[operands.count++] = argv[i++];
        } else {
            ng_program_misused(program, "unexpected argument '%s'",
                               ng_text_excerpt(ng_text_of(argument)).text);
        }
    }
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
