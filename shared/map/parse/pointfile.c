#include "shared/map/parse/pointfile.h"

#include <string.h>

// In units.
#define FARTHEST 1e6 // the last point may be well outside the world
#define STRAIGHT 0.25

/// Of the usual distance between dots. A stroke ends up to two of those short of its corner.
#define LONGEST_STEP 2.5

bool ng_has_pointfile_ending(const char *path)
{
    return NG_TEXT_ANY(ng_text_ends_with, ng_text_of(path), ".pts", ".lin");
}

static bool take_point(ng_text *line, ng_polyline *points)
{
    ng_dvec point;
    for (int i = 0; i < 3; i++)
        if (!ng_text_to_number(ng_text_take_word(line), &point.axis[i]) || fabs(point.axis[i]) > FARTHEST)
            return false;
    NG_PUSH(*points, point);
    return true;
}

/// "X Y Z"; or "X Y Z - X Y Z", as in the .lin of Half-Life's compilers.
static bool read_point_line(ng_text line, ng_polyline *points)
{
    if (!take_point(&line, points))
        return false;
    const ng_text next = ng_text_take_word(&line);
    return next.length == 0 ||
           (ng_text_is(next, "-") && take_point(&line, points) && ng_text_trim(line).length == 0);
}

static bool read_points(const char *path, ng_text text, ng_polyline *points, ng_error *error)
{
    for (uint32_t number = 1; text.length > 0; number++) {
        const char *end = memchr(text.start, '\n', text.length);
        const size_t length = end != NULL ? (size_t)(end + 1 - text.start) : text.length;
        const ng_text line = ng_text_trim((ng_text){text.start, length});
        if (line.length > 0 && !read_point_line(line, points))
            return ng_fail_at(error, path, number,
                              "a point of a leak is three numbers within a million, not '%s'",
                              ng_text_excerpt(line).text);
        if (points->count > NG_MOST_POINTFILE_POINTS)
            return ng_fail_at(error, path, number, "the leak has more than the limit of %d points",
                              NG_MOST_POINTFILE_POINTS);
        text = ng_text_skip(text, length);
    }
    return true;
}

static int compare_lengths(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median_step(const ng_polyline *points)
{
    const size_t count = points->count - 1;
    double *steps = ng_alloc(count, sizeof(*steps));
    for (size_t i = 0; i < count; i++)
        steps[i] = ng_distance(points->items[i], points->items[i + 1]);
    ng_sort(steps, count, sizeof(*steps), compare_lengths);
    const double median = steps[count / 2];
    free(steps);
    return median;
}

/// The index after the last dot of the stroke that starts at `first`.
static size_t stroke_end(const ng_polyline *points, size_t first, double longest_step)
{
    size_t end = first + 1;
    while (end < points->count && ng_distance(points->items[end - 1], points->items[end]) <= longest_step)
        end++;
    return end;
}

/// Whether each stroke ends where the one before it began.
static bool has_reversed_strokes(const ng_polyline *points, double longest_step)
{
    const ng_dvec *dots = points->items;
    double forward_gaps = 0;
    double backward_gaps = 0;
    for (size_t before = 0, first = stroke_end(points, 0, longest_step), end; first < points->count;
         before = first, first = end) {
        end = stroke_end(points, first, longest_step);
        forward_gaps += ng_distance(dots[first - 1], dots[first]);
        backward_gaps += ng_distance(dots[before], dots[end - 1]);
    }
    return 4 * backward_gaps < forward_gaps;
}

void ng_polyline_reverse(ng_polyline *line, size_t first, size_t end)
{
    for (; first + 1 < end; first++, end--) {
        const ng_dvec swapped = line->items[first];
        line->items[first] = line->items[end - 1];
        line->items[end - 1] = swapped;
    }
}

/// id's and Valve's compilers dot each stretch from its far end. Joined as they are, those would cross walls.
static void put_strokes_in_order(ng_polyline *points)
{
    const double longest_step = LONGEST_STEP * median_step(points);
    if (!has_reversed_strokes(points, longest_step))
        return;
    for (size_t first = 0, end; first < points->count; first = end) {
        end = stroke_end(points, first, longest_step);
        ng_polyline_reverse(points, first, end);
    }
}

/// Drops the points that repeat, or that go straight on.
static void keep_corners(ng_polyline *points)
{
    size_t kept = 1;
    ng_dvec way = ng_dv(0, 0, 0); // of the last stretch, as it began
    for (size_t i = 1; i < points->count; i++) {
        const ng_dvec point = points->items[i];
        const ng_dvec step = ng_sub(point, points->items[kept - 1]);
        if (ng_length(step) < STRAIGHT)
            continue;
        if (ng_dot(step, way) <= 0 ||
            ng_length(ng_cross(ng_sub(point, points->items[kept - 2]), way)) > STRAIGHT) {
            way = ng_normalize(step);
            kept++;
        }
        points->items[kept - 1] = point;
    }
    points->count = kept;
}

bool ng_pointfile_parse(const char *path, ng_text text, ng_polyline *corners, ng_error *error)
{
    *corners = (ng_polyline){0};
    if (!read_points(path, text, corners, error))
        return false;
    if (corners->count > 1) {
        put_strokes_in_order(corners);
        keep_corners(corners);
    }
    if (corners->count == 1)
        return ng_fail_at(error, path, 1, "a leak needs two points or more, and this has one");
    return corners->count <= NG_MOST_POINTFILE_CORNERS ||
           ng_fail_at(error, path, 1, "the leak has more than the limit of %d corners",
                      NG_MOST_POINTFILE_CORNERS);
}
