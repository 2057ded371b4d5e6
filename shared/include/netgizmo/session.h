// libnetgizmo's multiplayer layer: a world of objects that several players edit at once, with predicted
// widgets and undo. You give it the time, the input and a way to send datagrams, which may be lost, repeated,
// reordered or damaged. It gives you objects, shapes to draw and events. library.md has a whole editor.
//
// The conventions are netgizmo.h's: zero is the default, and `reserved` stays zero. Lengths and axes are
// yours, angles are degrees, and `now` is in seconds from any start; a jump in it counts as a second at most.
// Descs, names and hulls are copied. A name is 1 to 63 bytes of UTF-8. There are no globals or threads: use
// each server or client from one thread at a time. A callback may read its own server or client; calls that
// would change it give NG_ERROR_NOT_NOW.
//
// Nothing is encrypted or authenticated. On the internet, send over a transport that does both.
#ifndef NETGIZMO_SESSION_H
#define NETGIZMO_SESSION_H

#include <netgizmo/netgizmo.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Your game: what the server and every client must agree on.

#define NG_MAX_FIELDS 16  // of a kind
#define NG_MAX_WIDGETS 16 // likewise

/// A piece of an object's data. Undo, conflicts and holds go by field.
typedef struct ng_object_field {
    const char *name;
    double initial, least, most; // of a number. With both limits 0 it has none; either may be infinite
    size_t
        room; // if not 0 it is no number, but up to this many bytes, empty at first. A kind may have 15,000
    double step; // if not 0, an edit gives a multiple of it
    bool wraps;  // from `most` round to `least`, as a heading does
    uint64_t reserved[2];
} ng_object_field;

typedef struct ng_field_value {
    double number;
    const void *bytes; // from us, they last until the next call that changes the server or client
    size_t size;
} ng_field_value;

/// A handle that drags an object's numbers. It shows on the object that was selected last, and is picked
/// before the handles that move it. By its kind's motion:
///
///   SLIDES   adds your lengths, and sits that far along its axis   SCALES   multiplies
///   TURNS    adds degrees, and is turned that far round it         REPORTS  adds the drag's raw amount
typedef struct ng_object_widget {
    /// Of any kind, ours or yours, on the object's own axes. Its kind and data are borrowed. Its options may
    /// have only `world_size` and `reports_as`.
    ng_gizmo_handle handle;
    const char *fields[3]; // one; two for a planar kind; X, Y and Z for one that slides facing the view
    ng_dvec offset;        // from the object's origin, along its axes, and scaled with it
    double rate;           // what the field gains for each length, degree or amount. Default: 1
    /// Puts it somewhere else than the above would: a point along the object's axes. It must be pure.
    ng_dvec (*locate)(const ng_field_value *fields);
    uint64_t reserved[2];
} ng_object_widget;

typedef struct ng_object_kind {
    const char *name;
    ng_bounds box;               // its shape, round its origin, for picking and placing...
    const ng_hull *const *hulls; // ...unless it has these, which are convex
    size_t hull_count;
    const ng_object_field *fields;
    size_t field_count;
    const ng_object_widget *widgets;
    size_t widget_count;
    bool is_unscaled;
    bool is_upright;     // it is unscaled, and turns only round `up`
    bool is_server_data; // such as a purse: it has no shape, and players can read it but not change it
    uint64_t reserved[4];
} ng_object_kind;

/// A client whose name, kinds, unit, up or library differs from the server's is refused, and told which.
typedef struct ng_session_game {
    const char *name;            // with your version and the level, such as "forts 1.2 harbour"
    const ng_object_kind *kinds; // in any order
    size_t kind_count;
    double unit;
    ng_dvec up;           // along an axis, either way. Default: +Z
    ng_collision scenery; // what never moves, as from ng_scenery_collision(). Its world is borrowed
    uint64_t reserved[4];
} ng_session_game;

// ---- Objects, players and events.

/// The same on every machine from the moment that it is predicted, and kept by saving. 0 is none.
typedef uint64_t ng_object_id;

typedef struct ng_object {
    ng_object_id id;
    const char *kind;
    size_t kind_index; // in your `kinds`
    ng_transform transform;
    ng_field_value fields[NG_MAX_FIELDS]; // in the order of its kind's
    uint32_t holder;                      // the player who is moving it, or dragging a widget of it; or 0
    bool is_selected;                     // by this client
    uint64_t reserved[4];
} ng_object;

typedef struct ng_session_player {
    uint32_t number; // from 1, and never used again
    char name[64];
    ng_dvec eye, forward;
    const char *ghost_kind; // of what the player is about to place; NULL if nothing
    ng_transform ghost;
    ng_verdict ghost_verdict; // NG_PLACED if it fits there
    const void *address;      // on the server
    size_t address_size;
    uint64_t reserved[4];
} ng_session_player;

typedef enum ng_session_event_type {
    NG_PLAYER_JOINED, // `text` is the name
    NG_PLAYER_LEFT,
    // These three have an `object`. A drag is one change, at its end. The server reports its players'
    // changes. A client reports how its objects differ from when it last did, whoever changed them, and gives
    // no `player`.
    NG_OBJECT_ADDED,
    NG_OBJECT_CHANGED,
    NG_OBJECT_REMOVED,
    // A client's own.
    NG_EDIT_REFUSED,  // `text` says why, for the user
    NG_EDIT_VETOED,   // `veto` is what your veto returned, and `object` is the edit's first
    NG_EDIT_CORRECTED // a prediction was wrong, and is being eased out; `text` is the cause
} ng_session_event_type;

/// Read them or not: the last 65,536 are kept.
typedef struct ng_session_event {
    ng_session_event_type type;
    uint32_t player, veto;
    ng_object_id object;
    const char *text; // never NULL; it lasts until the next event is read
    uint64_t reserved[2];
} ng_session_event;

typedef struct ng_object_change {
    const ng_object *before, *after; // NULL where there is no object
} ng_object_change;

/// All that one click, drag, command or undo would change.
typedef struct ng_session_edit {
    uint32_t player;
    const char *player_name;
    bool is_undo, is_redo;
    const ng_object_change *changes;
    size_t change_count;
    uint64_t reserved[2];
} ng_session_edit;

/// Returns 0 to allow the edit, or else a reason of your own.
typedef uint32_t ng_session_veto(void *context, const ng_session_edit *edit);

/// What was wrong with a desc, in words. A pointer to one may be NULL.
typedef struct ng_session_error {
    char text[256];
} ng_session_error;

#define NG_LONGEST_DATAGRAM 1212 // bytes
#define NG_LONGEST_ADDRESS 128

// ---- The server. Each tick, receive whatever has arrived, and update. 60 ticks a second or more is best.

typedef struct ng_session_server ng_session_server;

typedef struct ng_session_server_desc {
    const ng_session_game *game;
    /// Is called only by the update. An address is whatever bytes you received with, such as a sockaddr.
    void (*send)(void *context, const void *address, size_t address_size, const void *bytes, size_t size);
    /// Is asked once for each edit, and if it allows that, it is made. So it may charge for it.
    ng_session_veto *veto;
    void *context;
    uint32_t max_players;                // up to 4,000. Default: 64
    double timeout;                      // seconds of silence after which a player has left. Default: 10
    const struct ng_server_setup *setup; // for netgizmo's own programs
    uint64_t reserved[4];
} ng_session_server_desc;

NG_API ng_result ng_session_server_create(const ng_session_server_desc *desc, ng_session_server **server,
                                          ng_session_error *error);
NG_API void ng_session_server_destroy(ng_session_server *server);

/// Why the last call that failed did so, in words.
NG_API const char *ng_session_server_error(const ng_session_server *server);

/// Junk gives NG_ERROR_ENCODING, and does no harm.
NG_API ng_result ng_session_server_receive(ng_session_server *server, const void *address,
                                           size_t address_size, const void *bytes, size_t size, double now);
NG_API ng_result ng_session_server_update(ng_session_server *server, double now);

/// These give false if there is none, so count `index` up from 0 until then. A change may alter the order.
/// The server's objects are as committed, without the drags that are under way.
NG_API bool ng_session_server_next_event(ng_session_server *server, ng_session_event *event);
NG_API bool ng_session_server_object(const ng_session_server *server, ng_object_id id, ng_object *object);
NG_API bool ng_session_server_object_at(const ng_session_server *server, size_t index, ng_object *object);
NG_API bool ng_session_server_player_at(const ng_session_server *server, size_t index,
                                        ng_session_player *player);

/// Of the objects. A client that has caught up has the same.
NG_API uint64_t ng_session_server_hash(const ng_session_server *server);

/// Your own changes, which are not vetoed and which nobody can undo. Moving or removing an object ends a
/// player's drag of it. `fields` has a value for each of the kind's, or is NULL. `id` may be NULL.
NG_API ng_result ng_session_server_add(ng_session_server *server, const char *kind,
                                       const ng_transform *transform, const ng_field_value *fields,
                                       ng_object_id *id);
NG_API ng_result ng_session_server_move(ng_session_server *server, ng_object_id id,
                                        const ng_transform *transform);
NG_API ng_result ng_session_server_set(ng_session_server *server, ng_object_id id, const char *field,
                                       const ng_field_value *value);
NG_API ng_result ng_session_server_remove(ng_session_server *server, ng_object_id id);
NG_API ng_result ng_session_server_kick(ng_session_server *server, uint32_t player, const char *reason);

/// The objects, without the players' undo. The bytes last until the next save, and later releases read them.
NG_API ng_result ng_session_server_save(ng_session_server *server, const void **bytes, size_t *size);

/// Replaces the objects, with players present or not; on an error it changes nothing. Kinds and fields go by
/// name. Those that the game now lacks are left out of play, but kept, and saved again. An object gets a new
/// id only if a player who is present could still make its old one.
NG_API ng_result ng_session_server_load(ng_session_server *server, const void *bytes, size_t size);

// ---- A client. Each frame, receive whatever has arrived, give the input and any commands, update, and draw.

typedef struct ng_session_client ng_session_client;

typedef struct ng_session_client_desc {
    const ng_session_game *game;
    void (*send)(void *context, const void *bytes, size_t size);
    /// Foresees the server's veto, so that the edit is refused at once and not taken back a round trip later.
    /// It is asked again whenever the client replays, so it must be pure, and charge nothing.
    ng_session_veto *veto;
    void *context;
    const char *name;                    // of the player. Default: "player"
    double timeout;                      // Default: 10
    const struct ng_client_setup *setup; // for netgizmo's own programs
    uint64_t reserved[4];
} ng_session_client_desc;

/// It starts to join at its first update. To join again after it has closed, create another.
NG_API ng_result ng_session_client_create(const ng_session_client_desc *desc, double now,
                                          ng_session_client **client, ng_session_error *error);
NG_API void ng_session_client_destroy(ng_session_client *client);
NG_API const char *ng_session_client_error(const ng_session_client *client);
NG_API ng_result ng_session_client_receive(ng_session_client *client, const void *bytes, size_t size,
                                           double now);
NG_API ng_result ng_session_client_update(ng_session_client *client, double now);

/// Says goodbye as soon as its edits are confirmed. Keep receiving and updating until it has closed.
NG_API ng_result ng_session_client_leave(ng_session_client *client);

typedef enum ng_session_handles {
    NG_MOVE_AND_ROTATE_HANDLES,
    NG_MOVE_HANDLES,
    NG_ROTATE_HANDLES,
    NG_SCALE_HANDLES,
    NG_NO_HANDLES // only the kinds' own widgets
} ng_session_handles;

/// NG_BUTTON_GRAB drags a handle, selects an object or a box of them, or places the ghost.
typedef struct ng_session_input {
    ng_ray ray; // this and the next four are as in an ng_input_desc
    ng_dvec forward;
    double scale, orthographic_size; // an orthographic camera cannot select by box
    uint32_t buttons;
    uint32_t modifiers; // NG_MODIFIER_ bits
    bool adds;          // to the selection, as with Shift
    bool is_local;      // the handles are on the object's axes
    ng_session_handles handles;
    double snap_distance, snap_degrees, snap_factor;
    const char *typed;   // during a drag, as for ng_typed_parse()
    const char *placing; // a kind, which the player then has a ghost of; NULL to select
    double yaw;          // of the ghost, round `up`
    double reach;        // how far away the ghost can be. Default: 4,096 map units
    bool tilts, mounts;  // the ghost leans with slopes; and goes on walls and ceilings
    uint64_t reserved[4];
} ng_session_input;

/// Give it each frame, and for each press and release between frames. It is ignored unless playing.
NG_API ng_result ng_session_client_input(ng_session_client *client, const ng_session_input *input);

typedef enum ng_session_command {
    NG_COMMAND_UNDO,
    NG_COMMAND_REDO,
    NG_COMMAND_DELETE, // these four are done to the selection
    NG_COMMAND_DUPLICATE,
    NG_COMMAND_DROP,
    NG_COMMAND_PICK_UP, // or to what is under the cursor: it becomes the ghost, until a press puts it down
    NG_COMMAND_SELECT_ALL,
    NG_COMMAND_DESELECT
} ng_session_command;

/// These are predicted, so they show at once, and each edit is an undo step. They give NG_ERROR_NOT_NOW
/// unless playing. NG_OK means that it was tried: a refusal or a veto is an event.
NG_API ng_result ng_session_client_command(ng_session_client *client, ng_session_command command);
NG_API ng_result ng_session_client_select(ng_session_client *client, const ng_object_id *ids, size_t count);
NG_API ng_result ng_session_client_add(ng_session_client *client, const char *kind,
                                       const ng_transform *transform, const ng_field_value *fields,
                                       ng_object_id *id);
NG_API ng_result ng_session_client_move(ng_session_client *client, ng_object_id id,
                                        const ng_transform *transform);
NG_API ng_result ng_session_client_set(ng_session_client *client, ng_object_id id, const char *field,
                                       const ng_field_value *value);

/// While it is on, each add, move and set joins the undo step before it, up to 256 objects: for a slider, or
/// a paste.
NG_API ng_result ng_session_client_group(ng_session_client *client, bool is_on);

/// As the server's, but as they should be drawn: predicted, with everyone's drags, and smoothed. The player
/// at index 0 is this one.
NG_API bool ng_session_client_next_event(ng_session_client *client, ng_session_event *event);
NG_API bool ng_session_client_object(const ng_session_client *client, ng_object_id id, ng_object *object);
NG_API bool ng_session_client_object_at(const ng_session_client *client, size_t index, ng_object *object);
NG_API bool ng_session_client_player_at(const ng_session_client *client, size_t index,
                                        ng_session_player *player);

/// A shape's `handle` is its ng_axis, to colour it by; or this plus the index of its kind's widget; or -1
/// for the box that selects.
#define NG_FIRST_WIDGET 4

/// This player's handles, to draw over the scene. They last until the next call of this.
NG_API ng_result ng_session_client_shapes(ng_session_client *client, const ng_gizmo_shape **shapes,
                                          size_t *count);

typedef enum ng_session_state {
    NG_SESSION_JOINING,
    NG_SESSION_PLAYING,
    NG_SESSION_LEAVING,
    NG_SESSION_CLOSED
} ng_session_state;

typedef struct ng_session_status {
    ng_session_state state;
    const char *reason; // why it has closed, for the user; never NULL
    uint32_t player;    // this one's number
    ng_object_id hovered;
    bool is_over_handle, is_dragging;
    double round_trip;  // in seconds
    size_t unconfirmed; // commands that the server has yet to answer
    uint64_t hash;      // of the objects, as predicted
    /// Lag and loss cause none. Those that no veto or other player's edit explains are `unprovoked`: the two
    /// sides' scenery differs, or a function that must be pure is not.
    uint64_t corrections, unprovoked;
    const char *cause; // of the last; never NULL
    uint64_t reserved[4];
} ng_session_status;

NG_API ng_session_status ng_session_client_status(const ng_session_client *client);

/// The sync test: rolls back and replays. NULL if all is then as it was; or else the name of what is not.
NG_API const char *ng_session_client_test_sync(ng_session_client *client);

// ---- The lag lab: a server and clients on simulated links and a simulated clock, for your tests.

/// All zero is perfect. The faults apply each way.
typedef struct ng_lab_link {
    double rtt_ms, jitter_ms; // jitter reorders
    double loss_percent, duplicate_percent, corrupt_percent;
    double burst;     // the mean length of a run of losses
    double cap_kbits; // a second
    uint64_t reserved[4];
} ng_lab_link;

typedef struct ng_lab ng_lab;

/// The lab sends, receives and updates for its server and its clients, and destroys them. Their descs need no
/// `send`. One seed gives one run.
NG_API ng_result ng_lab_create(const ng_session_server_desc *desc, uint64_t seed, ng_lab **lab,
                               ng_session_error *error);
NG_API void ng_lab_destroy(ng_lab *lab);
NG_API ng_session_server *ng_lab_server(const ng_lab *lab);

/// Runs until the new client is playing. If it is refused, the error has the reason. `link` may be NULL.
NG_API ng_result ng_lab_join(ng_lab *lab, const ng_session_client_desc *desc, const ng_lab_link *link,
                             ng_session_client **client, ng_session_error *error);
NG_API ng_result ng_lab_set_link(ng_lab *lab, const ng_session_client *client, const ng_lab_link *link);

/// At 60 frames a second, each with the sync test; for up to a day.
NG_API ng_result ng_lab_run(ng_lab *lab, double seconds);

/// From the input's eye, presses on one point, sweeps to the other in half a second, and lets go. With the
/// same point twice it is a click. The input's ray needs no direction. A sweep that finds no handle, and
/// selects nothing, is NG_ERROR_NOT_FOUND.
NG_API ng_result ng_lab_drag(ng_lab *lab, ng_session_client *client, const ng_session_input *input,
                             ng_dvec from, ng_dvec to);

/// A point where a press grabs the selection's handle with this number, as in its shapes. An axis gives its
/// arrow, if one is shown.
NG_API ng_result ng_lab_find_handle(ng_lab *lab, ng_session_client *client, const ng_session_input *input,
                                    int32_t handle, ng_dvec *point);

typedef struct ng_lab_report {
    bool agrees; // someone has joined, none has timed out, and those still playing have the server's objects
    uint64_t corrections, unprovoked; // of all clients
    const char *cause;                // of the last; never NULL
    const char *sync_failure;         // the first, or NULL
    uint64_t reserved[4];
} ng_lab_report;

/// Runs until everything is confirmed and at rest, or else for a minute.
NG_API ng_lab_report ng_lab_settle(ng_lab *lab);

#ifdef __cplusplus
}
#endif

#endif
