// What a file browser shows: one folder's folders and files of one type, and a field for a path.
#pragma once

#include "client/launcher/paths.h"

typedef struct ng_browser_entry {
    char *name;
    bool is_folder;
} ng_browser_entry;

/// Set `lists`, and leave the rest zero until ng_browser_show().
typedef struct ng_browser {
    bool (*lists)(const char *path);
    char *folder;                       // absolute, and ends in a slash
    char *field;                        // a path, or a part of a name
    uint32_t field_version;             // changes when anything but typing sets it
    NG_ARRAY(ng_browser_entry) entries; // folders first, and then by name
    NG_ARRAY(size_t) shown;             // those that match what is typed
    int failure;                        // the errno with which the folder could not be read, or 0
} ng_browser;

void ng_browser_free(ng_browser *browser);

/// Lists a folder; or a file's folder, with the file in the field.
void ng_browser_show(ng_browser *browser, const char *path);

/// Puts an entry's name in the field.
void ng_browser_pick(ng_browser *browser, const char *name);

/// A text with no slash narrows the list. Hidden files are listed only if it starts with a dot.
void ng_browser_type(ng_browser *browser, const char *text);

/// The path that the field stands for, which need not exist: that of the only match, if it has narrowed the
/// list to one. The caller frees it.
char *ng_browser_choice(const ng_browser *browser);
