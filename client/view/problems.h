// What is wrong with the world's entities. It follows the edits, with a limit on the work of one frame.
#pragma once

#include "client/view/link_graph.h"
#include "client/view/walls.h"
#include "shared/base/sentence.h"

typedef enum ng_problem_type {
    NG_PROBLEM_BROKEN_LINK,
    NG_PROBLEM_UNFIRED_DOOR,
    NG_PROBLEM_IN_WALL,
    NG_PROBLEM_OUTSIDE,
    NG_PROBLEM_UNKNOWN_CLASS,
} ng_problem_type;

typedef struct ng_map_problem {
    ng_problem_type type;
    ng_id entity;
    ng_name key, name; // of a broken link
} ng_map_problem;

typedef NG_ARRAY(ng_map_problem) ng_problem_list;

/// All zero is a new one.
typedef struct ng_problems {
    ng_problem_list list; // as of the last pass that was finished, in order of type and then of id

    ng_walls walls;
    bool has_definitions;
    ng_table locations; // by the hash of an entity's kind and position: those that the last pass met...
    ng_table met;       // ...and this one

    // The pass over the graph's entities.
    bool is_under_way;
    size_t next;
    ng_problem_list found;
    uint64_t world_hash;
    uint32_t graph_version;
} ng_problems;

/// Call it once a frame, after the graph's update. `world` is unfiltered: what is hidden is still exported.
void ng_problems_update(ng_problems *problems, const ng_world *world, const ng_link_graph *graph);

/// Leaves it new.
void ng_problems_free(ng_problems *problems);

/// What is wrong: in a few words, to go beside the entity's class; and in a sentence.
ng_sentence ng_problem_brief(const ng_map_problem *problem);
ng_sentence ng_problem_explain(const ng_map_problem *problem, const char *class);
