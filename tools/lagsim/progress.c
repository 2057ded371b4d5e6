#include "tools/lagsim/progress.h"

#include "shared/math/dvec.h"

#include <stdio.h>
#include <unistd.h>

#define WIDTH 30

void ng_progress_show(double done, double total, const char *unit)
{
    if (!isatty(STDERR_FILENO))
        return;
    char bar[WIDTH + 1] = "";
    for (int i = 0; i < WIDTH; i++)
        bar[i] = (i + 1) * total <= done * WIDTH ? '#' : '-';
    fprintf(stderr, "\r[%s] %.4g of %.4g %s\033[K", bar, ng_min(floor(done * 10) / 10, total), total, unit);
}

void ng_progress_clear(void)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K");
}
