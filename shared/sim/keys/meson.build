core_sources += files('brush_keys.c', 'entity_list.c', 'entity_widgets.c', 'heading.c', 'key_list.c',
                      'key_parts.c', 'key_roles.c', 'key_text.c', 'key_widget.c', 'motion.c', 'outputs.c',
                      'point_entity.c', 'pose_keys.c', 'set_key.c', )
