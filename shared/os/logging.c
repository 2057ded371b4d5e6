#include "shared/os/logging.h"

#include "shared/base/text.h"

#include <stdarg.h>

ng_time_text ng_utc_text(time_t time)
{
    struct tm parts;
    ng_time_text out = {"-"};
    if (gmtime_r(&time, &parts) != NULL)
        strftime(out.text, sizeof(out.text), "%Y-%m-%dT%H:%M:%SZ", &parts);
    return out;
}

void ng_log_line(FILE *log, ng_severity severity, const char *format, ...)
{
    static const char *const levels[] = {"info", "warning", "error"};
    if (log == NULL)
        return;
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof(text), format, arguments);
    va_end(arguments);
    char printable[sizeof(text)];
    ng_text_printable(ng_text_of(text), printable, sizeof(printable));
    fprintf(log, "%s %s %s\n", ng_utc_text(time(NULL)).text, levels[severity], printable);
}

ng_quoted ng_quote(const char *name)
{
    ng_quoted out = {"\""};
    size_t used = 1;
    for (; *name != '\0' && used + 4 <= sizeof(out.text); name++) {
        if (*name == '"' || *name == '\\')
            out.text[used++] = '\\';
        out.text[used++] = *name;
    }
    out.text[used] = '"';
    return out;
}
