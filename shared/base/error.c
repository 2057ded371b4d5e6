#include "shared/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool ng_fail(ng_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof(error->message), format, arguments);
    va_end(arguments);
    return false;
}

bool ng_fail_at(ng_error *error, const char *file, uint32_t line, const char *format, ...)
{
    ng_fail(error, "%s:%u: ", file, line);
    const size_t used = strlen(error->message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message + used, sizeof(error->message) - used, format, arguments);
    va_end(arguments);
    return false;
}
