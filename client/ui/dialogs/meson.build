editor_sources += files(
  'dialog_parts.c',
  'file_dialogs.c',
  'file_menu.c',
  'invite_dialog.c',
  'join_dialog.c',
  'merge_panel.c',
  'open_dialog.c',
  'prefab_dialog.c',
)
