netgizmo-bot(1)

# NAME

netgizmo-bot - play a scenario on a netgizmo server, or load one

# SYNOPSIS

*netgizmo-bot* *--connect* _HOST_[:_PORT_] _SCENARIO_ [_OPTIONS_]

*netgizmo-bot* *--connect* _HOST_[:_PORT_] *--load* _N_ [_OPTIONS_]

# DESCRIPTION

Plays a *netgizmo-scenario*(5) on real sockets, with one windowless client for
each player. It prints a report once every command is confirmed and, if the
server has a world file, saved. The server has its own world, so *map* and
*prop* lines do nothing.

# OPTIONS

*--help*, *--version*
	Show a summary of the options, or the version.

*--connect* _HOST_[:_PORT_]
	The server to join. The default port is 27717.

*--password-file* _FILE_
	Its first line is the server's password, for editors or for viewers. It is
	never sent, and the server must show that it knows it too.

*--server-key* _KEY_
	Accept only this key, and pin it in place of an older one. Otherwise the
	key is pinned at the first connection.

*--view*
	Join to look, not to edit.

*--json*
	Print the report as JSON.

*--list-textures*
	In place of a scenario, print the name of every texture that the host has.

*--load* _N_
	In place of a scenario, join _N_ players who never pause and who undo each
	edit. The report has their commands a second, their wait for a
	confirmation, their bytes, and whether the server was overloaded. On SIGTERM
	or SIGINT they take back their edits and leave. That waits at most 4 s, or
	1 s for a server that does not answer.

*--seconds* _N_
	For how long to measure them. The default is 10.

*--fps* _N_, *--drift* _PERCENT_
	Every player's frame rate, and how much their clocks gain.

*--no-predict*
	Act only on what the server has confirmed.

These spoil the program's own link, as *netgizmo-lagsim*(1) describes:
*--link*, *--rtt*, *--jitter*, *--loss*, *--burst*, *--duplicate*, *--corrupt*,
*--cap*, *--queue*, *--delay-up*, *--delay-down*, *--loss-up*, *--loss-down*,
*--cap-up* and *--cap-down*.

# FILES

It shares _identity.key_ and _known_servers_ with *netgizmo*(1), in
_$XDG_DATA_HOME/netgizmo/_ or else _~/.local/share/netgizmo/_.

# EXIT STATUS

0 when done; 1 if the scenario, one of its *expect* lines or the connection
failed; 2 for wrong usage.

# EXAMPLES

```
netgizmo-bot --connect 127.0.0.1 solo.scn --rtt 200 --json
netgizmo-bot --connect 127.0.0.1 --load 64 --seconds 30
```

# SEE ALSO

*netgizmo-server*(1), *netgizmo-lagsim*(1), *netgizmo-scenario*(5), and for the
report's fields _share/doc/netgizmo/docs/programs.md_ under the install's prefix.
