core_sources += files('brush_keys.c',
  'entity_list.c',
  'heading.c', 'key_list.c', 'key_parts.c', 'key_roles.c', 'key_text.c', 'motion.c',
                      'point_entity.c', 'pose_keys.c', 'set_key.c', )
