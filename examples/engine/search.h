// Alpha-beta search with a table of positions, the null move, late-move reductions,
// and futility and late-move pruning, or in their place a model from Sentei.
#ifndef SEARCH_H
#define SEARCH_H

#include "board.h"

enum { MAX_PLY = 64, MAX_GAME = 2048 };

// The current position, and the keys of those that led to it.
typedef struct {
    Board board;
    uint64_t keys[MAX_GAME + MAX_PLY];
    int plies;
} Game;

// Zero is no limit. Time is processor time.
typedef struct {
    int depth;
    long nodes, milliseconds;
} Limits;

// The numbers in the engine's own rules, each of which is an option.
typedef struct {
    const char *name;
    int value, least, most;
} Knob;
enum { FUTILITY_BASE, FUTILITY_STEP, LATE_BASE, LATE_STEP, KNOBS };
extern Knob knobs[KNOBS];

void search_forget(void);
// Prints an info line, and returns a move with from == to if there is none.
Move search_best(Game *game, Limits limits);
// Counts the nodes of the last search.
uint64_t search_nodes(void);

#endif
