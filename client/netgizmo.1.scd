netgizmo(1)

# NAME

netgizmo - build a map and place things in it, alone or with others

# SYNOPSIS

*netgizmo* [_MAP_] [_OPTIONS_]

*netgizmo* *--new* _MAP_ [_OPTIONS_]

*netgizmo* *--connect* _HOST_[:_PORT_] [_OPTIONS_]

# DESCRIPTION

The editor. By itself it hosts _MAP_, a .map or .vmf file, or else the built-in
workshop. Edits are saved to a world file as you go, and Ctrl+S exports them as
a map. On a _MAP_ it starts with snapping on, at 16 units. F1 lists the keys. It
needs OpenGL 3.3; a software renderer will do.

File > New map (Ctrl+N) starts an empty one.
File > Open (Ctrl+O) opens another map and chooses its entity definitions, as
does dropping the files on the window. File > Join joins a server, and File >
Recent lists both. File > Invite others lets guests in from the network, with a
password.

Shift+B turns to brushes, which a click then selects. D draws one: drag its
base, then point at its height and click, or type it. Shift+D steps through box,
wedge and cylinder. Shift+drag moves a face of the selection, and
Ctrl+Shift+drag extrudes from it; Shift+F and Shift+E do so with a plain drag. V
moves corners and edges. Shift+C cuts by two or three points: Ctrl+Enter chooses
the side, and Enter cuts. Shift+K subtracts, Ctrl+Shift+K hollows, and Ctrl+M
and Ctrl+Shift+M mirror. Ctrl+T makes an entity of the brushes, and Ctrl+Shift+T
gives them back to the world. The keys [ and ] change the grid.

Shift+T opens the texture browser. Shift+P paints faces, Shift+I picks a face's
texture, Shift+A aligns one and Shift+R resets that. Shift+L switches texture
lock.

O opens the outliner, which finds and selects by class, name, layer and group.
Ctrl+H hides the selection, Ctrl+L locks it and I isolates it, for you alone.
F6, F7 and F8 switch to the top, front and side views, and back.

C and then a click make the selection target an entity, which is named if need
be. Lines show the links. F9 lists problems: a target that nothing has, an
entity in a wall or outside the map, and an unknown class.

A compiler's .pts or .lin file beside the map or its last export is shown as the
way to a leak. F10 and Shift+F10 step along it, and Ctrl+F10 dismisses it.

Enter opens the chat. P pings the spot under the cursor, and J goes to the last
ping. U lists your undo steps and the world's checkpoints.

The inspector, at the right, edits the position, rotation and scale of the
selection, and the class and keys of its entities. Enter or a click elsewhere
commits a field, and Esc drops what was typed.

# OPTIONS

*--help*, *--version*
	Show a summary of the options, or the version.

## Joining

*--connect* _HOST_[:_PORT_]
	Join a *netgizmo-server*(1). The default port is 27717.

*--name* _NAME_
	What others see. The default is the name last typed in File > Join, or
	else your login name.

*--password-file* _FILE_
	Its first line is the server's password, for editors or for viewers. It is
	never sent, and the server must show that it knows it too.

*--server-key* _KEY_
	Accept only this key, and pin it in place of an older one. Otherwise the
	key is pinned at the first connection.

*--view*
	Join to look, not to edit.

## Hosting

*--new* _MAP_
	Make an empty map, and host it. No file is ever replaced. One for Quake or
	Half-Life names the WADs of *--game*, for the compiler.

*--for* _GAME_
	The game of a new map: quake (the default, with Valve 220 texture axes),
	half-life, quake2, quake3, doom3 or source (the default for a .vmf).

*--fgd* _FILE_
	The game's entity definitions, for their sizes and colours, and for the
	types, defaults and help of their keys: an .fgd, or Radiant's .def or .ent.
	It may be given up to 64 times; where two files
	define a class, the later wins. They are remembered for _MAP_, and used again
	when it is opened with no *--fgd*.

*--game* _DIR_
	A folder of the game's textures and models, such as id1, or one of WADs. It
	may be given up to 64 times; where two have a file, the later wins. With none,
	they are looked for where the map's wad key and its own folder point.
	Those who join are sent the textures and models that they ask for.

*--props* _DIR_
	Each .map, .vmf, .gltf or .glb file in it is a kind of prop. A map is placed
	with its entities. File > Save as a prefab writes there.

*--world* _FILE.db_
	Where the world is saved. The default is in your data folder.

*--carry-over*
	Move the saved props over to a map that has changed, which is otherwise
	refused.

*--no-save*
	Start from the map, and save nothing.

## Exporting

*--export* _FILE_
	Where Ctrl+S, or the end of a script, writes the map. Its ending must be
	that of the map's format, or none. Without it, or if the file may not be
	replaced, Ctrl+S takes a free name such as _castle-dressed.map_.

	A name that ends in _.glb_ gets the scene as binary glTF, with its textures,
	parents and poses, for Blender or a game engine. Ctrl+E writes that too, and
	without such a name takes one such as _castle-dressed.glb_.

*--overwrite*
	Let *--export* replace a file that is not an earlier export of this map: the
	map that was opened, another map, an export that was changed since, or a file
	that is no map.

*--leak* _FILE_
	Show this .pts or .lin file, wherever it is and however old, as the way to a
	leak. File > Show a leak and dropping it on the window do the same.

## The window and scripts

*--size* _WxH_
	Of the window. The default is 1280x720.

*--scale* _FACTOR_
	Of the panels, text and handles, from 0.5 to 4. By default it follows the
	display's density. Ctrl+= and Ctrl+- change it, and Ctrl+0 follows the
	display again; that choice is remembered.

*--dialogs*
	Show what stops the editor in a box too, and offer to carry the props over
	to a map that has changed. The desktop entry uses it.

*--msaa* _N_
	Samples a pixel. The default is 4, or 0 on a software renderer.

*--script* _SCENARIO_
	Play the first player of a *netgizmo-scenario*(5), print a report and
	exit. It needs no display, and saves no world of its own without *--world*.

*--json*
	Print that report as JSON.

*--screenshot* _FILE.png_
	Save the last frame.

## The link

*--no-predict*
	Draw only what the server has confirmed.

These spoil the program's own link, as *netgizmo-lagsim*(1) describes:
*--link*, *--rtt*, *--jitter*, *--loss*, *--burst*, *--duplicate*, *--corrupt*,
*--cap*, *--queue*, *--delay-up*, *--delay-down*, *--loss-up*, *--loss-down*,
*--cap-up* and *--cap-down*.

# FILES

_~/.local/share_ stands for $XDG_DATA_HOME, _~/.config_ for $XDG_CONFIG_HOME and
_~/.cache_ for $XDG_CACHE_HOME, if they are set.

_~/.config/netgizmo/settings.json_
	Recent maps with their definitions, recent servers, your name and the scale.
	It holds no password. With *--script* or *--screenshot* it is not used.

_~/.local/share/netgizmo/worlds/_
	A world file for each map's path.

_~/.local/share/netgizmo/identity.key_
	The secret by which servers know you again.

_~/.local/share/netgizmo/known_servers_
	The pinned keys, by host and port.

_~/.cache/netgizmo/_
	Large maps that servers have sent. It is safe to delete.

# EXIT STATUS

0 when done; 1 if a file, the connection, the display or a script failed; 2 for
wrong usage.

# EXAMPLES

Work on a map as if its server were 200 ms away:

	netgizmo castle.map --rtt 200 --loss 5

Join someone else:

	netgizmo --connect HOST --name ana --password-file secret.txt

# SEE ALSO

*netgizmo-server*(1), *netgizmo-map*(1), *netgizmo-scenario*(5), and
_share/doc/netgizmo/docs/editing.md_ under the install's prefix.
