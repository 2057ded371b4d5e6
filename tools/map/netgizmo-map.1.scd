netgizmo-map(1)

# NAME

netgizmo-map - answer questions about a .map or .vmf file, or make an empty one

# SYNOPSIS

*netgizmo-map* *info* _MAP_ [_OPTIONS_]

*netgizmo-map* *place* _MAP_ [_OPTIONS_]

*netgizmo-map* *new* _MAP_ [_OPTIONS_]

# COMMANDS

*info*
	Print the dialect, counts of what is in the file, the bounds of its
	brushes, the start and every warning.

*place*
	Run the editor's placer against the map's solids, with a reach and a drop
	of 256. Each line of standard input is _EX EY EZ DX DY DZ HX HY HZ YAW_:
	the eye, the direction, an upright box's half extents and its yaw in
	degrees. Each answer is a line of JSON with the box's centre, or the reason
	why there is no place.

*new*
	Write an empty map, for the editor or a server to open. It never replaces a
	file. One for Quake or Half-Life names the WADs of *--game*, for the compiler.

# OPTIONS

*--help*, *--version*
	Show a summary of the options, or the version.

*--json*
	Print *info* as JSON.

*--for* _GAME_
	The game of a new map: quake (the default, with Valve 220 texture axes),
	half-life, quake2, quake3, doom3 or source (the default for a .vmf).

*--fgd* _FILE_
	The game's entity definitions, for their sizes, colours and keys: an .fgd, or
	Radiant's .def or .ent. It may be given up to 64 times; where two files
	define a class, the later wins.

*--game* _DIR_
	A folder of the game's textures and models, such as id1, or one of WADs. It
	may be given up to 64 times; where two have a file, the later wins. With none,
	they are looked for where the map's wad key and its own folder point.

*--props* _DIR_
	Each .map, .vmf, .gltf or .glb file in it is a kind of prop.

# FILES

_MAP_ is the source of a Quake, Valve 220, Quake 2, Quake 3, Doom 3 or Source
map, told apart by its content. A compiled .bsp is refused. Only *new* writes a file.

# EXIT STATUS

0 when done, even if a box has no place; 1 if a file or a query is bad; 2 for
wrong usage.

# EXAMPLES

```
$ echo '0 0 64  1 0 -1  16 16 16  0' | netgizmo-map place floor.map
{"placed": true, "position": [64, 0, 16]}
```

# SEE ALSO

*netgizmo*(1), and _share/doc/netgizmo/docs/maps.md_ under the install's prefix.
