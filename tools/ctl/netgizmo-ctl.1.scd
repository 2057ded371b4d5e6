netgizmo-ctl(1)

# NAME

netgizmo-ctl - administer a running netgizmo server

# SYNOPSIS

*netgizmo-ctl* _COMMAND_ [_ARGUMENT_] [_OPTIONS_]

# DESCRIPTION

Talks to a *netgizmo-server*(1) over a Unix socket that only the server's user
and root can open. With only one server running, it need not be named. A command
that changes the world answers once that is saved.

# COMMANDS

A _PLAYER_ is a number or a name.

*status*
	The server's address, key and world, and whether that is saved.

*players*
	Who is here, and who has edited before.

*kick* _PLAYER_
	They may join again.

*ban* _PLAYER_|_ADDRESS_, *unban* _NAME_|_ADDRESS_, *bans*
	Keep someone out, let them back, or list the bans.

*checkpoint* _NAME_, *forget* _NAME_, *checkpoints*
	Keep the props as they are, remove such a checkpoint, or list them.

*restore* _NAME_|_FILE_
	Go back to a checkpoint, or to a backup of the world file. The props that
	it replaces are kept as the checkpoint before-last-change.

*revert* _PLAYER_
	Take back their recent edits, but not what others have changed since. It
	keeps the same checkpoint. If some of those edits have left the log, it
	takes back the rest, says so, and fails.

*reload* [_FILE_]
	Merge a changed map into the running world; nobody is disconnected. With no
	_FILE_, it is the map that the server was started with or last reloaded.
	Where both sides changed one thing the file wins, the conflict is listed,
	and the checkpoint before-reload-_N_ has what was replaced. A file that is
	broken, looks cut off or is still being written changes nothing.

*export* _FILE_
	Write the map with everyone's work. With *--world*, no server need be
	running. A name that ends in _.glb_ gets the scene as binary glTF, with its
	textures, parents and poses.

*metrics*
	In Prometheus's text format.

# OPTIONS

*--help*, *--version*
	Show a summary of the options, or the version.

*--port* _N_, *--world* _FILE.db_, *--control* _SOCKET_
	Choose the server by its port, its world, or the socket that it was given.

*--minutes* _N_
	How far back *revert* goes. The default is 60.

*--overwrite*
	Let *export* replace a file that is not an earlier export of this map: the
	map that was opened, another map, an export that was changed since, or a
	file that is no map.

*--game* _DIR_, *--props* _DIR_
	Where a _.glb_ gets its textures and models, in place of the server's folders.
	*--game* may be repeated.

*--force*
	Let *reload* take a map that looks cut off, or is open for writing.

*--json*
	Print the answer as JSON.

# FILES

_$XDG_RUNTIME_DIR/netgizmo/_, or else _/tmp/netgizmo-UID/_
	Where it looks for sockets, without *--control*.

_/run/netgizmo/ROOM/control.sock_
	The socket of the systemd unit netgizmo@ROOM.

# EXIT STATUS

0 when done; 1 if there is no such server, or the command failed, did only part
of its job, or changed something that cannot be saved; 2 for wrong usage.

# EXAMPLES

```
netgizmo-ctl checkpoint before-lunch
netgizmo-ctl revert bo --minutes 10
netgizmo-ctl reload
netgizmo-ctl export dressed.map --world yard.db
```

# SEE ALSO

*netgizmo-server*(1), and for the fields of the answers
_share/doc/netgizmo/docs/hosting.md_ under the install's prefix.
