# What an install has besides the programs and the library.
top = meson.project_source_root()
data_folder = get_option('datadir')
doc_folder = data_folder / 'doc/netgizmo'

install_data(top / 'README.md', top / 'CHANGELOG.md', top / 'LICENSE', install_dir: doc_folder)
install_subdir(top / 'docs', install_dir: doc_folder)
install_subdir(top / 'tools/examples', install_dir: doc_folder / 'tools') # where the manual's links lead
if get_option('includedir') == 'include' and data_folder == 'share'
  install_symlink('include', pointing_to: '../../../../include', install_dir: doc_folder / 'shared') # likewise
endif
install_subdir(top / 'tools/scenarios', install_dir: data_folder / 'netgizmo')

pages = [
  'server/netgizmo-server.1',
  'shared/scenario/netgizmo-scenario.5',
  'tools/bot/netgizmo-bot.1',
  'tools/ctl/netgizmo-ctl.1',
  'tools/lagsim/netgizmo-lagsim.1',
  'tools/map/netgizmo-map.1',
]

if has_editor
  pages += 'client/netgizmo.1'
  install_data(top / 'client/netgizmo.desktop', install_dir: data_folder / 'applications')
  install_data(top / 'client/netgizmo.svg', install_dir: data_folder / 'icons/hicolor/scalable/apps')
endif

scdoc = find_program('scdoc', native: true, required: get_option('man'))
foreach page : scdoc.found() ? pages : []
  custom_target(input: top / page + '.scd', output: '@BASENAME@', command: scdoc, feed: true, capture: true,
    install: true, install_dir: get_option('mandir') / 'man' + page.split('.')[-1])
endforeach
