#include "tools/map/place.h"

#include "shared/math/trig.h"
#include "shared/os/encoding.h"
#include "shared/os/json.h"

#define REACH 256
#define QUERY_NUMBERS 10
#define SMALLEST_HALF (1.0 / 64)

typedef struct box_query {
    ng_ray ray;
    ng_dvec half;
    double yaw;
} box_query;

/// NULL, or what is wrong with the line.
static const char *read_query(ng_text line, box_query *query)
{
    double n[QUERY_NUMBERS];
    if (!ng_text_to_numbers(line, n, QUERY_NUMBERS))
        return "a query is ten numbers: EX EY EZ DX DY DZ HX HY HZ YAW";
    const double longest = ng_max(ng_max(fabs(n[3]), fabs(n[4])), fabs(n[5]));
    if (longest == 0)
        return "the direction has no length";
    *query = (box_query){
        {ng_dv(n[0], n[1], n[2]), ng_normalize(ng_dv(n[3] / longest, n[4] / longest, n[5] / longest))},
        ng_dv(n[6], n[7], n[8]),
        n[9]};
    for (int i = 0; i < 3; i++)
        if (query->half.axis[i] < SMALLEST_HALF || query->half.axis[i] > NG_WORLD_LIMIT)
            return "each half extent must be from 1/64 to 65536";
    return NULL;
}

static ng_placement place(const ng_level *level, const box_query *query)
{
    if (!ng_inside_world(query->ray.origin))
        return (ng_placement){.verdict = NG_OUTSIDE_WORLD};
    ng_box_hull box;
    ng_box_hull_init(&box, ng_bounds_around(ng_dv(0, 0, 0), query->half));
    const ng_sincos yaw = ng_sincos_degrees(query->yaw);
    const ng_collision collision = ng_level_collision(level);
    const ng_place_query asked = {
        .ray = query->ray,
        .reach = REACH,
        .drop = REACH,
        .hulls = (const ng_hull *const[]){&box.hull},
        .hull_count = 1,
        .basis = {{ng_dv(yaw.cos, yaw.sin, 0), ng_dv(-yaw.sin, yaw.cos, 0), ng_dv(0, 0, 1)}},
    };
    ng_placement placement = {.verdict = NG_NO_ROOM};
    ng_place(&collision, &asked, &placement);
    return placement;
}

static void print_answer(ng_placement placement)
{
    if (placement.verdict == NG_PLACED)
        ng_json_print(json_pack("{sb so}", "placed", true, "position", ng_json_vector(placement.position)));
    else
        ng_json_print(json_pack("{sb ss}", "placed", false, "reason", ng_verdict_text(placement.verdict)));
    fflush(stdout);
}

bool ng_answer_queries(const ng_level *level, ng_error *error)
{
    char *line = NULL;
    size_t capacity = 0;
    const char *fault = NULL;
    uint32_t number = 0;
    for (ssize_t length = 0; fault == NULL && (length = getline(&line, &capacity, stdin)) >= 0;) {
        const ng_text text = ng_text_body((ng_text){line, (size_t)length});
        number++;
        if (ng_text_trim(text).length == 0)
            continue;
        box_query query;
        fault = read_query(text, &query);
        if (fault == NULL)
            print_answer(place(level, &query));
    }
    free(line);
    return fault == NULL || ng_fail_at(error, "stdin", number, "%s", fault);
}
