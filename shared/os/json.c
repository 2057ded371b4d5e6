#include "shared/os/json.h"

#include "shared/base/text.h"

json_t *ng_json_number(double number)
{
    return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

json_t *ng_json_vector(ng_dvec vector)
{
    return json_pack("[ooo]", ng_json_number(vector.x), ng_json_number(vector.y), ng_json_number(vector.z));
}

json_t *ng_json_text(const char *text)
{
    const ng_text original = ng_text_of(text);
    char *printable = ng_text_copy(original);
    ng_text_printable(original, printable, original.length + 1);
    json_t *value = json_string(printable);
    free(printable);
    return value;
}

void ng_json_print(json_t *value)
{
    // Twelve digits hold any position exactly, since it is a multiple of 1/64.
    json_dumpf(value, stdout, JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(value);
}
