netgizmo-lagsim(1)

# NAME

netgizmo-lagsim - play a netgizmo scenario on a simulated network

# SYNOPSIS

*netgizmo-lagsim* _SCENARIO_ [_OPTIONS_]

*netgizmo-lagsim* *--replay* _FILE_ [_OPTIONS_]

*netgizmo-lagsim* *--soak* _HOURS_ [_OPTIONS_]

*netgizmo-lagsim* *--walk* _HOURS_ *--map* _FILE_ [_OPTIONS_]

# DESCRIPTION

Plays a *netgizmo-scenario*(5) with the real server, clients and ENet, on a
simulated clock and network, and reports what each player would have felt:
corrections, delay and bytes.

# OPTIONS

*--help*, *--version*
	Show a summary of the options, or the version.

*--seed* _N_
	Fixes the whole run, and so the report. The default is the scenario's, or 1.

*--map* _FILE_
	Play on this map, in place of the scenario's.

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

## What it writes

*--json*
	Print the report as JSON.

*--export* _FILE_
	Write the map, with the scenario's edits. The file's ending must be that of
	the map's format, or none. A name that ends in _.glb_ gets the scene as binary
	glTF, with its textures, parents and poses; with *--replay*, give *--game* and
	*--props* for its textures and models.

*--overwrite*
	Let *--export* replace a file that is not an earlier export of this map: the
	map that was opened, another map, an export that was changed since, or a file
	that is no map.

*--plot* _FILE.svg_
	Draw the cursor, the drawn pose and the server's pose against time.

*--record* _FILE_
	Write every command that the server runs, and what it did.

## Other runs and checks

*--replay* _FILE_
	Run a recording again, and name the first difference. One that was made
	under other rules is played by its recorded results, and is no failure.

*--sweep*
	Play the scenario over a grid of round trips and losses.

*--sweep-rtt* _MS_,..., *--sweep-loss* _PERCENT_,...
	The grid. The defaults are 0,50,100,200,500 and 0,1,5,10,25.

*--soak* _HOURS_
	Make up this many player-hours of rooms, actions and faults, and check
	every tick.

*--walk* _HOURS_
	Walk, turn and jump at random on *--map*, from a new place every 15 seconds.
	It fails if the walker is ever inside a solid, passes through one or is wedged.

*--check*
	Make the soak's checks on a scenario.

*--sync-test*
	Roll every client back at every tick, replay its commands, and compare.

## The players

*--fps* _N_, *--drift* _PERCENT_
	Every player's frame rate, and how much their clocks gain.

*--no-predict*
	Draw only what the server has confirmed.

## The link

*--link* _PRESET_
	One of lan, broadband, mobile, intercontinental (200 ms and 5% loss) and
	awful (500 ms and 25%). The options below override it.

*--rtt* _MS_
	Add this round trip, half each way.

*--jitter* _MS_
	Delay each datagram by a further 0 to _MS_, so that they reorder.

*--loss* _PERCENT_
	Drop this share of datagrams, each way.

*--burst* _N_
	Lose them in runs of _N_ on average.

*--duplicate* _PERCENT_, *--corrupt* _PERCENT_
	Send this share twice, or flip a bit in it, each way.

*--cap* _KBIT/S_
	Carry no more than this, each way.

*--queue* _MS_
	How much waits at a cap before it drops. The default is 1000.

*--delay-up* _MS_, *--delay-down* _MS_
	A further delay towards the server, or from it.

*--loss-up* _PERCENT_, *--loss-down* _PERCENT_
	A further loss, likewise.

*--cap-up* _KBIT/S_, *--cap-down* _KBIT/S_
	In place of *--cap*, one way.

# FILES

_soak-SEED.scn_, _soak-SEED-ROOM.txt_, and _soak-SEED.map_ or _soak-SEED.vmf_
	Left in the current folder by a soak that fails. The scenario repeats it.

# EXIT STATUS

0 when done; 1 if a file is bad, an *expect* line or a check failed, or a replay
differs; 2 for wrong usage.

# EXAMPLES

```
netgizmo-lagsim contest.scn --plot contest.svg
netgizmo-lagsim one-drag.scn --sweep
```

# SEE ALSO

*netgizmo-bot*(1), *netgizmo-scenario*(5), and
_share/doc/netgizmo/docs/lag-lab.md_ under the install's prefix.
