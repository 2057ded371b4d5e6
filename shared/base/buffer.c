#include "shared/base/buffer.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void ng_buffer_add(ng_buffer *buffer, ng_text text)
{
    NG_RESERVE(*buffer, buffer->count + text.length + 1);
    if (text.length > 0)
        memcpy(buffer->items + buffer->count, text.start, text.length);
    buffer->count += text.length;
    buffer->items[buffer->count] = '\0';
}

void ng_buffer_print(ng_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    NG_RESERVE(*buffer, buffer->count + length + 1);
    va_start(arguments, format);
    vsnprintf(buffer->items + buffer->count, length + 1, format, arguments);
    va_end(arguments);
    buffer->count += length;
}

static void add_number(ng_buffer *buffer, double number, int decimals)
{
    const double one = pow(10, decimals);
    const double scaled = round(fabs(number) * one);
    double fraction = fmod(scaled, one);
    ng_buffer_print(buffer, "%s%.0f", number < 0 && scaled > 0 ? "-" : "", (scaled - fraction) / one);
    for (; fraction > 0 && fmod(fraction, 10) == 0; decimals--)
        fraction /= 10;
    if (fraction > 0)
        ng_buffer_print(buffer, ".%0*.0f", decimals, fraction);
}

void ng_buffer_add_numbers(ng_buffer *buffer, const double *numbers, size_t count, int decimals)
{
    for (size_t i = 0; i < count; i++) {
        ng_buffer_add(buffer, ng_text_of(i > 0 ? " " : ""));
        add_number(buffer, numbers[i], decimals);
    }
}
