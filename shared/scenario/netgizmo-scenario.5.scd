netgizmo-scenario(5)

# NAME

netgizmo-scenario - scripts of what netgizmo's players do

# DESCRIPTION

A scenario scripts players' mice and keyboards, for *netgizmo-lagsim*(1),
*netgizmo-bot*(1) and *netgizmo*(1).

There is one verb a line, # starts a comment, and indentation means nothing. A
_KIND_ with blanks goes in quotes. A tick is 1/60 s, and a verb takes one unless
it has _TICKS_. The players' timelines run side by side, once all have joined.
Players start with the select tool, world space, no snapping and a placing reach
of 256. A refused action is no error, and the timeline goes on.

# THE WORLD

*map* _FILE_
	Relative to the scenario. With none, the workshop. The bot ignores it.

*prop* _KIND X Y Z_
	A prop that is there from the start. The bot ignores it.

*seed* _N_, *check invariants*, *check sync*
	The simulator's default seed, and its two kinds of check.

*player* _NAME_
	Starts a timeline.

# MOUSE AND KEYS

*goto* _X Y Z_
	Puts the eye there.

*aim* _X Y Z_ [_TICKS_], *aim placed* [_TICKS_]
	Glides the cursor to that point, or to the prop that this player placed
	last. The view follows if it would leave the screen.

*walk* on|off
	Walks from where the eye is, as a box of 32 by 32 by 56 with the eye 46 above
	its feet; or flies again. *goto* moves a walker.

*run* _DX DY TICKS_
	Holds the keys that run in that direction of the world, at 320 units a second.
	They steer in the air too. The aim point moves with the eye.

*jump*
	Rises about 45 units, if the walker stands on something.

*press*, *release*, *click*
	The left button. A click is both within one tick.

*box* _X Y Z_ [_TICKS_]
	Draws a selection box from the cursor to that point.

*grab* _HANDLE_
	Aims at a handle of the selection and presses, changing the mode if it
	must: *move-x*, *move-y*, *move-z*, *move-xy*, *move-xz*, *move-yz*,
	*move-view*, *rotate-x*, *rotate-y*, *rotate-z*, *rotate-view*, *scale-x*,
	*scale-y*, *scale-z* or *scale*.

*grab key* _KEY_ [_HANDLE_]
	Grabs the widget of that key on the selection. A radius is grabbed on its +X
	side, a point by any *move-* handle, and a direction by *rotate-z* (its yaw)
	or *rotate-y* (its pitch, which a positive turn raises).

*grab control*
	The same, for the drawer, lift or door that is nearest the aim point.

*drag* _DX DY DZ TICKS_
	Glides the aim point by that offset.

*turn* _DEGREES TICKS_
	Glides it round the held disc, by the right-hand rule.

*type* _TEXT_
	Types a value for the drag, and presses Enter.

*cancel*, *deselect*, *select all*, *delete*, *duplicate*, *drop*, *undo*, *redo*
	As their keys.

*select class* _NAME_
	Selects every entity of that class, brush entities and worldspawn included.

*select ids* _IDS_, *select also* _IDS_, *deselect ids* _IDS_
	As clicks in the outliner. "0:7 9-12 3:1" is the host's props 7 and 9 to 12,
	and player 3's first. Those that do not exist are left out.

*set* _KEY VALUE_, *unset* _KEY_
	Sets or removes a key of every selected entity, as one undo step.
	_VALUE_ goes in quotes if it is empty, or has blanks or a #. Setting the
	origin, a heading or the classname moves, turns or changes the entity.
	Text that the map cannot hold is refused.

*target* _X Y Z_ [_KEY_]
	Makes the selection target the entity that the ray through that point hits,
	and names that if it has no name. _KEY_ is *target* unless it is given.

*set-target* _KEY ID_
	The same for the entity with that id, written as for *select ids*.

*attach* _X Y Z_, *detach*
	Makes the selection children of the prop that the ray through that point
	hits; or of none.

*attach-to* _ID HULL_
	The same for the prop with that id. _HULL_ is the one that they ride on,
	from 1; with 0, each takes the nearest.

*add-output* _OUTPUT TARGET INPUT PARAMETER DELAY TIMES_
	Give each selected Source entity an output. An empty field is "". _TIMES_
	is -1 for no limit.

*set-output* _WHICH FIELD VALUE_, *remove-output* _WHICH_
	Change one field of an output, or remove it. _WHICH_ is its place in the
	list, from 1, or its id, such as 0:2 for the second in the map. _FIELD_ is
	output, target, input, parameter, delay or times.

*set-flag* _KEY BITS ON_
	Turns those bits of a key on (1) or off (0) in every selected entity, and
	keeps its other bits.

*set-position* _AXIS NUMBER_, *set-rotation* _AXIS NUMBER_, *set-scale* _AXIS NUMBER_
	Gives one number of its pose to every selected prop, as the inspector does.
	_AXIS_ is 0, 1 or 2, for X, Y or Z. A rotation is in degrees.

*pick-up*
	Makes the prop under the cursor the ghost, which a click puts down.

*focus*, *visit* _PLAYER_
	Moves the camera to the selection, or to another player.

# BRUSHES

A new brush gets the texture that this player last gave with *texture*, or else
the one that the map uses most. *select all* and *expect props* leave brushes
and brush entities out.

*tool brush*
	A click selects one brush, of the world or of an entity. The handles,
	*duplicate*, *delete* and *undo* then work on brushes.

*draw* _X Y Z HEIGHT_
	Drags a box from the aim point to that one, on the surface there, raises it
	away from that surface, and selects it. A negative _HEIGHT_ goes into the
	surface. With no surface, its base is level.

*grab face*, *grab extrude*
	Grabs the selection's face that is under the aim point, which *drag* moves
	along its normal. The second makes a new brush between the two planes. If
	the face is seen head-on or from far off, the eye steps aside until the
	release.

*grab corner*
	Grabs the corner, or the middle of an edge, at the aim point. It slides in
	the plane of the world's axes that most faces the eye.

*grab texture* _HANDLE_
	Grabs the widget of the texture under the aim point: *move-x*, *move-y*,
	*move-xy*, *rotate-z*, *scale-x* or *scale-y*.

*cut* _X Y Z X Y Z X Y Z_, *trim* _X Y Z X Y Z X Y Z_
	Splits the selection by the plane through three points. The second removes
	the side from which they are seen to go clockwise.

*subtract*, *subtract sparing* _IDS_
	Carves the selection out of the brushes that it overlaps, or out of all but
	those, and removes it.

*hollow* _THICKNESS_
	Makes each selected brush the walls of a room.

*mirror* _AXIS_
	Mirrors the selection about its middle. _AXIS_ is 0, 1 or 2.

*texture* _NAME_
	On every face of the selection.

*paint* _ID FACE NAME_, *align-texture* _ID FACE_
	Gives one face of a brush a texture, or aligns its texture to the world.
	_ID_ is as for *select ids*. _FACE_ counts from 1, and 0 is all.

*texture-lock* on|off
	Textures move with their brushes, as they do at first.

*make* _CLASS_
	The selected brushes become one entity, which is then selected. The class
	worldspawn undoes that.

*add-brush* _SHAPE AXIS SIDES X Y Z X Y Z NAME_
	Adds a box (0), a wedge (1) or a cylinder (2) between two corners of the
	world, with its height along _AXIS_.

*paste* _FILE_
	As Ctrl+V with that file's map text on the clipboard, but at the text's own
	coordinates. Relative to the scenario. Text that is refused, or not pasted
	whole, gives a warning.

# BONES

A name with blanks or a # goes in quotes. The report lists each model's bones.

*bone* [_NAME_]
	Puts the handles on that joint of the selected model; or with no name, back
	on the model, as a *click* also does. The discs then turn the joint, and the
	arrows pull it by bending the two joints above it.

*reset-bone*, *reset-pose*
	Puts that joint back to rest, or every joint of the selected models.

*mirror-pose*
	Swaps the left and the right of each selected model's pose.

*copy-pose*
	Gives the selected models the pose of the one that was selected last.

*pose-frame* _ANIMATION FRAME_
	Gives them the pose of that frame, which counts from 0.

# CHAT, HISTORY AND CHECKPOINTS

*say* _TEXT_
	A line of chat: the rest of the line, quoted or not, of up to 1,000 bytes.
	Outside quotes, only a # with a blank on each side starts a comment.

*ping*, *focus ping*
	Marks the spot under the cursor for everyone; moves the camera to the last
	such mark.

*undo strictly*, *redo strictly*
	As a click in the history panel: a step in conflict is never skipped.

*checkpoint make* _NAME_, *checkpoint restore* _NAME_, *checkpoint delete* _NAME_, *checkpoint list*
	Asks the server, which lets only the host restore and delete. The timeline
	goes on, and the run waits for the answer before it ends.

# SETTINGS

*tool select*, *tool place* _KIND_
	What a click does.

*mode both*, *mode move*, *mode rotate*, *mode scale*
	Which handles a selection shows.

*space* world|local
	Whose axes they follow.

*snap* _UNITS ANGLE_ [absolute|relative], *snap scale* _STEP_
	0 is off. It is relative unless it says otherwise.

*add* on|off, *fine* on|off
	Holds the key that adds to the selection, or the one for fine control.

*yaw* _DEGREES_, *reach* _REACH_
	The ghost's heading, and how far away it can be.

*mid-air* on|off
	The ghost stays at the end of its reach, and does not fall.

*tilt* on|off, *mount* on|off
	The ghost leans with slopes; it goes on walls and ceilings.

*first-person* on|off
	The view turns, and the cursor stays in its middle.

# TIME AND LINKS

*wait* _TICKS_
	Does nothing for that long.

*repeat* _N_ ... *end*
	Nested up to 16 deep. Takes no time itself.

*origin start*, *origin world*
	Later points are relative to the map's player start (x ahead, y left, the
	eye at 0 0 0), or not. Takes no time.

*link* _RTT JITTER LOSS_
	Changes this player's link from now on.

*fault* _NAME AMOUNT_
	Sets one of its faults, named as the simulator's option is, without the
	dashes.

*outage* _TICKS_
	Cuts the link for that long, while the timeline goes on.

*freeze* _TICKS_
	Stops this client, like a suspended laptop.

*fps* _RATE_, *drift* _PERCENT_
	This client's frame rate, from 1 to 1000, and what its clock gains,
	from -10 to 10.

*restart* [_TICKS_]
	Crashes the simulator's server, which is back after that long with the
	starting world.

*reload* _MAP_
	Merges that map, which is relative to the scenario, into the simulator's
	world, as *netgizmo-ctl reload* does.

# EXPECTATIONS

One that fails names its line, and the exit status is 1.

*expect prop* _X Y Z_
	This player draws a prop within 1/8 unit of there.

*expect props* _N_, *expect selected* _N_
	This player draws that many, or has that many selected.

*expect corrections* _N_
	This player has been corrected that often so far.

# FILES

_share/netgizmo/scenarios/_, under the install's prefix, has examples.

# EXAMPLES

```
prop crate 0 0 16
player ana
  goto -90 -160 120
  aim 0 0 16
  click
  grab move-x
  drag 64 0 0 30
  release
  expect prop 64 0 16
```

# SEE ALSO

*netgizmo-lagsim*(1), *netgizmo-bot*(1), *netgizmo*(1)
