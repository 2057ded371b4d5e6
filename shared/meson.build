subdir('geometry')
subdir('placer')
subdir('library')
if meson.is_subproject()
  subdir_done()
endif

core_needs = library_needs + netgizmo_dep

# With the library, the deterministic folders.
core_library = static_library('ng-core',
  'base/buffer.c',
  'base/error.c',
  'base/pool.c',
  'base/table.c',
  'base/text.c',
  'sim/clicks.c',
  'sim/collision.c',
  'sim/commit.c',
  'sim/cursor.c',
  'sim/drop.c',
  'sim/surroundings.c',
  'sim/prop_index.c',
  'sim/place_request.c',
  'sim/fall.c',
  'sim/edits.c',
  'sim/event.c',
  'sim/ghost.c',
  'sim/handles.c',
  'sim/history.c',
  'sim/hold.c',
  'sim/level.c',
  'sim/marquee.c',
  'sim/presence.c',
  'sim/prop.c',
  'sim/reading.c',
  'sim/run.c',
  'sim/selection.c',
  'sim/step.c',
  'sim/trace.c',
  'sim/world.c',
  c_args: strict, dependencies: core_needs)

# What it takes to read a map and replay a recording, which needs no more than the core does.
replay_dep = declare_dependency(
  link_with: [
    static_library('ng-replay',
      'map/classes.c',
      'map/compile.c',
      'map/curves.c',
      'map/entity.c',
      'map/entity_bodies.c',
      'map/game.c',
      'map/lexer.c',
      'map/mapfile.c',
      'map/marked_props.c',
      'map/marks.c',
      'map/materials.c',
      'map/omitted_layers.c',
      'map/prop_part.c',
      'map/quake_parser.c',
      'map/solids.c',
      'map/splice.c',
      'map/start.c',
      'map/textures.c',
      'map/vmf_parser.c',
      'map/warnings.c',
      'net/commands.c',
      'net/level_format.c',
      'net/feed_format.c',
      'net/stream.c',
      'record/difference.c',
      'record/format.c',
      'record/recorder.c',
      'record/replay.c',
      'os/encoding.c',
      'os/file.c',
      c_args: strict, dependencies: core_needs),
    core_library,
  ],
  dependencies: core_needs,
)

if not get_option('programs')
  subdir_done()
endif

shared_needs = [replay_dep]
foreach name : ['expat', 'jansson', 'libenet', 'libsodium', 'zlib']
  shared_needs += dependency(name)
endforeach

shared_dep = declare_dependency(
  link_with: static_library('ng-shared',
    'map/catalogue.c',
    'map/entity_writer.c',
    'map/export.c',
    'map/exporter.c',
    'map/export_file.c',
    'map/def_parser.c',
    'map/definition_files.c',
    'map/definitions.c',
    'map/ent_parser.c',
    'map/fgd_parser.c',
    'map/load.c',
    'map/prop_folder.c',
    'map/prop_writer.c',
    'map/scatter.c',
    'map/alignment.c',
    'map/brush_writer.c',
    'map/face_points.c',
    'map/face_style.c',
    'map/mover.c',
    'map/prop_keys.c',
    'map/scribe.c',
    'map/workshop.c',
    'map/writer.c',
    'net/arrivals.c',
    'net/cpace.c',
    'net/endpoint.c',
    'net/faults.c',
    'net/feed.c',
    'net/flow.c',
    'net/key_files.c',
    'net/keys.c',
    'net/level_codec.c',
    'net/link.c',
    'net/link_flags.c',
    'net/messages.c',
    'net/password.c',
    'net/round_trip.c',
    'net/seal.c',
    'scenario/grammar.c',
    'scenario/scenario.c',
    'os/clock.c',
    'os/folders.c',
    'os/json.c',
    'os/local_socket.c',
    'os/logging.c',
    'os/program.c',
    'os/signals.c',
    c_args: strict, dependencies: shared_needs),
  dependencies: shared_needs,
)
