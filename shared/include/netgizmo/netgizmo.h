// libnetgizmo: arrows and discs that move things, and a ghost that places them, for a game that has its own
// renderer, collision and netcode. <netgizmo/session.h> adds the netcode.
//
// Every function is pure: it keeps nothing, and the same arguments give the same bits on every machine. So a
// client and a server that step the same state with the same input agree, and any thread may call anything.
// Only the functions named create allocate; what they return is yours, until you give it to destroy. They
// abort if there is no memory. All other pointers are borrowed for the call, unless it says otherwise. No
// call needs more than 32 KB of stack.
//
// In a struct that you fill in, zero is the default, and `reserved` must stay zero. A function that fails
// leaves its outputs as they were.
//
// Later releases may use `reserved` members, and may add results, verdicts and types of shape.
#ifndef NETGIZMO_H
#define NETGIZMO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define NG_VERSION_MAJOR 0
#define NG_VERSION_MINOR 1
#define NG_VERSION_PATCH 0
#define NG_VERSION "0.1.0"

#if defined(_WIN32) && defined(NG_BUILDING_DLL)
#define NG_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define NG_API __attribute__((visibility("default")))
#else
#define NG_API
#endif

#ifdef __GNUC__
#define NG_UNNAMED __extension__
#else
#define NG_UNNAMED
#endif

typedef enum ng_result {
    NG_OK,
    NG_ERROR_MISSING,    // a pointer that is needed is NULL
    NG_ERROR_RANGE,      // a number is not finite, or out of its range
    NG_ERROR_NO_VOLUME,  // a hull would be empty, flat or unbounded
    NG_ERROR_NO_ROOM,    // an array is too short
    NG_ERROR_ENCODING,   // the bytes are cut short or damaged
    NG_ERROR_ARITHMETIC, // this build, or this thread, rounds differently from the others
    NG_ERROR_NOT_FOUND,  // a session has no such object, player, kind or field
    NG_ERROR_NOT_NOW     // a client is not playing, or the call is from a callback
} ng_result;

/// Which argument a call refuses, and why. The functions named ng_check give one. They are the very checks
/// that the calls make, so after an error, hand them the same arguments. They do not see the calls' outputs.
typedef struct ng_problem {
    ng_result result;     // the call's. With NG_OK, the rest is zero
    const char *argument; // such as "desc.handles[].size"; static, like the next
    const char *rule;     // such as "must be from 0 to 100"
    size_t index;         // what belongs between the argument's brackets, if it has any
} ng_problem;

/// Of the library that is running. This text, like the others, is static.
NG_API const char *ng_version(void);
NG_API const char *ng_result_text(ng_result result);

/// NG_OK only if this build, on this thread, computes the same bits as every other. Call it once at the
/// start.
NG_API ng_result ng_self_test(void);

/// All of the library's memory comes from these, which call the C library's. To use your own allocator,
/// define all three in your program; with a Windows DLL, link statically instead. If one gives NULL, we
/// abort.
NG_API void *ng_calloc(size_t count, size_t size);
NG_API void *ng_realloc(void *block, size_t size); // `block` may be NULL, as for the next
NG_API void ng_free(void *block);

// ---- Space. Nothing assumes which way is up.

/// Tolerances and steps are in map units, of about an inch. A `unit` says how long one is in your lengths,
/// and 0 means 1. This one is for a game in metres: it has steps of half a millimetre, and reaches 2 km.
#define NG_UNIT_METRES 0.03125

#define NG_WORLD_LIMIT 65536 // map units, either way
#define NG_STEPS_PER_UNIT 64
#define NG_STEPS_PER_DEGREE 100

typedef union ng_dvec {
    double axis[3];
    NG_UNNAMED struct {
        double x, y, z;
    };
} ng_dvec;

static inline ng_dvec ng_dv(double x, double y, double z)
{
    const ng_dvec vector = {{x, y, z}};
    return vector;
}

/// All zero is no rotation, and any other is normalised.
typedef struct ng_quat {
    double x, y, z, w;
} ng_quat;

/// A rotation, as the images of the three axes.
typedef struct ng_basis {
    ng_dvec axis[3];
} ng_basis;

typedef struct ng_ray {
    ng_dvec origin, direction;
} ng_ray;

typedef struct ng_bounds {
    ng_dvec low, high;
} ng_bounds;

/// Faces outwards: a point is inside when normal . point <= distance.
typedef struct ng_plane {
    ng_dvec normal;
    double distance;
} ng_plane;

NG_API ng_result ng_basis_make(ng_quat rotation, ng_basis *basis);

// ---- Quantised state. It is all integers, so it is exact on your wire, and safe to copy and compare.

/// A position or offset, in steps.
typedef struct ng_point {
    int32_t x, y, z;
} ng_point;

/// A unit quaternion times 2^20, with w >= 0. All zero is no rotation.
typedef struct ng_rotation {
    int32_t x, y, z, w;
} ng_rotation;

/// Growth is a scale along something's own axes, less one; here times 100,000. All zero is unscaled.
typedef struct ng_growth {
    int32_t x, y, z;
} ng_growth;

typedef struct ng_pose {
    ng_point position;
    ng_rotation rotation;
    ng_growth growth;
} ng_pose;

/// A direction, mapped onto an octahedron; neighbours are about a millionth of a radian apart.
typedef struct ng_aim {
    int32_t u, v;
} ng_aim;

/// A pose in your own lengths.
typedef struct ng_transform {
    ng_dvec position;
    ng_quat rotation;
    ng_dvec scale; // from 0.01 to 1,000. Default: 1
} ng_transform;

/// A pose that the library has made comes back from its transform unchanged, even by way of floats if they
/// can hold its position and scale.
NG_API ng_result ng_pose_make(const ng_transform *transform, double unit, ng_pose *pose);
NG_API ng_result ng_pose_transform(const ng_pose *pose, double unit, ng_transform *transform);
NG_API ng_problem ng_check_transform(const ng_transform *transform, double unit);
NG_API ng_problem ng_check_pose(const ng_pose *pose, double unit);

/// From a pose in its parent's frame to the one in the world, and back. A pose cannot hold a shear, so under
/// an uneven scale the child's axes keep their directions. NG_ERROR_RANGE, if both arguments pass their
/// check, says that the result is outside the world or the range of scales.
NG_API ng_result ng_pose_compose(const ng_pose *parent, const ng_pose *child, ng_pose *world);
NG_API ng_result ng_pose_relative(const ng_pose *parent, const ng_pose *world, ng_pose *child);

/// A place for the gizmo of several targets: the middle of their positions, with the first one's rotation.
NG_API ng_result ng_pose_middle(const ng_pose *poses, size_t count, ng_pose *middle);

/// The other bits of `buttons` are yours, and are carried along.
#define NG_BUTTON_GRAB 1U
#define NG_BUTTON_CANCEL 2U

typedef struct ng_input_desc {
    ng_ray ray;       // through the cursor: from the eye, or from an orthographic camera's near plane
    ng_dvec forward;  // of the camera. Default: along the ray
    double scale;     // a widget's size for each unit of depth, from 1/256 to 1, which fixes it on screen.
                      // Default: 1/8
    uint32_t buttons; // that are down
    double unit;
    /// For an orthographic camera, a widget's size in your lengths, such as a sixth of the view's height.
    /// `forward` and `scale` are then ignored. 0 means a perspective camera.
    double orthographic_size;
    uint64_t reserved[4];
} ng_input_desc;

/// What a player sends. Make one for each frame, and one for each press and release between frames.
typedef struct ng_input {
    ng_point eye;
    ng_aim aim, forward;
    int32_t scale;
    uint32_t buttons;
    int32_t orthographic_size; // in steps
    int32_t reserved[2];
} ng_input;

NG_API ng_result ng_input_make(const ng_input_desc *desc, ng_input *input);

/// The ray as it was quantised. Give this one to the placer, on both sides.
NG_API ng_result ng_input_ray(const ng_input *input, double unit, ng_ray *ray);

NG_API ng_problem ng_check_input_desc(const ng_input_desc *desc);
NG_API ng_problem ng_check_input(const ng_input *input, double unit);

// ---- Kinds of widget. Each works in map units, in its own space: at the origin, with +X as its axis.

#define NG_WIDGET_MAX_SHAPES 8

/// A scaling widget's amount is its factor, less one, times this.
#define NG_FACTOR_ONE 1000000

/// A gaze is a player's eye and cursor ray, in a widget's own space.
typedef struct ng_gaze {
    ng_dvec eye;
    ng_dvec direction, forward; // of the cursor's ray, and of the camera; unit length
    double size;                // the radius of a disc here; 0 if the widget is behind the camera
    const void *data;           // of the handle, for a kind of your own
    bool is_orthographic;       // `eye` is then on the cursor's ray, some way before the widget
    uint64_t reserved[2];
} ng_gaze;

/// A drag is a function of what was fixed at the press and of the current ray, never a sum of steps.
typedef struct ng_drag {
    int32_t amount; // steps along or round the axis since the press, whole turns included
    int32_t anchor; // where the cursor was at the press. This and the next three are the kind's own
    int32_t grip, tangent_heading, tangent_radius;
    int32_t second_amount, second_anchor; // in a plane the first two run along Y, and these along Z
} ng_drag;

typedef struct ng_widget_hit {
    double distance;
    double stray; // how far beside the widget's line the cursor looks, in widget sizes; the lesser wins
    ng_drag drag; // what a press here starts
} ng_widget_hit;

typedef enum ng_shape_type {
    NG_SHAPE_LINE,  // from `start` to `end`
    NG_SHAPE_CONE,  // its base at `start`, its tip at `end`
    NG_SHAPE_RING,  // centred on `start`, square to the widget's axis
    NG_SHAPE_CUBE,  // centred on `start`, and `radius` from there to a face
    NG_SHAPE_SQUARE // likewise, square to the widget's axis
} ng_shape_type;

typedef struct ng_shape {
    ng_shape_type type;
    ng_dvec start, end;
    double radius, inner_radius;
    double opacity;
} ng_shape;

/// What a drag's amount does to the target.
typedef enum ng_widget_motion {
    NG_WIDGET_SLIDES,
    NG_WIDGET_TURNS,
    NG_WIDGET_SCALES,
    NG_WIDGET_REPORTS // nothing: you read the amount, and give it a meaning
} ng_widget_motion;

/// The functions must be pure. To give the same bits everywhere, they may use only + - * / and sqrt, and must
/// be compiled with -ffp-contract=off.
typedef struct ng_widget_kind {
    ng_widget_motion motion;
    int32_t layer;  // from 0. Where widgets cross, the higher is picked. Ours go up to 3
    bool is_planar; // it slides in the plane square to its axis, and not along it
    bool (*pick)(const ng_gaze *gaze, ng_widget_hit *hit);
    /// A near miss, which counts if no widget is hit. May be NULL.
    bool (*graze)(const ng_gaze *gaze, ng_widget_hit *hit);
    /// Keeps the last amount if the ray gives none.
    ng_drag (*drag)(const ng_gaze *gaze, ng_drag drag);
    /// Returns how many it has written, up to NG_WIDGET_MAX_SHAPES.
    size_t (*shapes)(const ng_gaze *gaze, ng_shape *shapes);
    void (*reserved[4])(void);
} ng_widget_kind;

/// The arrow slides along its axis, the disc turns round it, and the stalk, a line with a cube on its end,
/// scales along it. The pad, a square, slides in its plane. The dot does so too, and the halo, a ring, scales
/// evenly; those two are meant to face the viewer.
NG_API extern const ng_widget_kind ng_arrow, ng_disc, ng_stalk, ng_pad, ng_dot_handle, ng_halo;

// The next two are what ng_gizmo_step() is made of, for a host that keeps its own state.

typedef struct ng_viewer {
    ng_dvec eye;                // from the widget, in map units, along the world's axes
    ng_dvec direction, forward; // as in a gaze
    double scale;               // as in an input
    double orthographic_size;   // likewise, in map units
} ng_viewer;

/// `orientation` turns +X onto the widget's axis.
NG_API ng_result ng_gaze_make(const ng_viewer *viewer, ng_quat orientation, ng_gaze *gaze);
NG_API ng_problem ng_check_viewer(const ng_viewer *viewer, ng_quat orientation);

/// The best pick so far, of several widgets. All zero is none.
typedef struct ng_widget_choice {
    int32_t rank; // higher is better: 1 for a graze, and 2 more than its layer for a hit
    ng_widget_hit hit;
} ng_widget_choice;

/// Whether the user means this widget rather than `*best`, which it then replaces.
NG_API bool ng_widget_contend(const ng_widget_kind *kind, const ng_gaze *gaze, ng_widget_choice *best);

// ---- A gizmo: handles on a target.

#define NG_GIZMO_MAX_HANDLES 64

typedef enum ng_axis {
    NG_AXIS_X,
    NG_AXIS_Y,
    NG_AXIS_Z,
    NG_AXIS_VIEW // towards the camera
} ng_axis;

/// Both zero is no limit, and either may be infinite.
typedef struct ng_limit {
    double least, most;
} ng_limit;

typedef struct ng_handle_options {
    /// From the target, along its own axes and scaled with it. The handle turns or scales it about there.
    ng_dvec offset;
    double world_size; // as in the gizmo's options. Default: theirs
    /// Of the result: a slide's position along X, Y and Z, on the axes of its delta. The first alone is for a
    /// turn's angle round its axis in degrees, or for a scale. A target that starts beyond one can only come
    /// back.
    ng_limit limits[3];
    /// For a kind that reports: its amounts snap as this motion's do. Give NG_WIDGET_REPORTS if they are
    /// counts that must never snap. Default: as a slide's, or as the kind's whose `drag` it has.
    ng_widget_motion reports_as;
    double values[2]; // what those amounts are added to, for limits and absolute snapping
    uint64_t reserved[4];
} ng_handle_options;

typedef struct ng_gizmo_handle {
    const ng_widget_kind *kind;
    ng_axis axis;
    double size;      // as a multiple of the usual. Default: 1
    const void *data; // for the kind's gaze
    NG_UNNAMED union {
        const ng_handle_options *options; // none
        uint64_t options_padding;
    };
    uint64_t reserved[1];
} ng_gizmo_handle;

typedef struct ng_gizmo_options {
    /// In the world. The gizmo's poses, targets, snapping and limits are then in this frame, and the "world's
    /// axes" are its axes. Inputs and shapes stay in the world. It may move in mid-drag.
    ng_pose parent;
    /// Poses that move as one with the gizmo's own, as they were at the press. A slide or a scaling stops
    /// when any of them must. See ng_gizmo_apply().
    const ng_pose *targets;
    size_t target_count;
    double world_size; // a widget's usual size in your lengths, whatever its depth. Default: fixed on screen
    uint64_t reserved[4];
} ng_gizmo_options;

/// Both sides must use the same.
typedef struct ng_gizmo_desc {
    const ng_gizmo_handle *handles; // arrows along X, Y and Z, and then discs round them
    size_t handle_count;
    bool is_local; // the axes are the target's own, as they always are for scaling
    double snap_distance, snap_degrees, snap_factor; // of the change, unless NG_MODIFIER_ABSOLUTE
    double unit;
    NG_UNNAMED union {
        const ng_gizmo_options *options; // none
        uint64_t options_padding;
    };
    uint64_t reserved[3];
} ng_gizmo_desc;

typedef enum ng_gizmo_event {
    NG_GIZMO_NOTHING,
    NG_GIZMO_GRABBED,
    NG_GIZMO_RELEASED, // the drag counts: `start` is what to undo to
    NG_GIZMO_CANCELLED
} ng_gizmo_event;

/// All of a gizmo's state. Start with all zero and a pose, which you may set whenever nothing is held. During
/// a drag the pose follows from `start`, so move that; a local handle turns with it.
typedef struct ng_gizmo {
    ng_pose pose;          // of the target, as it is now
    int32_t hovered, held; // a handle's index plus one, or 0
    int32_t event;         // an ng_gizmo_event, of the last step
    uint32_t buttons;      // at the last step
    // Of the drag that is under way, or else of the last.
    ng_pose start;
    ng_rotation orientation; // of its handle
    ng_drag drag;
    // These two are zero unless a drag is under way.
    int32_t fine_offset[2]; // added to the drag's amounts, so that fine control comes and goes with no jump
    uint32_t flags;         // the step's own
    int32_t reserved[2];
} ng_gizmo;

/// `next` may be `gizmo`. NULL is the default `desc`. A kind that reports leaves its amounts in `drag`,
/// snapped and limited.
NG_API ng_result ng_gizmo_step(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                               ng_gizmo *next);

/// Fine control: the target moves a tenth as far as the cursor. It may be switched in mid-drag.
#define NG_MODIFIER_FINE 1U
/// Snaps the result, and not the change: with a step of 16, a target at 1 goes to 16 and not to 17. A click
/// that does not move the cursor still changes nothing.
#define NG_MODIFIER_ABSOLUTE 2U

#define NG_TYPED_ONE 10000

typedef enum ng_typed_state {
    NG_TYPED_NOTHING,
    NG_TYPED_NUMBERS, // they take the cursor's place, and are not snapped
    NG_TYPED_NONSENSE // the drag follows the cursor, but letting go cancels it
} ng_typed_state;

/// What has been typed during a drag: map units, degrees, a factor, or the amount of a kind that reports.
typedef struct ng_typed {
    int32_t state;      // an ng_typed_state
    int32_t numbers[3]; // times NG_TYPED_ONE; up to 200,000 either way before that
} ng_typed;

/// The keyboard's part in a drag. It is input, so send it with the ng_input that it goes with.
typedef struct ng_modifiers {
    uint32_t flags; // NG_MODIFIER_ bits
    ng_typed typed;
    int32_t reserved[3];
} ng_modifiers;

/// Reads `text` for the handle that is held: a distance in your lengths, an angle in degrees, or a factor. A
/// pad takes two numbers and the dot three, in the order X, Y, Z, with blanks between; those left out are 0.
/// The decimal point is a full stop or a comma, in any locale. Other text is NG_TYPED_NONSENSE, and no error.
/// Blank text, or no held handle, gives NG_TYPED_NOTHING.
NG_API ng_result ng_typed_parse(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const char *text,
                                ng_typed *typed);

/// The change since the press, after fine control, snapping, typing and limits. A slide is in steps along X,
/// Y and Z: the target's if the gizmo is local, but always the world's for the dot. Any other motion, and a
/// slide towards the camera, has its amounts in the first values. All zero changes nothing.
typedef struct ng_drag_delta {
    int32_t values[3];
} ng_drag_delta;

/// The step with modifiers, as our editor runs it. `modifiers` and `delta` may be NULL.
///
/// Even with no modifiers it differs from ng_gizmo_step(), so both sides must call the same one. It rounds
/// the delta before it applies it, and squares up a rotation that is within rounding of the world's axes,
/// which can change a pose's last bits. A kind that reports has its snapped amounts in `delta`, and not in
/// `drag`.
NG_API ng_result ng_gizmo_step_with(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                                    const ng_modifiers *modifiers, ng_gizmo *next, ng_drag_delta *delta);

/// Writes each of the desc's targets, moved by the `delta` of the step that gave `gizmo`. They are as they
/// were unless a handle is held or has just been released.
NG_API ng_result ng_gizmo_apply(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_drag_delta *delta,
                                ng_pose *moved);

typedef struct ng_gizmo_entry {
    const ng_gizmo_desc *desc;
    ng_gizmo *gizmo;
} ng_gizmo_entry;

/// Steps all of one player's gizmos in place, as ng_gizmo_step_with() does, but only the one that the player
/// means is hovered or grabbed. `active` is its index, or `count`. The last three may be NULL.
NG_API ng_result ng_gizmo_step_all(const ng_gizmo_entry *entries, size_t count, const ng_input *input,
                                   const ng_modifiers *modifiers, size_t *active, ng_drag_delta *delta);

/// A shape to draw over the scene, in the world, in your lengths.
typedef struct ng_gizmo_shape {
    ng_shape shape;
    ng_basis axes;  // of its widget, whose own axis is the first
    int32_t handle; // its index
    bool is_active; // hovered or held
    uint64_t reserved[2];
} ng_gizmo_shape;

/// As seen with `input`, which may be another player's than the one who steps it. Later ones go on top. Room
/// for NG_WIDGET_MAX_SHAPES for each handle is always enough.
NG_API ng_result ng_gizmo_shapes(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                                 ng_gizmo_shape *shapes, size_t room, size_t *count);

/// For every call that takes a gizmo; give NULL for what that call does not take. With an input it also
/// checks the shapes that the kinds give.
NG_API ng_problem ng_check_gizmo(const ng_gizmo_desc *desc, const ng_gizmo *gizmo, const ng_input *input,
                                 const ng_modifiers *modifiers);

#define NG_SHAPE_MAX_LINES 48

/// The shape as a wire frame, if lines are all that you can draw: each pair of `ends` is one.
NG_API ng_result ng_gizmo_shape_lines(const ng_gizmo_shape *shape, ng_dvec ends[2 * NG_SHAPE_MAX_LINES],
                                      size_t *line_count);

#define NG_SHAPE_MAX_TRIANGLES 256

/// The shape as a closed surface: each three `corners` are a triangle, anticlockwise from outside.
NG_API ng_result ng_gizmo_shape_triangles(const ng_gizmo_shape *shape,
                                          ng_dvec corners[3 * NG_SHAPE_MAX_TRIANGLES],
                                          size_t *triangle_count);

/// Enough for any encoding. An input usually takes about 25 bytes, and no modifiers take one.
#define NG_LONGEST_ENCODING 256

/// The encodings are the same on every machine, and later releases read them. Decoding checks every range,
/// and says how many bytes it took, so that several can lie end to end.
NG_API ng_result ng_input_encode(const ng_input *input, uint8_t *bytes, size_t room, size_t *size);
NG_API ng_result ng_input_decode(const uint8_t *bytes, size_t size, ng_input *input, size_t *taken);
NG_API ng_result ng_modifiers_encode(const ng_modifiers *modifiers, uint8_t *bytes, size_t room,
                                     size_t *size);
NG_API ng_result ng_modifiers_decode(const uint8_t *bytes, size_t size, ng_modifiers *modifiers,
                                     size_t *taken);
NG_API ng_result ng_gizmo_encode(const ng_gizmo *gizmo, uint8_t *bytes, size_t room, size_t *size);
NG_API ng_result ng_gizmo_decode(const uint8_t *bytes, size_t size, ng_gizmo *gizmo, size_t *taken);

/// For noticing a wrong prediction; it is no defence against forgery.
NG_API ng_result ng_gizmo_hash(const ng_gizmo *gizmo, uint64_t *hash);

// ---- The placer: where a shape comes to rest when it is aimed at the world. It is never lodged, never
// floats and is never behind a wall. All of this is in your lengths.

/// A convex solid, at least 0.002 thick every way (2 mm, in metres), or else a mesh. It is within a million
/// of its own origin.
typedef struct ng_hull ng_hull;

/// Of up to 512 planes, or round 4 to 64 points.
NG_API ng_result ng_hull_create_box(ng_bounds box, ng_hull **hull);
NG_API ng_result ng_hull_create_from_planes(const ng_plane *planes, size_t count, ng_hull **hull);
NG_API ng_result ng_hull_create_from_points(const ng_dvec *points, size_t count, ng_hull **hull);
NG_API void ng_hull_destroy(ng_hull *hull);

/// These check the numbers, and not whether they enclose a volume.
NG_API ng_problem ng_check_planes(const ng_plane *planes, size_t count);
NG_API ng_problem ng_check_points(const ng_dvec *points, size_t count);

/// Triangles may be wound either way, repeated or degenerate, and need not share their vertices.
typedef struct ng_mesh_desc {
    const void *vertices; // each starts with three floats
    size_t vertex_count;
    size_t vertex_stride; // in bytes. Default: 12
    const void *indices;  // three for each triangle. With none, each three vertices are one
    size_t triangle_count;
    size_t index_size; // 2 or 4 bytes. Default: 4
    uint64_t reserved[4];
} ng_mesh_desc;

/// A point is its column, its row and its height, each times its step. So any way may be up.
typedef struct ng_height_field_desc {
    const float *heights; // row after row
    size_t columns, rows;
    ng_dvec column_step, row_step, height_step; // +X, +Y and +Z
    const uint8_t *holes;                       // not 0 for each cell to leave out, in rows of `columns` - 1
    bool flips_diagonals; // cells are split by the diagonal that does not start at their first point
    uint64_t reserved[4];
} ng_height_field_desc;

/// These copy what they are given into a mesh: a surface with two sides and no inside. It can be the hull of
/// any body, in our scenery or your collision, but not of the shape that is placed.
NG_API ng_result ng_hull_create_mesh(const ng_mesh_desc *desc, ng_hull **hull);
NG_API ng_result ng_hull_create_height_field(const ng_height_field_desc *desc, ng_hull **hull);
NG_API ng_problem ng_check_mesh(const ng_mesh_desc *desc);
NG_API ng_problem ng_check_height_field(const ng_height_field_desc *desc);

/// A hull somewhere in the world. One cube, with growth, will do for every box.
typedef struct ng_body {
    const ng_hull *hull;
    const ng_basis *basis; // NULL: not turned
    ng_dvec origin;
    ng_dvec growth; // its scale along its own axes, less one
} ng_body;

/// The placer knows a body by its `rank`, and decides ties by it. So each body needs its own, even among the
/// hulls of one entity, and the same on every machine. With shared ranks a shape can be lodged.
typedef void ng_body_visitor(void *context, const ng_body *body, uint64_t rank);

/// Your collision. A visited body's hull must last until ng_place() returns; the body and its basis need not.
typedef struct ng_collision {
    const void *world;
    /// The distance to the first solid: 0 from inside one, `length` if none is that near. It must agree with
    /// the next on what is solid, but may ignore a solid that its ray starts in. If NULL, the next is used
    /// for this too.
    double (*trace)(const void *world, ng_ray ray, double length);
    /// Visits at least every solid that meets `bounds`, in any order.
    void (*overlap)(const void *world, ng_bounds bounds, ng_body_visitor *visit, void *context);
    void (*reserved[4])(void);
} ng_collision;

/// Our collision, for solids that do not move. It copies the bodies, but borrows their hulls for as long as
/// it lasts. A body's rank is its index.
typedef struct ng_scenery ng_scenery;

NG_API ng_result ng_scenery_create(const ng_body *bodies, size_t count, ng_scenery **scenery);
NG_API void ng_scenery_destroy(ng_scenery *scenery);
NG_API ng_collision ng_scenery_collision(const ng_scenery *scenery);
NG_API ng_problem ng_check_bodies(const ng_body *bodies, size_t count);

/// The shape leans with the slope that it is aimed at.
#define NG_PLACE_TILT 1U
/// The shape has its back to the wall that it is aimed at, or hangs upright from the ceiling.
#define NG_PLACE_MOUNT 2U

#define NG_PLACE_SCRATCH_SIZE 106496

typedef struct ng_place_query {
    ng_ray ray;
    double reach, drop;          // how far the forward and the downward trace go. Default: 256 map units
    const ng_hull *const *hulls; // the shape, in up to 4,096 parts
    size_t hull_count;
    ng_basis basis; // the shape's rotation, which must lay one of its axes along `up`
    ng_dvec up;     // the shape falls the other way, so a wall's normal mounts it there. Default: +Z
    double unit;
    ng_dvec growth; // the shape's scale, less one
    double grid;    // to snap to, where the shape fits there
    /// The placer sees no body of these ranks, such as those of the thing that is being moved.
    uint64_t ignored_rank; // the first
    uint32_t ignored_count;
    uint16_t flags; // NG_PLACE_ bits. Where it cannot rest so, the shape is placed as without them
    /// Its axis that faces from a wall: 1, 2 or 3 for X, Y or Z, or minus that. Default: the first level one.
    int16_t front;
    NG_UNNAMED union {
        /// NG_PLACE_SCRATCH_SIZE bytes for the call to overwrite, which change no result but make it up to
        /// three times as fast. An ng_scenery lends its own to one thread at a time.
        void *scratch;
        uint64_t scratch_padding;
    };
    uint64_t reserved[1];
} ng_place_query;

typedef enum ng_verdict {
    NG_PLACED,
    NG_NO_FLOOR,
    NG_NO_ROOM,
    NG_TOO_STEEP,
    NG_PERCHED,
    NG_OUT_OF_SIGHT,
    NG_EYE_IN_SOLID,
    NG_OUTSIDE_WORLD // for a host whose world has an edge; the placer knows of none
} ng_verdict;

typedef struct ng_placement {
    ng_verdict verdict;
    ng_dvec position;     // of the shape's origin, in whole steps. If it is refused, where to show it in red
    ng_dvec normal;       // of what it rests on
    uint64_t support;     // the rank of that body, if it is placed
    ng_rotation rotation; // of the shape, as in a pose: the query's, unless it is tilted or mounted
    uint64_t reserved[1];
} ng_placement;

/// A refusal is no error.
NG_API ng_result ng_place(const ng_collision *collision, const ng_place_query *query,
                          ng_placement *placement);

/// It places the shape, to check what the callbacks answer too. A bad body's index is its rank.
NG_API ng_problem ng_check_place(const ng_collision *collision, const ng_place_query *query);

/// Why there is no place, in words for the user.
NG_API const char *ng_verdict_text(ng_verdict verdict);

#ifdef __cplusplus
}
#endif

#endif
