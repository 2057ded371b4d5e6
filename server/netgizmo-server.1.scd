netgizmo-server(1)

# NAME

netgizmo-server - hold a world for netgizmo editors to join

# SYNOPSIS

*netgizmo-server* [_OPTIONS_]

# DESCRIPTION

Runs the players' commands, and saves their edits as they come. Players need no
files, since it sends them the map. Once ready it prints "listening on
ADDR:PORT" on standard output, and its log goes to standard error. On SIGTERM or
SIGINT it saves, tells the players and exits.

# OPTIONS

*--help*, *--version*
	Show a summary of the options, or the version.

## The world

*--map* _FILE_
	A .map or .vmf file. The default is the one in the world file, or else the
	built-in workshop.

*--fgd* _FILE_
	The game's entity definitions, for their sizes, colours and keys: an .fgd, or
	Radiant's .def or .ent. It may be given up to 64 times; where two files
	define a class, the later wins.

*--game* _DIR_
	A folder of the game's textures and models, such as id1, or one of WADs. It
	may be given up to 64 times; where two have a file, the later wins. With none,
	they are looked for where the map's wad key and its own folder point.
	Those who join are sent the textures and models that they ask for.

*--props* _DIR_
	Each .map, .vmf, .gltf or .glb file in it is a kind of prop.

*--world* _FILE.db_
	Where the map, the props, the bans and the checkpoints are saved. The
	default is in your data folder.

*--carry-over*
	Move the saved props over to a map that has changed, which is otherwise
	refused.

*--no-save*
	Start from the map, and save nothing.

*--backups* _N_
	How many to keep beside the world file. The default is 5.

*--backup-minutes* _N_
	The time between them, while there are edits. The default is 60.

*--scatter* _N_
	Add _N_ props to a new world, to see how a large one runs.

*--record* _FILE_
	Write every command, for *netgizmo-lagsim*(1) to replay.

## Who gets in

*--bind* _ADDR_
	The IPv4 address to listen on. The default is 127.0.0.1. Any beyond
	loopback, such as 0.0.0.0, needs *--password-file* or *--open*. 0.0.0.0
	is every address of the machine.

*--port* _N_
	The UDP port. The default is 27717, and 0 takes any that is free.

*--password-file* _FILE_
	Its first line is the editors' password. An address gets five guesses a
	minute, and a password exchange that it drops counts as one.

*--viewer-password-file* _FILE_
	Its first line is the password of those who may only look.

*--open-to-viewers*
	Let anyone look, with no password.

*--open*
	Let anyone who can reach the server edit, with no password.

*--editors-restore*
	Let everyone who may edit restore and delete checkpoints from the editor.
	Otherwise that takes *netgizmo-ctl*(1). It does not go with *--open*.

*--key-file* _FILE_
	The server's secret key, whose public half the clients pin.

*--max-players* _N_
	How many may join, up to 4000. The default is 256.

*--max-per-address* _N_
	How many from one address. The default is 16, and any number from loopback.

*--control* _SOCKET_
	Where *netgizmo-ctl*(1) finds the server.

## For a scheduler

*--http-port* _N_
	Answer GET /health and GET /metrics on this TCP port; 0 takes any. With
	none, there is no HTTP.

*--http-bind* _ADDR_
	The IPv4 address for those. The default is 127.0.0.1.

*--settings* _FILE_
	A JSON object with any of the other options, such as {"port": 27718,
	"open-to-viewers": true, "game": ["id1", "mod"]}. Its paths are relative to
	the file.

# ENVIRONMENT

Each option may be a variable: NETGIZMO_OPT_MAX_PLAYERS is *--max-players*. A
switch takes true or false, and colons separate the values of one that may be
repeated. An empty variable sets nothing. The command line goes before the
environment, and that before the file.

# FILES

_~/.local/share_ stands for $XDG_DATA_HOME, if that is set.

_~/.local/share/netgizmo/worlds/_
	A world file for each map's path, without *--world*.

_~/.local/share/netgizmo/server.key_
	The key, without *--key-file*.

_$XDG_RUNTIME_DIR/netgizmo/_, or else _/tmp/netgizmo-UID/_
	The socket, without *--control*.

_FILE.db.backup-N_
	The backups. Each is a world file.

_FILE.db.rescue_
	Where edits go if the world file is deleted, moved or overwritten.

_/etc/netgizmo/ROOM.password_, _/etc/netgizmo/ROOM.conf_
	For the systemd unit netgizmo@ROOM: the password, and optionally a line
	OPTIONS="...". The room's world is in _/var/lib/netgizmo/ROOM/_.

# EXIT STATUS

0 after a stop with everything saved; 1 if it could not start, or could not
save; 2 for wrong usage.

# EXAMPLES

```
netgizmo-server --map yard.map --world yard.db \\
    --bind 0.0.0.0 --password-file yard.password
```

# SEE ALSO

*netgizmo*(1), *netgizmo-ctl*(1), *netgizmo-bot*(1), and _hosting.md_ and
_security.md_ in _share/doc/netgizmo/docs/_ under the install's prefix.
