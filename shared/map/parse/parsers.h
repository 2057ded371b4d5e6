// Inside the map reader: its two grammars, and what they share.
#pragma once

#include "shared/map/parse/lexer.h"
#include "shared/map/parse/mapfile.h"

bool ng_parse_quake(ng_map *map, ng_lexer *lexer);
bool ng_parse_vmf(ng_map *map, ng_lexer *lexer);

/// "( x y z", with the bracket left open.
bool ng_parse_point(ng_lexer *lexer, ng_dvec *point);

/// Three points, each in brackets.
bool ng_parse_plane(ng_lexer *lexer, ng_plane *plane);

/// Each is started where the lexer is, and finished once all that it holds has been added.
ng_map_brush ng_map_start_brush(const ng_map *map, ng_token first);
ng_map_entity ng_map_start_entity(const ng_map *map, ng_token first);
bool ng_map_add_face(ng_map *map, const ng_map_brush *brush, ng_map_face face, const ng_lexer *lexer);
void ng_map_finish_brush(ng_map *map, ng_map_brush brush, const ng_lexer *lexer);
void ng_map_finish_entity(ng_map *map, ng_map_entity entity, const ng_lexer *lexer);
