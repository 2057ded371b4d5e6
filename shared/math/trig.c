#include "shared/math/trig.h"

#include <math.h>

/// Taylor series, for up to 45 degrees either way.
static ng_sincos sincos_near_zero(double radians)
{
    const double square = radians * radians;
    ng_sincos sum = {1, 1};
    for (int n = 14; n > 0; n -= 2) {
        sum.sin = 1 - sum.sin * square / (n * (n + 1));
        sum.cos = 1 - sum.cos * square / (n * (n - 1));
    }
    return (ng_sincos){sum.sin * radians, sum.cos};
}

ng_sincos ng_sincos_degrees(double degrees)
{
    const double wrapped = fmod(degrees, 360);
    const int quarters = (int)floor(wrapped / 90 + 0.5);
    ng_sincos result = sincos_near_zero((wrapped - quarters * 90) * NG_RADIANS_PER_DEGREE);
    for (int i = 0; i < (quarters + 4) % 4; i++)
        result = (ng_sincos){result.cos, 0 - result.sin};
    return result;
}

/// For tangents in [0, 1]. Halving the angle twice makes the series converge quickly.
static double atan_degrees(double tangent)
{
    for (int i = 0; i < 2; i++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = 1.0 / n - sum * tangent * tangent;
    return 4 * tangent * sum / NG_RADIANS_PER_DEGREE;
}

double ng_atan2_degrees(double y, double x)
{
    const double rise = fabs(y);
    const double run = fabs(x);
    if (rise == 0 && run == 0)
        return 0;
    const double acute = rise <= run ? atan_degrees(rise / run) : 90 - atan_degrees(run / rise);
    const double upper = x < 0 ? 180 - acute : acute;
    return y < 0 ? -upper : upper;
}
