#include "shared/map/parse/warnings.h"

#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>

void ng_warn(ng_warnings *warnings, const char *file, uint32_t line, const char *format, ...)
{
    ng_error what;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what.message, sizeof(what.message), format, arguments);
    va_end(arguments);
    ng_error warning;
    ng_fail_at(&warning, file, line, "%s", what.message);
    ng_text_printable(ng_text_of(warning.message), what.message, sizeof(what.message));
    NG_PUSH(*warnings, ng_text_copy(ng_text_of(what.message)));
}

void ng_warnings_free(ng_warnings *warnings)
{
    NG_EACH (char *, warning, *warnings)
        free(*warning);
    free(warnings->items);
}
