#include "shared/os/flag_sources.h"

#include "shared/os/file.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

extern char **environ;

static const char *keep(ng_flag_sources *sources, char *text)
{
    NG_PUSH(sources->texts, text);
    return text;
}

/// Whether no earlier source has given it.
static bool claim(ng_flag_sources *sources, const ng_flag *flag)
{
    const uint64_t bit = UINT64_C(1) << (flag - sources->program->flags[0]);
    const bool is_free = (sources->given & bit) == 0;
    sources->given |= bit;
    return is_free;
}

/// A copy that errors call `name`.
static ng_flag renamed(const ng_flag *flag, const char *name)
{
    ng_flag copy = *flag;
    copy.name = name;
    return copy;
}

static const ng_flag *flag_of_variable(const ng_flag_sources *sources, const char *variable)
{
    for (const ng_flag *flag = sources->program->flags[0]; flag->name != NULL; flag++) {
        const char *own = flag->name + strlen("--");
        const char *other = variable + strlen(sources->prefix);
        for (; *own != '\0' && (*own == '-' ? '_' : toupper((unsigned char)*own)) == *other; own++)
            other++;
        if (*own == '\0' && *other == '\0')
            return flag;
    }
    ng_program_misused(sources->program, "there is no option for the variable %s",
                       ng_text_excerpt(ng_text_of(variable)).text);
}

static void set_from_variable(ng_flag_sources *sources, ng_flag flag, const char *value)
{
    if (flag.on != NULL) {
        *flag.on = strcmp(value, "true") == 0 || strcmp(value, "1") == 0;
        if (!*flag.on && strcmp(value, "false") != 0 && strcmp(value, "0") != 0)
            ng_program_misused(sources->program, "%s takes true or false, not '%s'", flag.name,
                               ng_text_excerpt(ng_text_of(value)).text);
        return;
    }
    while (*value != '\0') {
        const size_t length = strcspn(value, flag.texts != NULL ? ":" : "");
        if (length > 0)
            ng_flag_set(sources->program, &flag, keep(sources, ng_text_copy((ng_text){value, length})));
        value += length + (value[length] != '\0');
    }
}

void ng_flag_sources_read_environment(ng_flag_sources *sources)
{
    for (char **entry = environ; *entry != NULL; entry++) {
        const char *equals = strchr(*entry, '=');
        if (equals == NULL || strncmp(*entry, sources->prefix, strlen(sources->prefix)) != 0)
            continue;
        const char *name = keep(sources, ng_text_copy((ng_text){*entry, (size_t)(equals - *entry)}));
        const ng_flag *flag = flag_of_variable(sources, name);
        if (equals[1] != '\0' && claim(sources, flag))
            set_from_variable(sources, renamed(flag, name), equals + 1);
    }
}

static const ng_flag *flag_of_key(const ng_flag_sources *sources, const char *path, const char *key)
{
    for (const ng_flag *flag = sources->program->flags[0]; flag->name != NULL; flag++)
        if (strcmp(flag->name + strlen("--"), key) == 0 && (flag->text == NULL || *flag->text != path))
            return flag;
    ng_program_misused(sources->program, "%s: '%s' is no option that a file can set", path,
                       ng_text_excerpt(ng_text_of(key)).text);
}

static bool takes_path(const ng_flag *flag)
{
    const ng_text value = ng_text_of(flag->value);
    return ng_text_starts_with(value, "FILE") || ng_text_is(value, "DIR") || ng_text_is(value, "SOCKET");
}

static void set_from_json(ng_flag_sources *sources, const ng_flag *flag, const json_t *value,
                          const char *path)
{
    const bool takes_text = flag->text != NULL || flag->texts != NULL;
    const ng_text text = {json_string_value(value), json_string_length(value)};
    if (flag->on != NULL && json_is_boolean(value))
        *flag->on = json_is_true(value);
    else if (flag->on != NULL || (takes_text && text.length == 0))
        ng_program_misused(sources->program, "%s takes %s", flag->name,
                           takes_text ? "text in quotes" : "true or false");
    else if (text.length == 0)
        ng_flag_set(sources->program, flag, keep(sources, json_dumps(value, JSON_ENCODE_ANY)));
    else
        ng_flag_set(sources->program, flag,
                    keep(sources, takes_path(flag) ? ng_file_beside(path, text) : ng_text_copy(text)));
}

static json_t *load_object(const ng_program *program, const char *path)
{
    ng_error error;
    char *text = ng_file_read_text(path, &error);
    if (text == NULL)
        ng_program_misused(program, "%s", error.message);
    json_error_t syntax;
    json_t *object = json_loads(text, JSON_REJECT_DUPLICATES, &syntax);
    free(text);
    if (object == NULL)
        ng_program_misused(program, "%s:%d: %s", path, syntax.line, syntax.text);
    if (!json_is_object(object))
        ng_program_misused(program, "%s must hold a JSON object, such as {\"port\": 27717}", path);
    return object;
}

void ng_flag_sources_read_file(ng_flag_sources *sources, const char *path)
{
    json_t *object = load_object(sources->program, path);
    const char *key = NULL;
    const json_t *value = NULL;
    json_object_foreach (object, key, value) {
        const ng_flag *flag = flag_of_key(sources, path, key);
        if (json_is_null(value) || !claim(sources, flag))
            continue;
        ng_buffer name = {0};
        ng_buffer_print(&name, "%s: '%s'", path, key);
        const ng_flag named = renamed(flag, keep(sources, name.items));
        const bool is_list = flag->texts != NULL && json_is_array(value);
        for (size_t i = 0; i < (is_list ? json_array_size(value) : 1); i++)
            set_from_json(sources, &named, is_list ? json_array_get(value, i) : value, path);
    }
    json_decref(object);
}

void ng_flag_sources_free(ng_flag_sources *sources)
{
    NG_EACH (char *, text, sources->texts)
        free(*text);
    free(sources->texts.items);
}
