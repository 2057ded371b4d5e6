#include "client/launcher/browser.h"

#include "shared/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>

static void clear_entries(ng_browser *browser)
{
    NG_EACH (ng_browser_entry, entry, browser->entries)
        free(entry->name);
    browser->entries.count = 0;
}

void ng_browser_free(ng_browser *browser)
{
    clear_entries(browser);
    free(browser->entries.items);
    free(browser->shown.items);
    free(browser->folder);
    free(browser->field);
}

static int compare_entries(const void *first, const void *second)
{
    const ng_browser_entry *a = first;
    const ng_browser_entry *b = second;
    const int order =
        a->is_folder != b->is_folder ? b->is_folder - a->is_folder : strcasecmp(a->name, b->name);
    return order != 0 ? order : strcmp(a->name, b->name);
}

static void read_folder(ng_browser *browser)
{
    clear_entries(browser);
    DIR *folder = opendir(browser->folder);
    browser->failure = folder == NULL ? errno : 0;
    if (folder == NULL)
        return;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        const ng_text name = ng_text_of(entry->d_name);
        char *path = ng_file_beside(browser->folder, name);
        const bool is_folder = entry->d_type != DT_REG && ng_path_is_folder(path);
        if ((is_folder || browser->lists(path)) && !NG_TEXT_ANY(ng_text_is, name, ".", ".."))
            NG_PUSH(browser->entries, (ng_browser_entry){ng_text_copy(name), is_folder});
        free(path);
    }
    closedir(folder);
    NG_SORT(browser->entries, compare_entries);
}

static void narrow(ng_browser *browser, const char *part)
{
    browser->shown.count = 0;
    for (size_t i = 0; i < browser->entries.count; i++) {
        const char *name = browser->entries.items[i].name;
        if ((name[0] != '.' || part[0] == '.') &&
            (part[0] == '\0' || ng_text_contains(ng_text_of(name), part)))
            NG_PUSH(browser->shown, i);
    }
}

void ng_browser_pick(ng_browser *browser, const char *name)
{
    char *path = ng_file_beside(browser->folder, ng_text_of(name));
    free(browser->field);
    browser->field = path;
    browser->field_version++;
}

void ng_browser_show(ng_browser *browser, const char *path)
{
    ng_buffer marked = {0};
    ng_buffer_print(&marked, "%s%s", path, ng_path_is_folder(path) ? "/" : "");
    char *whole = ng_path_absolute(marked.items);
    free(marked.items);
    free(browser->folder);
    browser->folder = ng_file_beside(whole, ng_text_of(""));
    read_folder(browser);
    narrow(browser, "");
    ng_browser_pick(browser, ng_file_name(whole));
    free(whole);
}

void ng_browser_type(ng_browser *browser, const char *text)
{
    ng_string_set(&browser->field, text);
    narrow(browser, strchr(text, '/') == NULL ? text : "");
}

char *ng_browser_choice(const ng_browser *browser)
{
    char *path = ng_path_from_typed(browser->folder, browser->field);
    if (ng_file_exists(path) || strchr(browser->field, '/') != NULL || browser->shown.count != 1)
        return path;
    free(path);
    return ng_file_beside(browser->folder, ng_text_of(browser->entries.items[browser->shown.items[0]].name));
}
