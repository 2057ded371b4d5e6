// What the shaders do with depth, which culling must allow for.
#pragma once

/// Nothing nearer is drawn. The far plane is at infinity.
#define NG_NEAR_PLANE 1.0

/// How far past its cut an orthographic view draws.
#define NG_ORTHO_DEPTH 32768.0

/// The most that a face is brought forward, in clip space, to win against another in the same plane.
#define NG_RANK_NUDGE 1e-5

/// One of these, as a shader's source.
#define NG_GLSL(constant) NG_GLSL_TEXT(constant)
#define NG_GLSL_TEXT(text) #text
